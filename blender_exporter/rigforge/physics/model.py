"""Writes the bodies' FBX, from stand-ins that have no scale.

Each body is a node at the top, with its children under it. Scale, mirroring and shear go into the
meshes, so that Unity never has to move a collider under a scaled parent.
"""

import math
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Depsgraph, Object
from mathutils import Matrix

from .. import fbx
from ..stage import Stage
from .members import Members

MARKERS = {
    "RigForge Marker O": (0, 0, 0),
    "RigForge Marker X": (1, 0, 0),
    "RigForge Marker Y": (0, 1, 0),
    "RigForge Marker Z": (0, 0, 1),
}
# Not a character's, so that neither FBX replaces the other.
_SIGNATURE = "Rigid bodies by RigForge"
# Undoes the exporter's turn to Y up, so that an upright body has no rotation in Unity.
_Y_UP = Matrix.Rotation(math.pi / 2, 4, "X")
_WITH_SURFACE = {"MESH", "CURVE", "SURFACE", "FONT"}


def is_ours(head: bytes) -> bool:
    return fbx.is_from_scene(head, _SIGNATURE)


def write(stage: Stage, members: Members, path: Path) -> None:
    """The scene must be on the cache's first frame."""
    graph = stage.context.evaluated_depsgraph_get()
    shared: dict[Any, bpy.types.Mesh] = {}
    poses, meshes = {}, {}
    for each in members.objects:
        matrix = each.evaluated_get(graph).matrix_world
        location, rotation, _ = matrix.decompose()
        poses[each] = Matrix.LocRotScale(location, rotation.normalized(), None) @ _Y_UP
        if each.type in _WITH_SURFACE:
            rest = poses[each].to_3x3().transposed() @ matrix.to_3x3()
            meshes[each] = _mesh(each, rest, graph, shared)

    scene = stage.scene(_SIGNATURE, [])
    for name, location in MARKERS.items():
        if namesake := bpy.data.objects.get((name, None)):
            fbx.give_up_name(stage, namesake)
        marker = bpy.data.objects.new(name, None)
        marker.matrix_basis = Matrix.Translation(location) @ _Y_UP
        scene.collection.objects.link(marker)
    bodies, stand_ins = set(members.bodies), {}
    for each in members.objects:
        stand_in = stand_ins[each] = fbx.stand_in_for(stage, scene, each, meshes.get(each))
        if each in bodies:
            stand_in.matrix_basis = poses[each]
        else:
            stand_in.parent = stand_ins[each.parent]
            stand_in.matrix_basis = poses[each.parent].inverted() @ poses[each]
    scene.view_layers[0].update()
    fbx.save(stage, scene, path, object_types={"EMPTY", "MESH"}, bake_anim=False)


def _mesh(
    source: Object, rest: Matrix, graph: Depsgraph, shared: dict[Any, bpy.types.Mesh]
) -> bpy.types.Mesh | None:
    """With its modifiers, and with the `rest` of its matrix that its node does not have."""
    materials = tuple(slot.material for slot in source.material_slots)
    rounded = tuple(round(value, 5) for line in rest for value in line)
    key = (source if source.modifiers else source.data, materials, rounded)
    if key not in shared:
        try:
            mesh = bpy.data.meshes.new_from_object(source.evaluated_get(graph))
        except RuntimeError:
            return None  # A curve with no surface.
        mesh.name = source.name
        mesh.transform(rest.to_4x4())
        if rest.is_negative:
            mesh.flip_normals()
        fbx.cut_ngons(mesh)
        shared[key] = mesh
    return shared[key]
