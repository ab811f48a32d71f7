"""Writes a character's FBX, from a stand-in that needs no constraints.

The stand-in plays the poses that the .rfrig holds, so a control rig's actions arrive baked, and a
prop on a constraint arrives parented to its bone.
"""

import math
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Object, Scene
from mathutils import Matrix

from . import fbx
from .capture import Character, Mesh
from .curves import HAS_SLOTS, add_linear_curve
from .placement import ROTATION, SCALE, TRANSLATION, Floats, decompose, relative, without_shear
from .stage import Stage

_SIGNATURE = "Written by RigForge"


def is_ours(head: bytes) -> bool:
    return fbx.is_from_scene(head, _SIGNATURE)


def write(stage: Stage, character: Character, path: Path) -> None:
    stage.play(None)
    scene = stage.scene(_SIGNATURE, [])
    scene.frame_current = 0
    nodes = _exported_nodes(character)
    armature = _armature(stage, scene, character, nodes)
    _animate(armature, character, nodes)
    for mesh in character.meshes:
        _add_mesh(stage, scene, character, armature, mesh)
    fbx.save(
        stage,
        scene,
        path,
        object_types={"ARMATURE", "MESH"},
        use_armature_deform_only=True,
        add_leaf_bones=False,
        bake_anim=bool(character.clips),
        bake_anim_use_all_actions=False,
        # Drops only the keys of a channel that holds still.
        bake_anim_simplify_factor=0.001,
    )


def _exported_nodes(character: Character) -> list[int]:
    """Deforming bones, the bones right below them, those with props, and all their ancestors."""
    if not any(character.deforms):
        return list(range(len(character.names)))
    striking = {striker.get("bone") for striker in character.cast.strikers}
    kept = {0, *(mesh.node for mesh in character.meshes)}
    for node, parent in enumerate(character.parents):
        on_body = parent is not None and character.deforms[parent]
        if character.deforms[node] or on_body or character.names[node] in striking:
            kept.add(node)
    for node, parent in reversed(list(enumerate(character.parents))):
        if node in kept and parent is not None:
            kept.add(parent)
    return sorted(kept)


def _armature(stage: Stage, scene: Scene, character: Character, nodes: list[int]) -> Object:
    original = character.cast.armature
    data = original.data.copy()
    data.animation_data_clear()
    data.pose_position = "POSE"
    exported = {character.names[node] for node in nodes[1:]}
    for bone in data.bones:
        bone.use_deform = bone.name in exported
        bone.use_inherit_rotation = bone.use_local_location = True
        bone.use_relative_parent = False
        bone.inherit_scale = "FULL"
        bone.bbone_segments = 1
    armature = fbx.stand_in_for(stage, scene, original, data)
    armature.rotation_mode = "QUATERNION"
    scene.view_layers[0].update()
    return armature


def _animate(armature: Object, character: Character, nodes: list[int]) -> None:
    """Keys the rest pose on frame 0 and the clips after it, with an NLA strip around each clip.

    Strips give the takes their bare names, and sharing one action keeps them quick to evaluate.
    """
    action = bpy.data.actions.new("RigForge takes")
    animation = armature.animation_data_create()
    animation.action = action
    if HAS_SLOTS:
        animation.action_slot = slot = action.slots.new("OBJECT", armature.name)
        keyframes = action.layers.new("Takes").strips.new(type="KEYFRAME")
        curves = keyframes.channelbag(slot, ensure=True).fcurves
    else:
        curves = action.fcurves

    frames, spans = [0.0], []
    for clip in character.clips:
        start = math.ceil(frames[-1]) + 2
        frames += [start + frame - clip.frames[0] for frame in clip.frames]
        # A take ends on a whole frame, until which the last pose holds.
        frames.append(max(math.ceil(frames[-1]), start + 1) + 0.5)
        spans.append((clip.name, start, math.floor(frames[-1])))
    held = (part for clip in character.clips for part in (clip.poses, clip.poses[-1:]))
    poses = np.concatenate([character.rest[None, nodes], *(part[:, nodes] for part in held)])

    parents = [nodes.index(p) if (p := character.parents[n]) is not None else None for n in nodes]
    poses = without_shear(poses, parents)
    for index, parent in enumerate(parents):
        if parent is None:
            owner, basis = armature, poses[:, index]
        else:
            owner = armature.pose.bones[character.names[nodes[index]]]
            local = relative(poses[:, parent], poses[:, index])
            basis = relative(local[0], local)
        _key(curves, owner, frames, decompose(basis))

    for name, start, end in spans:
        strip = animation.nla_tracks.new().strips.new(name, start, action)
        if HAS_SLOTS:
            strip.action_slot = animation.action_slot
        strip.action_frame_start, strip.action_frame_end = start, end
        strip.name = name


def _key(curves: bpy.types.bpy_struct, owner: Object, frames: list[float], keys: Floats) -> None:
    properties = {
        "location": keys[:, TRANSLATION],
        "rotation_quaternion": np.roll(keys[:, ROTATION], 1, axis=1),
        "scale": keys[:, SCALE],
    }
    for name, values in properties.items():
        setattr(owner, name, values[0])
        if np.allclose(values, values[0], rtol=0, atol=1e-7):
            continue
        for index, channel in enumerate(values.T):
            add_linear_curve(curves, owner.path_from_id(name), index, np.array(frames), channel)


def _add_mesh(
    stage: Stage, scene: Scene, character: Character, armature: Object, mesh: Mesh
) -> None:
    source = mesh.source
    # Applying modifiers loses shape keys, so a mesh that needs none applied keeps its own data.
    is_modified = any(each.show_viewport and each.type != "ARMATURE" for each in source.modifiers)
    data = mesh.applied if is_modified else source.data.copy()
    if data.shape_keys:
        data.shape_keys.animation_data_clear()
    fbx.cut_ngons(data)
    stand_in = fbx.stand_in_for(stage, scene, source, data)
    for slot, own in zip(stand_in.material_slots, source.material_slots, strict=False):
        slot.material = own.material
    stand_in.parent = armature
    offset = Matrix(mesh.offset)
    if mesh.node:
        bone = armature.data.bones[character.names[mesh.node]]
        stand_in.parent_type, stand_in.parent_bone = "BONE", bone.name
        # Blender hangs a bone's children on its tail.
        stand_in.matrix_parent_inverse = Matrix.Translation((0, -bone.length, 0))
    stand_in.matrix_basis = offset
    if mesh.skin:
        skinning = stand_in.modifiers.new("Armature", "ARMATURE")
        # Off, it is exported all the same, and the mesh is not deformed on every frame.
        skinning.object, skinning.show_viewport = armature, False
        pulling = {character.names[node] for node in np.unique(mesh.skin.nodes)}
        for name in set(stand_in.vertex_groups.keys()) - pulling:
            stand_in.vertex_groups.remove(stand_in.vertex_groups[name])
