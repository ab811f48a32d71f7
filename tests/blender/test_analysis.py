"""Analyse, and what its findings become in the scene. Blender's own evaluation is the judge."""

import json
import os
from unittest.mock import Mock

import bodies
import bpy
import numpy as np
import pytest
import scenes
from judge import PROGRAMS, export, names, play, rigforge
from mathutils import Matrix, Vector
from rigforge import curves
from rigforge.analysis import keys, panel, program
from test_safety import snapshot

KNOWN = json.loads(scenes.FIGHTER.with_suffix(".json").read_text())
ops = bpy.ops.rigforge


@pytest.fixture(autouse=True)
def program_on_the_path(monkeypatch):
    monkeypatch.setenv("PATH", f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}")


def fighter(*clips):
    rig = scenes.imported(scenes.FIGHTER)
    rig.animation_data_clear()
    bpy.data.batch_remove([each for each in bpy.data.actions if each.name not in clips])
    for each in bpy.data.actions:
        each.use_fake_user = True
    bpy.context.scene.rigforge.armature = rig
    return rig


def drawn(which):
    """Blender without a window cannot draw, so the layout is a stand-in."""
    layout = Mock()
    layout.box.return_value = layout.row.return_value = layout.column.return_value = layout
    which.draw(Mock(layout=layout), bpy.context)
    for call in layout.operator.mock_calls:
        assert call.args[0].removeprefix("rigforge.") in dir(ops)
    return " ".join(" ".join(call.kwargs["text"] for call in layout.label.mock_calls).split())


def markers(action):
    return sorted((each.name, each.frame) for each in bpy.data.actions[action].pose_markers)


def go_to(frame):
    bpy.context.scene.frame_set(int(frame), subframe=frame % 1)


def heads(rig, action, frames):
    play(rig, bpy.data.actions[action])
    found = []
    for frame in frames:
        go_to(frame)
        found.append({bone.name: np.array(rig.matrix_world @ bone.head) for bone in rig.pose.bones})
    rig.animation_data.action = None
    for bone in rig.pose.bones:
        bone.matrix_basis = Matrix()
    return found


def gap_mm(ours, theirs):
    pairs = zip(ours, theirs, strict=True)
    return 1000 * max(np.linalg.norm(a[bone] - b[bone]) for a, b in pairs for bone in a)


def key(rig, action, owner, path, values):
    play(rig, bpy.data.actions[action])
    for frame, value in values.items():
        if path.startswith("["):
            owner[path[2:-2]] = value
        else:
            setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)
    rig.animation_data.action = None


def found_strides(rig):
    return panel._characters[rig.name].report["loco"]["strides"]


def strides():
    return {each.name: each for each in bpy.data.actions if curves.stride_tag(each)}


def test_analyse_shows_windows_roles_and_bodies_and_changes_nothing(tmp_path):
    rig = fighter("Slash", "Idle", "Walk_Forward", "Run_Forward", "Jump")
    assert drawn(panel.CharacterFindingsPanel) == ""
    with pytest.raises(RuntimeError, match="analysis-stale"):
        ops.show_shapes()
    before = snapshot()
    assert ops.analyse() == {"FINISHED"}
    assert snapshot() == before
    text = drawn(panel.CharacterFindingsPanel)
    for line in "Slash: Sword, ", "Walk_Forward: 1.30 m/s at 0°", "Idle: standing", "Hips: ":
        assert line in text
    assert "Jump: left out. " in text
    assert "RigForge: 0.0%, 0.0%" in text

    settings = {"format": "rigforge-settings", "version": 1, "height_m": 3.6}
    settings["loco"] = {"clips": {"Run_Forward": {"role": "left_out"}}}
    (tmp_path / f"{rig.name}.rigforge.json").write_text(json.dumps(settings))
    bpy.context.scene.rigforge.folder = str(tmp_path)
    ops.analyse()
    text = drawn(panel.CharacterFindingsPanel)
    assert "Run_Forward: left out" in text
    assert "Walk_Forward: 1.30 m/s" in text

    (tmp_path / f"{rig.name}.rigforge.json").write_text("{")
    with pytest.raises(RuntimeError, match="invalid-settings"):
        ops.analyse()
    assert drawn(panel.CharacterFindingsPanel) == ""


def wires(kind):
    graph = bpy.context.evaluated_depsgraph_get()
    for each in bpy.data.objects:
        if each.name.startswith(kind):
            world = each.evaluated_get(graph).matrix_world
            yield [
                np.array([world @ point.co.xyz for point in spline.points])
                for spline in each.data.splines
            ]


def outside_m(mesh, kind):
    """How far each vertex, as Blender poses it, is outside the capsules that the wires draw."""
    posed = bpy.data.objects[mesh].evaluated_get(bpy.context.evaluated_depsgraph_get())
    points = np.array([posed.matrix_world @ vertex.co for vertex in posed.data.vertices])
    distances = []
    for first, second, *_ in wires(kind):
        if len(first) > 4:
            a, b = first.mean(axis=0), second.mean(axis=0)
            share = np.clip((points - a) @ (b - a) / max((b - a) @ (b - a), 1e-12), 0, 1)
            away = np.linalg.norm(points - a - share[:, None] * (b - a), axis=1)
            distances.append(away - np.linalg.norm(first[0] - a))
    return np.min(distances, axis=0)


def test_shapes_hold_the_sword_and_the_skin_through_an_attack(tmp_path):
    rig = fighter("Slash")
    rig.matrix_world = Matrix.Translation((3, 1, 0)) @ Matrix.Rotation(1, 4, "Z") @ rig.matrix_world
    rig.scale *= 1.2
    exported, before = export(rig, tmp_path)[0].read_bytes(), set(bpy.data.user_map())
    ops.analyse()
    ops.show_shapes()
    count = len(bpy.data.objects)
    ops.show_shapes()
    assert len(bpy.data.objects) == count
    assert export(rig, tmp_path)[0].read_bytes() == exported
    assert len(list(wires("Ragdoll"))) >= 11

    play(rig, bpy.data.actions["Slash"])
    (skin,) = (each.name for each in bpy.data.objects if each.vertex_groups)
    for frame in 0, 12, 16:
        go_to(frame)
        assert outside_m("Sword", "Strikers: Sword").max() < 0.001
        assert np.percentile(outside_m(skin, "Hurtboxes"), 95) < 0.015
        assert outside_m(skin, "Strikers: Sword").max() > 0.5
        hips = np.vstack(next(wires("Ragdoll: Hips"))).mean(axis=0)
        assert (Vector(hips) - rig.matrix_world @ rig.pose.bones["Hips"].head).length < 0.2

    own = bpy.data.objects.new("Mine", None)
    bpy.data.collections[f"{rig.name} Ragdoll"].objects.link(own)
    copy = bpy.data.objects["Ragdoll: Hips"].copy()
    copy.hide_select = False
    own.users_collection[0].objects.link(copy)
    ops.hide_shapes()
    assert set(bpy.data.user_map()) - before == {own, copy, copy.data, *own.users_collection}


def test_markers_are_written_moved_and_win():
    fighter("Slash", "Chop", "Kick")
    others = [("hit_off:Tail", 9), ("hit_on:Tail", 4), ("whoosh", 7)]
    for name, frame in others:
        bpy.data.actions["Slash"].pose_markers.new(name).frame = frame
    bpy.data.actions["Chop"].pose_markers.new("hit_on").frame = 15
    ops.analyse()
    ops.write_markers()
    ops.write_markers()
    written = dict(set(markers("Slash")) - set(others))
    assert len(markers("Slash")) == 5
    blow = next(each for each in KNOWN["attacks"] if each["clip"] == "Slash")["blows"][0]
    on, off = written["hit_on:Sword"], written["hit_off:Sword"]
    assert 30 * blow["start_s"] - 1 <= on < 15 * (blow["start_s"] + blow["end_s"]) < off
    assert off <= 30 * blow["end_s"] + 1
    assert len(markers("Kick")) == 2
    assert markers("Chop") == [("hit_on", 15)]

    bpy.data.actions["Slash"].pose_markers["hit_off:Sword"].frame = 24
    moved = markers("Slash")
    with pytest.raises(RuntimeError, match=r"Slash.*analysis-stale"):
        ops.write_markers()
    ops.analyse()
    assert f"Slash: Sword, {on / 30:.2f} to 0.80 s" in drawn(panel.CharacterFindingsPanel)
    ops.write_markers()
    assert markers("Slash") == moved


def test_windows_less_than_a_frame_apart_stay_two():
    rig = fighter("Slash")
    ops.analyse()
    hit = panel._characters[rig.name].report["hit"]
    close = [{"start_s": 0.3, "end_s": 0.41}, {"start_s": 0.42, "end_s": 0.6}]
    hit["windows"] = [hit["windows"][0] | each for each in close]
    ops.write_markers()
    ops.analyse()
    text = drawn(panel.CharacterFindingsPanel)
    assert "Sword, 0.30 to 0.43 s Slash: Sword, 0.43 to 0.60 s" in text


def test_strides_play_in_place_with_their_markers_and_other_channels():
    rig = fighter("Walk_Forward", "Walk_Left")
    elbow = rig.pose.bones["LeftForearm"]
    elbow.rotation_mode = "ZXY"
    key(rig, "Walk_Forward", elbow, "rotation_euler", {0: (0.3, 0.5, 0.7)})
    bpy.data.actions["Walk_Forward"].pose_markers.new("clank").frame = 10
    key(rig, "Walk_Forward", rig.pose.bones["Head"], '["blink"]', {0: 0.0, 15: 1.0, 30: 0.0})
    in_place = heads(rig, "Walk_Forward", range(31))
    key(rig, "Walk_Forward", rig, "location", {0: (0, 0, 0), 30: (0, -1.3, 0)})
    for _, own in curves.by_slot(bpy.data.actions["Walk_Forward"]):
        for point in (p for c in own if c.data_path == "location" for p in c.keyframe_points):
            point.interpolation = "LINEAR"
    rig.location = 0, 0, 0
    ops.analyse()
    ops.write_strides()
    by_stride = {row["name"]: row for row in found_strides(rig)}
    assert strides().keys() == by_stride.keys()

    forward = "Walk_Forward stride"
    assert by_stride[forward]["travels"]
    shift = round(30 * by_stride[forward]["start_s"])
    played = heads(rig, forward, range(1, 32))
    wanted = [in_place[(frame + shift) % 30] for frame in range(31)]
    offset = played[0]["Hips"] - wanted[0]["Hips"]
    assert gap_mm([{k: v - offset for k, v in pose.items()} for pose in played], wanted) < 3
    assert ("clank", (10 - shift) % 30 + 1) in markers(forward)
    assert {"stride_start", "stride_end", "plant:RightFoot"} <= dict(markers(forward)).keys()
    heads(rig, forward, [(15 - shift) % 30 + 1])
    assert rig.pose.bones["Head"]["blink"] == pytest.approx(1, abs=0.01)

    mirrored = next(n for n, row in by_stride.items() if row["mirrored"] and not row["filled"])
    start = dict(markers(mirrored))["plant:LeftFoot"] % 28 + 3
    early, late = heads(rig, mirrored, [start, start + 6])
    # Its right is Blender's -X, so the planted foot goes the other way at the gait's 1.1 m/s.
    assert (late["LeftToes"] - early["LeftToes"]) / 0.2 == pytest.approx([1.1, 0, 0], abs=0.05)


def test_writing_strides_again_replaces_only_our_own(tmp_path):
    rig = fighter("Walk_Forward", "Run_Forward")
    ops.analyse()
    ops.write_strides()
    first, second, *_ = sorted(strides())
    exported = rigforge("inspect", export(rig, tmp_path)[0])
    assert sorted(names(exported["clips"])) == ["Run_Forward", "Walk_Forward"]
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "hero.blend"))
    rig = scenes.opened(tmp_path / "hero.blend")
    copy, edited = bpy.data.actions[first].copy(), bpy.data.actions[second]
    next(curves.by_slot(edited))[1][0].keyframe_points[0].co.y += 0.001
    ops.analyse()
    play(rig, bpy.data.actions[first])
    ops.write_strides()
    count = len(bpy.data.actions)
    ops.write_strides()
    assert len(bpy.data.actions) == count
    assert edited.name == second
    assert not {copy.name, edited.name} & strides().keys()
    assert curves.stride_tag(rig.animation_data.action)


@pytest.mark.parametrize(
    "edit",
    [
        lambda action, curve: curve.modifiers.new("NOISE"),
        lambda action, curve: setattr(curve, "mute", True),
        lambda action, curve: setattr(curve, "extrapolation", "LINEAR"),
        lambda action, curve: setattr(curve.keyframe_points[1], "interpolation", "CONSTANT"),
        lambda action, curve: setattr(action, "use_frame_range", True),
        lambda action, curve: action.asset_mark(),
        lambda action, curve: action.id_properties_ensure().update({"note": 1}),
    ],
)
def test_an_edit_that_moves_no_key_makes_a_stride_the_users(edit):
    action = bpy.data.actions.new("Stride")
    _, own = keys.add_slot(action, None, "Rig")
    keys.write(own, np.arange(3.0), {("location", 0): np.zeros(3)})
    curves.tag_as_stride(action, "Rig", "Stride")
    assert curves.stride_tag(action)
    edit(action, own[0])
    assert curves.stride_tag(action) is None


def test_strides_outlast_a_failure_and_follow_a_renamed_armature_into_its_strips(monkeypatch):
    rig = fighter("Walk_Forward")
    ops.analyse()
    scenes.activate(rig, "EDIT")
    assert not ops.write_strides.poll()
    scenes.activate(rig, "POSE")
    ops.write_strides()
    written = sorted(strides())
    track = rig.animation_data_create().nla_tracks.new()
    strip = track.strips.new("Mine", 5, strides()[written[0]])
    rig.name = "Héros"
    ops.analyse()
    before = snapshot()
    with monkeypatch.context() as patch:
        patch.setattr(keys, "write", Mock(side_effect=MemoryError))
        with pytest.raises(RuntimeError, match="MemoryError"):
            ops.write_strides()
    assert snapshot() == before
    ops.write_strides()
    assert sorted(strides()) == written
    assert curves.stride_tag(strip.action) == ("Héros", written[0])
    assert not curves.HAS_SLOTS or strip.action_slot


def test_a_control_rig_plays_its_own_strides_and_mirrors_are_named_as_missing(capfd):
    control = fighter("Walk_Forward", "Walk_Left")
    rig = control.copy()
    rig.data = control.data.copy()
    bpy.context.scene.collection.objects.link(rig)
    scenes.follow(rig, control)
    for each in control.children:
        each.parent = rig
        for modifier in each.modifiers:
            modifier.object = rig
    bpy.context.scene.rigforge.armature = rig
    # Another action has left a pose on a channel that the walks do not key.
    head = control.pose.bones["Head"]
    for _, own in (each for action in bpy.data.actions for each in curves.by_slot(action)):
        for curve in (each for each in own if each.data_path == head.path_from_id("scale")):
            curve.data_path = head.path_from_id("bbone_scalein")
    scenes.action(control, "Swell", {("Head", "scale"): {0: (2, 2, 2), 9: (2, 2, 2)}})
    head.scale = 2, 2, 2
    ops.analyse()
    ops.write_strides()
    rows = found_strides(rig)
    for row in (row for row in rows if not row["filled"]):
        assert (row["name"] in strides()) == (not row["mirrored"])
    assert "stride-not-written" in "".join(capfd.readouterr())
    forward = next(row for row in rows if row["name"] == "Walk_Forward stride")
    wanted = heads(control, "Walk_Forward", [(30 * forward["start_s"] + 7) % 30])
    assert gap_mm(heads(control, forward["name"], [8]), wanted) < 0.1


def test_rigid_bodies_are_counted_noted_and_refused():
    bodies.gate()
    bpy.data.objects["Arm"].scale = 1, 2, 1
    bpy.ops.object.select_all(action="SELECT")
    ops.analyse_bodies()
    text = drawn(panel.BodiesFindingsPanel)
    assert "Bodies: 2, 1 moving Box: 2 Constraints: 1 Hinge: 1 Moving farthest Arm: " in text
    assert "Notes" in text
    assert "Refused" not in text
    bpy.data.objects["Hinge"].rigid_body_constraint.object1 = bodies.box("Elsewhere")
    bpy.data.objects["Elsewhere"].select_set(False)
    ops.analyse_bodies()
    assert drawn(panel.BodiesFindingsPanel).startswith("Refused")


def test_the_bundled_program_is_made_runnable_and_its_absence_is_named(tmp_path, monkeypatch):
    bpy.context.scene.rigforge.armature = scenes.arm()
    monkeypatch.setenv("PATH", str(tmp_path / "nowhere"))
    with pytest.raises(RuntimeError, match="program-missing"):
        ops.analyse()
    monkeypatch.setattr(program, "_BUNDLED", tmp_path / "rigforge")
    (tmp_path / "rigforge").write_text("no program")
    with pytest.raises(RuntimeError, match="program-failed"):
        ops.analyse()
    (tmp_path / "rigforge").unlink()
    (tmp_path / "rigforge").write_bytes((PROGRAMS / "rigforge").read_bytes())
    assert ops.analyse() == {"FINISHED"}
