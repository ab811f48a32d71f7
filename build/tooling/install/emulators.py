"""What runs a program of another platform on Linux x64. Each returns the program's output."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from ..host import CACHE, output_of, run
from . import conda, cross, debian
from .folder import installed

# The nearest that conda-forge has to Unity 6's 3.1.39.
_EMSCRIPTEN = "3.1.58"
# Rust's standard library asks Windows 10 for this function, which Wine has from version 9.
_PROCESS_PRNG = """#include <stddef.h>
unsigned char SystemFunction036(void *bytes, unsigned long length);
__declspec(dllexport) int ProcessPrng(void *bytes, size_t length) {
    return SystemFunction036(bytes, (unsigned long)length);
}
"""


def on_old_glibc(version: str, program: Path, *arguments: str | Path) -> str:
    """With that glibc's own loader and libraries, and the libraries beside the program."""
    prefix = conda.environment(f"glibc-{version}", {"sysroot_linux-64": version})
    system = prefix / "x86_64-conda-linux-gnu/sysroot/lib64"
    places = ("--inhibit-cache", "--library-path", f"{system}:{program.parent}")
    return output_of(system / f"ld-{version}.so", *places, program, *arguments, cwd=program.parent)


def on_arm64(program: Path, *arguments: str | Path) -> str:
    prefix = conda.environment("qemu", {"qemu-execve-aarch64": "10"})
    system = prefix / "aarch64-conda-linux-gnu/sysroot"
    qemu = (prefix / "bin/qemu-execve-aarch64", "-L", system)
    return output_of(*qemu, "-E", f"LD_LIBRARY_PATH={program.parent}", program, *arguments)


def on_wine(program: Path, *arguments: str | Path) -> str:
    """In the program's folder, with the libraries beside it."""
    home = installed("wine", "wine64", _install_wine)
    env = {
        "LD_LIBRARY_PATH": str(home / "usr/lib/x86_64-linux-gnu"),
        "WINEPREFIX": str(home / "prefix"),
        "WINEDEBUG": "-all",
        # Wine would offer to download its .NET and its browser.
        "WINEDLLOVERRIDES": "mscoree,mshtml=",
    }
    wine = home / "usr/lib/wine/wine64"
    return output_of(wine, program, *arguments, env=env, cwd=program.parent).replace("\r\n", "\n")


def _install_wine(folder: Path) -> None:
    debian.unpack(["wine64", "libwine", "libunwind8", "libz-mingw-w64"], folder)
    # Debian's script looks for the server in the system's folders.
    (folder / "usr/lib/wine/wineserver64").replace(folder / "usr/lib/wine/wineserver")
    system = folder / "prefix/drive_c/windows/system32"
    system.mkdir(parents=True)
    shutil.copy(folder / "usr/x86_64-w64-mingw32/lib/zlib1.dll", system)
    with TemporaryDirectory() as scratch:
        source = Path(scratch, "prng.c")
        source.write_text(_PROCESS_PRNG, encoding="utf-8")
        library = ("-shared", "-ladvapi32", "-o", system / "bcryptprimitives.dll")
        cross.cc("-target", "x86_64-windows-gnu", "-O2", source, *library)


def emcc(*arguments: str | Path) -> None:
    """Runs Emscripten's compiler."""
    prefix = _emscripten()
    places = {"LLVM_ROOT": prefix / "bin", "BINARYEN_ROOT": prefix, "NODE_JS": prefix / "bin/node"}
    config = CACHE / "emscripten.config"
    config.write_text("".join(f"{key} = {str(it)!r}\n" for key, it in places.items()), "utf-8")
    script = prefix / f"lib/emscripten-{_EMSCRIPTEN}/emcc.py"
    env = {"EM_CONFIG": str(config), "EMSDK_PYTHON": sys.executable}
    run(sys.executable, script, *arguments, env=env)


def on_node(script: Path, *arguments: str | Path) -> str:
    return output_of(_emscripten() / "bin/node", script, *arguments)


def _emscripten() -> Path:
    return conda.environment("emscripten", {"emscripten": _EMSCRIPTEN})
