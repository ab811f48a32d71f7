"""NUnit 2.6.4, from Debian's packages or else from NuGet."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

from ..host import FailedError, UnavailableError
from . import debian
from .dotnet import dotnet, mono
from .folder import installed

_VERSION = "2.6.4"
_LIBRARIES = ["console-runner", "core", "core-interfaces", "framework", "util"]
# Debian names the libraries after the last version that changed their interface.
_PACKAGES = ["nunit-console", *(f"libnunit-{library}2.6.3-cil" for library in _LIBRARIES)]
_PROJECT = f"""<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><TargetFramework>netstandard2.1</TargetFramework></PropertyGroup>
  <ItemGroup><PackageDownload Include="NUnit.Runners" Version="[{_VERSION}]" /></ItemGroup>
</Project>"""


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
    with TemporaryDirectory() as name:
        files = Path(name, "files")
        try:
            debian.unpack(_PACKAGES, files, version=_VERSION)
        except (FailedError, UnavailableError) as lack:
            print(f"{lack}; asking NuGet", flush=True)
            _unpack_from_nuget(files)
        folder.mkdir()
        for file in files.rglob("nunit*"):
            if file.suffix in {".dll", ".exe"}:
                shutil.copy(file, folder)


def _unpack_from_nuget(folder: Path) -> None:
    project = folder.with_name("nunit.csproj")
    project.write_text(_PROJECT, encoding="utf-8")
    dotnet("restore", project, "--packages", folder)
