"""Capsules, hurtboxes and ragdoll shapes as wires that follow the bones.

They are curves, which no export takes for a part of the character.
"""

from collections.abc import Iterator

import bpy
import numpy as np
from bpy.types import ID, Collection, Object, Scene
from mathutils import Vector

from ..placement import Floats
from .program import Json

# Saved in the .blend, so it never changes. It holds the armature.
_TAG = "rigforge_shapes_of"
_COLOURS = {
    "Strikers": (1, 0.2, 0.1, 1),
    "Hurtboxes": (0.2, 0.9, 0.3, 1),
    "Ragdoll": (0, 0.5, 1, 1),
}
_HALF_TURN = np.linspace(0, np.pi, 13)[:, None]


def show(scene: Scene, armature: Object, report: Json) -> int:
    """Replaces those that the armature has, and returns how many there are now."""
    hide(armature)
    groups: dict[str, Collection] = {}
    rows = list(_rows(report))
    for kind, name, bone, shape in rows:
        if kind not in groups:
            groups[kind] = bpy.data.collections.new(f"{armature.name} {kind}")
            groups[kind][_TAG] = armature
            scene.collection.children.link(groups[kind])
        wires = _box(shape) if shape.get("kind") == "box" else _capsule(shape)
        shown = _follower(f"{kind}: {name}", list(wires), armature, bone)
        shown.color = _COLOURS[kind]
        groups[kind].objects.link(shown)
    return len(rows)


def hide(armature: Object) -> None:
    """A wire that the user has unlocked stays, as does a collection with something of theirs."""
    wires = [each for each in _tagged(bpy.data.objects, armature) if each.hide_select]
    bpy.data.batch_remove([*wires, *(each.data for each in wires if each.data.users == 1)])
    groups = _tagged(bpy.data.collections, armature)
    bpy.data.batch_remove([each for each in groups if not each.objects and not each.children])


def _tagged(blocks: list[ID], armature: Object) -> list[ID]:
    return [each for each in blocks if each.get(_TAG) == armature and each.library is None]


def _rows(report: Json) -> Iterator[tuple[str, str, str, Json]]:
    hit = report["hit"] or {"strikers": [], "hurtboxes": []}
    for striker in hit["strikers"]:
        for capsule in striker["capsules"]:
            yield "Strikers", striker["name"], striker["bone"], capsule
    for hurtbox in hit["hurtboxes"]:
        yield "Hurtboxes", hurtbox["bone"], hurtbox["bone"], hurtbox["capsule"]
    for shape in report["ragdoll_shapes"]:
        yield "Ragdoll", shape["bone"], shape["bone"], shape


def _follower(name: str, wires: list[Floats], armature: Object, bone: str) -> Object:
    curve = bpy.data.curves.new(name, "CURVE")
    curve.dimensions = "3D"
    for wire in wires:
        spline = curve.splines.new("POLY")
        spline.use_cyclic_u = True
        spline.points.add(len(wire) - 1)
        spline.points.foreach_set("co", np.column_stack([wire, np.ones(len(wire))]).ravel())
    shown = bpy.data.objects.new(name, curve)
    shown[_TAG] = armature
    shown.hide_render = shown.hide_select = shown.show_in_front = True
    # Parenting would start from the bone's tail.
    holder = shown.constraints.new("COPY_TRANSFORMS")
    holder.target, holder.subtarget = armature, bone if bone in armature.data.bones else ""
    return shown


def _capsule(shape: Json) -> Iterator[Floats]:
    """A ring at each end, and two outlines along it."""
    a, b, radius = np.array(shape["a"]), np.array(shape["b"]), shape["radius"]
    axis = Vector(b - a).normalized() if (a != b).any() else Vector((0, 1, 0))
    side = axis.orthogonal().normalized()
    along, across, over = (radius * np.array(each) for each in (axis, side, axis.cross(side)))

    def arc(start: Floats, middle: Floats) -> Floats:
        points: Floats = np.cos(_HALF_TURN) * start + np.sin(_HALF_TURN) * middle
        return points

    ring = np.vstack([arc(across, over)[:-1], -arc(across, over)[:-1]])
    yield from (a + ring, b + ring)
    yield from (np.vstack([b + arc(way, along), a - arc(way, along)]) for way in (across, over))


def _box(shape: Json) -> Iterator[Floats]:
    """Four faces, which have all the edges."""
    centre, (x, y, z) = np.array(shape["center"]), np.array(shape["half_axes"])
    for out, across in (x, y), (-x, y), (y, x), (-y, x):
        yield centre + out + np.array([across + z, across - z, -across - z, z - across])
