"""Compiles the library and the command line for each platform."""

import functools
import os
import shutil
from pathlib import Path

from .. import cargo
from ..host import ROOT, run
from ..install import cross
from . import linking, mach_o, static
from .platforms import ANDROID, IOS, MACOS, WEB, WINDOWS, Platform

OLDEST_GLIBC = "2.28"
ANDROID_PAGE_BYTES = 16384
_OLDEST_APPLE = {"MACOSX_DEPLOYMENT_TARGET": "11.0", "IPHONEOS_DEPLOYMENT_TARGET": "13.0"}
_LIBRARY = ("--package", "rigforge_native")
# As in .cargo/config.toml, which these flags replace.
_PROCESSORS = {"x86_64-apple-darwin": ["-Ctarget-cpu=x86-64", "-Ctarget-feature=+cmpxchg16b"]}
# A static library keeps the name of every function.
_SHORT_NAMES = ("-Zunstable-options", "-Csymbol-mangling-version=hashed")


@functools.cache
def for_players(platform: Platform) -> Path:
    """The library without baking."""
    _compile(platform, *_LIBRARY, "--no-default-features")
    return _kept(platform, "player", platform.built_as)


@functools.cache
def for_desktops(platform: Platform) -> tuple[Path, Path]:
    """The library with baking, and the command line."""
    _compile(platform, *_LIBRARY, "--package", "rigforge")
    return _kept(platform, "editor", platform.built_as), _kept(platform, "editor", platform.program)


def _kept(platform: Platform, kind: str, name: str) -> Path:
    """A copy that the next build, which has other features, does not replace."""
    built = [cargo.TARGET / target / "dist" / name for target in platform.targets]
    kept = cargo.TARGET / "shipped" / platform.name / kind / name
    kept.parent.mkdir(parents=True, exist_ok=True)
    if platform is MACOS:
        kept.write_bytes(mach_o.universal([file.read_bytes() for file in built]))
    elif platform in (IOS, WEB):
        static.isolate(built[0], kept)
    else:
        shutil.copy(built[0], kept)
    return kept


def _compile(platform: Platform, *selection: str) -> None:
    command: list[str | Path] = [cross.cargo_zigbuild(), "zigbuild"]
    if platform is ANDROID:
        command = [cross.rust() / "bin/cargo", "build"]
    if platform in (IOS, WEB):
        # Unity links these itself.
        command = [cross.rust() / "bin/cargo", "rustc", "--crate-type", "staticlib"]
    command += ["--locked", "--profile", "dist", *selection]
    # Built here, the standard library leaves out backtraces: a tenth of a player's size.
    panics = ("panic_abort", "") if platform is WEB else ("panic_unwind", "panic-unwind")
    command += [f"-Zbuild-std=std,{panics[0]}", f"-Zbuild-std-features={panics[1]}"]

    env = cargo.environment() | cross.environment() | _OLDEST_APPLE
    for target in platform.targets:
        flags = [*_without_our_paths(), *_flags(platform), *_PROCESSORS.get(target, [])]
        env["CARGO_ENCODED_RUSTFLAGS"] = "\x1f".join(flags)
        glibc = f".{OLDEST_GLIBC}" if target.endswith("linux-gnu") else ""
        run(*command, "--target", target + glibc, env=env)


def _without_our_paths() -> list[str]:
    """A panic's message names its file, which would name the folders of whoever built it."""
    cargo_home = os.environ.get("CARGO_HOME") or Path.home() / ".cargo"
    places = {ROOT: "rigforge", cargo_home: "cargo", cross.rust(): "rust", cargo.TARGET: "target"}
    return [f"--remap-path-prefix={place}={name}" for place, name in places.items()]


def _flags(platform: Platform) -> list[str]:
    if platform is MACOS:
        # Zig's linker would sign only the half for Apple silicon.
        own_name = ("-install_name", f"@rpath/{platform.built_as}")
        return _through_lld(linking.macos(), "-adhoc_codesign", *own_name)
    if platform is ANDROID:
        pages = f"-zmax-page-size={ANDROID_PAGE_BYTES}"
        soname = f"-soname={platform.library}"
        return _through_lld(linking.android(), pages, soname, "--no-undefined")
    if platform is WINDOWS:
        return [f"-Clinker={linking.windows_linker()}"]
    if platform is IOS:
        return [*_SHORT_NAMES]
    if platform is WEB:
        # Unity's Emscripten is older than Rust's: it has another way to unwind, and fewer opcodes.
        return ["-Cpanic=abort", "-Ctarget-cpu=mvp", *_SHORT_NAMES]
    return []


def _through_lld(libraries: Path, *options: str) -> list[str]:
    linker = f"-Clinker={cross.llvm('rust-lld')}"
    return [linker, *(f"-Clink-arg={option}" for option in (f"-L{libraries}", *options))]
