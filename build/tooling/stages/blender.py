"""The exporter and the extension in real Blender, which PyPI has as the module bpy."""

import os
import platform
from concurrent.futures import ThreadPoolExecutor
from ctypes.util import find_library
from functools import partial
from pathlib import Path

from ..cargo import TARGET, build_programs
from ..host import ROOT, CrashedError, UnavailableError, run
from ..install import conda
from ..install.folder import installed
from ..runner import Stage

# Each release of bpy is built for one Python.
_PYTHON_OF_BPY = {"4.2.23": "3.11", "5.2.3": "3.13"}
_PYTEST = "pytest==9.2.0"
_CRASHES_ALLOWED = 7
# By library: conda-forge's package, and its version.
_DESKTOP_LIBRARIES = {
    "GL": ("libgl", "1"),
    "SM": ("xorg-libsm", "1"),
    "Xfixes": ("xorg-libxfixes", "6"),
    "Xi": ("xorg-libxi", "1"),
    "Xrender": ("xorg-libxrender", "0"),
    "Xxf86vm": ("xorg-libxxf86vm", "1"),
    "xkbcommon": ("libxkbcommon", "1"),
}


def _blender(version: str) -> Path:
    """The interpreter of an environment that has this bpy, and pytest."""
    if platform.system() == "Linux" and platform.machine() != "x86_64":
        raise UnavailableError(f"bpy is not built for Linux on {platform.machine()}")
    python = _PYTHON_OF_BPY[version]
    prefix = conda.environment(f"python-{python}", {"python": python})
    interpreter = "Scripts/python.exe" if os.name == "nt" else "bin/python"

    def install(folder: Path) -> None:
        run(prefix / ("python.exe" if os.name == "nt" else "bin/python"), "-m", "venv", folder)
        pip = (folder / interpreter, "-m", "pip", "--disable-pip-version-check")
        run(*pip, "install", "--quiet", f"bpy=={version}", _PYTEST)

    return installed(f"bpy-{version}", f"bpy=={version} {_PYTEST}", install) / interpreter


def interpreters() -> list[Path]:
    return [_blender(version) for version in _PYTHON_OF_BPY]


def environment() -> dict[str, str]:
    """What bpy needs in order to load. A server or a container lacks a desktop's libraries."""
    if platform.system() != "Linux" or all(map(find_library, _DESKTOP_LIBRARIES)):
        return {}
    prefix = conda.environment("desktop-libraries", dict(_DESKTOP_LIBRARIES.values()))
    return {"LD_LIBRARY_PATH": str(prefix / "lib")}


def _run_past_crashes(command: tuple[str | Path, ...], env: dict[str, str]) -> None:
    """bpy 4.2 now and then crashes where its glTF add-on sets the window's scene, in a process
    that has loaded many files. Only a crash is run again, never a test that failed."""
    for _ in range(_CRASHES_ALLOWED):
        try:
            return run(*command, env=env)
        except CrashedError as crash:
            print(f"{crash}; running it again", flush=True)
    return run(*command, env=env)


def _test(selection: str) -> None:
    blenders = interpreters()
    build_programs()
    programs = {"RIGFORGE_PROGRAMS": str(TARGET / "debug"), **environment()}

    def test(interpreter: Path) -> None:
        options = ("--quiet", "-p", "no:cacheprovider", "-m", selection)
        for file in sorted((ROOT / "tests/blender").glob("test_*.py")):
            if selection != "slow" or "mark.slow" in file.read_text(encoding="utf-8"):
                _run_past_crashes((interpreter, "-m", "pytest", *options, file), programs)

    with ThreadPoolExecutor() as pool:
        list(pool.map(test, blenders))


STAGES = [
    Stage("blender", "the exporter in Blender 4.2 and 5.2", partial(_test, "not slow")),
    Stage("blender-slow", "the same on large characters", partial(_test, "slow"), slow=True),
]
