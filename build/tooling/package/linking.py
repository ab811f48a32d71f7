"""What linking for Android, macOS and Windows needs, made without their makers' kits."""

import shlex
import shutil
from pathlib import Path

from ..host import output_of, run
from ..install import cross
from ..install.folder import installed

_MATHS = [
    "acos",
    "asin",
    "atan",
    "atan2",
    "cos",
    "exp",
    "fmod",
    "log",
    "pow",
    "sin",
    "sincos",
    "tan",
]
# Android has these from API level 23, Unity 6's lowest. Rust's own library does not use them.
_MORE_OF_ANDROID = {
    "libc": ["snprintf", "stderr"],
    "libdl": ["dladdr"],
    "liblog": [],
    "libm": [name + kind for name in _MATHS for kind in ("", "f")],
}
_UNWINDER = [
    "libunwind.cpp",
    "UnwindLevel1.c",
    "UnwindLevel1-gcc-ext.c",
    "UnwindRegistersRestore.S",
    "UnwindRegistersSave.S",
]
# musl's headers serve, since its locks have the size of Android's. Android keeps x18 for itself.
_FOR_ANDROID = ("-target", "aarch64-linux-musl", "-ffixed-x18", "-fPIC", "-O2", "-g0")
_WINDOWS_LINKER = """#!/bin/sh
for word; do
    shift
    case $word in -Wl,*.def) word=${word#-Wl,} ;; esac
    set -- "$@" "$word"
done
exec %s zig cc -- -target x86_64-windows-gnu "$@"
"""


def android() -> Path:
    """A folder of LLVM's unwinder, and of system libraries that hold names and no code."""

    def install(folder: Path) -> None:
        folder.mkdir()
        _build_unwinder(folder)
        known = _known_on_android()
        in_libdl = [name for name in known if name.startswith("dl")]
        names = {"libc": [name for name in known if name not in in_libdl], "libdl": in_libdl}
        for library, more in _MORE_OF_ANDROID.items():
            _build_stub(folder / f"{library}.so", {*names.get(library, []), *more})

    return installed("android-sysroot", f"{cross.VERSIONS} {_MORE_OF_ANDROID}", install)


def _known_on_android() -> list[str]:
    """Rust's standard library was linked with the NDK, so what it needs is on every device."""
    library = next((cross.rust() / "lib/rustlib/aarch64-linux-android/lib").glob("libstd-*.so"))
    listing = output_of(cross.llvm("llvm-nm"), "--dynamic", "--undefined-only", library)
    symbols = (line.split() for line in listing.splitlines())
    return [name.partition("@")[0] for kind, name in symbols if kind == "U"]


def _build_stub(library: Path, names: set[str]) -> None:
    source, code = library.with_suffix(".s"), library.with_suffix(".o")
    source.write_text("".join(f".globl {it}\n{it}:\n" for it in sorted(names)), encoding="utf-8")
    cross.cc(*_FOR_ANDROID, "-c", source, "-o", code)
    shared = ("-shared", "-soname", library.name)
    run(cross.llvm("rust-lld"), "-flavor", "gnu", *shared, code, "-o", library)


def _build_unwinder(folder: Path) -> None:
    """Without it a panic could not be caught, and would end the game."""
    home = cross.zig().parent / "lib/libunwind"
    options = ["-DNDEBUG", "-D_LIBUNWIND_IS_NATIVE_ONLY", "-D_LIBUNWIND_HIDE_SYMBOLS"]
    options += ["-fvisibility=hidden", "-funwind-tables", "-fno-stack-protector"]
    options += ["-D__errno_location=__errno"]  # as Android calls it
    objects = [folder / f"{name}.o" for name in _UNWINDER]
    for name, code in zip(_UNWINDER, objects, strict=True):
        language = ["-fno-exceptions", "-fno-rtti"] if name.endswith(".cpp") else ["-fexceptions"]
        source = (f"-I{home / 'include'}", "-c", home / "src" / name)
        cross.cc(*_FOR_ANDROID, *options, *language, *source, "-o", code)
    run(cross.llvm("llvm-ar"), "rcs", folder / "libunwind.a", *objects)


def macos() -> Path:
    """A folder with Zig's list of the system's functions, under each name that Rust links."""

    def install(folder: Path) -> None:
        folder.mkdir()
        for name in "System", "c", "m", "iconv":
            listing = cross.zig().parent / "lib/libc/darwin/libSystem.tbd"
            shutil.copy(listing, folder / f"lib{name}.tbd")

    return installed("macos-sysroot", cross.VERSIONS, install)


def windows_linker() -> Path:
    """Zig exports every symbol, unless Rust's list of exports reaches it as a plain file."""
    script = _WINDOWS_LINKER % shlex.quote(str(cross.cargo_zigbuild()))

    def install(folder: Path) -> None:
        folder.mkdir()
        (folder / "cc").write_text(script, encoding="utf-8")
        (folder / "cc").chmod(0o755)

    return installed("windows-linker", script, install) / "cc"
