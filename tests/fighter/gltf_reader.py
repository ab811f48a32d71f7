"""Reads and poses a .glb with matrices, sharing no code with the generator."""

import json
import math
import struct

WIDTHS = {"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}
LETTERS = {5121: "B", 5123: "H", 5126: "f"}


def matrix(translation, rotation):
    x, y, z, w = (part / math.hypot(*rotation) for part in rotation)
    return [
        [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), translation[0]],
        [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), translation[1]],
        [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), translation[2]],
        [0, 0, 0, 1],
    ]


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def product(a, b):
    return [[dot(row, column) for column in zip(*b, strict=True)] for row in a]


def apply(transform, point):
    return [dot(row, (*point, 1)) for row in transform[:3]]


class Model:
    def __init__(self, data):
        (text_length,) = struct.unpack_from("<I", data, 12)
        self.document = json.loads(data[20 : 20 + text_length])
        self.binary = data[28 + text_length :]
        self.nodes = self.document["nodes"]
        self.clips = {clip["name"]: clip for clip in self.document["animations"]}
        self.meshes = {mesh["name"]: mesh["primitives"][0] for mesh in self.document["meshes"]}

    def array(self, index):
        accessor = self.document["accessors"][index]
        view = self.document["bufferViews"][accessor["bufferView"]]
        layout = f"<{WIDTHS[accessor['type']]}{LETTERS[accessor['componentType']]}"
        data = self.binary[view["byteOffset"] :][: view["byteLength"]]
        return list(struct.iter_unpack(layout, data))

    def attribute(self, mesh, name):
        return self.array(self.meshes[mesh]["attributes"][name])

    def triangles(self, mesh):
        corners = [corner for (corner,) in self.array(self.meshes[mesh]["indices"])]
        return [corners[start : start + 3] for start in range(0, len(corners), 3)]

    def poses(self, clip, per_frame=1):
        """Each node's matrix in model space by its name, `per_frame` times a frame."""
        samplers = self.clips[clip]["samplers"]
        curves = {
            (channel["target"]["node"], channel["target"]["path"]): self.array(
                samplers[channel["sampler"]]["output"]
            )
            for channel in self.clips[clip]["channels"]
        }
        steps = (max(map(len, curves.values())) - 1) * per_frame
        return [self.pose(curves, step / steps) for step in range(steps + 1)]

    def pose(self, curves, share):
        def value(node, path, default):
            keys = curves.get((node, path))
            if keys is None:
                return self.nodes[node].get(path, default)
            at = share * (len(keys) - 1)
            key = min(int(at), len(keys) - 2)
            return [a + (b - a) * (at - key) for a, b in zip(*keys[key : key + 2], strict=True)]

        def visit(node, parent):
            local = matrix(
                value(node, "translation", (0, 0, 0)), value(node, "rotation", (0, 0, 0, 1))
            )
            world = pose[self.nodes[node]["name"]] = product(parent, local)
            for child in self.nodes[node].get("children", []):
                visit(child, world)

        pose = {}
        for root in self.document["scenes"][0]["nodes"]:
            visit(root, matrix((0, 0, 0), (0, 0, 0, 1)))
        return pose

    def skinned(self, pose, vertices=None):
        """The body's vertices in a pose: all of them, or those with the given indices."""
        [skin] = self.document["skins"]
        matrices = [
            product(pose[self.nodes[node]["name"]], [bind[row::4] for row in range(4)])
            for node, bind in zip(
                skin["joints"], self.array(skin["inverseBindMatrices"]), strict=True
            )
        ]
        positions, joints, weights = (
            self.attribute("Body", name) for name in ("POSITION", "JOINTS_0", "WEIGHTS_0")
        )

        def blended(vertex):
            pulled = [apply(matrices[joint], positions[vertex]) for joint in joints[vertex]]
            return [dot(axis, weights[vertex]) for axis in zip(*pulled, strict=True)]

        return [blended(vertex) for vertex in vertices or range(len(positions))]
