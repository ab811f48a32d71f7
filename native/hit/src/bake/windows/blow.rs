//! The blow rule: a striker is live in the strokes that carry it out towards an opponent.
//!
//! Speed alone cannot tell a blow from a wind-up or a retraction, which are often faster. Their
//! direction can. The tip's motion relative to the hips is cut into strokes at its slow moments,
//! and a stroke counts by how hard it drives the tip outwards and ahead, near its full extension.

use std::ops::Range;

use glam::Vec3;

use super::Stretch;

/// How much being ahead counts beside being far out. Below 1, so that a blow backwards counts too.
const AHEAD: f32 = 0.6;
/// How much motion that neither advances nor retreats counts: a spin, a level sweep.
const SWEEP: f32 = 0.25;
/// Speeds are averaged over this long, which irons out keys and the noise of motion capture.
const SMOOTHING_S: f32 = 1.0 / 40.0;
/// A dip to this share of the peaks on both sides ends a stroke.
const DIP: f32 = 0.55;
/// A blow has at least these shares of the drive and advance of the best stroke within `NEAR_S`,
/// and of the drive and top speed of the best in the clip, which may be minutes of capture.
const LEAST_DRIVE: f32 = 0.35;
const LEAST_ADVANCE: f32 = 0.5;
const NEAR_S: f32 = 1.2;
const LEAST_DRIVE_OVERALL: f32 = 0.15;
const LEAST_SPEED: f32 = 0.55;
/// A blow follows its wind-up within this time.
const WIND_UP_PAUSE_S: f32 = 0.3;
/// A stroke that gains this share of its way in extension is a thrust. It is live from
/// `THRUST_OPENS` of that gain, before which it is still drawn in, to `THRUST_LANDS`.
const THRUST: f32 = 0.35;
const THRUST_OPENS: f32 = 0.3;
const THRUST_LANDS: f32 = 0.95;

/// One sample of a striker's tip.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    pub(super) time_s: f32,
    /// With the hips' place on the ground taken out, and so the root's travel.
    pub(super) tip: Vec3,
    /// The level direction in which an opponent would stand.
    pub(super) ahead: Vec3,
    /// Whether the step to the next sample is a jump in the data.
    pub(super) jumps: bool,
}

impl Moment {
    pub(super) fn extension(&self) -> f32 {
        self.tip.with_y(0.0).length()
    }

    fn forwardness(&self, ahead: Vec3) -> f32 {
        self.extension() + AHEAD * self.tip.dot(ahead)
    }
}

/// Motion from one slow moment to the next.
#[derive(Clone, Debug)]
pub(super) struct Stroke {
    pub(super) samples: Range<usize>,
    pub(super) top_speed_mps: f32,
    /// In m²/s: speed times the way gained, weighted towards full extension.
    pub(super) drive: f32,
    /// The way gained outwards and ahead.
    pub(super) advance_m: f32,
    /// The sample at which it is farthest out and ahead.
    pub(super) apex: usize,
    /// Whether it is a foot's, and ends raised and far out.
    pub(super) is_kick: bool,
}

/// A striker's tip through one clip.
#[derive(Clone, Debug)]
pub(super) struct TipMotion {
    pub(super) moments: Vec<Moment>,
    pub(super) speeds_mps: Vec<f32>,
    pub(super) strokes: Vec<Stroke>,
}

impl TipMotion {
    /// `moments` are evenly spaced, and at least two.
    pub(super) fn new(moments: Vec<Moment>) -> Self {
        let sample_s = moments[1].time_s;
        let reach = ((0.5 * SMOOTHING_S / sample_s).round() as usize).clamp(1, moments.len());
        let rates = |sample: usize| {
            let near =
                &moments[sample.saturating_sub(reach)..(sample + reach + 1).min(moments.len())];
            let (mut way, mut gain) = (Vec3::ZERO, 0.0);
            for pair in near.windows(2).filter(|pair| !pair[0].jumps) {
                way += pair[1].tip - pair[0].tip;
                gain += pair[1].forwardness(pair[0].ahead) - pair[0].forwardness(pair[0].ahead);
            }
            let time_s = ((near.len() - 1) as f32 * sample_s).max(f32::MIN_POSITIVE);
            // In whole cm/s, so that rounding noise does not choose where a pause ends.
            ((100.0 * way.length() / time_s).round() / 100.0, gain / time_s)
        };
        let (speeds_mps, gains_mps): (Vec<f32>, Vec<f32>) = (0..moments.len()).map(rates).unzip();

        let forward: Vec<f32> = moments.iter().map(|m| m.forwardness(m.ahead)).collect();
        let (nearest, farthest) = (least(&forward), most(&forward));
        let drive = |sample: usize| {
            let level = (forward[sample] - nearest) / (farthest - nearest).max(f32::MIN_POSITIVE);
            let onwards = (gains_mps[sample] + SWEEP * speeds_mps[sample]).max(0.0);
            speeds_mps[sample] * onwards * level * level * sample_s
        };
        let stroke = |samples: Range<usize>| {
            let apex = samples.clone().max_by(|&a, &b| forward[a].total_cmp(&forward[b]));
            let apex = apex.unwrap_or(samples.start);
            Stroke {
                top_speed_mps: most(&speeds_mps[samples.clone()]),
                drive: samples.clone().map(drive).sum(),
                advance_m: forward[apex] - least(&forward[samples.start..=apex]),
                apex,
                is_kick: false,
                samples,
            }
        };
        let strokes = cut_at_dips(&speeds_mps).into_iter().map(stroke).collect();
        Self { moments, speeds_mps, strokes }
    }

    /// The stroke with the most drive, unless the tip hardly moves.
    pub(super) fn main_blow(&self) -> Option<&Stroke> {
        let moving = self.strokes.iter().filter(|stroke| stroke.drive > 1e-4);
        moving.max_by(|a, b| a.drive.total_cmp(&b.drive))
    }

    /// Whether a stroke holds its own beside the main blow, and beside the best one near it in time.
    fn is_blow(&self, index: usize, main: &Stroke) -> bool {
        let stroke = &self.strokes[index];
        let later_s =
            |other: &Stroke| self.moments[other.apex].time_s - self.moments[stroke.apex].time_s;
        let first = self.strokes.partition_point(|other| later_s(other) < -NEAR_S);
        let near = self.strokes[first..].iter().take_while(|other| later_s(other) <= NEAR_S);
        let best = near.max_by(|a, b| a.drive.total_cmp(&b.drive)).unwrap_or(stroke);
        stroke.drive >= (LEAST_DRIVE * best.drive).max(LEAST_DRIVE_OVERALL * main.drive)
            && stroke.top_speed_mps >= LEAST_SPEED * main.top_speed_mps
            && stroke.advance_m >= LEAST_ADVANCE * best.advance_m
            && !self.winds_up(stroke, &self.strokes[index + 1..])
    }

    /// Whether a stronger stroke follows soon, and this one draws back for it: away from the
    /// opponent, or across the body at less than its reach.
    fn winds_up(&self, stroke: &Stroke, later: &[Stroke]) -> bool {
        let ends = |stroke: &Stroke| {
            [stroke.samples.start, stroke.samples.end - 1].map(|i| self.moments[i])
        };
        let direction =
            |stroke: &Stroke| (ends(stroke)[1].tip - ends(stroke)[0].tip).normalize_or_zero();
        let reach = |stroke: &Stroke| {
            self.moments[stroke.apex].forwardness(self.moments[stroke.apex].ahead)
        };
        let [first, last] = ends(stroke);
        let soon =
            later.iter().take_while(|next| ends(next)[0].time_s - last.time_s < WIND_UP_PAUSE_S);
        soon.filter(|next| next.drive > stroke.drive).any(|next| {
            let is_reversed = direction(stroke).dot(direction(next)) < -0.3;
            direction(stroke).dot(first.ahead) < -0.3
                || (is_reversed && reach(stroke) < 0.9 * reach(next))
        })
    }

    /// A window for each blow.
    pub(super) fn windows(&self, active_above: f32, lead_in_s: f32) -> Vec<Stretch> {
        let Some(main) = self.main_blow() else { return Vec::new() };
        let mut windows: Vec<Stretch> = Vec::new();
        for (index, stroke) in self.strokes.iter().enumerate() {
            if self.is_blow(index, main) {
                let (first, last) = self.live_samples(stroke, active_above);
                // The lead-in stops short of the stroke before, which is the wind-up.
                let earliest_s = self.moments[stroke.samples.start].time_s;
                let start_s = (self.moments[first].time_s - lead_in_s).max(earliest_s);
                windows.push((start_s, self.moments[last].time_s));
            } else if let (Some(window), Some(blow)) =
                (windows.last_mut(), self.strokes[..index].last())
                && self.is_blow(index - 1, main)
                && self.follows_through(blow, stroke)
            {
                window.1 = self.moments[self.live_samples(stroke, active_above).1].time_s;
            }
        }
        windows
    }

    /// The first and the last sample at which a stroke is live.
    fn live_samples(&self, stroke: &Stroke, active_above: f32) -> (usize, usize) {
        let is_fast =
            |&sample: &usize| self.speeds_mps[sample] >= active_above * stroke.top_speed_mps;
        let mut fast = stroke.samples.clone().filter(is_fast);
        let first = fast.next().unwrap_or(stroke.apex);
        let last = fast.next_back().unwrap_or(first);

        let extension = |sample: usize| self.moments[sample].extension();
        let by_extension = |&a: &usize, &b: &usize| extension(a).total_cmp(&extension(b));
        let drawn_in = (stroke.samples.start..=stroke.apex).min_by(by_extension).unwrap_or(first);
        let gain = extension(stroke.apex) - extension(drawn_in);
        let way =
            self.speeds_mps[stroke.samples.clone()].iter().sum::<f32>() * self.moments[1].time_s;
        if gain <= THRUST * way {
            return (first, last);
        }
        let reaches = |share: f32| {
            let is_there =
                |&sample: &usize| extension(sample) >= extension(drawn_in) + share * gain;
            (drawn_in..stroke.apex).find(is_there).unwrap_or(stroke.apex)
        };
        let end = last.max(reaches(THRUST_LANDS));
        (first.max(reaches(THRUST_OPENS)).min(end), end)
    }

    /// Whether `next` sweeps on from `blow`, as fast and as far out, rather than drawing back.
    fn follows_through(&self, blow: &Stroke, next: &Stroke) -> bool {
        let is_fast = |&sample: &usize| self.speeds_mps[sample] >= 0.9 * next.top_speed_mps;
        let pause_mps = self.speeds_mps[next.samples.start];
        let out = |sample: usize| self.moments[sample].extension();
        next.top_speed_mps >= 0.85 * blow.top_speed_mps
            && pause_mps >= 0.15 * blow.top_speed_mps
            && next
                .samples
                .clone()
                .find(is_fast)
                .is_some_and(|fastest| out(fastest) >= 0.85 * out(blow.apex))
    }
}

fn cut_at_dips(speeds: &[f32]) -> Vec<Range<usize>> {
    let mut strokes = Vec::new();
    let (mut start, mut peak, mut valley) = (0, 0, 0);
    for (sample, &speed) in speeds.iter().enumerate() {
        if speeds[valley] < DIP * speeds[peak].min(speed) {
            strokes.push(start..valley);
            (start, peak, valley) = (valley, sample, sample);
        } else if speed > speeds[peak] {
            (peak, valley) = (sample, sample);
        } else if speed <= speeds[valley] {
            valley = sample;
        }
    }
    strokes.push(start..speeds.len());
    strokes
}

fn least(values: &[f32]) -> f32 {
    values.iter().copied().fold(f32::MAX, f32::min)
}

fn most(values: &[f32]) -> f32 {
    values.iter().copied().fold(f32::MIN, f32::max)
}
