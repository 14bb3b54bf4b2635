//! How letters get from one seat to another.

pub mod diced;
