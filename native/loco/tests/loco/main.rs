//! Loco, from outside: on the embedded fighter, and on real characters where they are at hand.

mod clips;
mod fill;
mod game;
mod lock;
mod mover;
mod slide;
mod stored;
mod support;
