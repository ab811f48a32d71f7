"""Writes the passport: Blender's own numbers, under Blender's own names."""

import json
import re
from itertools import combinations
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Context, Object, Scene

from ..curves import keyed_paths
from ..messages import ExportError
from ..units import fps, unit_m
from .members import Members, in_view_layer
from .model import MARKERS
from .numbers import Json, number, numbers, placement
from .shapes import Shapes
from .simulation import Simulation

_FORMAT, _VERSION = "rigforge-passport", 1
_HEADER = re.compile(rb"\W*format\W+%b\W+version\W+(\d+)" % _FORMAT.encode())

_WORLD = ("enabled", "time_scale", "substeps_per_frame", "solver_iterations", "use_split_impulse")
_BODY = (
    *("type", "enabled", "kinematic", "mass", "friction", "restitution"),
    *("linear_damping", "angular_damping", "use_deactivation", "use_start_deactivated"),
    *("deactivate_linear_velocity", "deactivate_angular_velocity"),
)
_CONSTRAINT = (
    *("type", "enabled", "disable_collisions", "use_breaking", "breaking_threshold"),
    *("use_override_solver_iterations", "solver_iterations", "spring_type"),
)


def is_ours(head: bytes) -> bool:
    header = _HEADER.match(head)
    return header is not None and int(header[1]) <= _VERSION


def describe(context: Context, members: Members, simulation: Simulation, model: Path) -> Json:
    """The scene must be on the cache's first frame."""
    shapes = Shapes(context, members)
    index = {body: place for place, body in enumerate(members.bodies)}
    return {
        "format": _FORMAT,
        "version": _VERSION,
        "source": Path(bpy.data.filepath).name,
        "blender": ".".join(map(str, bpy.app.version)),
        "model": _model(context, members, model),
        "world": _world(context.scene, simulation),
        "bodies": [_body(context, body, shapes, simulation) for body in members.bodies],
        "constraints": [
            _constraint(context, each, members, index, simulation) for each in members.constraints
        ],
        "meshes": shapes.meshes,
        "not_selected": sorted(body.name for body in members.simulated if body not in index),
        "not_in_world": [each.name for each in members.not_in_world],
        "recording": simulation.recording,
        "tilted": simulation.tilted,
    }


def encode(passport: Json) -> bytes:
    """A line for each body, constraint and mesh: compact, and still readable in a diff."""

    def line(value: Any) -> str:
        try:
            return json.dumps(value, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
        except ValueError as error:
            cause = f'"{value.get("name", "World")}" has a place or setting that is not a number'
            raise ExportError("model-damaged", cause, "Set it again in Blender") from error

    def lines(value: Any) -> str:
        if isinstance(value, list) and value:
            return "[\n" + ",\n".join(map(line, value)) + "\n]"
        return line(value)

    entries = (f'"{key}": {lines(value)}' for key, value in passport.items())
    return ("{\n" + ",\n".join(entries) + "\n}\n").encode()


def _world(scene: Scene, simulation: Simulation) -> Json:
    settings = scene.rigidbody_world
    weights, cache = settings.effector_weights, settings.point_cache
    effectors = weights.collection.all_objects if weights.collection else scene.objects
    watched = ("gravity", "use_gravity", "rigidbody_world.")
    return _fields(settings, _WORLD) | {
        "unit_scale": number(unit_m(scene)),
        "fps": number(fps(scene)),
        "use_gravity": scene.use_gravity,
        "gravity": numbers(scene.gravity),
        "effector_weights": _fields(weights, ("all", "gravity")),
        "force_fields": [it.name for it in effectors if it.field and it.field.type != "NONE"],
        "frame_start": cache.frame_start,
        "frame_end": simulation.frame_end,
        "is_baked": cache.is_baked,
        "keyed": [path for path in keyed_paths(scene) if path.startswith(watched)],
    }


def _model(context: Context, members: Members, path: Path) -> Json:
    layer = context.view_layer.layer_collection
    included, shown = (set(in_view_layer(layer, shown_only=only)) for only in (False, True))
    return {
        "file": path.name,
        "markers": [{"name": name, "location": at} for name, at in MARKERS.items()],
        "objects": [
            {
                "name": each.name,
                "excluded": each not in included,
                "hidden": each in included and each not in shown,
                "library": each.library and bpy.path.basename(each.library.filepath),
            }
            for each in members.objects
        ],
    }


def _body(context: Context, body: Object, shapes: Shapes, simulation: Simulation) -> Json:
    settings = body.rigid_body
    matrix = body.evaluated_get(context.evaluated_depsgraph_get()).matrix_world
    axes = [axis.normalized() for axis in matrix.to_3x3().col]
    return {
        "name": body.name,
        "parent": body.parent and body.parent.name,
        "placement": placement(matrix),
        "scale": numbers(matrix.decompose()[2]),
        "shear": number(max(abs(a.dot(b)) for a, b in combinations(axes, 2))),
        **_fields(settings, _BODY),
        "shape": shapes.describe(body),
        "collision_collections": [at for at, on in enumerate(settings.collision_collections) if on],
        "lock_location": body.lock_location[:],
        "lock_rotation": body.lock_rotation[:],
        "keyed": keyed_paths(body),
        "switches": simulation.switches.get((body, "rigid_body"), []),
        "keys": simulation.keys.get(body),
    }


def _constraint(
    context: Context,
    holder: Object,
    members: Members,
    index: dict[Object, int],
    simulation: Simulation,
) -> Json:
    settings = holder.rigid_body_constraint

    def end(named: Object | None) -> Json | None:
        if named is None:
            return None
        in_world = named in members.simulated
        return {"name": named.name, "body": index.get(named), "in_world": in_world}

    return {
        "name": holder.name,
        "placement": placement(
            holder.evaluated_get(context.evaluated_depsgraph_get()).matrix_world
        ),
        "in_world": holder in members.applied,
        "object1": end(settings.object1),
        "object2": end(settings.object2),
        **_fields(settings, _CONSTRAINT),
        "lin": [_axis(settings, f"lin_{axis}", axis) for axis in "xyz"],
        "ang": [_axis(settings, f"ang_{axis}", f"ang_{axis}") for axis in "xyz"],
        "motor_lin": _motor(settings, "lin"),
        "motor_ang": _motor(settings, "ang"),
        "keyed": keyed_paths(holder),
        "switches": simulation.switches.get((holder, "rigid_body_constraint"), []),
    }


def _axis(settings: Any, limit: str, spring: str) -> Json:
    return {
        "use_limit": _field(settings, f"use_limit_{limit}"),
        "lower": _field(settings, f"limit_{limit}_lower"),
        "upper": _field(settings, f"limit_{limit}_upper"),
        "use_spring": _field(settings, f"use_spring_{spring}"),
        "stiffness": _field(settings, f"spring_stiffness_{spring}"),
        "damping": _field(settings, f"spring_damping_{spring}"),
    }


def _motor(settings: Any, kind: str) -> Json:
    return {
        "use_motor": _field(settings, f"use_motor_{kind}"),
        "target_velocity": _field(settings, f"motor_{kind}_target_velocity"),
        "max_impulse": _field(settings, f"motor_{kind}_max_impulse"),
    }


def _fields(settings: Any, names: tuple[str, ...]) -> Json:
    return {name: _field(settings, name) for name in names}


def _field(settings: Any, name: str) -> Any:
    value = getattr(settings, name)
    return number(value) if isinstance(value, float) else value
