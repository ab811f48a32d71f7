"""RigForge's Blender extension. It writes down what a scene holds, and decides nothing."""

from . import panel, settings
from .physics import panel as physics_panel


def register() -> None:
    settings.register()
    panel.register()
    physics_panel.register()


def unregister() -> None:
    physics_panel.unregister()
    panel.unregister()
    settings.unregister()
