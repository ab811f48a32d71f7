"""Exports a whole .blend file, and reports on the terminal."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import bpy
from bpy.types import Object

from . import cast, output, settings
from .export import export_character
from .messages import ExportError, Message
from .physics.export import export_bodies

_Export = Callable[[Path, str], tuple[list[Path], list[Message]]]


def run(blend: Path, folder: Path, only: str | None, trust_scripts: bool) -> bool:
    """Prints each file that it writes. False if anything could not be exported."""
    # The strikers in the file can be read only through the properties that wrote them.
    if not hasattr(Object, "rigforge_strikers"):
        settings.register()
    try:
        _open(blend, trust_scripts)
        armatures = _armatures(only)
        bodies = [] if only else [each for each in bpy.context.scene.objects if each.rigid_body]
        if not armatures and not bodies:
            cause = "Its scene has no armature and no rigid body"
            raise ExportError("no-armature", cause, "Save it with a rig or rigid bodies in it")
    except ExportError as error:
        print(f"error: {blend}: {error}", file=sys.stderr)
        return False
    jobs: list[tuple[str, _Export]] = [
        (armature.name, partial(export_character, bpy.context, armature)) for armature in armatures
    ]
    if bodies:
        jobs.append((blend.stem, partial(export_bodies, bpy.context, bodies)))
    stems = output.stems([name for name, _ in jobs])
    done = [_report(*job, folder, stem) for job, stem in zip(jobs, stems, strict=True)]
    return all(done)


def _report(name: str, export: _Export, folder: Path, stem: str) -> bool:
    try:
        with redirect_stdout(sys.stderr):
            files, notes = export(folder, stem)
    except ExportError as error:
        print(f"error: {name}: {error}", file=sys.stderr)
        return False
    for note in notes:
        print(f"warning: {name}: {note}", file=sys.stderr)
    print(*files, sep="\n")
    return True


def _open(blend: Path, trust_scripts: bool) -> None:
    try:
        with blend.open("rb") as file:
            is_pointer = file.read(64).startswith(b"version https://git-lfs")
    except OSError as error:
        cause = f"It cannot be read: {error.strerror}"
        raise ExportError("file-unreadable", cause, "Check the path") from error
    if is_pointer:
        cause = "It is a Git LFS pointer, not the file that it stands for"
        raise ExportError("lfs-pointer", cause, "Fetch the real file with `git lfs pull`")
    try:
        bpy.ops.wm.open_mainfile(
            filepath=str(blend.resolve()), load_ui=False, use_scripts=trust_scripts
        )
    except RuntimeError as error:
        raise ExportError(
            "blend-unreadable",
            f"Blender {bpy.app.version_string} cannot open it ({str(error).strip()})",
            "Check that it is a whole .blend file, and use the Blender that saved it",
        ) from error


def _armatures(only: str | None) -> list[Object]:
    found = [each for each in bpy.context.scene.objects if each.type == "ARMATURE"]
    if only is not None:
        if named := [armature for armature in found if armature.name == only]:
            return named
        known = ", ".join(armature.name for armature in found) or "none"
        raise ExportError("no-armature", f'It has no armature "{only}"', f"Choose among: {known}")
    # A control rig's actions go out with the armature that follows it.
    controls = {rig for armature in found for rig in cast.control_rigs(armature)}
    skinned = {cast.armature_of(each) for each in bpy.context.scene.objects if each.type == "MESH"}
    return [armature for armature in found if armature in skinned or armature not in controls]
