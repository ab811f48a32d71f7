"""A scene's units of length and time."""

from bpy.types import Scene


def unit_m(scene: Scene) -> float:
    units = scene.unit_settings
    return 1.0 if units.system == "NONE" else float(units.scale_length)


def fps(scene: Scene) -> float:
    return float(scene.render.fps / scene.render.fps_base)
