"""Rigid bodies, from the scene to their two files."""

from collections.abc import Iterable
from pathlib import Path

import bpy
from bpy.types import Context, Object

from .. import output
from ..messages import Message
from ..stage import borrowed
from . import members, model, passport, simulation


def export_bodies(
    context: Context, selected: Iterable[Object], folder: Path, stem: str
) -> tuple[list[Path], list[Message]]:
    """Returns the files that it wrote, and what the user should know about them."""
    passport_path, fbx_path = folder / f"{stem}.passport.json", folder / f"{stem}.fbx"
    files = {passport_path: passport.is_ours, fbx_path: model.is_ours}
    found = members.gather(context, selected)
    with output.drafts(files) as drafts, borrowed(context) as stage:
        simulation.borrow_timeline(stage, found)
        recorded = simulation.record(stage, found)
        described = passport.describe(context, found, recorded, fbx_path)
        drafts[passport_path].write_bytes(passport.encode(described))
        model.write(stage, found, drafts[fbx_path])
    notes = []
    if bpy.app.autoexec_fail:
        cause = "Blender did not run this file's Python drivers, so bodies may move differently"
        notes.append(
            Message("scripts-blocked", cause, "Allow its scripts, or pass --trust-scripts")
        )
    return list(files), notes
