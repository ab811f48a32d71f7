"""Writes a release's files and lists into its folder, which has the files from Blender."""

import json
import shutil
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.hardening.caller import Caller
from tests.hardening.library import ROOT, rigforge

from . import surface

# Every key that is not written by default.
SETTINGS = {
    "height_m": 1.8,
    "hit": {
        "strikers": [
            {"name": "Blade", "object": "Sword", "extra_reach_mm": 5},
            {"name": "Fist", "bone": "LeftHand"},
        ],
        "clips": {
            "Idle": {
                "attack": True,
                "windows": [{"striker": "Fist", "start_s": 0.2, "end_s": 0.4}],
            },
            "Slash": {"strikers": ["Blade"], "markers": [{"name": "Hit", "time_s": 0.5}]},
        },
    },
    "loco": {"clips": {"Walk_Forward": {"role": "stride"}, "Idle": {"role": "standing"}}},
    "ragdoll": {"total_mass_kg": 80},
}


def freeze(release):
    shutil.copy(ROOT / "native/ffi/include/rigforge.h", release)
    passport = Path(shutil.copy(ROOT / "tests/fixtures/phys/gallery.passport.json", release))
    shutil.copy(ROOT / "tests/fixtures/phys/bounce.passport.json", release)
    caller, model = Caller(Random(0), 0), release / "fighter.rfrig"
    scene = caller.make("rf_phys_create", *caller.text(passport.read_bytes()), *caller.text({}))
    stamp = caller.read_json("rf_phys_plan", scene)["stamp"]
    (release / "gallery.stamp.json").write_text(json.dumps(stamp) + "\n")

    settings = caller.read("rf_settings_complete", *caller.text(SETTINGS))
    (release / "fighter.rigforge.json").write_bytes(settings)
    with tempfile.TemporaryDirectory() as folder:
        assert rigforge("bake", model, "--no-measure", "--out", folder).returncode == 0
        profile = json.loads(Path(folder, "fighter.rfprofile").read_bytes())
    (release / "fighter.rfprofile").write_text(json.dumps(profile, separators=(",", ":")) + "\n")
    seen = surface.report("inspect", model)
    kept = {key: seen[key] for key in ("name", "bones", "vertices", "meshes", "clips")}
    (release / "fighter.inspect.json").write_text(json.dumps(kept) + "\n")
    for name, lines in surface.LISTS.items():
        (release / name).write_text("\n".join([*sorted(lines(release)), ""]), encoding="utf-8")


if __name__ == "__main__":
    freeze(Path(sys.argv[1]))
