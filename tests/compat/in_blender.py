"""The extension's names. As a program, with a release's folder, it writes that release's files."""

import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def names():
    import bpy

    lines = set()
    for owner in bpy.types.Object, bpy.types.Scene:
        for group in (it for it in owner.bl_rna.properties if it.identifier.startswith("rigforge")):
            for each in group.fixed_type.properties:
                lines.add(f"{owner.__name__}.{group.identifier}.{each.identifier}: {each.type}")
    lines |= {f"bpy.ops.rigforge.{name}" for name in dir(bpy.ops.rigforge)}
    script = (ROOT / "blender_exporter/rigforge_export.py").read_text(encoding="utf-8")
    lines |= {f"rigforge_export.py {flag}" for flag in re.findall(r'"(--[\w-]+)"', script)}
    return {line for line in lines if ".rna_type" not in line}


def freeze(release):
    import bpy
    import rigforge
    import scenes

    rigforge.register()
    bpy.ops.wm.read_homefile(use_empty=True)
    rig = scenes.imported(ROOT / "assets/fighter/fighter.glb")
    for action in list(bpy.data.actions):
        if action.name not in ("Idle", "Walk_Forward", "Slash"):
            bpy.data.actions.remove(action)
    bpy.data.actions["Slash"].pose_markers.new("Hit").frame = 15
    blade = rig.rigforge_strikers.add()
    blade.name, blade.mesh = "Blade", bpy.data.objects["Sword"]
    fist = rig.rigforge_strikers.add()
    fist.name, fist.bone = "Fist", "LeftHand"
    settings = bpy.context.scene.rigforge
    settings.armature, settings.passport_name = rig, "Props"
    with tempfile.TemporaryDirectory() as folder:
        settings.folder = folder
        bpy.ops.rigforge.export()
        shutil.copy(next(Path(folder).glob("*.rfrig")), release / "fighter.rfrig")
    settings.folder = "Assets"
    # Without the windows, which remember folders of this computer.
    content = {bpy.context.scene, *bpy.data.actions}
    bpy.data.libraries.write(str(release / "fighter.blend"), content, compress=True)
    (release / "blender.txt").write_text("\n".join([*sorted(names()), ""]), encoding="utf-8")


if __name__ == "__main__":
    sys.path[:0] = [str(ROOT / "blender_exporter"), str(ROOT / "tests/blender")]
    with tempfile.TemporaryDirectory() as user_folder:
        os.environ["BLENDER_USER_RESOURCES"] = user_folder
        freeze(Path(sys.argv[1]))
    # bpy 4.2 crashes while Python shuts down if any script has defined a property.
    os._exit(0)
