//! Tables of numbers at 16 bits each, which is finer than any screen and a fifth of their text.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;

/// A number is its column's `low`, plus its column's `step` times its own 16 bits.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Packed {
    low: Vec<f32>,
    step: Vec<f32>,
    /// Row after row, little-endian, in base64.
    bits: String,
}

impl Packed {
    /// Columns of whole numbers, such as indices, stay exact. NaN and infinity become `low`.
    pub(super) fn new<const WIDTH: usize>(rows: impl IntoIterator<Item = [f32; WIDTH]>) -> Self {
        let rows = Vec::from_iter(rows);
        let scales: [(f32, f32); WIDTH] =
            std::array::from_fn(|column| low_and_step(rows.iter().map(|row| row[column])));
        let numbers = rows.iter().flat_map(|row| row.iter().zip(scales));
        let bytes = numbers.flat_map(|(number, (low, step))| {
            let steps = if number.is_finite() { (number - low) / step } else { 0.0 };
            (steps.round() as u16).to_le_bytes()
        });
        let (low, step) = scales.into_iter().unzip();
        Self { low, step, bits: STANDARD.encode(Vec::from_iter(bytes)) }
    }
}

fn low_and_step(column: impl Iterator<Item = f32> + Clone) -> (f32, f32) {
    const MOST_STEPS: f32 = u16::MAX as f32;
    let mut finite = column.filter(|number| number.is_finite());
    let low = finite.clone().reduce(f32::min).unwrap_or(0.0);
    let range = finite.clone().fold(low, f32::max) - low;
    let is_whole = range <= MOST_STEPS && finite.all(|number| number.fract() == 0.0);
    (low, if is_whole { 1.0 } else { range / MOST_STEPS })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indices_stay_exact_and_lengths_keep_their_millimetres() {
        let rows = [[7.0, -1.2345], [60_000.0, 20.5], [8.0, f32::NAN], [9.0, 0.001]];
        let Packed { low, step, bits } = Packed::new(rows);
        let bytes = STANDARD.decode(bits).unwrap();
        let number = |row: usize, column: usize| {
            let steps = u16::from_le_bytes(bytes.as_chunks().0[2 * row + column]);
            low[column] + step[column] * f32::from(steps)
        };
        assert_eq!([0, 1, 2, 3].map(|row| number(row, 0)), [7.0, 60_000.0, 8.0, 9.0]);
        assert!([0, 1, 3].iter().all(|&row| (number(row, 1) - rows[row][1]).abs() < 2e-4));
        assert_eq!(number(2, 1), -1.2345);
    }
}
