"""The Unity package: its layout, its builds, and its tests on Mono with the real library."""

import functools
import shutil
from pathlib import Path

from ..host import ROOT
from ..install import nunit
from ..install.dotnet import dotnet
from ..runner import Stage
from . import native
from .assemblies import PACKAGE, STAND_IN, Target, compile_all


def _check_format() -> None:
    folders = [f"{it.relative_to(ROOT)}/" for it in (PACKAGE, STAND_IN, ROOT / "tests/end_to_end")]
    dotnet("format", "whitespace", "--folder", "--verify-no-changes", "--include", *folders)


@functools.cache
def _editor_build() -> Path:
    folder = native.scratch("editor")
    compile_all(Target(0, is_editor=True), folder, analyze=True)
    return folder


def _compile() -> None:
    _editor_build()
    for target in Target(6, is_editor=True), Target(0, is_editor=False), Target(6, is_editor=False):
        compile_all(target, native.scratch("assemblies"))


def _test() -> None:
    assemblies = _editor_build()
    shutil.copy(nunit.framework(), assemblies)
    # NUnit runs tests in the folder of their assembly.
    shutil.copytree(native.recorded_fight(), assemblies, dirs_exist_ok=True)
    for name in "Editor", "EndToEnd":
        assembly = assemblies / f"RigForge.Tests.{name}.dll"
        nunit.run_tests(assembly, "-exclude=NeedsUnity", env=native.library_path())


STAGES = [
    Stage("dotnet-format", "the layout of all C#", _check_format),
    Stage("csharp-build", "the package for editors and players, with the analyzers", _compile),
    Stage("csharp", "the package's tests on Mono, with the real library", _test),
]
