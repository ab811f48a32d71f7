"""Debian's packages, unpacked into a folder. It needs no root, and installs nothing."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ..host import UnavailableError, run


def unpack(packages: Sequence[str], folder: Path, *, version: str = "") -> None:
    """Without what they depend on. The version of each must begin with `version`."""
    if not (shutil.which("apt-get") and shutil.which("dpkg-deb")):
        raise UnavailableError(f"{packages[0]} is a Debian package, and this host has no apt-get")
    with TemporaryDirectory() as name:
        scratch = Path(name)
        # Package lists of our own: the system's may be missing, and only root can update them.
        (scratch / "lists" / "partial").mkdir(parents=True)
        settings = [f"Dir::State::Lists={scratch}/lists", f"Dir::Cache={scratch}/cache"]
        apt = ("apt-get", "-qq", *(f"--option={setting}" for setting in settings))
        run(*apt, "update")
        run(*apt, "download", *packages, cwd=scratch)

        archives = sorted(scratch.glob(f"*_{version}*.deb"))
        if len(archives) != len(packages):
            raise UnavailableError(f"this host's {packages[0]} is not version {version}")
        for archive in archives:
            run("dpkg-deb", "--extract", archive, folder)
