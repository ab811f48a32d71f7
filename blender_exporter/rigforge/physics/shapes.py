"""Writes down what Blender makes collision shapes from."""

from contextlib import ExitStack
from itertools import dropwhile

import bpy
import numpy as np
from bpy.types import Context, Object

from .members import Members
from .numbers import Json, number, numbers, packed, placement

# The modifiers that only move vertices. Source: Deform has those at the top of the stack.
_DEFORMING = {
    *("ARMATURE", "CAST", "CLOTH", "COLLISION", "CORRECTIVE_SMOOTH", "CURVE", "DISPLACE", "HOOK"),
    *("LAPLACIANDEFORM", "LAPLACIANSMOOTH", "LATTICE", "MESH_CACHE", "MESH_DEFORM", "SHRINKWRAP"),
    *("PARTICLE_SYSTEM", "SIMPLE_DEFORM", "SMOOTH", "SOFT_BODY", "SURFACE", "SURFACE_DEFORM"),
    *("WARP", "WAVE"),
}

# Vertices and triangles, packed.
_Geometry = tuple[str, str]


class Shapes:
    """The shapes of all bodies on the current frame, and the meshes that they share."""

    def __init__(self, context: Context, members: Members) -> None:
        self._context, self._parts = context, members.parts
        needing = [each for each in members.objects if _needs_mesh(each)]
        self._final = self._evaluated(needing)
        self._source = self._final | self._deformed(needing)
        for each in needing:
            if each.rigid_body.mesh_source == "BASE":
                self._source[each] = _geometry(each, each.data)
        self._index: dict[_Geometry, int] = {}
        self.meshes: list[Json] = []

    def describe(self, body: Object) -> Json:
        settings = body.rigid_body
        evaluated = body.evaluated_get(self._context.evaluated_depsgraph_get())
        corners = np.array(evaluated.bound_box)
        return {
            "collision_shape": settings.collision_shape,
            "object_type": body.type,
            "bound_box": {"min": numbers(corners.min(0)), "max": numbers(corners.max(0))},
            "use_margin": settings.use_margin,
            "collision_margin": number(settings.collision_margin),
            "mesh_source": settings.mesh_source,
            "use_deform": settings.use_deform,
            "mesh": self._mesh(body) if body in self._source else None,
            "modifiers_change_mesh": self._source.get(body) != self._final.get(body),
            "parts": [self._part(part) for part in self._parts.get(body, ())],
        }

    def _part(self, part: Object) -> Json:
        local = part.evaluated_get(self._context.evaluated_depsgraph_get()).matrix_local
        return {
            "name": part.name,
            "placement": placement(local),
            "scale": numbers(local.decompose()[2]),
            "shape": self.describe(part),
        }

    def _mesh(self, body: Object) -> int:
        vertices, triangles = geometry = self._source[body]
        if geometry not in self._index:
            self._index[geometry] = len(self.meshes)
            self.meshes.append({"name": body.name, "vertices": vertices, "triangles": triangles})
        return self._index[geometry]

    def _evaluated(self, bodies: list[Object]) -> dict[Object, _Geometry]:
        graph = self._context.evaluated_depsgraph_get()
        return {body: _geometry(body, body.evaluated_get(graph).data) for body in bodies}

    def _deformed(self, bodies: list[Object]) -> dict[Object, _Geometry]:
        """Python cannot reach Blender's deformed mesh, so the later modifiers go off a moment."""
        changed: dict[Object, None] = {}
        with ExitStack() as undo:
            for body in bodies:
                if body.rigid_body.mesh_source != "DEFORM":
                    continue
                shown = [modifier for modifier in body.modifiers if modifier.show_viewport]
                for modifier in dropwhile(lambda each: each.type in _DEFORMING, shown):
                    undo.callback(setattr, modifier, "show_viewport", True)
                    modifier.show_viewport = False
                    changed[body] = None
            return self._evaluated(list(changed))


def _needs_mesh(candidate: Object) -> bool:
    shape = candidate.rigid_body and candidate.rigid_body.collision_shape
    return candidate.type == "MESH" and shape in ("CONVEX_HULL", "MESH")


def _geometry(body: Object, mesh: bpy.types.Mesh) -> _Geometry:
    vertices = np.empty(3 * len(mesh.vertices), np.float32)
    mesh.vertices.foreach_get("co", vertices)
    if body.rigid_body.collision_shape != "MESH":
        return packed(vertices), ""
    triangles = np.empty(3 * len(mesh.loop_triangles), np.int32)
    mesh.loop_triangles.foreach_get("vertices", triangles)
    return packed(vertices), packed(triangles, "<u4")
