"""Borrows the user's objects for an export, and hands everything back as it was.

A character's frames change in scratch scenes only, so that simulations and other objects rest.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import bpy
from bpy.types import ID, Context, Depsgraph, Object, Scene

from .actions import Take, curves_by_slot
from .curves import HAS_SLOTS, keyed_paths

# Each kind comes before those that it uses.
_SCRATCH_DATA = ("objects", "meshes", "armatures", "actions")
_AT_REST = {
    "location": (0, 0, 0),
    "rotation_euler": (0, 0, 0),
    "rotation_quaternion": (1, 0, 0, 0),
    "rotation_axis_angle": (0, 0, 1, 0),
    "scale": (1, 1, 1),
}


class Stage:
    def __init__(self, context: Context, undo: ExitStack) -> None:
        self.context = context
        self.home: Scene = context.scene
        self._undo = undo
        self._rigs: list[Object] = []
        self._playing: Take | None = None

    def change(self, owner: Any, name: str, value: Any) -> None:
        """Sets a property until the stage is left."""
        self._undo.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, value)

    def afterwards(self, restore: Callable[[], None]) -> None:
        """Calls this on leaving, once all later changes are undone."""
        self._undo.callback(restore)

    def keep_unkeyed_edits(self, owner: ID) -> None:
        """Playing sets its keyed properties to their keys. Leaving sets them back."""
        for channel in _channels(owner, keyed_paths(owner)):
            self._undo.callback(channel.set, channel.get())

    def scene(self, name: str, objects: Iterable[Object]) -> Scene:
        """A scratch scene. Blender also evaluates whatever its objects depend on."""
        scene = bpy.data.scenes.new(name)
        for setting in ("fps", "fps_base", "use_simplify", "simplify_subdivision"):
            setattr(scene.render, setting, getattr(self.home.render, setting))
        for setting in ("system", "scale_length"):
            setattr(scene.unit_settings, setting, getattr(self.home.unit_settings, setting))
        for each in objects:
            scene.collection.objects.link(each)
        return scene

    def take_over(self, rigs: list[Object], takes: list[Take]) -> None:
        """Turns off all that would mix into an action, and clears what earlier playback left."""
        self._rigs = rigs
        keyed = [channel for rig in rigs for channel in _keyed_channels(rig, takes)]
        for channel in keyed:
            self._undo.callback(channel.set, channel.get())
        # What a rig plays now may be no take, as a stride of RigForge's is not.
        for rig in rigs:
            self.keep_unkeyed_edits(rig)
        # Putting an action back plays it, which would wipe a pose that is not keyed yet. So that
        # must be over before the values above return.
        self._undo.callback(self.context.view_layer.update)
        for rig in rigs:
            self._silence(rig)
        for channel in keyed:
            if isinstance(channel.owner, bpy.types.PoseBone) and channel.name in _AT_REST:
                channel.set(_AT_REST[channel.name])

    def play(self, take: Take | None) -> None:
        """Lets the rigs play a take, or with None stand in their rest pose."""
        if take is not None and take is self._playing:
            return
        self._playing = take
        for rig in self._rigs:
            plays = take is not None and rig in take.slots
            rig.data.pose_position = "POSE" if take else "REST"
            rig.animation_data.action = take.action if take and plays else None
            if take and plays and HAS_SLOTS:
                rig.animation_data.action_slot = take.slots[rig]
            rig.update_tag()

    def _silence(self, rig: Object) -> None:
        if rig.animation_data is None:
            self._undo.callback(rig.animation_data_clear)
        data = rig.animation_data_create()
        self.change(data, "use_tweak_mode", False)
        if HAS_SLOTS:
            self._undo.callback(setattr, data, "last_slot_identifier", data.last_slot_identifier)
            if data.action:
                self._undo.callback(setattr, data, "action_slot", data.action_slot)
        self.change(data, "action", None)
        self.change(data, "use_nla", False)
        self.change(data, "action_influence", 1.0)
        self.change(data, "action_blend_type", "REPLACE")
        self.change(data, "action_extrapolation", "HOLD")
        self.change(rig, "hide_viewport", False)
        self.change(rig.data, "pose_position", "POSE")


def evaluate(scene: Scene, frame: float) -> Depsgraph:
    """Evaluates a scratch scene. Its graph is never the active one, so it writes nothing back."""
    scene.frame_set(int(frame // 1), subframe=frame % 1)
    return scene.view_layers[0].depsgraph


@contextmanager
def borrowed(context: Context) -> Iterator[Stage]:
    """On leaving, undoes every change and deletes the scratch scenes and their data."""
    with ExitStack() as undo:
        undo.callback(context.view_layer.update)
        # What is being edited reaches the mesh or armature only on leaving Edit Mode.
        if context.mode.startswith("EDIT"):
            undo.callback(bpy.ops.object.mode_set, mode="EDIT")
            bpy.ops.object.mode_set(mode="OBJECT")
        context.view_layer.update()
        before = {block for kind in ("scenes", *_SCRATCH_DATA) for block in getattr(bpy.data, kind)}
        with ExitStack() as changes:
            try:
                yield Stage(context, changes)
            finally:
                # First, because stand-ins hold names that the originals are about to take back.
                _delete_scratch_data(before)


def _delete_scratch_data(before: set[ID]) -> None:
    # Scenes go singly, which is how Blender lets go of all that points at one.
    for scene in set(bpy.data.scenes) - before:
        bpy.data.scenes.remove(scene)
    for kind in _SCRATCH_DATA:
        # What is still in use was made by another add-on's handler, for the user's scene.
        made = set(getattr(bpy.data, kind)) - before
        bpy.data.batch_remove([block for block in made if not block.users])


class _Channel:
    """A property that a curve drives: an attribute, or a custom property."""

    def __init__(self, block: ID, path: str) -> None:
        self._is_custom = path.endswith('"]')
        owner, _, name = path.removesuffix('"]').rpartition('["' if self._is_custom else ".")
        self.owner = block.path_resolve(owner) if owner else block
        self.name = bpy.utils.unescape_identifier(name)

    def get(self) -> Any:
        value = self.owner[self.name] if self._is_custom else getattr(self.owner, self.name)
        return value if isinstance(value, str | int | float) else tuple(value)

    def set(self, value: Any) -> None:
        if self.get() == value:
            return
        if self._is_custom:
            self.owner[self.name] = value
            self.owner.id_data.update_tag()
        else:
            setattr(self.owner, self.name, value)


def _keyed_channels(rig: Object, takes: list[Take]) -> Iterator[_Channel]:
    paths = {
        curve.data_path
        for take in takes
        for slot, curves in curves_by_slot(take.action)
        if rig in take.slots and slot == take.slots[rig]
        for curve in curves
    }
    return _channels(rig, paths)


def _channels(owner: ID, paths: Iterable[str]) -> Iterator[_Channel]:
    for path in paths:
        try:
            channel = _Channel(owner, path)
            channel.get()
        except (ValueError, KeyError, AttributeError, TypeError):
            continue  # The curve of a bone or property that is gone.
        yield channel
