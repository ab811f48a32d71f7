"""Writes files whole or not at all, and never over someone else's."""

import re
import secrets
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from .messages import ExportError

_HEAD_BYTES = 1 << 16
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)


def stems(names: list[str]) -> list[str]:
    """File names that every system takes, and that differ in more than their case."""
    found: list[str] = []
    for name in names:
        wanted = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", name).strip(". ") or "Armature"
        if _RESERVED_ON_WINDOWS.match(wanted):
            wanted = f"_{wanted}"
        stem, number = wanted, 1
        while stem.casefold() in map(str.casefold, found):
            number += 1
            stem = f"{wanted}.{number}"
        found.append(stem)
    return found


@contextmanager
def drafts(files: Mapping[Path, Callable[[bytes], bool]]) -> Iterator[dict[Path, Path]]:
    """Gives each file a draft to write, and puts them all in place if nothing was raised.

    A file that exists is replaced only if its function knows the first bytes as RigForge's.
    """
    draft_of = {path: _hidden_beside(path) for path in files}
    try:
        for path, is_ours in files.items():
            if path.exists() and not (path.is_file() and is_ours(_head(path))):
                cause = f"{path} exists, and this version of RigForge did not write it"
                raise ExportError("foreign-file", cause, "Move it away or choose another folder")
            path.parent.mkdir(parents=True, exist_ok=True)
        yield draft_of
        _put_in_place(draft_of)
    except OSError as error:
        cure = "Choose a folder that has room and may be written to"
        raise ExportError("write-failed", f"The files cannot be written: {error}", cure) from error
    finally:
        for draft in draft_of.values():
            _discard(draft)


def _put_in_place(draft_of: dict[Path, Path]) -> None:
    """The files belong together, so if one cannot be replaced, those before it are put back."""
    *first, last = draft_of
    with ExitStack() as spares, ExitStack() as undo:
        for path in first:
            if path.exists():
                spare = _hidden_beside(path)
                spares.callback(_discard, spare)
                shutil.copy2(path, spare)
                undo.callback(spare.replace, path)
            else:
                undo.callback(_discard, path)
            draft_of[path].replace(path)
        draft_of[last].replace(last)
        undo.pop_all()


def _hidden_beside(path: Path) -> Path:
    """A leading dot keeps Unity from importing it."""
    return path.with_name(f".{secrets.token_hex(4)}{path.name}")


def _discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES)
