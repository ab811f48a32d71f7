//! The foot lock: places the feet, lets the pelvis give, and solves the legs to them.

use glam::{Affine3A, Vec3, Vec3A};

use super::foot::{Foot, Moment, Placing};
use super::reach::Reach;
use super::{Ground, LockInput, LockOutput, Pose};
use crate::maths::{level, origin, ramp};
use crate::profile::{BONES_PER_LEG, Leg, MAX_LEGS, Profile, SoleBones};

/// After a longer frame a foot may be in another step.
const LONGEST_HELD_FRAME_S: f32 = 0.15;
/// In leg lengths: a move this far from the expected one is a teleport.
const TELEPORT: f32 = 0.8;
/// The cosine of the sharpest turn in one frame that the feet hold through.
const SHARPEST_TURN: f32 = 0.7;
/// In leg lengths: the most that the pelvis gives on level ground.
const DEEPEST_SINK: f32 = 0.3;
/// In leg lengths: the pelvis gives for a sole below the first height, and not above the second.
const BEARING_HEIGHTS: [f32; 2] = [0.06, 0.3];
/// How slowly the pelvis comes back up.
const RISE_S: f32 = 0.15;
/// The normal's height on the steepest ground that a foot is laid on: 60°.
const STEEPEST: f32 = 0.5;

/// One character's foot lock.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lock {
    /// On the last frame. All zero before the first.
    root: Pose,
    sink_m: f32,
    pinned: u32,
    feet: [Foot; MAX_LEGS],
}

impl Lock {
    pub(super) fn step(
        &mut self,
        profile: &Profile,
        input: &LockInput,
        poses: &mut [Pose],
    ) -> LockOutput {
        let (frame, legs) = (&input.frame, &profile.legs);
        let (pelvis, poses) = poses.split_at_mut(1);
        let poses = poses.as_chunks_mut::<BONES_PER_LEG>().0;
        if self.root == Pose::default() {
            self.root = frame.root;
            for ((foot, leg), bones) in self.feet.iter_mut().zip(legs).zip(&*poses) {
                foot.start(&sole_bones(leg, bones));
            }
        }
        let mut reaches = [Reach::default(); MAX_LEGS];
        for ((reach, leg), bones) in reaches.iter_mut().zip(legs).zip(&*poses) {
            *reach = Reach::new(leg, &bones[0], &bones[1]);
        }
        let root = Affine3A::from(frame.root);
        let to_model = Affine3A { matrix3: root.matrix3.inverse(), translation: Vec3A::ZERO };
        let moment = self.moment(profile, input, &to_model, reaches[0].length_m());
        self.root = frame.root;

        let mut placings = [Placing::default(); MAX_LEGS];
        let mut sink_m = 0.0_f32;
        for (index, leg) in legs.iter().enumerate() {
            let (foot, reach) = (&mut self.feet[index], &reaches[index]);
            let (bones, length_m) = (sole_bones(leg, &poses[index]), reach.length_m());
            let ground = in_model_space(&input.ground[index], frame.root.position, &to_model);
            placings[index] = foot.step(leg, length_m, &bones, ground, &moment);
            let Placing { correction, slack, .. } = placings[index];
            let ankle = correction.transform_point3(origin(&bones[0])) - slack;
            // A foot in the air can come to the leg instead.
            let height = (foot.tread.y - profile.floor_m) / length_m;
            let bearing = ramp(height, BEARING_HEIGHTS[1], BEARING_HEIGHTS[0]);
            let deepest_m = DEEPEST_SINK * length_m - foot.lift.min(0.0);
            sink_m = sink_m.max(bearing * reach.sink_for(ankle).min(deepest_m));
        }
        if frame.delta_s > 0.0 {
            self.sink_m = sink_m.max(self.sink_m * RISE_S / (RISE_S + frame.delta_s));
        }
        pelvis[0].position.y -= self.sink_m;

        let mut output = LockOutput::default();
        for (index, leg) in legs.iter().enumerate() {
            let Placing { mut correction, is_pinned, has_landed, .. } = placings[index];
            let [thigh, shin, foot, toe] = &mut poses[index];
            let ankle = correction.transform_point3(foot.position);
            let short = reaches[index].solve(leg, [thigh, shin], self.sink_m, ankle) - ankle;
            correction.translation += Vec3A::from(short);
            if is_pinned {
                self.feet[index].fall_short(short);
            }
            for bone in [foot, toe] {
                *bone = (correction * Affine3A::from(*bone)).into();
            }
            output.landed |= u32::from(has_landed) << index;
            output.pinned |= u32::from(is_pinned) << index;
            let sole = correction.transform_point3(self.feet[index].tread);
            output.soles[index] = root.transform_point3(sole);
        }
        if frame.delta_s > 0.0 {
            self.pinned = output.pinned;
        }
        LockOutput { pinned: self.pinned, ..output }
    }

    fn moment(
        &self,
        profile: &Profile,
        input: &LockInput,
        to_model: &Affine3A,
        leg_m: f32,
    ) -> Moment {
        let frame = &input.frame;
        let velocity = level(to_model.transform_vector3(input.velocity));
        // Positions are subtracted first, so that nothing is lost far from the origin.
        let before = Pose { position: self.root.position - frame.root.position, ..self.root };
        let carry = *to_model * Affine3A::from(before);
        let surprise = (origin(&carry) + velocity * frame.delta_s).length();
        let is_teleport = surprise > TELEPORT * leg_m + velocity.length() * frame.delta_s
            || carry.matrix3.z_axis.z < SHARPEST_TURN;
        // The body slows down and speeds up through a step, and a planted foot with it.
        let (way, usual_m) = (velocity.normalize_or_zero(), velocity.length() * frame.delta_s);
        let advance_m = (-origin(&carry).dot(way)).clamp(0.2 * usual_m, usual_m).max(1e-9);
        Moment {
            delta_s: frame.delta_s,
            carry: if is_teleport { Affine3A::IDENTITY } else { carry },
            may_hold: !is_teleport
                && frame.delta_s <= LONGEST_HELD_FRAME_S
                && frame.root_motion < 0.01,
            way,
            advance_m,
            floor_m: profile.floor_m,
            tuning: frame.tuning,
        }
    }
}

/// With the shin joined to the foot, as it will be once the leg is solved.
fn sole_bones(leg: &Leg, bones: &[Pose; BONES_PER_LEG]) -> SoleBones {
    let [mut shin, foot, toe]: SoleBones = [bones[1].into(), bones[2].into(), bones[3].into()];
    shin.translation = foot.translation - shin.matrix3 * Vec3A::from(leg.ankle_on_shin);
    [foot, toe, shin]
}

fn in_model_space(ground: &Ground, position: Vec3, to_model: &Affine3A) -> Option<(Vec3, Vec3)> {
    let normal = to_model.transform_vector3(ground.normal).try_normalize()?;
    let point = to_model.transform_vector3(ground.point - position);
    // The edge of a stair gives a height, but nothing to lie on.
    (point.length() < 1e6).then_some((point, if normal.y < STEEPEST { Vec3::Y } else { normal }))
}
