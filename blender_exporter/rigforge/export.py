"""One character, from the scene to its two files."""

from pathlib import Path

import bpy
from bpy.types import Context, Object

from . import actions, capture, cast, character_fbx, output, rfrig, skin_gap
from .messages import ExportError, Message
from .stage import Stage, borrowed


def export_character(
    context: Context, armature: Object, folder: Path, stem: str | None = None
) -> tuple[list[Path], list[Message]]:
    """Returns the files that it wrote, and what the user should know about them."""
    stem = stem or output.stems([armature.name])[0]
    rfrig_path, fbx_path = folder / f"{stem}.rfrig", folder / f"{stem}.fbx"
    files = {rfrig_path: rfrig.is_ours, fbx_path: character_fbx.is_ours}
    with output.drafts(files) as drafts, borrowed(context) as stage:
        character, takes, notes = read_character(stage, armature)
        # Half of all armatures are called "Armature", so two characters easily get one file name.
        source = Path(bpy.data.filepath).name
        if other := rfrig.other_source(rfrig_path, character, source):
            cause = f"{rfrig_path} holds another character, from {other}"
            raise ExportError("foreign-file", cause, "Rename the armature or choose another folder")
        notes += skin_gap.measure(stage, character, takes)
        drafts[rfrig_path].write_bytes(rfrig.encode(character, notes, source))
        character_fbx.write(stage, character, drafts[fbx_path])
    return list(files), notes


def read_character(
    stage: Stage, armature: Object
) -> tuple[capture.Character, list[actions.Take], list[Message]]:
    notes: list[Message] = []
    members = cast.gather(stage.context, armature, notes)
    takes = actions.takes_of(members.rigs, notes)
    stage.take_over(members.rigs, takes)
    if bpy.app.autoexec_fail:
        cause = "Blender did not run this file's Python drivers, so bones may stand wrong"
        cure = "Allow its scripts, or pass --trust-scripts"
        notes.append(Message("scripts-blocked", cause, cure))
    return capture.character(stage, members, takes), takes, notes
