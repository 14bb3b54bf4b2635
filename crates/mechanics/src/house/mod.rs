//! The umpire's own counters and rules, which are data and not code.
//!
//! A rule runs once for each of its subjects at its moment. No effect is a moment, so one rule sets another off only by
//! naming it, and all that a rule does at one moment is paid for from one store of fuel.

mod amending;
pub(crate) mod changes;
mod choices;
mod cookbook;
mod counters;
mod effects;
mod hooks;
mod language;
mod moments;
mod orders;
mod pending;
mod reckoning;
mod showing;
mod tally;
mod wording;

pub use changes::Reader;
pub use cookbook::{Recipe, cookbook};
pub use hooks::LISTING;
pub use language::*;
pub use tally::{Reading, Readings};
