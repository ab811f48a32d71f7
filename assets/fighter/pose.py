"""A pose in an animator's terms. Angles are in degrees, lengths in metres."""

from __future__ import annotations

from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar

from .maths import ZERO, Vec3


@dataclass(frozen=True)
class Turn:
    """How a part of the trunk is turned."""

    yaw: float = 0.0  # to the left
    pitch: float = 0.0  # forward
    roll: float = 0.0  # to the right


@dataclass(frozen=True)
class Arm:
    """An arm relative to the chest. The same numbers on both sides give a symmetric pose."""

    outward: float  # of the line from shoulder to wrist; 0 is straight ahead
    upward: float  # of that line; -90 hangs down
    elbow: float  # 0 is straight
    swivel: float = 0.0  # lifts the elbow outward, about that line
    twist: float = 0.0  # turns the palm up; at 0 the thumb is on top
    wrist: float = 0.0  # tips the thumb, and so the sword, towards the forearm's line
    fist: float = 0.0  # from open, 0, to clenched, 1


@dataclass(frozen=True)
class Foot:
    """A foot in model space, so that it stays put while the body moves."""

    ball: Vec3  # the point of the sole under the toes' joint
    yaw: float = 0.0  # to the left
    heel: float = 0.0  # lifts the heel about the ball


@dataclass(frozen=True)
class Pose:
    """The whole body."""

    left_arm: Arm
    right_arm: Arm
    left_foot: Foot
    right_foot: Foot
    shift: Vec3 = ZERO  # of the hips, from rest
    hips: Turn = Turn()
    chest: Turn = Turn()  # relative to the hips
    head: Turn = Turn()  # relative to the chest
    travel: float = 0.0  # of the root bone, forward


Part = TypeVar("Part")


def mix(start: Part, end: Part, share: float) -> Part:
    """A pose, or any part of one, with every number a share of the way from `start` to `end`."""
    a: Any = start
    b: Any = end
    if is_dataclass(a) and not isinstance(a, type):
        names = (field.name for field in fields(a))
        a = replace(a, **{name: mix(getattr(a, name), getattr(b, name), share) for name in names})
    else:
        a += (b - a) * share
    mixed: Part = a
    return mixed


# Where every clip but the gaits and the spin starts: left foot forward, sword up.
GUARD = Pose(
    left_arm=Arm(outward=5, upward=-55, elbow=95, swivel=15, fist=0.15),
    right_arm=Arm(outward=0, upward=-48, elbow=70, swivel=10, wrist=15, fist=1),
    left_foot=Foot(Vec3(0.15, 0, 0.30)),
    right_foot=Foot(Vec3(-0.20, 0, -0.06), yaw=-25),
    shift=Vec3(0, -0.06, 0),
    hips=Turn(yaw=-10),
    chest=Turn(yaw=5, pitch=5),
    head=Turn(yaw=5, pitch=-5),
)
