"""What users saved with each release of the extension, and the names that their scripts use."""

from pathlib import Path

import bpy
import pytest
import scenes

from tests.compat.in_blender import names

RELEASES = sorted((Path(__file__).parents[1] / "compat").glob("*.*.*/"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_releases_file_keeps_its_strikers_and_settings(release):
    rig = scenes.opened(release / "fighter.blend")
    strikers = [(it.name, it.mesh and it.mesh.name, it.bone) for it in rig.rigforge_strikers]
    assert strikers == [("Blade", "Sword", ""), ("Fist", None, "LeftHand")]
    settings = bpy.context.scene.rigforge
    assert (settings.armature, settings.folder, settings.passport_name) == (rig, "Assets", "Props")
    assert set((release / "blender.txt").read_text(encoding="utf-8").splitlines()) <= names()
