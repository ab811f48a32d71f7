"""The HTML report: lints on its scripts and styles, and tests in a real browser."""

from ..cargo import TARGET, build_programs
from ..host import run
from ..install import chromium, conda, python
from ..runner import Stage

_PACKAGES = ["playwright==1.66.1", "pytest==9.2.0"]


def _lint() -> None:
    prefix = conda.environment("biome", {"biome": "2.4.10"})
    run(prefix / "bin/biome", "ci", "--error-on-warnings")


def _test() -> None:
    env = {"RIGFORGE_CHROMIUM": str(chromium.program()), "RIGFORGE_PROGRAMS": str(TARGET / "debug")}
    interpreter = python.environment("playwright", _PACKAGES)
    build_programs()
    run(interpreter, "-m", "pytest", "--quiet", "-p", "no:cacheprovider", "tests/browser", env=env)


STAGES = [
    Stage("biome", "lints and layout of the report's JavaScript and CSS", _lint),
    Stage("browser", "the HTML report in Chromium", _test),
]
