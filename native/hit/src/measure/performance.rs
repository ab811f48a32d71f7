//! The true motion of a character who plays an attack, from the rig's own clips.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use rigforge_rig::{Capsule, Rig, Transform};

use crate::profile::Profile;
use crate::world::{Model, NO_CLIP, PlayingClip, Pose};

/// What an attacker does besides attacking.
#[derive(Clone, Debug, Default)]
pub struct Staging {
    /// The root runs ahead at this speed.
    pub speed_mps: f32,
    /// It turns at this rate, and so runs in a circle.
    pub turn_deg_per_s: f32,
    /// Another clip, looping.
    pub partner: Option<Partner>,
    /// Whether the runtime is told only of the partner's weight, as for a clip that was not baked.
    pub hides_partner: bool,
}

/// A clip that plays together with the attack.
#[derive(Clone, Debug)]
pub enum Partner {
    /// It takes this weight on every bone.
    Blended {
        /// Index into the rig's clips.
        clip: usize,
        /// From 0 to 1.
        weight: f32,
    },
    /// It has every bone that the attack's mask leaves.
    Below {
        /// Index into the rig's clips.
        clip: usize,
        /// The bones that play the attack.
        mask: Vec<u32>,
    },
}

/// One attack, staged.
#[derive(Clone, Copy)]
pub struct Performance<'a> {
    /// The source of the truth.
    pub rig: &'a Rig,
    /// Baked from that rig.
    pub profile: &'a Profile,
    /// Made from that profile.
    pub model: &'a Arc<Model>,
    /// Index of the attack.
    pub clip: usize,
    /// What else goes on.
    pub staging: &'a Staging,
}

impl Performance<'_> {
    /// The root's pose and those of the model's posed bones, as an engine would see them.
    pub fn poses(&self, time_s: f32) -> Vec<Pose> {
        let root = self.root(time_s);
        let pose = self.rig.skeleton.model_pose(|bone| self.local(bone, time_s));
        let bones = self.model.posed_bones().iter().map(|&bone| root * pose[bone as usize]);
        std::iter::once(root).chain(bones).map(Pose::from).collect()
    }

    /// What an engine would say is playing. `mask` is the world's id for the attack's mask.
    pub fn playing(&self, time_s: f32, mask: u32) -> Vec<PlayingClip> {
        let attack = PlayingClip::new(self.clip as u32, time_s);
        let looping = |clip: usize| PlayingClip {
            flags: PlayingClip::LOOPING,
            ..PlayingClip::new(
                if self.staging.hides_partner { NO_CLIP } else { clip as u32 },
                time_s,
            )
        };
        match self.staging.partner {
            Some(Partner::Blended { clip, weight }) => {
                vec![
                    PlayingClip { weight: 1.0 - weight, ..attack },
                    PlayingClip { weight, ..looping(clip) },
                ]
            }
            Some(Partner::Below { clip, .. }) => {
                vec![looping(clip), PlayingClip { layer: 1, mask, ..attack }]
            }
            None => vec![attack],
        }
    }

    /// A striker's capsules in the world.
    pub fn capsules(&self, striker: usize, time_s: f32) -> Vec<Capsule> {
        let striker = &self.profile.strikers[striker];
        let locals = self.rig.skeleton.lineage(striker.bone).map(|bone| self.local(bone, time_s));
        let pose = locals.fold(Affine3A::IDENTITY, |below, local| local.to_affine() * below);
        let pose = self.root(time_s) * pose;
        striker.capsules.iter().map(|capsule| capsule.transformed(&pose)).collect()
    }

    fn root(&self, time_s: f32) -> Affine3A {
        let (speed, rate) = (self.staging.speed_mps, self.staging.turn_deg_per_s.to_radians());
        let turn = Quat::from_rotation_y(rate * time_s);
        let position = match rate {
            0.0 => Vec3::Z * speed * time_s,
            _ => (Vec3::X - turn * Vec3::X) * (speed / rate),
        };
        Affine3A::from_rotation_translation(turn, position)
    }

    fn local(&self, bone: usize, time_s: f32) -> Transform {
        let skeleton = &self.rig.skeleton;
        let attack = || self.rig.clips[self.clip].local(skeleton, bone, time_s);
        let looped = |clip: usize| {
            let clip = &self.rig.clips[clip];
            clip.local(skeleton, bone, time_s.rem_euclid(clip.duration_s.max(f32::MIN_POSITIVE)))
        };
        match &self.staging.partner {
            Some(Partner::Blended { clip, weight }) => {
                let (a, b) = (attack(), looped(*clip));
                Transform {
                    translation: a.translation.lerp(b.translation, *weight),
                    rotation: a.rotation.lerp(b.rotation, *weight),
                    scale: a.scale.lerp(b.scale, *weight),
                }
            }
            Some(Partner::Below { clip, mask }) if !mask.contains(&(bone as u32)) => looped(*clip),
            _ => attack(),
        }
    }
}
