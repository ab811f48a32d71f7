"""What today's build offers, as sets of lines. A release's sets must stay inside them."""

import json
import os
import re
import shutil
import tempfile
from pathlib import Path

from tests.hardening.library import ROOT, rigforge

RELEASES = sorted(Path(__file__).parent.glob("*.*.*/"))


def declarations(header):
    """Each constant, type and function, without comments and layout. Only the version moves."""
    code = re.sub(r'//.*|#define RF_VERSION .*|^(extern "C" \{|\}  //.*)', "", header, flags=re.M)
    constants = re.findall(r"^#define .*", code, re.M)
    statements = re.findall(r"(?:[^;{]|\{[^}]*\})+;", re.sub(r"^#.*", "", code, flags=re.M))
    return {" ".join(each.split()) for each in constants + statements}


def csharp(_):
    listed = Path(os.environ["RIGFORGE_CSHARP"]).read_text(encoding="utf-8").splitlines()
    code = "".join(file.read_text("utf-8") for file in ROOT.glob("csharp/Editor/**/*.cs"))
    return {*listed, *(f"batch mode {flag}" for flag in re.findall(r'\["(-[\w-]+)"\]', code))}


def guids(_):
    """By the file's name, since a script may move with its .meta."""
    found = set()
    for file in [*ROOT.glob("csharp/Runtime/**/*.cs"), *ROOT.glob("csharp/Editor/**/*.cs")]:
        if any(f".{file.stem} stores " in line for line in csharp(_)) or re.search(
            rf"class {file.stem} : (MonoBehaviour|ScriptableObject)", file.read_text("utf-8")
        ):
            found.add(file)
    found |= {
        it for it in ROOT.glob("csharp/**/*.asmdef") if not re.search("Tests|Samples", it.name)
    }
    metas = {file.name: Path(f"{file}.meta").read_text(encoding="utf-8") for file in found}
    return {f"{name} {re.search('guid: (.*)', meta)[1]}" for name, meta in metas.items()}


def report(*arguments, **options):
    return json.loads(rigforge(*arguments, "--json", **options).stdout)


def _keys(path, value):
    match value:
        case dict():
            return {line for key, each in value.items() for line in _keys(f"{path}.{key}", each)}
        case list():
            return {path} | {line for each in value for line in _keys(f"{path}[]", each)}
        case None:
            return {path}
    kind = {bool: "flag", str: "text"}.get(type(value), "number")
    return {path, f"{path}: {kind}"}


def command_line(release):
    lines = set()
    for command in re.findall(r"^  ([a-z]+)  ", rigforge("--help").stdout.decode(), re.M):
        usage = rigforge("help", command).stdout.decode()
        lines |= {f"{command} {it}" for it in re.findall(r"^ +(?:-\w, )?(--[\w-]+)", usage, re.M)}
        lines |= {f"{command} {it}" for it in re.findall(r"^ +- (\w+):", usage, re.M)}
    model, passport = release / "fighter.rfrig", release / "gallery.passport.json"
    with tempfile.TemporaryDirectory() as folder:
        targets = Path(folder, "targets.json")
        targets.write_text('[{"center": [0, 1, 1], "radius": 2, "velocity": [0, 0, 1]}]')
        for command, *arguments in [
            ["inspect", model, "--scale", 1],
            ["bake", model, "--no-measure", "--out", folder],
            ["hit", model, "--clip", "Slash", "--rule", "speed", "--targets", targets, "--fps", 30],
            ["loco", model, "--height", 1.7],
            ["ragdoll", model, "--bodies", 15, "--mass", 60],
            ["phys", passport, "--solver", "tgs"],
            ["inspect", Path(folder, "missing.glb")],
        ]:
            lines |= _keys(f"{command} ", report(command, *arguments))
        lines |= _keys("demo ", report("demo", "--out", folder))
    return lines | _of_folders(model, passport) | _on_physx(model, passport)


def _of_folders(model, passport):
    with tempfile.TemporaryDirectory() as folder:
        for good, bad in (model, "bad.rfrig"), (passport, "bad.passport.json"):
            shutil.copy(good, folder)
            Path(folder, bad).write_text("{}")
        baked = report("bake", folder, "--no-measure", "--out", Path(folder, "out"))
        return _keys("bake FOLDER ", baked) | _keys("phys FOLDER ", report("phys", folder))


def _on_physx(model, passport):
    lines = set()
    # Only a scene that falls short is tuned.
    for command, file, flag in [
        ("ragdoll", model, "--check"),
        ("phys", passport, "--check"),
        ("phys", passport.with_name("bounce.passport.json"), "--tune"),
    ]:
        found = report(command, file, flag, program=os.environ["RIGFORGE_PHYSX"])
        lines |= _keys(f"{command} {flag} ", found)
    return lines


LISTS = {"csharp.txt": csharp, "guids.txt": guids, "command-line.txt": command_line}
