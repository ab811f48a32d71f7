"""The windows that were found, as pose markers that the user can move."""

import math

from bpy.types import Action

from ..messages import Message
from .findings import CharacterFindings, Timing

# A time that came from a frame lands a hair beside it.
_SLACK = 0.01


def write(findings: CharacterFindings) -> tuple[int, list[Message]]:
    """Returns the number of windows written, and notes on the actions that it left alone."""
    hit = findings.report["hit"] or {"strikers": [], "windows": []}
    strikers = {striker["name"] for striker in hit["strikers"]}
    # All are looked up first, so that a stale one leaves every action as it was.
    actions = {row["clip"]: findings.action(row["clip"]) for row in hit["windows"]}
    written, notes = 0, []
    for clip, action in actions.items():
        if reason := _reason_to_leave(action):
            notes.append(Message("markers-kept", f'Action "{clip}" {reason[0]}', reason[1]))
            continue
        for marker in reversed(action.pose_markers[:]):
            if _striker_of(marker.name) in strikers:
                action.pose_markers.remove(marker)
        start = findings.timings[clip].frames[0]
        rows = (row for row in hit["windows"] if row["clip"] == clip)
        last_off: dict[str, int] = {}
        for row in sorted(rows, key=lambda row: row["start_s"]):
            striker = row["striker"]
            # Markers sit on whole frames. Rounding outwards loses no part of the blow.
            on = math.floor(start + row["start_s"] * findings.frame_rate + _SLACK)
            off = math.ceil(start + row["end_s"] * findings.frame_rate - _SLACK)
            # A window that opened before the last one's hit_off would be closed by it.
            on = max(on, last_off.get(striker, on))
            last_off[striker] = max(off, on + 1)
            action.pose_markers.new(f"hit_on:{striker}").frame = on
            action.pose_markers.new(f"hit_off:{striker}").frame = last_off[striker]
            written += 1
        findings.timings[clip] = Timing.of(action)
    return written, notes


def _striker_of(marker: str) -> str | None:
    """Empty for a marker that switches any striker, and None for one that switches none."""
    verb, _, striker = marker.partition(":")
    return striker.strip() if verb.strip().lower() in ("hit_on", "hit_off") else None


def _reason_to_leave(action: Action) -> tuple[str, str] | None:
    if action.library or action.override_library:
        return "is linked from another file", "Write its markers there"
    if any(_striker_of(marker.name) == "" for marker in action.pose_markers):
        return "has markers of yours that name no striker", "Move those, or delete them"
    return None
