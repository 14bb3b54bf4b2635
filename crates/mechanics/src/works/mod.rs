//! What can be built on the map.

pub mod demolition;
pub mod entrenchment;
pub mod fortification;
pub mod pontoons;
pub mod walls;
