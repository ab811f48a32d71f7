"""From Blender to `rigforge hit`: how a character was saved or built does not change its hits."""

import math

import bpy
import numpy as np
import pytest
import scenes
from judge import export, rigforge
from mathutils import Matrix


def hit(model, *flags):
    return rigforge("hit", model, "--no-measure", *flags)


def as_glb(path):
    """Whole: by default the exporter keeps four weights, and drops a last key at frame 33.99999."""
    for curve in scenes.curves():
        last = curve.keyframe_points[-1].co
        if abs(last.x - round(last.x)) < 1e-3:
            last.x = round(last.x)
    bpy.ops.export_scene.gltf(
        filepath=str(path), export_anim_slide_to_zero=True, export_all_influences=True
    )
    return path


def capsules(report):
    """By the name of their striker or their hurtbox's bone."""
    found = {("hurtbox", part["bone"]): [part["capsule"]] for part in report["hurtboxes"]}
    return found | {("striker", each["name"]): each["capsules"] for each in report["strikers"]}


def capsule_gap_mm(ours, theirs):
    """Of ends and radii. Bones must be in metres, with the same axes."""
    assert capsules(ours).keys() == capsules(theirs).keys()
    gaps = []
    for key, own in capsules(ours).items():
        for a, b in zip(own, capsules(theirs)[key], strict=True):
            ends, others = (np.array([each["a"], each["b"]]) for each in (a, b))
            apart = min(np.linalg.norm(ends - way, axis=1).max() for way in (others, others[::-1]))
            gaps.append(max(1000 * apart, abs(a["radius_mm"] - b["radius_mm"])))
    return max(gaps)


def window_gap_frames(ours, theirs):
    def rows(report):
        return sorted(
            (row["clip"], row["start_s"], row["end_s"], row["striker"]) for row in report["windows"]
        )

    assert rows(ours)
    assert [(row[0], row[3]) for row in rows(ours)] == [(row[0], row[3]) for row in rows(theirs)]
    gaps_s = np.subtract([row[1:3] for row in rows(ours)], [row[1:3] for row in rows(theirs)])
    return np.abs(gaps_s).max() * bpy.context.scene.render.fps


def assert_the_same_from_three_formats(label, rig, folder, record_property, *flags):
    rfrig, fbx, _ = export(rig, folder)
    expected = hit(rfrig, *flags)
    for model in (fbx, as_glb(folder / "saved.glb")):
        found = hit(model, *flags)
        frames, mm = window_gap_frames(expected, found), capsule_gap_mm(expected, found)
        figures = f"windows {frames:.3f} frames, capsules {mm:.3f} mm"
        record_property(f"{label}, {model.suffix} against .rfrig", figures)
        assert frames < 1
        assert mm < 2


def test_the_fighter_hits_the_same_from_rfrig_fbx_and_glb(tmp_path, record_property):
    rig = scenes.imported(scenes.FIGHTER)
    assert_the_same_from_three_formats("fighter", rig, tmp_path, record_property)


def test_a_real_knight_hits_the_same_from_rfrig_fbx_and_glb(assets, tmp_path, record_property):
    rig = scenes.opened(assets / "blend/KnightCharacter.blend")
    assert_the_same_from_three_formats("KnightCharacter", rig, tmp_path, record_property)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "fps"), [("Knight.glb", 30), ("Medieval.gltf", 24)])
def test_large_characters_do_too(assets, tmp_path, record_property, name, fps):
    rig = scenes.imported(assets / "characters" / name, fps)
    assert_the_same_from_three_formats(name, rig, tmp_path, record_property)


def small_fighter():
    rig = scenes.imported(scenes.FIGHTER)
    for action in list(bpy.data.actions):
        if action.name not in ("Slash", "Punch", "Kick", "Idle", "Run_Forward"):
            bpy.data.actions.remove(action)
    return rig


def radii_mm(report):
    return sorted(max(each["radius_mm"] for each in own) for own in capsules(report).values())


def in_centimetres(rig):
    """The armature's object at 0.01 and lying down, as it comes from Mixamo."""
    world = Matrix.Rotation(math.pi / 2, 4, "X") @ Matrix.Scale(0.01, 4)
    bpy.context.view_layer.update()
    rig.data.pose_position = "REST"
    bpy.context.view_layer.update()
    places = {child: child.matrix_world.copy() for child in rig.children}
    rig.data.transform(world.inverted())
    rig.matrix_world = world
    bpy.context.view_layer.update()
    for child, place in places.items():
        child.matrix_world = place
    rig.data.pose_position = "POSE"
    for curve in scenes.curves():
        if curve.data_path.endswith(".location"):
            for key in curve.keyframe_points:
                key.co.y *= 100


def facing_x(rig):
    rig.matrix_world = Matrix.Rotation(math.pi / 2, 4, "Z")


def facing_away(rig):
    rig.matrix_world = Matrix.Rotation(math.pi, 4, "Z")


def mirrored(rig):
    rig.scale.x = -1


@pytest.mark.parametrize("change", [in_centimetres, facing_x, facing_away, mirrored])
def test_the_armatures_own_transform_changes_no_window_and_no_size(tmp_path, change):
    rig = small_fighter()
    expected = hit(export(rig, tmp_path)[0])
    change(rig)
    found = hit(export(rig, tmp_path)[0])
    assert window_gap_frames(expected, found) < 1
    # The points that hurtboxes are fitted to are drawn anew.
    assert radii_mm(found) == pytest.approx(radii_mm(expected), rel=0.1)


def test_a_robot_of_rigid_parts_has_hurtboxes_and_blows(tmp_path):
    rig = small_fighter()
    expected = hit(export(rig, tmp_path)[0])
    scenes.break_into_parts(rig)
    found = hit(export(rig, tmp_path)[0])
    assert len(found["hurtboxes"]) == len(expected["hurtboxes"])
    assert found["skin_outside"]["p99_mm"] < 10
    assert "no-skin" not in [warning["code"] for warning in found["warnings"]]
    assert window_gap_frames(expected, found) < 1


def test_rigify_gives_one_body_of_deforming_bones_with_two_fists_and_two_feet(tmp_path):
    rig = scenes.rigify(scenes.limbs)
    for model in export(rig, tmp_path)[:2]:
        found = hit(model)
        strikers = sorted((each["kind"], each["bone"]) for each in found["strikers"])
        assert strikers == [
            ("fist", "DEF-hand.L"),
            ("fist", "DEF-hand.R"),
            ("foot", "DEF-foot.L"),
            ("foot", "DEF-foot.R"),
        ]
        assert all(part["bone"].startswith("DEF-") for part in found["hurtboxes"])
        assert [(row["clip"], row["striker"]) for row in found["windows"]] == [
            ("Kick", "DEF-foot.R")
        ]


def test_markers_and_strikers_from_blender_decide_the_window(tmp_path):
    rig = small_fighter()
    blade = rig.rigforge_strikers.add()
    blade.name, blade.mesh = "Blade", bpy.data.objects["Sword"]
    idle = bpy.data.actions["Idle"]
    idle.pose_markers.new("hit_on:Blade").frame = 6
    idle.pose_markers.new("hit_off").frame = 15
    found = hit(export(rig, tmp_path)[0])
    assert [striker["name"] for striker in found["strikers"]] == ["Blade"]
    (window,) = (row for row in found["windows"] if row["clip"] == idle.name)
    assert (window["start_s"], window["end_s"]) == pytest.approx((0.2, 0.5))
