"""Valgrind: the system's, or else conda-forge's."""

import shutil
import sys
import sysconfig
from functools import partial
from pathlib import Path

from ..host import UnavailableError, output_of
from . import conda, debian
from .folder import installed


def command() -> list[str | Path]:
    if sys.platform != "linux":
        raise UnavailableError("valgrind runs on Linux")
    if found := shutil.which("valgrind"):
        return [found]
    program = conda.environment("valgrind", {"valgrind": "3"}) / "bin/valgrind"
    if not shutil.which("dpkg-query"):
        return [program]
    # It cannot start without the symbols that Debian strips from the loader.
    version = output_of("dpkg-query", "--show", "--showformat=${Version}", "libc-bin")
    symbols = installed("libc-symbols", f"libc6-dbg {version}", partial(_unpack_symbols, version))
    return [program, f"--extra-debuginfo-path={symbols}"]


def _unpack_symbols(version: str, folder: Path) -> None:
    debian.unpack([f"libc6-dbg={version}"], folder)
    # Under an extra path it goes by the library's own folder, and not by the build's id.
    libraries = folder / "usr/lib" / sysconfig.get_config_var("MULTIARCH")
    libraries.mkdir(exist_ok=True)
    for file in list(folder.glob("usr/lib/debug/.build-id/*/*.debug")):
        file.rename(libraries / file.name)
