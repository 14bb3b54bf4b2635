//! What becomes of a battle's casualties.

pub mod recovery_rolls;
pub mod rest;
