//! How a garrisoned place is taken.

pub mod die_roll;
pub mod starvation;
