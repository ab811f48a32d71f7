"""The committed model does what the committed answers say."""

import json
import math
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from gltf_reader import Model, apply, dot

from assets.fighter.files import generate

FOLDER = Path(__file__).parents[2] / "assets" / "fighter"
MODEL = Model((FOLDER / "fighter.glb").read_bytes())
ANSWERS = json.loads((FOLDER / "fighter.json").read_bytes())
FPS = ANSWERS["frame_rate"]
CLIPS = {each["clip"]: each for kind in ("gaits", "attacks", "others") for each in ANSWERS[kind]}
REST = MODEL.attribute("Body", "POSITION")


def names(kind, but=()):
    return [each["clip"] for each in ANSWERS[kind] if each["clip"] not in but]


def frames(span, per_frame=1):
    return range(round(span["start_s"] * FPS) * per_frame, round(span["end_s"] * FPS) * per_frame)


def speeds(clip, striker):
    """Of the sword's tip, or of a point on a fist or foot, relative to the root."""
    node = striker.get("mesh") or striker["bone"]
    point = (0, ANSWERS["sword"]["blade"]["end_m"], 0) if "mesh" in striker else (0, 0, 0)
    path = [
        [at - root[3] for at, root in zip(apply(pose[node], point), pose["Root"], strict=False)]
        for pose in MODEL.poses(clip)
    ]
    return [math.dist(a, b) * FPS for a, b in pairwise(path)]


def top_speeds(clip):
    """Of each blow's wind-up, and of the blow."""
    speed = speeds(clip, CLIPS[clip]["striker"])
    return [
        [max(speed[frame] for frame in frames(span)) for span in (blow["wind_up"], blow)]
        for blow in CLIPS[clip]["blows"]
    ]


def test_committed_files_are_fresh():
    stale = [name for name, data in generate().items() if (FOLDER / name).read_bytes() != data]
    assert not stale, "Run `python -m assets.fighter` and commit what it writes"


def test_another_platforms_sine_gives_the_same_files(monkeypatch):
    here, sin, cos = generate(), math.sin, math.cos
    monkeypatch.setattr(math, "sin", lambda angle: math.nextafter(sin(angle), 2))
    monkeypatch.setattr(math, "cos", lambda angle: math.nextafter(cos(angle), -2))
    assert generate() == here


def test_height_and_sword_length():
    heights = [y for _, y, _ in MODEL.skinned(MODEL.pose({}, 0))]
    assert (min(heights), max(heights)) == pytest.approx((0, ANSWERS["height_m"]), abs=1e-5)
    along = [y for _, y, _ in MODEL.attribute("Sword", "POSITION")]
    assert max(along) - min(along) == pytest.approx(ANSWERS["sword"]["length_m"])


@pytest.mark.parametrize(("mesh", "litres"), [("Body", (60, 90)), ("Sword", (0.3, 0.6))])
def test_mesh_is_one_closed_surface_facing_outward(mesh, litres):
    positions, triangles = MODEL.attribute(mesh, "POSITION"), MODEL.triangles(mesh)
    edges = Counter(edge for a, b, c in triangles for edge in ((a, b), (b, c), (c, a)))
    assert all(count == 1 and edges[b, a] == 1 for (a, b), count in edges.items())
    assert len(positions) - len(edges) // 2 + len(triangles) == 2

    def six_volumes(a, b, c):
        return dot(a, [b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2] for i in range(3)])

    volume = sum(six_volumes(*(positions[at] for at in corners)) for corners in triangles) / 6
    assert litres[0] < volume * 1000 < litres[1]


def test_weights_add_up_to_one():
    assert all(sum(each) == pytest.approx(1) for each in MODEL.attribute("Body", "WEIGHTS_0"))


def test_every_clip_has_answers():
    assert MODEL.clips.keys() == CLIPS.keys()


@pytest.mark.parametrize("clip", CLIPS)
def test_clip_has_its_length_loops_as_stated_and_stays_above_the_floor(clip):
    poses = MODEL.poses(clip)
    assert (len(poses) - 1) / FPS == pytest.approx(CLIPS[clip]["duration_s"], abs=1e-6)
    assert min(y for pose in poses[::4] for _, y, _ in MODEL.skinned(pose)) > -0.001
    if CLIPS[clip]["loops"]:
        assert max(map(math.dist, MODEL.skinned(poses[0]), MODEL.skinned(poses[-1]))) < 1e-5


@pytest.mark.parametrize(("per_frame", "tolerance_m"), [(1, 1e-5), (2, 0.005)])
@pytest.mark.parametrize("clip", names("gaits"))
def test_planted_toes_move_at_the_stated_velocity(clip, per_frame, tolerance_m):
    gait, poses = CLIPS[clip], MODEL.poses(clip, per_frame)[:-1]
    angle = math.radians(gait["direction_deg"])
    velocity = [gait["speed_mps"] * part for part in (-math.sin(angle), 0, math.cos(angle))]
    for plant in gait["plants"]:
        side = 1 if plant["foot"] == "left" else -1
        toes = [at for at, (x, y, z) in enumerate(REST) if x * side > 0 and y == 0 and z > 0.1]
        planted = frames(plant, per_frame)
        landed = MODEL.skinned(poses[planted.start], toes)
        assert len(toes) > 3 and all(abs(y) < 1e-5 for _, y, _ in landed)

        for step in range(len(planted) + 1):
            time_s = step / per_frame / FPS
            now = MODEL.skinned(poses[(planted.start + step) % len(poses)], toes)
            carried = [[p - v * time_s for p, v in zip(at, velocity, strict=True)] for at in landed]
            assert max(map(math.dist, now, carried)) < tolerance_m

        for lifted in (planted.start - per_frame, planted.stop + per_frame):
            assert min(y for _, y, _ in MODEL.skinned(poses[lifted % len(poses)], toes)) > 0.005


@pytest.mark.parametrize("clip", names("attacks", but=["Stab", "Spin"]))
def test_blow_is_fast_and_faster_than_its_wind_up(clip):
    assert all(blow > max(wind_up, 4) for wind_up, blow in top_speeds(clip))


def test_stab_is_pulled_back_much_faster_than_it_is_thrust():
    [(pull_back, thrust)] = top_speeds("Stab")
    assert 4 < thrust < 0.7 * pull_back


def test_spin_is_fast_throughout():
    assert min(speeds("Spin", CLIPS["Spin"]["striker"])) > 10


@pytest.mark.parametrize("clip", names("others", but=["Idle"]))
def test_clips_that_are_no_attack_move_the_sword_as_fast_as_one(clip):
    assert max(speeds(clip, {"mesh": "Sword"})) > 10


@pytest.mark.parametrize("clip", names("attacks"))
def test_root_travel_and_markers_are_as_stated(clip):
    travel = apply(MODEL.poses(clip)[-1]["Root"], (0, 0, 0))
    assert travel == pytest.approx([0, 0, CLIPS[clip]["root_travel_m"]])
    assert MODEL.clips[clip].get("extras", {}).get("markers", []) == CLIPS[clip]["markers"]


def test_fist_is_open_at_rest_and_clenched_in_the_punch():
    fingertip = max(range(len(REST)), key=lambda vertex: REST[vertex][0])

    def from_wrist(pose):
        return math.dist(MODEL.skinned(pose, [fingertip])[0], apply(pose["LeftHand"], (0, 0, 0)))

    assert from_wrist(MODEL.pose({}, 0)) > 0.19
    poses = MODEL.poses("Punch")
    assert all(from_wrist(poses[frame]) < 0.08 for frame in frames(CLIPS["Punch"]["blows"][0]))
