"""What build/package does without a compiler. The slow stages test what it builds."""

import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path

import pytest

from tooling.host import ROOT
from tooling.package import archives, branch, command, unity
from tooling.package.platforms import SHIPPED

FILES = {"rigforge": b"\0\r\n", "docs/Third Party Notices.md": b"one\ntwo\n"}


@pytest.mark.parametrize("suffix", [".tgz", ".zip"])
def test_an_archive_repeats_and_only_its_program_is_executable(tmp_path, suffix):
    first, second = tmp_path / f"first{suffix}", tmp_path / f"second{suffix}"
    archives.write(first, "top", FILES, program="rigforge")
    archives.write(second, "top", dict(reversed(FILES.items())), program="rigforge")
    assert first.read_bytes() == second.read_bytes()
    if suffix == ".zip":
        with zipfile.ZipFile(first) as archive:
            modes = {it.filename: it.external_attr >> 16 & 0o777 for it in archive.infolist()}
    else:
        with tarfile.open(first) as archive:
            modes = {it.name: it.mode for it in archive}
    assert modes == {"top/rigforge": 0o755, "top/docs/Third Party Notices.md": 0o644}


def test_a_failed_write_leaves_the_old_file_alone(tmp_path, monkeypatch):
    def fill_the_disk(file, _):
        file.touch()
        raise OSError("No space left on device")

    (tmp_path / "library").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        archives.replace(tmp_path / "library", b"new")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"library": "old"}


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_a_branch_is_written_anew_beside_the_others_and_clones_byte_for_byte(tmp_path):
    repository = tmp_path / "package.git"
    for name, files in [("old", {"a": b"a"}), ("new", {"stale": b""}), ("new", FILES)]:
        branch.write(repository, name, files)
    for name, files in [("old", {"a": b"a"}), ("new", FILES)]:
        clone = ["git", "clone", "-q", "-c", "core.autocrlf=true", "-b", name, repository, name]
        subprocess.run(clone, cwd=tmp_path, check=True)
        assert {path: (tmp_path / name / path).read_bytes() for path in files} == files
    assert not (tmp_path / "new/stale").exists()


def enabled_on(meta):
    pattern = r"- first:\n +(.*)\n +second:\n +enabled: 1"
    return re.findall(pattern, meta.decode())


def test_each_library_is_enabled_for_one_editor_or_one_player(tmp_path):
    (library := tmp_path / "library").touch()
    players, editors = [], []
    for each in SHIPPED:
        meta = f"Plugins/{each.folder}/{each.library}.meta"
        players += enabled_on(unity.plugin(each, library, for_editor=False)[meta])
        if each.program:
            meta = f"Plugins/{each.folder}Editor/{each.library}.meta"
            settings = unity.plugin(each, library, for_editor=True)[meta]
            assert enabled_on(settings) == ["Editor: Editor"]
            editors += re.findall(r"OS: (\w+)", settings.decode())
    assert editors == ["Windows", "OSX", "Linux"]
    assert players == [
        *(f"Standalone: {name}" for name in ("Win64", "OSXUniversal", "Linux64")),
        *("Android: Android", "iPhone: iOS", "WebGL: WebGL"),
    ]


def test_the_package_takes_no_ignore_file_and_no_library_of_the_checkout():
    names = unity.sources()
    assert {"package.json", "Plugins.meta", "Documentation~/install.md"} <= set(names)
    assert not [name for name in names if re.search(r"(^|/)\.|^Plugins~?/", name)]


def test_a_host_without_cross_compilers_is_told_each_recipe(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    assert command.main(["android", "ios", "--out", str(tmp_path)]) == 1
    said = capsys.readouterr().err
    assert "cannot be built here" in said
    assert re.findall(r"^  (\w+): .*cargo", said, re.MULTILINE) == ["android", "ios"]
    assert not list(tmp_path.iterdir())


def test_the_extension_holds_its_program_and_names_its_platforms(tmp_path):
    (program := tmp_path / "built.exe").write_bytes(b"MZ")
    script, package = ROOT / "blender_exporter/pack_extension.py", tmp_path / "extension.zip"
    options = ["--program", program, "--platforms", "windows-x64"]
    subprocess.run([sys.executable, script, package, *options], check=True)
    with zipfile.ZipFile(package) as archive:
        assert archive.read("bin/rigforge.exe") == b"MZ"
        assert archive.getinfo("bin/rigforge.exe").external_attr >> 16 & 0o777 == 0o755
        manifest = tomllib.loads(archive.read("blender_manifest.toml").decode())
    assert (manifest["platforms"], manifest["id"]) == (["windows-x64"], "rigforge")
