"""How a passport holds numbers."""

import base64
from collections.abc import Iterable
from typing import Any

import numpy as np
from mathutils import Matrix

Json = dict[str, Any]


def number(value: float) -> float:
    """Blender's 32-bit number, in the fewest digits that give it back."""
    return float(str(np.float32(value)))


def numbers(values: Iterable[float]) -> list[float]:
    return [number(value) for value in values]


def packed(values: Any, kind: str = "<f4") -> str:
    return base64.b64encode(np.asarray(values, kind).tobytes()).decode()


def row(matrix: Matrix) -> tuple[float, ...]:
    """The place and turn that Bullet takes from a matrix: x, y, z, then x, y, z, w."""
    location, turn, _ = matrix.decompose()
    turn.normalize()
    return (*location, turn.x, turn.y, turn.z, turn.w)


def placement(matrix: Matrix) -> Json:
    values = numbers(row(matrix))
    return {"location": values[:3], "rotation": values[3:]}


def track(rows: Any) -> str:
    """Leaves out the frames after the last change."""
    changes = np.flatnonzero((rows[1:] != rows[:-1]).any(axis=1))
    return packed(rows[: changes[-1] + 2 if len(changes) else 1])
