//! Names the clips of a character, and notices those in which nothing moves.

use std::collections::{HashMap, HashSet};

use rigforge_rig::{Clip, Diagnostic, Rig, Transform, name_list};

/// What Mixamo, Maya and Unreal call every clip that they export.
const PLACEHOLDERS: [&str; 3] = ["mixamo.com", "Take 001", "Unreal Take"];

/// Gives every clip of `files` a name of its own. Where a clip's name says nothing, or another
/// file has it too, the file's name steps in.
pub(crate) fn name(files: &mut [&mut Rig]) {
    let mut files_with: HashMap<String, HashSet<usize>> = HashMap::new();
    for (index, file) in files.iter().enumerate() {
        for clip in &file.clips {
            files_with.entry(clip.name.clone()).or_default().insert(index);
        }
    }
    let mut taken = HashSet::new();
    for (index, file) in files.iter_mut().enumerate() {
        let is_alone = file.clips.len() == 1;
        // As in Unity, Hero@Run.fbx holds the clip Run.
        let after_at = file.name.split_once('@').map(|(_, clip)| clip).filter(|c| !c.is_empty());
        let of_file = after_at.unwrap_or(&file.name);
        for clip in &mut file.clips {
            let is_shared = files_with[&clip.name].len() > 1;
            // Blender appends a layer's name to a take's when it imports it.
            let is_placeholder = clip.name.split('|').any(|part| PLACEHOLDERS.contains(&part));
            let by_file = is_alone && (is_shared || is_placeholder || after_at.is_some());
            let wanted = if by_file || clip.name.is_empty() {
                of_file.to_owned()
            } else if is_shared && index > 0 {
                format!("{of_file}.{}", clip.name)
            } else {
                clip.name.clone()
            };
            clip.name = claim(&mut taken, &wanted);
        }
    }
}

/// `wanted`, or else the first of `wanted.2`, `wanted.3` and so on that is not taken.
fn claim(taken: &mut HashSet<String>, wanted: &str) -> String {
    let mut name = wanted.to_owned();
    let mut number = 1;
    while !taken.insert(name.clone()) {
        number += 1;
        name = format!("{wanted}.{number}");
    }
    name
}

/// Warns of clips that take time yet move nothing. A pose of a few frames is meant to be still.
pub(crate) fn motionless(rig: &Rig) -> Option<Diagnostic> {
    const LONGEST_POSE_S: f32 = 0.25;
    let is_still = |clip: &&Clip| clip.duration_s > LONGEST_POSE_S && !moves(rig, clip);
    let still: Vec<&str> = rig.clips.iter().filter(is_still).map(|c| c.name.as_str()).collect();
    (!still.is_empty()).then(|| {
        Diagnostic::new(
            "clip-motionless",
            format!("No bone moves in these clips: {}", name_list(still)),
            "Unless they are poses, check that they key this skeleton's bones, and export again",
        )
    })
}

fn moves(rig: &Rig, clip: &Clip) -> bool {
    let same = |a: Transform, b: Transform| a.to_affine().abs_diff_eq(b.to_affine(), 1e-5);
    clip.tracks.iter().enumerate().any(|(bone, track)| {
        let at = |time_s| clip.local(&rig.skeleton, bone, time_s);
        track.key_times_s().any(|time_s| !same(at(time_s), at(0.0)))
    })
}
