//! Baking and the runtime, from the outside. What needs a simulator is tested beside PhysX.

mod actor;
mod bodies;
mod judging;
mod limits;
mod rigs;
mod runtime;
mod support;
