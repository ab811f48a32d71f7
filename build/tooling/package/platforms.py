"""The platforms that are shipped, and what their files are called."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Platform:
    name: str  # on build/package's command line, and in the names of archives
    folder: str  # in Plugins~
    targets: tuple[str, ...]  # Rust's
    library: str  # as Unity gets it
    built_as: str  # as cargo writes it
    recipe: str = ""  # for a computer that has the platform's own tools
    # What a desktop has besides an editor: the command line, and Blender.
    program: str = ""
    blender: tuple[str, ...] = ()


_SO, _ARCHIVE = "librigforge_native.so", "librigforge_native.a"
_PLAYER = "--profile dist -p rigforge_native --no-default-features"

WINDOWS = Platform(
    name="windows",
    folder="Windows",
    targets=("x86_64-pc-windows-gnullvm",),
    library="rigforge_native.dll",
    built_as="rigforge_native.dll",
    recipe="on Windows, py build/package --local",
    program="rigforge.exe",
    blender=("windows-x64",),
)
MACOS = Platform(
    name="macos",
    folder="macOS",
    targets=("x86_64-apple-darwin", "aarch64-apple-darwin"),
    library="rigforge_native.bundle",
    built_as="librigforge_native.dylib",
    recipe="on macOS, build/package --local",
    program="rigforge",
    blender=("macos-arm64", "macos-x64"),
)
LINUX = Platform(
    name="linux",
    folder="Linux",
    targets=("x86_64-unknown-linux-gnu",),
    library=_SO,
    built_as=_SO,
    recipe=f"cargo zigbuild {_PLAYER} --target x86_64-unknown-linux-gnu.2.28",
    program="rigforge",
    blender=("linux-x64",),
)
ANDROID = Platform(
    name="android",
    folder="Android",
    targets=("aarch64-linux-android",),
    library=_SO,
    built_as=_SO,
    recipe=f"with NDK r28 or later, cargo ndk -t arm64-v8a build {_PLAYER}",
)
IOS = Platform(
    name="ios",
    folder="iOS",
    targets=("aarch64-apple-ios",),
    library=_ARCHIVE,
    built_as=_ARCHIVE,
    recipe=f"cargo rustc {_PLAYER} --crate-type staticlib --target aarch64-apple-ios",
)
WEB = Platform(
    name="web",
    folder="Web",
    targets=("wasm32-unknown-emscripten",),
    library=_ARCHIVE,
    built_as=_ARCHIVE,
    recipe="the build for consoles, with -Ctarget-cpu=mvp and --target wasm32-unknown-emscripten",
)

SHIPPED = (WINDOWS, MACOS, LINUX, ANDROID, IOS, WEB)
# Built for tests alone: it runs under qemu, and has the arithmetic of phones and Apple silicon.
LINUX_ARM64 = Platform("linux-arm64", "", ("aarch64-unknown-linux-gnu",), _SO, _SO)
