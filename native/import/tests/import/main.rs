//! The importers, through their public functions.

mod samples;
mod support;
