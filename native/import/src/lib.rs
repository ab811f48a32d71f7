//! Internal to RigForge.
