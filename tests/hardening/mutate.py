"""Changes that keep a file's syntax, so that they reach the code behind its parser."""

import base64
import copy
import json
import math
import re
import struct

FLOATS = [0.0, -0.0, 1e-45, 1e-38, 1e-20, 1e-6, 1.0, -1.0, 1e3, 1e6, 1e10, 1e19, -1e30, 3.4e38]
NOT_FINITE = [math.nan, math.inf, -math.inf]
FACTORS = [0.0, -1.0, 1e-20, 1e-6, 1e-3, 0.5, 2.0, 1e3, 1e6, 1e20]
WORDS = [0, 1, 2, 3, 31, 32, 33, 63, 64, 65, 255, 256, 65535, 10**6, 2**31 - 1, 2**31, 2**32 - 1]
TEXTS = ["", " ", "\0", "é" * 300, "</script>", "../x", "a@b|c", "\U0001f5e1"]
_PACKED = re.compile(r"[A-Za-z0-9+/]{16,}={0,2}")


def a_float(random, old, *, finite=False):
    if random.random() < 0.4:
        return old * random.choice(FACTORS)
    return random.choice(FLOATS if finite else FLOATS + NOT_FINITE)


def a_word(random, old):
    near = [old + 1, old - 1, old * 2, old // 2, random.randrange(30), random.choice(WORDS)]
    return random.choice(near) % 2**32


def few(random):
    return range(random.choice([1, 1, 1, 2, 2, 3, 6]))


def numbers(random, data):
    """Changes one, or a run of, the 32-bit numbers in binary data."""
    data, count = bytearray(data), len(data) // 4
    if count == 0:
        return bytes(data)
    first, run = random.randrange(count), random.choice([1, 1, 1, 3, 4, 16, 200, count])
    factor, value = random.choice(FACTORS), a_float(random, random.random())
    as_word, scales = random.random() < 0.15, random.random() < 0.5
    for at in range(4 * first, 4 * min(first + run, count), 4):
        if as_word:
            struct.pack_into("<I", data, at, a_word(random, *struct.unpack_from("<I", data, at)))
        else:
            new = struct.unpack_from("<f", data, at)[0] * factor if scales else value
            struct.pack_into("<f", data, at, math.inf if abs(new) > 3.4e38 else new)
    return bytes(data)


def raw(random, data):
    """Damage that knows nothing of the format."""
    start = random.randrange(len(data) + 1)
    end = start + random.choice([0, 1, 1, 4, 50, len(data)])
    middle = random.choice([b"", random.randbytes(1), random.randbytes(4), data[start:end] * 2])
    return data[:start] + middle + data[end:]


def document(random, value):
    """A changed copy of parsed JSON."""
    for _ in few(random):
        value = _changed(random, value, 0)
    return value


def json_bytes(random, value):
    text = json.dumps(document(random, value)).encode()
    return raw(random, text) if random.random() < 0.05 else text


def _changed(random, value, depth):
    if isinstance(value, dict | list) and value and (depth == 0 or random.random() < 0.88):
        keys = list(value) if isinstance(value, dict) else range(len(value))
        # Most of a document lies below its lists and objects.
        weights = [4 if isinstance(value[key], dict | list) and value[key] else 1 for key in keys]
        (key,), value = random.choices(keys, weights), copy.copy(value)
        value[key] = _changed(random, value[key], depth + 1)
        return value
    if random.random() < 0.03:
        return random.choice([None, [], {}, "", 0, True, -1, 1e300, 2**64 - 1])
    match value:
        case bool():
            return not value
        case int():
            return a_word(random, value)
        case float():
            return a_float(random, value, finite=True)
        case str() if _PACKED.fullmatch(value) and len(value) % 4 == 0:
            data = base64.b64decode(value)
            shorter = data[: random.choice([0, 12, 16, 28, 48, len(data) - 12, len(data) - 16])]
            data = shorter if random.random() < 0.2 else numbers(random, data)
            return base64.b64encode(data).decode()
        case str():
            return random.choice(next((it for it in _NAMES if value in it), TEXTS))
        case list() if value and random.random() < 0.7:
            at = random.randrange(len(value))
            without, twice = value[:at] + value[at + 1 :], value[: at + 1] + value[at:]
            return random.choice([[], value[:1], without, twice, value[::-1], [value[at]] * 70])
        case dict() if value and random.random() < 0.4:
            lost = random.choice(list(value))
            return {key: each for key, each in value.items() if key != lost}
        case list() | dict():
            return _scaled(value, random.choice(FACTORS))
    return random.choice([0, 1, 0.5, "Hips"])


def _scaled(value, factor):
    match value:
        case float():
            return value * factor
        case list():
            return [_scaled(each, factor) for each in value]
        case dict():
            return {key: _scaled(each, factor) for key, each in value.items()}
    return value


# A word of a format is swapped for another that may stand in its place.
_NAMES = [
    line.split()
    for line in [
        "SCALAR VEC2 VEC3 VEC4 MAT4",
        "translation rotation scale weights",
        "LINEAR STEP CUBICSPLINE",
        "ACTIVE PASSIVE",
        "BOX SPHERE CAPSULE CYLINDER CONE CONVEX_HULL MESH COMPOUND",
        "FIXED POINT HINGE SLIDER PISTON GENERIC GENERIC_SPRING MOTOR",
        "SPRING1 SPRING2",
        "blow speed",
        "auto capsules boxes",
        "stride standing left_out",
        "Root Hips Spine Head LeftHand RightHand LeftFoot RightToes Sword Body Blade Fist",
    ]
]
