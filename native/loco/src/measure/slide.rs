//! Foot slide, by its definition.

use glam::Vec3;

/// A sole below this is on the floor.
const CONTACT_M: f32 = 0.02;
/// The share of a contact at either end that the slide leaves out.
const ENDS: f32 = 0.1;

/// A foot's longest stretch in a cycle with its sole low and moving against the travel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// In frames. It may run past the cycle's end.
    pub(super) start: usize,
    pub(super) length: usize,
}

/// Where a foot lands in the world, and how much further on it does in the next cycle.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub(super) leg: usize,
    pub(super) at: Vec3,
    pub(super) stride: Vec3,
}

/// How one contact went.
#[derive(Clone, Debug)]
pub(super) struct Slide {
    pub(super) place: Place,
    /// Of the middle part, from where it starts.
    pub(super) path: Vec<Vec3>,
    pub(super) middle_m: f32,
    pub(super) whole_m: f32,
    /// From the start of the middle part to its end, and how many frames that took.
    pub(super) drift: Vec3,
    pub(super) frames: f32,
}

impl Contact {
    /// From a cycle of the lowest point's steps in model space.
    pub(super) fn find(steps: &[[Vec3; 2]], floor_m: f32, travel: Vec3) -> Option<Self> {
        let is_down = |frame: &usize| {
            let [from, to] = steps[frame % steps.len()];
            from.midpoint(to).y < floor_m + CONTACT_M && (to - from).dot(travel) < 0.0
        };
        let from = |start: usize| Self {
            start,
            length: (start..start + steps.len()).take_while(is_down).count(),
        };
        (0..steps.len()).map(from).max_by_key(|contact| contact.length).filter(|c| c.length > 0)
    }

    /// `slip` is how far the lowest point moves through the world on a frame.
    pub(super) fn slide(self, place: Place, slip: impl Fn(usize) -> Vec3) -> Slide {
        let length = self.length as f32;
        let path = |from: f32, to: f32| {
            let mut path = vec![Vec3::ZERO];
            for frame in 0..self.length {
                let inside = (to.min(frame as f32 + 1.0) - from.max(frame as f32)).max(0.0);
                path.push(path[frame] + slip(self.start + frame).with_y(0.0) * inside);
            }
            path
        };
        let middle = path(ENDS * length, (1.0 - ENDS) * length);
        Slide {
            middle_m: diameter(&middle),
            whole_m: diameter(&path(0.0, length)),
            drift: middle[self.length],
            frames: (1.0 - 2.0 * ENDS) * length,
            path: middle,
            place,
        }
    }
}

fn diameter(path: &[Vec3]) -> f32 {
    path.iter().flat_map(|a| path.iter().map(|b| a.distance(*b))).fold(0.0, f32::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slide_is_the_diameter_of_the_middle_of_the_path() {
        // Out for five frames and back for five: no drift, and the first frame is left out.
        let there_and_back =
            |frame: usize| Vec3::new(if frame < 8 { 0.01 } else { -0.01 }, 9.0, 0.0);
        let slide = Contact { start: 3, length: 10 }.slide(Place::default(), there_and_back);
        assert!((slide.middle_m - 0.04).abs() < 1e-6 && (slide.whole_m - 0.05).abs() < 1e-6);
        assert!(slide.drift.length() < 1e-6);
    }

    #[test]
    fn a_contact_runs_over_the_seam_and_leaves_out_a_dragging_toe() {
        let step = |height: f32, ahead: f32| [Vec3::Y * height, Vec3::new(0.0, height, ahead)];
        let (back, drag, air) = (step(0.01, -0.1), step(0.0, 0.1), step(0.03, -0.1));
        let steps = [back, back, drag, drag, drag, drag, back, air, back];
        let contact = Contact::find(&steps, 0.0, Vec3::Z).unwrap();
        assert_eq!((contact.start, contact.length), (8, 3));
    }
}
