"""Strides as actions. Each is played in Blender, and kept only if it gives RigForge's poses."""

import math

import bpy
import numpy as np
from bpy.types import Action, Context, Object

from .. import curves
from ..actions import Take, takes_of
from ..capture import world_poses
from ..cast import control_rigs
from ..messages import ExportError, Message
from ..placement import Floats
from ..stage import borrowed
from ..units import unit_m
from . import keys, strides_glb
from .findings import CharacterFindings
from .program import Json

_FIRST_FRAME = 1
_OBJECT_PLACEMENT = ("location", "rotation_", "scale", "delta_")
# Besides what RigForge spread over the stride to close its loop, which controls do not get.
_ALLOWED_MM_PER_M_OF_HEIGHT = 5


def write(
    context: Context, armature: Object, findings: CharacterFindings
) -> tuple[list[Action], list[Message]]:
    """Replaces the strides that it wrote before, unless the user has changed them."""
    before = set(bpy.data.actions)
    try:
        drafts, notes = _drafts(context, armature, findings)
    except BaseException:
        bpy.data.batch_remove(set(bpy.data.actions) - before)
        raise
    _put_in_place(drafts, armature.name)
    return list(drafts.values()), notes


def _drafts(
    context: Context, armature: Object, findings: CharacterFindings
) -> tuple[dict[str, Action], list[Message]]:
    if findings.strides_glb is None:
        cause = "The analysis found no walk or run"
        raise ExportError("no-strides", cause, "See the reason beside each action")
    rows = findings.report["loco"]["strides"]
    rigs = [armature, *control_rigs(armature)]
    takes = takes_of(rigs, [])
    take_of = {take.action: take for take in takes}
    sources = [take_of[it] for row in rows if (it := findings.action(row["clip"])) in take_of]
    rest, motions = strides_glb.read(findings.strides_glb)
    bones = [name for name in rest if name in armature.data.bones]
    if not bones or len(sources) < len(rows):
        raise ExportError("analysis-stale", "The bones or actions have changed", "Analyse again")
    to_armature = np.array(armature.data.bones[bones[0]].matrix_local) @ np.linalg.inv(
        rest[bones[0]]
    )

    allowed_mm = _ALLOWED_MM_PER_M_OF_HEIGHT * findings.report["inspect"]["height_m"]
    drafts, notes = {}, []
    for row, source in zip(rows, sources, strict=True):
        motion = motions[row["name"]]
        frames = _FIRST_FRAME + motion.times_s * findings.frame_rate
        poses = {bone: to_armature @ motion.poses[bone] for bone in bones}
        draft = _draft(armature, source, frames, _source_frames(row, frames, findings), poses)
        gap_mm = _gap_mm(context, rigs, [draft, *takes], frames, poses)
        if gap_mm <= allowed_mm + row["loop_error_mm"]:
            _mark(draft.action, source.action, row, findings)
            drafts[row["name"]] = draft.action
        else:
            bpy.data.actions.remove(draft.action)
            cause = f'Constraints or drivers pull stride "{row["name"]}" {gap_mm:.0f} mm off'
            cure = "To have it in Blender too, bake the actions onto an armature without them"
            notes.append(Message("stride-not-written", cause, cure))
    return drafts, notes


def _source_frames(row: Json, frames: Floats, findings: CharacterFindings) -> Floats:
    """Where in its source each key of a stride comes from."""
    phases = np.linspace(0, -1 if row["reversed"] else 1, len(frames)) + row["start_phase"]
    phases -= np.where(phases > 1, 1, np.where(phases < 0, -1, 0))
    (start, end), cut_s = findings.timings[row["clip"]].frames, row["end_s"] - row["start_s"]
    first, length = (findings.frame_rate * each for each in (row["start_s"], cut_s))
    found = start + first + phases * length
    # Over the seam of a loop, whose last frame repeats its first or else leads to it.
    period = max(end - start, length)
    return np.where(found > end + 1e-3, np.maximum(found - period, start), found)


def _draft(
    armature: Object, source: Take, frames: Floats, source_frames: Floats, poses: dict[str, Floats]
) -> Take:
    """The source's channels over the stride, with RigForge's poses on the bones that take keys."""
    draft = Take(bpy.data.actions.new("RigForge draft"), {})
    posed = dict(keys.of_bones(armature, poses))
    for slot, originals in curves.by_slot(source.action):
        players = [rig for rig, played in source.slots.items() if played == slot]
        sampled = {
            (curve.data_path, curve.array_index): np.array([*map(curve.evaluate, source_frames)])
            for curve in originals
            # The poses hold what is left of the object's own motion.
            if not (curve.mute or (players and curve.data_path.startswith(_OBJECT_PLACEMENT)))
        }
        own_slot, own_curves = keys.add_slot(draft.action, slot, armature.name)
        keys.write(own_curves, frames, sampled | posed if armature in players else sampled)
        draft.slots |= dict.fromkeys(players, own_slot)
    return draft


def _gap_mm(
    context: Context,
    rigs: list[Object],
    takes: list[Take],
    frames: Floats,
    poses: dict[str, Floats],
) -> float:
    """The farthest that the first take puts a deforming bone's head or tail from where it belongs.

    What the others key is at rest, as it was in the analysis.
    """
    armature = rigs[0]
    bones = [name for name in poses if armature.data.bones[name].use_deform] or list(poses)
    with borrowed(context) as stage:
        stage.take_over(rigs, takes)
        stage.play(takes[0])
        played = world_poses(stage.scene("RigForge stride", [armature]), armature, bones, [*frames])
    wanted = played[:, :1] @ np.stack([poses[name] for name in bones], axis=1)
    ends = np.array([[(0, 0, 0, 1), (0, armature.data.bones[b].length, 0, 1)] for b in bones])
    gaps = np.linalg.norm((played[:, 1:] - wanted) @ ends.transpose(0, 2, 1), axis=2)
    return float(1000 * gaps.max() * unit_m(context.scene))


def _mark(action: Action, source: Action, row: Json, findings: CharacterFindings) -> None:
    """Its ends, its plants, and those of the source's markers that fall inside it."""
    length = row["duration_s"] * findings.frame_rate
    marks = [("stride_start", 0.0), ("stride_end", length)]
    for plant in row["plants"]:
        marks.append((f"plant:{plant['foot']}", plant["lands_s"] * findings.frame_rate))
        marks.append((f"lift:{plant['foot']}", plant["lifts_s"] * findings.frame_rate))
    offsets = np.linspace(0, length, 4 * math.ceil(length) + 1)
    source_frames = _source_frames(row, offsets, findings)
    for marker in source.pose_markers:
        away = np.abs(source_frames - marker.frame)
        if away.min() <= 0.5:
            marks.append((marker.name, offsets[away.argmin()]))
    for name, offset in marks:
        action.pose_markers.new(name).frame = round(_FIRST_FRAME + offset)


def _put_in_place(drafts: dict[str, Action], armature: str) -> None:
    """Whatever played an earlier stride plays its successor. One with none goes, unless in use."""
    for earlier in [each for each in bpy.data.actions if not each.library]:
        owner, stride = curves.stride_tag(earlier) or (None, None)
        # The armature has been renamed, if its old name is gone and the channels are the same.
        if stride in drafts and owner not in bpy.data.objects:
            owner = armature if _paths(earlier) == _paths(drafts[stride]) else owner
        if owner == armature and stride in drafts:
            earlier.user_remap(drafts[stride])
        if owner == armature and earlier.users <= earlier.use_fake_user:
            bpy.data.actions.remove(earlier)
    for stride, action in drafts.items():
        action.name, action.use_fake_user = _free_name(stride), True
        curves.tag_as_stride(action, armature, stride)


def _paths(action: Action) -> set[str]:
    return {curve.data_path for _, own in curves.by_slot(action) for curve in own}


def _free_name(name: str) -> str:
    """Blender 4.2 would give the name to the newcomer, and rename the user's action."""
    # A name has 63 bytes.
    stem = name.encode()[:58].decode(errors="ignore")
    choices = (f"{stem}.{number:03}" if number else stem for number in range(1000))
    return next(each for each in choices if each not in bpy.data.actions)
