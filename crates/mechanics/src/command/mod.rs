//! Who commands what.

pub mod armies;
pub mod chain;
pub mod detachments;
mod passing_over;
