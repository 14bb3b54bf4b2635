//! What one side may allow another.

pub mod coalitions;
pub mod grants;
