"""Vectors and rotations. Right-handed, with angles in degrees."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Vec3:
    """A point or a direction."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __add__(self, other: Vec3) -> Vec3:
        return Vec3(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec3) -> Vec3:
        return self + other * -1.0

    def __mul__(self, factor: float) -> Vec3:
        return Vec3(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: Vec3) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec3) -> Vec3:
        return Vec3(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def unit(self) -> Vec3:
        return self * (1.0 / self.length())

    def mirrored(self) -> Vec3:
        """Left and right swapped."""
        return Vec3(-self.x, self.y, self.z)


X, Y, Z = Vec3(x=1.0), Vec3(y=1.0), Vec3(z=1.0)
ZERO = Vec3()


@dataclass(frozen=True)
class Quat:
    """A rotation. `a @ b` turns by `b`, then by `a`."""

    axis: Vec3 = ZERO
    w: float = 1.0

    def __iter__(self) -> Iterator[float]:
        return iter((*self.axis, self.w))

    def __matmul__(self, other: Quat) -> Quat:
        axis = other.axis * self.w + self.axis * other.w + self.axis.cross(other.axis)
        return Quat(axis, self.w * other.w - self.axis.dot(other.axis))

    def inverse(self) -> Quat:
        return Quat(self.axis * -1.0, self.w)

    def rotate(self, vector: Vec3) -> Vec3:
        return (self @ Quat(vector, 0.0) @ self.inverse()).axis

    def mirrored(self) -> Quat:
        """Left and right swapped."""
        return Quat(self.axis.mirrored() * -1.0, self.w)

    def nearest(self, other: Quat) -> Quat:
        """The same rotation, with the sign that lies closer to `other`."""
        agrees = self.axis.dot(other.axis) + self.w * other.w >= 0.0
        return self if agrees else Quat(self.axis * -1.0, -self.w)


def sin(degrees: float) -> float:
    return math.sin(math.radians(degrees))


def cos(degrees: float) -> float:
    return math.cos(math.radians(degrees))


def about(axis: Vec3, degrees: float) -> Quat:
    """A turn about a unit axis."""
    return Quat(axis * sin(degrees / 2), cos(degrees / 2))


def arc(start: Vec3, end: Vec3) -> Quat:
    """The shortest turn from one direction to another."""
    start = start.unit()
    halfway = (start + end.unit()).unit()
    return Quat(start.cross(halfway), start.dot(halfway))


def smoothstep(share: float) -> float:
    """From 0 to 1, starting and ending at rest, and fastest in the middle."""
    share = min(max(share, 0.0), 1.0)
    return share * share * (3.0 - 2.0 * share)


def rounded(value: float) -> float:
    """Six decimals, so that every platform's sine gives the same files."""
    # The nudge keeps round numbers off the ties, and adding zero drops the sign of -0.0.
    return round(value + 1e-9, 6) + 0.0
