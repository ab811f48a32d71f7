"""The rigid bodies' part of the RigForge tab."""

# Blender's base classes have no types.
# mypy: allow-subclassing-any

from pathlib import Path

import bpy
from bpy.types import Context, Panel

from .. import output
from ..command import Command, wrote
from ..messages import Message
from ..panel import chosen_folder
from .export import export_bodies


class ExportBodies(Command):
    """Record the selected rigid bodies, and write their passport and FBX to the folder"""

    bl_idname = "rigforge.export_bodies"
    bl_label = "Export Selected Bodies"

    def run(self, context: Context) -> tuple[str, list[Message]]:
        name = context.scene.rigforge.passport_name or Path(bpy.data.filepath).stem or "Bodies"
        folder, stem = chosen_folder(context), output.stems([name])[0]
        files, notes = export_bodies(context, context.selected_objects, folder, stem)
        return wrote(files), notes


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
