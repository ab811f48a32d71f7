"""The fighter as a glTF document."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from . import skin, sword
from .clip import Clip, seconds
from .glb import INDICES, VERTICES, Buffer, Component, Json
from .maths import Quat, Vec3, rounded
from .mesh import Mesh, Vertex
from .skeleton import BONES, offset
from .solver import solve

# The bones are the first nodes, so a bone's index is its node's and its joint's.
_NODE = {name: index for index, name in enumerate(BONES)}
_SWORD_NODE, _BODY_NODE = len(BONES), len(BONES) + 1
_INFLUENCES = 4


def model(clips: Sequence[Clip]) -> bytes:
    """The content of the .glb."""
    buffer = Buffer()
    binds = buffer.add(_inverse_bind(bone.position) for bone in BONES.values())
    document = {
        "asset": {"version": "2.0", "generator": "RigForge", "copyright": "The RigForge authors"},
        "scene": 0,
        "scenes": [{"name": "Fighter", "nodes": [_NODE["Root"], _BODY_NODE]}],
        "nodes": [
            *map(_bone_node, BONES),
            {
                "name": sword.NAME,
                "mesh": 1,
                "translation": _numbers(sword.TRANSLATION),
                "rotation": _numbers(sword.ROTATION),
            },
            {"name": "Body", "mesh": 0, "skin": 0},
        ],
        "skins": [{"name": "Fighter", "joints": [*_NODE.values()], "inverseBindMatrices": binds}],
        "materials": [_material("Cloth", 0.18, 0.32, 0.55), _material("Steel", 0.75, 0.77, 0.8)],
        "meshes": [
            {"name": "Body", "primitives": [_primitive(buffer, skin.body(), material=0)]},
            {"name": sword.NAME, "primitives": [_primitive(buffer, sword.sword(), material=1)]},
        ],
        "animations": [_animation(buffer, clip) for clip in clips],
    }
    return buffer.pack(document)


def markers(clip: Clip) -> list[Json]:
    """A clip's markers, as both files list them."""
    return [{"name": name, "time_s": time_s} for name, time_s in clip.markers_s.items()]


def _numbers(value: Iterable[float]) -> list[float]:
    return [rounded(number) for number in value]


def _inverse_bind(position: Vec3) -> list[float]:
    return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *(position * -1.0), 1]


def _bone_node(name: str) -> Json:
    children = [_NODE[child] for child, bone in BONES.items() if bone.parent == name]
    if name == sword.BONE:
        children.append(_SWORD_NODE)
    node: Json = {"name": name, "translation": _numbers(offset(name))}
    return node | {"children": children} if children else node


def _material(name: str, *colour: float) -> Json:
    surface = {"baseColorFactor": [*colour, 1], "metallicFactor": 0, "roughnessFactor": 0.6}
    return {"name": name, "pbrMetallicRoughness": surface}


def _primitive(buffer: Buffer, mesh: Mesh, material: int) -> Json:
    positions = (vertex.position for vertex in mesh.vertices)
    attributes = {
        "POSITION": buffer.add(positions, target=VERTICES, bounds=True),
        "NORMAL": buffer.add(mesh.normals(), target=VERTICES),
    }
    if mesh.vertices[0].weights:
        joints, weights = zip(*map(_influences, mesh.vertices), strict=True)
        attributes["JOINTS_0"] = buffer.add(joints, Component.BYTE, target=VERTICES)
        attributes["WEIGHTS_0"] = buffer.add(weights, target=VERTICES)
    corners = ([corner] for triangle in mesh.triangles for corner in triangle)
    indices = buffer.add(corners, Component.SHORT, target=INDICES)
    return {"attributes": attributes, "indices": indices, "material": material}


def _influences(vertex: Vertex) -> tuple[list[int], list[float]]:
    padding = [0] * (_INFLUENCES - len(vertex.weights))
    return [*map(_NODE.__getitem__, vertex.weights), *padding], [*vertex.weights.values(), *padding]


def _animation(buffer: Buffer, clip: Clip) -> Json:
    samplers: list[Json] = []
    channels: list[Json] = []
    last = len(clip.frames) - 1
    for bone, path, values in _curves(clip):
        frames = [0, last] if values.count(values[0]) == len(values) else range(last + 1)
        channels.append({"sampler": len(samplers), "target": {"node": _NODE[bone], "path": path}})
        # Interpolation is left at glTF's default, LINEAR.
        samplers.append(
            {
                "input": buffer.add(([seconds(frame)] for frame in frames), bounds=True),
                "output": buffer.add(values[frame] for frame in frames),
            }
        )
    animation: Json = {"name": clip.name, "samplers": samplers, "channels": channels}
    return animation | {"extras": {"markers": markers(clip)}} if clip.markers_s else animation


def _curves(clip: Clip) -> Iterator[tuple[str, str, list[list[float]]]]:
    """Every clip keys the same properties, so none inherits a pose from the one before."""
    poses = [solve(pose) for pose in clip.frames]
    for bone in poses[0].translations:
        yield bone, "translation", [_numbers(pose.translations[bone]) for pose in poses]
    for bone in poses[0].rotations:
        turns = (pose.rotations[bone] for pose in poses)
        _, *steady = accumulate(turns, lambda last, turn: turn.nearest(last), initial=Quat())
        yield bone, "rotation", [_numbers(turn) for turn in steady]
