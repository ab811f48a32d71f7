"""RigForge's Blender extension. It writes down what a scene holds, and decides nothing."""

from . import panel, settings


def register() -> None:
    settings.register()
    panel.register()


def unregister() -> None:
    panel.unregister()
    settings.unregister()
