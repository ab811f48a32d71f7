"""Builds the demo's hanging sign in Blender, and exports it into this folder."""

import sys
from math import radians
from pathlib import Path

import bpy

# This imports only after bpy.
# isort: split
from mathutils import Matrix

FOLDER = Path(__file__).parent
Triple = tuple[float, float, float]


def box(name: str, size: Triple, place: Matrix, mass: float = 0) -> bpy.types.Object:
    """A body without mass is Passive."""
    bpy.ops.mesh.primitive_cube_add(size=1, calc_uvs=False)
    body = bpy.context.object
    body.data.transform(Matrix.Diagonal((*size, 1)))
    body.name, body.matrix_world = name, place
    bpy.ops.rigidbody.object_add(type="ACTIVE" if mass else "PASSIVE")
    body.rigid_body.collision_shape = "BOX"
    body.rigid_body.mass = mass or 1
    return body


def hang(kind: str, holder: bpy.types.Object, body: bpy.types.Object, pivot: Matrix) -> None:
    """A hinge turns about the pivot's X."""
    bpy.ops.object.empty_add()
    joint = bpy.context.object
    joint.name = f"{body.name} {kind.lower()}"
    joint.matrix_world = pivot @ Matrix.Rotation(radians(90), 4, "Y")
    bpy.ops.rigidbody.constraint_add(type=kind)
    joint.rigid_body_constraint.object1, joint.rigid_body_constraint.object2 = holder, body


def at(x: float, y: float, z: float) -> Matrix:
    return Matrix.Translation((x, y, z))


def build() -> None:
    """A sign and a lantern on a post's arm, both let go from the side."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.rigidbody.world_add()
    box("Post", (0.14, 0.14, 2.6), at(0, 0, 1.3))
    arm = box("Arm", (1.6, 0.1, 0.1), at(0.87, 0, 2.45))
    hinge = at(0.6, 0, 2.38) @ Matrix.Rotation(radians(35), 4, "X")
    hang("HINGE", arm, box("Sign", (0.7, 0.04, 0.6), hinge @ at(0, 0, -0.33), 4), hinge)
    hook = at(1.5, 0, 2.38) @ Matrix.Rotation(radians(-25), 4, "X")
    hook @= Matrix.Rotation(radians(-12), 4, "Y")
    rod = box("Rod", (0.03, 0.03, 0.4), hook @ at(0, 0, -0.2), 0.5)
    hang("POINT", arm, rod, hook)
    lantern = box("Lantern", (0.18, 0.18, 0.26), hook @ at(0, 0, -0.55), 1)
    hang("POINT", rod, lantern, hook @ at(0, 0, -0.41))


if __name__ == "__main__":
    sys.path.insert(0, str(FOLDER.parents[1] / "blender_exporter"))
    from rigforge.physics.export import export_bodies

    build()
    # The scene is never saved, since an FBX holds the path of its .blend.
    export_bodies(bpy.context, bpy.context.scene.objects, FOLDER, "sign")
