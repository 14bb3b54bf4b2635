//! Missiles, between the moves and the melees.

pub mod bows;
