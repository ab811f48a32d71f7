//! Minimising a cost that has no gradient.

/// Compass search: steps along each of `freedoms` while that helps, then halves the step.
pub(super) fn minimise<T: Copy>(
    start: T,
    freedoms: usize,
    steps: std::ops::RangeInclusive<f32>,
    nudged: impl Fn(T, usize, f32) -> T,
    cost: impl Fn(&T) -> f32,
) -> T {
    const MOST_ROUNDS: usize = 60;
    let (mut best, mut least) = (start, cost(&start));
    let mut step = *steps.end();
    for _ in 0..MOST_ROUNDS {
        let before = least;
        for freedom in 0..freedoms {
            for way in [step, -step] {
                let tried = nudged(best, freedom, way);
                let cost = cost(&tried);
                if cost < least {
                    (best, least) = (tried, cost);
                    break;
                }
            }
        }
        if least > 0.999 * before {
            step /= 2.0;
        }
        if step < *steps.start() {
            break;
        }
    }
    best
}
