//! Money and what it buys.

pub mod boredom;
pub mod mercenaries;
pub mod recruiting;
pub mod spies;
pub mod taxes;
