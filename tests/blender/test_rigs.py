"""The ways people build rigs, one small scene each."""

import math

import bmesh
import bpy
import pytest
import scenes
from judge import assert_both_files_match_blender, describe, export, names, worst_gap_mm
from mathutils import Matrix
from rigforge.messages import ExportError


@pytest.mark.parametrize("hold", ["BONE", "CHILD_OF", "COPY_TRANSFORMS", "ARMATURE"])
def test_a_weapon_follows_its_bone_in_both_files(tmp_path, hold):
    rig = scenes.arm()
    scenes.sword(rig, hold)
    facts, _ = assert_both_files_match_blender(rig, tmp_path)
    assert facts["meshes"][1] == {"name": "Sword", "vertices": 16, "bone": "hand"}


def test_a_weapon_under_an_empty_on_a_bone_that_does_not_deform(tmp_path):
    rig = scenes.arm()
    rig.data.bones["hand"].use_deform = False
    grip = scenes.link("Grip")
    grip.parent, grip.parent_type, grip.parent_bone, grip.scale = rig, "BONE", "hand", (2, 2, 2)
    scenes.sword(rig, None).parent = grip
    facts, _ = assert_both_files_match_blender(rig, tmp_path)
    assert (facts["joints"], facts["meshes"][1]["bone"]) == (2, "hand")


def test_modifiers_are_applied(tmp_path):
    rig = scenes.arm()
    skin = bpy.data.objects["Skin"]
    skin.modifiers.new("Mirror", "MIRROR").use_axis = (False, False, True)
    skin.modifiers.new("Smooth", "SUBSURF").levels = 1
    skin.modifiers.move(0, 2)
    scenes.sword(rig).modifiers.new("Array", "ARRAY").count = 3
    facts, _ = assert_both_files_match_blender(rig, tmp_path)
    assert [mesh["vertices"] for mesh in facts["meshes"]] == [6 * 26, 3 * 16]


def test_a_vertex_without_weights_stays_with_the_object(tmp_path):
    rig = scenes.arm()
    for group in bpy.data.objects["Skin"].vertex_groups:
        group.remove([9])
    assert_both_files_match_blender(rig, tmp_path)


def test_an_ngon_reaches_the_fbx_as_triangles_that_are_shaded_as_one_face(tmp_path):
    rig, bent = scenes.arm(), bpy.data.meshes.new("Bent")
    corners = [(0, 0, 0), (1, 0, 0.2), (1.5, 1, 0), (0.5, 2, 0.2), (-0.5, 1, 0)]
    bent.from_pydata(corners, [], [range(5)])
    scenes.link("Shield", bent).parent = rig
    normal = bent.polygons[0].normal.copy()
    _, fbx, _ = export(rig, tmp_path)
    assert len(bent.polygons) == 1
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.import_scene.fbx(filepath=str(fbx))
    shield = bpy.data.objects["Shield"].data
    assert len(shield.polygons) == 3
    assert all(each.vector.angle(normal) < 0.01 for each in shield.corner_normals)


def test_shape_keys_reach_the_fbx(tmp_path):
    rig, skin = scenes.arm(), bpy.data.objects["Skin"]
    editable = bmesh.new()
    editable.from_mesh(skin.data)
    bmesh.ops.dissolve_edges(editable, edges=editable.edges[:1])
    editable.to_mesh(skin.data)
    skin.shape_key_add(name="Basis")
    key = skin.shape_key_add(name="Bulge")
    key.data[0].co.z += 0.1
    key.value = 0
    assert_both_files_match_blender(rig, tmp_path)
    assert b"Bulge" in (tmp_path / "Arm.fbx").read_bytes()


@pytest.mark.parametrize(("scale", "turn"), [(0.01, 0), (100, 0), (1, math.pi / 2)])
def test_an_armature_that_is_scaled_or_turned_gives_the_same_metres(tmp_path, scale, turn):
    rig = scenes.arm()
    height_m = describe(export(rig, tmp_path)[0])["height_m"]
    world = Matrix.Rotation(turn, 4, "X") @ Matrix.Scale(scale, 4)
    rig.data.transform(world.inverted())
    rig.matrix_world = world
    bpy.data.objects["Skin"].matrix_parent_inverse = world.inverted()
    scenes.sword(rig).scale = (1 / scale,) * 3
    facts, _ = assert_both_files_match_blender(rig, tmp_path)
    assert facts["height_m"] == pytest.approx(height_m, abs=1e-5)


def test_unit_scale_and_frame_rate(tmp_path):
    scene, rig = bpy.context.scene, scenes.arm()
    scene.unit_settings.scale_length = 0.5
    scene.render.fps, scene.render.fps_base = 30, 1.001
    facts, _ = assert_both_files_match_blender(rig, tmp_path)
    assert facts["height_m"] == pytest.approx(0.075)
    assert facts["clips"][0]["duration_s"] == pytest.approx(11 * 1.001 / 30)


def test_an_action_that_moves_and_scales_the_armature_itself(tmp_path):
    rig = scenes.arm()
    bpy.data.actions.remove(bpy.data.actions["Swing"])
    travel = {
        (None, "location"): {1: (0, 0, 0), 12: (1, -2, 0)},
        (None, "scale"): {1: (1, 1, 1), 12: (2, 2, 2)},
    }
    scenes.action(rig, "Grow", scenes.SWING | travel)
    assert_both_files_match_blender(rig, tmp_path)


def test_a_mirrored_armature(tmp_path):
    rig = scenes.arm()
    scenes.sword(rig)
    rig.scale.x = -1
    assert_both_files_match_blender(rig, tmp_path)


def test_a_bone_that_is_scaled_to_nothing(tmp_path):
    rig = scenes.arm()
    vanish = {("lower", "scale"): {1: (1, 1, 1), 6: (0, 0, 0), 12: (1, 1, 1)}}
    scenes.action(rig, "Vanish", scenes.SWING | vanish)
    assert_both_files_match_blender(rig, tmp_path)


@pytest.mark.parametrize("sign", [1, -1])
def test_shear_is_exact_in_the_rfrig_and_named_for_the_fbx(tmp_path, sign):
    rig = scenes.arm()
    rig.pose.bones["upper"].scale = (sign * 0.7, 1.6, 1)
    rig.data.bones["lower"].inherit_scale = "NONE"
    rfrig, fbx, notes = export(rig, tmp_path)
    assert max(worst_gap_mm(rig, rfrig)) < 0.1
    bones_mm, skin_mm = worst_gap_mm(rig, fbx)
    assert bones_mm < 0.1 < skin_mm
    assert f"{skin_mm:.1f} mm" in notes["skin-differs"]
    assert "shear" in notes["skin-differs"]


def test_a_control_rigs_actions_are_baked_on_the_deforming_bones(tmp_path):
    control, rig = scenes.armature("Control", scenes.ARM), scenes.armature("Game", scenes.ARM)
    scenes.skin(rig)
    scenes.follow(rig, control)
    scenes.action(control, "Swing", scenes.SWING)
    scenes.sword(control)
    facts, _ = assert_both_files_match_blender(rig, tmp_path, player=control)
    assert names(facts["clips"]) == ["Swing"]
    assert facts["meshes"][1]["bone"] == "hand"
    assert not facts["warnings"]


def test_nla_influence_and_rest_position_do_not_reach_the_clips(tmp_path):
    rig = scenes.arm()
    wave = scenes.action(rig, "Wave", {("hand", "location"): {1: (0, 0, 0), 12: (0, 1, 0)}})
    clean = export(rig, tmp_path)[0].read_bytes()
    rig.animation_data.nla_tracks.new().strips.new("Wave", 1, wave)
    rig.animation_data.action_influence = 0.3
    bpy.context.scene.frame_set(7)
    rig.data.pose_position = "REST"
    assert export(rig, tmp_path)[0].read_bytes() == clean


def test_an_action_made_on_a_renamed_armature_plays_with_no_slot_assigned(tmp_path):
    rig = scenes.arm("Before")
    rig.name = "After"
    rig.animation_data_clear()
    facts, _ = assert_both_files_match_blender(rig, tmp_path)
    assert names(facts["clips"]) == ["Swing"]
    assert not facts["warnings"]


@pytest.mark.skipif(bpy.app.version < (4, 4), reason="slots came with Blender 4.4")
def test_of_two_slots_the_rigs_own_plays(tmp_path):
    rig, swing = scenes.arm(), bpy.data.actions["Swing"]
    other = scenes.armature("Other", scenes.ARM)
    other.animation_data_create().action = swing
    other.animation_data.action_slot = swing.slots.new("OBJECT", "Other")
    other.pose.bones["upper"].keyframe_insert("location", frame=5)
    assert_both_files_match_blender(rig, tmp_path)


def test_a_motionless_action_is_warned_of_and_a_single_pose_is_not(tmp_path):
    rig = scenes.arm()
    scenes.action(rig, "Frozen", {("hand", "location"): {1: (0, 0, 0), 30: (0, 0, 0)}})
    scenes.action(rig, "Pose", {("hand", "location"): {4: (0, 0.1, 0)}})
    facts, _ = assert_both_files_match_blender(rig, tmp_path, clips=["Pose"])
    (warning,) = facts["warnings"]
    assert warning["code"] == "clip-motionless"
    assert "clips: Frozen." in warning["message"]


def test_another_skeletons_actions_and_meshes_stay_out(tmp_path):
    rig = scenes.arm()
    dog = scenes.armature("Dog", {"tail": ((0, 0, 0), (0, 1, 0), None)})
    scenes.skin(dog, "Fur")
    scenes.action(dog, "Wag", {("tail", "location"): {1: (0, 0, 0), 9: (1, 0, 0)}})
    scenes.boxes("Floor", [(0, 0, 0)])
    facts, notes = assert_both_files_match_blender(rig, tmp_path)
    assert (names(facts["clips"]), names(facts["meshes"])) == (["Swing"], ["Skin"])
    assert "Wag" in notes["actions-left-out"]


def test_hidden_and_half_held_meshes_are_left_out_and_named(tmp_path):
    rig = scenes.arm()
    scenes.sword(rig, name="Axe").hide_set(True)
    scenes.sword(rig, name="Bow").hide_viewport = True
    scenes.sword(rig, "CHILD_OF", "Club").constraints[0].influence = 0.5
    rig.hide_viewport = True
    rfrig, fbx, notes = export(rig, tmp_path)
    assert names(describe(rfrig)["meshes"]) == names(describe(fbx)["meshes"]) == ["Skin"]
    assert "Axe, Bow" in notes["meshes-hidden"]
    assert "Club" in notes["meshes-not-held"]
    assert "Axe, Bow" in describe(rfrig)["warnings"][0]["message"]
    rig.hide_viewport = False
    assert max(worst_gap_mm(rig, rfrig)) < 0.1


def test_a_skeleton_with_no_mesh(tmp_path):
    rig = scenes.arm()
    bpy.data.objects.remove(bpy.data.objects["Skin"])
    facts, _ = assert_both_files_match_blender(rig, tmp_path)
    assert (facts["joints"], facts["meshes"]) == (3, [])


def test_markers_count_from_the_clips_start(tmp_path):
    rig, swing = scenes.arm(), bpy.data.actions["Swing"]
    swing.pose_markers.new("hit_on:Sword").frame = 7
    swing.use_frame_range, swing.frame_start, swing.frame_end = True, 4, 10
    (clip,) = assert_both_files_match_blender(rig, tmp_path)[0]["clips"]
    assert clip["duration_s"] == pytest.approx(6 / 24)
    assert clip["markers"] == [{"name": "hit_on:Sword", "time_s": pytest.approx(3 / 24)}]


def test_a_stray_key_hours_away_is_refused_before_sampling(tmp_path):
    rig = scenes.arm()
    scenes.action(rig, "Endless", {("hand", "location"): {1: (0, 0, 0), 900_000: (0, 1, 0)}})
    with pytest.raises(ExportError, match=r"Endless.*too-large"):
        export(rig, tmp_path)


def test_a_linked_character_with_an_override(tmp_path):
    rig = scenes.arm()
    hero = bpy.data.collections.new("Hero")
    for member in (rig, bpy.data.objects["Skin"]):
        hero.objects.link(member)
    library = str(tmp_path / "library.blend")
    bpy.data.libraries.write(library, {hero})
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(library, link=True) as (_, linked):
        linked.collections = ["Hero"]
    linked.collections[0].override_hierarchy_create(
        bpy.context.scene, bpy.context.view_layer, do_fully_editable=True
    )
    rig = scenes.only_armature()
    scenes.action(rig, "Swing", scenes.SWING)
    facts, _ = assert_both_files_match_blender(rig, tmp_path)
    assert (facts["bones"][0], names(facts["meshes"])) == ("Arm", ["Skin"])
