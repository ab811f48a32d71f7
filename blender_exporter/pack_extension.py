"""Zips the extension for Blender's Install from Disk. Needs no Blender."""

import argparse
import zipfile
from pathlib import Path

_HERE = Path(__file__).resolve().parent


def pack(package: Path) -> None:
    source = _HERE / "rigforge"
    members = {file: file.relative_to(source) for file in source.rglob("*.py")}
    for file in (source / "blender_manifest.toml", *_HERE.parent.glob("LICENSE*")):
        members[file] = Path(file.name)
    package.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file, name in sorted(members.items()):
            archive.write(file, name)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path, metavar="FILE.zip")
    pack(parser.parse_args().package)
