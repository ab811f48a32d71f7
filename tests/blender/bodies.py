"""Rigid body scenes to export, made with nothing of the exporter's."""

from math import radians

import bpy
from mathutils import Matrix
from scenes import boxes, link


def world():
    if not bpy.context.scene.rigidbody_world:
        bpy.ops.rigidbody.world_add()
    return bpy.context.scene.rigidbody_world


def box(name, at=(0, 0, 0), size=(1, 1, 1), turn_deg=(0, 0, 0), **settings):
    world()
    body = boxes(name, [(0, 0, 0)], 0.5)
    body.data.transform(Matrix.Diagonal((*size, 1)))
    body.location, body.rotation_euler = at, [radians(angle) for angle in turn_deg]
    bpy.context.view_layer.objects.active = body
    bpy.ops.rigidbody.object_add()
    for key, value in ({"collision_shape": "BOX"} | settings).items():
        setattr(body.rigid_body, key, value)
    return body


def join(kind, first, second, at=(0, 0, 0), turn_deg=(0, 0, 0), **settings):
    holder = link(kind.title())
    holder.location, holder.rotation_euler = at, [radians(angle) for angle in turn_deg]
    bpy.context.view_layer.objects.active = holder
    bpy.ops.rigidbody.constraint_add(type=kind)
    for key, value in ({"object1": first, "object2": second} | settings).items():
        setattr(holder.rigid_body_constraint, key, value)
    return holder


def drop():
    """A crate that lands on a corner and tumbles."""
    box("Floor", (0, 0, -0.5), (20, 20, 1), type="PASSIVE")
    return box("Crate", (0, 0, 2), turn_deg=(25, 35, 10))


def gate():
    """An arm that falls until a stop of its hinge, whose two stops differ."""
    post = box("Post", (0, 0, 3), (0.1, 0.1, 0.1), type="PASSIVE")
    arm = box("Arm", (0.6, 0, 3), (0.8, 0.2, 0.2))
    stops = {"limit_ang_z_lower": radians(-50), "limit_ang_z_upper": radians(25)}
    return join("HINGE", post, arm, (0, 0, 3), (90, 0, 0), use_limit_ang_z=True, **stops)


def ramp():
    """A crate that slides down a slope."""
    box("Ramp", size=(60, 10, 1), turn_deg=(0, 30, 0), type="PASSIVE")
    return box("Crate", (0.375, 0, 0.6495), (0.5, 0.5, 0.5), (0, 30, 0))


def field(count):
    """So many crates, in stacks of two, falling onto one floor."""
    crate = drop()
    bpy.data.objects["Floor"].data.transform(Matrix.Diagonal((10, 10, 1, 1)))
    crate.rotation_euler, crate.location = (0, 0, 0), (0, 0, 0.6)
    for index in range(1, count):
        copy = crate.copy()
        copy.location = (index // 2 % 30 * 2, index // 60 * 2, 0.6 + index % 2 * 1.1)
        bpy.context.scene.collection.objects.link(copy)
