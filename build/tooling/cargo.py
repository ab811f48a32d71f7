"""Running cargo, with its builds kept in the cache."""

import functools
import os
from pathlib import Path

from .host import CACHE, ROOT, run

TARGET = Path(os.environ.get("CARGO_TARGET_DIR") or CACHE / "target").resolve()
# PhysX takes minutes to compile, and would again for each profile, so it is built in one.
WITHOUT_PHYSX = ("--workspace", "--exclude", "rigforge_physx")


def cargo(*arguments: str | Path) -> None:
    run("cargo", *arguments, env=environment())


@functools.cache
def build_programs() -> None:
    """Builds the library, the command line and the examples, with the features that the tests
    have. A smaller choice of packages would have other features, and compile them all again."""
    cargo("build", *WITHOUT_PHYSX, "--lib", "--bins", "--examples")


def environment() -> dict[str, str]:
    """The variables that make cargo build this checkout into the cache."""
    _outdate_other_checkouts()
    return {"CARGO_TARGET_DIR": str(TARGET)}


def _outdate_other_checkouts() -> None:
    """Cargo goes by file times alone, so it would run another checkout's newer build as ours."""
    last_user = TARGET / "rigforge-checkout"
    if last_user.exists() and last_user.read_bytes() == os.fsencode(ROOT):
        return
    for source in ROOT.glob("native/**/*.rs"):
        source.touch()
    TARGET.mkdir(parents=True, exist_ok=True)
    last_user.write_bytes(os.fsencode(ROOT))
