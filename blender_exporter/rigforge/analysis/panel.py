"""Analyse and its findings, under the two panels of the RigForge tab."""

# Blender's base classes and decorators have no types.
# mypy: allow-subclassing-any, allow-untyped-decorators

import textwrap
from collections.abc import Iterable
from pathlib import Path

import bpy
from bpy.types import Context, Object, Panel, UILayout

from ..command import Command
from ..messages import ExportError, Message
from ..panel import UNDOABLE, chosen_armature, chosen_folder, required_armature
from . import findings, markers, shapes, strides, summary
from .findings import CharacterFindings
from .program import Json

# Not kept in the scene, which an analysis leaves as it was. By armature, and by scene.
_characters: dict[str, CharacterFindings] = {}
_bodies: dict[str, Json] = {}


def _findings(context: Context) -> CharacterFindings | None:
    armature = chosen_armature(context)
    return _characters.get(armature.name) if armature else None


class _Change(Command):
    bl_options = UNDOABLE

    @classmethod
    def poll(cls, context: Context) -> bool:
        # There Undo covers only what is being edited, and the bones are not up to date.
        cls.poll_message_set("Leave Edit Mode first")
        return not context.mode.startswith("EDIT")


def _analysed(context: Context) -> tuple[Object, CharacterFindings]:
    found = _findings(context)
    if found is None:
        raise ExportError("analysis-stale", "The character has not been analysed", "Press Analyse")
    return chosen_armature(context), found


class Analyse(Command):
    """Run RigForge on the character, and show its windows, clip roles and bodies"""

    bl_idname = "rigforge.analyse"
    bl_label = "Analyse"

    def run(self, context: Context) -> tuple[str, list[Message]]:
        armature = required_armature(context)
        _characters.pop(armature.name, None)
        try:
            folder = chosen_folder(context)
        except ExportError:
            folder = None
        _characters[armature.name] = findings.of_character(context, armature, folder)
        return f"Analysed {armature.name}", []


class OpenReport(Command):
    """Open the whole report in the browser"""

    bl_idname = "rigforge.open_report"
    bl_label = "Open Report"

    def run(self, context: Context) -> tuple[str, list[Message]]:
        page = Path(bpy.app.tempdir, "rigforge.html")
        page.write_bytes(_analysed(context)[1].page)
        bpy.ops.wm.url_open(url=page.as_uri())
        return f"Opened {page}", []


class ShowShapes(_Change):
    """Put capsules, hurtboxes and ragdoll shapes on the bones, each kind in a collection"""

    bl_idname = "rigforge.show_shapes"
    bl_label = "Show Shapes"

    def run(self, context: Context) -> tuple[str, list[Message]]:
        armature, found = _analysed(context)
        return f"Showing {shapes.show(context.scene, armature, found.report)} shapes", []


class HideShapes(_Change):
    """Delete the shapes that Show Shapes made"""

    bl_idname = "rigforge.hide_shapes"
    bl_label = "Hide Shapes"

    def run(self, context: Context) -> tuple[str, list[Message]]:
        if armature := chosen_armature(context):
            shapes.hide(armature)
        return "Deleted the shapes", []


class WriteMarkers(_Change):
    """Write the windows as pose markers. Move them and analyse again: markers win"""

    bl_idname = "rigforge.write_markers"
    bl_label = "Write Markers"

    def run(self, context: Context) -> tuple[str, list[Message]]:
        count, notes = markers.write(_analysed(context)[1])
        return f"Wrote {count} windows", notes


class WriteStrides(_Change):
    """Write each stride as an action that plays in place. Your own actions stay as they are"""

    bl_idname = "rigforge.write_strides"
    bl_label = "Write Strides"

    def run(self, context: Context) -> tuple[str, list[Message]]:
        written, notes = strides.write(context, *_analysed(context))
        return f"Wrote {len(written)} strides", notes


class AnalyseBodies(Command):
    """Record the selected rigid bodies, and show what RigForge refuses or notes"""

    bl_idname = "rigforge.analyse_bodies"
    bl_label = "Analyse Selected Bodies"

    def run(self, context: Context) -> tuple[str, list[Message]]:
        _bodies.pop(context.scene.name, None)
        report = _bodies[context.scene.name] = findings.of_bodies(context, context.selected_objects)
        return f"Analysed {report['counts']['bodies']} bodies", []


class _Findings(Panel):
    bl_label = "Analysis"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"


class CharacterFindingsPanel(_Findings):
    bl_idname = "RIGFORGE_PT_character_findings"
    bl_parent_id = "RIGFORGE_PT_character"

    def draw(self, context: Context) -> None:
        layout, found = self.layout, _findings(context)
        layout.operator(Analyse.bl_idname, icon="VIEWZOOM")
        if found:
            layout.operator(OpenReport.bl_idname, icon="URL")
            for pair in (ShowShapes, HideShapes), (WriteMarkers, WriteStrides):
                row = layout.row(align=True)
                for command in pair:
                    row.operator(command.bl_idname)
            _draw(layout, summary.of_character(found.report))


class BodiesFindingsPanel(_Findings):
    bl_idname = "RIGFORGE_PT_bodies_findings"
    bl_parent_id = "RIGFORGE_PT_bodies"

    def draw(self, context: Context) -> None:
        self.layout.operator(AnalyseBodies.bl_idname, icon="VIEWZOOM")
        if report := _bodies.get(context.scene.name):
            _draw(self.layout, summary.of_bodies(report))


def _draw(layout: UILayout, sections: Iterable[summary.Section]) -> None:
    for title, lines in (section for section in sections if section[1]):
        column = layout.box().column(align=True)
        column.label(text=title, icon="DOT")
        for line in lines:
            for part in textwrap.wrap(line, 40, subsequent_indent="   "):
                column.label(text=part)


@bpy.app.handlers.persistent
def _forget(*_: object) -> None:
    _characters.clear()
    _bodies.clear()


_COMMANDS = Analyse, OpenReport, ShowShapes, HideShapes, WriteMarkers, WriteStrides, AnalyseBodies
_register, _unregister = bpy.utils.register_classes_factory(
    (*_COMMANDS, CharacterFindingsPanel, BodiesFindingsPanel)
)


def register() -> None:
    _register()
    bpy.app.handlers.load_pre.append(_forget)


def unregister() -> None:
    bpy.app.handlers.load_pre.remove(_forget)
    _unregister()
    _forget()
