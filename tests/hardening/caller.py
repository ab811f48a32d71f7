"""Calls the library, and now and then spoils an argument, by its C type alone.

It keeps the one rule that no library can check: a pointer that is not null leads to as many
values as its count says.
"""

import functools
import json
import math

from . import mutate
from .library import BUFFER_TOO_SMALL, ERROR, OK, ffi, last_error, lib

_HUGE = [2**20, 2**31 - 1, 2**31, 2**32 - 1]


class Count(int):
    """An argument that gives the length of an array."""


def counted(array):
    return array, Count(len(array))


class Caller:
    def __init__(self, random, spoiled_share):
        self.random, self.spoiled_share = random, spoiled_share
        self.handles = [0, 2**40, 2**64 - 1]
        self.calls, self.succeeded = 0, set()
        # The arrays of the coming call. The list also keeps them alive.
        self.arrays, self.outputs = [], []

    def array(self, kind, content):
        if isinstance(content, bytes):
            made = ffi.new(f"{kind}[]", len(content) // ffi.sizeof(kind))
            ffi.memmove(made, content, ffi.sizeof(made))
        else:
            made = ffi.new(f"{kind}[]", content)
        self.arrays.append(made)
        return made

    def output(self, kind, count):
        """An array that is never spoiled, so all that is in it came from the library."""
        self.outputs.append(ffi.new(f"{kind}[]", count))
        return self.outputs[-1]

    def one(self, kind, value):
        return self.array(kind, [value])

    def text(self, value):
        """The two arguments for bytes, or for JSON."""
        if not isinstance(value, bytes):
            spoils = self.random.random() < self.spoiled_share
            value = mutate.json_bytes(self.random, value) if spoils else json.dumps(value).encode()
        return counted(self.array("uint8_t", value))

    def call(self, name, *arguments):
        """Whether it did its work."""
        return self._status(name, list(arguments)) == OK

    def make(self, name, *arguments, kind="RfHandle"):
        """What a function writes to its last argument, or None."""
        made = ffi.new(f"{kind}[1]")
        if not self.call(name, *arguments, made):
            return None
        if kind == "RfHandle":
            self.handles.append(made[0])
        return ffi.new(f"{kind} *", made[0])[0] if ffi.typeof(kind).kind == "struct" else made[0]

    def read(self, name, *arguments, kind="uint8_t"):
        """What a function writes to a buffer, or None."""
        count, inputs = ffi.new("uint32_t[1]"), self.arrays
        buffer = ffi.new(f"{kind}[]", self.random.choice([0, 3, 1000]))
        status = self._status(name, [*arguments, *counted(buffer), count])
        if status == BUFFER_TOO_SMALL:
            buffer, self.arrays = ffi.new(f"{kind}[]", count[0]), inputs
            status = self._status(name, [*arguments, *counted(buffer), count])
        if status != OK:
            return None
        if kind == "uint8_t":
            return ffi.buffer(buffer, count[0])[:]
        found = ffi.new(f"{kind}[]", count[0])
        ffi.memmove(found, buffer, ffi.sizeof(found))
        return found

    def read_json(self, name, *arguments):
        return json.loads(self.read(name, *arguments) or "null")

    def _status(self, name, arguments):
        function = getattr(lib, name)
        if self.random.random() < self.spoiled_share:
            self._spoil(ffi.typeof(function).args, arguments)
        status = function(*arguments)
        self.calls, self.arrays, self.outputs = self.calls + 1, [], []
        if status == OK:
            self.succeeded.add(name)
        else:
            assert status in (ERROR, BUFFER_TOO_SMALL), f"{name}: {last_error()['message']}"
        return status

    def _spoil(self, kinds, arguments):
        filled = [array for array in self.arrays if len(array)]
        if filled and self.random.random() < 0.8:
            for _ in mutate.few(self.random):
                self._spoil_item(self.random.choice(filled))
            return
        at = self.random.randrange(len(arguments))
        if not isinstance(arguments[at], Count):
            arguments[at] = self._spoiled(kinds[at], arguments[at])
        elif self.random.random() < 0.5:
            arguments[at] = self.random.randrange(arguments[at] + 1)
        else:
            arguments[at] = self.random.choice(_HUGE)
            for before in range(at):
                if kinds[before].kind == "pointer":
                    arguments[before] = ffi.NULL

    def _spoil_item(self, array):
        kind = ffi.typeof(array).item
        if kind.cname in _ALL_FLOATS and self.random.random() < 0.3:
            data = ffi.buffer(array)
            data[:] = mutate.numbers(self.random, data[:])
        else:
            at = self.random.randrange(len(array))
            array[at] = self._spoiled(kind, array[at])

    def _spoiled(self, kind, value):
        match kind.kind, kind.cname:
            case "pointer", _:
                is_wide = ffi.alignof(kind.item) > 1 and value != ffi.NULL
                odd = ffi.cast(kind, int(ffi.cast("uintptr_t", value)) | 1)
                return odd if is_wide and self.random.random() < 0.5 else ffi.NULL
            case "struct", _:
                return self._spoiled_struct(kind, ffi.new(f"{kind.cname} *", value)[0])
            case "array", _:
                self._spoil_item(value)
                return value
            case _, "float":
                return mutate.a_float(self.random, value)
            case _, "uint64_t":
                return self.random.choice(self.handles)
        return int(ffi.cast(kind, mutate.a_word(self.random, value)))

    def _spoiled_struct(self, kind, value):
        pointers = [name for name, field in kind.fields if field.type.kind == "pointer"]
        name, field = self.random.choice(kind.fields)
        if not (pointers and name.endswith(("_count", "_length"))):
            setattr(value, name, self._spoiled(field.type, getattr(value, name)))
        elif self.random.random() < 0.5:
            setattr(value, name, self.random.randrange(getattr(value, name) + 1))
        else:
            setattr(value, name, self.random.choice(_HUGE))
            for pointer in pointers:
                setattr(value, pointer, ffi.NULL)
        return value


_ALL_FLOATS = {f"struct Rf{it}" for it in ["Vec3", "Pose", "LocalPose", "RigidPose", "Capsule"]}


def plain(value):
    """A copy in dicts and lists."""
    if not isinstance(value, ffi.CData):
        return value
    if ffi.typeof(value).kind == "array":
        return [plain(each) for each in value]
    return {name: plain(getattr(value, name)) for name, _ in ffi.typeof(value).fields}


@functools.cache
def _floats(kind, path="", offset=0):
    """The name and the offset of each float in a type."""
    if kind.kind == "struct":
        parts = [(it.type, f"{path}.{name}", offset + it.offset) for name, it in kind.fields]
    elif kind.kind == "array":
        parts = [
            (kind.item, path, offset + ffi.sizeof(kind.item) * at) for at in range(kind.length)
        ]
    else:
        return [(path, offset)] if kind.cname == "float" else []
    return [found for part in parts for found in _floats(*part)]


def assert_finite(what, array):
    """An engine that is handed NaN spreads it through its scene."""
    if array is None or len(array) == 0:
        return
    kind = ffi.typeof(array).item
    numbers = memoryview(ffi.buffer(array, len(array) * ffi.sizeof(kind))).cast("f")
    for path, offset in _floats(kind):
        column = numbers[offset // 4 :: ffi.sizeof(kind) // 4]
        assert math.isfinite(sum(column)), f"{what}{path} is not finite"
