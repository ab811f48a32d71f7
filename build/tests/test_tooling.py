"""build/test reports what happened, and its cache survives a broken install."""

import os
import sys
from pathlib import Path

import pytest

from tooling.cargo import take_over
from tooling.host import ROOT, FailedError, UnavailableError, run
from tooling.install import folder
from tooling.runner import Stage, main
from tooling.stages.python import python_files


def lacks_a_compiler():
    raise UnavailableError("no compiler")


STAGES = [
    Stage("failing", "", lambda: run(sys.executable, "-c", "raise SystemExit(3)")),
    Stage("missing", "", lambda: run("rigforge-no-such-program")),
    Stage("broken", "", lambda: 1 / 0),
    Stage("good", "", lambda: run(sys.executable, "-c", "")),
    Stage("foreign", "", lacks_a_compiler),
    Stage("long", "", lambda: None, slow=True),
]


@pytest.mark.parametrize(
    ("arguments", "ci", "status", "last_line"),
    [
        ([], "", 1, "1 passed, 3 failed, 1 skipped"),
        (["--full"], "", 1, "2 passed, 3 failed, 1 skipped"),
        (["good", "long"], "true", 0, "2 passed, 0 failed"),
        (["good", "foreign"], "", 0, "1 passed, 0 failed, 1 skipped"),
        (["good", "foreign"], "true", 1, "1 passed, 1 failed"),
        (["--list"], "", 0, "long      (slow)"),
    ],
)
def test_status_and_last_line(arguments, ci, status, last_line, monkeypatch, capsys):
    monkeypatch.setenv("CI", ci)
    assert main(STAGES, arguments) == status
    assert capsys.readouterr().out.splitlines()[-1] == last_line


def test_an_unknown_stage_is_a_usage_error(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(STAGES, ["goof"])
    assert "no stage is called goof" in capsys.readouterr().err


def test_a_tool_is_installed_again_only_when_unfinished_or_changed(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "CACHE", tmp_path / "cache")
    installs = []

    def interrupted(place):
        place.mkdir()
        raise KeyboardInterrupt

    def install(place):
        place.mkdir()
        installs.append(place)

    with pytest.raises(KeyboardInterrupt):
        folder.installed("tool", "1.0", interrupted)
    for recipe, count in [("1.0", 1), ("1.0", 1), ("2.0", 2)]:
        folder.installed("tool", recipe, install)
        assert len(installs) == count


def test_a_folder_of_the_users_is_never_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "CACHE", tmp_path)
    (tmp_path / "tool" / "theirs").mkdir(parents=True)
    with pytest.raises(FailedError, match="not made by RigForge"):
        folder.installed("tool", "1.0", Path.mkdir)
    assert (tmp_path / "tool" / "theirs").exists()


@pytest.mark.parametrize("has_own_builds", [False, True])
def test_another_checkout_keeps_the_builds_of_equal_files_only(tmp_path, has_own_builds):
    def checkout(name, texts):
        (tmp_path / name / "native").mkdir(parents=True)
        for file, text in texts.items():
            (tmp_path / name / "native" / file).write_text(text)
            os.utime(tmp_path / name / "native" / file, (1, 1))
        return tmp_path / name

    first = checkout("first", {"same.rs": "a", "page.js": "b"})
    second = checkout("second", {"same.rs": "a", "page.js": "c", "new.rs": "d"})
    if has_own_builds:
        (second / "target").mkdir()
    take_over(tmp_path / "builds", first)
    os.utime(first / "native/same.rs", (5, 5))
    take_over(tmp_path / "builds", second)
    times = {file.name: file.stat().st_mtime for file in second.glob("native/*")}
    assert min(times["page.js"], times["new.rs"]) > 5
    assert times["same.rs"] > 5 if has_own_builds else times["same.rs"] == 5


def test_no_crate_embeds_the_path_of_its_checkout():
    sources = list(ROOT.glob("native/**/*.rs"))
    assert sources
    assert [it for it in sources if 'env!("CARGO_MANIFEST_DIR")' in it.read_text("utf-8")] == []


def test_scripts_without_an_extension_count_as_python(tmp_path):
    (tmp_path / "target").mkdir()
    files = {"a.py": "", "b": "#!/usr/bin/env python3\n", "c": "#!/bin/sh\n", "target/d.py": ""}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert list(python_files(tmp_path)) == [Path("a.py"), Path("b")]
