//! The true world, the turn, the dice, and what a mechanic is.
//!
//! The engine is pure: it has no clock, no I/O, no floats and no hash order. A [`Command`] goes into a [`Game`], and
//! an [`Outcome`] comes out. It names no mechanic and no rulebook.
//!
//! This crate is internal to Galloper and may change in any release.

mod agenda;
mod audience;
mod clause;
mod dice;
mod event;
mod game;
pub mod library;
mod mechanic;
pub mod provision;

mod offers;
mod play;
mod prospect;
mod rulebook;
mod scenario;
mod toll;
pub mod world;

pub use agenda::{Cue, Moment, Step, Stride};
pub use audience::{Audience, Seats};
pub use clause::Clause;
pub use dice::{Dice, DiceStream, Roller, Seed};
pub use event::{Event, Outcome};
pub use game::{Command, Game, RealTime, State, Wait};
pub use mechanic::{InForce, Listing, Mechanic, Origin, Play, Regrouping, Rulebook, Setup};
pub use offers::Offers;
pub use prospect::{Arrival, Errand, Progress, Prospect};
pub use provision::Provision;
pub use rulebook::{Guide, Ingredient, Setting, SettingFault};
pub use scenario::{Scenario, StartingForce, StartingUnit};
pub use toll::Toll;
