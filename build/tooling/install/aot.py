"""Mono with its just-in-time compiler off: the nearest thing to IL2CPP that needs no Unity."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from . import nunit
from .dotnet import mono, prefix
from .folder import installed

# What NUnit's console and our tests load.
_SYSTEM = ["Configuration", "Core", "Drawing", "Numerics", "Runtime.Remoting", "Xml"]
_FRAMEWORK = ["mscorlib", "Facades/netstandard", "System", *(f"System.{it}" for it in _SYSTEM)]
# Mono cannot make these at run time, and NUnit uses up its usual store.
_ROOM = "ntrampolines=65536,nrgctx-trampolines=65536,nimt-trampolines=8192"


def compile_folder(folder: Path) -> None:
    """Writes machine code beside each assembly."""
    _compile(folder, _framework())


def run_tests(assembly: Path, *options: str, env: Mapping[str, str]) -> None:
    """As `nunit.run_tests` does. A method that was not compiled is an error."""
    framework = _framework()
    only_compiled = {
        "MONO_ENV_OPTIONS": "--full-aot",
        "MONO_PATH": f"{assembly.parent}:{framework}",
    }
    in_place = ("-domain=None", "-nothread")
    nunit.run_tests(assembly, *in_place, *options, env={**env, **only_compiled}, home=framework)


def _framework() -> Path:
    def install(folder: Path) -> None:
        shutil.copytree(nunit.framework().parent, folder)
        for name in _FRAMEWORK:
            shutil.copy(prefix() / f"lib/mono/4.5/{name}.dll", folder)
        _compile(folder, folder)

    return installed("mono-aot", f"{' '.join(_FRAMEWORK)} {_ROOM}", install)


def _compile(folder: Path, framework: Path) -> None:
    for assembly in sorted([*folder.glob("*.dll"), *folder.glob("*.exe")]):
        mono(f"--aot=full,{_ROOM}", assembly, env={"MONO_PATH": f"{folder}:{framework}"})
