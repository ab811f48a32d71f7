"""The built library and command line, reached as a user reaches them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import cffi

ROOT = Path(__file__).parents[2]
PROGRAMS = Path(os.environ["RIGFORGE_PROGRAMS"])
HEADER = (ROOT / "native/ffi/include/rigforge.h").read_text(encoding="utf-8")
EXPORTS = set(re.findall(r"^RfStatus (\w+)\(", HEADER, re.M))
OK, ERROR, BUFFER_TOO_SMALL = 0, 1, 2
BAD_INPUT = 2

ffi = cffi.FFI()
ffi.cdef(re.sub(r'^(#|extern "C"|\}  //).*', "", HEADER, flags=re.M))
_SUFFIX = "dylib" if sys.platform == "darwin" else "so"
lib = ffi.dlopen(str(PROGRAMS / f"librigforge_native.{_SUFFIX}"))


def last_error():
    text, length = ffi.new("uint8_t[]", 1 << 20), ffi.new("uint32_t *")
    assert lib.rf_last_error(text, len(text), length) == OK
    return json.loads(ffi.buffer(text, length[0])[:])


def rigforge(*arguments, program=PROGRAMS / "rigforge", **options):
    """Runs the command line, which must end by itself and not in a panic."""
    command = [program, *map(str, arguments)]
    ended = subprocess.run(command, capture_output=True, check=False, **options)
    said = ended.stderr.decode(errors="replace")
    assert ended.returncode in (0, 1, BAD_INPUT), f"status {ended.returncode}: {said[-2000:]}"
    assert ended.returncode != BAD_INPUT or "error" in said, "it refused without a message"
    return ended
