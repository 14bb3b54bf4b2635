//! When the campaign ends, and who has won.

pub mod holdings;
pub mod key_town;
