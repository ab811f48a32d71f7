//! Where a striker was between two frames.
//!
//! The clips say how its chain moved relative to the root, and the two frames say where it really
//! was at the ends. The path is `root(s) · correction(s) · chain(s)`, the correction being what
//! carries the chain's pose onto the one seen. It acts in the root's space, so hips that another
//! layer moves, aiming, and root motion that the game applied, dropped or stretched all come out.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::Pose;
use super::arc::NODES;
use super::chain::{self, Sample};
use super::lanes::{Affinex4, Quatx4, Vec3x4, f32x4, splat};
use super::mask::Masks;
use super::model::{Model, ModelStriker};
use super::playback::{self, MAX_PLAYING_CLIPS, Playback};
use super::snapshot::is_usable;

/// The most that the root may turn within one piece, in radians.
const TURN_PER_PIECE: f32 = 0.35;
/// A frame this many times longer than the one before would overshoot on that one's curvature.
const LONGEST_FRAME_RATIO: f32 = 8.0;

/// A stretch of the frame over which one cubic follows the striker.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    /// Shares of the frame.
    pub(super) start: f32,
    pub(super) length: f32,
    /// The striker's bone at the piece's nodes, relative to the root's position at the frame's end.
    pub(super) poses: Affinex4,
}

/// A striker's bone and its root on one frame.
#[derive(Clone, Copy)]
pub(super) struct Seen<'a> {
    pub(super) root: &'a Pose,
    pub(super) bone: &'a Pose,
}

/// What is known of a striker's frame.
pub(super) struct Evidence<'a> {
    pub(super) model: &'a Model,
    pub(super) striker: &'a ModelStriker,
    pub(super) playbacks: &'a [Playback],
    pub(super) masks: &'a Masks,
    pub(super) now: Seen<'a>,
    /// The last frame, unless the animation cut since.
    pub(super) posed_from: Option<Seen<'a>>,
    /// The last frame, unless the actor teleported since.
    pub(super) travelled_from: Option<Seen<'a>>,
    /// The frame before that, if it led there, and this frame's length over the last one's.
    pub(super) earlier: Option<(Seen<'a>, f32)>,
}

/// Buffers that paths are built in.
#[derive(Debug, Default)]
pub(super) struct Path {
    pub(super) pieces: Vec<Piece>,
    knots: Vec<f32>,
}

impl Path {
    pub(super) fn with_room() -> Self {
        Self { pieces: Vec::with_capacity(64), knots: Vec::with_capacity(64) }
    }

    /// Fills [`Path::pieces`] for the whole frame.
    pub(super) fn trace(&mut self, evidence: &Evidence) {
        self.pieces.clear();
        if evidence.known_weight() >= 0.5 {
            self.follow_clips(evidence);
        } else {
            self.pieces.push(Piece { start: 0.0, length: 1.0, poses: evidence.curve() });
        }
    }

    fn follow_clips(&mut self, evidence: &Evidence) {
        let root = RootMotion::new(evidence);
        self.find_knots(evidence, root.turn_rad);
        for ends in self.knots.windows(2).filter(|ends| ends[0] < ends[1]) {
            let (start, length) = (ends[0], ends[1] - ends[0]);
            self.pieces.push(Piece { start, length, poses: evidence.chain_over(start, length) });
        }

        // Lanes 0 and 3 hold the frame's two ends, as they do in the first and the last piece.
        let ends = f32x4::from_array([0.0, 0.0, 1.0, 1.0]).simd_eq(f32x4::ZERO);
        let (first, last) = (&self.pieces[0].poses, &self.pieces[self.pieces.len() - 1].poses);
        let chain = first.zip(last, |first, last| ends.select(first, last));
        let (before, now) = (evidence.posed_from.unwrap_or(evidence.now), evidence.now);
        let mut roots = Affinex4::from_lanes([before.root, before.root, now.root, now.root]);
        let mut bones = Affinex4::from_lanes([before.bone, before.bone, now.bone, now.bone]);
        (bones.position, roots.position) = (bones.position - roots.position, Vec3x4::default());
        let corrections = roots.inverse().times(&bones).times(&chain.inverse());
        let at_end = corrections.map(|lanes| splat(lanes.as_array()[3]));
        let at_start = match evidence.posed_from {
            Some(_) => corrections.map(|lanes| splat(lanes.as_array()[0])),
            None => at_end,
        };

        for piece in &mut self.pieces {
            let shares = NODES * piece.length + piece.start;
            let correction = at_start.zip(&at_end, |start, end| start + (end - start) * shares);
            piece.poses = root.at(shares).times(&correction).times(&piece.poses);
        }
        // A root or a bone that is scaled to nothing has no inverse, and nothing to hit with.
        if !self.pieces.iter().all(|piece| is_usable(&piece.poses.lane(1))) {
            self.pieces.clear();
        }
    }

    /// Splits the frame at every key of every clip, since the path may have a corner there.
    fn find_knots(&mut self, evidence: &Evidence, turn_rad: f32) {
        self.knots.clear();
        let turns = 1 + (turn_rad / TURN_PER_PIECE) as u32;
        self.knots.extend((0..=turns).map(|turn| turn as f32 / turns as f32));
        for playback in evidence.playbacks.iter().filter(|playback| playback.weights != [0.0; 2]) {
            let Some(clip) = playback.model_clip(evidence.model) else { continue };
            for lap in playback.laps() {
                let [from_s, to_s] = playback.times_s.map(|t| t - lap as f32 * clip.duration_s);
                let (low_s, high_s) = if from_s < to_s { (from_s, to_s) } else { (to_s, from_s) };
                let keys = &clip.keys.times_s;
                let later = &keys[keys.partition_point(|&key_s| key_s <= low_s + KEY_SLACK_S)..];
                let inside = later.iter().take_while(|&&key_s| key_s < high_s - KEY_SLACK_S);
                self.knots.extend(inside.map(|key_s| (key_s - from_s) / (to_s - from_s)));
            }
        }
        self.knots.sort_unstable_by(f32::total_cmp);
    }
}

/// A frame that ends this near a key is not split for the difference, which is only rounding.
const KEY_SLACK_S: f32 = 1e-6;

impl Evidence<'_> {
    /// How much of the striker's bone is moved by clips that the profile has.
    fn known_weight(&self) -> f32 {
        let bone = self.striker.bone;
        let is_known = |playback: &&Playback| {
            playback.model_clip(self.model).is_some() && self.masks.contains(playback.mask, bone)
        };
        let share = |playback: &Playback| {
            playback.weights[1]
                * playback::uncovered(self.playbacks, playback.layer, bone, self.masks)
        };
        self.playbacks.iter().filter(is_known).map(share).sum()
    }

    fn chain_over(&self, start: f32, length: f32) -> Affinex4 {
        let shares = NODES * length + start;
        let sample = |playback: &Playback| {
            let (mut rows, mut between, mut carried) = (&[][..], f32x4::ZERO, Vec3::ZERO);
            if let Some(clip) = playback.model_clip(self.model) {
                let middle_s = playback.time_at(start + 0.5 * length);
                let is_past = |&lap: &i32| middle_s >= lap as f32 * clip.duration_s;
                let lap = playback.laps().rev().find(is_past).unwrap_or(*playback.laps().start());
                let lap_start_s = lap as f32 * clip.duration_s;
                let [from_s, to_s] = playback.times_s;
                let times_s = shares * (to_s - from_s) + (from_s - lap_start_s);
                (rows, between) = clip.keys.between(middle_s - lap_start_s, times_s);
                carried = clip.keys.travel * (lap - playback.laps_gained()) as f32;
            }
            let (weights, Playback { layer, mask, .. }) = (playback.weights_at(shares), *playback);
            Sample { rows, shares: between, weights, layer, mask, carried }
        };
        match self.playbacks {
            [only] => chain::pose(&self.striker.chain, &[sample(only)], self.masks),
            several => {
                // Each clip of the last frame may still be fading away beside this frame's.
                let weighty = several.iter().filter(|playback| playback.weights != [0.0; 2]);
                let samples: arrayvec::ArrayVec<_, { 2 * MAX_PLAYING_CLIPS }> =
                    weighty.map(sample).collect();
                chain::pose(&self.striker.chain, &samples, self.masks)
            }
        }
    }

    /// With no clips to go by: the parabola through the last three frames.
    fn curve(&self) -> Affinex4 {
        let origin = self.now.root.position;
        let lanes = |seen: Seen| {
            Affinex4::splat(&Pose { position: seen.bone.position - origin, ..*seen.bone }.into())
        };
        let now = lanes(self.now);
        let Some(before) = self.travelled_from.map(lanes) else { return now };
        let step = now.zip(&before, |now, before| now - before);
        let straight = before.zip(&step, |before, step| before + step * NODES);
        let Some((earlier, ratio)) = self.curving() else { return straight };
        let last_step = before.zip(&lanes(earlier), |before, earlier| before - earlier);
        let bend =
            step.zip(&last_step, |step, last| (step - last * ratio) * (ratio / (1.0 + ratio)));
        straight.zip(&bend, |straight, bend| straight - bend * NODES * (f32x4::ONE - NODES))
    }

    fn curving(&self) -> Option<(Seen<'_>, f32)> {
        self.earlier.filter(|&(_, ratio)| ratio <= LONGEST_FRAME_RATIO)
    }
}

/// The root between two frames: turning at an even rate, on a path bent as its last steps were.
struct RootMotion {
    /// Its pose at the frame's start, relative to its position at the end.
    start: Affine3A,
    /// What is left of the change of its axes when the turn is taken out: growth.
    growth: Mat3,
    turn: Quat,
    turn_rad: f32,
    bend: Vec3,
}

impl RootMotion {
    fn new(evidence: &Evidence) -> Self {
        let now = evidence.now.root;
        let before = evidence.travelled_from.map_or(now, |seen| seen.root);
        let axes = |pose: &Pose| Mat3::from_cols(pose.x_axis, pose.y_axis, pose.z_axis);
        let (from, to, step) = (axes(before), axes(now), now.position - before.position);

        let (mut turn, mut turn_rad, mut growth) = (Quat::IDENTITY, 0.0, Mat3::ZERO);
        if from != to {
            let change = to * from.inverse();
            let size = change.x_axis.length();
            turn = Quat::from_mat3(&(change / size));
            turn *= turn.length_recip().copysign(turn.w);
            // The chord is near enough to the angle for counting pieces.
            turn_rad = (4.0 * (turn.xyz().length() / (1.0 + turn.w))).min(4.0);
            growth = Mat3::from_quat(turn.conjugate()) * to - from;
        }
        // Only the part across the way is taken: starts, stops and lunges would overshoot.
        let bend = evidence.curving().map_or(Vec3::ZERO, |(earlier, ratio)| {
            let last_step = before.position - earlier.root.position;
            let along = last_step.dot(step) / step.length_squared();
            let is_sharp = !(along > 0.0 && along.is_finite());
            let across = if is_sharp { Vec3::ZERO } else { step * along - last_step };
            across * (ratio * ratio / (1.0 + ratio))
        });
        Self { start: Affine3A::from_mat3_translation(from, -step), growth, turn, turn_rad, bend }
    }

    #[inline(always)]
    fn at(&self, shares: f32x4) -> Affinex4 {
        let mut root = Affinex4::splat(&self.start);
        let position = (root.position - Vec3x4::splat(self.bend) * shares) * (f32x4::ONE - shares);
        if self.turn != Quat::IDENTITY || self.growth != Mat3::ZERO {
            let growth = Affinex4::splat(&Affine3A::from_mat3(self.growth));
            let eased = chain::eased(shares, chain::ease(Quat::IDENTITY, self.turn));
            let turn = Quatx4 {
                xyz: Vec3x4::splat(self.turn.xyz()) * eased,
                w: f32x4::ONE + eased * (self.turn.w - 1.0),
            };
            root = Affinex4::from_parts(Vec3x4::splat(Vec3::ONE), turn, Vec3x4::default())
                .times(&root.zip(&growth, |start, growth| start + growth * shares));
        }
        Affinex4 { position, ..root }
    }
}
