mod blockade;
mod clauses;
mod fighting;
mod hooks;
mod landing;
mod stores;
mod voyages;
mod yards;

use std::num::NonZeroU8;

pub use hooks::LISTING;

use super::carrying::Berths;
use super::passage::{Measure, Speed};
use crate::prelude::*;

/// Fleets at sea, which carry troops and food, land on a coast, blockade ports and fight each other.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fleets {
    /// In squares, hexes or links, on a map that has no real lengths.
    #[schemars(title = "A turn's sailing", transform = counts("steps"))]
    #[serde(default = "above_nought::<4>")]
    steps_a_turn: NonZeroU8,
    /// On a map that has them.
    #[schemars(title = "Speed", transform = counts("km an hour"))]
    #[serde(default = "above_nought::<8>")]
    km_an_hour: NonZeroU8,
    /// At that speed, unless the calendar says how long its turns are.
    #[schemars(title = "Time under way in a turn", transform = counts("hours"))]
    #[serde(default = "above_nought::<12>")]
    hours_a_turn: NonZeroU8,
    /// A fleet rolls two dice each turn that it sails, and makes no headway on this or less. With 0 it always does.
    #[schemars(title = "Foul wind on", transform = counts("on the roll").within(0, 11))]
    #[serde(default)]
    foul_wind_on: u8,
    /// On this or less it is caught in a storm. With 0 there are none.
    #[schemars(title = "Storm on", transform = counts("on the roll").within(0, 11))]
    #[serde(default)]
    storm_on: u8,
    /// What every ship loses of its full crew.
    #[schemars(title = "Loss in a storm", transform = percent())]
    #[serde(default = "number::<10>")]
    storm_percent: u8,
    /// Ships with this tag carry troops and food.
    #[schemars(title = "Tag of transports")]
    #[serde(default = "transport")]
    transport_tag: String,
    /// The troops that one transport has room for.
    #[schemars(title = "Berths", transform = counts("units"))]
    #[serde(default = "number::<2>")]
    berths: u8,
    /// The food that it has room for besides, where food is counted.
    #[schemars(title = "Cargo", transform = counts("factors"))]
    #[serde(default = "number::<40>")]
    cargo: u8,
    /// How far from where a fleet lies it can feed an army.
    #[schemars(title = "Feeds armies within", transform = counts("steps"))]
    #[serde(default = "number::<2>")]
    feeds_within: u8,
    /// What it keeps such an army's train at, where food is counted.
    #[schemars(title = "Food in their trains", transform = counts("days"))]
    #[serde(default = "number::<7>")]
    days_in_train: u8,
    /// Added in battle for troops who have landed that turn.
    #[schemars(title = "When landing", transform = modifier())]
    #[serde(default = "minus_one")]
    if_landing: i8,
    /// A fleet slips past a blockade on this or more, with one die. With 7 it never does.
    #[schemars(title = "Runs a blockade on", transform = counts("on the roll").within(1, 7))]
    #[serde(default = "number::<5>")]
    runs_blockade_on: u8,
    /// A ship goes down when it has lost this much of its crew.
    #[schemars(title = "Sinking point", transform = percent())]
    #[serde(default = "number::<50>")]
    sinks_at_percent: u8,
    /// How long a new ship must stay in its port.
    #[schemars(title = "Fitting out", transform = counts("turns"))]
    #[serde(default)]
    turns_to_fit_out: u8,
}

fn number<const N: u8>() -> u8 {
    N
}

fn above_nought<const N: u8>() -> NonZeroU8 {
    const { NonZeroU8::new(N).expect("it is above nought") }
}

fn minus_one() -> i8 {
    -1
}

fn transport() -> String {
    "transport".into()
}

// The keys of its reports, each of which is also a clause.
const VOYAGE: &str = "sea.voyage";
const WEATHER: &str = "sea.weather";
const LANDING: &str = "sea.landing";
const SUPPLY: &str = "sea.supply";
const BLOCKADE: &str = "sea.blockade";
const BATTLE: &str = "sea.battle";
const YARDS: &str = "sea.yards";

/// It counts the turns until a new ship can sail.
const FITTING_OUT: Label = mark!(fitting_out = "fitting out");

fn fleets(world: &World) -> Vec<ForceId> {
    world.forces_where(|force| force.kind == ForceKind::Boats && force.at.is_some())
}

/// Whether a fleet would be safe in harbour there.
fn is_harbour(play: &Play, fleet: ForceId, place: PlaceId) -> bool {
    play.is_friendly(fleet, place) && play.map.is_port(place)
}

impl Fleets {
    fn speed<'a>(&self, map: &'a Map) -> Speed<'a> {
        let (rate, measure) = match map.scale {
            Some(_) => (self.km_an_hour, Measure::Hours(self.hours_a_turn.get())),
            None => (self.steps_a_turn, Measure::Steps),
        };
        Speed { map, rates: [rate.get(); 2], measure }
    }

    fn berths(&self) -> Berths<'_> {
        Berths {
            rule: LANDING,
            sinking: BATTLE,
            transport_tag: &self.transport_tag,
            rides_free_tag: None,
            each: self.berths,
            sinks_at_percent: self.sinks_at_percent,
            leave: |play, force, units| {
                let rest = play.split_off(force, units, play.next_number(play.force(force).side), ForceKind::Troops);
                play.show(play.witnesses(&[force]), rest, &Source::OwnEyes);
            },
        }
    }
}
