"""An export leaves the scene and other people's files exactly as they were."""

from pathlib import Path

import bpy
import pytest
import scenes
from judge import describe, export, play
from rigforge import capture, character_fbx, curves, rfrig
from rigforge.messages import ExportError


def properties(thing):
    """Every plain property, and the name of everything that it points to."""
    found = {}
    for prop in thing.bl_rna.properties:
        value = getattr(thing, prop.identifier, None)
        if prop.type == "POINTER":
            found[prop.identifier] = getattr(value, "name", getattr(value, "identifier", None))
        elif prop.type != "COLLECTION":
            found[prop.identifier] = repr(value[:] if getattr(prop, "is_array", False) else value)
    # A flag for tools to scribble on, which Blender neither saves nor defines.
    found.pop("tag", None)
    return found


def snapshot():
    bpy.context.view_layer.update()
    things = {"mode": {"mode": bpy.context.mode}}
    for block in bpy.data.user_map():
        things[repr(block)] = properties(block)
    for each in bpy.data.objects:
        things[each.name] = {"selected": each.select_get(), "hidden": each.hide_get()}
        data = each.animation_data
        strips = [strip for track in data.nla_tracks for strip in track.strips] if data else []
        bones = list(each.pose.bones) if each.pose else []
        for part in [*bones, *each.modifiers, *each.constraints, *strips, *filter(None, [data])]:
            things[repr(part)] = properties(part)
        for bone in bones:
            things[f"{bone!r} custom"] = {"grip": bone.get("grip")}
    return {(name, key): value for name, thing in things.items() for key, value in thing.items()}


def busy_scene():
    """Mid-work: an NLA strip, an action, poses not keyed yet, a hidden prop, Pose Mode."""
    rig = scenes.arm()
    scenes.sword(rig, "CHILD_OF")
    scenes.sword(rig, name="Spare").hide_set(True)
    skin = bpy.data.objects["Skin"]
    skin.shape_key_add(name="Basis")
    skin.shape_key_add(name="Bulge").keyframe_insert("value", frame=3)
    wave = scenes.action(rig, "Wave", {("hand", "location"): {1: (0, 0, 0), 12: (0, 1, 0)}})
    rig.animation_data.nla_tracks.new().strips.new("Wave", 1, wave)
    play(rig, bpy.data.actions["Swing"])
    hand = rig.pose.bones["hand"]
    hand["grip"] = 0.25
    hand.keyframe_insert('["grip"]', frame=1)
    rig.animation_data.use_nla, rig.animation_data.action_influence = True, 0.8
    bystander = scenes.link("Bystander")
    bystander.keyframe_insert("location", frame=1)
    bpy.context.scene.frame_set(7, subframe=0.5)
    scenes.activate(rig, "POSE")
    rig.pose.bones["upper"].rotation_euler.x = 2
    hand["grip"], bystander.location.x = 0.75, 5
    return rig


def test_the_scene_is_as_it_was(tmp_path):
    rig = busy_scene()
    before = snapshot()
    export(rig, tmp_path)
    assert snapshot() == before
    rig.pose.bones["upper"].rotation_euler.x = 1
    assert snapshot() != before


@pytest.mark.parametrize(
    "step", [(capture, "_clip"), (rfrig, "encode"), (character_fbx, "_add_mesh")]
)
def test_after_an_error_too_and_the_last_export_is_kept(tmp_path, monkeypatch, step):
    rig = busy_scene()
    export(rig, tmp_path)
    before, files = snapshot(), {file: file.read_bytes() for file in tmp_path.iterdir()}
    real = getattr(*step)

    def fail_afterwards(*arguments):
        real(*arguments)
        raise MemoryError

    monkeypatch.setattr(*step, fail_afterwards)
    with pytest.raises(MemoryError):
        export(rig, tmp_path)
    assert snapshot() == before
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == files


def test_a_pose_that_is_not_keyed_stays_while_a_stride_plays(tmp_path):
    rig = scenes.arm()
    stride = scenes.action(rig, "Stride", {("hand", "location"): {1: (0, 0, 0), 9: (0, 1, 0)}})
    for _, own in curves.by_slot(stride):
        for point in (point for curve in own for point in curve.keyframe_points):
            point.interpolation = "LINEAR"
    curves.tag_as_stride(stride, rig.name, "Stride")
    assert curves.stride_tag(stride)
    play(rig, stride)
    bpy.context.scene.frame_set(5)
    rig.pose.bones["hand"].location.x = 2
    export(rig, tmp_path)
    assert rig.pose.bones["hand"].location.x == 2


def test_what_another_add_on_makes_on_a_change_of_frame_is_not_deleted(tmp_path):
    rig, sign = scenes.arm(), scenes.boxes("Sign", [(0, 0, 0)])

    def rebuild(*_):
        earlier, sign.data = sign.data, bpy.data.meshes.new("Rebuilt")
        bpy.data.meshes.remove(earlier)
        if "Spark" not in bpy.data.objects:
            sign.users_collection[0].objects.link(bpy.data.objects.new("Spark", None))

    bpy.app.handlers.frame_change_pre.append(rebuild)
    try:
        export(rig, tmp_path)
    finally:
        bpy.app.handlers.frame_change_pre.remove(rebuild)
    assert sorted(bpy.data.objects.keys()) == ["Arm", "Sign", "Skin", "Spark"]
    assert len(bpy.data.meshes) == 2


def test_a_strip_that_is_being_tweaked_stays_so(tmp_path):
    rig = scenes.arm()
    tracks = rig.animation_data.nla_tracks
    tracks.active = track = tracks.new()
    track.strips.new("Swing", 20, bpy.data.actions["Swing"]).select = True
    rig.animation_data.use_tweak_mode = True
    bpy.context.scene.frame_set(25)
    before = snapshot()
    model, _, _ = export(rig, tmp_path)
    assert snapshot() == before
    assert not describe(model)["warnings"]


def test_a_rig_that_was_never_animated_gains_no_animation_data(tmp_path):
    rig = scenes.armature("Still", scenes.ARM)
    before = snapshot()
    export(rig, tmp_path)
    assert rig.animation_data is None
    assert snapshot() == before


def test_edit_mode_is_kept_and_its_edits_are_exported(tmp_path):
    rig = scenes.arm()
    scenes.activate(rig, "EDIT")
    rig.data.edit_bones.new("tail").tail = (0, 1, 0)
    assert "tail" in describe(export(rig, tmp_path)[0])["bones"]
    assert bpy.context.mode == "EDIT_ARMATURE"


@pytest.mark.parametrize("name", ["Arm.rfrig", "Arm.fbx"])
def test_a_foreign_file_is_not_replaced(tmp_path, name):
    rig = scenes.arm()
    bpy.ops.export_scene.fbx(filepath=str(tmp_path / "theirs.fbx"))
    theirs = (tmp_path / "theirs.fbx").rename(tmp_path / name)
    content = theirs.read_bytes()
    with pytest.raises(ExportError, match="foreign-file"):
        export(rig, tmp_path)
    assert list(tmp_path.iterdir()) == [theirs]
    assert theirs.read_bytes() == content


def test_our_own_files_are_replaced_unless_they_are_of_a_later_version(tmp_path):
    rig = scenes.arm()
    export(rig, tmp_path)
    scenes.sword(rig)
    model, fbx_file, _ = export(rig, tmp_path)
    assert len(describe(model)["meshes"]) == len(describe(fbx_file)["meshes"]) == 2
    model.write_bytes(rfrig.MAGIC + bytes([2, 0, 0, 0]))
    with pytest.raises(ExportError, match="foreign-file"):
        export(rig, tmp_path)


def test_another_files_character_of_the_same_name_is_not_replaced(tmp_path):
    rig = scenes.arm()
    for blend in ("Hero.blend", "Hero_v2.blend"):
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / blend))
        export(rig, tmp_path / "out")
    for mesh in [each for each in bpy.data.objects if each.type == "MESH"]:
        mesh.name += " of the orc"
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "Orc.blend"))
    with pytest.raises(ExportError, match="Hero_v2"):
        export(rig, tmp_path / "out")


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ExportError, match="write-failed"):
        export(scenes.arm(), tmp_path / "file/folder")


@pytest.mark.parametrize("earlier_exports", [0, 1])
def test_if_one_file_cannot_be_replaced_neither_is(tmp_path, monkeypatch, earlier_exports):
    """Windows refuses to replace a file that another program has open."""
    rig, replace = scenes.arm(), Path.replace
    for _ in range(earlier_exports):
        export(rig, tmp_path)
    files = {file: file.read_bytes() for file in tmp_path.iterdir()}
    scenes.sword(rig)

    def refuse_the_fbx(draft, path):
        if path.suffix == ".fbx":
            raise PermissionError
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", refuse_the_fbx)
    with pytest.raises(ExportError, match="write-failed"):
        export(rig, tmp_path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == files


def test_a_full_disk_loses_nothing(tmp_path, capsys):
    """`capsys` keeps what Blender prints in memory, out of the limit's reach."""
    resource = pytest.importorskip("resource")
    rig = scenes.arm()
    export(rig, tmp_path)
    files = {file: file.read_bytes() for file in tmp_path.iterdir()}
    rig.data.bones["hand"].name = "claw"
    # A file that outgrows the limit fails in mid-write. With the second, only the FBX does.
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    for size in 100, sum(map(len, files.values())) // 2:
        with pytest.raises(ExportError, match="write-failed"):
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
            try:
                export(rig, tmp_path)
            finally:
                resource.setrlimit(resource.RLIMIT_FSIZE, usual)
        assert {file: file.read_bytes() for file in tmp_path.iterdir()} == files
