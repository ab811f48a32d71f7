"""Packs a glTF document and its arrays into a .glb."""

import json
import struct
from collections.abc import Iterable, Mapping
from enum import Enum

from .maths import rounded

Json = dict[str, object]

VERTICES, INDICES = 34962, 34963
_TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


class Component(Enum):
    """glTF's code for a number type, and `struct`'s."""

    BYTE = (5121, "B")
    SHORT = (5123, "H")
    FLOAT = (5126, "f")


class Buffer:
    """The binary chunk, with the views and accessors that describe it."""

    def __init__(self) -> None:
        self._data = bytearray()
        self._views: list[Json] = []
        self._accessors: list[Json] = []
        self._known: dict[tuple[int, bytes], int] = {}

    def add(
        self,
        elements: Iterable[Iterable[float]],
        component: Component = Component.FLOAT,
        *,
        target: int | None = None,
        bounds: bool = False,
    ) -> int:
        """Stores an array, unless an equal one is there, and returns its accessor's index."""
        code, letter = component.value
        convert = rounded if component is Component.FLOAT else int
        rows = [[convert(number) for number in element] for element in elements]
        width = len(rows[0])
        data = b"".join(struct.pack(f"<{width}{letter}", *row) for row in rows)
        if (width, data) in self._known:
            return self._known[width, data]

        index = self._known[width, data] = len(self._accessors)
        view: Json = {"buffer": 0, "byteOffset": len(self._data), "byteLength": len(data)}
        accessor: Json = {
            "bufferView": index,
            "componentType": code,
            "count": len(rows),
            "type": _TYPES[width],
        }
        if target:
            view["target"] = target
        if bounds:
            columns = list(zip(*rows, strict=True))
            accessor |= {"min": list(map(min, columns)), "max": list(map(max, columns))}
        self._views.append(view)
        self._accessors.append(accessor)
        self._data += _padded(data, b"\0")
        return index

    def pack(self, document: Mapping[str, object]) -> bytes:
        """The whole file."""
        whole = {
            **document,
            "accessors": self._accessors,
            "bufferViews": self._views,
            "buffers": [{"byteLength": len(self._data)}],
        }
        text = _padded(json.dumps(whole, separators=(",", ":")).encode(), b" ")
        chunks = _chunk(b"JSON", text) + _chunk(b"BIN\0", bytes(self._data))
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def _padded(data: bytes, filler: bytes) -> bytes:
    return data + filler * (-len(data) % 4)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack("<I4s", len(data), kind) + data
