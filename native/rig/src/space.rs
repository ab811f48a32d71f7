//! Unity's space and ours, and finding how any two spaces hold the same skeleton.

use glam::{Affine3A, DMat4, Mat3, Quat, Vec3};

use crate::{Binding, Curve, Rig, Skeleton, Transform};

/// Unity's space is ours with X turned round.
pub const MIRROR: Vec3 = Vec3::new(-1.0, 1.0, 1.0);
/// Two joints are the same within this share of the skeleton's spread.
const SAME_PLACE: f32 = 0.03;
/// A pose that fits this well, in the same measure, is not bettered by a recorded frame.
const EXACT: f32 = 0.002;

/// Takes a rig from Unity's space to ours.
#[must_use]
pub fn from_unity(mut rig: Rig) -> Rig {
    let turned = |q: Quat| Quat::from_xyzw(q.x, -q.y, -q.z, q.w);
    fn change<T: Copy>(curve: &mut Option<Curve<T>>, convert: impl Fn(T) -> T) {
        curve.iter_mut().flat_map(|it| &mut it.values).for_each(|value| *value = convert(*value));
    }
    for Transform { translation, rotation, .. } in
        rig.skeleton.bones.iter_mut().map(|b| &mut b.rest)
    {
        (*translation, *rotation) = (*translation * MIRROR, turned(*rotation));
    }
    for track in rig.clips.iter_mut().flat_map(|clip| &mut clip.tracks) {
        change(&mut track.translation, |translation| translation * MIRROR);
        change(&mut track.rotation, turned);
    }
    let mirror = Affine3A::from_scale(MIRROR);
    for mesh in &mut rig.meshes {
        mesh.positions.iter_mut().for_each(|position| *position *= MIRROR);
        mesh.triangles.iter_mut().for_each(|face| face.swap(0, 2));
        if let Binding::Skinned(skin) = &mut mesh.binding {
            skin.joints
                .iter_mut()
                .for_each(|it| it.inverse_bind = mirror * it.inverse_bind * mirror);
        }
    }
    rig
}

/// One moment of a character in model space, as a source and as an engine have it.
#[derive(Clone, Debug)]
pub struct SharedPose {
    /// None for the bones that the source did not record.
    pub source: Vec<Option<Affine3A>>,
    /// Every bone.
    pub engine: Vec<Affine3A>,
}

/// How an engine holds a source's skeleton.
#[derive(Clone, Debug)]
pub struct SpaceFit {
    /// From the source's model space to the engine's: turned, scaled evenly, maybe mirrored.
    pub model: Affine3A,
    /// For each of the source's bones: the engine's, and the matrix from its space to that one's.
    pub bones: Vec<Option<(usize, Affine3A)>>,
}

type Pairs = Vec<Option<usize>>;

impl SpaceFit {
    /// Between a rig that went through [`from_unity`] and what it was.
    pub fn to_unity(bone_count: usize) -> Self {
        let mirror = Affine3A::from_scale(MIRROR);
        Self { model: mirror, bones: (0..bone_count).map(|bone| Some((bone, mirror))).collect() }
    }

    /// Fits on the joints' positions: at rest or, if the two rest differently, on the best of the
    /// `recorded` frames. None if they are not one skeleton.
    pub fn find(
        source: &Skeleton,
        engine: &Skeleton,
        recorded: impl Iterator<Item = SharedPose>,
    ) -> Option<Self> {
        let rest = SharedPose {
            source: source.rest_pose().into_iter().map(Some).collect(),
            engine: engine.rest_pose(),
        };
        let named = pair_by_name(source, engine);
        let mut best: Option<(f32, Self)> = None;
        for pose in std::iter::once(rest).chain(recorded) {
            if let Some((error, fit)) = Self::on_pose(source, engine, &pose, named.clone())
                && error < best.as_ref().map_or(SAME_PLACE, |best| best.0)
            {
                best = Some((error, fit));
                if error < EXACT {
                    break;
                }
            }
        }
        best.map(|(_, fit)| fit)
    }

    /// Also gives the root mean square error, as a share of the joints' spread.
    fn on_pose(
        source: &Skeleton,
        engine: &Skeleton,
        pose: &SharedPose,
        mut pairs: Pairs,
    ) -> Option<(f32, Self)> {
        let joints = |pairs: &Pairs| -> (Vec<Vec3>, Vec<Vec3>) {
            let both = |bone: usize| {
                let own = pose.source[bone].filter(|_| source.bones[bone].is_joint)?;
                Some((
                    Vec3::from(own.translation),
                    Vec3::from(pose.engine[pairs[bone]?].translation),
                ))
            };
            (0..pairs.len()).filter_map(both).unzip()
        };
        // Without names to go by, left and right can only be told by Unity's usual mirror.
        let guess = similarity(&joints(&pairs)).map_or(Affine3A::from_scale(MIRROR), |fit| fit.1);
        pair_by_place(source, engine, pose, &guess, &mut pairs);
        let (error, model) = similarity(&joints(&pairs))?;
        if 2 * pairs.iter().flatten().count() <= source.joint_count() {
            return None;
        }

        let mut axes: Vec<Option<Affine3A>> = Vec::with_capacity(pairs.len());
        for (bone, pair) in pairs.iter().enumerate() {
            let seen = pair.zip(pose.source[bone]).map(|(pair, own)| {
                Affine3A::from_mat3((pose.engine[pair].inverse() * model * own).matrix3.into())
            });
            // An exporter changes the axes of all bones alike.
            axes.push(seen.or_else(|| axes[source.bones[bone].parent?]));
        }
        let bones = pairs.into_iter().zip(axes).map(|(pair, axes)| pair.zip(axes)).collect();
        Some((error, Self { model, bones }))
    }
}

/// The engine's bones that are still free, and hang below the pair of the nearest paired ancestor.
fn candidates(
    source: &Skeleton,
    engine: &Skeleton,
    pairs: &Pairs,
    bone: usize,
) -> impl Iterator<Item = usize> + use<> {
    let mut joints_above = source.lineage(bone).skip(1).filter(|&up| source.bones[up].is_joint);
    let mut is_open = match joints_above.find_map(|up| pairs[up]) {
        Some(above) => engine.all_under(above),
        None => vec![true; engine.bones.len()],
    };
    pairs.iter().flatten().for_each(|&taken| is_open[taken] = false);
    (0..is_open.len()).filter(move |&other| is_open[other])
}

/// Names only propose: the positions decide whether the pairs hold.
fn pair_by_name(source: &Skeleton, engine: &Skeleton) -> Pairs {
    let plain = |name: &str| name.rsplit(':').next().unwrap_or_default().replace([' ', '.'], "_");
    let names = Vec::from_iter(engine.bones.iter().map(|bone| plain(&bone.name)));
    let mut pairs = vec![None; source.bones.len()];
    for (bone, own) in source.bones.iter().enumerate() {
        let name = plain(&own.name);
        pairs[bone] = candidates(source, engine, &pairs, bone).find(|&other| names[other] == name);
    }
    pairs
}

fn pair_by_place(
    source: &Skeleton,
    engine: &Skeleton,
    pose: &SharedPose,
    model: &Affine3A,
    pairs: &mut Pairs,
) {
    let places: Vec<Vec3> = pose.engine.iter().map(|it| it.translation.into()).collect();
    let near = SAME_PLACE * spread(&places).1;
    for bone in 0..pairs.len() {
        let (None, Some(own)) = (pairs[bone], pose.source[bone]) else { continue };
        let apart = |other: usize| places[other].distance((*model * own).translation.into());
        let is_alike = |&other: &usize| {
            engine.bones[other].is_joint == source.bones[bone].is_joint && apart(other) < near
        };
        let alike = candidates(source, engine, pairs, bone).filter(is_alike);
        pairs[bone] = alike.min_by(|&a, &b| apart(a).total_cmp(&apart(b)));
    }
}

/// The middle of some points, and their root mean square distance from it.
fn spread(points: &[Vec3]) -> (Vec3, f32) {
    let count = points.len() as f32;
    let middle = points.iter().sum::<Vec3>() / count;
    (middle, (points.iter().map(|it| it.distance_squared(middle)).sum::<f32>() / count).sqrt())
}

/// The turn, even scale and shift that carry `from` nearest to `to`, with its relative error.
/// A flat skeleton fits as well mirrored as not, and then Unity's mirror is taken.
fn similarity((from, to): &(Vec<Vec3>, Vec<Vec3>)) -> Option<(f32, Affine3A)> {
    let ((from_middle, from_size), (to_middle, to_size)) = (spread(from), spread(to));
    let fit = |mirror: Vec3| {
        let scale = mirror * (to_size / from_size);
        let centred =
            from.iter().zip(to).map(|(&a, &b)| ((a - from_middle) * scale, b - to_middle));
        let axes = Mat3::from_quat(best_turn(centred)) * Mat3::from_diagonal(scale);
        let matrix = Affine3A::from_mat3_translation(axes, to_middle - axes * from_middle);
        let misses =
            from.iter().zip(to).map(|(&a, &b)| matrix.transform_point3(a).distance_squared(b));
        ((misses.sum::<f32>() / to.len() as f32).sqrt() / to_size, matrix)
    };
    let (mirrored, plain) = (fit(MIRROR), fit(Vec3::ONE));
    let best = if 2.0 * plain.0 + 0.1 * EXACT < mirrored.0 { plain } else { mirrored };
    (from.len() >= 3 && best.0.is_finite()).then_some(best)
}

/// Horn 1987: the rotation is the strongest eigenvector of a matrix of the points' products.
fn best_turn(points: impl Iterator<Item = (Vec3, Vec3)>) -> Quat {
    let products = |(a, b): (Vec3, Vec3)| Mat3::from_cols(b * a.x, b * a.y, b * a.z).as_dmat3();
    let [[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]] =
        points.map(products).sum::<glam::DMat3>().to_cols_array_2d();
    let mut matrix = DMat4::from_cols_array_2d(&[
        [xx - yy - zz, xy + yx, zx + xz, yz - zy],
        [xy + yx, yy - xx - zz, yz + zy, zx - xz],
        [zx + xz, yz + zy, zz - xx - yy, xy - yx],
        [yz - zy, zx - xz, xy - yx, xx + yy + zz],
    ]);
    // The shift makes every eigenvalue positive, so that squaring leaves only the largest.
    matrix += DMat4::IDENTITY * matrix.to_cols_array().iter().map(|it| it.abs()).sum::<f64>();
    for _ in 0..24 {
        matrix /= matrix.diagonal().element_sum();
        matrix *= matrix;
    }
    Quat::from_vec4(matrix.col(matrix.diagonal().max_position()).normalize().as_vec4())
}
