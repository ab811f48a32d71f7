"""The C# tests against the unpacked .tgz: its sources, and its libraries."""

from pathlib import Path

from ..install import aot, nunit
from ..package import dist
from ..package.platforms import LINUX
from ..runner import Stage
from . import artefacts, csharp, native
from .assemblies import Target, compile_all

# These only load a profile and play, so a player's library must do for them.
_REPLAY = "RigForge.Tests.SameHitsAsRustTests"


def _compiled(package: Path) -> Path:
    assemblies = native.scratch("packed")
    compile_all(Target(0, is_editor=True), assemblies, package=package)
    csharp.furnish(assemblies, package)
    return assemblies


def _library(package: Path, folder: str) -> dict[str, str]:
    return {"LD_LIBRARY_PATH": str(package / "Plugins" / folder)}


def _test() -> None:
    package = artefacts.unity_package()
    assemblies = _compiled(package)
    program = next(artefacts.unpacked(dist.program_archive(LINUX)).glob("*/rigforge"))
    csharp.run_all(assemblies, _library(package, "LinuxEditor"), program)
    end_to_end = assemblies / "RigForge.Tests.EndToEnd.dll"
    nunit.run_tests(end_to_end, f"-run={_REPLAY}", env=_library(package, "Linux"))


def _test_ahead_of_time() -> None:
    package = artefacts.unity_package()
    assemblies = _compiled(package)
    aot.compile_folder(assemblies)
    editor = _library(package, "LinuxEditor")
    aot.run_tests(assemblies / "RigForge.Tests.Editor.dll", env=editor)
    aot.run_tests(assemblies / "RigForge.Tests.Runtime.dll", env=editor | csharp.PLAY_MODE)
    aot.run_tests(
        assemblies / "RigForge.Tests.EndToEnd.dll", _REPLAY, env=_library(package, "Linux")
    )


STAGES = [
    Stage("dist-csharp", "the C# tests against the unpacked .tgz", _test, slow=True),
    Stage("dist-aot", "the same, compiled fully ahead of time", _test_ahead_of_time, slow=True),
]
