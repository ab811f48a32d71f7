"""Runs Blender's own simulation and writes it down.

Bullet steps only in the scene that the user works in, so that scene is played, and afterwards
played again up to where it was.
"""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from typing import Any

import bpy
import numpy as np
from bpy.types import Context, Object, Scene
from mathutils import Matrix, Vector

from ..curves import keyed_paths
from ..stage import Stage
from ..units import fps
from .members import Members
from .numbers import Json, numbers, row, track

_RECORDED_S = 4
_TILT = math.radians(0.006)
_SWITCHES = {
    "rigid_body": ("enabled", "kinematic"),
    "rigid_body_constraint": ("enabled", "use_breaking"),
}


@dataclass
class Simulation:
    # The cache's, which is drawn out while a short one is recorded.
    frame_end: int
    recording: Json
    tilted: Json | None
    # The track, over the whole cache, of each body that starts Animated.
    keys: dict[Object, str]
    # By the object and the name of its settings.
    switches: dict[tuple[Object, str], list[Json]]


def borrow_timeline(stage: Stage, members: Members) -> None:
    """Goes to the cache's first frame, and sees to it that leaving the stage comes back."""
    scene = stage.home
    for block in bpy.data.user_map():
        stage.keep_unkeyed_edits(block)
        # The nodes of a material, light or world have keys of their own, and are not in the map.
        if nodes := getattr(block, "node_tree", None):
            stage.keep_unkeyed_edits(nodes)
    shown = _poses(stage.context, members.bodies)
    frame, subframe = scene.frame_current, scene.frame_subframe
    stage.afterwards(partial(_come_back, stage.context, members.bodies, shown, frame, subframe))
    _rewind(scene)


def record(stage: Stage, members: Members) -> Simulation:
    """Starts and ends on the cache's first frame."""
    scene, cache = stage.home, stage.home.rigidbody_world.point_cache
    cached = cache.frame_end - cache.frame_start + 1
    frames = math.ceil(_RECORDED_S * fps(scene) - 1e-3) + 1
    if cache.is_baked:
        frames = min(frames, cached)
    elif cached < frames:
        stage.change(cache, "frame_end", cache.frame_start + frames - 1)
        _rewind(scene)

    animated = [body for body in members.bodies if body.rigid_body.kinematic]
    switches = _Switches([*members.bodies, *members.constraints])
    poses, keys = [], []
    for frame in range(max(frames, cached) if animated or switches.values else frames):
        scene.frame_set(cache.frame_start + frame)
        if frame < frames:
            poses.append(_poses(stage.context, members.bodies))
        keys.append(_poses(stage.context, animated))
        switches.look(frame)
    _rewind(scene)
    return Simulation(
        frame_end=cache.frame_start + cached - 1,
        recording=_recording(_acting_gravity(scene), poses),
        tilted=None if cache.is_baked else _record_tilted(stage, members.bodies, frames),
        keys=dict(zip(animated, _tracks(keys), strict=True)),
        switches=switches.changes,
    )


class _Switches:
    """Watches the keyed switches of bodies and constraints."""

    def __init__(self, objects: list[Object]) -> None:
        self.values = {
            (each, settings, name): getattr(getattr(each, settings), name)
            for each in objects
            for settings, _, name in (path.partition(".") for path in keyed_paths(each))
            if name in _SWITCHES.get(settings, ()) and getattr(each, settings)
        }
        self.changes: dict[tuple[Object, str], list[Json]] = defaultdict(list)

    def look(self, frame: int) -> None:
        for (each, settings, name), before in self.values.items():
            value = self.values[each, settings, name] = getattr(getattr(each, settings), name)
            if value != before:
                change = {"property": name, "frame": frame, "value": value}
                self.changes[each, settings].append(change)


def _record_tilted(stage: Stage, bodies: list[Object], frames: int) -> Json:
    scene, start = stage.home, stage.home.rigidbody_world.point_cache.frame_start
    gravity = scene.gravity.copy()
    # Downward gravity goes towards +X. A tilt towards Y hides the chaos of a straight drop.
    axis = "X" if abs(gravity.y) > abs(gravity.z) else "Y"
    try:
        scene.gravity = Matrix.Rotation(-_TILT, 3, axis) @ gravity
        _rewind(scene)
        acting, poses = _acting_gravity(scene), []
        for frame in range(frames):
            scene.frame_set(start + frame)
            poses.append(_poses(stage.context, bodies))
        return _recording(acting, poses)
    finally:
        scene.gravity = gravity
        _rewind(scene)


def _acting_gravity(scene: Scene) -> Vector:
    weights = scene.rigidbody_world.effector_weights
    return scene.gravity * weights.all * weights.gravity if scene.use_gravity else Vector()


def _recording(gravity: Vector, poses: list[Any]) -> Json:
    return {"gravity": numbers(gravity), "frames": len(poses), "tracks": _tracks(poses)}


def _tracks(poses: list[Any]) -> list[str]:
    return [track(rows) for rows in np.stack(poses, axis=1)]


def _poses(context: Context, bodies: list[Object]) -> Any:
    graph = context.evaluated_depsgraph_get()
    rows = [row(body.evaluated_get(graph).matrix_world) for body in bodies]
    return np.array(rows, np.float32).reshape(-1, 7)


def _rewind(scene: Scene) -> None:
    """Goes to the first frame, and drops what was simulated unless it is baked."""
    world = scene.rigidbody_world
    scene.frame_set(world.point_cache.frame_start)
    if not world.point_cache.is_baked:
        # Setting this, even to what it is, marks the cache as outdated.
        world.time_scale = world.time_scale
        scene.frame_set(world.point_cache.frame_start)


def _come_back(
    context: Context, bodies: list[Object], shown: Any, frame: int, subframe: float
) -> None:
    scene, cache = context.scene, context.scene.rigidbody_world.point_cache

    def play_to(last: int) -> int | None:
        """Returns the last frame on which the bodies stood as they were shown."""
        _rewind(scene)
        alike = None
        for played in range(cache.frame_start, last + 1):
            scene.frame_set(played)
            if np.array_equal(_poses(context, bodies), shown, equal_nan=True):
                alike = played
        return alike

    if not cache.is_baked:
        last = min(frame, cache.frame_end)
        # After a jump along the timeline, Blender still shows the last frame that it simulated.
        alike = play_to(last)
        if alike is not None and alike != last:
            play_to(alike)
    scene.frame_set(frame, subframe=subframe)
