//! How letters get from one seat to another.

pub mod couriers;
pub mod diced;
pub mod instant;
