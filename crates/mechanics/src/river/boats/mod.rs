mod carrying;
mod hooks;
mod sailing;

pub use hooks::LISTING;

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

const SAIL: Verb = Verb {
    key: "sail",
    label: "Sail",
    phrases: &["@at sails|steams to #"],
    slots: &[Slot::new("To", SlotKind::Place)],
    effect: Effect::Queues(Takes::AnyTurn),
    when: "for boats",
    help: "Faster downstream than up, by day and night. They stop for troops who are getting on or off.",
};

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
    /// A turn's sailing, in the units of [`cost`](Self::cost).
    fn allowance(&self) -> u32 {
        u32::from(self.reaches_downstream.get()) * u32::from(self.reaches_upstream.get())
    }

    /// Going across takes as long as a reach upstream.
    fn cost(&self, theatre: &Theatre, link: LinkId, to: PlaceId) -> Option<u32> {
        let link = theatre.map.link(link);
        let pace = if link.kind == LinkKind::Reach && link.ends[1] == to {
            self.reaches_downstream
        } else {
            self.reaches_upstream
        };
        link.is_water().then(|| self.allowance() / u32::from(pace.get()))
    }
}
