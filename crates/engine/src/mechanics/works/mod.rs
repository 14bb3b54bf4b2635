//! What can be built on the map.

pub mod fortification;
