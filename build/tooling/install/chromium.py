"""A Chromium for tests: one that is there, or else Debian's, unpacked without root."""

import os
import shlex
import shutil
from pathlib import Path

from ..host import UnavailableError
from . import debian
from .folder import installed

_NAMES = ["chromium", "chromium-browser", "google-chrome"]
_PACKAGES = ["chromium", "fonts-dejavu-core"]
_LAUNCHER = """#!/bin/sh
home=%s
for folder in "$home"/lib/*-gnu "$home"/usr/lib/*-gnu "$home"/usr/lib/*-gnu/pulseaudio; do
    export LD_LIBRARY_PATH="$folder${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
FONTCONFIG_FILE="$home/fonts.conf" exec "$home/usr/lib/chromium/chromium" "$@"
"""
_FONTS = """<fontconfig>
<dir prefix="relative">usr/share/fonts</dir><dir>/usr/share/fonts</dir>
<cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>
"""


def program() -> Path:
    names = [os.environ.get("RIGFORGE_CHROMIUM", ""), *_NAMES]
    if found := next(filter(None, map(shutil.which, names)), None):
        return Path(found)
    if not shutil.which("apt-get"):
        raise UnavailableError("Chromium is missing: install it, or name it in RIGFORGE_CHROMIUM")
    return installed("chromium", " ".join(_PACKAGES), _install) / "launch"


def _install(folder: Path) -> None:
    debian.unpack_with_dependencies(_PACKAGES, folder)
    if not (folder / "usr/lib/chromium/chromium").exists():
        raise UnavailableError("apt-get has no Chromium: install one, or set RIGFORGE_CHROMIUM")
    (folder / "fonts.conf").write_text(_FONTS, encoding="utf-8")
    (folder / "launch").write_text(_LAUNCHER % shlex.quote(str(folder)), encoding="utf-8")
    (folder / "launch").chmod(0o755)
