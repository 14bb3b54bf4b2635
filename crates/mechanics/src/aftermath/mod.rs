//! What becomes of a battle's casualties.

pub mod hospitals;
pub mod recovery_rolls;
pub mod rest;
