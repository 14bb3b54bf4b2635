//! What the turns are called, and what kind of turn each is.

pub mod day_parts;
pub mod hours;
pub mod numbered;
pub mod seasons;
pub mod weeks;
