//! Money and what it buys.

pub mod boredom;
pub mod command_points;
pub mod mercenaries;
pub mod recruiting;
pub mod spies;
pub mod taxes;
