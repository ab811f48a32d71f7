//! Reading, reviewing and judging passports, on scenes whose motion is written down by formula.

mod check;
mod limits;
mod reading;
mod review;
mod scene;
