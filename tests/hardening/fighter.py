"""The embedded fighter in the forms that the targets start from."""

import functools
import json
import math
import struct

from tests.fighter.gltf_reader import Model, matrix, product

from .library import ROOT

MODEL = Model((ROOT / "assets/fighter/fighter.glb").read_bytes())
# One for each system to work on. A bake of these takes a tenth of a second.
CLIPS = ["Idle", "Walk_Forward", "Slash"]
FRAME_RATE = 30
_PARENT = {child: at for at, node in enumerate(MODEL.nodes) for child in node.get("children", [])}
PARENTS = [_PARENT.get(node) for node in range(len(MODEL.nodes))]
REST = [
    (it.get("translation", (0, 0, 0)), it.get("rotation", (0, 0, 0, 1)), (1, 1, 1))
    for it in MODEL.nodes
]


@functools.cache
def frames(clip):
    """For each frame, each node's translation, rotation and scale."""
    samplers = MODEL.clips[clip]["samplers"]
    curves = {
        (it["target"]["node"], it["target"]["path"]): MODEL.array(samplers[it["sampler"]]["output"])
        for it in MODEL.clips[clip]["channels"]
    }
    last = max(map(len, curves.values())) - 1

    def value(node, path, rest, frame):
        keys = curves.get((node, path), [rest])
        if len(keys) > last:
            return keys[frame]
        return [a + (b - a) * frame / last for a, b in zip(keys[0], keys[-1], strict=True)]

    return [
        [
            (value(node, "translation", place, frame), value(node, "rotation", turn, frame), scale)
            for node, (place, turn, scale) in enumerate(REST)
        ]
        for frame in range(last + 1)
    ]


@functools.cache
def local_poses(clip):
    """For each frame, each node's RfLocalPose as bytes."""
    return [[struct.pack("10f", *t, *r, *s) for t, r, s in frame] for frame in frames(clip)]


@functools.cache
def world_poses(clip):
    """For each frame, each node's RfPose as bytes."""

    def posed(frame):
        matrices = []
        for (place, turn, _), parent in zip(frame, PARENTS, strict=True):
            local = matrix(place, turn)
            matrices.append(local if parent is None else product(matrices[parent], local))
        columns = ([it[row][column] for column in range(4) for row in range(3)] for it in matrices)
        return [struct.pack("12f", *numbers) for numbers in columns]

    return [posed(frame) for frame in frames(clip)]


def document():
    """The glTF with only CLIPS."""
    return MODEL.document | {"animations": [MODEL.clips[name] for name in CLIPS]}


def glb(text, binary):
    text += b" " * (-len(text) % 4)
    header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(binary), len(text), b"JSON")
    return header + text + struct.pack("<I4s", len(binary), b"BIN\0") + binary


@functools.cache
def small_glb():
    return glb(json.dumps(document()).encode(), MODEL.binary)


@functools.cache
def bvh(clip, repeats=1):
    order = []

    def joint(node):
        order.append(node)
        below = [joint(it) for it in MODEL.nodes[node].get("children", []) if it in _JOINTS]
        return "\n".join(
            [
                f"{'JOINT' if node else 'ROOT'} {MODEL.nodes[node]['name']}\n{{",
                "OFFSET {} {} {}".format(*REST[node][0]),
                "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation",
                *(below or ["End Site\n{\nOFFSET 0 0 0.05\n}"]),
                "}",
            ]
        )

    def channels(place, turn, _):
        m = matrix(place, turn)
        tilt = math.asin(max(-1, min(1, m[2][1])))
        angles = [math.atan2(-m[0][1], m[1][1]), tilt, math.atan2(-m[2][0], m[2][2])]
        return " ".join(f"{number:.4f}" for number in [*place, *map(math.degrees, angles)])

    hierarchy = joint(0)
    travel = [b - a for a, b in zip(frames(clip)[0][0][0], frames(clip)[-1][0][0], strict=True)]
    rows = []
    for repeat in range(repeats):
        for (place, *turn), *others in frames(clip)[repeat > 0 :]:
            frame = [([a + repeat * b for a, b in zip(place, travel, strict=True)], *turn), *others]
            rows.append(" ".join(channels(*frame[node]) for node in order))
    timing = [f"Frames: {len(rows)}", f"Frame Time: {1 / FRAME_RATE:.7f}"]
    return "\n".join(["HIERARCHY", hierarchy, "MOTION", *timing, *rows, ""])


_JOINTS = MODEL.document["skins"][0]["joints"]
