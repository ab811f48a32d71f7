"""What is fuzzed. A target plays one case, and returns whether its input got past the checks."""

import functools
import json
import re
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from random import Random

from . import editor, fighter, game, mutate
from .caller import Caller
from .library import ROOT, last_error, rigforge

IMPORT = ROOT / "tests/fixtures/import"
PASSPORTS = [
    json.loads(file.read_bytes())
    for file in sorted([*ROOT.glob("tests/fixtures/phys/*.json"), *ROOT.glob("assets/prop/*.json")])
]
_BVH_CLIPS = ["Walk_Forward", "Run_Left", "Kick"]
CHOICES = {
    "height_m": 1.7,
    "hit": {
        "strikers": [
            {"name": "Blade", "object": "Sword", "extra_reach_mm": 5.0},
            {"name": "Fist", "bone": "LeftHand"},
        ],
        "clips": {
            "Idle": {
                "attack": True,
                "windows": [{"striker": "Fist", "start_s": 0.2, "end_s": 0.4}],
            },
            "Slash": {"strikers": ["Blade"], "markers": [{"name": "Hit", "time_s": 0.5}]},
        },
    },
    "loco": {"clips": {"Walk_Forward": {"role": "stride"}, "Idle": {"role": "standing"}}},
    "ragdoll": {"bones": ["Hips", "Spine", "Head", "LeftFoot", "RightHand"]},
}


@functools.cache
def baked():
    """The fighter's rig, its profile with all three sections, and the default settings. Playing
    it here fills the caches that each case would otherwise fill again."""
    caller = Caller(Random(0), 0)
    rig = editor.sample(caller)
    profile = editor.bake(caller, rig)
    assert len(play(caller, profile, 100)) == 3
    for handle in set(caller.handles) - {rig}:
        caller.call("rf_destroy", handle)
    for clip in _BVH_CLIPS:
        fighter.bvh(clip)
    fighter.small_glb()
    return rig, json.loads(profile), caller.read_json("rf_settings_complete", *caller.text(b""))


def play(caller, profile_bytes, moves):
    systems = game.systems(caller, profile_bytes)
    for _ in range(moves if systems else 0):
        caller.random.choice(systems).move()
    return systems


def bookkeeping(caller):
    caller.call("rf_require_version", 1000)
    caller.make("rf_object_count", kind="uint32_t")
    caller.read_json("rf_last_error")


def runtime(caller, _):
    systems = play(caller, json.dumps(baked()[1]).encode(), 0)
    caller.spoiled_share = caller.random.choice([0.03, 0.1, 0.3, 0.6])
    if caller.random.random() < 0.3:
        systems += play(caller, baked()[1], 0)
    for _ in range(200):
        caller.random.choice(systems).move()
    for handle in caller.random.sample(caller.handles, 3):
        caller.call("rf_destroy", handle)
    for system in systems * 5:
        system.move()
    bookkeeping(caller)
    return bool(systems)


def threads(caller, _):
    """Three threads share the objects, and destroy some under each other. A seed does not repeat
    their order."""
    systems = play(caller, json.dumps(baked()[1]).encode(), 0)

    def meddle(seed):
        own = Caller(Random(seed), caller.random.choice([0, 0.1]))
        own.handles = caller.handles
        shared = [system.for_another(own) for system in systems]
        for _ in range(100):
            own.random.choice(shared).move()
            if own.random.random() < 0.01:
                own.call("rf_destroy", own.random.choice(own.handles))
        return own.calls

    with ThreadPoolExecutor(3) as pool:
        caller.calls += sum(pool.map(meddle, [caller.random.random() for _ in range(3)]))
    return bool(systems)


def baking(caller, _):
    random, (rig, profile, defaults) = caller.random, baked()
    caller.spoiled_share = random.choice([0.05, 0.2, 0.4])
    caller.read_json("rf_settings_complete", *caller.text(defaults))
    editor.fit_sword(caller)
    match random.randrange(8):
        case 0:
            editor.cancel(caller, rig)
            editor.write_page(caller)
        case 1 | 2:
            for system in game.systems(caller, json.dumps(profile).encode())[:1]:
                editor.survey(caller, system.profile, system.description, 1000)
                editor.check_ragdoll(caller, system.profile, rig, random.choice([3, 3, 1000]))
        case 3 | 4:
            original = random.choice(PASSPORTS)
            return editor.rebuild(caller, original, original)
        case _:
            windows = CHOICES["hit"]["clips"]["Idle"]["windows"]
            clips = [{"take_start_s": 0.0, "blow_s": 0.3, "windows": windows}, {}, {}]
            chosen = editor.ALL_SYSTEMS | {"settings": {"hit": CHOICES["hit"]}, "clips": clips}
            request = random.choice([editor.ALL_SYSTEMS, chosen])
            return _play_baked(caller, editor.bake(caller, editor.sample(caller), request))
    return True


def _play_baked(caller, profile_bytes):
    caller.spoiled_share = 0
    if profile_bytes:
        is_loaded = caller.make("rf_profile_load", *caller.text(profile_bytes))
        assert is_loaded, f"a profile was baked that does not load: {last_error()['message']}"
        play(caller, profile_bytes, 15)
    return bool(profile_bytes)


def profile(caller, folder):
    rig, original, _ = baked()
    content = mutate.json_bytes(caller.random, original)
    (folder / "case.rfprofile").write_bytes(content)
    systems = play(caller, content, 30)
    for system in systems:
        if isinstance(system, game.Loco) and caller.random.random() < 0.3:
            editor.survey(caller, system.profile, system.description, 1000)
        if isinstance(system, game.Ragdoll) and caller.random.random() < 0.3:
            editor.check_ragdoll(caller, system.profile, rig, 2)
    return bool(systems)


def passport(caller, folder):
    original = caller.random.choice(PASSPORTS)
    content = mutate.json_bytes(caller.random, original)
    (folder / "case.passport.json").write_bytes(content)
    return editor.rebuild(caller, content, original)


def _bake_file(caller, folder, name, content, *more):
    (folder / name).write_bytes(content)
    brief = ["--no-measure"] if caller.random.random() < 0.97 else []
    rigforge("bake", *more, folder / name, *brief, "--out", folder / "out")
    written = list(folder.glob("out/*.rfprofile"))
    return bool(written) and _play_baked(caller, written[0].read_bytes())


def _small_fighter(folder):
    (folder / "fighter.glb").write_bytes(fighter.small_glb())
    return folder / "fighter.glb"


def _perhaps_joined(random, folder):
    return [_small_fighter(folder)] if random.random() < 0.15 else []


def gltf(caller, folder):
    random = caller.random
    is_fighter = random.random() < 0.5
    data = (
        fighter.small_glb()
        if is_fighter
        else random.choice(sorted(IMPORT.glob("*.glb"))).read_bytes()
    )
    (length,) = struct.unpack_from("<I", data, 12)
    text, binary = data[20 : 20 + length], data[28 + length :]
    document = json.loads(text)
    if random.random() < 0.6:
        unread = {"asset", "materials", "scene"}
        read = {key: value for key, value in document.items() if key not in unread}
        text = json.dumps(document | mutate.document(random, read)).encode()
    else:
        # The fighter's first views are those of its meshes and of the clips that are left.
        view = random.choice(document["bufferViews"][:60])
        view = next(iter(view.get("extensions", {}).values()), view)
        start = view.get("byteOffset", 0)
        end = start + view["byteLength"]
        binary = binary[:start] + mutate.numbers(random, binary[start:end]) + binary[end:]
    content = fighter.glb(text, binary)
    content = mutate.raw(random, content) if random.random() < 0.05 else content
    return _bake_file(caller, folder, "case.glb", content, *_perhaps_joined(random, folder))


def rfrig(caller, folder):
    random = caller.random
    data = random.choice(sorted(ROOT.glob("tests/*/*/*.rfrig"))).read_bytes()
    (length,), content = struct.unpack_from("<I", data, 12), zlib.decompress(data[20:])
    text, binary = content[:length], content[length:]
    if random.random() < 0.6:
        text = mutate.json_bytes(random, json.loads(text))
    else:
        binary = mutate.numbers(random, binary)
    content = (
        data[:12] + struct.pack("<II", len(text), len(binary)) + zlib.compress(text + binary, 1)
    )
    content = mutate.raw(random, content) if random.random() < 0.05 else content
    return _bake_file(caller, folder, "case.rfrig", content, *_perhaps_joined(random, folder))


def bvh(caller, folder):
    random = caller.random
    words = re.split(r"(\s+)", fighter.bvh(random.choice(_BVH_CLIPS)))
    header = words.index("MOTION") + 12
    for _ in mutate.few(random):
        at = random.randrange(0, random.choice([header, header, len(words)]), 2)
        at = random.choice([header - 8, header - 2]) if random.random() < 0.1 else at
        if re.fullmatch(r"-?[\d.]+", words[at]):
            words[at] = repr(mutate.a_float(random, float(words[at])))
        else:
            words[at] = random.choice(
                [*mutate.TEXTS, "Xscale", *random.sample(words[:header:2], 9)]
            )
    content = "".join(words).encode()
    content = mutate.raw(random, content) if random.random() < 0.1 else content
    return _bake_file(caller, folder, "case.bvh", content, *_perhaps_joined(random, folder))


def settings(caller, folder):
    random, chosen = caller.random, dict(baked()[2])
    for key in random.sample(list(CHOICES), random.randrange(4)):
        chosen[key] = CHOICES[key] if key == "height_m" else chosen[key] | CHOICES[key]
    (folder / "case.rigforge.json").write_bytes(mutate.json_bytes(random, chosen))
    return _bake_file(caller, folder, "case.glb", fighter.small_glb())


def spheres(caller, folder):
    random, file = caller.random, folder / "targets.json"
    sphere = {"center": [0.0, 1.2, 0.9], "radius": 0.3, "velocity": [0.1, 0.0, -0.5]}
    file.write_bytes(mutate.json_bytes(random, [sphere, sphere | {"radius": 0.05}]))
    fps = mutate.a_float(random, 30.0) if random.random() < 0.3 else 30
    timing = [f"--fps={fps}", f"--phase={mutate.a_float(random, 0.5, finite=True)}"]
    model = _small_fighter(folder)
    ended = rigforge("hit", model, "--no-measure", "--json", "--targets", file, *timing)
    return ended.returncode == 0


TARGETS = {
    it.__name__: it
    for it in [runtime, threads, baking, profile, passport, settings, gltf, rfrig, bvh, spheres]
}
