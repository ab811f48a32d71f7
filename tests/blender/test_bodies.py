"""The passport and its FBX hold what Blender has, and the scene stays as it was."""

import base64
import json
import subprocess
from math import degrees

import bodies
import bpy
import numpy as np
import pytest
import scenes
from judge import PROGRAMS, names
from mathutils import Vector
from rigforge.messages import ExportError
from rigforge.physics import model, panel
from rigforge.physics.export import export_bodies
from test_interfaces import SCRIPT, python, saved
from test_safety import snapshot


def export(folder, selected=None):
    bpy.context.view_layer.update()
    files, _ = export_bodies(bpy.context, selected or bpy.context.scene.objects, folder, "scene")
    return json.loads(files[0].read_text(encoding="utf-8"))


def reviewed(folder):
    """What Rust says of the passports there."""
    done = subprocess.run([PROGRAMS / "rigforge", "phys", folder, "--json"], capture_output=True)
    (report,) = json.loads(done.stdout)["passports"]
    assert done.returncode == (2 if report["refusals"] else 0)
    return report


def codes(folder, kind, selected=None):
    export(folder, selected)
    return {message["code"]: message["message"] for message in reviewed(folder)[kind]}


def unpack(text, width, kind="<f4"):
    return np.frombuffer(base64.b64decode(text), kind).reshape(-1, width)


def body(passport, name):
    return passport["bodies"][names(passport["bodies"]).index(name)]


def path(passport, name, recording="recording"):
    """The body's origin on every frame."""
    recorded = passport[recording]
    rows = unpack(recorded["tracks"][names(passport["bodies"]).index(name)], 7)
    return rows[np.minimum(np.arange(recorded["frames"]), len(rows) - 1), :3]


def played(watched, first, last):
    places = []
    for frame in range(first, last + 1):
        bpy.context.scene.frame_set(frame)
        places.append(watched.matrix_world.translation[:])
    return np.array(places)


def bake():
    with bpy.context.temp_override(point_cache=bodies.world().point_cache):
        bpy.ops.ptcache.bake(bake=True)


def collection_with(member):
    collection = bpy.data.collections.new("Aside")
    bpy.context.scene.collection.children.link(collection)
    bpy.context.scene.collection.objects.unlink(member)
    collection.objects.link(member)
    return bpy.context.view_layer.layer_collection.children["Aside"]


def test_the_recording_is_what_blender_plays_and_the_second_has_gravity_tilted(tmp_path):
    crate = bodies.drop()
    passport = export(tmp_path)
    assert path(passport, "Crate") == pytest.approx(played(crate, 1, 97), abs=1e-6)
    x, y, z = passport["tilted"]["gravity"]
    assert (degrees(np.arctan2(x, -z)), y) == pytest.approx((0.006, 0), rel=1e-3)
    bpy.context.scene.gravity = (x, y, z)
    bodies.world().time_scale = 1  # Outdates the cache.
    assert path(passport, "Crate", "tilted") == pytest.approx(played(crate, 1, 97), abs=1e-6)
    assert np.abs(path(passport, "Crate", "tilted") - path(passport, "Crate")).max() > 1e-5


def test_the_numbers_are_blenders_own(tmp_path):
    hinge = bodies.gate()
    arm, scene = bpy.data.objects["Arm"], bpy.context.scene
    numbers = {"mass": 3.5, "friction": 0.3, "restitution": 0.7, "angular_damping": 0.25}
    for key, value in numbers.items():
        setattr(arm.rigid_body, key, value)
    arm.rigid_body.collision_collections[7] = True
    hinge.rigid_body_constraint.spring_stiffness_ang_y = 33
    scene.render.fps, scene.render.fps_base, scene.unit_settings.scale_length = 30, 1.001, 0.5
    bodies.world().substeps_per_frame = 4
    passport = export(tmp_path)

    written, (joint,) = body(passport, "Arm"), passport["constraints"]
    assert {key: written[key] for key in numbers} == numbers
    assert written["collision_collections"] == [0, 7]
    assert written["shape"]["bound_box"]["max"] == [0.4, 0.1, 0.1]
    assert (joint["type"], joint["object2"]["name"]) == ("HINGE", "Arm")
    assert [degrees(joint["ang"][2][end]) for end in ("lower", "upper")] == pytest.approx([-50, 25])
    assert [axis["stiffness"] for axis in joint["ang"]] == [10, 33, 10]
    world = passport["world"]
    assert [world["fps"], world["unit_scale"]] == pytest.approx([29.97, 0.5], abs=1e-3)
    assert (world["substeps_per_frame"], passport["recording"]["frames"]) == (4, 121)
    assert reviewed(tmp_path)["counts"]["constraints"] == {"HINGE": 1}


@pytest.mark.parametrize(
    ("source", "vertices", "top"), [("BASE", 8, 0.5), ("DEFORM", 8, 1), ("FINAL", 16, 1)]
)
def test_a_shape_has_the_mesh_that_its_source_names(tmp_path, source, vertices, top):
    crate = bodies.box("Crate", collision_shape="CONVEX_HULL", mesh_source=source)
    crate.modifiers.new("Lift", "DISPLACE").direction = "Z"
    crate.modifiers.new("Twin", "ARRAY")
    passport = export(tmp_path)
    points = unpack(passport["meshes"][0]["vertices"], 3)
    assert (len(points), points[:, 2].max()) == (vertices, top)
    assert passport["bodies"][0]["shape"]["modifiers_change_mesh"] == (source != "FINAL")
    assert all(modifier.show_viewport for modifier in crate.modifiers)


def test_equal_meshes_are_written_once_and_a_compound_has_its_parts(tmp_path):
    table = bodies.box("Table", (0, 0, 5), collision_shape="COMPOUND")
    for name, x in (("Left", -1), ("Right", 1)):
        bodies.box(name, (x, 0, 0), collision_shape="MESH").parent = table
    passport = export(tmp_path, [bpy.data.objects["Left"]])
    assert names(passport["bodies"]) == ["Table"]
    parts = passport["bodies"][0]["shape"]["parts"]
    assert [part["placement"]["location"] for part in parts] == [[-1, 0, 0], [1, 0, 0]]
    assert [unpack(mesh["triangles"], 3, "<u4").shape for mesh in passport["meshes"]] == [(12, 3)]
    assert not reviewed(tmp_path)["refusals"]


def test_a_short_cache_that_starts_late_still_gives_four_seconds(tmp_path):
    bodies.box("Crate", (0, 0, 2), linear_damping=0)
    cache = bodies.world().point_cache
    cache.frame_start, cache.frame_end = 20, 40
    heights = path(export(tmp_path), "Crate")[:, 2]
    assert (heights[0], heights[96]) == pytest.approx((2, 2 - 9.81 * 8), rel=2e-3)
    assert (cache.frame_start, cache.frame_end) == (20, 40)


def test_a_baked_cache_is_read_as_it_is(tmp_path):
    crate = bodies.drop()
    bodies.world().point_cache.frame_end = 60
    bake()
    baked = played(crate, 1, 60)
    bpy.context.scene.gravity.z = -1
    before = snapshot()
    passport = export(tmp_path)
    assert path(passport, "Crate") == pytest.approx(baked, abs=1e-6)
    assert passport["tilted"] is None
    assert bodies.world().point_cache.is_baked
    assert snapshot() == before
    assert "cache-baked" in codes(tmp_path, "notes")


def test_keys_and_switches_are_those_of_the_caches_first_frame_on(tmp_path):
    lift = bodies.box("Lift", kinematic=True)
    lift.keyframe_insert("location", frame=1)
    lift.keyframe_insert("rigid_body.kinematic", frame=1)
    lift.location.z, lift.rigid_body.kinematic = 3, False
    lift.keyframe_insert("location", frame=120)
    lift.keyframe_insert("rigid_body.kinematic", frame=130)
    bpy.context.scene.frame_set(200)
    written = export(tmp_path)["bodies"][0]
    assert written["kinematic"]
    assert written["switches"] == [{"property": "kinematic", "frame": 129, "value": False}]
    assert unpack(written["keys"], 7)[[0, 119], 2] == pytest.approx([0, 3])
    assert "body-switch-keyed" in codes(tmp_path, "notes")


def test_the_fbx_shows_every_body_where_it_starts_with_no_scale(tmp_path):
    parent = scenes.link("Parent")
    parent.scale = (1, 3, -2)
    crate = bodies.box("Crate", (1, 2, 3), turn_deg=(20, 30, 40))
    handle = scenes.boxes("Handle", [(0.6, 0, 0)])
    crate.parent, handle.parent = parent, crate

    def corners(name):
        each = bpy.data.objects[name]
        return np.array([each.matrix_world @ vertex.co for vertex in each.data.vertices])

    bpy.context.scene.frame_set(1)
    expected = {name: corners(name) for name in ("Crate", "Handle")}
    played(crate, 1, 9)
    passport = export(tmp_path, [parent])
    assert "body-sheared" in codes(tmp_path, "notes")

    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.import_scene.fbx(filepath=str(tmp_path / passport["model"]["file"]))
    for name, points in expected.items():
        assert corners(name) == pytest.approx(points, abs=1e-4)
        assert bpy.data.objects[name].matrix_world.to_scale()[:] == pytest.approx([1] * 3, abs=1e-5)
    assert bpy.data.objects["Handle"].parent.name == "Crate"
    assert len(passport["model"]["markers"]) == 4
    for marker in passport["model"]["markers"]:
        found = bpy.data.objects[marker["name"]].matrix_world.translation
        assert (found - Vector(marker["location"])).length < 1e-5


@pytest.mark.parametrize("jump_to", [30, 200])
def test_the_scene_is_as_it_was_also_after_a_failure(tmp_path, monkeypatch, jump_to):
    crate = bodies.drop()
    bodies.gate().hide_set(True)
    crate.select_set(True)
    bystander = scenes.link("RigForge Marker X")
    bystander.keyframe_insert("location", frame=1)
    played(crate, 1, 30)
    bpy.context.scene.frame_set(jump_to)
    bystander.location.x = 5
    before = snapshot()
    export(tmp_path / "done")
    assert snapshot() == before

    monkeypatch.setattr(model.fbx, "save", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        export(tmp_path / "failed")
    assert snapshot() == before
    assert not list((tmp_path / "failed").iterdir())


def test_an_edit_in_a_materials_nodes_that_is_not_keyed_stays(tmp_path):
    material = bpy.data.materials.new("Paint")
    material.use_nodes = True
    bodies.drop().data.materials.append(material)
    roughness = material.node_tree.nodes["Principled BSDF"].inputs["Roughness"]
    roughness.keyframe_insert("default_value", frame=1)
    bpy.context.scene.frame_set(1)
    roughness.default_value = 0.125
    export(tmp_path)
    assert roughness.default_value == 0.125


@pytest.mark.parametrize("name", ["scene.passport.json", "scene.fbx"])
def test_its_own_files_are_replaced_and_no_others(tmp_path, name):
    bodies.drop()
    assert export(tmp_path) == export(tmp_path)
    (tmp_path / name).write_text("mine")
    with pytest.raises(ExportError, match="foreign-file"):
        export(tmp_path)
    assert (tmp_path / name).read_text() == "mine"


def test_there_must_be_a_world_and_a_body(tmp_path):
    bystander = scenes.link("Bystander")
    with pytest.raises(ExportError, match="no-rigid-body-world"):
        export(tmp_path)
    bodies.drop()
    with pytest.raises(ExportError, match="no-bodies"):
        export(tmp_path, [bystander])


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda arm: setattr(collection_with(arm), "exclude", True), "object-excluded"),
        (lambda arm: setattr(collection_with(arm), "hide_viewport", True), "object-hidden"),
        (lambda arm: setattr(arm, "name", "Arm/Left"), "name-has-slash"),
        (lambda arm: setattr(arm, "scale", (1, 0, 1)), "zero-scale"),
    ],
)
def test_rust_refuses_a_body_by_name(tmp_path, spoil, code):
    bodies.gate()
    spoil(bpy.data.objects["Arm"])
    assert codes(tmp_path, "refusals")[code].startswith("Arm")


def test_rust_refuses_a_linked_child_a_missing_end_and_a_world_that_is_off(tmp_path):
    library = tmp_path / "library.blend"
    arm = bodies.gate().rigid_body_constraint.object2
    assert "Post" in codes(tmp_path, "refusals", [arm])["end-not-selected"]
    bodies.world().enabled = False
    assert list(codes(tmp_path, "refusals")) == ["world-off"]

    scenes.link("Lamp").parent = arm
    saved(library)
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(library), link=True) as (_, wanted):
        wanted.objects = ["Arm", "Lamp"]
    bodies.box("Crate")
    for each in wanted.objects:
        bpy.context.scene.collection.objects.link(each)
    bodies.world().collection.objects.link(wanted.objects[0])
    assert "Lamp" in codes(tmp_path, "refusals")["object-linked"]


def test_a_constraint_with_a_blank_end_holds_nothing_and_is_left_out(tmp_path):
    bodies.gate().rigid_body_constraint.object1 = None
    assert "constraint-left-out" in codes(tmp_path, "notes")
    assert reviewed(tmp_path)["bodies"][0]["travel_mm"] > 70_000


def test_the_button_exports_the_selection(tmp_path):
    crate = bodies.drop()
    for each in bpy.context.scene.objects:
        each.select_set(each == crate)
    settings = bpy.context.scene.rigforge
    settings.folder, settings.passport_name = str(tmp_path), "Ящики"
    assert getattr(bpy.ops.rigforge, panel.ExportBodies.bl_idname.split(".")[1])() == {"FINISHED"}
    report = reviewed(tmp_path)
    assert (report["name"], report["counts"]["bodies"]) == ("Ящики", 1)
    assert "bodies-not-selected" in [note["code"] for note in report["notes"]]


def test_the_script_exports_a_file_from_blender_2_79(tmp_path, assets):
    done = python(SCRIPT, assets / "blend/physics.blend", "--out", tmp_path)
    assert done.returncode == 0, done.stderr
    report = reviewed(tmp_path)
    assert (report["counts"]["bodies"], report["refusals"]) == (6, [])


@pytest.mark.slow
def test_a_thousand_bodies_go_through(tmp_path):
    bodies.field(1000)
    export(tmp_path)
    assert reviewed(tmp_path)["counts"]["moving"] == 1000
