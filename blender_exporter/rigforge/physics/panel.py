"""The rigid bodies' part of the RigForge tab."""

# Blender's base classes have no types.
# mypy: allow-subclassing-any

from pathlib import Path

import bpy
from bpy.types import Context, Operator, Panel

from .. import output
from ..messages import ExportError
from ..panel import chosen_folder
from .export import export_bodies


class ExportBodies(Operator):
    """Record the selected rigid bodies, and write their passport and FBX to the folder"""

    bl_idname = "rigforge.export_bodies"
    bl_label = "Export Selected Bodies"

    def execute(self, context: Context) -> set[str]:
        name = context.scene.rigforge.passport_name or Path(bpy.data.filepath).stem or "Bodies"
        try:
            folder, stem = chosen_folder(context), output.stems([name])[0]
            files, notes = export_bodies(context, context.selected_objects, folder, stem)
        except ExportError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        for note in notes:
            self.report({"WARNING"}, str(note))
        self.report({"INFO"}, "Wrote " + " and ".join(file.name for file in files))
        return {"FINISHED"}


class BodiesPanel(Panel):
    bl_idname = "RIGFORGE_PT_bodies"
    bl_label = "Rigid Bodies"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "RigForge"

    def draw(self, context: Context) -> None:
        self.layout.label(text="Select the bodies, or their parent")
        self.layout.prop(context.scene.rigforge, "passport_name")
        self.layout.prop(context.scene.rigforge, "folder")
        self.layout.operator(ExportBodies.bl_idname, icon="EXPORT")


register, unregister = bpy.utils.register_classes_factory((ExportBodies, BodiesPanel))
