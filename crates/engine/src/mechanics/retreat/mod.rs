//! Where a beaten force goes.

pub mod away;
pub mod or_surrender;
pub mod toward_base;
