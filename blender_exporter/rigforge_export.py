"""Exports the characters and rigid bodies of a .blend file for RigForge, with no window.

    python rigforge_export.py FILE.blend --out DIR
    blender --background --python rigforge_export.py -- FILE.blend --out DIR

The first form needs the `bpy` module. The folder `rigforge` beside this script does the work, and
is also the extension that Blender installs.
"""

import argparse
import os
import sys
from pathlib import Path

_BAD_INPUT = 2


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Writes NAME.rfrig for each armature and FILE.passport.json for the rigid "
        "bodies, each with its FBX."
    )
    parser.add_argument("blend", type=Path, metavar="FILE.blend")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--armature", metavar="NAME", help="export only this armature")
    parser.add_argument(
        "--trust-scripts", action="store_true", help="let the file run its Python drivers"
    )
    return parser.parse_args(arguments)


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    try:
        from rigforge import headless
    except ModuleNotFoundError as error:
        if error.name != "bpy":
            raise
        print(
            "error: This Python has no Blender in it. Run `pip install bpy`, or run the script "
            "with `blender --background --python`. [blender-missing]",
            file=sys.stderr,
        )
        return _BAD_INPUT
    done = headless.run(options.blend, options.out, options.armature, options.trust_scripts)
    return 0 if done else _BAD_INPUT


if __name__ == "__main__":
    # Blender keeps the arguments before "--" for itself.
    first = sys.argv.index("--") + 1 if "--" in sys.argv else 1
    status = main(sys.argv[first:])
    sys.stdout.flush()
    sys.stderr.flush()
    # bpy 4.2 crashes while Python shuts down if any script has defined a property.
    os._exit(status)
