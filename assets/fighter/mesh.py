"""A closed triangle mesh, grown ring by ring like a tube."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from .maths import ZERO, Vec3

# Vertex indices round an opening, counter-clockwise as seen from outside.
Loop = list[int]


@dataclass(frozen=True)
class Vertex:
    """A position, and each bone's pull on it."""

    position: Vec3
    weights: Mapping[str, float] = field(default_factory=dict)


@dataclass
class Mesh:
    """Triangles wound counter-clockwise as seen from outside."""

    vertices: list[Vertex] = field(default_factory=list)
    triangles: list[tuple[int, int, int]] = field(default_factory=list)

    def add(self, vertices: Iterable[Vertex]) -> Loop:
        start = len(self.vertices)
        self.vertices.extend(vertices)
        return list(range(start, len(self.vertices)))

    def quad(self, a: int, b: int, c: int, d: int) -> None:
        self.triangles += [(a, b, c), (a, c, d)]

    def extend(self, loop: Loop, rings: Iterable[Sequence[Vertex]]) -> Loop:
        """Grows a tube from an opening through `rings`, and returns its open end."""
        for ring in rings:
            grown = self._untwisted(self.add(ring), loop)
            for index in range(len(loop)):
                self.quad(loop[index - 1], loop[index], grown[index], grown[index - 1])
            loop = grown
        return loop

    def close(self, loop: Loop, tip: Vertex) -> None:
        """Closes an opening with a fan."""
        [centre] = self.add([tip])
        self.triangles += [(loop[index - 1], loop[index], centre) for index in range(len(loop))]

    def normals(self) -> list[Vec3]:
        """One for each vertex: the mean of its triangles', by area."""
        sums = [ZERO] * len(self.vertices)
        for triangle in self.triangles:
            a, b, c = (self.vertices[corner].position for corner in triangle)
            for corner in triangle:
                sums[corner] += (b - a).cross(c - a)
        return [total.unit() for total in sums]

    def _untwisted(self, ring: Loop, loop: Loop) -> Loop:
        """`ring`, with the start and direction that put its vertices closest to `loop`'s."""

        def strain(order: Loop) -> float:
            pairs = zip(order, loop, strict=True)
            gaps = (self.vertices[a].position - self.vertices[b].position for a, b in pairs)
            return sum(gap.dot(gap) for gap in gaps)

        ways = (ring, ring[::-1])
        return min((way[at:] + way[:at] for way in ways for at in range(len(way))), key=strain)
