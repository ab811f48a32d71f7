"""NUnit 2.6.4, unpacked from Debian's packages. It needs neither NuGet nor root."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

from ..host import FailedError, UnavailableError, run
from .dotnet import mono
from .folder import installed

_VERSION = "2.6.4"
_LIBRARIES = ["console-runner", "core", "core-interfaces", "framework", "util"]
# Debian names the libraries after the last version that changed their interface.
_PACKAGES = ["nunit-console", *(f"libnunit-{library}2.6.3-cil" for library in _LIBRARIES)]


def framework() -> Path:
    """The assembly that tests are compiled against."""
    return _folder() / "nunit.framework.dll"


def run_tests(assembly: Path, *options: str, env: Mapping[str, str] | None = None) -> None:
    """Runs an assembly's tests on Mono, with the console's `options`, such as `-exclude=NAME`."""
    console = _folder() / "nunit-console.exe"
    with TemporaryDirectory() as scratch:
        results = Path(scratch, "results.xml")
        mono(console, "-nologo", "-noshadow", f"-result={results}", *options, assembly, env=env)
        # The console exits with 0 when it finds nothing to run.
        if ElementTree.parse(results).getroot().attrib["total"] == "0":
            raise FailedError(f"No test in {assembly.name} ran")


def _folder() -> Path:
    return installed("nunit", f"NUnit {_VERSION}", _install)


def _install(folder: Path) -> None:
    if not (shutil.which("apt-get") and shutil.which("dpkg-deb")):
        raise UnavailableError("NUnit comes from Debian's packages, and this host has no apt-get")
    with TemporaryDirectory() as name:
        scratch = Path(name)
        # Package lists of our own: the system's may be missing, and only root can update them.
        (scratch / "lists" / "partial").mkdir(parents=True)
        settings = [f"Dir::State::Lists={scratch}/lists", f"Dir::Cache={scratch}/cache"]
        apt = ("apt-get", "-qq", *(f"--option={setting}" for setting in settings))
        run(*apt, "update")
        run(*apt, "download", *_PACKAGES, cwd=scratch)

        archives = sorted(scratch.glob(f"*_{_VERSION}*.deb"))
        if len(archives) != len(_PACKAGES):
            raise UnavailableError(f"this host's packages of NUnit are not version {_VERSION}")
        for archive in archives:
            run("dpkg-deb", "--extract", archive, scratch / "files")
        folder.mkdir()
        for file in (scratch / "files").rglob("nunit*"):
            if file.suffix in {".dll", ".exe"}:
                shutil.copy(file, folder)
