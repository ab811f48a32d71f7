//! Results as one HTML file that needs nothing else.
//!
//! Each system turns its results into tables, plots and scenes, which go into the file as JSON.
//! The scripts in `web/` draw those, and put every name into the page as text.

mod document;
mod hit;
mod hit_scene;
mod loco;
mod loco_blend;
mod loco_footprints;
mod model;
mod packed;
mod phys;
mod phys_scene;
mod plot;
mod ragdoll;
mod ragdoll_limits;
mod scene;
mod skin;
mod verdict;

use rigforge_character::Character;
use rigforge_character::engine::System;
use rigforge_phys::passport::Passport;
use rigforge_rig::{Body, Result};
use serde::Serialize;

use crate::{Findings, Found, HitReport, LocoReport, PhysReport, RagdollReport};
use document::Section;
use verdict::{Remark, Verdict};

/// The source of a card whose figures need no simulation.
const FROM_CLIPS: &str = "Measured in Rust, on the clips";
/// Every page starts with it, which tells ours from a user's own file.
const OPENING: &str = "<!doctype html>\n<!-- Written by RigForge, which may replace it. -->\n";
const HEAD: &str = include_str!("web/head.html");
const STYLE: &str = include_str!("web/style.css");
/// They share one scope, and the last one starts the work.
const SCRIPTS: [&str; 10] = [
    include_str!("web/elements.js"),
    include_str!("web/table.js"),
    include_str!("web/plot.js"),
    include_str!("web/motion.js"),
    include_str!("web/camera.js"),
    include_str!("web/skin.js"),
    include_str!("web/shapes.js"),
    include_str!("web/stage.js"),
    include_str!("web/player.js"),
    include_str!("web/page.js"),
];

/// A report that is being put together. Sections appear in the order in which they are added.
#[derive(Debug, Serialize)]
pub struct Page {
    title: String,
    subtitle: String,
    /// Those that belong to no system.
    remarks: Vec<Remark>,
    sections: Vec<Section>,
}

/// All that the scripts are given.
#[derive(Serialize)]
struct Data<'a> {
    #[serde(flatten)]
    page: &'a Page,
    verdict: Verdict,
    version: &'static str,
}

impl Page {
    /// A page about a character, with no system on it yet.
    pub fn of(character: &Character) -> Self {
        Self {
            title: character.rig.name.clone(),
            subtitle: model::summary(&character.rig),
            remarks: character.warnings.iter().map(Remark::of_warning).collect(),
            sections: Vec::new(),
        }
    }

    /// A page with every system that was baked, or that the character cannot have.
    pub fn of_findings(character: &Character, findings: &Findings) -> Result<Self> {
        let mut page = Self::of(character);
        let left_out = |wanted| {
            let lacking = findings.lacking.iter().filter(move |(system, _)| *system == wanted);
            lacking.map(|(system, reason)| Section::left_out(*system, reason))
        };
        if let Some(Found { baked, report }) = &findings.hit {
            page = page.with_hit(character, baked, report);
        }
        if let Some(Found { baked, report }) = &findings.loco {
            page = page.with_loco(character, baked, report);
        }
        page.sections.extend(left_out(System::Loco));
        if let Some(Found { baked, report }) = &findings.ragdoll {
            page = page.with_ragdoll(character, baked, report)?;
        }
        page.sections.extend(left_out(System::Ragdoll));
        Ok(page)
    }

    /// A page about Blender's rigid bodies alone.
    pub fn of_rigid_bodies(passport: &Passport, report: &PhysReport) -> Self {
        let (title, subtitle) = (report.name.clone(), phys::summary(passport, report));
        Self { title, subtitle, remarks: Vec::new(), sections: Vec::new() }
            .with_phys(passport, report)
    }

    /// Adds the skin, the skeleton, the meshes and the clips.
    #[must_use]
    pub fn with_model(self, Character { rig, .. }: &Character) -> Self {
        self.with(model::section(rig, &Body::of(rig)))
    }

    /// Adds Hit.
    #[must_use]
    pub fn with_hit(
        self,
        Character { rig, settings, .. }: &Character,
        baked: &rigforge_hit::Baked,
        report: &HitReport,
    ) -> Self {
        self.with(hit::section(rig, &Body::of(rig), &settings.hit, baked, report))
    }

    /// Adds Loco.
    #[must_use]
    pub fn with_loco(
        self,
        Character { rig, .. }: &Character,
        baked: &rigforge_loco::Baked,
        report: &LocoReport,
    ) -> Self {
        self.with(loco::section(rig.height_m(), baked, report))
    }

    /// Adds the ragdoll.
    pub fn with_ragdoll(
        self,
        Character { rig, .. }: &Character,
        baked: &rigforge_ragdoll::Baked,
        report: &RagdollReport,
    ) -> Result<Self> {
        Ok(self.with(ragdoll::section(rig, &Body::of(rig), baked, report)?))
    }

    /// Adds Phys.
    #[must_use]
    pub fn with_phys(self, passport: &Passport, report: &PhysReport) -> Self {
        self.with(phys::section(passport, report))
    }

    /// The file's content.
    pub fn to_html(&self) -> String {
        let verdict = Verdict::on(&self.remarks, &self.sections);
        let data = Data { page: self, verdict, version: env!("CARGO_PKG_VERSION") };
        let data = serde_json::to_string(&data).expect("a page has only string keys");
        // Only a `<` can end a script element, and JSON has it only inside strings.
        let data = data.replace('<', r"\u003c");
        let script = SCRIPTS.concat();
        format!(
            "{OPENING}{HEAD}<style>\n{STYLE}</style>\n<body>\n\
             <noscript>This report is drawn by a script. Allow it to run.</noscript>\n\
             <script id=\"data\" type=\"application/json\">{data}</script>\n\
             <script type=\"module\">\n{script}</script>\n"
        )
    }

    /// Whether a file is such a page.
    pub fn wrote(bytes: &[u8]) -> bool {
        // Version control may have changed the line ends.
        let lines = bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
        lines.take(2).eq(OPENING.lines().map(str::as_bytes))
    }

    fn with(mut self, section: Section) -> Self {
        self.sections.push(section);
        self
    }
}

/// What a report's `measured_in` is called in a sentence.
fn simulator_name(measured_in: &str) -> &str {
    match measured_in {
        "physx" => "PhysX 4.1, not in Unity",
        "unity" => "Unity",
        other => other,
    }
}
