"""Hands a character or rigid bodies to RigForge, and keeps its answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
from bpy.types import Action, Context, Object

from .. import output, rfrig
from ..export import read_character
from ..messages import ExportError
from ..physics.export import export_bodies
from ..stage import borrowed
from . import program
from .program import Json


@dataclass(frozen=True)
class Timing:
    """What ties a clip's seconds to an action's frames, and what the user had marked in it."""

    frames: tuple[float, float]
    markers: frozenset[tuple[str, int]]

    @staticmethod
    def of(action: Action) -> "Timing":
        start, end = (round(frame, 3) for frame in action.frame_range)
        return Timing((start, end), frozenset((m.name, m.frame) for m in action.pose_markers))


@dataclass
class CharacterFindings:
    """It holds names, since Undo frees the objects themselves."""

    armature: str
    frame_rate: float
    timings: dict[str, Timing]
    # As `rigforge bake` prints it.
    report: Json
    strides_glb: bytes | None
    page: bytes

    def action(self, clip: str) -> Action:
        """The action behind a clip, if the findings still fit it."""
        action = bpy.data.actions.get(clip)
        if action is None or Timing.of(action) != self.timings.get(clip):
            cause = f'Action "{clip}" has changed since the analysis'
            raise ExportError("analysis-stale", cause, "Analyse again")
        return action


def of_character(context: Context, armature: Object, folder: Path | None) -> CharacterFindings:
    """With the settings file in `folder`, if there is one, as Unity will take it."""
    stem = output.stems([armature.name])[0]
    settings = folder / f"{stem}.rigforge.json" if folder else None
    with TemporaryDirectory() as scratch:
        model = Path(scratch, f"{stem}.rfrig")
        with borrowed(context) as stage:
            character, takes, notes = read_character(stage, armature)
            model.write_bytes(rfrig.encode(character, notes, ""))
        # A size from the settings would give shapes that do not fit the bones here.
        flags: list[str | Path] = ["--scale", "1", "--out", Path(scratch, "out")]
        flags += ["--settings", settings] if settings and settings.is_file() else []
        report = program.run("bake", model, *flags)
        if "error" in report:
            raise program.refusal(report["error"])
        return CharacterFindings(
            armature.name,
            character.frame_rate,
            {take.action.name: Timing.of(take.action) for take in takes},
            report,
            next((file.read_bytes() for file in Path(scratch).glob("out/*.strides.glb")), None),
            next(Path(scratch).glob("out/*.html")).read_bytes(),
        )


def of_bodies(context: Context, selected: Iterable[Object]) -> Json:
    """As `rigforge phys` prints it. Refusals are findings too."""
    with TemporaryDirectory() as scratch:
        (passport, _), notes = export_bodies(context, selected, Path(scratch), "Bodies")
        report = program.run("phys", passport)
    if "counts" not in report:
        raise program.refusal(report["error"])
    report["notes"] += [{"code": note.code, "message": note.text} for note in notes]
    return report
