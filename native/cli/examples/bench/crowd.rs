//! A crowd of one character, one to every 4 m², a quarter of them in mid-swing on every frame.

use glam::{Affine3A, Quat, Vec3};
use rigforge_hit::Profile;
use rigforge_hit::profile::StrikerKind;
use rigforge_hit::world::{Model, PlayingClip};
use rigforge_rig::{Random, Rig, Transform};

const SPACING_M: f32 = 2.0;
/// In a brawl everybody keeps walking round a small circle.
const CIRCLE_M: f32 = 0.3;
const TURN_RAD_PER_S: f32 = 1.5;
const PARTNER_WEIGHT: f32 = 0.3;

/// One attack, repeated: it is live for the first quarter of its cycle.
struct Routine {
    attack: usize,
    idle: Option<usize>,
    striker: usize,
    first_live_frame: usize,
    live_frames: usize,
    /// The posed bones in model space, for each frame of the cycle.
    poses: Vec<Vec<Affine3A>>,
}

/// What the crowd plays besides its attacks, as indices into the rig's clips.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// Blended into everything.
    pub(crate) partner: Option<usize>,
    /// Played between blows. With none it is a brawl: the attack plays on.
    pub(crate) idle: Option<usize>,
}

struct Member {
    home: Vec3,
    heading_rad: f32,
    routine: usize,
    offset: usize,
}

pub(crate) struct Crowd<'a> {
    rig: &'a Rig,
    pub(crate) dt_s: f32,
    partner: Option<u32>,
    turn_rad_per_s: f32,
    routines: Vec<Routine>,
    members: Vec<Member>,
}

/// Moves the windows onto frames, since the stepped overlaps can only switch there.
pub(crate) fn snap_windows(profile: &mut Profile, fps: f32) {
    for clip in &mut profile.clips {
        for window in &mut clip.windows {
            // Just inside, so that rounding cannot add a frame on either side.
            window.start_s = ((window.start_s * fps).floor() / fps + 1e-5).min(clip.duration_s);
            window.end_s =
                ((window.end_s * fps).ceil() / fps - 1e-5).clamp(window.start_s, clip.duration_s);
        }
    }
}

impl<'a> Crowd<'a> {
    pub(crate) fn new(
        rig: &'a Rig,
        profile: &Profile,
        model: &Model,
        count: usize,
        fps: f32,
        style: Style,
        seed: u64,
    ) -> Self {
        let Style { partner, idle } = style;
        let is_armed = profile.strikers.iter().any(|striker| striker.kind == StrikerKind::Weapon);
        let mut routines = Vec::new();
        for (index, clip) in profile.clips.iter().enumerate() {
            let [window] = clip.windows[..] else { continue };
            if window.start_s * fps < 3.0
                || (is_armed && profile.strikers[window.striker].kind != StrikerKind::Weapon)
            {
                continue;
            }
            let mut routine = Routine {
                attack: index,
                idle,
                striker: window.striker,
                first_live_frame: (window.start_s * fps).round() as usize + 1,
                live_frames: ((window.end_s - window.start_s) * fps).round() as usize,
                poses: Vec::new(),
            };
            let pose = |step: usize| {
                let (clip, frame) = routine.playing(step);
                let pose = model_pose(rig, clip, partner, frame as f32 / fps);
                model.posed_bones().iter().map(|&bone| pose[bone as usize]).collect()
            };
            routine.poses = (0..4 * routine.live_frames).map(pose).collect();
            routines.push(routine);
        }
        assert!(!routines.is_empty(), "{} has no attack with one window", rig.name);

        let mut random = Random::new(seed);
        let columns = count.isqrt();
        let member = |index: usize| Member {
            home: Vec3::new((index % columns) as f32, 0.0, (index / columns) as f32) * SPACING_M
                + random.in_ball().with_y(0.0) * 0.5,
            heading_rad: random.between(0.0, std::f32::consts::TAU),
            routine: random.index(routines.len()),
            offset: random.index(1000),
        };
        let members = (0..count).map(member).collect();
        let turn_rad_per_s = if idle.is_some() { 0.0 } else { TURN_RAD_PER_S };
        Self {
            rig,
            turn_rad_per_s,
            dt_s: fps.recip(),
            partner: partner.map(|clip| clip as u32),
            routines,
            members,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.members.len()
    }

    /// A member's root, then its posed bones, in the world.
    pub(crate) fn poses(&self, member: usize, frame: usize) -> impl Iterator<Item = Affine3A> {
        let (routine, step) = self.place_in_routine(member, frame);
        let root = self.root(member, frame as f32);
        std::iter::once(root).chain(routine.poses[step].iter().map(move |&bone| root * bone))
    }

    pub(crate) fn playing(&self, member: usize, frame: usize) -> impl Iterator<Item = PlayingClip> {
        let (routine, step) = self.place_in_routine(member, frame);
        let (clip, clip_frame) = routine.playing(step);
        let time_s = clip_frame as f32 * self.dt_s;
        let partner = self
            .partner
            .map(|clip| PlayingClip { weight: PARTNER_WEIGHT, ..PlayingClip::new(clip, time_s) });
        let weight = 1.0 - partner.map_or(0.0, |partner| partner.weight);
        std::iter::once(PlayingClip { weight, ..PlayingClip::new(clip as u32, time_s) })
            .chain(partner)
    }

    /// The live striker, and the frame on which its swing began.
    pub(crate) fn swing(&self, member: usize, frame: usize) -> Option<(usize, isize)> {
        let (routine, step) = self.place_in_routine(member, frame);
        (step < routine.live_frames).then_some((routine.striker, frame as isize - step as isize))
    }

    /// All of a member's bones in the world, a share `early` of a frame before `frame`.
    pub(crate) fn true_pose(&self, member: usize, frame: usize, early: f32) -> Vec<Affine3A> {
        let (routine, step) = self.place_in_routine(member, frame);
        let (clip, clip_frame) = routine.playing(step);
        let time_s = (clip_frame as f32 - early) * self.dt_s;
        let partner = self.partner.map(|clip| clip as usize);
        let root = self.root(member, frame as f32 - early);
        model_pose(self.rig, clip, partner, time_s).iter().map(|&bone| root * bone).collect()
    }

    fn root(&self, member: usize, frame: f32) -> Affine3A {
        let Member { home, heading_rad, .. } = self.members[member];
        let turn = Quat::from_rotation_y(heading_rad + self.turn_rad_per_s * frame * self.dt_s);
        Affine3A::from_rotation_translation(turn, home - turn * Vec3::X * CIRCLE_M)
    }

    fn place_in_routine(&self, member: usize, frame: usize) -> (&Routine, usize) {
        let Member { routine, offset, .. } = self.members[member];
        let routine = &self.routines[routine];
        (routine, (frame + offset) % routine.poses.len())
    }
}

impl Routine {
    /// The clip that plays at a step of the cycle, and its frame.
    fn playing(&self, step: usize) -> (usize, usize) {
        let cycle = 4 * self.live_frames;
        // The curve needs two frames before the blow. A brawler takes as many as there is room for.
        let run_up =
            if self.idle.is_some() { 2 } else { self.first_live_frame.min(2 * self.live_frames) };
        match self.idle {
            Some(idle) if (self.live_frames..cycle - run_up).contains(&step) => (idle, step),
            _ => (self.attack, self.first_live_frame + (step + run_up) % cycle - run_up),
        }
    }
}

fn model_pose(rig: &Rig, attack: usize, partner: Option<usize>, time_s: f32) -> Vec<Affine3A> {
    rig.skeleton.model_pose(|bone| {
        let local = |clip: usize| rig.clips[clip].local(&rig.skeleton, bone, time_s);
        partner.map_or(local(attack), |partner| mix(local(attack), local(partner)))
    })
}

fn mix(attack: Transform, partner: Transform) -> Transform {
    Transform {
        translation: attack.translation.lerp(partner.translation, PARTNER_WEIGHT),
        rotation: attack.rotation.lerp(partner.rotation, PARTNER_WEIGHT),
        scale: attack.scale.lerp(partner.scale, PARTNER_WEIGHT),
    }
}
