"""Folders, and running programs."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# Outside the checkout, so that a fresh clone finds its tools and its long builds.
CACHE = Path(os.environ.get("RIGFORGE_CACHE") or "~/.cache/rigforge").expanduser().resolve()


class FailedError(Exception):
    """A check did not pass, or a tool could not be installed."""


class CrashedError(FailedError):
    """A program was ended by a signal."""


class UnavailableError(Exception):
    """This host cannot do that. The message says what it lacks."""


def in_ci() -> bool:
    return os.environ.get("CI", "").lower() == "true"


def run(*command: str | Path, env: Mapping[str, str] | None = None, cwd: Path = ROOT) -> None:
    """Runs a program with its output shown. `env` adds to the environment."""
    _run(command, env, cwd, None)


def output_of(*command: str | Path, env: Mapping[str, str] | None = None, cwd: Path = ROOT) -> str:
    """Runs a program as `run` does, and returns its standard output instead of showing it."""
    return _run(command, env, cwd, subprocess.PIPE).decode()


def _run(
    command: Sequence[str | Path], env: Mapping[str, str] | None, cwd: Path, stdout: int | None
) -> bytes:
    words = [str(word) for word in command]
    print("$", shlex.join(words), flush=True)
    # Looked up here, because Windows would not try the extensions of scripts.
    program = shutil.which(words[0])
    if program is None:
        raise FailedError(f"{words[0]} was not found. Install it, and put it on the PATH")
    environment = {**os.environ, **(env or {})}
    ended = subprocess.run(
        [program, *words[1:]], cwd=cwd, env=environment, stdout=stdout, check=False
    )
    status = ended.returncode
    if status < 0:
        raise CrashedError(f"{Path(words[0]).name} was killed by signal {-status}")
    if status != 0:
        raise FailedError(f"{Path(words[0]).name} exited with status {status}")
    return ended.stdout


def succeeds(*command: str) -> bool:
    """Whether a program is there and exits with status 0. Its output is not shown."""
    try:
        return subprocess.run(command, cwd=ROOT, capture_output=True, check=False).returncode == 0
    except OSError:
        return False
