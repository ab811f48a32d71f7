"""Measures how far the meshes that Unity plays will be from those that Blender shows."""

import math

import numpy as np

from .actions import Take
from .capture import Character, Clip, Mesh, vertices_of
from .cast import holder_of
from .messages import Message
from .placement import Floats, relative, without_shear
from .stage import Stage, evaluate

_WORTH_SAYING_MM = 0.5
_MOST_FRAMES = 200
_MOST_VERTEX_FRAMES = 10_000_000


def measure(stage: Stage, character: Character, takes: list[Take]) -> list[Message]:
    # A loose weapon that the user put on a bone in the panel is meant to move differently.
    armature = character.cast.armature
    meshes = [
        mesh for mesh in character.meshes if not mesh.node or holder_of(mesh.source, armature)
    ]
    if not meshes or not takes:
        return []
    samples = _samples(character, takes, meshes)
    true_poses = np.array([clip.poses[index] for _, clip, index in samples])
    poses = without_shear(true_poses, character.parents)
    is_sheared = not np.allclose(
        poses, true_poses, atol=1e-3 * abs(character.rest[0, :3, :3]).max()
    )
    binds = relative(character.rest, character.rest[0])

    scene = stage.scene("RigForge skin", [mesh.source for mesh in meshes])
    worst = [(0.0, "", 0.0)] * len(meshes)
    for (take, clip, index), pose in zip(samples, poses, strict=True):
        stage.play(take)
        graph = evaluate(scene, clip.frames[index])
        for number, mesh in enumerate(meshes):
            shown = mesh.source.evaluated_get(graph)
            seen = vertices_of(shown.data, np.array(shown.matrix_world))
            if len(seen) == len(mesh.positions) > 0:
                gap = np.linalg.norm(seen - _played(mesh, pose, binds), axis=1).max()
                gap_mm = 1000 * character.unit_m * float(gap)
                worst[number] = max(worst[number], (gap_mm, clip.name, clip.frames[index]))
    return [
        _note(character, mesh, *found, is_sheared)
        for mesh, found in zip(meshes, worst, strict=True)
        if found[0] >= _WORTH_SAYING_MM
    ]


def _samples(
    character: Character, takes: list[Take], meshes: list[Mesh]
) -> list[tuple[Take, Clip, int]]:
    """Frames spread evenly over all clips: every one, unless that would take long."""
    frames = [
        (take, clip, index)
        for take, clip in zip(takes, character.clips, strict=True)
        for index in range(len(clip.frames))
    ]
    vertex_count = 1 + sum(len(mesh.positions) for mesh in meshes)
    most = min(_MOST_FRAMES, 1 + _MOST_VERTEX_FRAMES // vertex_count)
    return frames[:: math.ceil(len(frames) / most)]


def _played(mesh: Mesh, pose: Floats, binds: Floats) -> Floats:
    """Linear blend skinning. A vertex with no weight stays with the mesh's node."""
    points = np.column_stack([mesh.positions, np.ones(len(mesh.positions))])
    played: Floats = points @ pose[mesh.node, :3].T
    if skin := mesh.skin:
        pulled = np.einsum("nij,nj->ni", (pose @ binds)[skin.nodes, :3], points[skin.vertices])
        sums = [np.bincount(skin.vertices, skin.weights * axis, len(points)) for axis in pulled.T]
        totals = np.bincount(skin.vertices, skin.weights, len(points))[:, None]
        np.divide(np.column_stack(sums), totals, out=played, where=totals > 0)
    return played


def _note(
    character: Character, mesh: Mesh, gap_mm: float, clip: str, frame: float, is_sheared: bool
) -> Message:
    modifiers = [each for each in mesh.source.modifiers if each.show_viewport]
    skinning = [each for each in modifiers if each.type == "ARMATURE"]
    bones = character.cast.armature.data.bones
    suspects = {
        "bendy bones": skinning and any(b.use_deform and b.bbone_segments > 1 for b in bones),
        "Preserve Volume": any(each.use_deform_preserve_volume for each in skinning),
        "bone envelopes": any(each.use_bone_envelopes for each in skinning),
        "modifiers after the Armature modifier": skinning and modifiers[-1] != skinning[0],
        "driven shape keys": getattr(mesh.source.data.shape_keys, "animation_data", None),
        "shear from unevenly scaled bones": is_sheared,
    }
    causes = ", ".join(cause for cause, applies in suspects.items() if applies)
    return Message(
        "skin-differs",
        f'In Unity "{mesh.source.name}" will be up to {gap_mm:.1f} mm from where Blender shows it '
        f'(action "{clip}", frame {frame:g})',
        f"Where that matters, do without {causes or 'its motion against the bone that holds it'}",
    )
