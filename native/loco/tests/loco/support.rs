use std::path::Path;
use std::sync::LazyLock;

use rigforge_loco::measure::{Measured, measure};
use rigforge_loco::profile::{Clip, direction_deg};
use rigforge_loco::{Baked, Settings, bake};
use rigforge_rig::{Progress, Rig};

pub(crate) struct Character {
    pub(crate) rig: Rig,
    pub(crate) baked: Baked,
}

type Real = LazyLock<Option<Character>>;

pub(crate) const CMU_SCALE: f32 = 0.056444;
pub(crate) static FIGHTER: LazyLock<Character> = LazyLock::new(|| Character::of(fighter_with(&[])));
pub(crate) static MEDIEVAL: Real = Real::new(|| real(&["characters/Medieval.gltf"], 1.0));
pub(crate) static KNIGHT: Real = Real::new(|| real(&["characters/Knight.glb"], 1.0));
pub(crate) static LIBRARY: Real =
    Real::new(|| real(&["characters/AnimationLibrary_Godot_Standard.gltf"], 1.0));
pub(crate) static CMU: Real = Real::new(|| {
    let clips = ["15_walk", "21_walk_brisk", "35_jog", "55_run", "17_walk_turn_left"];
    real(&clips.map(|clip| format!("cmu/16_{clip}.bvh")), CMU_SCALE)
});

/// With no names, all its clips.
pub(crate) fn fighter_with(clips: &[&str]) -> Rig {
    let bytes = include_bytes!("../../../../assets/fighter/fighter.glb");
    let mut rig = rigforge_import::load_bytes("fighter.glb", bytes).unwrap().rig;
    rig.clips.retain(|clip| clips.is_empty() || clips.contains(&clip.name.as_str()));
    rig
}

pub(crate) fn real_rig(files: &[impl AsRef<Path>], scale: f32) -> Option<Rig> {
    let folder = std::env::current_dir().unwrap().join("../../../shared/assets");
    if !folder.is_dir() {
        eprintln!("skipped: {} is missing", folder.display());
        return None;
    }
    let paths = Vec::from_iter(files.iter().map(|file| folder.join(file)));
    let mut rig = rigforge_import::load(&paths).unwrap().rig;
    rig.resize(scale);
    Some(rig)
}

pub(crate) fn real(files: &[impl AsRef<Path>], scale: f32) -> Option<Character> {
    real_rig(files, scale).map(Character::of)
}

impl Character {
    pub(crate) fn of(rig: Rig) -> Self {
        Self::with(rig, "{}")
    }

    pub(crate) fn with(rig: Rig, settings: &str) -> Self {
        let settings: Settings = serde_json::from_str(settings).unwrap();
        Self { baked: bake(&rig, &settings, &Progress::default()).unwrap(), rig }
    }

    pub(crate) fn clip(&self, name: &str) -> &Clip {
        &self.baked.profile.clips[self.rig.clip_named(name).unwrap()]
    }

    /// Without those that were filled in.
    pub(crate) fn strides(&self) -> Vec<&str> {
        let given = self.baked.profile.strides.iter().filter(|stride| stride.filled.is_none());
        let names = given.map(|stride| stride.name.as_str());
        let mut names = Vec::from_iter(names.map(|name| name.trim_end_matches(" stride")));
        names.sort_unstable();
        names
    }

    pub(crate) fn warns(&self, code: &str) -> bool {
        self.baked.warnings.iter().any(|warning| warning.code == code)
    }

    pub(crate) fn measure(&self) -> Measured {
        measure(&self.rig, &self.baked, &Progress::default()).unwrap()
    }

    /// Within `tolerance` per cent and degrees.
    #[track_caller]
    pub(crate) fn assert_goes(&self, name: &str, speed: f32, direction: f32, tolerance: f32) {
        let velocity = self.clip(name).velocity;
        let off_deg = (direction_deg(velocity) - direction + 180.0).rem_euclid(360.0) - 180.0;
        let off_pct = 100.0 * (velocity.length() / speed - 1.0);
        assert!(off_pct.abs() < tolerance && off_deg.abs() < tolerance, "{name} goes {velocity}");
    }
}
