"""Characters to export, made with nothing of the exporter's."""

from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix, Vector

ROOT = Path(__file__).parents[2]
FIGHTER = ROOT / "assets/fighter/fighter.glb"


def link(name, data=None):
    made = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(made)
    return made


def activate(target, mode="OBJECT"):
    bpy.context.view_layer.objects.active = target
    bpy.ops.object.mode_set(mode=mode)


def armature(name, bones):
    """`bones` maps a name to its head, tail and parent."""
    rig = link(name, bpy.data.armatures.new(name))
    activate(rig, "EDIT")
    for bone_name, (head, tail, parent) in bones.items():
        bone = rig.data.edit_bones.new(bone_name)
        bone.head, bone.tail = head, tail
        bone.parent = rig.data.edit_bones[parent] if parent else None
    activate(rig)
    return rig


def boxes(name, centres, size=0.05):
    corners = [(x, y, z) for x in (-size, size) for y in (-size, size) for z in (-size, size)]
    sides = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    points = [np.add(centre, corner) for centre in centres for corner in corners]
    faces = [[8 * box + corner for corner in side] for box in range(len(centres)) for side in sides]
    data = bpy.data.meshes.new(name)
    data.from_pydata(points, [], faces)
    return link(name, data)


def skin(rig, name="Skin"):
    """A box around each deforming bone, which another bone pulls on too. Weights sum unevenly."""
    bones = [bone for bone in rig.data.bones if bone.use_deform]
    mesh = boxes(name, [(bone.head_local + bone.tail_local) / 2 for bone in bones])
    groups = [mesh.vertex_groups.new(name=bone.name) for bone in bones]
    for box, group in enumerate(groups):
        group.add(range(8 * box, 8 * box + 8), 0.8, "ADD")
        groups[box - 1].add(range(8 * box, 8 * box + 4), 0.4, "ADD")
    mesh.parent = rig
    mesh.modifiers.new("Armature", "ARMATURE").object = rig
    return mesh


def limbs(rig):
    """A skin that is shaped like a body: each box runs the length of its bone."""
    mesh = skin(rig)
    for box, bone in enumerate(bone for bone in rig.data.bones if bone.use_deform):
        width = min(0.1, 0.6 * bone.length)
        for corner in range(8):
            x, y, z = corner >> 2, corner >> 1 & 1, corner & 1
            on_bone = Vector((width * (x - 0.5), y * bone.length, width * (z - 0.5)))
            mesh.data.vertices[8 * box + corner].co = bone.matrix_local @ on_bone
        mesh.vertex_groups[box - 1].remove(range(8 * box, 8 * box + 8))


def action(rig, name, keys):
    """`keys` maps a bone (None for the object) and a property to values by frame."""
    rig.animation_data_create().action = None
    for (bone, prop), values in keys.items():
        owner = rig.pose.bones[bone] if bone else rig
        if prop == "rotation_euler":
            owner.rotation_mode = "XYZ"
        before = tuple(getattr(owner, prop))
        for frame, value in values.items():
            setattr(owner, prop, value)
            owner.keyframe_insert(prop, frame=frame)
        setattr(owner, prop, before)
    made = rig.animation_data.action
    made.name, made.use_fake_user = name, True
    rig.animation_data.action = None
    return made


ARM = {
    "upper": ((0, 0, 1), (0.4, 0, 1.1), None),
    "lower": ((0.4, 0, 1.1), (0.8, -0.1, 1), "upper"),
    "hand": ((0.8, -0.1, 1), (0.9, -0.1, 1), "lower"),
}
SWING = {
    ("upper", "rotation_euler"): {1: (0, 0, 0), 12: (0.4, 0.3, 1.2)},
    ("lower", "rotation_euler"): {1: (0.2, 0, 0), 12: (1, 0.8, 0)},
}


def arm(name="Arm"):
    """Three bones, a skin and the action Swing."""
    rig = armature(name, ARM)
    skin(rig)
    action(rig, "Swing", SWING)
    return rig


def sword(rig, hold="BONE", name="Sword"):
    """A mesh at the hand, held by parenting, by that type of constraint, or not at all."""
    mesh = boxes(name, [(0, 0, 0.1), (0, 0, 0.6)], 0.02)
    mesh.matrix_basis = Matrix.Translation((0.1, 0.05, 0)) @ Matrix.Rotation(0.4, 4, "X")
    if hold == "BONE":
        mesh.parent, mesh.parent_type, mesh.parent_bone = rig, "BONE", "hand"
    elif hold:
        constraint = mesh.constraints.new(hold)
        lead = constraint.targets.new() if hold == "ARMATURE" else constraint
        lead.target, lead.subtarget = rig, "hand"
    return mesh


def follow(rig, control):
    for bone in rig.pose.bones:
        constraint = bone.constraints.new("COPY_TRANSFORMS")
        constraint.target, constraint.subtarget = control, bone.name


def imported(path, fps=30):
    bpy.context.scene.render.fps = fps
    bpy.ops.import_scene.gltf(filepath=str(path))
    rig = only_armature()
    # Blender 4.2 adds the armature's name to each action's. Renaming sorts them anew.
    for each in list(bpy.data.actions):
        each.name = each.name.removesuffix(f"_{rig.name}")
    return rig


def opened(path):
    bpy.ops.wm.open_mainfile(filepath=str(path))
    return only_armature()


def only_armature():
    (rig,) = (each for each in bpy.context.scene.objects if each.type == "ARMATURE")
    return rig


def rigify(flesh=skin):
    """Rigify's human, generated and skinned, with an action on IK, FK, tweak and face controls."""
    bpy.ops.preferences.addon_enable(module="rigify")
    bpy.ops.object.armature_human_metarig_add()
    meta = bpy.context.object
    bpy.ops.pose.rigify_generate()
    rig = bpy.context.object
    activate(rig)
    bpy.data.objects.remove(meta)
    flesh(rig)
    rig.pose.bones["upper_arm_parent.R"]["IK_FK"] = 1.0
    moves = {
        ("torso", "location"): (0.05, -0.1, -0.15),
        ("chest", "rotation_euler"): (0.3, 0.1, 0.6),
        ("head", "rotation_euler"): (-0.2, 0.4, 0.1),
        ("hand_ik.L", "location"): (-0.3, -0.4, 0.1),
        # Out of reach, so that the leg stretches.
        ("foot_ik.R", "location"): (-0.3, -0.95, 0.6),
        ("upper_arm_fk.R", "rotation_euler"): (0.9, 0.3, -0.4),
        ("forearm_fk.R", "rotation_euler"): (1.2, 0, 0),
        ("forearm_tweak.L", "location"): (0.04, 0.03, 0),
        ("f_index.01_master.L", "scale"): (1, 0.6, 1),
        ("jaw_master", "rotation_euler"): (0.3, 0, 0),
    }
    keys = {
        (bone, prop): {1: (prop == "scale",) * 3, 16: value}
        for (bone, prop), value in moves.items()
    }
    action(rig, "Kick", keys)
    return rig


def straighten_bendy_bones(rig):
    for bone in rig.data.bones:
        bone.driver_remove("bbone_segments")
        bone.bbone_segments = 1


def curves():
    for each in bpy.data.actions:
        if bpy.app.version < (4, 4):
            yield from each.fcurves
        else:
            yield from each.layers[0].strips[0].channelbags[0].fcurves


def break_into_parts(rig):
    """Replaces the skin by a mesh on each bone, with the faces that the bone owned."""
    (whole,) = (child for child in rig.children if child.vertex_groups)
    points, faces_of = [vertex.co.copy() for vertex in whole.data.vertices], {}
    for face in whole.data.polygons:
        pulls = [pull for corner in face.vertices for pull in whole.data.vertices[corner].groups]
        owner = whole.vertex_groups[max(pulls, key=lambda pull: pull.weight).group].name
        faces_of.setdefault(owner, []).append(tuple(face.vertices))
    bpy.data.objects.remove(whole)
    for name, faces in faces_of.items():
        bone, used = rig.data.bones[name], sorted({corner for face in faces for corner in face})
        data = bpy.data.meshes.new(name)
        faces = [[used.index(corner) for corner in face] for face in faces]
        data.from_pydata([points[corner] for corner in used], [], faces)
        part = link(f"{name} part", data)
        part.parent, part.parent_type, part.parent_bone = rig, "BONE", name
        tail = bone.matrix_local @ Matrix.Translation((0, bone.length, 0))
        part.matrix_parent_inverse = tail.inverted()
