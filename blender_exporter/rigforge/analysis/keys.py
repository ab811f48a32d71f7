"""Fills a new action: bones from poses, and any other channel from another action."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from bpy.types import Action, Object, PoseBone
from mathutils import Euler, Matrix, Quaternion

from ..curves import HAS_SLOTS, Slot, add_linear_curve
from ..placement import ROTATION, SCALE, TRANSLATION, Floats, decompose

# A data path and an index.
Channel = tuple[str, int]


def of_bones(armature: Object, poses: dict[str, Floats]) -> Iterator[tuple[Channel, Floats]]:
    """The keys that give these poses in the armature's space. Bones with constraints get none."""
    for name, own in poses.items():
        bone = armature.pose.bones[name]
        if any(each.enabled for each in bone.constraints):
            continue
        above = poses.get(bone.parent.name) if bone.parent else None
        bases = [
            _basis(bone, pose, None if above is None else above[k]) for k, pose in enumerate(own)
        ]
        placements = decompose(np.array(bases))
        channels = [("location", placements[:, TRANSLATION]), ("scale", placements[:, SCALE])]
        for part, keys in [*channels, _rotations(bone, placements[:, ROTATION])]:
            path = bone.path_from_id(part)
            yield from (((path, index), values) for index, values in enumerate(keys.T))


def add_slot(action: Action, like: Slot, name: str) -> tuple[Slot, Any]:
    """A slot of the same kind and name, and its collection of curves."""
    if not HAS_SLOTS:
        return None, action.fcurves
    kind = "OBJECT" if like is None or like.target_id_type == "UNSPECIFIED" else like.target_id_type
    slot = action.slots.new(kind, name if like is None else like.name_display)
    if not action.layers:
        action.layers.new("Layer").strips.new(type="KEYFRAME")
    return slot, action.layers[0].strips[0].channelbags.new(slot).fcurves


def write(curves: Any, frames: Floats, keys: dict[Channel, Floats]) -> None:
    for (path, index), values in keys.items():
        add_linear_curve(curves, path, index, frames, values)


def _basis(bone: PoseBone, pose: Floats, parent_pose: Floats | None) -> Matrix:
    """Blender's own inverse, which knows how the bone inherits from its parent."""
    parent = {}
    if parent_pose is not None:
        rest = bone.parent.bone.matrix_local
        parent = {"parent_matrix": Matrix(parent_pose), "parent_matrix_local": rest}
    rest = bone.bone.matrix_local
    return bone.bone.convert_local_to_pose(Matrix(pose), rest, invert=True, **parent)


def _rotations(bone: PoseBone, turns: Floats) -> tuple[str, Floats]:
    """In the bone's own rotation mode, which is the user's to keep."""
    quaternions = [Quaternion((w, x, y, z)) for x, y, z, w in turns]
    if bone.rotation_mode == "QUATERNION":
        return "rotation_quaternion", np.array(quaternions)
    if bone.rotation_mode == "AXIS_ANGLE":
        return "rotation_axis_angle", np.array([(each.angle, *each.axis) for each in quaternions])
    eulers = [Euler((0, 0, 0), bone.rotation_mode)]
    for each in quaternions:
        eulers.append(each.to_euler(bone.rotation_mode, eulers[-1]))
    return "rotation_euler", np.array(eulers[1:])
