"""The bones, in a T-pose: metres, Y up, facing +Z, left at +X. No bone is turned at rest."""

from dataclasses import dataclass

from .maths import ZERO, Vec3

HEIGHT_M = 1.8
SHOULDER_HEIGHT_M = 1.44
LEFT, RIGHT = "Left", "Right"


@dataclass(frozen=True)
class Bone:
    """A joint, placed in model space."""

    parent: str | None
    position: Vec3


_TRUNK = {
    "Root": Bone(None, ZERO),
    "Hips": Bone("Root", Vec3(0, 0.98, 0)),
    "Spine": Bone("Hips", Vec3(0, 1.10, 0)),
    "Chest": Bone("Spine", Vec3(0, 1.27, 0)),
    "Neck": Bone("Chest", Vec3(0, 1.51, 0)),
    "Head": Bone("Neck", Vec3(0, 1.60, 0)),
}
_LEFT_LIMBS = {
    "Clavicle": Bone("Chest", Vec3(0.04, SHOULDER_HEIGHT_M, 0)),
    "UpperArm": Bone("Clavicle", Vec3(0.20, SHOULDER_HEIGHT_M, 0)),
    "Forearm": Bone("UpperArm", Vec3(0.48, SHOULDER_HEIGHT_M, 0)),
    "Hand": Bone("Forearm", Vec3(0.74, SHOULDER_HEIGHT_M, 0)),
    "Fingers": Bone("Hand", Vec3(0.84, SHOULDER_HEIGHT_M, 0)),
    "Fingertips": Bone("Fingers", Vec3(0.89, SHOULDER_HEIGHT_M, 0)),
    "Thigh": Bone("Hips", Vec3(0.10, 0.94, 0)),
    "Shin": Bone("Thigh", Vec3(0.10, 0.51, 0.015)),
    "Foot": Bone("Shin", Vec3(0.10, 0.08, 0)),
    "Toes": Bone("Foot", Vec3(0.10, 0.02, 0.13)),
}


def sided(side: str, name: str) -> str:
    """The full name of a limb's bone. The trunk's bones have no side."""
    return side + name if name in _LEFT_LIMBS else name


def _limbs(side: str) -> dict[str, Bone]:
    return {
        side + name: Bone(
            bone.parent and sided(side, bone.parent),
            bone.position if side == LEFT else bone.position.mirrored(),
        )
        for name, bone in _LEFT_LIMBS.items()
    }


# Parents come before their children.
BONES = _TRUNK | _limbs(LEFT) | _limbs(RIGHT)


def offset(name: str) -> Vec3:
    """From a bone's parent to the bone, at rest."""
    bone = BONES[name]
    return bone.position - BONES[bone.parent].position if bone.parent else bone.position
