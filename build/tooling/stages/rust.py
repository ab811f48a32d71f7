"""Layout, lints and tests for the workspace."""

import os
import shutil
import sys
from pathlib import Path

from ..cargo import TARGET, WITHOUT_PHYSX, cargo
from ..host import ROOT, UnavailableError, in_ci, run, succeeds
from ..runner import Stage

_PHYSX = ("--package", "rigforge_physx", "--release")
_USERS_OF_PHYSX = ("--package", "rigforge", "--features", "rigforge/physx")


def _need_component(component: str, subcommand: str) -> None:
    if not succeeds("cargo", subcommand, "--version") and shutil.which("rustup"):
        run("rustup", "component", "add", component)


def _need_cpp_compiler() -> None:
    # On Windows the compiler is not on the PATH, and comes with the linker that Rust needs anyway.
    compilers = [os.environ.get("CXX", "c++"), "g++", "clang++"]
    if sys.platform != "win32" and not any(map(shutil.which, compilers)):
        raise UnavailableError("PhysX needs a C++ compiler")


def _locked() -> list[str]:
    return ["--locked"] if in_ci() else []


def _check_format() -> None:
    _need_component("rustfmt", "fmt")
    cargo("fmt", "--all", "--check")


def _lint(packages: tuple[str, ...] = WITHOUT_PHYSX) -> None:
    _need_component("clippy", "clippy")
    cargo("clippy", *_locked(), *packages, "--all-targets", "--", "--deny", "warnings")


def _test(packages: tuple[str, ...] = WITHOUT_PHYSX) -> None:
    cargo("test", *_locked(), *packages, "--no-fail-fast", "--", "--quiet")


def _lint_physx() -> None:
    _need_cpp_compiler()
    _lint((*_PHYSX, *_USERS_OF_PHYSX))


def _physx_tests() -> tuple[str, ...]:
    _need_cpp_compiler()
    # The program's other tests are the same without PhysX, and have run.
    names = {path.stem for path in (ROOT / "native/physx/tests").glob("*.rs")} | {"phys", "ragdoll"}
    return (*_PHYSX, *_USERS_OF_PHYSX, "--lib", *(f"--test={name}" for name in sorted(names)))


def _test_physx() -> None:
    _test(_physx_tests())


def program_with_physx() -> Path:
    """As its tests build it: other features would compile it again."""
    cargo("test", *_physx_tests(), "--no-run", "--quiet")
    return TARGET / "release" / "rigforge"


STAGES = [
    Stage("rustfmt", "the layout of all Rust", _check_format),
    Stage("clippy", "lints on every crate but the PhysX one", _lint),
    Stage("rust", "the tests of every crate but the PhysX one", _test),
    Stage("clippy-physx", "lints on all that needs PhysX, which builds for minutes", _lint_physx),
    Stage("physx", "the tests that run on PhysX, the program's too", _test_physx),
]
