"""Lints and types for all Python in the checkout, and the tests of these scripts."""

import os
from collections.abc import Iterator
from pathlib import Path

from ..host import ROOT
from ..install.python import tool
from ..runner import Stage

# What builds and Unity write into the checkout.
_NOT_OURS = {"Library", "Temp", "bin", "dist", "obj", "target"}


def python_files(root: Path = ROOT) -> Iterator[Path]:
    """Relative to `root`. Scripts without an extension are found by their first line."""
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = sorted(
            name for name in subfolders if not name.startswith(".") and name not in _NOT_OURS
        )
        files = (Path(folder, name) for name in sorted(names))
        yield from (file.relative_to(root) for file in files if _is_python(file))


def _is_python(file: Path) -> bool:
    if file.suffix:
        return file.suffix in {".py", ".pyi"}
    with file.open("rb") as content:
        first_line = content.readline(100)
    return first_line.startswith(b"#!") and b"python" in first_line


def _lint() -> None:
    tool("ruff", "check", *python_files())


def _check_format() -> None:
    tool("ruff", "format", "--diff", *python_files())


def _check_types() -> None:
    tool("mypy", "--strict", *(file for file in python_files() if "tests" not in file.parts))


def _test_scripts() -> None:
    tool("pytest", "--quiet", "build/tests")


STAGES = [
    Stage("ruff", "lints on all Python", _lint),
    Stage("ruff-format", "the layout of all Python", _check_format),
    Stage("mypy", "strict types on Python source, without its tests", _check_types),
    Stage("build-scripts", "the tests of build/ itself", _test_scripts),
]
