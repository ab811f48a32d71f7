"""Reads a character's bones, meshes and actions as Blender evaluates them, in Blender's space."""

import math
from dataclasses import dataclass

import bpy
import numpy as np
from bpy.types import Depsgraph, Object, Scene
from numpy.typing import NDArray

from .actions import Take
from .cast import Cast
from .messages import ExportError
from .placement import Floats, relative
from .stage import Stage, evaluate
from .units import fps, unit_m

_LONGEST_CLIP_S = 3600


@dataclass
class Skin:
    """Weights as three columns, a row for each pull of a node on a vertex."""

    vertices: NDArray[np.int64]
    nodes: NDArray[np.int64]
    weights: Floats


@dataclass
class Mesh:
    source: Object
    # A scratch copy with the modifiers applied.
    applied: bpy.types.Mesh
    # The node that it follows, and its object's place on that node. A skin's node is 0.
    node: int
    offset: Floats
    # On the node.
    positions: Floats
    triangles: NDArray[np.int32]
    skin: Skin | None


@dataclass
class Clip:
    name: str
    frames: list[float]
    # World matrices by frame and node.
    poses: Floats
    markers: list[tuple[str, float]]


@dataclass
class Character:
    """Node 0 is the armature's object; its bones follow, parents first."""

    cast: Cast
    unit_m: float
    frame_rate: float
    names: list[str]
    parents: list[int | None]
    deforms: list[bool]
    # World matrices by node.
    rest: Floats
    meshes: list[Mesh]
    clips: list[Clip]


def character(stage: Stage, cast: Cast, takes: list[Take]) -> Character:
    armature, home = cast.armature, stage.home
    bones = [b for root in armature.data.bones if not root.parent for b in _family(root)]
    node_of = {bone.name: node for node, bone in enumerate(bones, 1)}
    frame_rate = fps(home)

    stage.play(None)
    at_rest = stage.scene("RigForge rest", [armature, *cast.skins, *cast.props])
    graph = evaluate(at_rest, home.frame_current)
    world = np.array(armature.evaluated_get(graph).matrix_world)
    rest = world @ np.array([np.eye(4), *(bone.matrix_local for bone in bones)])
    deforming = {bone.name: node_of[bone.name] for bone in bones if bone.use_deform}
    meshes = [_mesh(graph, skin, 0, rest, deforming) for skin in cast.skins]
    meshes += [_mesh(graph, p, node_of.get(bone, 0), rest, {}) for p, bone in cast.props.items()]

    bare = stage.scene("RigForge bones", [armature])
    return Character(
        cast,
        unit_m=unit_m(home),
        frame_rate=frame_rate,
        names=[armature.name, *node_of],
        parents=[None, *(node_of[bone.parent.name] if bone.parent else 0 for bone in bones)],
        deforms=[False, *(bone.use_deform for bone in bones)],
        rest=rest,
        meshes=meshes,
        clips=[_clip(stage, bare, armature, list(node_of), take, frame_rate) for take in takes],
    )


def _family(root: bpy.types.Bone) -> list[bpy.types.Bone]:
    family, waiting = [], [root]
    while waiting:
        family.append(waiting.pop())
        waiting.extend(reversed(family[-1].children))
    return family


def vertices_of(mesh: bpy.types.Mesh, matrix: Floats) -> Floats:
    positions = np.empty((len(mesh.vertices), 3), np.float32)
    mesh.vertices.foreach_get("co", positions.ravel())
    moved: Floats = positions @ matrix[:3, :3].T + matrix[:3, 3]
    return moved


def _mesh(graph: Depsgraph, source: Object, node: int, rest: Floats, bones: dict[str, int]) -> Mesh:
    evaluated = source.evaluated_get(graph)
    applied = bpy.data.meshes.new_from_object(
        evaluated, preserve_all_data_layers=True, depsgraph=graph
    )
    triangles = np.empty((len(applied.loop_triangles), 3), np.int32)
    applied.loop_triangles.foreach_get("vertices", triangles.ravel())
    node_of_group = {g.index: bones[g.name] for g in source.vertex_groups if g.name in bones}
    pulls = [
        (vertex.index, node_of_group[pull.group], pull.weight)
        for vertex in (applied.vertices if node_of_group else ())
        for pull in vertex.groups
        if pull.group in node_of_group and pull.weight > 0
    ]
    skin = Skin(*map(np.array, zip(*pulls, strict=True))) if pulls else None
    offset = relative(rest[node], np.array(evaluated.matrix_world))
    return Mesh(source, applied, node, offset, vertices_of(applied, offset), triangles, skin)


def _clip(
    stage: Stage, scene: Scene, armature: Object, bones: list[str], take: Take, frame_rate: float
) -> Clip:
    action = take.action
    start, end = (round(frame, 3) for frame in action.frame_range)
    if end - start > _LONGEST_CLIP_S * frame_rate:
        cause = f'Action "{action.name}" lasts more than the limit of {_LONGEST_CLIP_S} s'
        raise ExportError("too-large", cause, "Give it a manual frame range, or delete stray keys")
    frames = sorted({start, *range(math.ceil(start), math.floor(end) + 1), end})
    stage.play(take)
    poses = world_poses(scene, armature, bones, frames)
    if not np.isfinite(poses).all():
        cause = f'In action "{action.name}" a bone\'s pose is not a number'
        raise ExportError("model-damaged", cause, "Check its keys, drivers and constraints")
    markers = [(marker.name, marker.frame) for marker in action.pose_markers]
    return Clip(action.name, frames, poses, markers)


def world_poses(scene: Scene, armature: Object, bones: list[str], frames: list[float]) -> Floats:
    """By frame: the matrix of the armature's object, then those of `bones`."""
    order = [armature.pose.bones.find(bone) for bone in bones]
    poses = np.empty((len(frames), 1 + len(order), 4, 4))
    columns = np.empty((len(armature.pose.bones), 4, 4), np.float32)
    for pose, frame in zip(poses, frames, strict=True):
        evaluated = armature.evaluated_get(evaluate(scene, frame))
        evaluated.pose.bones.foreach_get("matrix", columns.ravel())
        pose[0] = evaluated.matrix_world
        pose[1:] = pose[0] @ columns[order].transpose(0, 2, 1)
    return poses
