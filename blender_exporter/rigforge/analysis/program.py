"""Finds and runs the `rigforge` program."""

import json
import os
import shutil
import stat
import subprocess
from pathlib import Path
from typing import Any

from ..messages import ExportError

Json = dict[str, Any]

_BUNDLED = Path(__file__).parents[1] / "bin" / ("rigforge.exe" if os.name == "nt" else "rigforge")
# Windows would flash a console.
_HIDDEN = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def run(*arguments: str | Path) -> Json:
    """What it prints with --json. Bad input is under the key "error"."""
    try:
        command = [_find(), *arguments, "--json"]
        done = subprocess.run(command, capture_output=True, creationflags=_HIDDEN, check=False)
    except OSError as error:
        raise _failure(f"RigForge cannot be started: {error}") from error
    try:
        result: Json = json.loads(done.stdout)
    except ValueError:
        said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise _failure(f"RigForge ended with {done.returncode} and no result: {said}") from None
    return result


def refusal(error: Json) -> ExportError:
    """One of its messages, which ends with the cure."""
    cause, _, cure = error["message"].removesuffix(".").rpartition(". ")
    return ExportError(error["code"], cause, cure)


def _find() -> Path:
    if _BUNDLED.is_file():
        # Blender's installer does not keep a zip's permissions.
        if not os.access(_BUNDLED, os.X_OK):
            _BUNDLED.chmod(_BUNDLED.stat().st_mode | stat.S_IXUSR)
        return _BUNDLED
    if installed := shutil.which("rigforge"):
        return Path(installed)
    cause = "This extension has no RigForge program, and none is on the PATH"
    raise ExportError("program-missing", cause, "Install the extension's zip for this platform")


def _failure(cause: str) -> ExportError:
    return ExportError("program-failed", cause, "Install the extension's zip for this platform")
