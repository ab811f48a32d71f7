//! The characters that the tests share, each baked once.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use rigforge_hit::profile::Window;
use rigforge_hit::world::Model;
use rigforge_hit::{Profile, Settings};
use rigforge_rig::{Progress, Rig};

pub(crate) struct Character {
    pub(crate) rig: Rig,
    pub(crate) profile: Profile,
    pub(crate) model: Arc<Model>,
    pub(crate) warnings: Vec<&'static str>,
}

fn repository() -> PathBuf {
    std::env::current_dir().unwrap().join("../..")
}

pub(crate) fn fighter() -> &'static Character {
    static FIGHTER: LazyLock<Character> = LazyLock::new(|| {
        let imported = rigforge_import::load(&[repository().join("assets/fighter/fighter.glb")]);
        Character::bake(imported.unwrap().rig, &Settings::default())
    });
    &FIGHTER
}

/// What the fighter's generator says that it made.
pub(crate) fn fighter_facts() -> serde_json::Value {
    let text = std::fs::read(repository().join("assets/fighter/fighter.json")).unwrap();
    serde_json::from_slice(&text).unwrap()
}

/// The fighter with only these clips, which bakes faster.
pub(crate) fn fighter_with(clips: &[&str]) -> Rig {
    let mut rig = fighter().rig.clone();
    rig.clips.retain(|clip| clips.contains(&clip.name.as_str()));
    rig
}

/// A file of the public test assets, which are kept beside the repository.
pub(crate) fn asset(name: &str) -> Option<Rig> {
    let path = repository().join("../shared/assets").join(name);
    if !path.exists() {
        // Written past the test harness, which hides what a passing test prints.
        let note = format!("skipped: ../shared/assets/{name} is missing\n");
        std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
        return None;
    }
    Some(rigforge_import::load(&[path]).unwrap().rig)
}

/// The four real characters, or none where the assets are missing.
pub(crate) fn real() -> &'static [Character] {
    static REAL: LazyLock<Vec<Character>> = LazyLock::new(|| {
        let files = [
            "Knight.glb",
            "Medieval.gltf",
            "AnimationLibrary_Godot_Standard.gltf",
            "mannequiny.glb",
        ];
        let rigs = files.iter().filter_map(|file| asset(&format!("characters/{file}")));
        rigs.map(|rig| Character::bake(rig, &Settings::default())).collect()
    });
    &REAL
}

pub(crate) fn real_named(prefix: &str) -> Option<&'static Character> {
    real().iter().find(|character| character.rig.name.starts_with(prefix))
}

impl Character {
    pub(crate) fn bake(rig: Rig, settings: &Settings) -> Self {
        rig.validate().unwrap();
        let baked = rigforge_hit::bake(&rig, settings, &Progress::default()).unwrap();
        let model = Arc::new(Model::new(&rig.skeleton, &baked.profile).unwrap());
        let warnings = baked.warnings.iter().map(|warning| warning.code).collect();
        Self { rig, profile: baked.profile, model, warnings }
    }

    pub(crate) fn clip(&self, name: &str) -> usize {
        self.rig.clip_named(name).unwrap()
    }

    pub(crate) fn bone(&self, name: &str) -> usize {
        self.rig.skeleton.bones.iter().position(|bone| bone.name == name).unwrap()
    }

    pub(crate) fn windows(&self, clip: &str) -> &[Window] {
        &self.profile.clips[self.clip(clip)].windows
    }

    /// The strikers that are live at a time of a clip.
    pub(crate) fn live_at(&self, clip: &str, time_s: f32) -> Vec<&str> {
        let open = self.windows(clip).iter().filter(|w| (w.start_s..=w.end_s).contains(&time_s));
        open.map(|window| self.profile.strikers[window.striker].name.as_str()).collect()
    }
}

pub(crate) fn settings(json: serde_json::Value) -> Settings {
    serde_json::from_value(json).unwrap()
}
