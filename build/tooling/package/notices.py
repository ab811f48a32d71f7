"""The licences of all that is compiled into the binaries."""

import functools
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..host import ROOT, FailedError, output_of
from ..install import cross
from .archives import Files

NAME = "Third Party Notices.md"
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)


class _Part(NamedTuple):
    name: str
    licence: str
    texts: list[str]


@functools.cache
def files() -> Files:
    """Our licences and the others', as they go into each archive."""
    ours = {file.name: file.read_bytes() for file in ROOT.glob("LICENSE-*")}
    return {**ours, NAME: _page([*_crates(), *_runtimes()]).encode()}


def _page(parts: list[_Part]) -> str:
    lines = ["# Third Party Notices", "", "RigForge's binaries hold code of these projects.", ""]
    lines += ["| Project | Licence |", "|---|---|"]
    lines += [f"| {part.name} | {part.licence} |" for part in parts]
    users = defaultdict(list)
    for part in parts:
        for text in part.texts:
            users[text].append(part.name)
    for text, names in users.items():
        lines += ["", f"## {', '.join(names)}", "", "````text", text, "````"]
    return "\n".join([*lines, ""])


def _crates() -> Iterator[_Part]:
    cargo, env = cross.rust() / "bin/cargo", cross.environment()
    shipped = ("--package", "rigforge", "--package", "rigforge_native", "--target", "all")
    plain = ("--edges", "normal,no-proc-macro", "--prefix", "none", "--format", "{p}")
    tree = output_of(cargo, "tree", "--locked", *shipped, *plain, env=env)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(output_of(cargo, "metadata", "--locked", "--format-version=1", env=env))
    for crate in metadata["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            yield _crate(crate)


def _crate(crate: dict[str, Any]) -> _Part:
    name, home = f"{crate['name']} {crate['version']}", Path(crate["manifest_path"]).parent
    found = [it for it in sorted(home.iterdir()) if it.is_file() and _LICENCE_FILE.match(it.name)]
    if not crate["license"]:
        raise FailedError(f"The crate {name} names no licence, so it cannot be shipped")
    makers = ", ".join(crate["authors"]) or "its contributors"
    credit = f"By {makers}, under {crate['license']}. Source: {crate['repository']}"
    return _Part(name, crate["license"], [*map(_text, found)] or [credit])


def _runtimes() -> Iterator[_Part]:
    zig = cross.zig().parent
    credit = "Copyright (c) The Rust Project Contributors. Used under the terms in LICENSE-APACHE."
    yield _Part("Rust's standard library", "MIT OR Apache-2.0", [credit])
    yield _Part("Zig's compiler runtime", "MIT", [_text(zig / "LICENSE")])
    unwinder = _text(zig / "lib/libunwind/LICENSE.TXT")
    yield _Part("LLVM's libunwind", "Apache-2.0 WITH LLVM-exception", [unwinder])
    yield _Part("mingw-w64 (Windows)", "ZPL-2.1", [_text(zig / "lib/libc/mingw/COPYING")])


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace").strip("\n")
