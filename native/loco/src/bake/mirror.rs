//! A stride's mirror image, with left and right paired by where the bones stand.

use glam::{Affine3A, Mat3, Vec2, Vec3};
use rigforge_rig::{Clip, Diagnostic};

use super::keys::{self, Locals};
use super::stride::FORWARD_DEG;
use super::{Child, Subject};
use crate::maths::origin;
use crate::profile::{Stride, direction_deg};

/// Twins may stand this share of the height from each other's image.
const TOLERANCE: f32 = 0.06;

/// Mirrors each sideways stride that has nothing like it on the other side.
pub(super) fn add(subject: &Subject, strides: &mut Vec<Child>) -> Option<Diagnostic> {
    let flipped = |stride: &Stride| stride.velocity * Vec2::new(-1.0, 1.0);
    let is_lone = |(stride, _): &&Child| {
        let (image, side_deg) = (flipped(stride), direction_deg(stride.velocity).abs());
        let is_like = |other: &Child| other.0.velocity.distance(image) < 0.35 * image.length();
        (FORWARD_DEG..180.0 - FORWARD_DEG).contains(&side_deg) && !strides.iter().any(is_like)
    };
    let lone: Vec<Child> = strides.iter().filter(is_lone).cloned().collect();
    let first = lone.first()?;
    let Some(mirror) = Mirror::new(subject) else {
        return Some(Diagnostic::new(
            "not-mirrored",
            format!("\"{}\" goes one way only, and the rig has no two legs alike", first.0.name),
            "Add a clip for the other side",
        ));
    };
    for (stride, clip) in lone {
        let (left, right) = (stride.plants[0], stride.plants[1]);
        let name = format!("{} mirrored", stride.name);
        let (clip, start_phase) = mirror.clip(&clip, name.clone(), right[0]);
        let plants = vec![right.map(|at| at - right[0]), left.map(|at| at + 1.0 - right[0])];
        let velocity = flipped(&stride);
        let stride = Stride { name, mirrored: true, start_phase, velocity, plants, ..stride };
        strides.push((stride, clip));
    }
    None
}

struct Mirror<'a> {
    subject: &'a Subject<'a>,
    reflection: Affine3A,
    /// A bone on the middle line is its own twin. A prop's socket may have none.
    twins: Vec<Option<usize>>,
}

impl<'a> Mirror<'a> {
    /// `None` unless the character has two legs that are each other's image.
    fn new(subject: &'a Subject<'a>) -> Option<Self> {
        let [left, right] = &subject.legs[..] else { return None };
        let (bones, stance) = (&subject.rig.skeleton.bones, &subject.body.stance);
        let side = subject.ahead.cross(Vec3::Y);
        let middle = origin(&stance[left.thigh]).midpoint(origin(&stance[right.thigh]));
        let [x, y, z] = Vec3::AXES.map(|axis| axis.reflect(side));
        let reflection = Affine3A::from_mat3_translation(
            Mat3::from_cols(x, y, z),
            2.0 * middle.project_onto(side),
        );

        // Bones that start in one spot are told apart by what hangs from them.
        let mut below: Vec<_> = stance.iter().map(|bone| origin(bone).extend(1.0)).collect();
        for (index, bone) in bones.iter().enumerate().rev() {
            if let Some(parent) = bone.parent {
                below[parent] = below[parent] + below[index];
            }
        }
        let off = |a: Vec3, b: Vec3| reflection.transform_point3(a).distance(b);
        let apart = |a: usize, b: usize| off(origin(&stance[a]), origin(&stance[b]));
        let centre = |bone: usize| below[bone].truncate() / below[bone].w;
        let unlikeness = |a: usize, b: usize| apart(a, b) + off(centre(a), centre(b));
        let mut twins: Vec<Option<usize>> = Vec::new();
        for (index, bone) in bones.iter().enumerate() {
            let is_cousin = |&other: &usize| match bone.parent {
                Some(parent) => twins[parent].is_some() && bones[other].parent == twins[parent],
                None => bones[other].parent.is_none(),
            };
            let cousins = (0..bones.len()).filter(is_cousin);
            let twin =
                cousins.min_by(|&a, &b| unlikeness(index, a).total_cmp(&unlikeness(index, b)));
            let is_near = |&twin: &usize| apart(index, twin) < TOLERANCE * subject.body.height_m;
            let carries_both =
                [left, right].iter().all(|leg| subject.rig.skeleton.is_under(leg.thigh, index));
            twins.push(if carries_both { Some(index) } else { twin.filter(is_near) });
        }
        let is_paired = left.bones().map(|bone| twins[bone]) == right.bones().map(Some);
        is_paired.then_some(Self { subject, reflection, twins })
    }

    /// The image of a stride, started at the frame of its right plant, which is now the left's,
    /// and that frame's phase.
    fn clip(&self, stride: &Clip, name: String, right_plant: f32) -> (Clip, f32) {
        let steps = (stride.duration_s * stride.frame_rate).round() as usize;
        let start = (right_plant * steps as f32).round() as usize;
        let frame = |k: usize| self.image(stride, ((start + k) % steps) as f32 / stride.frame_rate);
        let frames: Vec<Locals> = (0..=steps).map(frame).collect();
        let clip = keys::clip(&self.subject.rig.skeleton, name, stride.duration_s, &frames);
        (clip, start as f32 / steps as f32)
    }

    fn image(&self, clip: &Clip, time_s: f32) -> Locals {
        let (skeleton, stance) = (&self.subject.rig.skeleton, &self.subject.body.stance);
        let pose = clip.pose(skeleton, time_s);
        let mut locals = keys::sample(skeleton, clip, time_s);
        keys::place(skeleton, &mut locals, |bone| {
            let twin = self.twins[bone].filter(|_| skeleton.bones[bone].is_joint)?;
            let moved = self.reflection * pose[twin] * stance[twin].inverse() * self.reflection;
            Some(moved * stance[bone])
        });
        locals
    }
}
