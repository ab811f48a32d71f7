"""Ten times the work takes about ten times the CPU and memory. Its square would take a hundred."""

import json
import struct
import subprocess
import sys
import time
from random import Random

import pytest

from tests.hardening import fighter
from tests.hardening.crowd import SYSTEMS, Crowd, heap_bytes
from tests.hardening.fighter import MODEL
from tests.hardening.library import PROGRAMS

pytestmark = pytest.mark.slow
MOST_RATIO = 20
# A child's peak memory starts at its parent's, so the parent must be small.
LAUNCHER = """
import os, sys
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(status, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


def with_vertices(times):
    """The skin 10 times over is as dense as a usual one. Each copy is shaken by 3 mm."""
    document, binary, random = json.loads(json.dumps(fighter.document())), MODEL.binary, Random(0)
    (skin,), points = document["meshes"][0]["primitives"], MODEL.attribute("Body", "POSITION")
    document["meshes"][0]["primitives"] = copies = []
    for _ in range(10 * times):
        shaken = [number + random.uniform(-0.003, 0.003) for point in points for number in point]
        view = {"buffer": 0, "byteOffset": len(binary), "byteLength": 4 * len(shaken)}
        accessor = document["accessors"][skin["attributes"]["POSITION"]]
        attributes = skin["attributes"] | {"POSITION": len(document["accessors"])}
        copies.append(skin | {"attributes": attributes})
        document["accessors"].append(accessor | {"bufferView": len(document["bufferViews"])})
        document["bufferViews"].append(view)
        binary += struct.pack(f"{len(shaken)}f", *shaken)
    document["buffers"][0]["byteLength"] = len(binary)
    return fighter.glb(json.dumps(document).encode(), binary)


def with_clips(times):
    document = MODEL.document | {"animations": MODEL.document["animations"] * times}
    return fighter.glb(json.dumps(document).encode(), MODEL.binary)


def with_a_long_walk(times):
    return fighter.bvh("Walk_Forward", 30 * times).encode()


def with_a_long_fight(times):
    return fighter.bvh("Kick", 30 * times).encode()


def bake(file):
    command = [PROGRAMS / "rigforge", "bake", file, "--no-measure", "--out", file.with_suffix("")]
    launcher = [sys.executable, "-S", "-c", LAUNCHER]
    said = subprocess.check_output([*launcher, *command], env={"RAYON_NUM_THREADS": "1"})
    status, cpu_s, peak_kb = map(float, said.splitlines()[-1].split())
    assert status == 0
    return cpu_s, peak_kb / 1024


def assert_in_proportion(record_property, name, usual, tenfold, unit):
    pairs = list(zip(usual, tenfold, strict=True))
    record_property(
        name, "{:.3g} to {:.3g} {}, {:.3g} to {:.3g} MB".format(*pairs[0], unit, *pairs[1])
    )
    assert all(large < MOST_RATIO * small for small, large in pairs), pairs


@pytest.mark.parametrize("model", [with_vertices, with_clips, with_a_long_walk, with_a_long_fight])
def test_a_bake_grows_in_proportion(model, tmp_path, record_property):
    figures = []
    for times in 1, 10:
        (tmp_path / f"{times}.model").write_bytes(model(times))
        figures.append(bake(tmp_path / f"{times}.model"))
    assert_in_proportion(record_property, model.__name__, *figures, "CPU-s")


def stand_in_pairs(frame):
    ends = [actor.first_pose for actor in frame.actors[1 : frame.actor_count]] + [frame.pose_count]
    for index, end in enumerate(ends):
        for pose in frame.poses[frame.actors[index].first_pose : end]:
            pose.position.x += 5 * (index // 2 % 20)
            pose.position.z += 5 * (index // 40)


def step(system, size):
    crowd = Crowd(system, 0)
    before = heap_bytes()
    crowd.grow_to(size)
    crowd.system.flags = 2
    crowd.system.place = stand_in_pairs
    crowd.record(6)
    start = time.process_time()
    crowd.repeat(20)
    spent_ms = (time.process_time() - start) * 1000 / (6 * 20)
    crowd.forget()
    return spent_ms, (heap_bytes() - before) / 2**20


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_step_grows_in_proportion(system, record_property):
    figures = step(system, 100), step(system, 1000)
    assert_in_proportion(record_property, f"{system}, 100 to 1000", *figures, "CPU-ms")
