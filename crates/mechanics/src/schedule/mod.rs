//! How real days pass.

pub mod weekly;
