"""A write that fails leaves the folder as it was."""

import os
import resource
import shutil
import signal
import tempfile
from pathlib import Path

import pytest

from tests.hardening import fighter
from tests.hardening.library import BAD_INPUT, PROGRAMS, ROOT, rigforge

NOBODY = 65534


def content(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def room_for(size):
    """A file that outgrows the limit fails in mid-write, as on a full disk."""

    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return limit


@pytest.fixture(params=["bake", "phys"])
def second_run(request):
    """A folder with the files of one run, and the arguments of a run that would change them."""
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        home.chmod(0o755)
        if request.param == "bake":
            (home / "fighter.glb").write_bytes(fighter.small_glb())
            first, change = ["bake", home / "fighter.glb", "--no-measure"], ["--scale", 2]
        else:
            passport = shutil.copy(ROOT / "tests/fixtures/phys/gate.passport.json", home)
            first, change = ["phys", passport], ["--solver", "tgs"]
        assert rigforge(*first, "--out", home / "out").returncode == 0
        yield home / "out", [*first, *change, "--out", home / "out"]


def assert_write_failed(ended):
    assert (ended.returncode, b"write-failed" in ended.stderr) == (BAD_INPUT, True), ended.stderr


def test_a_full_disk_loses_nothing(second_run):
    folder, arguments = second_run
    before = content(folder)
    *_, second_largest, largest = sorted(map(len, before.values()))
    # With the last of these, all files but one fit.
    for size in 0, 1000, (second_largest + largest) // 2:
        assert_write_failed(rigforge(*arguments, preexec_fn=room_for(size)))
        assert content(folder) == before
    assert rigforge(*arguments).returncode == 0
    assert content(folder) != before


def test_a_read_only_folder_loses_nothing(second_run):
    folder, arguments = second_run
    before = content(folder)
    folder.chmod(0o555)
    # Permissions do not bind root, and another user may not reach the program where it is built.
    program = shutil.copy(PROGRAMS / "rigforge", folder.parent)
    user = NOBODY if os.geteuid() == 0 else None
    assert_write_failed(rigforge(*arguments, executable=program, user=user))
    assert content(folder) == before
