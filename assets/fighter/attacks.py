"""The attacks. A blow and its wind-up each run from one key to another, from rest to rest."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from . import sword
from .clip import Clip, eased, seconds
from .maths import Vec3, Y, Z, about, sin, smoothstep
from .pose import GUARD, Arm, Foot, Pose, Turn, mix

_SWORD = {"mesh": sword.NAME}
_LUNGE_TRAVEL_M = 1.5


class Blow(NamedTuple):
    """The first and last frame of each move."""

    wind_up: tuple[int, int] | None
    strike: tuple[int, int]


def _attack(name: str, striker: Mapping[str, str], frames: list[Pose], *blows: Blow) -> Clip:
    def span(ends: tuple[int, int]) -> dict[str, object]:
        return {"start_s": seconds(ends[0]), "end_s": seconds(ends[1])}

    answers = {
        "striker": striker,
        "root_travel_m": frames[-1].travel,
        "blows": [
            span(blow.strike) | {"wind_up": blow.wind_up and span(blow.wind_up)} for blow in blows
        ],
    }
    return Clip(name, frames, answers=answers)


def _stance(yaw: float, lean: float, forward_m: float, right_arm: Arm = GUARD.right_arm) -> Pose:
    """The guard with its feet in place, the trunk turned by `yaw` and the eyes still ahead."""
    return replace(
        GUARD,
        shift=Vec3(0, -0.08, forward_m),
        hips=Turn(yaw=0.4 * yaw),
        chest=Turn(yaw=0.6 * yaw, pitch=lean),
        head=Turn(yaw=-0.8 * yaw, pitch=-lean / 2),
        right_arm=right_arm,
    )


_FOREHAND = _stance(-45, 0, -0.03, Arm(55, -18, 45, swivel=-40, twist=45, wrist=5, fist=1))
_ACROSS = _stance(50, 5, 0.08, Arm(-35, -8, 15, swivel=-40, twist=45, wrist=45, fist=1))
_OVERHEAD = _stance(-10, -8, -0.04, Arm(5, 65, 70, wrist=5, fist=1))
_CHOPPED = _stance(15, 20, 0.10, Arm(10, -28, 10, wrist=42, fist=1))
_DRAWN_BACK = _stance(-30, 0, -0.06, Arm(-20, -80, 115, wrist=36, fist=1))
_THRUST = _stance(25, 8, 0.10, Arm(18, -9, 10, wrist=48, fist=1))


def _slash() -> Clip:
    keys = {0: GUARD, 2: GUARD, 11: _FOREHAND, 12: _FOREHAND, 19: _ACROSS, 21: _ACROSS, 36: GUARD}
    return _attack("Slash", _SWORD, eased(keys), Blow((2, 11), (12, 19)))


def _chop() -> Clip:
    keys = {0: GUARD, 13: _OVERHEAD, 15: _OVERHEAD, 22: _CHOPPED, 25: _CHOPPED, 39: GUARD}
    return _attack("Chop", _SWORD, eased(keys), Blow((0, 13), (15, 22)))


def _stab() -> Clip:
    """The sword is pulled back faster than it is thrust, so speed alone finds the wrong move."""
    aimed = mix(GUARD, _THRUST, 0.65)
    keys = {0: GUARD, 10: aimed, 14: _DRAWN_BACK, 17: _DRAWN_BACK, 25: _THRUST, 28: _THRUST}
    return _attack("Stab", _SWORD, eased(keys | {40: GUARD}), Blow((10, 14), (17, 25)))


def _combo() -> Clip:
    keys = {0: GUARD, 10: _FOREHAND, 17: _ACROSS, 18: _ACROSS, 31: _OVERHEAD, 38: _CHOPPED}
    frames = eased(keys | {40: _CHOPPED, 54: GUARD})
    return _attack("Combo", _SWORD, frames, Blow((0, 10), (10, 17)), Blow((18, 31), (31, 38)))


def _punch() -> Clip:
    cocked = replace(
        _stance(15, 3, -0.03, replace(GUARD.right_arm, outward=15)),
        left_arm=Arm(-5, -35, 135, swivel=15, fist=1),
    )
    landed = replace(
        _stance(-30, 8, 0.10, replace(GUARD.right_arm, outward=-15, upward=-55, elbow=90)),
        left_arm=Arm(20, 8, 8, swivel=45, twist=-45, fist=1),
    )
    keys = {0: GUARD, 7: cocked, 8: cocked, 12: landed, 14: landed, 25: GUARD}
    return _attack("Punch", {"bone": "LeftHand"}, eased(keys), Blow((0, 7), (8, 12)))


def _kick() -> Clip:
    chambered = replace(
        _stance(0, 5, 0.10, replace(GUARD.right_arm, outward=35, upward=-55)),
        shift=Vec3(0.10, -0.05, 0.12),
        right_foot=Foot(Vec3(-0.04, 0.42, 0.25), heel=35),
    )
    landed = replace(
        chambered,
        shift=Vec3(0.10, -0.04, 0.18),
        hips=Turn(yaw=12, pitch=-18),
        right_foot=Foot(Vec3(0, 1.05, 1.08), heel=-55),
    )
    keys = {0: GUARD, 9: chambered, 14: landed, 16: landed, 25: chambered, 34: GUARD}
    return _attack("Kick", {"bone": "RightFoot"}, eased(keys), Blow((0, 9), (9, 14)))


def _lunge() -> Clip:
    """A stab in the middle of a leap. The root bone carries the travel."""

    def leapt(foot: Foot, share: float) -> Foot:
        share = min(max(share, 0.0), 1.0)
        leap = Z * (_LUNGE_TRAVEL_M * smoothstep(share)) + Y * (0.22 * sin(180 * share))
        return replace(foot, ball=foot.ball + leap, heel=25 * sin(180 * share))

    keys = {0: GUARD, 10: _DRAWN_BACK, 15: _DRAWN_BACK, 21: _THRUST, 27: _THRUST, 40: GUARD}
    frames = [
        replace(
            pose,
            travel=_LUNGE_TRAVEL_M * smoothstep((frame - 9) / 17),
            left_foot=leapt(pose.left_foot, (frame - 9) / 15),
            right_foot=leapt(pose.right_foot, (frame - 11) / 16),
        )
        for frame, pose in enumerate(eased(keys))
    ]
    return _attack("Lunge", _SWORD, frames, Blow((0, 10), (15, 21)))


def _spin() -> Clip:
    """One turn to the left at an even rate, on the balls of the feet."""
    length = 24

    def turned(yaw: float) -> Pose:
        return Pose(
            left_arm=Arm(70, -35, 40, fist=0.15),
            right_arm=Arm(75, -10, 10, swivel=-40, twist=45, wrist=45, fist=1),
            left_foot=Foot(about(Y, yaw).rotate(Vec3(0.11, 0, 0.04)), yaw, heel=15),
            right_foot=Foot(about(Y, yaw).rotate(Vec3(-0.11, 0, 0.04)), yaw, heel=15),
            shift=Y * -0.04,
            hips=Turn(yaw=yaw),
        )

    frames = [turned(360 * frame / length) for frame in range(length + 1)]
    return replace(_attack("Spin", _SWORD, frames, Blow(None, (0, length))), loops=True)


def _bash() -> Clip:
    """A shove with the hilt. Its markers match neither frames nor blow, so their use shows."""
    drawn = _stance(-30, 0, -0.05, Arm(0, -40, 125, swivel=15, fist=1))
    shoved = _stance(30, 10, 0.12, Arm(20, 5, 20, swivel=15, wrist=-20, fist=1))
    keys = {0: GUARD, 9: drawn, 10: drawn, 15: shoved, 19: shoved, 30: GUARD}
    clip = _attack("Bash", _SWORD, eased(keys), Blow((0, 9), (10, 15)))
    return replace(clip, markers_s={"hit_on": 0.41, "hit_off": 0.62})


ATTACKS = [_slash(), _chop(), _stab(), _punch(), _kick(), _lunge(), _combo(), _spin(), _bash()]
