"""Compiles C# as Unity does: assembly by assembly, following the asmdefs."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from ..host import ROOT
from ..install import nunit
from ..install.dotnet import dotnet, prefix

PACKAGE = ROOT / "csharp"
STAND_IN = ROOT / "tests/unity_standin"
_FOLDERS = [PACKAGE, ROOT / "tests/end_to_end"]
# The stand-in has what these hold.
_UNITY_ASSEMBLIES = {"UnityEngine.TestRunner", "UnityEditor.TestRunner"}
# Unity silences this too: fields that only its serializer sets.
_SET_BY_UNITY = "-nowarn:CS0649"
_NO_DOCS = "-nowarn:CS1591"
# Methods that could be static, arrays that could be constants, and fixtures that clean up.
_NO_TUNING = "-nowarn:CA1001,CA1822,CA1861"


@dataclass(frozen=True)
class Target:
    """The editor or a player of Unity 6000.`minor`."""

    minor: int
    is_editor: bool

    def defines(self) -> list[str]:
        versions = [f"UNITY_6000_{minor}_OR_NEWER" for minor in range(self.minor + 1)]
        return versions + (["UNITY_EDITOR", "UNITY_INCLUDE_TESTS"] if self.is_editor else [])

    def takes(self, definition: dict[str, Any]) -> bool:
        is_for_editor = definition.get("includePlatforms") == ["Editor"]
        constraints = set(definition.get("defineConstraints", []))
        constraints -= {package["define"] for package in definition.get("versionDefines", [])}
        return (self.is_editor or not is_for_editor) and constraints <= set(self.defines())


def compile_all(
    target: Target, folder: Path, *, analyze: bool = False, package: Path | None = None
) -> None:
    """Writes the stand-in and every assembly that `target` has into `folder`. The sources are the
    checkout's, or those of another `package`."""
    common = [
        f"-define:{';'.join(target.defines())}",
        _SET_BY_UNITY,
        *(_analyzers() if analyze else []),
    ]
    # The stand-in spells its names as Unity does, which the analyzers would not let pass.
    engine = compile_assembly(
        folder / "UnityEngine.dll", STAND_IN.glob("UnityEngine/*.cs"), [], [_NO_DOCS]
    )
    unity = [engine]
    if target.is_editor:
        editor = STAND_IN.glob("UnityEditor/*.cs")
        unity.append(compile_assembly(folder / "UnityEditor.dll", editor, [engine], [_NO_DOCS]))

    roots = [package or PACKAGE, *_FOLDERS[1:]]
    files = {file.stem: file for root in roots for file in root.rglob("*.asmdef")}
    definitions = {name: json.loads(file.read_bytes()) for name, file in files.items()}
    needs = {
        name: set(definition.get("references", [])) - _UNITY_ASSEMBLIES
        for name, definition in definitions.items()
        if target.takes(definition)
    }
    homes = {file.parent for file in files.values()}
    for name in TopologicalSorter(needs).static_order():
        definition, home = definitions[name], files[name].parent
        # Unity gives no assembly the references of its references, nor one that is not built.
        references = [folder / f"{other}.dll" for other in needs.get(name, [])]
        references += [] if definition.get("noEngineReferences") else unity
        options = [*common, *(f"@{file}" for file in home.glob("csc.rsp"))]
        options += ["-unsafe"] if definition.get("allowUnsafeCode") else []
        if "nunit.framework.dll" in definition.get("precompiledReferences", []):
            references.append(nunit.framework())
        if ".Tests." in name or ".Samples." in name:
            options += [_NO_DOCS, _NO_TUNING]
        sources = [
            file
            for file in home.rglob("*.cs")
            if next(parent for parent in file.parents if parent in homes) == home
        ]
        if name in needs:
            compile_assembly(folder / f"{name}.dll", sources, references, options)


def _sdk() -> Path:
    return next((prefix() / "lib/dotnet/sdk").iterdir())


def _analyzers() -> list[str]:
    sdk = _sdk() / "Sdks/Microsoft.NET.Sdk"
    libraries = [*sdk.glob("analyzers/*.dll"), *sdk.glob("codestyle/cs/*CodeStyle.dll")]
    rules = sdk / "analyzers/build/config/analysislevel_8_recommended.globalconfig"
    return [
        *(f"-analyzer:{file}" for file in libraries if "VisualBasic" not in file.name),
        *(f"-analyzerconfig:{file}" for file in [rules, PACKAGE / ".globalconfig"]),
    ]


def compile_assembly(
    output: Path, sources: Iterable[Path], references: Sequence[Path], options: Sequence[str]
) -> Path:
    standard = next(prefix().glob("lib/dotnet/packs/NETStandard.Library.Ref/*/ref/*"))
    libraries = [standard / f"{name}.dll" for name in ("netstandard", "mscorlib", "System")]
    arguments = [
        *("-target:library", "-langversion:9.0", "-nostdlib", "-warnaserror", "-optimize"),
        *("-debug:portable", f"-out:{output}", f"-doc:{output.with_suffix('.xml')}"),
        *(f"-reference:{file}" for file in [*libraries, *references]),
        *(option for option in options if not option.startswith("@")),
        *map(str, sorted(sources)),
    ]
    listing = output.with_suffix(".rsp")
    listing.write_text("\n".join(f'"{argument}"' for argument in arguments), encoding="utf-8")
    own = [option for option in options if option.startswith("@")]
    # The compiler's server saves seconds for each assembly, and ends by itself once it is idle.
    server = ("-shared", "-keepalive:20")
    dotnet(_sdk() / "Roslyn/bincore/csc.dll", "-nologo", "-noconfig", *server, f"@{listing}", *own)
    return output
