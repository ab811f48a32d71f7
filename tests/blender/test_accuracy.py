"""Whole characters: Blender to file to Rust, against Blender's own bones and skin."""

import re
import time

import bpy
import pytest
import scenes
from judge import describe, export, names, play, worst_gap_mm


def assert_within_a_tenth_of_a_millimetre(label, rig, model, record_property):
    bones, skin = worst_gap_mm(rig, model)
    record_property(f"{label}, {model.suffix}", f"bones {bones:.4f} mm, vertices {skin:.4f} mm")
    assert max(bones, skin) < 0.1


def test_the_fighter(tmp_path, record_property):
    rig = scenes.imported(scenes.FIGHTER)
    rfrig, fbx, notes = export(rig, tmp_path)
    assert not notes
    assert len(describe(rfrig)["clips"]) == len(describe(scenes.FIGHTER)["clips"])
    for model in (rfrig, fbx):
        assert_within_a_tenth_of_a_millimetre("fighter", rig, model, record_property)


def test_a_knight_from_blender_2_79_with_ik(assets, tmp_path, record_property):
    rig = scenes.opened(assets / "blend/KnightCharacter.blend")
    rfrig, fbx, _ = export(rig, tmp_path)
    facts = describe(rfrig)
    assert (facts["joints"], len(facts["clips"])) == (31, 12)
    for model in (rfrig, fbx):
        assert_within_a_tenth_of_a_millimetre("KnightCharacter", rig, model, record_property)


def test_rigify(tmp_path, record_property):
    """One test, because generating the rig takes most of the time."""
    rig = scenes.rigify()
    bpy.data.objects["Skin"].modifiers[0].use_deform_preserve_volume = True
    _, fbx, notes = export(rig, tmp_path)
    assert "bendy bones, Preserve Volume" in notes["skin-differs"]
    said_mm = float(re.search(r"([\d.]+) mm", notes["skin-differs"])[1])
    bones_mm, skin_mm = worst_gap_mm(rig, fbx)
    record_property("bendy Rigify, .fbx", f"said {said_mm} mm, vertices {skin_mm:.1f} mm")
    assert bones_mm < 0.1
    assert said_mm == pytest.approx(skin_mm, abs=0.2)

    scenes.straighten_bendy_bones(rig)
    bpy.data.objects["Skin"].modifiers[0].use_deform_preserve_volume = False
    rfrig, fbx, _ = export(rig, tmp_path)
    assert_within_a_tenth_of_a_millimetre("Rigify", rig, rfrig, record_property)
    record_property(
        "Rigify, .fbx", "bones {:.4f} mm, vertices {:.1f} mm".format(*worst_gap_mm(rig, fbx))
    )
    facts = describe(rfrig)
    assert facts["joints"] == sum(bone.use_deform for bone in rig.data.bones)
    assert "hand_ik.L" not in facts["bones"] + describe(fbx)["bones"]
    assert names(facts["meshes"]) == ["Skin"]


def test_the_comparison_notices_a_bone_that_is_a_millimetre_off(tmp_path):
    rig = scenes.arm()
    rfrig, _, _ = export(rig, tmp_path)
    rig.pose.bones["hand"].location.x = 0.001
    bones, skin = worst_gap_mm(rig, rfrig)
    assert bones == pytest.approx(1, abs=0.01)
    assert skin > 0.5


def test_a_bvh_that_blender_wrote_is_stood_upright_and_joins_the_character(tmp_path):
    bpy.ops.preferences.addon_enable(module="io_anim_bvh")
    rig = scenes.imported(scenes.FIGHTER)
    lunge = bpy.data.actions["Lunge"]
    for other in set(bpy.data.actions) - {lunge}:
        bpy.data.actions.remove(other)
    lunge.name = "Own"
    rfrig, _, _ = export(rig, tmp_path)
    lunge.name, bvh = "Lunge", tmp_path / "Lunge.bvh"
    play(rig, lunge)
    scenes.activate(rig)
    bpy.ops.export_anim.bvh(filepath=str(bvh), frame_start=0, frame_end=round(lunge.frame_range[1]))
    assert [warning["code"] for warning in describe(rfrig, bvh)["warnings"]] == ["bvh-z-up"]
    assert max(worst_gap_mm(rig, rfrig, bvh, clips=["Lunge"])) < 0.1


def test_a_real_capture_moves_as_it_does_in_blenders_importer(assets):
    bpy.ops.preferences.addon_enable(module="io_anim_bvh")
    capture = assets / "cmu/02_03_jog.bvh"
    bpy.context.scene.render.fps = 120
    bpy.ops.import_anim.bvh(filepath=str(capture))
    # A unit of this file is 56 mm.
    assert 0.056 * max(worst_gap_mm(scenes.only_armature(), capture)) < 0.1


def test_a_control_rig_in_one_armature_with_no_actions(assets, tmp_path):
    if bpy.app.version < (5, 0):
        pytest.skip("the file was saved by Blender 5.0")
    rfrig, fbx, _ = export(scenes.opened(assets / "blend/rig-human.blend"), tmp_path)
    ours, theirs = describe(rfrig), describe(fbx)
    assert (ours["joints"], ours["clips"]) == (66, [])
    assert theirs["height_m"] == pytest.approx(ours["height_m"], abs=1e-4)


@pytest.mark.slow
def test_a_knight_with_76_clips_and_nine_props(assets, tmp_path, record_property):
    rig = scenes.imported(assets / "characters/Knight.glb")
    start = time.perf_counter()
    rfrig, fbx, _ = export(rig, tmp_path)
    seconds, size = time.perf_counter() - start, rfrig.stat().st_size
    record_property("Knight.glb", f"exported in {seconds:.1f} s, .rfrig {size / 1e6:.2f} MB")
    assert len(describe(rfrig)["clips"]) == len(describe(fbx)["clips"]) == 76
    assert_within_a_tenth_of_a_millimetre("Knight.glb", rig, rfrig, record_property)
