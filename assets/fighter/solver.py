"""Turns a pose into the bones' local transforms: arms by their angles, legs by two-bone IK."""

import math
from dataclasses import dataclass

from .maths import Quat, Vec3, X, Y, Z, about, arc, smoothstep
from .pose import Arm, Foot, Pose, Turn
from .skeleton import BONES, LEFT, RIGHT, offset

# Takes the left arm from the T-pose to pointing ahead, thumb up.
_ARM_AHEAD = about(Z, -90) @ about(Y, -90)
# Toes lie flat on the floor, and have straightened once the foot is this high.
_TOES_STRAIGHT_M = 0.1


@dataclass(frozen=True)
class Locals:
    """Transforms relative to the parent. What is missing is at rest."""

    translations: dict[str, Vec3]
    rotations: dict[str, Quat]


def solve(pose: Pose) -> Locals:
    """Raises `ValueError` if a foot is out of reach, since it would slide."""
    root, hips, hips_turn = Z * pose.travel, offset("Hips") + pose.shift, _turned(pose.hips)
    rotations = {"Hips": hips_turn}
    rotations["Spine"] = rotations["Chest"] = _turned(pose.chest, share=0.5)
    rotations["Neck"] = rotations["Head"] = _turned(pose.head, share=0.5)
    rotations |= {LEFT + bone: turn for bone, turn in _left_arm(pose.left_arm).items()}
    rotations |= {RIGHT + bone: turn.mirrored() for bone, turn in _left_arm(pose.right_arm).items()}
    for side, foot in ((LEFT, pose.left_foot), (RIGHT, pose.right_foot)):
        socket = root + hips + hips_turn.rotate(offset(side + "Thigh"))
        parent = hips_turn
        for bone, turn in _leg(side, socket, foot).items():
            rotations[side + bone], parent = parent.inverse() @ turn, turn
    return Locals({"Root": root, "Hips": hips}, rotations)


def _turned(turn: Turn, share: float = 1.0) -> Quat:
    return about(Y, turn.yaw * share) @ about(X, turn.pitch * share) @ about(Z, turn.roll * share)


def _left_arm(arm: Arm) -> dict[str, Quat]:
    """Local rotations."""
    line = about(Y, arm.outward) @ about(X, -arm.upward) @ about(Z, arm.swivel)
    clavicle = about(Y, (arm.outward - 45) / 8) @ about(Z, arm.upward / 8)
    half_twist = about(X, -arm.twist / 2)
    return {
        "Clavicle": clavicle,
        "UpperArm": clavicle.inverse() @ line @ about(X, arm.elbow / 2) @ _ARM_AHEAD,
        "Forearm": about(Y, -arm.elbow) @ half_twist,
        "Hand": half_twist @ about(Y, arm.wrist),
        "Fingers": about(Z, -90 * arm.fist),
        "Fingertips": about(Z, -100 * arm.fist),
    }


def _leg(side: str, socket: Vec3, foot: Foot) -> dict[str, Quat]:
    """Rotations in model space, from the thigh down."""
    heading = about(Y, foot.yaw)
    sole = heading @ about(X, foot.heel)
    toes_joint = foot.ball + Y * BONES[side + "Toes"].position.y
    to_ankle = toes_joint - sole.rotate(offset(side + "Toes")) - socket

    # Solved for an ankle straight below the socket, then swung to where the ankle is.
    thigh, shin, reach = offset(side + "Shin"), offset(side + "Foot"), to_ankle.length()
    if reach >= thigh.length() + shin.length():
        raise ValueError(f"The {side} foot at {foot.ball} is out of reach from {socket}")
    drop = (reach**2 + thigh.dot(thigh) - shin.dot(shin)) / (2 * reach)
    knee = Vec3(0, -drop, math.sqrt(thigh.dot(thigh) - drop**2))
    swing = heading @ arc(Y * -1.0, heading.inverse().rotate(to_ankle))
    return {
        "Thigh": swing @ arc(thigh, knee),
        "Shin": swing @ arc(shin, Y * -reach - knee),
        "Foot": sole,
        "Toes": heading @ about(X, foot.heel * smoothstep(foot.ball.y / _TOES_STRAIGHT_M)),
    }
