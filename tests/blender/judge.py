"""Compares what Rust reads from a file with what Blender itself shows."""

import json
import os
import subprocess
from pathlib import Path

import bpy
import numpy as np
from rigforge.export import export_character

PROGRAMS = Path(os.environ["RIGFORGE_PROGRAMS"])


def export(rig, folder):
    """The .rfrig, the FBX, and the notes by code."""
    (rfrig, fbx), notes = export_character(bpy.context, rig, folder)
    return rfrig, fbx, {note.code: note.text for note in notes}


def read(*models, requests=()):
    """What Rust says of the rig, and its bones and vertices for each request."""
    command = [PROGRAMS / "examples/poses", *models]
    done = subprocess.run(command, input=json.dumps(requests).encode(), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    line, _, numbers = done.stdout.partition(b"\n")
    points = np.frombuffer(numbers, "<f4").reshape(len(requests), -1, 3) if requests else None
    return json.loads(line), points


def describe(*models):
    return read(*models)[0]


def names(things):
    return [thing["name"] for thing in things]


def rigforge(*arguments):
    done = subprocess.run([PROGRAMS / "rigforge", *arguments, "--json"], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def play(player, action):
    data = player.animation_data_create()
    data.use_nla, data.action = False, action
    if hasattr(data, "action_slot"):
        data.action_slot = action.slots[0]


def shown(rig, bones, meshes):
    """The heads of these bones and the vertices of these meshes, in Y-up metres."""
    graph = bpy.context.evaluated_depsgraph_get()
    posed = rig.evaluated_get(graph)
    parts = [np.array([posed.matrix_world @ posed.pose.bones[name].head for name in bones])]
    for name in meshes:
        mesh = bpy.data.objects[name].evaluated_get(graph)
        points = np.empty(3 * len(mesh.data.vertices), np.float32)
        mesh.data.vertices.foreach_get("co", points)
        matrix = np.array(mesh.matrix_world)
        parts.append(points.reshape(-1, 3) @ matrix[:3, :3].T + matrix[:3, 3])
    units = bpy.context.scene.unit_settings
    x, y, z = np.concatenate(parts).T * (1 if units.system == "NONE" else units.scale_length)
    return np.column_stack([x, z, -y])


def worst_gap_mm(rig, *models, player=None, clips=None):
    """Over every whole frame of every clip: of the bones, and of the vertices."""
    facts, scene = describe(*models), bpy.context.scene
    bones = [name for name in facts["bones"] if name in rig.pose.bones]
    assert {bone.name for bone in rig.data.bones if bone.use_deform} <= set(bones)
    rows = [facts["bones"].index(name) for name in bones]
    gaps = []
    for clip in clips or names(facts["clips"]):
        action = bpy.data.actions[clip]
        start, end = (round(frame, 3) for frame in action.frame_range)
        frames = range(int(np.ceil(start)), int(end) + 1)
        frame_s = scene.render.fps_base / scene.render.fps
        _, poses = read(*models, requests=[(clip, (frame - start) * frame_s) for frame in frames])
        play(player or rig, action)
        for frame, points in zip(frames, poses, strict=True):
            scene.frame_set(frame)
            ours = np.concatenate([points[rows], points[len(facts["bones"]) :]])
            gaps.append(np.linalg.norm(ours - shown(rig, bones, names(facts["meshes"])), axis=1))
    gaps = 1000 * np.array(gaps)
    return gaps[:, : len(bones)].max(), gaps[:, len(bones) :].max(initial=0)


def assert_both_files_match_blender(rig, folder, **options):
    rfrig, fbx, notes = export(rig, folder)
    assert max(worst_gap_mm(rig, rfrig, **options)) < 0.1
    assert max(worst_gap_mm(rig, fbx, **options)) < 0.1
    assert names(describe(fbx)["clips"]) == names(describe(rfrig)["clips"])
    assert "skin-differs" not in notes
    return describe(rfrig), notes
