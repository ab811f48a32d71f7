"""Everything that is published."""

import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ..host import ROOT, run
from . import archives, binaries, branch, notices, unity
from .platforms import WINDOWS, Platform

_WORKSPACE = tomllib.loads((ROOT / "Cargo.toml").read_text(encoding="utf-8"))["workspace"]
VERSION: str = _WORKSPACE["package"]["version"]
UNITY_ARCHIVE = f"{unity.NAME}-{VERSION}.tgz"
UNITY_REPOSITORY = f"{unity.NAME}.git"
UNITY_BRANCH = f"unity-{VERSION}"
C_ARCHIVE = f"rigforge-c-{VERSION}.zip"
HEADER = ROOT / "native/ffi/include/rigforge.h"


def program_archive(platform: Platform) -> str:
    return f"rigforge-{VERSION}-{platform.name}.{'zip' if platform is WINDOWS else 'tgz'}"


def extension_archive(platform: Platform) -> str:
    return f"rigforge-blender-{VERSION}-{platform.name}.zip"


def write(folder: Path, platforms: Sequence[Platform]) -> list[Path]:
    """Builds for these platforms, and returns what it wrote into `folder`."""
    for_unity = {**unity.sources(), **unity.with_metas(notices.files())}
    for_c = {**notices.files(), f"include/{HEADER.name}": HEADER.read_bytes()}
    for platform in platforms:
        libraries = {"player": binaries.for_players(platform)}
        if platform.program:
            libraries["editor"], _ = binaries.for_desktops(platform)
        for kind, library in libraries.items():
            for_unity |= unity.plugin(platform, library, for_editor=kind == "editor")
            for_c[f"{platform.name}/{kind}/{platform.built_as}"] = library.read_bytes()

    archives.write(folder / UNITY_ARCHIVE, "package", for_unity)
    branch.write(folder / UNITY_REPOSITORY, UNITY_BRANCH, for_unity)
    archives.write(folder / C_ARCHIVE, Path(C_ARCHIVE).stem, for_c)
    written = [folder / name for name in (UNITY_ARCHIVE, UNITY_REPOSITORY, C_ARCHIVE)]
    for desktop in (platform for platform in platforms if platform.program):
        written += [_write_program(folder, desktop), _write_extension(folder, desktop)]
    return written


def _write_program(folder: Path, platform: Platform) -> Path:
    archive, (_, program) = folder / program_archive(platform), binaries.for_desktops(platform)
    files = {**notices.files(), program.name: program.read_bytes()}
    archives.write(archive, archive.stem, files, program=program.name)
    return archive


def _write_extension(folder: Path, platform: Platform) -> Path:
    archive, (_, program) = folder / extension_archive(platform), binaries.for_desktops(platform)
    with TemporaryDirectory() as scratch:
        page = Path(scratch, notices.NAME)
        page.write_bytes(notices.files()[notices.NAME])
        options = (f"--program={program}", f"--notices={page}", "--platforms", *platform.blender)
        run(sys.executable, ROOT / "blender_exporter/pack_extension.py", archive, *options)
    return archive
