"""Writes files whole or not at all, and never over someone else's."""

import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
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
    # A leading dot keeps Unity from importing a draft.
    token = secrets.token_hex(4)
    draft_of = {path: path.with_name(f".{token}{path.name}") for path in files}
    try:
        for path, is_ours in files.items():
            if path.exists() and not (path.is_file() and is_ours(_head(path))):
                cause = f"{path} exists, and this version of RigForge did not write it"
                raise ExportError("foreign-file", cause, "Move it away or choose another folder")
            path.parent.mkdir(parents=True, exist_ok=True)
        yield draft_of
        for path, draft in draft_of.items():
            draft.replace(path)
    except OSError as error:
        cure = "Choose a folder that has room and may be written to"
        raise ExportError("write-failed", f"The files cannot be written: {error}", cure) from error
    finally:
        for draft in draft_of.values():
            with suppress(OSError):
                draft.unlink()


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES)
