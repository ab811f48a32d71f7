"""Mono with its just-in-time compiler off: the nearest thing to IL2CPP that needs no Unity."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from ..host import ROOT
from . import nunit
from .dotnet import mono, prefix
from .folder import installed

_RUNNER = ROOT / "tests/aot/Runner.cs"
# What NUnit and our tests load.
_SYSTEM = ["Configuration", "Core", "Drawing", "Numerics", "Security", "Xml"]
_FRAMEWORK = ["mscorlib", "Facades/netstandard", "Mono.Security", "System"]
_FRAMEWORK += [f"System.{name}" for name in _SYSTEM]
_NUNIT = ["nunit.core.dll", "nunit.core.interfaces.dll"]
# Mono cannot make these at run time, and NUnit uses up its usual store.
_ROOM = ",".join(f"n{kind}trampolines=32768" for kind in ("", "rgctx-", "imt-", "gsharedvt-"))


def compile_folder(folder: Path) -> None:
    """Adds the runner, and writes machine code beside each assembly."""
    framework = _framework()
    references = (f"-reference:{framework / name}" for name in _NUNIT)
    mono(prefix() / "lib/mono/4.5/mcs.exe", *references, f"-out:{folder / 'Runner.exe'}", _RUNNER)
    _compile(folder, framework)


def run_tests(assembly: Path, *fixture: str, env: Mapping[str, str]) -> None:
    """Those that need no Unity, or one fixture's. A method that was not compiled is an error."""
    places = {"MONO_PATH": f"{assembly.parent}:{_framework()}"}
    mono("--full-aot", assembly.with_name("Runner.exe"), assembly, *fixture, env={**env, **places})


def _framework() -> Path:
    def install(folder: Path) -> None:
        folder.mkdir()
        for name in _NUNIT:
            shutil.copy(nunit.framework().with_name(name), folder)
        for name in _FRAMEWORK:
            shutil.copy(prefix() / f"lib/mono/4.5/{name}.dll", folder)
        _compile(folder, folder)

    return installed("mono-aot", f"{' '.join(_FRAMEWORK)} {_ROOM}", install)


def _compile(folder: Path, framework: Path) -> None:
    for assembly in sorted([*folder.glob("*.dll"), *folder.glob("*.exe")]):
        mono(f"--aot=full,{_ROOM}", assembly, env={"MONO_PATH": f"{folder}:{framework}"})
