"""The body: one closed surface, with arms and legs grown out of openings in the trunk."""

from collections.abc import Mapping
from itertools import pairwise

from .maths import Vec3, cos, sin
from .mesh import Loop, Mesh, Vertex
from .skeleton import BONES, HEIGHT_M, LEFT, RIGHT, SHOULDER_HEIGHT_M, sided

Weights = Mapping[str, float]

_TRUNK_SIDES = 12
# Corner 0 of a trunk ring is in front. These are the corners at each flank and at the back.
_FLANK = {LEFT: 3, RIGHT: 9}
_BACK = 6
# The ring at shoulder height. Each arm's opening reaches one ring up and one down from it.
_SHOULDER_RING = 6
_LEG_ANGLES = [22.5 + 45.0 * corner for corner in range(8)]

# Height, half width, half depth, forward shift, weights.
_TRUNK: list[tuple[float, float, float, float, Weights]] = [
    (0.92, 0.180, 0.115, -0.005, {"Hips": 1}),
    (1.00, 0.170, 0.115, -0.005, {"Hips": 0.9, "Spine": 0.1}),
    (1.10, 0.145, 0.100, 0.000, {"Hips": 0.5, "Spine": 0.5}),
    (1.19, 0.150, 0.105, 0.005, {"Hips": 0.1, "Spine": 0.8, "Chest": 0.1}),
    (1.28, 0.165, 0.120, 0.010, {"Spine": 0.4, "Chest": 0.6}),
    (1.37, 0.175, 0.125, 0.010, {"Chest": 1}),
    (1.44, 0.185, 0.115, 0.005, {"Chest": 1}),
    (1.50, 0.170, 0.080, 0.000, {"Chest": 1}),
    (1.53, 0.060, 0.060, 0.000, {"Chest": 0.4, "Neck": 0.6}),
    (1.58, 0.052, 0.055, 0.005, {"Neck": 0.7, "Head": 0.3}),
    (1.60, 0.066, 0.085, 0.025, {"Neck": 0.1, "Head": 0.9}),
    (1.67, 0.082, 0.105, 0.020, {"Head": 1}),
    (1.74, 0.080, 0.098, 0.010, {"Head": 1}),
    (1.785, 0.048, 0.060, 0.005, {"Head": 1}),
]
# Distance from the middle, half height, half depth, weights.
_ARM: list[tuple[float, float, float, Weights]] = [
    (0.23, 0.062, 0.062, {"Clavicle": 0.3, "UpperArm": 0.7}),
    (0.32, 0.054, 0.054, {"UpperArm": 1}),
    (0.43, 0.045, 0.046, {"UpperArm": 0.9, "Forearm": 0.1}),
    (0.48, 0.043, 0.044, {"UpperArm": 0.5, "Forearm": 0.5}),
    (0.54, 0.045, 0.047, {"UpperArm": 0.1, "Forearm": 0.9}),
    (0.69, 0.029, 0.034, {"Forearm": 1}),
    (0.74, 0.024, 0.031, {"Forearm": 0.5, "Hand": 0.5}),
    (0.78, 0.023, 0.048, {"Hand": 1}),
    (0.84, 0.018, 0.048, {"Hand": 0.5, "Fingers": 0.5}),
    (0.865, 0.014, 0.046, {"Fingers": 1}),
    (0.89, 0.013, 0.045, {"Fingers": 0.5, "Fingertips": 0.5}),
    (0.93, 0.010, 0.037, {"Fingertips": 1}),
]
_FINGERTIP = Vec3(0.94, SHOULDER_HEIGHT_M, 0)
# Height, half width, half depth, forward shift, weights.
_LEG: list[tuple[float, float, float, float, Weights]] = [
    (0.82, 0.088, 0.098, 0.000, {"Hips": 0.2, "Thigh": 0.8}),
    (0.70, 0.080, 0.088, 0.008, {"Thigh": 1}),
    (0.57, 0.062, 0.067, 0.013, {"Thigh": 0.9, "Shin": 0.1}),
    (0.51, 0.057, 0.062, 0.015, {"Thigh": 0.5, "Shin": 0.5}),
    (0.44, 0.057, 0.063, 0.005, {"Thigh": 0.1, "Shin": 0.9}),
    (0.34, 0.058, 0.066, -0.003, {"Shin": 1}),
    (0.15, 0.038, 0.043, 0.000, {"Shin": 1}),
    (0.09, 0.039, 0.052, 0.005, {"Shin": 0.4, "Foot": 0.6}),
]
# Along one edge of the foot from heel to toe: forward, half width, height of the upper, bone.
_FOOT = [
    (-0.07, 0.028, 0.045, "Foot"),
    (0.00, 0.044, 0.055, "Foot"),
    (0.13, 0.050, 0.040, "Toes"),
    (0.20, 0.030, 0.025, "Toes"),
]


def body() -> Mesh:
    """The skin, in the skeleton's rest pose."""
    mesh = Mesh()
    rings = _trunk(mesh)
    mesh.close(rings[-1], Vertex(Vec3(0, HEIGHT_M, 0.005), {"Head": 1}))
    [crotch] = mesh.add(
        [Vertex(Vec3(0, 0.86, 0), {"Hips": 0.6, "LeftThigh": 0.2, "RightThigh": 0.2})]
    )
    waist = rings[0]
    _leg(mesh, LEFT, [*waist[_BACK::-1], crotch])
    _leg(mesh, RIGHT, [waist[0], *waist[: _BACK - 1 : -1], crotch])
    for side, flank in _FLANK.items():
        low, level, high = (
            ring[flank - 1 : flank + 2] for ring in rings[_SHOULDER_RING - 1 : _SHOULDER_RING + 2]
        )
        _arm(mesh, side, [*low, level[-1], *high[::-1], level[0]])
    return mesh


def _trunk(mesh: Mesh) -> list[Loop]:
    """From the hips to the crown, open at both ends and at the shoulders."""
    # The vertex in the middle of each arm's opening is left out, and so are the quads round it.
    left_out = -1
    rings: list[Loop] = []
    for level in range(len(_TRUNK)):
        rings.append([])
        for corner in range(_TRUNK_SIDES):
            in_opening = level == _SHOULDER_RING and corner in _FLANK.values()
            rings[-1] += [left_out] if in_opening else mesh.add([_trunk_vertex(level, corner)])
    for low, high in pairwise(rings):
        for corner in range(_TRUNK_SIDES):
            quad = (low[corner - 1], low[corner], high[corner], high[corner - 1])
            if left_out not in quad:
                mesh.quad(*quad)
    return rings


def _trunk_vertex(level: int, corner: int) -> Vertex:
    height, half_width, half_depth, shift, weights = _TRUNK[level]
    angle = 360.0 * corner / _TRUNK_SIDES
    for side, flank in _FLANK.items():
        if abs(corner - flank) <= 1 and abs(level - _SHOULDER_RING) <= 1:
            weights = {"Chest": 0.3, side + "Clavicle": 0.55, side + "UpperArm": 0.15}
        elif abs(corner - flank) <= 2 and level == 0:
            weights = {"Hips": 0.7, side + "Thigh": 0.3}
    return Vertex(Vec3(half_width * sin(angle), height, shift + half_depth * cos(angle)), weights)


def _arm(mesh: Mesh, side: str, opening: Loop) -> None:
    rings = [
        [
            _on(side, Vec3(out, SHOULDER_HEIGHT_M + high * sin(angle), deep * cos(angle)), weights)
            # The opening has a corner at its top, so the arm's rings have one there too.
            for angle in range(0, 360, 45)
        ]
        for out, high, deep, weights in _ARM
    ]
    mesh.close(mesh.extend(opening, rings), _on(side, _FINGERTIP, {"Fingertips": 1}))


def _leg(mesh: Mesh, side: str, opening: Loop) -> None:
    ball = BONES["LeftToes"].position
    rings = [
        [
            _on(side, Vec3(ball.x + wide * sin(angle), height, shift + deep * cos(angle)), weights)
            for angle in _LEG_ANGLES
        ]
        for height, wide, deep, shift, weights in _LEG
    ]
    outline = _FOOT + [(forward, -wide, high, bone) for forward, wide, high, bone in _FOOT[::-1]]
    # The sole is flat and each of its vertices follows one bone, so a planted foot is exact.
    rings += [
        [
            _on(side, Vec3(ball.x + wide, high * share, forward), {bone: 1})
            for forward, wide, high, bone in outline
        ]
        for share in (1.0, 0.0)
    ]
    mesh.close(mesh.extend(opening, rings), _on(side, Vec3(ball.x, 0, ball.z), {"Toes": 1}))


def _on(side: str, left_position: Vec3, weights: Weights) -> Vertex:
    position = left_position if side == LEFT else left_position.mirrored()
    return Vertex(position, {sided(side, bone): weight for bone, weight in weights.items()})
