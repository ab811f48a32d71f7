"""Python packages, each set in a virtual environment of its own."""

import os
import platform
import sys
from collections.abc import Sequence
from pathlib import Path

from ..host import run
from .folder import installed

_TOOLS = ["mypy==2.5.0", "pytest==9.2.0", "ruff==0.17.8"]


def environment(name: str, requirements: Sequence[str]) -> Path:
    """The interpreter of an environment that has these packages."""
    interpreter = "Scripts/python.exe" if os.name == "nt" else "bin/python"

    def install(folder: Path) -> None:
        run(sys.executable, "-m", "venv", folder)
        pip = (folder / interpreter, "-m", "pip", "--disable-pip-version-check")
        run(*pip, "install", "--quiet", *requirements)

    recipe = f"{' '.join(requirements)} for Python {platform.python_version()} at {sys.base_prefix}"
    return installed(name, recipe, install) / interpreter


def tool(name: str, *arguments: str | Path) -> None:
    """Runs ruff, mypy or pytest."""
    run(environment("python-tools", _TOOLS), "-m", name, *arguments)
