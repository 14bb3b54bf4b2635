//! What happens when a force steps onto ground that may be held against it.

pub mod invasion;
pub mod meeting;
pub mod melee;
pub mod oblongs;
pub mod zones;
