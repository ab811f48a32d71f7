//! Whether a clip is an attack, and when which striker is live in it.
//!
//! The user's windows beat markers, and markers beat the rule.

mod blow;
mod dealer;
mod markers;
mod naming;
mod proposal;
mod speed;
mod study;
mod trace;

use rigforge_rig::{Body, Clip, Diagnostic, Result, Rig, name_list};

use super::candidates::Candidate;
use crate::profile::{MarkedBy, Window};
use crate::settings::{ClipChoice, Rule, Settings};
use study::Study;

/// A stretch of a clip, in seconds.
type Stretch = (f32, f32);

/// What was found in one clip. Its windows point at candidates.
pub(super) struct Finding {
    pub(super) attack: bool,
    pub(super) marked_by: MarkedBy,
    pub(super) windows: Vec<Window>,
    pub(super) warnings: Vec<Diagnostic>,
}

pub(super) struct Finder<'a> {
    pub(super) rig: &'a Rig,
    pub(super) body: &'a Body<'a>,
    pub(super) settings: &'a Settings,
    pub(super) candidates: &'a [Candidate],
}

impl Finder<'_> {
    pub(super) fn find(&self, clip: &Clip) -> Result<Finding> {
        let choice = self.settings.clips.get(&clip.name).cloned().unwrap_or_default();
        let mut warnings = Vec::new();
        let written = if choice.markers.is_empty() { &clip.markers } else { &choice.markers };
        let marked =
            markers::read(written, clip, |name| self.striker_named(name).ok(), &mut warnings);
        let said = (choice.marking().map(|attack| (attack, MarkedBy::User)))
            .or((!marked.is_empty()).then_some((true, MarkedBy::Markers)))
            .or(naming::marking(&clip.name).map(|attack| (attack, MarkedBy::Name)));
        if let Some((false, marked_by)) = said {
            return Ok(Finding { attack: false, marked_by, windows: Vec::new(), warnings });
        }

        let study = Study::new(self, clip);
        let (attack, marked_by) =
            said.unwrap_or_else(|| (proposal::looks_like_an_attack(&study), MarkedBy::Motion));
        let mut windows = Vec::new();
        if !choice.windows.is_empty() {
            windows = self.chosen_windows(clip, &choice)?;
        } else if !marked.is_empty() {
            let unnamed = self.meant_by_unnamed_markers(&choice, &study)?;
            for (striker, (start_s, end_s)) in marked {
                let strikers = striker.as_ref().map_or(&unnamed[..], std::slice::from_ref);
                windows.extend(strikers.iter().map(|&striker| Window { striker, start_s, end_s }));
            }
        } else if attack {
            let strikers =
                self.strikers_for_the_rule(&choice, &study, marked_by == MarkedBy::User)?;
            windows = self.windows_by_rule(clip, &study, &strikers);
            warnings.extend(study.jump_warning());
        }
        if attack && windows.is_empty() {
            warnings.push(Diagnostic::new(
                "no-blow",
                format!("Clip \"{}\" is marked as an attack, but no striker deals a blow in it", clip.name),
                "Name the striker that does, add hit_on and hit_off markers, or mark it as no attack",
            ));
        }
        Ok(Finding { attack, marked_by, windows: merged(windows, 0.0), warnings })
    }

    fn striker_named(&self, name: &str) -> Result<usize> {
        let is_it = |candidate: &Candidate| candidate.may_strike && candidate.name == name;
        self.candidates.iter().position(is_it).ok_or_else(|| {
            let known = self.candidates.iter().filter(|c| c.may_strike).map(|c| c.name.as_str());
            Diagnostic::new(
                "unknown-striker",
                format!("{} has no striker \"{name}\"", self.rig.name),
                format!("Choose among: {}", name_list(known)),
            )
        })
    }

    fn chosen_windows(&self, clip: &Clip, choice: &ClipChoice) -> Result<Vec<Window>> {
        let into_clip = |time_s: f32| time_s.clamp(0.0, clip.duration_s);
        let windows = choice.windows.iter().map(|window| {
            let striker = self.striker_named(&window.striker)?;
            Ok(Window {
                striker,
                start_s: into_clip(window.start_s),
                end_s: into_clip(window.end_s),
            })
        });
        windows.collect()
    }

    /// Markers without a name are for all of the user's strikers, or for the proposal that fits.
    fn meant_by_unnamed_markers(&self, choice: &ClipChoice, study: &Study) -> Result<Vec<usize>> {
        match self.settings.strikers.len() {
            named @ 1.. if choice.strikers.is_empty() => Ok((0..named).collect()),
            _ => self.strikers_for_the_rule(choice, study, true),
        }
    }

    fn strikers_for_the_rule(
        &self,
        choice: &ClipChoice,
        study: &Study,
        insist: bool,
    ) -> Result<Vec<usize>> {
        let named = self.settings.strikers.len();
        if !choice.strikers.is_empty() {
            choice.strikers.iter().map(|name| self.striker_named(name)).collect()
        } else if self.settings.rule == Rule::Speed && named > 0 {
            Ok((0..named).collect())
        } else {
            Ok(study.dealers(insist))
        }
    }

    fn windows_by_rule(&self, clip: &Clip, study: &Study, strikers: &[usize]) -> Vec<Window> {
        let frame_s = clip.frame_rate.recip();
        let lead_in_s = self.settings.lead_in_frames * frame_s;
        let mut windows = Vec::new();
        for &striker in strikers {
            let stretches = match self.settings.rule {
                Rule::Blow => study.motions[striker].windows(self.settings.active_above, lead_in_s),
                Rule::Speed => speed::windows(self, clip, &self.candidates[striker], lead_in_s),
            };
            windows.extend(stretches.into_iter().map(|(start_s, end_s)| Window {
                striker,
                start_s,
                end_s,
            }));
        }
        merged(windows, 0.999 * frame_s)
    }
}

/// Joins a striker's windows that overlap or are less than `gap_s` apart, and orders them all.
fn merged(mut windows: Vec<Window>, gap_s: f32) -> Vec<Window> {
    windows.sort_by(|a, b| a.striker.cmp(&b.striker).then(a.start_s.total_cmp(&b.start_s)));
    windows.dedup_by(|later, kept| {
        let joins = later.striker == kept.striker && later.start_s - kept.end_s < gap_s;
        if joins {
            kept.end_s = kept.end_s.max(later.end_s);
        }
        joins
    });
    windows.sort_by(|a, b| a.start_s.total_cmp(&b.start_s));
    windows
}
