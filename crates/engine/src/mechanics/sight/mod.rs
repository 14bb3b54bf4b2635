//! What each seat sees for itself.

pub mod open;
