"""Characters that are stepped at the library's speed, by repeating calls that were made once."""

import ctypes
import gc
import json
from random import Random

import pytest

from . import game, targets
from .caller import Caller
from .library import OK, lib

SYSTEMS = ["Hit", "Loco", "Ragdoll"]
_STEPS = ("_step", "_move", "_lock", "_show", "_guide", "_save", "_restore")


class _Heap(ctypes.Structure):
    _fields_ = [(f"_{index}", ctypes.c_size_t) for index in range(10)]


def heap_bytes():
    """All that malloc has given out, to the library and to Python alike."""
    count = getattr(ctypes.CDLL(None), "mallinfo2", None) or pytest.skip("it needs glibc 2.33")
    count.restype = _Heap
    gc.collect()
    heap = count()
    mapped, in_arenas = heap._4, heap._7
    return mapped + in_arenas


class Crowd(Caller):
    def __init__(self, system, size):
        super().__init__(Random(0), 0)
        self.recorded = []
        profile = json.dumps(targets.baked()[1]).encode()
        self.system = game.systems(self, profile)[SYSTEMS.index(system)]
        self.grow_to(size)

    def grow_to(self, size):
        while len(self.system.members) < size:
            self.system.add()

    def call(self, name, *arguments):
        if name.endswith(_STEPS):
            self.recorded.append((getattr(lib, name), arguments, self.arrays + self.outputs))
        return super().call(name, *arguments)

    def record(self, steps):
        for _ in range(steps):
            self.system.step()

    def repeat(self, times):
        for _ in range(times):
            for function, arguments, _ in self.recorded:
                assert function(*arguments) == OK

    def forget(self):
        self.recorded, self.handles = [], []
