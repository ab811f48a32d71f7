"""The sword. In its own space the fist is at the origin, the tip up +Y and the edges along X."""

from .maths import Vec3, X, Y, about
from .mesh import Mesh, Vertex

NAME = "Sword"
BONE = "RightHand"
# In the hand's space: inside the curled fingers, and leaning 30 degrees towards the knuckles.
TRANSLATION = Vec3(-0.075, -0.03, 0)
ROTATION = about(Y, -30) @ about(X, 90)

POMMEL_Y, GUARD_Y, BLADE_Y, TIP_Y = -0.10, 0.07, 0.10, 0.95
GRIP_WIDTH_M, GUARD_WIDTH_M, BLADE_WIDTH_M, BLADE_THICKNESS_M = 0.03, 0.20, 0.05, 0.012
_POINT_LENGTH_M = 0.10


def sword() -> Mesh:
    """Grip, guard and blade as one closed surface with a diamond section."""
    pommel, *rings = (
        _section(POMMEL_Y, GRIP_WIDTH_M, GRIP_WIDTH_M),
        _section(GUARD_Y, GRIP_WIDTH_M, GRIP_WIDTH_M),
        _section(GUARD_Y, GUARD_WIDTH_M, 0.04),
        _section(BLADE_Y, GUARD_WIDTH_M, 0.04),
        _section(BLADE_Y, BLADE_WIDTH_M, BLADE_THICKNESS_M),
        _section(TIP_Y - _POINT_LENGTH_M, BLADE_WIDTH_M, BLADE_THICKNESS_M),
    )
    mesh = Mesh()
    start = mesh.add(pommel)
    mesh.quad(*start[::-1])
    mesh.close(mesh.extend(start, rings), Vertex(Y * TIP_Y))
    return mesh


def _section(y: float, width: float, thickness: float) -> list[Vertex]:
    corners = [(0.0, thickness), (width, 0.0), (0.0, -thickness), (-width, 0.0)]
    return [Vertex(Vec3(x / 2, y, z / 2)) for x, z in corners]
