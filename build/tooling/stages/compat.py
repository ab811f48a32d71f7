"""Today's build against the files and programs of each release. See tests/compat/README.md."""

import json
import os
from pathlib import Path

from ..cargo import build_programs
from ..host import ROOT, output_of, run
from ..install.dotnet import mono, prefix
from ..runner import Stage
from . import blender, csharp, native, rust
from .assemblies import PACKAGE, compile_assembly
from .hardening import PYTEST, c_program_of, run_module

_FOLDER = ROOT / "tests/compat"
_PUBLIC = ["RigForge.Core", "RigForge", "RigForge.Editor", "RigForge.Testing"]


def _compile(source: Path, assemblies: list[str]) -> Path:
    folder = csharp.editor_build()
    references = [folder / f"{name}.dll" for name in assemblies]
    options = ["-target:exe", "-nowarn:CS1591"]
    return compile_assembly(folder / f"{source.stem}.exe", [source], references, options)


def _list_csharp() -> Path:
    lister = _compile(_FOLDER / "Surface.cs", ["UnityEngine", "UnityEditor"])
    assemblies = [lister.with_name(f"{name}.dll") for name in _PUBLIC]
    listing = native.scratch("compat") / "csharp.txt"
    listing.write_text(output_of(prefix() / "bin/mono", lister, *assemblies), encoding="utf-8")
    return listing


def _freeze(env: dict[str, str]) -> None:
    release = _FOLDER / json.loads((PACKAGE / "package.json").read_bytes())["version"]
    # The oldest Blender saves a file that all of them open.
    run(blender.interpreters()[0], _FOLDER / "in_blender.py", release, env=blender.environment())
    run_module("tests.compat.freeze", release, env=env)


def _test() -> None:
    build_programs()
    env = {"RIGFORGE_CSHARP": str(_list_csharp()), "RIGFORGE_PHYSX": str(rust.program_with_physx())}
    if os.environ.get("RIGFORGE_FREEZE"):
        _freeze(env)
    for release in sorted(_FOLDER.glob("*.*.*/")):
        run(*c_program_of(release), env=native.library_path())
        program = _compile(release / "Program.cs", ["RigForge.Core"])
        mono(program, release / "fighter.rfprofile", env=native.library_path())
    run_module(*PYTEST, _FOLDER, env=env)


STAGES = [Stage("compat", "the files and programs of every release still work", _test)]
