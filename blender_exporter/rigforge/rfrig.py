"""Writes the .rfrig. docs/blender.md describes the format."""

import json
import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .capture import Character, Clip, Mesh
from .messages import Message
from .placement import NUMBERS, TRANSLATION, Floats, decompose, relative

MAGIC = b"RFRIG\0\r\n"
_VERSION = 1

# Blender's single precision makes a channel that holds still wander by about this much.
_NOISE = 1e-6


def is_ours(head: bytes) -> bool:
    """A file of a later version may hold what this one would lose."""
    return head.startswith(MAGIC) and int.from_bytes(head[8:12], "little") <= _VERSION


def other_source(path: Path, character: Character, source: str) -> str | None:
    """The .blend that `path` came from, if that was another file with none of these meshes."""
    try:
        content = path.read_bytes()
        size = int.from_bytes(content[12:16], "little")
        header = json.loads(zlib.decompressobj().decompress(content[20:], size))
        other, meshes = str(header["source"]), {mesh["name"] for mesh in header["meshes"]}
    except (OSError, ValueError, LookupError, TypeError, zlib.error):
        return None
    is_unrelated = meshes.isdisjoint(mesh.source.name for mesh in character.meshes)
    return other if other not in ("", source) and is_unrelated else None


def encode(character: Character, notes: list[Message], source: str) -> bytes:
    data, clips = _Data(), character.clips
    # All frames at once, which takes a fraction of the time that clip after clip would.
    local = _local(character, np.concatenate([character.rest[None], *(c.poses for c in clips)]))
    rest, *motions = np.split(local, np.cumsum([1, *(len(c.frames) for c in clips)])[:-1], axis=1)
    rest = rest[:, 0]
    nodes = zip(character.names, character.parents, character.deforms, rest, strict=True)
    header = {
        "source": source,
        "unit_m": character.unit_m,
        "frame_rate": character.frame_rate,
        "nodes": [
            {"name": name, "parent": parent, "deforms": deforms, "rest": _shortest(placement)}
            for name, parent, deforms, placement in nodes
        ],
        "meshes": [_mesh(mesh, data) for mesh in character.meshes],
        "clips": [
            _clip(clip, character.frame_rate, motion, rest, data)
            for clip, motion in zip(clips, motions, strict=True)
        ],
        "strikers": character.cast.strikers,
        "notes": [{"code": note.code, "message": note.text} for note in notes],
    }
    text = json.dumps(header, separators=(",", ":")).encode()
    sizes = struct.pack("<III", _VERSION, len(text), len(data.content))
    return MAGIC + sizes + zlib.compress(text + data.content)


class _Data:
    def __init__(self) -> None:
        self.content = bytearray()

    def add(self, numbers: NDArray[Any]) -> dict[str, int]:
        start = len(self.content) // 4
        self.content += numbers.astype("<f4" if numbers.dtype.kind == "f" else "<u4").tobytes()
        return {"start": start, "count": numbers.size}


def _shortest(numbers: Floats) -> list[float]:
    """With no more digits than single precision has."""
    return [float(str(number)) for number in numbers.astype(np.float32)]


def _local(character: Character, poses: Floats) -> Floats:
    """Placements on their parents, by node and frame."""
    aboves = (np.eye(4) if parent is None else poses[:, parent] for parent in character.parents)
    return np.array([decompose(relative(above, poses[:, n])) for n, above in enumerate(aboves)])


def _mesh(mesh: Mesh, data: _Data) -> dict[str, Any]:
    stored = {
        "name": mesh.source.name,
        "node": mesh.node,
        "positions": data.add(mesh.positions),
        "triangles": data.add(mesh.triangles),
    }
    if mesh.skin:
        nodes, joints = np.unique(mesh.skin.nodes, return_inverse=True)
        stored["skin"] = {
            "nodes": nodes.tolist(),
            "vertices": data.add(mesh.skin.vertices),
            "joints": data.add(joints),
            "weights": data.add(mesh.skin.weights),
        }
    return stored


def _clip(
    clip: Clip, frame_rate: float, motion: Floats, rest: Floats, data: _Data
) -> dict[str, Any]:
    channels = motion.transpose(0, 2, 1)
    noise = np.full(NUMBERS, _NOISE)
    noise[TRANSLATION] *= np.abs(rest[1:, TRANSLATION]).max()
    noise = np.vstack([np.zeros(NUMBERS), np.tile(noise, (len(rest) - 1, 1))])[..., None]
    at_rest = (np.abs(channels - rest[..., None]) <= noise).all(axis=2)
    channels[at_rest] = rest[at_rest][:, None]
    moves = (np.abs(channels - channels[..., :1]) > noise).any(axis=2)
    kept = moves[..., None] | (np.arange(len(clip.frames)) == 0)

    def time_s(frame: float) -> float:
        return (frame - clip.frames[0]) / frame_rate

    return {
        "name": clip.name,
        "times_s": _shortest(np.array([time_s(frame) for frame in clip.frames])),
        "markers": [{"name": name, "time_s": time_s(frame)} for name, frame in clip.markers],
        "key_counts": data.add(kept.sum(axis=2)),
        "keys": data.add(channels[kept]),
    }
