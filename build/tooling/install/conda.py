"""Programs from conda-forge, through micromamba or else py-rattler."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from ..host import CACHE, run
from . import python
from .folder import installed

_DOWNLOADS = CACHE / "conda-downloads"


def environment(name: str, versions: Mapping[str, str]) -> Path:
    """A prefix with these packages. A version is a prefix too: "8" takes any 8.x."""
    specs = [f"{package}={version}" for package, version in versions.items()]

    def install(folder: Path) -> None:
        if shutil.which("micromamba"):
            places = ("--root-prefix", _DOWNLOADS, "--prefix", folder)
            channel = ("--override-channels", "--channel", "conda-forge")
            run("micromamba", "create", "--yes", "--quiet", *places, *channel, *specs)
        else:
            interpreter = python.environment("rattler", ["py-rattler==0.30.0"])
            script = Path(__file__).with_name("with_rattler.py")
            run(interpreter, script, folder, _DOWNLOADS, *specs)

    # One that the user made is used as it is, if it has what is asked for.
    folder = CACHE / name
    records = (f"conda-meta/{package}-{version}[.-]*" for package, version in versions.items())
    if not (CACHE / f"{name}.recipe").exists() and all(any(folder.glob(it)) for it in records):
        return folder
    return installed(name, " ".join(specs), install)
