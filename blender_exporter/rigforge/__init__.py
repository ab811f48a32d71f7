"""RigForge's Blender extension: it writes down a scene, and shows what RigForge finds in it."""

from . import panel, settings
from .analysis import panel as analysis_panel
from .physics import panel as physics_panel


def register() -> None:
    settings.register()
    panel.register()
    physics_panel.register()
    analysis_panel.register()


def unregister() -> None:
    analysis_panel.unregister()
    physics_panel.unregister()
    panel.unregister()
    settings.unregister()
