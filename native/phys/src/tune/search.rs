//! An evolution strategy with restarts: contacts make the cost too rugged for gradients.
//!
//! It is MA-ES, from Beyer and Sendhoff, "Simplify Your Covariance Matrix Adaptation Evolution
//! Strategy" (2017), which needs no decomposition of its matrix.

use std::f32::consts::TAU;

use oorandom::Rand32;

use super::knob::Knob;

/// The first descent stays near the untuned values. The later ones look everywhere.
const FIRST_SPREAD: f32 = 0.15;
const LATER_SPREAD: f32 = 0.35;
/// A descent ends after this many generations that fail to lower its cost by `GAIN`.
const PATIENCE: usize = 12;
const GAIN: f32 = 0.02;

/// Hands out places for the knobs, and is told the cost of each.
#[derive(Clone, Debug)]
pub(super) struct Search {
    travels: Vec<(f32, f32)>,
    random: Rand32,
    budget: usize,
    spent: usize,
    descent: Descent,
    /// What made the candidate that is out.
    noise: Vec<f32>,
}

#[derive(Clone, Debug)]
struct Descent {
    mean: Vec<f32>,
    spread: f32,
    /// By rows. It turns round noise into steps along the valley.
    shape: Vec<Vec<f32>>,
    /// The fading sum of the noise that won.
    trend: Vec<f32>,
    generation: Vec<(f32, Vec<f32>)>,
    lowest_cost: f32,
    generations_in_vain: usize,
}

impl Search {
    pub(super) fn new(knobs: &[Knob], budget: usize) -> Self {
        Self::within(knobs.iter().map(Knob::travel).collect(), budget)
    }

    fn within(travels: Vec<(f32, f32)>, budget: usize) -> Self {
        let descent = Descent::new(vec![0.0; travels.len()], FIRST_SPREAD);
        Self { travels, random: Rand32::new(0), budget, spent: 0, descent, noise: Vec::new() }
    }

    pub(super) fn progress(&self) -> f32 {
        self.spent as f32 / self.budget.max(1) as f32
    }

    /// `None` once the budget is spent.
    pub(super) fn ask(&mut self) -> Option<Vec<f32>> {
        if self.spent == self.budget {
            return None;
        }
        self.noise = self.travels.iter().map(|_| gaussian(&mut self.random)).collect();
        let place = self.descent.step(&self.noise).into_iter().zip(&self.travels);
        Some(place.map(|(at, &travel)| reflected(at, travel)).collect())
    }

    pub(super) fn tell(&mut self, cost: f32) {
        self.spent += 1;
        self.descent.learn(cost, std::mem::take(&mut self.noise));
        if self.descent.generations_in_vain >= PATIENCE {
            let anywhere =
                |&(low, high): &(f32, f32)| low + (high - low) * self.random.rand_float();
            let mean = self.travels.iter().map(anywhere).map(|at| at / 2.0).collect();
            self.descent = Descent::new(mean, LATER_SPREAD);
        }
    }
}

impl Descent {
    fn new(mean: Vec<f32>, spread: f32) -> Self {
        let count = mean.len();
        let row = |row| (0..count).map(|column| f32::from(row == column)).collect();
        Self {
            mean,
            spread,
            shape: (0..count).map(row).collect(),
            trend: vec![0.0; count],
            generation: Vec::new(),
            lowest_cost: f32::INFINITY,
            generations_in_vain: 0,
        }
    }

    fn step(&self, noise: &[f32]) -> Vec<f32> {
        let rows = self.shape.iter().zip(&self.mean);
        rows.map(|(row, mean)| mean + self.spread * dot(row, noise)).collect()
    }

    fn learn(&mut self, cost: f32, noise: Vec<f32>) {
        self.generation.push((cost, noise));
        let count = self.mean.len() as f32;
        if self.generation.len() < 4 + (3.0 * libm::logf(count)) as usize {
            return;
        }
        let mut winners = std::mem::take(&mut self.generation);
        winners.sort_by(|a, b| a.0.total_cmp(&b.0));
        winners.truncate(winners.len() / 2);
        self.generations_in_vain += 1;
        if winners[0].0 < self.lowest_cost * (1.0 - GAIN) {
            (self.lowest_cost, self.generations_in_vain) = (winners[0].0, 0);
        }

        let parents = winners.len() as f32;
        let merit = |rank: usize| libm::logf((parents + 0.5) / (rank + 1) as f32);
        let total: f32 = (0..winners.len()).map(merit).sum();
        let weights = Vec::from_iter((0..winners.len()).map(|rank| merit(rank) / total));
        let effective = dot(&weights, &weights).recip();
        let fading = (effective + 2.0) / (effective + count + 5.0);
        let trend_rate = 2.0 / ((count + 1.3).powi(2) + effective);
        let winner_rate = (2.0 * (effective + effective.recip() - 2.0)
            / ((count + 2.0).powi(2) + effective))
            .min(1.0 - trend_rate);

        let weighted = || winners.iter().map(|(_, noise)| noise).zip(&weights);
        let mean_noise = Vec::from_iter(
            (0..self.mean.len()).map(|knob| weighted().map(|(noise, w)| noise[knob] * w).sum()),
        );
        self.mean = self.step(&mean_noise);
        for (trend, noise) in self.trend.iter_mut().zip(&mean_noise) {
            *trend = (1.0 - fading) * *trend + (effective * fading * (2.0 - fading)).sqrt() * noise;
        }
        let lessons = weighted().map(|(noise, weight)| (noise, winner_rate * weight));
        let lessons = Vec::from_iter(lessons.chain([(&self.trend, trend_rate)]));
        for row in &mut self.shape {
            let before = row.clone();
            for &(direction, rate) in &lessons {
                let along = dot(&before, direction);
                for ((cell, old), part) in row.iter_mut().zip(&before).zip(direction) {
                    *cell += rate / 2.0 * (along * part - old);
                }
            }
        }
        let growth = libm::expf(fading / 2.0 * (dot(&self.trend, &self.trend) / count - 1.0));
        self.spread = (self.spread * growth).min(1.0);
    }
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Box and Muller's.
fn gaussian(random: &mut Rand32) -> f32 {
    (-2.0 * libm::logf(1.0 - random.rand_float())).sqrt() * libm::cosf(TAU * random.rand_float())
}

/// Folded back at the bounds, so that no part of the space is flat.
fn reflected(at: f32, (low, high): (f32, f32)) -> f32 {
    let width = high - low;
    high - ((at - low).rem_euclid(2.0 * width) - width).abs()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_follows_a_narrow_slanted_valley_within_its_bounds_and_its_budget() {
        let travels = vec![(-1.0, 1.0), (0.0, 1.0), (-1.0, 1.0)];
        let mut search = Search::within(travels.clone(), 600);
        let (mut lowest, mut runs) = (f32::MAX, 0);
        while let Some(at) = search.ask() {
            assert!(at.iter().zip(&travels).all(|(at, (low, high))| (low..=high).contains(&at)));
            let cost = 100.0 * (at[0] + at[1]).powi(2) + (at[1] - 0.7).powi(2) + at[2].powi(2);
            search.tell(cost);
            (lowest, runs) = (lowest.min(cost), runs + 1);
        }
        assert!(lowest < 1e-4, "{lowest}");
        assert_eq!(runs, 600);
    }
}
