"""Today's build against each release. `build/test compat` runs these, and the programs."""

import json
from random import Random

import pytest

from tests.compat import surface
from tests.hardening.caller import Caller
from tests.hardening.library import HEADER

pytestmark = pytest.mark.parametrize("release", surface.RELEASES, ids=lambda folder: folder.name)


def lost(stored, now, path=""):
    """The places of the stored values that are gone or changed. New keys are allowed."""
    if isinstance(stored, dict) and isinstance(now, dict):
        pairs = [(key, each, now.get(key)) for key, each in stored.items()]
    elif isinstance(stored, list) and isinstance(now, list) and len(stored) == len(now):
        pairs = zip(range(len(now)), stored, now, strict=True)
    else:
        return [] if stored == now else [path]
    return [place for key, *values in pairs for place in lost(*values, f"{path}/{key}")]


def assert_whole(stored_bytes, now):
    stored = json.loads(stored_bytes)
    stored.pop("version", None)
    assert lost(stored, now) == []
    assert lost(stored | {"a key": 1}, now) == ["/a key"]


@pytest.fixture
def caller():
    return Caller(Random(0), 0)


@pytest.mark.parametrize("name", surface.LISTS)
def test_all_that_was_offered_still_is(release, name):
    frozen = set((release / name).read_text(encoding="utf-8").splitlines())
    assert len(frozen) > 10
    assert sorted(frozen - surface.LISTS[name](release)) == []


def test_the_header_keeps_its_declarations(release):
    frozen = surface.declarations((release / "rigforge.h").read_text(encoding="utf-8"))
    assert frozen - surface.declarations(HEADER) == set()
    wider = HEADER.replace("float radius;", "double radius;")
    assert frozen - surface.declarations(wider) != set()


def test_the_rig_opens_whole(release):
    now = surface.report("inspect", release / "fighter.rfrig")
    assert_whole((release / "fighter.inspect.json").read_bytes(), now)


def test_the_settings_open_whole(release, caller):
    stored = (release / "fighter.rigforge.json").read_bytes()
    assert_whole(stored, caller.read_json("rf_settings_complete", *caller.text(stored)))


def test_the_profile_opens_whole(release, caller):
    stored = (release / "fighter.rfprofile").read_bytes()
    assert json.loads(stored).keys() >= {"hit", "loco", "ragdoll"}
    profile = caller.make("rf_profile_load", *caller.text(stored))
    # This is the one function that writes a loaded profile again.
    assert_whole(stored, caller.read_json("rf_loco_keep_map", profile, profile))


def test_the_passport_and_its_stamp_open(release, caller):
    stored = (release / "gallery.passport.json").read_bytes()
    request = {"stamp": json.loads((release / "gallery.stamp.json").read_bytes())}
    scene = caller.make("rf_phys_create", *caller.text(stored), *caller.text(request))
    set_up = caller.read_json("rf_phys_plan", scene)
    names = [[body["name"] for body in it["bodies"]] for it in (json.loads(stored), set_up["plan"])]
    assert names[0] == names[1]
    # Better rules may ask for a new set-up, but the passport must be known as the same export.
    assert set_up["stale"] is None or "another version" in set_up["stale"]["message"]
