"""Joins macOS's binaries as `lipo` does, which neither Rust nor Zig brings."""

import struct
from collections.abc import Sequence

_MAGIC = 0xCAFEBABE
_PAGE_BITS = 14


def universal(binaries: Sequence[bytes]) -> bytes:
    """One file for several processors. Each binary keeps its own signature."""
    page = 1 << _PAGE_BITS
    header, body = struct.pack(">2I", _MAGIC, len(binaries)), b""
    for binary in binaries:
        body += bytes(-len(body) % page)
        processor = struct.unpack_from("<2I", binary, 4)
        header += struct.pack(">5I", *processor, page + len(body), len(binary), _PAGE_BITS)
        body += binary
    return header.ljust(page, b"\0") + body
