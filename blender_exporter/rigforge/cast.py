"""Finds the objects that make a character: its control rigs, skin, props and strikers."""

from collections.abc import Iterator
from dataclasses import dataclass

from bpy.types import Constraint, Context, Object, PoseBone

from .messages import ExportError, Message

_HOLDS = {"CHILD_OF", "COPY_TRANSFORMS", "COPY_LOCATION", "ARMATURE"}


@dataclass
class Cast:
    armature: Object
    # The armature, then the control rigs that it follows.
    rigs: list[Object]
    skins: list[Object]
    # Meshes without weights, and the bone that each follows: "" for the armature's object.
    props: dict[Object, str]
    # As the .rfrig stores them.
    strikers: list[dict[str, str]]


def armature_of(candidate: Object | None) -> Object | None:
    """The object itself if it is an armature, or else the armature that deforms it."""
    if candidate is None or candidate.type == "ARMATURE":
        return candidate
    if candidate.type != "MESH" or not candidate.vertex_groups:
        return None
    for modifier in candidate.modifiers:
        if modifier.type == "ARMATURE" and modifier.object and modifier.show_viewport:
            return modifier.object
    return candidate.parent if candidate.parent_type == "ARMATURE" else None


def targets(constraint: Constraint) -> Iterator[tuple[Object, str]]:
    """The objects and bones that a working constraint looks at, strongest first."""
    if not constraint.enabled:
        return
    several = sorted(getattr(constraint, "targets", ()), key=lambda target: -target.weight)
    for holder in several or [constraint]:
        if target := getattr(holder, "target", None):
            yield target, getattr(holder, "subtarget", "")


def follows_another_rig(bone: PoseBone) -> bool:
    followed = (target for each in bone.constraints for target, _ in targets(each))
    return any(target.type == "ARMATURE" and target != bone.id_data for target in followed)


def control_rigs(armature: Object) -> list[Object]:
    """The armatures that move this one through constraints, directly or by way of other objects."""
    reached = [armature]
    for each in reached:
        owners = [each, *(each.pose.bones if each.pose else ())]
        found = [t for owner in owners for c in owner.constraints for t, _ in targets(c)]
        if each.type != "ARMATURE" and each.parent:
            found.append(each.parent)
        reached.extend(target for target in dict.fromkeys(found) if target not in reached)
    return [each for each in reached[1:] if each.type == "ARMATURE"]


def holder_of(follower: Object, armature: Object, seen: tuple[Object, ...] = ()) -> str | None:
    """The bone that an object follows, "" for the armature's object, or None for neither."""
    holds = [c for c in reversed(follower.constraints) if c.type in _HOLDS and c.influence > 0.999]
    leads = [lead for constraint in holds for lead in targets(constraint)]
    if follower.parent:
        leads.append((follower.parent, follower.parent_bone * (follower.parent_type == "BONE")))
    for target, bone in leads:
        if target == armature:
            return bone if bone in armature.data.bones else ""
        if target.type == "ARMATURE" and bone and target in control_rigs(armature):
            if copy := _copy_of(target, bone, armature):
                return copy
        elif target not in seen:
            found = holder_of(target, armature, (*seen, follower))
            if found is not None:
                return found
    return None


def _copy_of(control_rig: Object, bone: str, armature: Object) -> str | None:
    """The armature's bone that copies a bone of its control rig, or one of that bone's parents."""
    copies = {
        lead: own.name
        for own in armature.pose.bones
        for constraint in own.constraints
        if constraint.type in _HOLDS | {"COPY_ROTATION"}
        for lead in targets(constraint)
    }
    control = control_rig.data.bones.get(bone)
    lineage = [control, *control.parent_recursive] if control else []
    return next(filter(None, (copies.get((control_rig, each.name)) for each in lineage)), None)


def gather(context: Context, armature: Object, notes: list[Message]) -> Cast:
    if not armature.data.bones:
        raise ExportError("no-skeleton", f'"{armature.name}" has no bones', "Pick another armature")
    cast = Cast(armature, [armature, *control_rigs(armature)], [], {}, [])
    marked = list(getattr(armature, "rigforge_strikers", ()))
    held_by_choice = {striker.mesh: striker.bone for striker in marked if striker.mesh}
    widgets = {bone.custom_shape for rig in cast.rigs for bone in rig.pose.bones}
    hidden, half_held = [], []
    for mesh in context.scene.objects:
        if mesh.type != "MESH" or mesh in widgets or armature_of(mesh) not in (None, armature):
            continue
        holder = holder_of(mesh, armature)
        if not holder and held_by_choice.get(mesh, "") in armature.data.bones:
            holder = held_by_choice[mesh]
        if holder is None and not armature_of(mesh):
            if any(target in cast.rigs for c in mesh.constraints for target, _ in targets(c)):
                half_held.append(mesh.name)
        elif not mesh.visible_get(view_layer=context.view_layer):
            hidden.append(mesh.name)
        elif holder is None or armature_of(mesh):
            cast.skins.append(mesh)
        else:
            cast.props[mesh] = holder
    if hidden:
        cause = f"Hidden meshes are left out: {', '.join(hidden)}"
        notes.append(Message("meshes-hidden", cause, "Show those that belong in the export"))
    if half_held:
        cause = f"These meshes follow no bone fully, and are left out: {', '.join(half_held)}"
        cure = "Parent each to its bone, or give its constraint full influence"
        notes.append(Message("meshes-not-held", cause, cure))
    cast.strikers = [_striker(cast, each.name, each.mesh, each.bone) for each in marked]
    return cast


def _striker(cast: Cast, name: str, mesh: Object | None, bone: str) -> dict[str, str]:
    def refusal(cause: str, cure: str) -> ExportError:
        return ExportError("striker-invalid", f'Striker "{name}" {cause}', f"{cure}, or remove it")

    if not name or sum(other.name == name for other in cast.armature.rigforge_strikers) > 1:
        raise refusal("has no name of its own", "Rename it")
    if mesh is None:
        if bone not in cast.armature.data.bones:
            raise refusal("has lost its bone or weapon", "Choose a bone")
        return {"name": name, "bone": bone}
    if mesh not in cast.skins and not cast.props.get(mesh):
        raise refusal("is hidden or follows no bone", "Show it and choose the bone that holds it")
    return {"name": name, "mesh": mesh.name}
