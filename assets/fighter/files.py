"""The two files: the model, and the exact answers about it that README.md explains."""

import json

from . import sword
from .attacks import ATTACKS
from .clip import FRAME_RATE, Clip, seconds
from .gaits import GAITS, IDLE
from .glb import Json
from .maths import rounded
from .model import markers, model
from .reactions import REACTIONS
from .skeleton import BONES, HEIGHT_M


def generate() -> dict[str, bytes]:
    """Each file's content, by its name."""
    answers = {
        "height_m": HEIGHT_M,
        "bones": len(BONES),
        "frame_rate": FRAME_RATE,
        "sword": {
            "mesh": sword.NAME,
            "bone": sword.BONE,
            "length_m": rounded(sword.TIP_Y - sword.POMMEL_Y),
            "grip": _part(sword.POMMEL_Y, sword.GUARD_Y, sword.GRIP_WIDTH_M),
            "guard": _part(sword.GUARD_Y, sword.BLADE_Y, sword.GUARD_WIDTH_M),
            "blade": _part(sword.BLADE_Y, sword.TIP_Y, sword.BLADE_WIDTH_M)
            | {"thickness_m": sword.BLADE_THICKNESS_M},
        },
        "gaits": [_answers(clip) for clip in GAITS],
        "attacks": [_answers(clip) | {"markers": markers(clip)} for clip in ATTACKS],
        "others": [_answers(clip) for clip in (IDLE, *REACTIONS)],
    }
    return {
        "fighter.glb": model([IDLE, *GAITS, *ATTACKS, *REACTIONS]),
        "fighter.json": (json.dumps(answers, indent=2) + "\n").encode(),
    }


def _part(start_m: float, end_m: float, width_m: float) -> Json:
    return {"start_m": start_m, "end_m": end_m, "width_m": width_m}


def _answers(clip: Clip) -> Json:
    duration_s = seconds(len(clip.frames) - 1)
    return {"clip": clip.name, "duration_s": duration_s, "loops": clip.loops, **clip.answers}
