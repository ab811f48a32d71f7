"""Running cargo, with its builds kept in the cache."""

import filecmp
import functools
import os
from pathlib import Path

from .host import CACHE, ROOT, run

TARGET = Path(os.environ.get("CARGO_TARGET_DIR") or CACHE / "target").resolve()
# PhysX takes minutes to compile, and would again for each profile, so it is built in one.
WITHOUT_PHYSX = ("--workspace", "--exclude", "rigforge_physx")
# What the crates compile or embed.
_INPUTS = [
    "native/**/*",
    "assets/**/*",
    "tests/fixtures/**/*",
    "csharp/*.json",
    "csharp/**/*.bytes",
]


def cargo(*arguments: str | Path) -> None:
    run("cargo", *arguments, env=environment())


@functools.cache
def build_programs() -> None:
    """Builds the library, the command line and the examples, with the features that the tests
    have. A smaller choice of packages would have other features, and compile them all again."""
    cargo("build", *WITHOUT_PHYSX, "--lib", "--bins", "--examples")


def environment() -> dict[str, str]:
    """The variables that make cargo build this checkout into the cache."""
    take_over(TARGET, ROOT)
    return {"CARGO_TARGET_DIR": str(TARGET)}


def take_over(target: Path, checkout: Path) -> None:
    """Cargo goes by file times alone. It would run another checkout's newer build as ours, and
    compile a fresh clone of the same files again. So no test may embed its checkout's path."""
    record = target / "rigforge-checkout"
    last = Path(os.fsdecode(record.read_bytes())) if record.exists() else None
    if last == checkout:
        return
    # An earlier time would hide a change from the builds in the checkout's own folder.
    donor = None if (checkout / "target").exists() else last
    for file in (it for pattern in _INPUTS for it in checkout.glob(pattern) if it.is_file()):
        twin = donor and donor / file.relative_to(checkout)
        if twin and twin.is_file() and filecmp.cmp(file, twin, shallow=False):
            os.utime(file, ns=(twin.stat().st_atime_ns, twin.stat().st_mtime_ns))
        else:
            file.touch()
    target.mkdir(parents=True, exist_ok=True)
    record.write_bytes(os.fsencode(checkout))
