"""Runs Blender's own FBX exporter on a scratch scene of stand-ins."""

import gc
import re
from pathlib import Path
from typing import Any

import bpy

# isort: split
# As a Python module, Blender has bmesh only once bpy is imported.
import bmesh
import numpy as np
from bpy.types import Object, Scene

from .messages import ExportError
from .stage import Stage


def is_from_scene(head: bytes, name: str) -> bool:
    """The exporter writes the scene's name near the top of the file, and importers drop it."""
    return head.startswith(b"Kaydara FBX") and name.encode() in head


def save(stage: Stage, scene: Scene, path: Path, **options: Any) -> None:
    # The exporter builds millions of small objects, which Python would keep searching for cycles.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        with stage.context.temp_override(scene=scene, view_layer=scene.view_layers[0]):
            bpy.ops.export_scene.fbx(
                filepath=str(path),
                # The default scales the objects by 100, which Unity would show.
                apply_scale_options="FBX_SCALE_ALL",
                use_mesh_modifiers=False,
                **options,
            )
    except (AttributeError, RuntimeError) as error:
        # Blender hands on only the text of what its exporter raised.
        if refusal := re.search(r"\[Errno \d+\].*", str(error)):
            raise OSError(refusal[0]) from error
        cause = f"Blender's FBX exporter failed: {str(error).strip().splitlines()[-1]}"
        cure = "Check that the FBX add-on is enabled and that the folder may be written to"
        raise ExportError("fbx-failed", cause, cure) from error
    finally:
        if was_collecting:
            gc.enable()


def stand_in_for(stage: Stage, scene: Scene, original: Object, data: bpy.types.ID | None) -> Object:
    """A new object that takes the original's name until the stage is left."""
    name = original.name
    # Only a linked object can share its name with a local one.
    if original.library is None:
        give_up_name(stage, original)
    stand_in = bpy.data.objects.new(name, data)
    scene.collection.objects.link(stand_in)
    return stand_in


def give_up_name(stage: Stage, owner: Object) -> None:
    stage.change(owner, "name", f"~{owner.session_uid}")


def cut_ngons(data: bpy.types.Mesh) -> None:
    """Every importer would cut them its own way. This keeps Blender's surface and shading."""
    if all(face.loop_total <= 4 for face in data.polygons):
        return
    normals = np.empty(3 * len(data.loops), np.float32)
    data.corner_normals.foreach_get("vector", normals)
    name = data.attributes.new("RigForge normal", "FLOAT_VECTOR", "CORNER").name
    data.attributes[name].data.foreach_set("vector", normals)
    editable = bmesh.new()
    editable.from_mesh(data)
    ngons = [face for face in editable.faces if len(face.verts) > 4]
    bmesh.ops.triangulate(editable, faces=ngons, ngon_method="EAR_CLIP")
    editable.to_mesh(data)
    editable.free()
    data.normals_split_custom_set([each.vector[:] for each in data.attributes[name].data])
    data.attributes.remove(data.attributes[name])
