//! The true world, the turn, the dice and the library of mechanics.
//!
//! The engine is pure: it has no clock, no I/O, no floats and no hash order. A [`Command`] goes into a [`Game`], and
//! an [`Outcome`] comes out. It knows mechanics, but no rulebook.
//!
//! This crate is internal to Galloper and may change in any release.

mod advice;
mod agenda;
mod dice;
mod event;
mod game;
pub mod house;
pub mod library;
mod mechanic;
mod mechanics;
mod offers;
mod play;
mod rulebook;
mod scenario;
pub mod world;

pub use advice::Advice;
pub use dice::{Cup, Dice, Seed};
pub use event::{Audience, Event, Outcome, Seats};
pub use game::{Chime, Command, Game, State, Wait};
pub use mechanics::AnyMechanic;
pub use rulebook::{Clause, Guide, Ingredient, Rulebook, Setting, SettingFault};
pub use scenario::{Scenario, Setup, StartingForce, StartingUnit};
