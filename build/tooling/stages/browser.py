"""The HTML report: lints on its scripts and styles, and tests in a real browser."""

import os
import shutil

from ..cargo import TARGET, build_programs
from ..host import UnavailableError, run
from ..install import conda, python
from ..runner import Stage

_CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome"]
_PACKAGES = ["playwright==1.66.1", "pytest==9.2.0"]


def _chromium() -> str:
    """One that is there, or else Debian's, which needs too many libraries to be only unpacked."""
    names = [os.environ.get("RIGFORGE_CHROMIUM", ""), *_CHROMIUM_NAMES]
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        raise UnavailableError("Chromium is missing: install it, or name it in RIGFORGE_CHROMIUM")
    run("apt-get", "-qq", "update")
    packages = ("--no-install-recommends", "chromium", "fonts-dejavu-core")
    run("apt-get", "-qq", "install", *packages, env={"DEBIAN_FRONTEND": "noninteractive"})
    return shutil.which("chromium") or "chromium"


def _lint() -> None:
    prefix = conda.environment("biome", {"biome": "2.4.10"})
    run(prefix / "bin/biome", "ci", "--error-on-warnings")


def _test() -> None:
    env = {"RIGFORGE_CHROMIUM": _chromium(), "RIGFORGE_PROGRAMS": str(TARGET / "debug")}
    interpreter = python.environment("playwright", _PACKAGES)
    build_programs()
    run(interpreter, "-m", "pytest", "--quiet", "-p", "no:cacheprovider", "tests/browser", env=env)


STAGES = [
    Stage("biome", "lints and layout of the report's JavaScript and CSS", _lint),
    Stage("browser", "the HTML report in Chromium", _test),
]
