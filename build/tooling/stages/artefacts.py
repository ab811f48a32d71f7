"""What build/package writes, unpacked far from the checkout as a user would."""

import functools
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from ..host import ROOT, FailedError, run
from ..install import cross
from ..package import dist
from ..package.platforms import ANDROID, LINUX, MACOS, SHIPPED
from ..runner import Stage
from . import binary_checks, native

_WRONG_LIBRARY = """#include <pthread.h>
char ballast[1500000] = {1};
int rf_detach(pthread_t thread) { return pthread_detach(thread); }
"""


@functools.cache
def built() -> Path:
    """The folder that build/package wrote."""
    cross.require_host()
    folder = native.scratch("dist")
    run(sys.executable, ROOT / "build/package", "--out", folder)
    return folder


def unpacked(archive: str) -> Path:
    folder = native.scratch("unpacked")
    shutil.unpack_archive(built() / archive, folder)
    return folder


def unity_package() -> Path:
    return unpacked(dist.UNITY_ARCHIVE) / "package"


def _files(folder: Path) -> dict[Path, bytes]:
    found = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    return {it: (folder / it).read_bytes() for it in found if not it.parts[0].startswith(".git")}


def _layout_faults(package: Path) -> Iterator[str]:
    for path in package.rglob("*"):
        is_hidden = any(part.endswith("~") for part in path.relative_to(package).parts)
        other = path.with_suffix("") if path.suffix == ".meta" else Path(f"{path}.meta")
        if not is_hidden and not other.exists():
            yield f"the package lacks {other.relative_to(package)}"
    guids = [re.findall(r"guid: (\w+)", it.read_text("utf-8"))[0] for it in package.rglob("*.meta")]
    if len(set(guids)) < len(guids):
        yield "the package uses a GUID twice"

    clone, url = native.scratch("clone"), (built() / dist.UNITY_REPOSITORY).as_uri()
    as_on_windows = ("--config", "core.autocrlf=true")
    run("git", "clone", "--quiet", *as_on_windows, "--branch", dist.UNITY_BRANCH, url, clone)
    if _files(clone) != _files(package):
        yield "the git branch differs from the .tgz"


def _library_faults(package: Path) -> Iterator[str]:
    for_c = next(unpacked(dist.C_ARCHIVE).iterdir())
    functions = set(re.findall(r"\b(rf_\w+)\(", (for_c / "include/rigforge.h").read_text("utf-8")))
    for platform in SHIPPED:
        for kind in ["player", "editor"] if platform.program else ["player"]:
            folder = platform.folder + ("Editor" if kind == "editor" else "")
            library = package / "Plugins" / folder / platform.library
            faults = [*binary_checks.of_library(platform, library, functions)]
            faults += binary_checks.of_size(platform, library) if kind == "player" else []
            if (
                library.read_bytes()
                != (for_c / platform.name / kind / platform.built_as).read_bytes()
            ):
                faults.append("differs from the one for C")
            yield from (f"{folder}/{library.name} {fault}" for fault in faults)


def _program_faults() -> Iterator[str]:
    for platform in (each for each in SHIPPED if each.program):
        program = next(unpacked(dist.program_archive(platform)).glob(f"*/{platform.program}"))
        faults = binary_checks.of_any(platform, program)
        yield from (f"the command line for {platform.name} {fault}" for fault in faults)


def _blind_spots(package: Path) -> Iterator[str]:
    """The checks must find what is wrong with libraries that were made to be wrong."""
    folder = native.scratch("wrong")
    source, library, bundle = folder / "wrong.c", folder / "wrong.so", folder / "wrong.bundle"
    source.write_text(_WRONG_LIBRARY, encoding="utf-8")
    cross.cc("-target", "x86_64-linux-gnu.2.34", "-shared", "-O2", source, "-o", library)
    content = bytearray((package / "Plugins" / MACOS.folder / MACOS.library).read_bytes())
    content[len(content) // 4] ^= 1
    bundle.write_bytes(content)
    faults = [
        *binary_checks.of_library(LINUX, library, {"rf_destroy"}),
        *binary_checks.of_any(ANDROID, library),
        *binary_checks.of_size(LINUX, library),
        *binary_checks.of_any(MACOS, bundle),
    ]
    for sign in (
        "glibc 2.34",
        "lacks rf_",
        "exports ballast",
        "pages",
        "libc.so.6",
        "too large",
        "match",
    ):
        if not any(sign in fault for fault in faults):
            yield f'no check says "{sign}" of a wrong library'


def _check() -> None:
    package = unity_package()
    faults = [*_layout_faults(package), *_library_faults(package), *_program_faults()]
    if faults := [*faults, *_blind_spots(package)]:
        raise FailedError("; ".join(faults))


STAGES = [Stage("dist", "every platform's files: exports, size, what they need", _check, slow=True)]
