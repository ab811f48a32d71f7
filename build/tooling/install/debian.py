"""Debian's packages, unpacked into a folder. It needs no root, and installs nothing."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ..host import UnavailableError, run


def unpack(packages: Sequence[str], folder: Path, *, version: str = "") -> None:
    """Without what they depend on. The version of each must begin with `version`."""
    with _apt(packages) as (apt, scratch):
        run(*apt, "download", *packages, cwd=scratch)
        archives = sorted(scratch.glob(f"*_{version}*.deb"))
        if len(archives) != len(packages):
            raise UnavailableError(f"this host's {packages[0]} is not version {version}")
        _extract(archives, folder)


def unpack_with_dependencies(packages: Sequence[str], folder: Path) -> None:
    """Leaves out what this host has installed."""
    with _apt(packages) as (apt, scratch):
        only_download = ("--download-only", "--option=Debug::NoLocking=true")
        run(*apt, "install", *only_download, "--no-install-recommends", *packages)
        _extract(sorted(scratch.glob("cache/archives/*.deb")), folder)


@contextmanager
def _apt(packages: Sequence[str]) -> Iterator[tuple[list[str], Path]]:
    """A command with package lists of our own: the system's may be missing, and need root."""
    if not (shutil.which("apt-get") and shutil.which("dpkg-deb")):
        raise UnavailableError(f"{packages[0]} is a Debian package, and this host has no apt-get")
    with TemporaryDirectory() as name:
        scratch = Path(name)
        for partial in "lists/partial", "cache/archives/partial":
            (scratch / partial).mkdir(parents=True)
        settings = [f"Dir::State::Lists={scratch}/lists", f"Dir::Cache={scratch}/cache"]
        apt = ["apt-get", "-qq", *(f"--option={setting}" for setting in settings)]
        run(*apt, "update")
        yield apt, scratch


def _extract(archives: Sequence[Path], folder: Path) -> None:
    for archive in archives:
        run("dpkg-deb", "--extract", archive, folder)
