//! Who commands what.

pub mod chain;
pub mod detachments;
