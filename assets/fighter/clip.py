"""An animation, with what is known about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from .maths import rounded, smoothstep
from .pose import Pose, mix

FRAME_RATE = 30


@dataclass(frozen=True)
class Clip:
    """A pose for every frame. A loop's last frame repeats its first."""

    name: str
    frames: Sequence[Pose]
    loops: bool = False
    answers: Mapping[str, object] = field(default_factory=dict)
    markers_s: Mapping[str, float] = field(default_factory=dict)


def seconds(frame: float) -> float:
    return rounded(frame / FRAME_RATE)


def eased(keys: Mapping[int, Pose]) -> list[Pose]:
    """Fills in between poses keyed by frame. Motion stops on each key, so moves have exact ends."""
    frames = [keys[0]]
    for start, end in pairwise(keys):
        shares = (smoothstep(step / (end - start)) for step in range(1, end - start + 1))
        frames += [mix(keys[start], keys[end], share) for share in shares]
    return frames
