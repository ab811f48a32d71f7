"""The command line of build/package."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from ..host import ROOT, FailedError, UnavailableError
from ..install import cross
from . import dist, local
from .platforms import SHIPPED, Platform


def main(arguments: Sequence[str]) -> int:
    """Returns the exit status."""
    known = [platform.name for platform in SHIPPED]
    parser = argparse.ArgumentParser(
        prog="build/package",
        description="Builds the Unity package, the Blender extension, the command line and the C "
        "libraries, installing the compilers that they need.",
        epilog="Tools and builds are kept in RIGFORGE_CACHE (default ~/.cache/rigforge).",
    )
    parser.add_argument("names", nargs="*", metavar="PLATFORM", help=f"only: {', '.join(known)}")
    parser.add_argument("--out", type=Path, metavar="DIR", help="where to write (default: dist)")
    parser.add_argument(
        "--local",
        action="store_true",
        help="only put this computer's libraries into csharp/Plugins, for UnityProject",
    )
    options = parser.parse_args(arguments)
    if unknown := [name for name in options.names if name not in known]:
        parser.error(f"no platform is called {', '.join(unknown)}. Choose from {', '.join(known)}")
    if options.local and (options.names or options.out):
        parser.error("--local takes neither platforms nor --out")

    platforms = [platform for platform in SHIPPED if platform.name in (options.names or known)]
    try:
        written = local.install() if options.local else _cross(platforms, options.out)
    except (FailedError, UnavailableError, OSError) as error:
        print(f"build/package: {error}", file=sys.stderr)
        return 1
    print("\nWrote:", *written, sep="\n  ")
    return 0


def _cross(platforms: Sequence[Platform], folder: Path | None) -> list[Path]:
    try:
        cross.require_host()
    except UnavailableError as lack:
        recipes = "".join(f"\n  {platform.name}: {platform.recipe}" for platform in platforms)
        raise UnavailableError(
            f"These cannot be built here, since {lack}. --local builds this computer's libraries. "
            f"With each platform's own tools (see docs/install.md):{recipes}"
        ) from lack
    return dist.write((folder or ROOT / "dist").resolve(), platforms)
