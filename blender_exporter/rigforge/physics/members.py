"""Finds what a selection brings along: bodies, their children, and their constraints."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bpy.types import Collection, Context, LayerCollection, Object

from ..messages import ExportError


@dataclass
class Members:
    # In the world's order, without the children of Compounds.
    bodies: list[Object]
    # The children of each Compound.
    parts: dict[Object, list[Object]]
    constraints: list[Object]
    # The bodies and all that is under them, parents first.
    objects: list[Object]
    # Every object that Bullet has a body for, exported or not.
    simulated: set[Object]
    # The constraints that the world has.
    applied: set[Object]
    not_in_world: list[Object]


def gather(context: Context, selected: Iterable[Object]) -> Members:
    world = context.scene.rigidbody_world
    if world is None:
        cure = "Add one under Scene Properties, Rigid Body World"
        raise ExportError("no-rigid-body-world", "The scene has no Rigid Body World", cure)
    in_world = [each for each in _contents(world.collection) if each.rigid_body]
    applied = [each for each in _contents(world.constraints) if each.rigid_body_constraint]
    # Object.children searches the whole file each time.
    children: dict[Object, list[Object]] = defaultdict(list)
    for each in dict.fromkeys([*context.scene.objects, *in_world]):
        children[each.parent].append(each)

    reached = _with_descendants(map(_whole, selected), children)
    simulated = [each for each in in_world if not _is_part(each)]
    bodies = [each for each in simulated if each in reached]
    if not bodies:
        cause = "No body of the Rigid Body World is selected"
        cure = "Select the bodies, or the object that they are parented to"
        raise ExportError("no-bodies", cause, cure)
    parts: dict[Object, list[Object]] = defaultdict(list)
    for part in filter(_is_part, in_world):
        parts[part.parent].append(part)

    objects = _with_descendants(bodies, children)
    constraints = [
        each
        for each in dict.fromkeys([*applied, *context.scene.objects])
        if (joint := each.rigid_body_constraint)
        and (joint.object1 in objects or joint.object2 in objects)
    ]
    known = set(in_world)
    return Members(
        bodies=bodies,
        parts=parts,
        constraints=constraints,
        objects=sorted(objects, key=_depth),
        simulated=set(simulated),
        applied=set(applied),
        not_in_world=[each for each in reached if each.rigid_body and each not in known],
    )


def in_view_layer(layer: LayerCollection, *, shown_only: bool) -> Iterator[Object]:
    """The objects of included collections, or only of those that the viewport also shows."""
    if shown_only and (layer.hide_viewport or layer.collection.hide_viewport):
        return
    if not layer.exclude:
        yield from layer.collection.objects
    for child in layer.children:
        yield from in_view_layer(child, shown_only=shown_only)


def _contents(collection: Collection | None) -> list[Object]:
    return list(collection.all_objects) if collection else []


def _is_part(candidate: Object) -> bool:
    holder = candidate.parent and candidate.parent.rigid_body
    return bool(candidate.rigid_body and holder and holder.collision_shape == "COMPOUND")


def _whole(candidate: Object) -> Object:
    """The Compound that an object is part of, or else the object."""
    return _whole(candidate.parent) if _is_part(candidate) else candidate


def _depth(each: Object) -> int:
    depth = 0
    while each := each.parent:
        depth += 1
    return depth


def _with_descendants(
    tops: Iterable[Object], children: dict[Object, list[Object]]
) -> dict[Object, None]:
    """A dict, as a set that keeps its order."""
    found: dict[Object, None] = {}
    waiting = list(tops)
    for each in waiting:
        if each not in found:
            found[each] = None
            waiting += children[each]
    return found
