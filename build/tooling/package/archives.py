"""Writes archives whole or not at all. The same files give the same bytes."""

import gzip
import io
import tarfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

# By their paths in the archive.
Files = Mapping[str, bytes]

# Zip knows no earlier year than 1980.
_DATE, _SECONDS = (2000, 1, 1, 0, 0, 0), 946684800
_UNIX = 3


def write(archive: Path, folder: str, files: Files, *, program: str = "") -> None:
    """A .zip or a .tgz of `files` in `folder`. Only `program` is executable."""
    entries = [
        (f"{folder}/{name}", 0o755 if name == program else 0o644, files[name])
        for name in sorted(files)
    ]
    replace(archive, _zip(entries) if archive.suffix == ".zip" else _tgz(entries))


def replace(file: Path, content: bytes) -> None:
    """Never writes into the old file, which a running editor may have mapped."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{file.name}.part")
    try:
        draft.write_bytes(content)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _zip(entries: list[tuple[str, int, bytes]]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, mode, content in entries:
            entry = zipfile.ZipInfo(name, _DATE)
            entry.create_system, entry.external_attr = _UNIX, (0o100000 | mode) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _tgz(entries: list[tuple[str, int, bytes]]) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, mode, content in entries:
            entry = tarfile.TarInfo(name)
            entry.mode, entry.size, entry.mtime = mode, len(content), _SECONDS
            archive.addfile(entry, io.BytesIO(content))
    return gzip.compress(buffer.getvalue(), mtime=0)
