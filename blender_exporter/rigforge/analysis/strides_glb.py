"""Reads the strides that RigForge wrote as glTF. All curves of one stride share their times."""

import json
from dataclasses import dataclass

import numpy as np

from ..placement import NUMBERS, ROTATION, SCALE, TRANSLATION, Floats, compose_unsheared
from .program import Json

_PARTS = {"translation": TRANSLATION, "rotation": ROTATION, "scale": SCALE}


@dataclass
class Motion:
    times_s: Floats
    # By bone and key, in model space.
    poses: dict[str, Floats]


def read(content: bytes) -> tuple[dict[str, Floats], dict[str, Motion]]:
    """The rest pose by bone, and the strides by name."""
    text_end = 20 + int.from_bytes(content[12:16], "little")
    document, data = json.loads(content[20:text_end]), content[text_end + 8 :]

    def numbers(accessor: int) -> Floats:
        about = document["accessors"][accessor]
        view = document["bufferViews"][about["bufferView"]]
        found = np.frombuffer(data, "<f4", view["byteLength"] // 4, view["byteOffset"])
        return found.reshape(about["count"], -1).astype(np.float64)

    nodes, motions = document["nodes"], {}
    for animation in document["animations"]:
        times_s = numbers(animation["samplers"][0]["input"]).ravel()
        placements = _at_rest(nodes, len(times_s))
        for channel in animation["channels"]:
            node, part = channel["target"]["node"], _PARTS[channel["target"]["path"]]
            placements[node, :, part] = numbers(animation["samplers"][channel["sampler"]]["output"])
        motions[animation["name"]] = Motion(times_s, _in_model_space(nodes, placements))
    rest = _in_model_space(nodes, _at_rest(nodes, 1))
    return {name: poses[0] for name, poses in rest.items()}, motions


def _at_rest(nodes: list[Json], keys: int) -> Floats:
    placements = np.zeros((len(nodes), keys, NUMBERS))
    for node, placement in zip(nodes, placements, strict=True):
        for name, part in _PARTS.items():
            placement[:, part] = node[name]
    return placements


def _in_model_space(nodes: list[Json], placements: Floats) -> dict[str, Floats]:
    """Parents come first, so a bone that is named like its armature replaces that."""
    poses = [compose_unsheared(placement) for placement in placements]
    for index, node in enumerate(nodes):
        for child in node.get("children", ()):
            poses[child] = poses[index] @ poses[child]
    return {node["name"]: pose for node, pose in zip(nodes, poses, strict=True)}
