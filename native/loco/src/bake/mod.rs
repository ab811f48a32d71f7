//! From a rig and the user's settings to a profile and its strides.

mod fill;
mod keys;
mod legs;
mod mirror;
mod plants;
mod roles;
mod stride;
mod take;
mod turn;

use glam::{Affine3A, Vec2, Vec3};
use rigforge_rig::{Body, Clip, Diagnostic, Progress, Result, Rig, percentile};

use crate::blend::{self, Player};
use crate::map::{self, SpeedMap, Survey};
use crate::maths::{bearing, level, origin};
use crate::profile::{self, Blend, Leg, Profile, Stride, direction_deg};
use crate::settings::{Role, Settings};
use roles::Reading;
use stride::FORWARD_DEG;
use take::Take;

/// As a share of the height: feet this near the floor stand on it.
const ON_THE_FLOOR: f32 = 0.02;

/// A profile, the clips that it blends, and what the user should know about it.
#[derive(Clone, Debug)]
pub struct Baked {
    /// The result.
    pub profile: Profile,
    /// A new clip for each of [`Profile::strides`].
    pub strides: Vec<Clip>,
    /// The whole clips that they were cut from, in place, each with its velocity.
    pub(crate) takes: Vec<(Vec2, Clip)>,
    /// None of them stopped the bake.
    pub warnings: Vec<Diagnostic>,
}

/// Bakes a validated rig, with the speed map measured on our model of Unity's blend. Clips are
/// shared out over the current rayon pool; the result does not depend on how.
pub fn bake(rig: &Rig, settings: &Settings, progress: &Progress) -> Result<Baked> {
    settings.validate()?;
    settings.clips.keys().try_for_each(|name| rig.clip_named(name).map(drop))?;
    let subject = Subject::of(rig)?;
    let mut readings = progress.each("Reading the clips", &Vec::from_iter(&rig.clips), |clip| {
        Ok(Reading::of(&subject, clip, settings.role(&clip.name)))
    })?;
    roles::settle(&subject, &mut readings);

    let floor_m = subject.floor_under(&readings).ok_or_else(|| no_strides(rig, &readings))?;
    let (mut strides, takes) = cut_strides(&subject, &readings, floor_m);
    let mut warnings = unmet_wishes(settings, &readings);
    if settings.mirror {
        warnings.extend(mirror::add(&subject, &mut strides));
    }
    let mut legs = subject.legs.clone();
    legs::refine(rig, &subject.body, &mut legs, &Vec::from_iter(strides.iter().map(|s| &s.1)));
    let goes_forward = |child: &Child| direction_deg(child.0.velocity).abs() <= FORWARD_DEG;
    let mut profile = Profile {
        ahead: subject.ahead,
        floor_m,
        root_scale: Vec3::ONE,
        pelvis: legs::pelvis(rig, &subject.body, &legs),
        legs,
        clips: readings.iter().map(clip_entry).collect(),
        blend: if strides.iter().all(goes_forward) { Blend::Speed } else { Blend::Directional },
        strides: Vec::new(),
        map: SpeedMap::default(),
        tuning: settings.tuning,
    };
    for child in strides.iter_mut().filter(|child| child.0.travels && goes_forward(child)) {
        child.1 = straightened(&subject, &profile, &child.0, &child.1);
    }
    if settings.fill && profile.blend == Blend::Directional && profile.legs.len() == 2 {
        fill::add(&subject, &profile, &mut strides);
    }
    strides.sort_by(|a, b| a.0.velocity.length().total_cmp(&b.0.velocity.length()));
    let clips: Vec<Clip>;
    (profile.strides, clips) = strides.into_iter().unzip();
    // Four feet fall in another order from gait to gait, and have no middle in common.
    if profile.legs.len() == 2 {
        line_up(&mut profile.strides);
    }
    let player = Player::new(&rig.skeleton, &profile, &clips);
    profile.map = Survey::play(&profile, &player, progress)?;
    profile.validate(&rig.skeleton)?;
    warnings.extend(gaps(rig, &profile));
    Ok(Baked { profile, strides: clips, takes, warnings })
}

/// The character that clips are read against.
struct Subject<'a> {
    rig: &'a Rig,
    body: Body<'a>,
    ahead: Vec3,
    legs: Vec<Leg>,
    /// Where the skin stands in the default pose; unknown, and so far below, without one.
    floor_m: f32,
    /// Above the soles, standing.
    hips_m: f32,
    /// The joints that have none above them.
    top_joints: Vec<usize>,
}

impl<'a> Subject<'a> {
    fn of(rig: &'a Rig) -> Result<Self> {
        let (body, skeleton) = (Body::of(rig), &rig.skeleton);
        // No body is quite symmetric, but whoever made it meant it to face along an axis.
        let axis = body.ahead.round();
        let ahead =
            if axis.is_normalized() && axis.dot(body.ahead) > 0.99 { axis } else { body.ahead };
        let legs = legs::find(rig, &body, ahead)?;
        let lowest = |pose: &[Affine3A]| {
            let soles = legs.iter().map(|leg| (leg, leg.sole_bones().map(|bone| pose[bone])));
            soles.map(|(leg, bones)| leg.tread(&bones, &bones)[0].y).fold(f32::MAX, f32::min)
        };
        let hips_m = body.stance[body.hips].translation.y - lowest(&body.stance);
        let stands_at_zero = lowest(&body.stance).abs() < ON_THE_FLOOR * body.height_m;
        let floor_m = match (body.skin_is_stand_in, stands_at_zero) {
            (true, _) => f32::MIN,
            (false, true) => 0.0,
            (false, false) => lowest(&skeleton.rest_pose()),
        };
        let is_joint = |bone: usize| skeleton.bones[bone].is_joint;
        let is_top = |&b: &usize| is_joint(b) && !skeleton.lineage(b).skip(1).any(is_joint);
        let top_joints = (0..skeleton.bones.len()).filter(is_top).collect();
        Ok(Self { rig, body, ahead, legs, floor_m, hips_m, top_joints })
    }

    /// How far the joints of two poses are apart at most, wherever on the floor each stands.
    fn gap(&self, a: &[Affine3A], b: &[Affine3A]) -> f32 {
        let moved = |bone: usize| origin(&b[bone]) - origin(&a[bone]);
        let travel = level(moved(self.body.hips));
        let gaps = self.body.fleshed_bones().iter().map(|&bone| moved(bone).distance(travel));
        gaps.fold(0.0, f32::max)
    }

    /// The bone that says where a take faces, and ahead in that bone's space: a root that
    /// travels, or else the chest, which is all that motion capture has.
    fn facer(&self, take: &Take) -> (usize, Vec3) {
        let (body, rest) = (&self.body, self.rig.skeleton.rest_pose());
        let is_below_hips = |&root: &usize| {
            rest[body.hips].translation.y - rest[root].translation.y > 0.5 * self.hips_m
        };
        let chest = body.arms.first().and_then(|arm| body.parent(arm.bones[0]));
        let (bone, pose) = match take.hips_carrier().filter(is_below_hips) {
            Some(root) => (root, &rest),
            None => (chest.unwrap_or(body.hips), &body.stance),
        };
        (bone, pose[bone].inverse().transform_vector3(self.ahead))
    }

    fn same_mps(&self) -> f32 {
        roles::SAME_MPS * self.body.height_m.min(1.0)
    }

    /// `None` if there are no strides.
    fn floor_under(&self, readings: &[Reading]) -> Option<f32> {
        let floors = readings.iter().filter_map(Reading::used).map(|(_, cut)| cut.floor_m);
        let mut floors: Vec<f32> = floors.collect();
        let usual = percentile(&mut floors, 0.5);
        let is_as_bound = (usual - self.floor_m).abs() < ON_THE_FLOOR * self.body.height_m;
        (!floors.is_empty()).then_some(if is_as_bound { self.floor_m } else { usual })
    }
}

type Child = (Stride, Clip);

fn cut_strides(
    subject: &Subject,
    readings: &[Reading],
    floor_m: f32,
) -> (Vec<Child>, Vec<(Vec2, Clip)>) {
    let used = readings.iter().enumerate().filter_map(|(index, r)| Some((index, r.used()?)));
    used.map(|(source, (take, cut))| {
        let off_m = floor_m - cut.floor_m;
        let is_off = take.travels() || off_m.abs() > ON_THE_FLOOR * subject.body.height_m;
        let lift_m = if is_off { off_m } else { 0.0 };
        let clip = cut.clip(take, format!("{} stride", take.clip.name), lift_m);
        let start_s = take.start_s + (cut.frames.start % take.frames()) as f32 * take.frame_s;
        let stride = Stride {
            name: clip.name.clone(),
            source,
            mirrored: false,
            filled: None,
            start_phase: 0.0,
            cycle_offset: 0.0,
            travels: take.travels(),
            start_s,
            end_s: start_s + clip.duration_s,
            duration_s: clip.duration_s,
            velocity: cut.velocity,
            loop_error_mm: 1000.0 * cut.loop_error_m,
            plants: cut.plants.clone(),
        };
        ((stride, clip), (cut.velocity, cut.whole_take(take, lift_m)))
    })
    .unzip()
}

/// A walk stands on a foot twice as long as a run. Lined up on their landings, one would still
/// push while the other swings.
fn line_up(strides: &mut [Stride]) {
    let earliest = strides.iter().map(Stride::mid_stance).fold(f32::MAX, f32::min);
    for stride in strides {
        stride.cycle_offset = (stride.mid_stance() - earliest).fract();
    }
}

/// Captured feet creep sideways, so they go a degree or two off the way that the hips went.
fn straightened(subject: &Subject, profile: &Profile, stride: &Stride, clip: &Clip) -> Clip {
    let skeleton = &subject.rig.skeleton;
    let player = Player::with_children(
        skeleton,
        Blend::Speed,
        vec![blend::Child::new(stride.velocity, clip)],
    );
    let course = map::course(profile, &player.at(stride.velocity).answer(profile), Vec2::Y);
    let turn = Affine3A::from_rotation_y(bearing(course));
    let frames = clip.sample_times_s(1.0).into_iter().map(|time_s| {
        let mut locals = keys::sample(skeleton, clip, time_s);
        keys::carry(skeleton, &mut locals, &subject.top_joints, turn);
        locals
    });
    keys::clip(skeleton, clip.name.clone(), clip.duration_s, &Vec::from_iter(frames))
}

fn clip_entry(reading: &Reading) -> profile::Clip {
    profile::Clip {
        name: reading.clip.name.clone(),
        role: reading.role,
        velocity: reading.found.as_ref().map_or(Vec2::ZERO, |(_, cut)| cut.velocity),
        reason: reading.reason.clone(),
    }
}

fn because(reading: &Reading) -> String {
    let reason = reading.reason.as_deref().unwrap_or("it is the standing clip");
    format!("\"{}\": {reason}", reading.clip.name)
}

fn no_strides(rig: &Rig, readings: &[Reading]) -> Diagnostic {
    let reasons = match readings {
        [] => "It has no clips".to_owned(),
        _ => Vec::from_iter(readings.iter().map(because)).join("; "),
    };
    Diagnostic::new(
        "no-strides",
        format!("{} has no usable stride. {reasons}", rig.name),
        "Add a walk or run, or give a clip the role stride in the settings file",
    )
}

fn unmet_wishes(settings: &Settings, readings: &[Reading]) -> Vec<Diagnostic> {
    let is_refused = |reading: &&Reading| {
        settings.role(&reading.clip.name) == Some(Role::Stride) && reading.role != Role::Stride
    };
    let refusal = |reading| {
        let cause = format!("A clip with the role stride is left out. {}", because(reading));
        Diagnostic::new("stride-refused", cause, "Correct the clip, or its role")
    };
    readings.iter().filter(is_refused).map(refusal).collect()
}

fn gaps(rig: &Rig, profile: &Profile) -> Vec<Diagnostic> {
    let cure = match profile.strides.iter().any(|stride| stride.filled.is_some()) {
        true => "Turned strides stand in. Add a clip in between for a better look",
        false => "Add a clip in between, or the character will go off course there",
    };
    let gaps = profile.gaps_deg().into_iter().map(|[from, to]| {
        Diagnostic::new(
            "direction-gap",
            format!("No clip of {} goes between {from:.0}° and {to:.0}°", rig.name),
            cure,
        )
    });
    let no_standing = profile.standing().is_none().then(|| {
        Diagnostic::new(
            "no-standing-clip",
            format!("No clip of {} stands calmly", rig.name),
            "Add an idle, or give a clip the role standing in the settings file",
        )
    });
    gaps.chain(no_standing).collect()
}
