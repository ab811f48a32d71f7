"""Clips whose limbs move as fast as a blow, but which are no attack."""

from dataclasses import replace

from .clip import FRAME_RATE, Clip, eased
from .maths import Vec3, Y
from .pose import GUARD, Arm, Foot, Pose, Turn

_GRAVITY_MPS2 = 9.81


def _arms(pose: Pose, outward: float, upward: float, elbow: float) -> Pose:
    arm = Arm(outward, upward, elbow)
    return replace(pose, left_arm=arm, right_arm=replace(arm, wrist=10, fist=1))


def _jump() -> Clip:
    take_off, landing = 12, 28
    squat = _arms(replace(GUARD, shift=Vec3(0, -0.28, -0.04), chest=Turn(pitch=25)), 20, -65, 45)
    stretched = _arms(replace(GUARD, shift=Y * -0.04, chest=Turn(pitch=-5)), 35, 40, 35)

    def flown(frame: int, pose: Pose) -> Pose:
        since_s, until_s = (frame - take_off) / FRAME_RATE, (landing - frame) / FRAME_RATE
        rise = Y * max(_GRAVITY_MPS2 / 2 * since_s * until_s, 0.0)
        left, right = (
            replace(foot, ball=foot.ball + rise * 1.4, heel=80 * rise.y)
            for foot in (pose.left_foot, pose.right_foot)
        )
        return replace(pose, shift=pose.shift + rise, left_foot=left, right_foot=right)

    frames = eased({0: GUARD, 8: squat, 16: stretched, 24: stretched, 33: squat, 42: GUARD})
    return Clip("Jump", [flown(frame, pose) for frame, pose in enumerate(frames)])


def _flinch() -> Clip:
    struck = replace(
        _arms(GUARD, 45, -20, 85),
        shift=Vec3(0, -0.09, -0.09),
        chest=Turn(yaw=-15, pitch=-20),
        head=Turn(pitch=-20),
    )
    return Clip("Flinch", eased({0: GUARD, 4: struck, 6: struck, 20: GUARD}))


def _death() -> Clip:
    struck = replace(
        _arms(GUARD, 50, 0, 50),
        shift=Vec3(0, -0.08, -0.10),
        chest=Turn(pitch=-22),
        head=Turn(pitch=-20),
    )
    sagging = replace(
        _arms(GUARD, 35, -45, 50), shift=Vec3(0, -0.30, -0.22), chest=Turn(pitch=20), head=Turn()
    )
    lying = Pose(
        left_arm=Arm(95, -35, 20, swivel=-80, fist=0.3),
        right_arm=Arm(95, -30, 20, swivel=10, twist=-5, wrist=20, fist=1),
        left_foot=Foot(Vec3(0.15, 0, 0.30)),
        right_foot=Foot(Vec3(-0.20, 0, -0.06), yaw=-25),
        shift=Vec3(0, -0.85, -0.62),
        hips=Turn(pitch=-90),
    )
    return Clip("Death", eased({0: GUARD, 5: struck, 17: sagging, 31: lying, 38: lying}))


REACTIONS = [_jump(), _flinch(), _death()]
