"""The compilers for other platforms: a Rust of our own, and Zig for C and for linking."""

import os
import platform
from pathlib import Path

from ..host import CACHE, UnavailableError, run
from . import conda, python

_RUST = "1.93.1"
_ZIG = ["ziglang==0.15.2", "cargo-zigbuild==0.24.0"]
VERSIONS = " ".join([f"rust={_RUST}", *_ZIG])


def require_host() -> None:
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        raise UnavailableError("the cross compilers are installed on Linux x64 only")


def rust() -> Path:
    """The toolchain's prefix."""
    require_host()
    packages = ["rust", "rust-src", "rust-std-aarch64-linux-android"]
    return conda.environment("rust", dict.fromkeys(packages, _RUST))


def llvm(program: str) -> Path:
    """One of the tools that come with Rust, such as llvm-nm. They read every platform's files."""
    return rust() / "lib/rustlib/x86_64-unknown-linux-gnu/bin" / program


def cargo_zigbuild() -> Path:
    require_host()
    return python.environment("zig", _ZIG).with_name("cargo-zigbuild")


def zig() -> Path:
    """The program. The C libraries that it knows are in `lib` beside it."""
    return next(cargo_zigbuild().parents[1].glob("lib/python*/site-packages/ziglang/zig"))


def cc(*arguments: str | Path) -> None:
    """Runs Zig's C compiler."""
    run(zig(), "cc", *arguments, env=environment())


def environment() -> dict[str, str]:
    """The variables that put these tools before the user's own."""
    return {
        "PATH": os.pathsep.join([str(rust() / "bin"), *os.get_exec_path()]),
        "CARGO": str(rust() / "bin/cargo"),
        "RUSTC": str(rust() / "bin/rustc"),
        # For -Zbuild-std, which is safe to rely on with this one version.
        "RUSTC_BOOTSTRAP": "1",
        "CARGO_ZIGBUILD_PYTHON_PATH": str(cargo_zigbuild().with_name("python")),
        "CARGO_ZIGBUILD_CACHE_DIR": str(CACHE / "zig-cache"),
        "ZIG_GLOBAL_CACHE_DIR": str(CACHE / "zig-cache"),
        "ZIG_LOCAL_CACHE_DIR": str(CACHE / "zig-cache"),
    }
