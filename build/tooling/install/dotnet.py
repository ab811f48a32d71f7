"""The .NET SDK, which compiles C#, and Mono, which runs it."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from ..host import CACHE, UnavailableError, run
from . import conda

# SDK 8 carries the .NET Standard 2.1 reference pack, which later ones fetch from NuGet.
_VERSIONS = {"mono": "6.12", "dotnet-sdk": "8"}


def prefix() -> Path:
    """Where both are installed. Mono's programs are in its `bin`."""
    if sys.platform == "win32":
        raise UnavailableError("Mono is installed on Linux and macOS only")
    return conda.environment("dotnet", _VERSIONS)


def dotnet(*arguments: str | Path) -> None:
    """Runs the SDK's command line, with no telemetry and no build server left behind."""
    root = prefix() / "lib" / "dotnet"
    env = {
        "DOTNET_ROOT": str(root),
        "DOTNET_CLI_HOME": str(CACHE / "dotnet-home"),
        "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
        "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
        "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false",
        "DOTNET_NOLOGO": "1",
        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
        "MSBUILDDISABLENODEREUSE": "1",
        "UseSharedCompilation": "false",
    }
    run(root / "dotnet", *arguments, env=env | _first_on_path(root))


def mono(*arguments: str | Path, env: Mapping[str, str] | None = None) -> None:
    """Runs an assembly on Mono."""
    programs = prefix() / "bin"
    run(programs / "mono", *arguments, env={**_first_on_path(programs), **(env or {})})


def _first_on_path(folder: Path) -> dict[str, str]:
    return {"PATH": os.pathsep.join([str(folder), *os.get_exec_path()])}
