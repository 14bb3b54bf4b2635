//! The running of a rule. Each effect is reported only to those who can see what it changed.

mod careers;
mod dice;
mod ending;
mod ground;
mod numbers;
mod reporting;
mod running;
mod stages;
mod troops;

pub use ending::end_the_campaign;
pub use running::Running;
