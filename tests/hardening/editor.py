"""What an editor does: sampling, baking, and the dialogues that measure on its own engine."""

import json
import struct
import time

from . import fighter
from .caller import assert_finite, counted
from .fighter import MODEL
from .game import pick
from .library import ffi, lib

ALL_SYSTEMS = {"optional_systems": ["hit", "loco", "ragdoll"], "systems": []}


def sample(caller, clips=fighter.CLIPS):
    """The fighter as a rig."""
    array, named = caller.array, zip(MODEL.nodes, fighter.PARENTS, strict=True)
    nodes = [{"name": node["name"], "parent": parent} for node, parent in named]
    hierarchy = caller.text({"name": "fighter", "nodes": nodes})
    rig = (
        caller.make("rf_rig_create", *hierarchy, *counted(array("RfLocalPose", fighter.REST))) or 0
    )
    for index, node in enumerate(MODEL.nodes):
        if "mesh" in node:
            caller.call("rf_rig_add_mesh", rig, caller.one("RfMesh", _mesh(caller, index)))
    for clip in clips:
        frames = fighter.local_poses(clip)
        timing = {"name": clip, "duration_s": (len(frames) - 1) / 30, "frame_rate": 30.0}
        poses = array("RfLocalPose", b"".join(map(b"".join, frames)))
        caller.call("rf_rig_add_clip", rig, *caller.text(timing), *counted(poses))
    return rig


def _mesh(caller, node):
    array, name = caller.array, MODEL.nodes[node]["name"]
    positions = array("RfVec3", MODEL.attribute(name, "POSITION"))
    indices = array("uint32_t", [corner for face in MODEL.triangles(name) for corner in face])
    mesh = {"name": array("uint8_t", name.encode()), "name_length": len(name), "node": node}
    mesh |= {"positions": positions, "vertex_count": len(positions)}
    mesh |= {"indices": indices, "index_count": len(indices)}
    if "skin" not in MODEL.nodes[node]:
        return mesh
    skin = MODEL.document["skins"][0]
    binds = [[it[at : at + 3] for at in (0, 4, 8, 12)] for it in MODEL.array(0)]
    rows = zip(MODEL.attribute(name, "JOINTS_0"), MODEL.attribute(name, "WEIGHTS_0"), strict=True)
    pulls = [pull for row in rows for pull in zip(*row, strict=True)]
    mesh |= {"joints": array("uint32_t", skin["joints"]), "joint_count": len(binds)}
    mesh |= {"influences": array("RfInfluence", pulls), "influence_count": len(pulls)}
    counts = array("uint8_t", [4] * len(positions))
    return mesh | {"bind_poses": array("RfPose", binds), "influence_counts": counts}


def finished(caller, start, rig, request):
    job = caller.make(start, rig, *caller.text(request)) or 0
    caller.read_json("rf_job_progress", job)
    text, length = ffi.new("uint8_t[]", 1000), ffi.new("uint32_t *")
    while lib.rf_job_progress(job, text, len(text), length) == 0:
        if json.loads(ffi.buffer(text, length[0])[:])["finished"]:
            break
        time.sleep(0.01)
    caller.read_json("rf_job_report", job)
    return job


def bake(caller, rig, request=ALL_SYSTEMS):
    """The profile's bytes, or None."""
    job = finished(caller, "rf_bake_start", rig, request)
    caller.read("rf_job_page", job)
    assert_finite("a stride", caller.read("rf_job_stride", job, 0, kind="RfLocalPose"))
    return caller.read("rf_job_profile", job)


def write_page(caller):
    job = finished(caller, "rf_page_start", sample(caller, ["Walk_Forward"]), ALL_SYSTEMS)
    caller.read("rf_job_page", job)
    caller.read("rf_job_profile", job)


def cancel(caller, rig):
    job = caller.make("rf_bake_start", rig, *caller.text(ALL_SYSTEMS)) or 0
    caller.read("rf_job_profile", job)
    caller.call("rf_destroy", job)


def fit_sword(caller):
    mesh = _mesh(caller, next(at for at, it in enumerate(MODEL.nodes) if it["name"] == "Sword"))
    arrays = (*counted(mesh["positions"]), *counted(mesh["indices"]))
    assert_finite("a fitted capsule", caller.read("rf_fit_capsules", *arrays, kind="RfCapsule"))


def survey(caller, profile, description, most):
    handle, walk = (
        caller.make("rf_loco_survey_create", profile) or 0,
        fighter.local_poses("Walk_Forward"),
    )
    frames = [pick(frame, description["loco"]["posed_bones"]) for frame in walk]
    for _ in range(most):
        question = caller.make("rf_loco_survey_ask", handle, kind="RfLocoQuestion")
        if question is None:
            continue
        if question.tree == 0:
            break
        samples = question.samples
        cycle = b"".join(frames[at * (len(frames) - 1) // samples] for at in range(samples))
        caller.call(
            "rf_loco_survey_tell", handle, 1.0, *counted(caller.array("RfLocalPose", cycle))
        )
    caller.read_json("rf_loco_survey_report", handle)
    caller.read("rf_loco_survey_profile", handle)
    caller.read("rf_loco_keep_map", profile, profile)


def check_ragdoll(caller, profile, rig, most):
    check = caller.make("rf_ragdoll_check_create", profile, rig, 0.1) or 0
    for _ in range(most):
        trial = (caller.read_json("rf_ragdoll_check_ask", check) or {}).get("trial")
        if trial is None:
            break
        poses = caller.array("RfRigidPose", _packed(trial["start"]) * trial["steps"])
        caller.call("rf_ragdoll_check_tell", check, *counted(poses))


def _packed(poses):
    numbers = [number for it in poses for number in [*it["position"], *it["rotation"]]]
    assert None not in numbers, "a pose to simulate is not finite"
    return struct.pack(f"{len(numbers)}f", *numbers)


def rebuild(caller, passport_bytes, passport):
    """Whether the passport was translated."""
    random = caller.random
    task = random.choice(["review", "check", "check", "tune"])
    request = {"name": "prop", "task": task, "decompose": random.random() < 0.05}
    request["project"] = {"solver": random.choice(["pgs", "tgs"])}
    scene = caller.make("rf_phys_create", *caller.text(passport_bytes), *caller.text(request)) or 0
    places = {it["name"]: it["location"] for it in passport["model"]["markers"]}
    places |= {it["name"]: it["placement"]["location"] for it in passport["bodies"]}
    nodes = {name: [1.0, 0, 0, 0, 1.0, 0, 0, 0, 1.0, *place] for name, place in places.items()}
    caller.read_json("rf_phys_fit", scene, *caller.text(nodes))
    for _ in range(random.choice([3, 3, 3, 12])):
        run = (caller.read_json("rf_phys_ask", scene) or {}).get("run")
        if run is None:
            break
        still = _packed(body["pose"] for body in run["plan"]["bodies"]) * (run["frames"] + 1)
        broke = caller.array("int32_t", [random.choice([-1, -1, 3]) for _ in run["plan"]["joints"]])
        caller.call(
            "rf_phys_tell", scene, *counted(caller.array("RfRigidPose", still)), *counted(broke)
        )
    for form in range(3):
        caller.read("rf_phys_report", scene, form, *caller.text(b""))
    set_up = caller.read_json("rf_phys_plan", scene)
    if set_up and caller.spoiled_share:
        request["stamp"] = set_up["stamp"]
        caller.make("rf_phys_create", *caller.text(passport_bytes), *caller.text(request))
    return set_up is not None
