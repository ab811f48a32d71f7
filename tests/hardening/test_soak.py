"""Memory stays level while characters come and go."""

import pytest

from tests.hardening.crowd import SYSTEMS, Crowd, heap_bytes

pytestmark = pytest.mark.slow
# Python's own tables come and go by this much.
NOISE_BYTES = 32_000
RECORDED = 4


def growth(system, rounds, steps_a_round, *, leaves=True):
    """In each round a character comes, and one goes. The first tenth of them warms up."""
    crowd = Crowd(system, 4)
    for round_ in range(-rounds // 10, rounds):
        if round_ == 0:
            before = heap_bytes()
        crowd.system.remove() if leaves else crowd.system.members.pop()
        crowd.system.add()
        getattr(crowd.system, {"Hit": "roll_back", "Ragdoll": "change_wish"}.get(system, "step"))()
        crowd.forget()
        crowd.record(RECORDED)
        crowd.repeat(steps_a_round // RECORDED - 1)
        crowd.forget()
    return heap_bytes() - before


def test_characters_that_stay_behind_show():
    assert growth("Ragdoll", 30, RECORDED, leaves=False) > NOISE_BYTES


@pytest.mark.parametrize("system", SYSTEMS)
def test_memory_stays_level_for_a_million_steps(system, record_property):
    grown = growth(system, 2000, 500)
    record_property(f"{system}, a million steps", f"{grown:+} bytes")
    assert grown < NOISE_BYTES
