"""Standing, and walks and runs in place. A planted foot moves at exactly the gait's speed."""

from dataclasses import dataclass, replace

from .clip import FRAME_RATE, Clip, seconds
from .maths import Vec3, X, Y, Z, about, cos, sin, smoothstep
from .pose import GUARD, Arm, Foot, Pose, Turn


@dataclass(frozen=True)
class Style:
    """What tells a walk from a run."""

    crouch_m: float
    bob_m: float  # how far the hips rise over a planted foot; a runner's sink
    lift_m: float  # of the swinging foot
    lean: float
    elbow: float
    arm_swing: float


_WALK = Style(crouch_m=0.05, bob_m=0.018, lift_m=0.09, lean=3, elbow=30, arm_swing=18)
_RUN = Style(crouch_m=0.09, bob_m=-0.025, lift_m=0.26, lean=10, elbow=85, arm_swing=30)
# Sideways, the legs turn towards the travel so that the feet pass each other.
_STRAFE_YAW = 60.0
_HALF_TRACK_M = 0.10
_BALL_AHEAD_M = 0.07


@dataclass(frozen=True)
class Gait:
    """One stride, from the left foot's plant to its next."""

    name: str
    style: Style
    speed_mps: float
    direction_deg: float  # 0 is ahead, +90 to the fighter's right
    stride_frames: int
    planted_frames: int

    def clip(self) -> Clip:
        plants = {"left": 0, "right": self.stride_frames // 2}
        answers = {
            "speed_mps": self.speed_mps,
            "direction_deg": self.direction_deg,
            "plants": [
                {"foot": foot, "start_s": seconds(at), "end_s": seconds(at + self.planted_frames)}
                for foot, at in plants.items()
            ],
        }
        frames = [self._pose(frame) for frame in range(self.stride_frames + 1)]
        return Clip(self.name, frames, loops=True, answers=answers)

    @property
    def _yaw(self) -> float:
        return -_STRAFE_YAW * sin(self.direction_deg)

    def _pose(self, frame: int) -> Pose:
        style = self.style
        # Zero when the left foot is half way through its plant.
        phase = 360.0 * (frame - self.planted_frames / 2) / self.stride_frames
        swing = style.arm_swing * sin(phase) * cos(self.direction_deg + self._yaw)
        return Pose(
            left_arm=Arm(15, -75 + swing, style.elbow, swivel=10, fist=0.15),
            right_arm=Arm(15, -70 - swing / 2, style.elbow, swivel=5, wrist=10, fist=1),
            left_foot=self._foot(frame, _HALF_TRACK_M),
            right_foot=self._foot(frame + self.stride_frames // 2, -_HALF_TRACK_M),
            shift=Y * (style.bob_m * cos(2 * phase) - style.crouch_m),
            hips=Turn(yaw=self._yaw + swing / 5),
            chest=Turn(-0.7 * self._yaw - swing / 2, style.lean * cos(self.direction_deg)),
            head=Turn(yaw=-0.3 * self._yaw + swing / 4),
        )

    def _foot(self, frames_since_plant: int, track_m: float) -> Foot:
        frame = frames_since_plant % self.stride_frames
        # The ground carries the foot back all the time; a swing adds one stride's length to that.
        swung = max(frame - self.planted_frames, 0) / (self.stride_frames - self.planted_frames)
        frames_ahead = self.planted_frames / 2 - frame + self.stride_frames * smoothstep(swung)
        travel = about(Y, -self.direction_deg).rotate(Z)
        step = travel * (frames_ahead * self.speed_mps / FRAME_RATE)

        heading = about(Y, self._yaw)
        home = heading.rotate(X * track_m + Z * _BALL_AHEAD_M)
        behind_m = -step.dot(heading.rotate(Z))
        return Foot(
            ball=home + step + Y * (self.style.lift_m * sin(180 * swung)),
            yaw=self._yaw,
            heel=55 * smoothstep((behind_m - 0.1) / 0.45),
        )


def _idle() -> Clip:
    length = 60

    def breathing(phase: float) -> Pose:
        shift = GUARD.shift + Vec3(0.008 * sin(phase), 0.006 * (cos(phase) - 1), 0)
        return replace(GUARD, shift=shift, chest=replace(GUARD.chest, pitch=5 + 1.5 * sin(phase)))

    return Clip(
        "Idle", [breathing(360 * frame / length) for frame in range(length + 1)], loops=True
    )


IDLE = _idle()
GAITS = [
    gait.clip()
    for gait in (
        Gait("Walk_Forward", _WALK, 1.3, 0, stride_frames=30, planted_frames=18),
        Gait("Walk_Back", _WALK, 1.0, 180, stride_frames=32, planted_frames=19),
        Gait("Walk_Left", _WALK, 1.1, -90, stride_frames=28, planted_frames=17),
        Gait("Walk_Right", _WALK, 1.1, 90, stride_frames=28, planted_frames=17),
        Gait("Run_Forward", _RUN, 3.5, 0, stride_frames=20, planted_frames=6),
        Gait("Run_Back", _RUN, 2.5, 180, stride_frames=20, planted_frames=7),
        Gait("Run_Left", _RUN, 3.0, -90, stride_frames=18, planted_frames=6),
        Gait("Run_Right", _RUN, 3.0, 90, stride_frames=18, planted_frames=6),
    )
]
