//! What one side may allow another.

pub mod grants;
