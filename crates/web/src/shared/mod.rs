//! The pages that several kinds of link open.

pub mod battlefield;
pub mod games;
pub mod gazette;
pub mod joining;
pub mod muster;
pub mod replay;
pub mod rules;
pub mod screen;
