"""The first seeds of each target, and the fuzzer's own eyes."""

import os
import signal
from random import Random

import pytest

from tests.hardening import editor, fuzz, targets
from tests.hardening.caller import Caller, assert_finite
from tests.hardening.library import EXPORTS, ffi


@pytest.mark.parametrize("name", targets.TARGETS)
def test_spoiled_input_is_refused_or_played(name):
    tally = fuzz.run(targets.TARGETS[name], range(12))
    assert tally.findings == []
    assert tally.accepted > 0


def test_the_targets_reach_the_work_of_every_export():
    caller, (rig, *_) = Caller(Random(0), 0), targets.baked()
    targets.bookkeeping(caller)
    caller.read("rf_settings_complete", *caller.text(b""))
    hit, *_ = targets.play(caller, editor.bake(caller, rig), 400)
    editor.survey(caller, hit.profile, hit.description, 1000)
    editor.check_ragdoll(caller, hit.profile, rig, 1)
    editor.write_page(caller)
    editor.fit_sword(caller)
    for passport in targets.PASSPORTS:
        editor.rebuild(caller, passport, passport)
    assert EXPORTS - caller.succeeded == set()


def test_a_crash_a_hang_and_a_nan_are_findings(monkeypatch):
    def crash(*_):
        os.kill(os.getpid(), signal.SIGKILL)

    def hang(*_):
        while True:
            pass

    def nan(*_):
        assert_finite("a point", ffi.new("RfVec3[]", [(0, float("nan"), 0)]))

    monkeypatch.setattr(fuzz, "MOST_CPU_S", 1)
    for target, words in (crash, "Killed"), (hang, "time"), (nan, "a point.y is not finite"):
        (finding,) = fuzz.run(target, [0]).findings
        assert words in finding
