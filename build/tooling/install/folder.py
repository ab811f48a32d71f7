"""A folder in the cache that is either complete or made again."""

import shutil
from collections.abc import Callable
from pathlib import Path

from ..host import CACHE, FailedError


def installed(name: str, recipe: str, install: Callable[[Path], None]) -> Path:
    """The folder `name`, made by `install` unless a run with the same `recipe` finished it."""
    folder, stamp = CACHE / name, CACHE / f"{name}.recipe"
    if folder.exists():
        if not stamp.exists():
            raise FailedError(
                f"{folder} was not made by RigForge. Move it away, or set RIGFORGE_CACHE"
            )
        if stamp.read_text(encoding="utf-8") == recipe:
            return folder
        shutil.rmtree(folder)

    # An empty stamp marks the folder as ours, but unfinished.
    CACHE.mkdir(parents=True, exist_ok=True)
    stamp.write_text("", encoding="utf-8")
    print(f"Installing {recipe} into {folder}", flush=True)
    install(folder)
    stamp.write_text(recipe, encoding="utf-8")
    return folder
