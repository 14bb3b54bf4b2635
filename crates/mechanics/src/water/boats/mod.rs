mod hooks;
mod sailing;

pub use hooks::LISTING;

use super::carrying::Berths;
use super::passage::{Measure, Speed};
use crate::prelude::*;

/// Boats on the great river: their voyages, their battles, and the troops that they carry.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Boats {
    /// How far boats go in a turn with the current.
    #[schemars(title = "A move downstream", transform = counts("reaches"))]
    reaches_downstream: std::num::NonZeroU8,
    /// How far they go against it, or across.
    #[schemars(title = "A move upstream", transform = counts("reaches"))]
    reaches_upstream: std::num::NonZeroU8,
    /// On a map with real lengths, under a calendar that keeps the hours, they go by this and not by reaches.
    #[schemars(title = "Speed downstream", transform = counts("km an hour"))]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    km_an_hour_downstream: Option<std::num::NonZeroU8>,
    /// The same against the current, or across.
    #[schemars(title = "Speed upstream", transform = counts("km an hour"))]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    km_an_hour_upstream: Option<std::num::NonZeroU8>,
    /// Boats roll these each turn that they move.
    #[schemars(title = "Dice for headway")]
    die: Dice,
    /// On this or less they do not move.
    #[schemars(title = "No headway on", transform = roll_of("die"))]
    no_headway_on: i8,
    /// The same at low water or by night.
    #[schemars(title = "No headway in hard going on", transform = roll_of("die"))]
    no_headway_when_hard_on: i8,
    /// Boats with this tag carry troops.
    #[schemars(title = "Tag of transports")]
    transport_tag: String,
    /// Units with this tag take no room aboard.
    #[schemars(title = "Tag of those who ride free")]
    rides_free_tag: String,
    /// Units with this tag fight boats from the bank.
    #[schemars(title = "Tag of batteries")]
    battery_tag: String,
    /// A boat goes down when it has lost this much of its crew.
    #[schemars(title = "Sinking point", transform = percent())]
    sinks_at_percent: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct River {
    is_low: bool,
}

#[typetag::serde(name = "river.boats")]
impl Part for River {}

const LOW: Term = term!(low = "low");
const LEVELS: &[Term] = &[term!(normal = "normal"), LOW];

const SET_RIVER: Verb = Verb {
    key: "river",
    label: "Set the state of the river",
    phrases: &["the? river is #"],
    slots: &[Slot::new("The river is", SlotKind::Choice(LEVELS))],
    effect: Effect::Immediate,
    when: "at any time",
    help: "At low water boats more often make no headway. Everyone is told.",
};

impl Boats {
    fn speed<'a>(&self, theatre: &'a Theatre) -> Speed<'a> {
        let is_measured = theatre.map.scale.is_some() && theatre.dates.first().is_some_and(|date| date.hours.is_some());
        let (rates, measure) = match self.km_an_hour_downstream.zip(self.km_an_hour_upstream) {
            Some((down, up)) if is_measured => ([down, up], Measure::Hours(1)),
            _ => ([self.reaches_downstream, self.reaches_upstream], Measure::Links),
        };
        Speed { map: &theatre.map, rates: rates.map(Into::into), measure }
    }

    fn berths(&self) -> Berths<'_> {
        Berths {
            rule: "river.transport",
            sinking: "river.battle",
            transport_tag: &self.transport_tag,
            rides_free_tag: Some(&self.rides_free_tag),
            each: 1,
            sinks_at_percent: self.sinks_at_percent,
            leave: |play, force, units| play.split(force, units),
        }
    }
}
