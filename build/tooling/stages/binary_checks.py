"""Reads binaries that cannot be run here. Each function yields what is wrong with one."""

import hashlib
import re
import struct
from collections.abc import Iterator
from pathlib import Path

from ..cargo import TARGET
from ..host import CACHE, ROOT, output_of
from ..install import cross
from ..package.platforms import ANDROID, IOS, LINUX, MACOS, WINDOWS, Platform

_MOST_PLAYER_BYTES = 1_500_000
_NEWEST_GLIBC = (2, 28)
_PAGE_BYTES = 16384
_ON_EVERY_SYSTEM = {
    WINDOWS: r"(api-ms-win-.*|kernel32|ntdll|bcryptprimitives|advapi32|userenv|ws2_32)\.dll",
    LINUX: r"lib(c|m|dl|pthread|rt|util)\.so\.\d|ld-linux-x86-64\.so\.2",
    ANDROID: r"lib(c|m|dl)\.so",
    MACOS: r"/usr/lib/libSystem\.B\.dylib",
}


def of_library(platform: Platform, library: Path, functions: set[str]) -> Iterator[str]:
    yield from of_any(platform, library)
    for part in _parts(platform, library):
        exports = _exports(platform, part)
        if missing := functions - exports:
            yield f"lacks {', '.join(sorted(missing))}"
        if foreign := {name for name in exports if not name.startswith("rf_")}:
            yield f"exports {', '.join(sorted(foreign)[:10])}"


def of_any(platform: Platform, binary: Path) -> Iterator[str]:
    content = binary.read_bytes()
    yield from (
        f"names {it}"
        for it in (ROOT, CACHE, TARGET, Path.home() / ".cargo")
        if bytes(it) in content
    )
    for part in _parts(platform, binary) if platform in _ON_EVERY_SYSTEM else []:
        listing = _llvm("readobj", "--needed-libs", part).partition("[")[2].partition("]")[0]
        for name in listing.split():
            is_own_name = name.endswith(platform.built_as)
            if not is_own_name and not re.fullmatch(_ON_EVERY_SYSTEM[platform], name, re.I):
                yield f"needs {name}"
    if platform is LINUX:
        yield from _of_glibc(binary)
    if platform is ANDROID:
        yield from _of_pages(binary)
    if platform is MACOS:
        yield from _of_universal(binary)


def of_size(platform: Platform, library: Path) -> Iterator[str]:
    """For one processor. iOS's static library counts without the tables that its linker uses up."""
    for part in _parts(platform, library):
        size = part.stat().st_size
        if platform is IOS:
            sections = re.findall(r"^\S+ +(\d+) +\d+$", _llvm("size", "-A", part), re.MULTILINE)
            size = sum(map(int, sections))
        print(f"{platform.name}, for a player: {size} bytes")
        if size >= _MOST_PLAYER_BYTES:
            yield f"is too large, at {size} bytes"


def _of_glibc(binary: Path) -> Iterator[str]:
    versions = re.findall(r"GLIBC_(\d+)\.(\d+)", _llvm("readobj", "--version-info", binary))
    newest = max((int(major), int(minor)) for major, minor in versions)
    if newest > _NEWEST_GLIBC:
        yield f"needs glibc {newest[0]}.{newest[1]}"


def _of_pages(library: Path) -> Iterator[str]:
    listing = _llvm("readobj", "--elf-output-style=GNU", "--program-headers", library)
    for kind, *numbers in (line.split() or [""] for line in listing.splitlines()):
        if kind == "LOAD":
            offset, address, alignment = (int(numbers[index], 16) for index in (0, 1, -1))
            if alignment < _PAGE_BYTES or (address - offset) % _PAGE_BYTES:
                yield f"has a segment that does not fit pages of {_PAGE_BYTES} bytes"


def _of_universal(binary: Path) -> Iterator[str]:
    parts = _parts(MACOS, binary)
    processors = sorted(re.findall(r"Arch: (\w+)", _llvm("readobj", *parts)))
    if processors != ["aarch64", "x86_64"]:
        yield f"is for {processors}"
    for part in parts:
        yield from _of_signature(part)


def _of_signature(part: Path) -> Iterator[str]:
    """An ad-hoc signature is a hash of each page. Apple silicon ends a program if one is wrong."""
    commands = _llvm("objdump", "--macho", "--private-headers", part)
    found = re.search(r"LC_CODE_SIGNATURE\s+cmdsize \d+\s+dataoff (\d+)", commands)
    if found is None:
        yield "is not signed"
        return
    content, start = part.read_bytes(), int(found[1])
    directory = start + struct.unpack_from(">I", content, start + 16)[0]
    hashes, _, _, _, length, _, _, _, page_bits = struct.unpack_from(
        ">5I4B", content, directory + 16
    )
    size, code = 1 << page_bits, content[:length]
    pages = b"".join(hashlib.sha256(code[at : at + size]).digest() for at in range(0, length, size))
    if length != start or not content.startswith(pages, directory + hashes):
        yield "has a signature that does not match it"


def _parts(platform: Platform, binary: Path) -> list[Path]:
    """A file for each processor."""
    if platform is not MACOS:
        return [binary]
    content, parts = binary.read_bytes(), []
    for index in range(struct.unpack_from(">I", content, 4)[0]):
        _, _, start, size, _ = struct.unpack_from(">5I", content, 8 + 20 * index)
        parts.append(binary.with_name(f"{binary.name}.{index}"))
        parts[-1].write_bytes(content[start : start + size])
    return parts


def _exports(platform: Platform, library: Path) -> set[str]:
    if platform is WINDOWS:
        return set(re.findall(r"Name: (\S+)", _llvm("readobj", "--coff-exports", library)))
    table = "--dynamic" if platform in (LINUX, ANDROID) else "--extern-only"
    listing = _llvm("nm", table, "--defined-only", library)
    names = re.findall(r"^\w+ [A-Z] (\S+)$", listing, re.MULTILINE)
    return {name.removeprefix("_") if platform in (MACOS, IOS) else name for name in names}


def _llvm(tool: str, *arguments: str | Path) -> str:
    return output_of(cross.llvm(f"llvm-{tool}"), *arguments)
