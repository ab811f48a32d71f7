//! The importers, through their public functions.

mod bad_files;
mod formats;
mod gltf;
mod joining;
mod samples;
mod saved_files;
mod support;
