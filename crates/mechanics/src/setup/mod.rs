//! What is settled before armies take the field.

pub mod muster;
pub mod picks;
