"""Finds the actions of a character, and which of its rigs plays each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import bpy
from bpy.types import Action, FCurve, Object

from .cast import follows_another_rig
from .curves import Slot, by_slot, played_by, stride_tag
from .messages import Message

_BONE_PATH = re.compile(r'pose\.bones\["((?:[^"\\]|\\.)*)"\]')


@dataclass
class Take:
    action: Action
    slots: dict[Object, Slot]


def curves_by_slot(action: Action) -> Iterator[tuple[Slot, list[FCurve]]]:
    """The curves that could animate an object."""
    for slot, curves in by_slot(action):
        if slot is None:
            is_for_objects = action.id_root not in ("KEY", "MATERIAL", "NODETREE", "ARMATURE")
        else:
            is_for_objects = slot.target_id_type in ("OBJECT", "UNSPECIFIED")
        if is_for_objects:
            yield slot, curves


def takes_of(rigs: list[Object], notes: list[Message]) -> list[Take]:
    """Every action whose bones are mostly those of one of `rigs`, or that one of them uses."""
    takes, strangers = [], []
    # RigForge's own strides would come back as clips that repeat their sources.
    for action in (each for each in bpy.data.actions if stride_tag(each) is None):
        offers, keys_bones = [], False
        for slot, curves in curves_by_slot(action):
            paths = filter(None, (_BONE_PATH.match(curve.data_path) for curve in curves))
            bones = {bpy.utils.unescape_identifier(path[1]) for path in paths}
            keys_bones |= bool(bones)
            fits = [
                (fit, rig) for rig in rigs if curves and (fit := _fit(rig, action, slot, bones))
            ]
            if fits:
                offers.append((*max(fits, key=lambda offer: offer[0]), slot))
        if offers:
            # Of two slots for one rig the better comes last, and so stays.
            offers.sort(key=lambda offer: offer[0])
            takes.append(Take(action, {rig: slot for _, rig, slot in offers}))
        elif keys_bones:
            strangers.append(action.name)
    if strangers:
        cause = f"These actions key another skeleton, and are left out: {', '.join(strangers)}"
        cure = "If one belongs to this character, rename its channels after the bones"
        notes.append(Message("actions-left-out", cause, cure))
    return takes


def _fit(rig: Object, action: Action, slot: Slot, bones: set[str]) -> tuple[int, bool] | None:
    """Greater for a rig that the curves suit better, and None for one that they do not suit."""
    own = [rig.pose.bones[name] for name in bones if name in rig.pose.bones]
    is_used = (action, slot) in played_by(rig)
    if not (is_used or 2 * len(own) > len(bones)):
        return None
    # Keys do nothing on bones that copy a control rig, though the names may be the same.
    free = sum(not follows_another_rig(bone) for bone in own)
    return free, is_used or (slot is not None and slot.name_display == rig.name)
