"""A fixed fight gives one hash everywhere. The slow stages play it on the libraries that ship."""

import os
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ..cargo import build_programs
from ..host import ROOT, FailedError, output_of
from ..install import cross, emulators
from ..package import binaries
from ..package.platforms import LINUX, LINUX_ARM64, WEB, WINDOWS, Platform
from ..runner import Stage
from . import native

_FIGHT = ROOT / "tests/fixtures/fight"
_PROFILE, _POSES, _EXPECTED = (_FIGHT / it for it in ("fighter.rfprofile", "poses.bin", "hash.txt"))
_SOURCE = ROOT / "tests/end_to_end/fight.c"
_OPTIONS = ("-O2", "-ffp-contract=off", f"-I{native.HEADERS}")
_THREADS = ("1", "2", "5")


def _expect_the_hash(play: Callable[..., str], threads: tuple[str, ...] = _THREADS) -> None:
    expected = _EXPECTED.read_text(encoding="utf-8").strip()
    for count in threads:
        result = play(_PROFILE, _POSES, count).strip()
        print(f"threads = {count}: {result}")
        if result != expected:
            raise FailedError(
                f"the fight gave {result}, and not {expected}. If a step was meant to change, "
                "run the stage same-bits with RIGFORGE_BLESS=1"
            )


def _on_this_host() -> None:
    build_programs()
    program = native.compile_c(_SOURCE, *_OPTIONS)
    play = partial(output_of, program, env=native.library_path())
    if "RIGFORGE_BLESS" in os.environ:
        _EXPECTED.write_text(play(_PROFILE, _POSES, "1"), encoding="utf-8")
    _expect_the_hash(play)

    nudged = bytearray(_POSES.read_bytes())
    nudged[::4] = bytes(lowest ^ 1 for lowest in nudged[::4])
    program.with_name("nudged.bin").write_bytes(nudged)
    if play(_PROFILE, program.with_name("nudged.bin"), "1") == play(_PROFILE, _POSES, "1"):
        raise FailedError("the hash does not notice the last bit of the poses")


def _linked(platform: Platform, zig_target: str) -> Path:
    """The fight's program, in a folder with the player's library."""
    folder = native.scratch(platform.name)
    library = shutil.copy(binaries.for_players(platform), folder)
    program = folder / ("fight.exe" if platform is WINDOWS else "fight")
    cross.cc("-target", zig_target, *_OPTIONS, _SOURCE, library, "-o", program)
    return program


def _on_old_glibc() -> None:
    program = _linked(LINUX, f"x86_64-linux-gnu.{binaries.OLDEST_GLIBC}")
    _expect_the_hash(partial(emulators.on_old_glibc, binaries.OLDEST_GLIBC, program))


def _on_arm64() -> None:
    program = _linked(LINUX_ARM64, f"aarch64-linux-gnu.{binaries.OLDEST_GLIBC}")
    _expect_the_hash(partial(emulators.on_arm64, program))


def _on_windows() -> None:
    _expect_the_hash(partial(emulators.on_wine, _linked(WINDOWS, "x86_64-windows-gnu")))


def _on_the_web() -> None:
    """This build has no vector instructions, so it tests the kernel's scalar form too."""
    library, script = binaries.for_players(WEB), native.scratch("web") / "fight.js"
    emulators.emcc(
        *_OPTIONS, _SOURCE, library, "-sNODERAWFS", "-sALLOW_MEMORY_GROWTH", "-o", script
    )
    code = output_of(cross.llvm("llvm-objdump"), "--disassemble", script.with_suffix(".wasm"))
    if "f32.mul" not in code or "f32x4" in code:
        raise FailedError("the Web's library is not scalar code")
    _expect_the_hash(partial(emulators.on_node, script), threads=("1",))


STAGES = [
    Stage("same-bits", "a fixed fight's hash, on one thread and on several", _on_this_host),
    Stage("same-bits-glibc", "the same on Linux with glibc 2.28", _on_old_glibc, slow=True),
    Stage("same-bits-arm64", "the same on arm64, under qemu", _on_arm64, slow=True),
    Stage("same-bits-windows", "the same on Windows, under Wine", _on_windows, slow=True),
    Stage("same-bits-web", "the same without vectors, as WebAssembly", _on_the_web, slow=True),
]
