"""What Unity asks of a package's files, and that the docs show code that is compiled."""

import json
import os
import re
import uuid
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ..host import ROOT, FailedError
from ..runner import Stage
from .assemblies import PACKAGE


def _assets(folder: Path) -> Iterator[Path]:
    """What Unity imports. Samples are imported once a user has copied them."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.suffix == ".meta" or path.name == "Plugins~":
            continue
        if not path.name.endswith("~"):
            yield path
        if path.is_dir() and path.name != "Plugins":
            yield from _assets(path)


def _meta_faults() -> Iterator[str]:
    for asset in [*_assets(PACKAGE), PACKAGE / "Plugins/README.md"]:
        meta = asset.with_name(f"{asset.name}.meta")
        if not meta.exists() and "RIGFORGE_BLESS" in os.environ:
            kind = "folderAsset: yes\n" if asset.is_dir() else ""
            meta.write_bytes(f"fileFormatVersion: 2\nguid: {uuid.uuid4().hex}\n{kind}".encode())
        if not meta.exists():
            yield f"{meta} is missing: run this stage with RIGFORGE_BLESS=1"

    guids: Counter[str] = Counter()
    for meta in PACKAGE.rglob("*.meta"):
        # An installed library's .meta is a copy of the one in Plugins~.
        if meta.is_relative_to(PACKAGE / "Plugins"):
            continue
        guid = re.search(r"^guid: ([0-9a-f]{32})$", meta.read_text("utf-8"), re.MULTILINE)
        guids.update([guid[1]] if guid else [])
        if not guid or not (meta.with_suffix("").exists() or "Plugins~" in meta.parts):
            yield f"{meta} has no GUID, or no file"
    yield from (f"the GUID {guid} is used twice" for guid, count in guids.items() if count > 1)


def _snippet_faults() -> Iterator[str]:
    samples = [file.read_text("utf-8") for file in (PACKAGE / "Samples~").rglob("*.cs")]
    compiled = " ".join(" ".join(samples).split())
    for page in (ROOT / "docs").glob("unity*.md"):
        for snippet in re.findall(r"```csharp\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
            if " ".join(snippet.split()) not in compiled:
                yield f"{page.name} shows code that no sample has: {snippet.splitlines()[0]}"


def _assembly_faults() -> Iterator[str]:
    for file in PACKAGE.rglob("*.asmdef"):
        definition = json.loads(file.read_bytes())
        if definition.get("precompiledReferences") and not definition.get("defineConstraints"):
            yield f"{file.name} would not compile in a project without the Test Framework"


def _check() -> None:
    faults = [*_meta_faults(), *_assembly_faults(), *_snippet_faults()]
    copy, fighter = PACKAGE / "Editor/Demo/Fighter.bytes", ROOT / "assets/fighter/fighter.glb"
    if copy.read_bytes() != fighter.read_bytes():
        faults.append(f"{copy} is stale: copy {fighter} over it")
    if faults:
        raise FailedError("; ".join(faults))


STAGES = [Stage("unity-package", "the package's .meta files, and the docs' snippets", _check)]
