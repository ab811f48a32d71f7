"""The native library as its callers get it, and the C program that uses its header."""

import functools
import os
import shutil
import sys
import tempfile
from pathlib import Path

from ..cargo import TARGET, build_programs, cargo
from ..host import ROOT, UnavailableError, run
from ..runner import Stage

LIBRARY_FOLDER = TARGET / "debug"
HEADERS = ROOT / "native/ffi/include"
_SCRATCH = tempfile.TemporaryDirectory(prefix="rigforge-")


def scratch(name: str) -> Path:
    """A new folder that lasts until build/test ends."""
    return Path(tempfile.mkdtemp(prefix=f"{name}-", dir=_SCRATCH.name))


def library_path() -> dict[str, str]:
    """The environment in which programs find the library."""
    return dict.fromkeys(["LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"], str(LIBRARY_FOLDER))


@functools.cache
def recorded_fight() -> Path:
    """Builds the library, and returns a folder with the fighter's profile and a fight in Rust."""
    build_programs()
    folder = scratch("fight")
    run(LIBRARY_FOLDER / "examples" / "record_fight", folder)
    return folder


def compile_c(source: Path, *options: str) -> Path:
    """A program that is linked to the library, which must have been built."""
    compiler = shutil.which(os.environ.get("CC", "cc"))
    if sys.platform == "win32" or compiler is None:
        raise UnavailableError("the C program needs a compiler called cc")
    program = scratch("c") / source.stem
    strict = ("-std=c99", "-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror")
    library = (f"-L{LIBRARY_FOLDER}", "-lrigforge_native")
    run(compiler, *strict, *options, f"-I{HEADERS}", source, *library, "-o", program)
    return program


def _run_c_program() -> None:
    profile = recorded_fight() / "fighter.rfprofile"
    run(compile_c(ROOT / "tests/end_to_end/swing.c"), profile, env=library_path())


def _check_player_build() -> None:
    without_baking = ("--package", "rigforge_native", "--no-default-features")
    cargo("clippy", *without_baking, "--", "--deny", "warnings")


STAGES = [
    Stage("c", "a C program against the header and the library", _run_c_program),
    Stage("player-library", "lints on the library without baking", _check_player_build),
]
