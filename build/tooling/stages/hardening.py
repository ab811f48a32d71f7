"""Bad input, long runs, full disks and large models, against the built programs."""

import shutil
import sys
from functools import partial
from pathlib import Path

from ..cargo import build_programs
from ..host import ROOT, UnavailableError, run
from ..install import nunit, python, valgrind
from ..runner import Stage
from . import csharp, native

_PACKAGES = ["cffi==2.0.0", "pytest==9.2.0"]
PYTEST = ("pytest", "--quiet", "-p", "no:cacheprovider")


def run_module(*arguments: str | Path, env: dict[str, str] | None = None) -> None:
    """Runs a Python module that calls the library through its header."""
    if sys.platform == "win32":
        raise UnavailableError("these tests need fork and resource limits")
    interpreter = python.environment("hardening", _PACKAGES)
    build_programs()
    programs = {"RIGFORGE_PROGRAMS": str(native.LIBRARY_FOLDER)}
    run(interpreter, "-m", *arguments, env=programs | (env or {}))


def _run_under_valgrind() -> None:
    checker = valgrind.command()
    strict = (
        "--error-exitcode=9",
        "--leak-check=full",
        "--errors-for-leak-kinds=definite,indirect",
    )
    profile = native.recorded_fight() / "fighter.rfprofile"
    swing = [native.compile_c(ROOT / "tests/end_to_end/swing.c"), profile]
    for program in [swing, *map(c_program_of, ROOT.glob("tests/compat/*.*.*/"))]:
        run(*checker, *strict, *program, env=native.library_path())


def c_program_of(release: Path) -> list[Path]:
    """With its arguments. It includes the header beside it, and not today's."""
    program = native.compile_c(release / "program.c")
    return [program, release / "fighter.rfprofile", release / "gallery.passport.json"]


def _fuzz_json() -> None:
    shutil.copy(nunit.framework(), csharp.editor_build())
    tests = csharp.editor_build() / "RigForge.Tests.EndToEnd.dll"
    nunit.run_tests(tests, "-run=RigForge.Tests.JsonFuzzTests", env={"RIGFORGE_FUZZ_S": "600"})


_TESTS = (*PYTEST, "tests/hardening", "-m")
STAGES = [
    Stage(
        "hardening",
        "seeded bad input to every parser and export, and failed writes",
        partial(run_module, *_TESTS, "not slow"),
    ),
    Stage(
        "endurance",
        "a million steps, and ten times the usual sizes",
        partial(run_module, *_TESTS, "slow"),
        slow=True,
    ),
    Stage("valgrind", "the C programs under valgrind", _run_under_valgrind, slow=True),
    Stage(
        "fuzz",
        "ten CPU-minutes of bad input for each target",
        partial(run_module, "tests.hardening.fuzz"),
        slow=True,
    ),
    Stage("fuzz-json", "the same for the C# reader of JSON", _fuzz_json, slow=True),
]
