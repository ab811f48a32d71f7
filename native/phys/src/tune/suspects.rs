//! Which values bear on the bodies that miss.

use std::collections::BTreeSet;

use glam::Vec3;
use rigforge_plan::Pose;

use super::knob::{Knob, Property};
use crate::compare::Comparison;
use crate::passport::Passport;
use crate::translate::Translation;

/// Each brings about seven values, and a search in many more than twenty finds little.
const MOST_BODIES: usize = 3;
/// A body may have any number of joints, and a search keeps the square of its knobs in memory.
const MOST_KNOBS: usize = 1000;
/// A body's path is known frame by frame only, so what it passes this near may touch it.
const NEAR_M: f32 = 0.05;

/// What the tuner keeps of a passport.
#[derive(Clone, Debug)]
pub(super) struct Suspects {
    /// For each body, half the box about its origin that holds its shape.
    reaches: Vec<Vec3>,
    constraint_names: Vec<String>,
}

impl Suspects {
    pub(super) fn new(passport: &Passport) -> Self {
        let reaches = passport.bodies.iter().map(|body| {
            let reach = |shape: &crate::passport::Shape| {
                shape.bound_box.min.abs().max(shape.bound_box.max.abs()) + shape.collision_margin
            };
            let parts = body.shape.parts.iter();
            let parts =
                parts.map(|part| part.placement.location.abs() + reach(&part.shape).length());
            passport.space().size(parts.fold(reach(&body.shape), Vec3::max) * body.scale)
        });
        Self {
            reaches: reaches.collect(),
            constraint_names: passport.constraints.iter().map(|it| it.name.clone()).collect(),
        }
    }

    /// Of the bodies that miss first, of those that they are joined to or come near, and of their
    /// joints. None if the comparison passed.
    pub(super) fn knobs(&self, comparison: &Comparison, translation: &Translation) -> Vec<Knob> {
        if comparison.passed {
            return Vec::new();
        }
        let mut plan = translation.plan.clone();
        let mut wanted = BTreeSet::new();
        for body in self.bodies(comparison, translation) {
            let partners = self.partners(body, comparison, translation);
            let is_of_contact = |it: &Property| {
                matches!(
                    it,
                    Property::StaticFriction | Property::DynamicFriction | Property::Bounciness
                )
            };
            let own = Property::OF_BODY.into_iter();
            wanted.extend(
                own.filter(|it| !is_of_contact(it) || !partners.is_empty()).map(|it| (body, it)),
            );
            // No bounciness of its own makes a body bounce on what has none.
            let dead = partners.iter().filter(|&&it| plan.bodies[it].material.bounciness == 0.0);
            wanted.extend(dead.take(MOST_BODIES).map(|&partner| (partner, Property::Bounciness)));
            for (index, joint) in plan.joints.iter().enumerate() {
                if joint.body == body || joint.connected_body == Some(body) {
                    wanted.extend(Property::of_joint(joint).map(|property| (index, property)));
                }
            }
        }
        let knobs = wanted.into_iter().filter_map(|(index, property)| {
            let object = match Property::OF_BODY.contains(&property) {
                true => &translation.plan.bodies[index].name,
                false => &self.constraint_names[translation.constraint_of_joint[index]],
            };
            Knob::new(object, index, property, &mut plan)
        });
        knobs.take(MOST_KNOBS).collect()
    }

    /// Those that pass their limit first, since the later ones may only have been hit by them.
    /// Then the moving bodies that act on them.
    fn bodies(&self, comparison: &Comparison, translation: &Translation) -> Vec<usize> {
        let plan = &translation.plan;
        let mut misses = Vec::from_iter(comparison.bodies.iter().filter(|body| !body.passed()));
        misses.sort_by_key(|body| {
            body.course.error_mm.iter().zip(&body.course.limit_mm).position(|(a, b)| a > b)
        });
        let mut bodies = Vec::from_iter(misses.iter().map(|body| body.body).take(MOST_BODIES));
        let wrong_breaks = Vec::from_iter(comparison.breaks.iter().filter(|it| !it.passed));
        let mut others = Vec::new();
        for (joint, &constraint) in plan.joints.iter().zip(&translation.constraint_of_joint) {
            let ends = || std::iter::once(joint.body).chain(joint.connected_body);
            let is_wrong =
                wrong_breaks.iter().any(|it| it.name == self.constraint_names[constraint]);
            if is_wrong || ends().any(|end| bodies.contains(&end)) {
                others.extend(ends());
            }
        }
        others.extend(bodies.iter().flat_map(|&body| self.partners(body, comparison, translation)));
        for other in others {
            if !plan.bodies[other].rigidbody.is_kinematic && !bodies.contains(&other) {
                bodies.push(other);
            }
        }
        bodies.truncate(MOST_BODIES);
        bodies
    }

    /// The bodies that a moving one may touch in Blender's recording.
    fn partners(
        &self,
        body: usize,
        comparison: &Comparison,
        translation: &Translation,
    ) -> Vec<usize> {
        let plan = &translation.plan;
        let path = |body: usize| {
            let found = comparison.bodies.binary_search_by_key(&body, |result| result.body).ok()?;
            Some(&comparison.bodies[found].course.blender)
        };
        let Some(own_path) = path(body) else { return Vec::new() };
        let within = self.reaches[body].length() + NEAR_M;
        let comes_near = |other: usize| {
            let (reach, track) =
                (self.reaches[other], plan.tracks.iter().find(|it| it.body == other));
            let is_beside = |pose: Pose, at: Vec3| {
                (pose.inverse().transform_point(at).abs() - reach).max(Vec3::ZERO).length() < within
            };
            own_path.iter().enumerate().any(|(frame, &at)| match (path(other), track) {
                (Some(theirs), _) => at.distance(theirs[frame]) < within + reach.length(),
                (_, Some(track)) => is_beside(track.pose_at(frame as f32 / comparison.fps), at),
                _ => is_beside(plan.bodies[other].pose, at),
            })
        };
        let is_kept_apart = |other: usize| {
            plan.joints.iter().filter(|joint| !joint.enable_collision).any(|joint| {
                [(body, Some(other)), (other, Some(body))]
                    .contains(&(joint.body, joint.connected_body))
            })
        };
        (0..plan.bodies.len())
            .filter(|&it| it != body && comes_near(it) && !is_kept_apart(it))
            .collect()
    }
}
