"""Writes the fighter's files beside this script."""

from pathlib import Path

from .files import generate

for name, content in generate().items():
    path = Path(__file__).with_name(name)
    path.write_bytes(content)
    print(f"{path}: {len(content):,} bytes")
