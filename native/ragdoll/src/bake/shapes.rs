//! Fitting capsules and boxes to one body's skin.

use glam::{Mat3, Quat, Vec3};
use rigforge_plan::Pose;
use rigforge_rig::{fit, percentile};

use super::search::minimise;
use crate::settings::{Settings, Shapes};
use crate::solid::{self, Solid};

/// Shares of the height. A face of a shape settles where the skin is, on average, this far out.
const TOLERANCE: f32 = 0.0008;
/// Thinner shapes tunnel and shake.
const THINNEST: f32 = 0.008;
/// A box slides and catches more than a capsule, so it must be this much better.
const BOX_HANDICAP: f32 = 1.5;
/// One more shape must save this share of its body's cost.
const WORTH_A_SHAPE: f32 = 0.1;
const FEWEST_SAMPLES: usize = 12;

/// A bit of skin.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub(super) at: Vec3,
    pub(super) area: f32,
    pub(super) bone: usize,
}

pub(super) struct Fitter<'a> {
    pub(super) settings: &'a Settings,
    pub(super) height_m: f32,
}

struct Piece {
    samples: Vec<Sample>,
    solid: Solid,
    cost: f32,
}

impl Fitter<'_> {
    /// Starts with one shape, and cuts one in two for as long as that pays. `branches` are sets of
    /// bones at which a cut may run, such as a hand with its fingers.
    pub(super) fn fit(&self, samples: &[Sample], branches: &[Vec<usize>]) -> Vec<Solid> {
        let mut pieces = vec![self.best(samples)];
        let mut cuts = Vec::new();
        while pieces.len() < self.settings.max_shapes_per_body as usize {
            cuts.extend(pieces[cuts.len()..].iter().map(|piece| self.best_cut(piece, branches)));
            let saving = |index: usize| {
                let halves: Option<&[Piece; 2]> = cuts[index].as_ref();
                halves.map_or(0.0, |[a, b]| pieces[index].cost - a.cost - b.cost)
            };
            let total: f32 = pieces.iter().map(|piece| piece.cost).sum();
            let best = (0..pieces.len()).max_by(|&a, &b| saving(a).total_cmp(&saving(b)));
            let Some(best) = best.filter(|&best| saving(best) > WORTH_A_SHAPE * total) else {
                break;
            };
            pieces.remove(best);
            pieces.extend(cuts.remove(best).into_iter().flatten());
        }
        self.shared_out(&pieces)
    }

    /// The shapes' volume, plus a volume that stands for the skin outside them.
    pub(super) fn cost(&self, solids: &[Solid], samples: &[Sample]) -> f32 {
        let outside = |sample: &Sample| {
            let distance = solid::distance(solids, sample.at).max(0.0);
            sample.area * distance * distance
        };
        let volume =
            |solid: &Solid| solid.volume() * if solid.is_box() { BOX_HANDICAP } else { 1.0 };
        solids.iter().map(volume).sum::<f32>()
            + samples.iter().map(outside).sum::<f32>() / (2.0 * TOLERANCE * self.height_m)
    }

    /// Lets each shape give up the skin that a neighbour holds better.
    fn shared_out(&self, pieces: &[Piece]) -> Vec<Solid> {
        let solids: Vec<Solid> = pieces.iter().map(|piece| piece.solid).collect();
        let refit = |solid: &Solid| {
            let samples = pieces.iter().flat_map(|piece| &piece.samples).copied();
            let is_nearest = |s: &Sample| solid.distance(s.at) <= solid::distance(&solids, s.at);
            let samples: Vec<Sample> = samples.filter(is_nearest).collect();
            match solids.len() > 1 && samples.len() >= FEWEST_SAMPLES {
                true => self.refined(self.piece(*solid, samples)).solid,
                false => *solid,
            }
        };
        solids.iter().map(refit).collect()
    }

    /// Cuts run across the piece or between bones. One along it would leave two empty shells.
    fn best_cut(&self, piece: &Piece, branches: &[Vec<usize>]) -> Option<[Piece; 2]> {
        let points: Vec<Vec3> = piece.samples.iter().map(|sample| sample.at).collect();
        let axis = fit::principal_axes(&points)[0];
        let (low, high) = range(&points, axis, 0.0);
        let split = |is_first: &dyn Fn(&Sample) -> bool| -> (Vec<Sample>, Vec<Sample>) {
            piece.samples.iter().partition(|sample| is_first(sample))
        };
        let across = [0.2, 0.35, 0.5, 0.65, 0.8]
            .map(|share| split(&|sample| sample.at.dot(axis) < low + share * (high - low)));
        let between = branches.iter().map(|bones| split(&|sample| bones.contains(&sample.bone)));
        let fewest = FEWEST_SAMPLES.max(points.len() / 12);
        let cuts =
            across.into_iter().chain(between).filter(|(a, b)| a.len().min(b.len()) >= fewest);
        let rough_cost = |half: &[Sample]| {
            self.starts(half)
                .iter()
                .map(|&start| self.cost(&[start], half))
                .fold(f32::MAX, f32::min)
        };
        let (_, a, b) = cuts
            .map(|(a, b)| (rough_cost(&a) + rough_cost(&b), a, b))
            .min_by(|one, other| one.0.total_cmp(&other.0))?;
        Some([self.best(&a), self.best(&b)])
    }

    /// Box and capsule are compared once both are refined, since a capsule starts the cruder.
    fn best(&self, samples: &[Sample]) -> Piece {
        let starts = self.starts(samples).into_iter();
        let pieces = starts.map(|start| self.refined(self.piece(start, samples.to_vec())));
        pieces.min_by(|a, b| a.cost.total_cmp(&b.cost)).expect("every setting allows a shape")
    }

    /// A box and a capsule on the samples' principal axes, as far as the settings allow them.
    fn starts(&self, samples: &[Sample]) -> Vec<Solid> {
        let points: Vec<Vec3> = samples.iter().map(|sample| sample.at).collect();
        let axes = fit::principal_axes(&points);
        let ranges = axes.map(|axis| range(&points, axis, 0.015));
        let position = (0..3).map(|i| axes[i] * ranges[i].0.midpoint(ranges[i].1)).sum();
        let half = ranges.map(|(low, high)| (high - low) / 2.0);
        let pose = |along: usize| {
            let [x, y, z] = [2, 0, 1].map(|offset| axes[(along + offset) % 3]);
            Pose { position, rotation: Quat::from_mat3(&Mat3::from_cols(x, y, z)).normalize() }
        };
        let cuboid =
            Solid { pose: pose(0), core: Vec3::new(half[2], half[0], half[1]), radius: 0.0 };
        let capsule = |along: usize| {
            let off_axis =
                |at: &Vec3| (*at - position).reject_from_normalized(axes[along]).length();
            let radius = percentile(&mut Vec::from_iter(points.iter().map(off_axis)), 0.85);
            let core = Vec3::Y * (half[along] - 0.7 * radius);
            Solid { pose: pose(along), core, radius: radius.max(f32::MIN_POSITIVE) }
        };
        let [cuboid, capsules @ ..] =
            [cuboid, capsule(0), capsule(1), capsule(2)].map(|solid| self.thick(solid));
        let cost = |solid: &Solid| self.cost(&[*solid], samples);
        let capsule = capsules.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b)));
        match self.settings.shapes {
            Shapes::Auto => [cuboid].into_iter().chain(capsule).collect(),
            Shapes::Boxes => vec![cuboid],
            Shapes::Capsules => Vec::from_iter(capsule),
        }
    }

    /// Moves each face, and turns the whole, until the cost is least.
    fn refined(&self, piece: Piece) -> Piece {
        let nudged = |mut solid: Solid, freedom: usize, step: f32| {
            let axis = Vec3::AXES[freedom % 3];
            let outwards = solid.pose.rotation * axis * step;
            match freedom {
                0..6 if solid.is_box() || axis == Vec3::Y => {
                    solid.core += axis * step;
                    solid.pose.position += if freedom < 3 { outwards } else { -outwards };
                }
                0 | 2 => solid.pose.position += outwards,
                3 => solid.radius = (solid.radius + step).max(f32::MIN_POSITIVE),
                5 => {
                    solid.radius = (solid.radius + step).max(f32::MIN_POSITIVE);
                    solid.core.y -= step;
                }
                _ => {
                    let turn = Quat::from_axis_angle(axis, 2.0 * step / solid.reach());
                    solid.pose.rotation = (solid.pose.rotation * turn).normalize();
                }
            }
            self.thick(solid)
        };
        let reach = piece.solid.reach();
        let cost = |solid: &Solid| self.cost(&[*solid], &piece.samples);
        let solid = minimise(piece.solid, 9, 0.004 * reach..=0.08 * reach, nudged, cost);
        self.piece(solid, piece.samples)
    }

    fn piece(&self, solid: Solid, samples: Vec<Sample>) -> Piece {
        Piece { cost: self.cost(&[solid], &samples), solid, samples }
    }

    fn thick(&self, solid: Solid) -> Solid {
        let least = THINNEST * self.height_m;
        match solid.is_box() {
            true => Solid { core: solid.core.max(Vec3::splat(least)), ..solid },
            false => {
                Solid { core: solid.core.max(Vec3::ZERO), radius: solid.radius.max(least), ..solid }
            }
        }
    }
}

/// Where the points lie along `axis`, but for a share at each end.
fn range(points: &[Vec3], axis: Vec3, left_out: f32) -> (f32, f32) {
    let mut heights: Vec<f32> = points.iter().map(|point| point.dot(axis)).collect();
    (percentile(&mut heights, left_out), percentile(&mut heights, 1.0 - left_out))
}
