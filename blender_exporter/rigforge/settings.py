"""What the user chooses in the panel. It is saved in the .blend, so these names never change."""

# Blender's base classes have no types, and its properties are calls in annotations.
# mypy: allow-subclassing-any, disable-error-code=valid-type

import bpy
from bpy.props import CollectionProperty, PointerProperty, StringProperty
from bpy.types import Context, Object, PropertyGroup

from .cast import armature_of

# Blender 4.5 and later mark a path that starts with // as wrong unless it is declared.
_PATH_OPTIONS = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()


def _is_mesh(_: PropertyGroup, candidate: Object) -> bool:
    return bool(candidate.type == "MESH")


def _has_armature(_: PropertyGroup, candidate: Object) -> bool:
    return armature_of(candidate) is not None


def _step_to_armature(settings: PropertyGroup, _: Context) -> None:
    if settings.armature and settings.armature.type != "ARMATURE":
        settings.armature = armature_of(settings.armature)


class RigForgeStriker(PropertyGroup):
    """A weapon if it has a mesh, and otherwise a body part."""

    name: StringProperty(name="Name", description="What the game calls this striker")
    mesh: PointerProperty(type=Object, name="Weapon", poll=_is_mesh)
    bone: StringProperty(
        name="Bone", description="Where the body part starts, or what holds a loose weapon"
    )


class RigForgeScene(PropertyGroup):
    armature: PointerProperty(
        type=Object,
        name="Armature",
        description="The character's armature, or a mesh skinned to it",
        poll=_has_armature,
        update=_step_to_armature,
    )
    folder: StringProperty(
        name="Folder",
        description="Where the files go, such as a folder under Assets",
        subtype="DIR_PATH",
        options=_PATH_OPTIONS,
    )
    passport_name: StringProperty(
        name="Name", description="Of the rigid bodies' files. Blank, it is that of the .blend"
    )


def register() -> None:
    bpy.utils.register_class(RigForgeStriker)
    bpy.utils.register_class(RigForgeScene)
    Object.rigforge_strikers = CollectionProperty(
        type=RigForgeStriker, override={"LIBRARY_OVERRIDABLE", "USE_INSERTION"}
    )
    bpy.types.Scene.rigforge = PointerProperty(type=RigForgeScene)


def unregister() -> None:
    del bpy.types.Scene.rigforge
    del Object.rigforge_strikers
    bpy.utils.unregister_class(RigForgeScene)
    bpy.utils.unregister_class(RigForgeStriker)
