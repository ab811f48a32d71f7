"""This computer's libraries, built with the user's own Rust into the checkout's package."""

import platform
from pathlib import Path

from ..cargo import TARGET, cargo
from ..host import FailedError, UnavailableError
from . import archives, unity
from .platforms import LINUX, MACOS, WINDOWS, Platform

_EDITORS = {
    ("Windows", "AMD64"): WINDOWS,
    ("Darwin", "arm64"): MACOS,
    ("Darwin", "x86_64"): MACOS,
    ("Linux", "x86_64"): LINUX,
}


def install() -> list[Path]:
    """Returns the libraries: the editor's and the players'."""
    host, installed = _host(), []
    for for_editor in True, False:
        features = [] if for_editor else ["--no-default-features"]
        cargo("build", "--profile", "dist", "--package", "rigforge_native", *features)
        files = unity.plugin(host, TARGET / "dist" / host.built_as, for_editor=for_editor)
        for name, content in files.items():
            _replace(unity.SOURCE / name, content)
        installed += [unity.SOURCE / name for name in files if not name.endswith(".meta")]
    return installed


def _host() -> Platform:
    system = platform.system(), platform.machine()
    if system not in _EDITORS:
        raise UnavailableError(f"The package has no import settings for {' on '.join(system)}")
    return _EDITORS[system]


def _replace(file: Path, content: bytes) -> None:
    try:
        archives.replace(file, content)
    except PermissionError as error:
        raise FailedError(f"{file} cannot be replaced. Close Unity, and try again") from error
