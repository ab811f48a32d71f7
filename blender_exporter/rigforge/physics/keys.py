"""Which properties have keys."""

from typing import Any

from bpy.types import ID, FCurve

from ..curves import HAS_SLOTS


def keyed_paths(block: ID) -> list[str]:
    """Those that its action, its NLA strips or its drivers set."""
    animation = getattr(block, "animation_data", None)
    if animation is None:
        return []
    players = [animation, *(strip for track in animation.nla_tracks for strip in track.strips)]
    curves = [curve for player in players if player.action for curve in _played(player)]
    return sorted({curve.data_path for curve in [*curves, *animation.drivers]})


def _played(player: Any) -> list[FCurve]:
    if not HAS_SLOTS:
        return list(player.action.fcurves)
    if player.action_slot is None:
        return []
    strips = (strip for layer in player.action.layers for strip in layer.strips)
    bags = (strip.channelbag(player.action_slot) for strip in strips)
    return [curve for bag in bags if bag for curve in bag.fcurves]
