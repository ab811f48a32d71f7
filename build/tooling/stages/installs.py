"""Each way to install RigForge, tried as a user would."""

import json
import os
from pathlib import Path

from ..cargo import cargo
from ..host import ROOT, FailedError, output_of, run
from ..install import emulators
from ..package import binaries, dist
from ..package.platforms import LINUX, WINDOWS
from ..runner import Stage
from . import artefacts, blender, native

_INSTALL_EXTENSION = """
import os, sys, bpy
bpy.ops.extensions.package_install_files(filepath=sys.argv[1], repo="user_default")
is_enabled = "bl_ext.user_default.rigforge" in bpy.context.preferences.addons
os._exit(0 if is_enabled else 1)
"""
_DEMO = ("demo", "--json", "--out", "baked")


def _expect_a_demo(printed: str, folder: Path) -> bytes:
    """Returns the profile that it baked."""
    profiles = list((folder / "baked").glob("*.rfprofile"))
    if not json.loads(printed) or len(profiles) != 1:
        raise FailedError(f"rigforge demo left no profile in {folder}")
    return profiles[0].read_bytes()


def _run_demo(program: Path) -> None:
    empty = native.scratch("empty")
    _expect_a_demo(output_of(program, *_DEMO, cwd=empty), empty)


def _cargo_install() -> None:
    for source in ("--path", ROOT / "native/cli"), ("--git", _as_a_repository()):
        root = native.scratch("cargo-root")
        cargo("install", "--locked", "--root", root, *source)
        _run_demo(root / "bin/rigforge")


def _as_a_repository() -> str:
    """The URL of a copy of the checkout as it stands, committed or not."""
    folder = native.scratch("repository")
    git = ("git", f"--git-dir={folder}", "-c", "user.name=RigForge", "-c", "user.email=none")
    run(*git, "init", "--quiet", "--bare")
    run(*git, f"--work-tree={ROOT}", "add", "--all")
    run(*git, f"--work-tree={ROOT}", "commit", "--quiet", "--no-gpg-sign", "--message=Copy")
    return folder.as_uri()


def _programs() -> None:
    linux, windows = (
        next(artefacts.unpacked(dist.program_archive(it)).glob(f"*/{it.program}"))
        for it in (LINUX, WINDOWS)
    )
    if not os.access(linux, os.X_OK):
        raise FailedError("the command line comes out of its archive without its executable bit")
    on_linux = emulators.on_old_glibc(binaries.OLDEST_GLIBC, linux, *_DEMO)
    on_windows = emulators.on_wine(windows, *_DEMO)
    if _expect_a_demo(on_linux, linux.parent) != _expect_a_demo(on_windows, windows.parent):
        raise FailedError("Linux and Windows baked different profiles")


def _extension() -> None:
    for interpreter in blender.interpreters():
        user = native.scratch("blender")
        env = {**blender.environment(), "BLENDER_USER_RESOURCES": str(user)}
        archive = artefacts.built() / dist.extension_archive(LINUX)
        run(interpreter, "-c", _INSTALL_EXTENSION, archive, env=env)
        program = user / "extensions/user_default/rigforge/bin/rigforge"
        # Blender's installer drops the bit that the zip has.
        program.chmod(0o755)
        run(program, "--version")


STAGES = [
    Stage("dist-programs", "the demo on glibc 2.28 and under Wine", _programs, slow=True),
    Stage("dist-blender", "the extension installs, with its program", _extension, slow=True),
    Stage("cargo-install", "from a path and from git, then the demo", _cargo_install, slow=True),
]
