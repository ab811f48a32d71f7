"""An action's curves, with and without the slots of Blender 4.4, and which actions are ours."""

import hashlib
from collections.abc import Iterator
from typing import Any

import bpy
import numpy as np
from bpy.types import ID, Action, FCurve

from .placement import Floats

# Blender 4.4 and later keep an action's curves in slots. Before that a slot is None.
Slot = Any
HAS_SLOTS = bpy.app.version >= (4, 4)

# Saved in the .blend, so it never changes.
_TAG = "rigforge_stride"

_LINEAR = bpy.types.Keyframe.bl_rna.properties["interpolation"].enum_items["LINEAR"].value


def by_slot(action: Action) -> Iterator[tuple[Slot, list[FCurve]]]:
    for slot in action.slots if HAS_SLOTS else [None]:
        yield slot, _of_slot(action, slot)


def _of_slot(action: Action, slot: Slot) -> list[FCurve]:
    if not HAS_SLOTS:
        return list(action.fcurves)
    strips = (strip for layer in action.layers for strip in layer.strips)
    bags = (strip.channelbag(slot) for strip in strips if slot is not None)
    return [curve for bag in bags if bag for curve in bag.fcurves]


def played_by(block: ID) -> list[tuple[Action, Slot]]:
    """Its own action, and those of its NLA strips."""
    animation = getattr(block, "animation_data", None)
    if animation is None:
        return []
    players = [animation, *(strip for track in animation.nla_tracks for strip in track.strips)]
    return [(each.action, getattr(each, "action_slot", None)) for each in players if each.action]


def keyed_paths(block: ID) -> list[str]:
    """The properties that its action, its NLA strips or its drivers set."""
    animation = getattr(block, "animation_data", None)
    if animation is None:
        return []
    curves = [curve for played in played_by(block) for curve in _of_slot(*played)]
    return sorted({curve.data_path for curve in [*curves, *animation.drivers]})


def add_linear_curve(curves: Any, path: str, index: int, frames: Floats, values: Floats) -> None:
    curve = curves.new(path, index=index)
    points = curve.keyframe_points
    points.add(len(frames))
    points.foreach_set("co", np.column_stack([frames, values]).astype(np.float32).ravel())
    points.foreach_set("interpolation", np.full(len(frames), _LINEAR, np.int32))
    curve.update()


def tag_as_stride(action: Action, armature: str, stride: str) -> None:
    action[_TAG] = {"armature": armature, "stride": stride, "seal": _seal(action)}


def stride_tag(action: Action) -> tuple[str, str] | None:
    """The armature and stride that RigForge wrote it as. A copied or edited one is the user's."""
    tag = action.get(_TAG)
    is_sealed = hasattr(tag, "keys") and tag.get("seal") == _seal(action)
    return (tag["armature"], tag["stride"]) if is_sealed and _is_plain(action) else None


def _is_plain(action: Action) -> bool:
    """Whether it is free of the edits that move no key, and so leave the seal whole."""
    # Other add-ons' properties appear on merely being read.
    custom = set(action.keys()) - {_TAG, *action.bl_rna.properties.keys()}
    if custom or action.use_frame_range or action.asset_data:
        return False
    return all(_is_plain_curve(curve) for _, curves in by_slot(action) for curve in curves)


def _is_plain_curve(curve: FCurve) -> bool:
    kinds = [_LINEAR] * len(curve.keyframe_points)
    curve.keyframe_points.foreach_get("interpolation", kinds)
    is_altered = curve.mute or curve.modifiers or curve.extrapolation != "CONSTANT"
    return not is_altered and set(kinds) <= {_LINEAR}


def _seal(action: Action) -> str:
    markers = sorted((marker.name, marker.frame) for marker in action.pose_markers)
    digest = hashlib.sha256(repr((action.name, markers)).encode())
    for _, curves in by_slot(action):
        for curve in curves:
            keys = np.empty(2 * len(curve.keyframe_points), "<f4")
            curve.keyframe_points.foreach_get("co", keys)
            digest.update(keys.tobytes())
    return digest.hexdigest()
