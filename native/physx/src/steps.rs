//! Where the baseline looks for hits between two frames.

use glam::Vec3;

use crate::Capsule;

const MOST_STEPS: f32 = 64.0;

/// The parabola through a point's places on three frames: `s` is -1, 0 and 1 on them.
#[derive(Clone, Copy)]
struct Parabola {
    start: Vec3,
    velocity: Vec3,
    acceleration: Vec3,
}

impl Parabola {
    fn through([before, start, end]: [Vec3; 3]) -> Self {
        Self {
            start,
            velocity: (end - before) / 2.0,
            acceleration: (end - start) - (start - before),
        }
    }

    fn at(self, s: f32) -> Vec3 {
        self.start + (self.velocity + self.acceleration * (s / 2.0)) * s
    }

    fn speed(self, s: f32) -> f32 {
        (self.velocity + self.acceleration * s).length()
    }
}

/// The striker after each step from the second frame to the third, on the curve through all three.
/// No point moves more than half the radius in a step, unless that takes more than 64 steps.
pub(crate) fn steps(frames: [Capsule; 3]) -> impl Iterator<Item = Capsule> {
    let radius = frames[2].radius;
    let a = Parabola::through(frames.map(|capsule| capsule.a));
    let b = Parabola::through(frames.map(|capsule| capsule.b));

    // Speed is convex in `s`, so a straight ramp between its end values bounds it. Even steps
    // along that ramp's distance are fewer than even steps in time, which would slow PhysX down.
    let [first, last] = [0.0, 1.0].map(|s| a.speed(s).max(b.speed(s)).max(f32::EPSILON));
    let length = first.midpoint(last);
    let count = (length / (radius / 2.0)).ceil().clamp(1.0, MOST_STEPS);
    (1..=count as u32).map(move |step| {
        let distance = length * step as f32 / count;
        let speed = (first * first + 2.0 * (last - first) * distance).max(0.0).sqrt();
        let s = distance / first.midpoint(speed);
        Capsule { a: a.at(s), b: b.at(s), radius }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A blade from the origin, turned about Y by each angle in turn.
    fn swing(angles: [f32; 3], radius: f32) -> [Capsule; 3] {
        angles.map(|angle| {
            let b = glam::Quat::from_rotation_y(angle) * Vec3::Z;
            Capsule { a: Vec3::ZERO, b, radius }
        })
    }

    #[test]
    fn steps_are_at_most_half_the_radius_and_end_on_the_last_frame() {
        for angles in [[0.0, 0.4, 0.8], [0.0, 0.0, 0.5], [0.0, 0.6, 0.7], [0.0, 0.3, 0.0]] {
            let frames = swing(angles, 0.04);
            let mut tip = frames[1].b;
            for step in steps(frames) {
                assert!(step.b.distance(tip) <= 0.02 + 1e-6, "{angles:?}");
                tip = step.b;
            }
            assert!(tip.distance(frames[2].b) < 1e-5, "{angles:?}");
        }
    }

    #[test]
    fn no_step_is_wasted_on_a_blow_that_speeds_up() {
        // The tip travels 0.495 m, which takes 25 steps of 2 cm.
        assert_eq!(steps(swing([0.0, 0.0, 0.5], 0.04)).count(), 25);
    }

    #[test]
    fn a_striker_at_rest_takes_one_step_and_a_fast_one_64() {
        let at_rest = swing([0.3; 3], 0.04);
        assert_eq!(steps(at_rest).collect::<Vec<_>>(), [at_rest[2]]);
        assert_eq!(steps(swing([0.0, 1.0, 2.0], 0.01)).count(), 64);
    }
}
