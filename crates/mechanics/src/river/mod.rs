//! What travels by water.

pub mod boats;
