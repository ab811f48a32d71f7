"""The script on the command line, the panel's buttons, and the extension installed from its zip."""

import locale
import os
import shutil
import subprocess
import sys
from unittest.mock import Mock

import bpy
import pytest
import scenes
from judge import assert_both_files_match_blender, describe, export, names, play
from rigforge import panel

SCRIPT = scenes.ROOT / "blender_exporter/rigforge_export.py"


def python(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", env=os.environ | environment
    )


def saved(path):
    bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=True)
    return path


def mark_sword_and_fist(rig):
    scenes.activate(scenes.sword(rig, None))
    bpy.context.scene.rigforge.armature = bpy.data.objects["Skin"]
    bpy.ops.rigforge.add_striker()
    rig.rigforge_strikers[0].bone = "hand"
    scenes.activate(rig, "POSE")
    rig.data.bones.active = rig.data.bones["hand"]
    bpy.ops.rigforge.add_striker()
    rig.rigforge_strikers[1].name = "Fist"


MARKED = [
    {"name": "Sword", "mesh": "Sword", "bone": None},
    {"name": "Fist", "mesh": None, "bone": "hand"},
]


def test_the_script_writes_each_character_whatever_its_names(tmp_path):
    rig = scenes.arm("Рыцарь 1/2")
    mark_sword_and_fist(rig)
    scenes.activate(rig)
    play(rig, bpy.data.actions["Swing"])
    rig.data.bones["lower"].name = '前腕 "R"'
    bpy.data.actions["Swing"].name = "Удар мечом"
    texture = bpy.data.images.new("Lost", 1, 1)
    texture.source, texture.filepath = "FILE", "//missing.png"
    material = bpy.data.materials.new("Lost")
    material.use_nodes = True
    nodes, image = material.node_tree, material.node_tree.nodes.new("ShaderNodeTexImage")
    image.image = texture
    nodes.links.new(image.outputs[0], nodes.nodes["Principled BSDF"].inputs[0])
    bpy.data.objects["Skin"].data.materials.append(material)
    scenes.follow(scenes.armature("Squire", scenes.ARM), scenes.armature("Control", scenes.ARM))

    out = tmp_path / "мои модели/新"
    done = python(SCRIPT, saved(tmp_path / "my héros.BLEND"), "--out", out)
    assert done.returncode == 0, done.stderr
    written = sorted(file.name for file in out.iterdir())
    assert written == ["Squire.fbx", "Squire.rfrig", "Рыцарь 1_2.fbx", "Рыцарь 1_2.rfrig"]
    for model in out.glob("Рыцарь*"):
        facts = describe(model)
        assert '前腕 "R"' in facts["bones"]
        assert names(facts["clips"]) == ["Удар мечом"]
    assert describe(out / "Рыцарь 1_2.rfrig")["strikers"] == MARKED


def test_a_decimal_comma_locale_changes_nothing(tmp_path, monkeypatch):
    german = ["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE"]
    if not shutil.which("localedef") or subprocess.run(german, capture_output=True).returncode:
        pytest.skip("this system cannot build a German locale")
    rig = scenes.arm()
    clean = export(rig, tmp_path / "clean")[0].read_bytes()
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    monkeypatch.setenv("LC_NUMERIC", "de_DE")
    before = locale.setlocale(locale.LC_NUMERIC)
    locale.setlocale(locale.LC_NUMERIC, "de_DE")
    try:
        assert locale.str(0.5) == "0,5"
        assert_both_files_match_blender(rig, tmp_path / "comma")
    finally:
        locale.setlocale(locale.LC_NUMERIC, before)
    assert (tmp_path / "comma/Arm.rfrig").read_bytes() == clean


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda file: None, "no-armature"),
        (lambda file: file.unlink(), "file-unreadable"),
        (lambda file: file.write_bytes(file.read_bytes()[:2000]), "blend-unreadable"),
        (lambda file: file.write_text("version https://git-lfs.github.com/spec/v1"), "lfs-pointer"),
    ],
)
def test_the_script_names_what_is_wrong_with_a_file(tmp_path, spoil, code):
    blend = saved(tmp_path / "empty.blend")
    spoil(blend)
    done = python(SCRIPT, "--background", "--", blend, "--out", tmp_path / "out")
    assert done.returncode == 2
    assert f"[{code}]" in done.stderr
    assert not (tmp_path / "out").exists()


def test_the_buttons_mark_strikers_and_export(tmp_path):
    rig = scenes.arm()
    mark_sword_and_fist(rig)
    assert bpy.context.scene.rigforge.armature == rig
    with pytest.raises(RuntimeError, match="no-folder"):
        bpy.ops.rigforge.export()
    saved(tmp_path / "hero.blend")
    bpy.context.scene.rigforge.folder = "//Assets"
    assert bpy.ops.rigforge.export() == {"FINISHED"}
    facts = describe(tmp_path / "Assets/Arm.rfrig")
    assert facts["strikers"] == MARKED
    assert facts["meshes"][1]["bone"] == "hand"
    assert not facts["warnings"]

    bpy.data.objects["Sword"].hide_set(True)
    with pytest.raises(RuntimeError, match=r"Sword.*striker-invalid"):
        bpy.ops.rigforge.export()
    bpy.ops.rigforge.remove_striker(index=0)
    assert bpy.ops.rigforge.export() == {"FINISHED"}


def test_the_panel_draws_only_properties_and_buttons_that_exist():
    """Blender without a window cannot draw, so the layout is a stand-in."""
    mark_sword_and_fist(scenes.arm())
    layout = Mock()
    layout.box.return_value = layout.row.return_value = layout
    panel.CharacterPanel.draw(Mock(layout=layout), bpy.context)
    drawn = [call.args[:2] for call in layout.prop.mock_calls + layout.prop_search.mock_calls]
    assert all(name in owner.bl_rna.properties for owner, name in drawn)
    assert {name for _, name in drawn} == {"armature", "folder", "name", "mesh", "bone"}
    buttons = {call.args[0].removeprefix("rigforge.") for call in layout.operator.mock_calls}
    assert buttons <= set(dir(bpy.ops.rigforge))


INSTALL_AND_EXPORT = """
import os, sys, bpy
package, blend, out = sys.argv[1:]
bpy.ops.extensions.package_install_files(filepath=package, repo="user_default")
assert "bl_ext.user_default.rigforge" in bpy.context.preferences.addons
bpy.ops.wm.open_mainfile(filepath=blend)
bpy.context.scene.rigforge.folder = out
assert bpy.ops.rigforge.export() == {"FINISHED"}
bpy.ops.preferences.addon_disable(module="bl_ext.user_default.rigforge")
assert not hasattr(bpy.context.scene, "rigforge")
os._exit(0)
"""


def test_the_extension_installs_from_its_zip_and_exports(tmp_path):
    package = tmp_path / "rigforge.zip"
    packed = python(SCRIPT.with_name("pack_extension.py"), package)
    assert packed.returncode == 0, packed.stderr
    mark_sword_and_fist(scenes.arm())
    blend, user = saved(tmp_path / "hero.blend"), tmp_path / "user"
    user.mkdir()
    done = python(
        "-c", INSTALL_AND_EXPORT, package, blend, tmp_path, BLENDER_USER_RESOURCES=str(user)
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert describe(tmp_path / "Arm.rfrig")["strikers"] == MARKED
    assert names(describe(tmp_path / "Arm.fbx")["clips"]) == ["Swing"]
