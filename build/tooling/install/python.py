"""Python packages, each set in a virtual environment of its own."""

import importlib.util
import os
import platform
import sys
from collections.abc import Sequence
from pathlib import Path

from ..host import run
from . import debian
from .folder import installed

_TOOLS = ["mypy==2.5.0", "pytest==9.2.0", "ruff==0.17.8"]


def environment(name: str, requirements: Sequence[str]) -> Path:
    """The interpreter of an environment that has these packages."""
    interpreter = "Scripts/python.exe" if os.name == "nt" else "bin/python"

    def install(folder: Path) -> None:
        if importlib.util.find_spec("ensurepip"):
            run(sys.executable, "-m", "venv", folder)
            pip: tuple[str | Path, ...] = ("-m", "pip")
        else:
            run(sys.executable, "-m", "venv", "--without-pip", folder)
            pip = (_debians_pip(),)
        options = ("--quiet", "--disable-pip-version-check")
        run(folder / interpreter, *pip, "install", *options, *requirements)

    recipe = f"{' '.join(requirements)} for Python {platform.python_version()} at {sys.base_prefix}"
    return installed(name, recipe, install) / interpreter


def _debians_pip() -> Path:
    """Debian and Ubuntu leave pip out of Python. It runs straight from its wheel."""
    package = "python3-pip-whl"
    folder = installed("pip", package, lambda place: debian.unpack([package], place))
    return next(folder.rglob("pip-*.whl")) / "pip"


def tool(name: str, *arguments: str | Path) -> None:
    """Runs ruff, mypy or pytest."""
    run(environment("python-tools", _TOOLS), "-m", name, *arguments)
