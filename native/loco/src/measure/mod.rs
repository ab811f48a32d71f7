//! How far feet slide, at velocities that the speed map was not measured at. The runtime is played
//! on our model of Unity's blend, and judged on the skin by code that it has no part in. A
//! [`Session`](crate::engine::Session) does the same with poses that an engine plays.

mod figures;
mod slide;
mod soles;
mod trial;
mod walk;

use std::f32::consts::TAU;

use glam::Vec2;
use rigforge_rig::{Body, Progress, Result, Rig};

pub use figures::{Footprint, Measured, Pair, Point, Spread, Track, Ways};
pub use figures::{LOCKED_TARGET_MM, MAPPED_TARGET_MM};
pub(crate) use trial::Trial;
pub use trial::{Question, Tree};

use crate::blend::Child;
use crate::map::DIRECTIONS;
use crate::maths::towards;
use crate::profile::Blend;
use crate::{Baked, Player, Profile};
use soles::Sole;
use walk::Course;

/// The slow pace is tried at this share of the slowest stride's speed.
const SLOW_PACE: f32 = 0.6;

/// Measures what [`bake`](crate::bake) made of `rig`, on the current rayon pool.
pub fn measure(rig: &Rig, baked: &Baked, progress: &Progress) -> Result<Measured> {
    let (skeleton, profile, body) = (&rig.skeleton, &baked.profile, Body::of(rig));
    let soles: Vec<Sole> = profile.legs.iter().map(|leg| Sole::of(rig, &body, leg)).collect();
    let standing = profile.standing().map(|clip| Child::new(Vec2::ZERO, &rig.clips[clip]));
    let takes =
        baked.takes.iter().map(|(velocity, clip)| Child::new(*velocity, clip)).chain(standing);
    let takes = Player::with_children(skeleton, profile.blend, takes.collect());
    let strides = Player::new(skeleton, profile, &baked.strides);
    let is_wanted = skeleton.all_above(soles.iter().flat_map(Sole::bones).chain(profile.bones()));
    let parents = skeleton.bones.iter().zip(&is_wanted);
    let parents = parents.map(|(bone, &is_wanted)| bone.parent.filter(|_| is_wanted)).collect();
    let course = Course { profile, parents, soles: &soles };

    let walks = progress.each("Measuring the slide", &between_the_nodes(profile), |&asked| {
        let mix = strides.at(course.parameters(asked)?);
        let mut walk =
            course.walk(asked, mix.duration_s(), |at| mix.partial_pose(at, &is_wanted))?;
        let mix = takes.at(asked);
        walk.as_they_come =
            course.as_they_come(asked, mix.duration_s(), |at| mix.partial_pose(at, &is_wanted));
        Ok(walk)
    })?;
    Ok(figures::sum_up(profile, &walks))
}

/// Half way between the map's speeds and directions, and once below the slowest.
fn between_the_nodes(profile: &Profile) -> Vec<Vec2> {
    let grid = &profile.map.speeds_mps;
    let mut speeds = vec![SLOW_PACE * grid[0]];
    speeds.extend(grid.windows(2).map(|pair| pair[0].midpoint(pair[1])));
    let ways = match profile.blend {
        Blend::Speed => vec![Vec2::Y],
        Blend::Directional => {
            (0..DIRECTIONS).map(|k| towards(TAU * (k as f32 + 0.5) / DIRECTIONS as f32)).collect()
        }
    };
    ways.iter().flat_map(|&way| speeds.iter().map(move |&speed| way * speed)).collect()
}
