"""The Unity package: its layout, its builds, and its tests on Mono with the real library."""

import functools
import shutil
from pathlib import Path

from ..host import ROOT
from ..install import nunit
from ..install.dotnet import dotnet
from ..runner import Stage
from . import native
from .assemblies import PACKAGE, Target, compile_all

PLAY_MODE = {"RIGFORGE_PLAY_MODE": "1"}


def _check_format() -> None:
    folders = [f"{it.relative_to(ROOT)}/" for it in (PACKAGE, ROOT / "tests")]
    dotnet("format", "whitespace", "--folder", "--verify-no-changes", "--include", *folders)


@functools.cache
def editor_build() -> Path:
    folder = native.scratch("editor")
    compile_all(Target(0, is_editor=True), folder, analyze=True)
    return folder


def _compile() -> None:
    editor_build()
    for target in Target(6, is_editor=True), Target(0, is_editor=False), Target(6, is_editor=False):
        compile_all(target, native.scratch("assemblies"))


def furnish(assemblies: Path, package: Path) -> None:
    """Adds what the tests expect. NUnit runs them in the folder of their assembly."""
    shutil.copy(nunit.framework(), assemblies)
    shutil.copytree(native.recorded_fight(), assemblies, dirs_exist_ok=True)
    shutil.copytree(ROOT / "tests/fixtures/import", assemblies / "fixtures")
    (assemblies / "Assets").mkdir()
    (assemblies / "Packages").mkdir()
    (assemblies / "Packages/com.rigforge.unity").symlink_to(package)


def run_all(assemblies: Path, library: dict[str, str], program: Path) -> None:
    """`library` is the environment in which Mono finds it, and `program` the command line."""

    def run(name: str, selection: str, env: dict[str, str]) -> None:
        nunit.run_tests(assemblies / f"RigForge.Tests.{name}.dll", selection, env=env)

    usual = "-exclude=NeedsUnity,NoLibrary"
    run("Editor", usual, library)
    run("Runtime", usual, library | PLAY_MODE)
    run("EndToEnd", usual, library | {"RIGFORGE": str(program)})
    run("EndToEnd", "-include=NoLibrary", dict.fromkeys(library, "") | PLAY_MODE)


def _test() -> None:
    furnish(editor_build(), PACKAGE)
    run_all(editor_build(), native.library_path(), native.LIBRARY_FOLDER / "rigforge")


STAGES = [
    Stage("dotnet-format", "the layout of all C#", _check_format),
    Stage("csharp-build", "the package for editors and players, with the analyzers", _compile),
    Stage("csharp", "the package's tests on Mono, with the real library", _test),
]
