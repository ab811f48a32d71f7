"""Matrices as translation, rotation, scale and shear, many at a time."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]

# The 13 numbers of a placement. Rotation is x, y, z, w.
TRANSLATION, ROTATION, SCALE, SHEAR = slice(0, 3), slice(3, 7), slice(7, 10), slice(10, 13)
NUMBERS = 13

_TINY = 1e-12


def relative(parent: Floats, child: Floats) -> Floats:
    """The child as its parent sees it. A parent may be scaled to nothing."""
    basis = parent[..., :3, :3]
    is_flat = np.abs(np.linalg.det(basis)) < _TINY**2
    inverse = np.linalg.pinv(basis) if is_flat.any() else np.linalg.inv(basis)
    local = np.broadcast_to(np.eye(4), np.broadcast_shapes(parent.shape, child.shape)).copy()
    local[..., :3, :3] = inverse @ child[..., :3, :3]
    local[..., :3, 3:] = inverse @ (child[..., :3, 3:] - parent[..., :3, 3:])
    return local


def decompose(matrices: Floats) -> Floats:
    """Frames of one node. Y keeps its direction, so a bone's tail is exact even without shear."""
    basis = matrices[:, :3, :3]
    # QR takes the columns in order: Y, X, Z.
    order = [1, 0, 2]
    axes, rest = np.linalg.qr(basis[:, :, order])
    signs = np.where(np.diagonal(rest, axis1=1, axis2=2) < 0, -1.0, 1.0)
    axes = (axes * signs[:, None, :])[:, :, order]
    axes[:, :, 0] *= np.sign(np.linalg.det(axes))[:, None]
    stretch = axes.transpose(0, 2, 1) @ basis
    scale = np.diagonal(stretch, axis1=1, axis2=2)
    lean = stretch / np.where(np.abs(scale) < _TINY, np.inf, scale)[:, None, :]
    shear = lean[:, [1, 1, 0], [0, 2, 2]]
    return np.concatenate([matrices[:, :3, 3], _quaternions(axes), scale, shear], axis=1)


def compose_unsheared(placements: Floats) -> Floats:
    x, y, z, w = placements[:, ROTATION].T
    rows = [
        [0.5 - y * y - z * z, x * y - z * w, x * z + y * w],
        [x * y + z * w, 0.5 - x * x - z * z, y * z - x * w],
        [x * z - y * w, y * z + x * w, 0.5 - x * x - y * y],
    ]
    matrices = np.tile(np.eye(4), (len(placements), 1, 1))
    matrices[:, :3, :3] = 2 * np.moveaxis(np.array(rows), 2, 0) * placements[:, None, SCALE]
    matrices[:, :3, 3] = placements[:, TRANSLATION]
    return matrices


def without_shear(pose: Floats, parents: list[int | None]) -> Floats:
    """The nearest that plain transforms, as in FBX and Unity, come to frames of whole poses."""
    plain = np.empty_like(pose)
    for node, parent in enumerate(parents):
        above = np.eye(4) if parent is None else plain[:, parent]
        plain[:, node] = above @ compose_unsheared(decompose(relative(above, pose[:, node])))
    return plain


def _quaternions(axes: Floats) -> Floats:
    """Shepperd's method, each result on the same side as the one before."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = np.moveaxis(axes, 0, 2)
    products = np.array(
        [
            [1 + xx - yy - zz, xy + yx, xz + zx, zy - yz],
            [xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx],
            [xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy],
            [zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz],
        ]
    )
    largest = np.diagonal(products).argmax(axis=1)
    found: Floats = products[largest, :, np.arange(len(axes))]
    found /= np.linalg.norm(found, axis=1, keepdims=True)
    flips = np.where(np.sum(found[1:] * found[:-1], axis=1) < 0, -1.0, 1.0)
    found[1:] *= np.cumprod(flips)[:, None]
    return found
