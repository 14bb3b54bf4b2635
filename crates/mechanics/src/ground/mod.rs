//! How the table is laid out for a battle.

pub mod diced;
pub mod from_the_map;
pub mod landscape;
pub mod oblong;
