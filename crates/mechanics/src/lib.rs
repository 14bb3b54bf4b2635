//! The library of mechanics: a folder for each concern, and a module for each mechanic.
//!
//! This crate is internal to Galloper and may change in any release.

mod actions;
mod aftermath;
mod battle;
mod calendar;
mod command;
mod common;
mod contact;
mod economy;
mod ground;
pub mod house;
mod league;
mod movement;
mod news;
mod notes;
pub mod players;
mod post;
mod prelude;
pub mod provision;
mod quarters;
mod removal;
mod rest;
mod retreat;
pub mod rosters;
mod schedule;
mod sequence;
mod setup;
mod shooting;
mod siege;
mod sight;
mod supply;
mod surprise;
mod tactics;
mod treaties;
mod umpire;
pub mod veterans;
mod victory;
mod water;
mod weather;
mod works;

pub use common::stands::Stacked;
pub use ground::diced::DicedGround;
pub use league::challenges;

pub use supply::factors::larder::{days_of_food, stock};

use galloper_engine::Listing;
use galloper_engine::library::Library;

/// In the order in which they act.
const LISTINGS: &[&Listing] = &[
    &calendar::seasons::LISTING,
    &calendar::day_parts::LISTING,
    &calendar::hours::LISTING,
    &calendar::weeks::LISTING,
    &calendar::numbered::LISTING,
    &rest::periodic::LISTING,
    &weather::daily::LISTING,
    &schedule::weekly::LISTING,
    &post::diced::LISTING,
    &post::couriers::LISTING,
    &post::instant::LISTING,
    &setup::muster::LISTING,
    &setup::picks::LISTING,
    &treaties::grants::LISTING,
    &treaties::coalitions::LISTING,
    &actions::queued::LISTING,
    &command::armies::LISTING,
    &water::boats::LISTING,
    &water::fleets::LISTING,
    &movement::marches::LISTING,
    &movement::by_link::LISTING,
    &movement::allowance::LISTING,
    &movement::timed::LISTING,
    &movement::hourly::LISTING,
    &movement::stacks::LISTING,
    &sequence::turn_about::LISTING,
    &sequence::day_by_day::LISTING,
    &sequence::by_receipt::LISTING,
    &sequence::together::LISTING,
    &sequence::rounds::LISTING,
    &contact::meeting::LISTING,
    &contact::invasion::LISTING,
    &contact::zones::LISTING,
    &contact::oblongs::LISTING,
    &shooting::bows::LISTING,
    &contact::melee::LISTING,
    &removal::markers::LISTING,
    &works::walls::LISTING,
    &tactics::rearguard::LISTING,
    &tactics::guns::LISTING,
    &tactics::pursuit::LISTING,
    &tactics::second_day::LISTING,
    &battle::table::LISTING,
    &league::challenges::LISTING,
    &league::points::LISTING,
    &league::boons::LISTING,
    &ground::diced::LISTING,
    &ground::oblong::LISTING,
    &surprise::opposed_rolls::LISTING,
    &sight::scouting::LISTING,
    &sight::range::LISTING,
    &works::entrenchment::LISTING,
    &works::demolition::LISTING,
    &works::pontoons::LISTING,
    &rosters::kept::LISTING,
    &veterans::honours::LISTING,
    &veterans::scars::LISTING,
    &aftermath::rest::LISTING,
    &aftermath::recovery_rolls::LISTING,
    &retreat::toward_base::LISTING,
    &retreat::or_surrender::LISTING,
    &retreat::away::LISTING,
    &siege::starvation::LISTING,
    &siege::die_roll::LISTING,
    &supply::trace::LISTING,
    &supply::train_or_forage::LISTING,
    &supply::factors::LISTING,
    &supply::chain::LISTING,
    &aftermath::hospitals::LISTING,
    &economy::command_points::LISTING,
    &quarters::march_home::LISTING,
    &economy::boredom::LISTING,
    &economy::taxes::LISTING,
    &economy::recruiting::LISTING,
    &economy::spies::LISTING,
    &works::fortification::LISTING,
    &economy::mercenaries::LISTING,
    &command::chain::LISTING,
    &command::detachments::LISTING,
    &news::spreading::LISTING,
    &notes::pins::LISTING,
    &victory::key_town::LISTING,
    &victory::holdings::LISTING,
    &victory::worth::LISTING,
    &victory::alliances::LISTING,
    &victory::table::LISTING,
    &sight::by_province::LISTING,
    &victory::key_place::LISTING,
    &sight::screen::LISTING,
    &sight::open::LISTING,
    // It may bring the next into force, and so stands before it, where that does not move it.
    &house::changes::LISTING,
    &house::LISTING,
    &players::joining::LISTING,
    // A house rule sees what a side has before it is taken away.
    &players::leaving::LISTING,
    &umpire::thread::LISTING,
    &umpire::forces::LISTING,
    &umpire::holdings::LISTING,
    &umpire::officers::LISTING,
    &umpire::places::LISTING,
    &umpire::seats::LISTING,
    &umpire::numbers::LISTING,
    &umpire::mail::LISTING,
    &umpire::ending::LISTING,
];

inventory::submit! {
    Library {
        listings: LISTINGS,
        required: &["calendar", "sequence", "movement", "contact", "sight"],
        lists: &["setup", "treaties", "command", "economy", "works", "tactics", "league", "veterans", "players"],
    }
}
