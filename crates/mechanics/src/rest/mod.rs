//! When the armies stop campaigning, to collect their money and spend it.

pub mod periodic;
