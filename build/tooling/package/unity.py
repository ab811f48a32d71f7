"""The Unity package's files: the sources, and each library beside its import settings."""

import uuid
from pathlib import Path

from ..host import ROOT
from .archives import Files
from .platforms import Platform

NAME = "com.rigforge.unity"
SOURCE = ROOT / "csharp"
_SETTINGS = SOURCE / "Plugins~"


def plugin(platform: Platform, library: Path, *, for_editor: bool) -> Files:
    """A library with its import settings and its folder's, by their paths in the package."""
    folder = platform.folder + ("Editor" if for_editor else "")
    path = f"{folder}/{platform.library}"
    metas = [f"{folder}.meta", f"{path}.meta"]
    files = {name: (_SETTINGS / name).read_bytes() for name in metas} | {path: library.read_bytes()}
    return {f"Plugins/{name}": content for name, content in files.items()}


def sources() -> Files:
    """The package without libraries, and with the manual."""
    paths = (file.relative_to(SOURCE) for file in SOURCE.rglob("*") if file.is_file())
    files = {path.as_posix(): (SOURCE / path).read_bytes() for path in paths if _is_shipped(path)}
    pages = (page for page in (ROOT / "docs").iterdir() if page.is_file())
    return files | {f"Documentation~/{page.name}": page.read_bytes() for page in pages}


def _is_shipped(path: Path) -> bool:
    # Unity obeys a .gitignore when it installs from git, and ours names the libraries.
    return path.parts[0] not in {"Plugins", "Plugins~"} and not any(
        part.startswith(".") for part in path.parts
    )


def with_metas(files: Files) -> Files:
    """Unity drops a package's file that has no .meta. A name always gets the same GUID."""
    guids = {name: uuid.uuid5(uuid.NAMESPACE_URL, f"{NAME}/{name}").hex for name in files}
    metas = {f"{name}.meta": f"fileFormatVersion: 2\nguid: {it}\n" for name, it in guids.items()}
    return {**files, **{name: text.encode() for name, text in metas.items()}}
