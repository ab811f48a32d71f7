"""The RigForge tab in the 3D Viewport's sidebar."""

# Blender's base classes have no types, and its properties are calls in annotations.
# mypy: allow-subclassing-any, disable-error-code=valid-type

import textwrap
from pathlib import Path

import bpy
from bpy.props import IntProperty
from bpy.types import Context, Object, Operator, Panel, UILayout

from .cast import armature_of, holder_of
from .command import Command, wrote
from .export import export_character
from .messages import ExportError, Message

UNDOABLE = {"UNDO"}
# Not kept in the scene, which an export leaves as it was.
_last_notes: list[Message] = []


def chosen_armature(context: Context) -> Object | None:
    return context.scene.rigforge.armature or armature_of(context.active_object)


def required_armature(context: Context) -> Object:
    armature = chosen_armature(context)
    if armature is None:
        raise ExportError("no-armature", "No armature is picked", "Pick one")
    return armature


def chosen_folder(context: Context) -> Path:
    folder = context.scene.rigforge.folder
    if not folder:
        raise ExportError("no-folder", "No folder is chosen", "Choose one")
    if folder.startswith("//") and not bpy.data.filepath:
        cause = "The folder is relative to a .blend that was never saved"
        raise ExportError("no-folder", cause, "Save the file, or give the folder's full path")
    return Path(bpy.path.abspath(folder))


class AddStriker(Operator):
    """Mark the active weapon, or in Pose Mode the active bone, as a striker"""

    bl_idname = "rigforge.add_striker"
    bl_label = "Add Striker"
    bl_options = UNDOABLE

    def execute(self, context: Context) -> set[str]:
        armature, active = chosen_armature(context), context.active_object
        bone = active.data.bones.active if active and active.mode == "POSE" else None
        is_weapon = active is not None and active.type == "MESH"
        if armature is None or not (is_weapon or (bone and bone.name in armature.data.bones)):
            cure = "Pick the armature, then select a weapon, or one of its bones in Pose Mode"
            self.report({"ERROR"}, str(Message("no-striker-selected", "Nothing to mark", cure)))
            return {"CANCELLED"}
        context.scene.rigforge.armature = armature
        striker = armature.rigforge_strikers.add()
        if bone:
            striker.name = striker.bone = bone.name
        else:
            striker.name, striker.mesh = active.name, active
        return {"FINISHED"}


class RemoveStriker(Operator):
    """Stop treating this as a striker"""

    bl_idname = "rigforge.remove_striker"
    bl_label = "Remove Striker"
    bl_options = UNDOABLE

    index: IntProperty(options={"HIDDEN"})

    def execute(self, context: Context) -> set[str]:
        if armature := chosen_armature(context):
            armature.rigforge_strikers.remove(self.index)
        return {"FINISHED"}


class Export(Command):
    """Write the character's .rfrig and FBX to the folder"""

    bl_idname = "rigforge.export"
    bl_label = "Export for Unity"

    def run(self, context: Context) -> tuple[str, list[Message]]:
        _last_notes.clear()
        files, notes = export_character(context, required_armature(context), chosen_folder(context))
        _last_notes.extend(notes)
        return wrote(files), notes


class CharacterPanel(Panel):
    bl_idname = "RIGFORGE_PT_character"
    bl_label = "Character"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "RigForge"

    def draw(self, context: Context) -> None:
        layout = self.layout
        layout.prop(context.scene.rigforge, "armature")
        if armature := chosen_armature(context):
            _draw_strikers(layout.box(), armature)
        layout.prop(context.scene.rigforge, "folder")
        layout.operator(Export.bl_idname, icon="EXPORT")
        for note in _last_notes:
            column = layout.box().column(align=True)
            for line in textwrap.wrap(note.text, 40):
                column.label(text=line)


def _draw_strikers(layout: UILayout, armature: Object) -> None:
    header = layout.row()
    header.label(text="Strikers")
    header.operator(AddStriker.bl_idname, text="", icon="ADD")
    for index, striker in enumerate(armature.rigforge_strikers):
        row = layout.row(align=True)
        row.prop(striker, "name", text="")
        if striker.mesh:
            row.prop(striker, "mesh", text="")
        if not striker.mesh or not holder_of(striker.mesh, armature):
            row.prop_search(striker, "bone", armature.data, "bones", text="")
        row.operator(RemoveStriker.bl_idname, text="", icon="X").index = index


register, unregister = bpy.utils.register_classes_factory(
    (AddStriker, RemoveStriker, Export, CharacterPanel)
)
