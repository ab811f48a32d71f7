//! A rig that an engine hands over is held to the limits that files are.

use glam::Vec3;
use rigforge_rig::{
    Bone, Influence, Marker, Random, Result, Rig, Sampled, SampledSkin, Skeleton, Transform,
};

fn bones(count: usize, mut parent_of: impl FnMut(usize) -> Option<usize>) -> Vec<Bone> {
    let rest = Transform::IDENTITY;
    let bone = |index| Bone { name: String::new(), parent: parent_of(index), rest, is_joint: true };
    (0..count).map(bone).collect()
}

fn chain(count: usize) -> Vec<Bone> {
    bones(count, |index| index.checked_sub(1))
}

/// With one pose that is held for an hour.
fn standing(bones: Vec<Bone>, frame_rate: f32) -> Result<Rig> {
    let pose = vec![Transform::IDENTITY; bones.len()];
    let mut sampled = Sampled::new("statue".to_owned(), bones)?;
    sampled.add_clip("Stand".to_owned(), 3600.0, frame_rate, &pose)?;
    sampled.finish()
}

#[track_caller]
fn assert_too_large<T>(result: Result<T>, words: &str) {
    let error = result.map(drop).unwrap_err();
    assert!(error.code == "too-large" && error.message.contains(words), "{error}");
}

#[test]
fn a_skeleton_may_reach_its_limits_and_not_pass_them() {
    let roots = |count| bones(count, |_| None);
    assert!(standing(chain(1024), 1.0).is_ok() && standing(roots(4096), 1.0).is_ok());
    for (bones, words) in
        [(chain(1025), "1024 levels"), (chain(100_000), "1024 levels"), (roots(4097), "4096 bones")]
    {
        assert!(Skeleton { bones: bones.clone() }.fault().unwrap().contains(words));
        assert_too_large(standing(bones, 1.0), words);
    }
}

#[test]
fn frames_count_whether_or_not_they_have_keys() {
    assert!(standing(chain(50), 120.0).is_ok());
    assert_too_large(standing(chain(1), 1000.0), "500000 frames");
    assert_too_large(standing(chain(60), 120.0), "25000000 poses");
}

#[test]
fn names_and_markers_are_limited() {
    let mut rig = standing(chain(1), 1.0).unwrap();
    rig.skeleton.bones[0].name = "a".repeat(4097);
    assert_too_large(rig.validate(), "one name");
    rig.clips[0].markers = vec![Marker { name: "hit_on".to_owned(), time_s: 0.0 }; 4097];
    assert_too_large(rig.validate(), "4096 markers");
}

#[test]
fn one_vertex_cannot_pad_all_the_others_past_the_limit() {
    let mut counts = vec![0; 400_000];
    counts[0] = 255;
    let positions = vec![Vec3::ZERO; counts.len()];
    let skin = SampledSkin { joints: vec![], counts, influences: vec![Influence::default(); 255] };
    let mut sampled = Sampled::new(String::new(), chain(1)).unwrap();
    assert_too_large(sampled.add_mesh(String::new(), 0, positions, vec![], Some(skin)), "numbers");
}

#[test]
fn sets_of_bones_agree_with_walking_up_from_each() {
    let mut random = Random::new(1);
    let parent_of = |index: usize| random.index(index + 1).checked_sub(1);
    let skeleton = Skeleton { bones: bones(60, parent_of) };
    for bone in 0..60 {
        let under = Vec::from_iter((0..60).map(|other| skeleton.is_under(other, bone)));
        assert_eq!(skeleton.all_under(bone), under);
        let tips = [bone, 59 - bone];
        let above = (0..60).filter(|&other| tips.iter().any(|&tip| skeleton.is_under(tip, other)));
        assert_eq!(skeleton.chains(tips), Vec::from_iter(above));
    }
}
