//! Hit from the outside: baking, the runtime, and the figures that are promised for both.

mod accuracy;
mod arena;
mod characters;
mod contacts;
mod errors;
mod fitting;
mod motion;
mod queries;
mod rigs;
mod rollback;
mod scale;
mod swings;
mod targets;
mod windows;
