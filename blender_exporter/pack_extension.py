"""Zips the extension for Blender's Install from Disk. Needs no Blender."""

import argparse
import json
import zipfile
from collections.abc import Sequence
from pathlib import Path

_HERE = Path(__file__).resolve().parent
_MANIFEST = "blender_manifest.toml"
_UNIX = 3


def pack(
    package: Path, program: Path | None, platforms: Sequence[str], notices: Path | None
) -> None:
    source = _HERE / "rigforge"
    files = {file.relative_to(source).as_posix(): file for file in source.rglob("*.py")}
    files |= {file.name: file for file in [*_HERE.parent.glob("LICENSE*"), notices] if file}
    if program:
        files[f"bin/rigforge{program.suffix}"] = program
    members = {name: file.read_bytes() for name, file in files.items()}
    members[_MANIFEST] = _manifest(source / _MANIFEST, platforms).encode()

    package.parent.mkdir(parents=True, exist_ok=True)
    draft = package.with_name(f".{package.name}.part")
    try:
        with zipfile.ZipFile(draft, "w") as archive:
            for name, content in sorted(members.items()):
                entry, mode = zipfile.ZipInfo(name), 0o755 if name.startswith("bin/") else 0o644
                entry.create_system, entry.external_attr = _UNIX, (0o100000 | mode) << 16
                archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
        draft.replace(package)
    finally:
        draft.unlink(missing_ok=True)


def _manifest(file: Path, platforms: Sequence[str]) -> str:
    # It goes first, since a key after a table's heading would belong to the table.
    key = f"platforms = {json.dumps(platforms)}\n" if platforms else ""
    return key + file.read_text(encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path, metavar="FILE.zip")
    parser.add_argument("--program", type=Path, help="the command line, to be put into bin/")
    parser.add_argument("--platforms", nargs="+", default=[], help="where it runs, as linux-x64")
    parser.add_argument("--notices", type=Path, help="the licences of the code in it")
    options = parser.parse_args()
    if bool(options.program) != bool(options.platforms):
        parser.error("--program and --platforms go together")
    pack(options.package, options.program, options.platforms, options.notices)
