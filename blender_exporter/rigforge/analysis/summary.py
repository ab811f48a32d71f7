"""Findings as headed lists of lines, for the sidebar."""

from collections.abc import Iterator

from .program import Json

Section = tuple[str, list[str]]

_METHODS = {"trigger": "Trigger", "straight": "Straight sweep", "rigforge": "RigForge"}


def of_character(report: Json) -> Iterator[Section]:
    yield "Notes", [warning["message"] for warning in report["warnings"]]
    if hit := report["hit"]:
        yield "Windows", [_window(row) for row in hit["windows"]] or ["No action is an attack"]
        yield "Missed at 30 and 60 fps, in Rust", list(_misses(hit["measured"]))
    if loco := report["loco"]:
        yield "Clips", [f"{clip['name']}: {_role(clip)}" for clip in loco["clips"]]
    if ragdoll := report["ragdoll"]:
        yield "Ragdoll", list(_ragdoll(ragdoll))


def of_bodies(report: Json) -> Iterator[Section]:
    counts = report["counts"]
    yield "Refused", [refusal["message"] for refusal in report["refusals"]]
    yield f"Bodies: {counts['bodies']}, {counts['moving']} moving", _by_kind(counts["shapes"])
    yield f"Constraints: {sum(counts['constraints'].values())}", _by_kind(counts["constraints"])
    farthest = sorted(report["bodies"], key=lambda body: -body["travel_mm"])[:10]
    yield "Moving farthest", [f"{body['name']}: {body['travel_mm']:.0f} mm" for body in farthest]
    yield "Notes", [note["message"] for note in report["notes"]]


def _window(row: Json) -> str:
    return f"{row['clip']}: {row['striker']}, {row['start_s']:.2f} to {row['end_s']:.2f} s"


def _misses(measured: list[Json]) -> Iterator[str]:
    for method, name in _METHODS.items():
        rows = [row for row in measured if row["method"] == method and row["fps"] in (30, 60)]
        if rows:
            yield f"{name}: " + ", ".join(f"{row['miss_pct']:.1f}%" for row in rows)


def _role(clip: Json) -> str:
    if clip["role"] == "stride":
        return f"{clip['speed_mps']:.2f} m/s at {round(clip['direction_deg'])}°"
    return "standing" if clip["role"] == "standing" else f"left out. {clip['reason']}"


def _ragdoll(ragdoll: Json) -> Iterator[str]:
    yield f"{ragdoll['frames_past_limits']} of {ragdoll['frames']} frames are past the limits"
    yield f"Skin outside the shapes: {ragdoll['skin_outside_p95_mm']:.0f} mm"
    yield f"Pairs that overlap at rest: {len(ragdoll['overlapping_at_rest'])}"
    yield from (f"{body['bone']}: {body['mass_kg']:.1f} kg" for body in ragdoll["bodies"])


def _by_kind(counts: dict[str, int]) -> list[str]:
    return [f"{kind.replace('_', ' ').title()}: {count}" for kind, count in counts.items()]
