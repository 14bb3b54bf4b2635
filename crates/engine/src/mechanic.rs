//! What a mechanic is. Its type is its settings, read from the rulebook; every hook is optional.

use galloper_view::{
    Date, Doctrine, Handle, Offer, Order, PlaceId, Refusal, Remark, SeatId, Theatre, Turn, Unit, Verb, View,
};

use crate::agenda::{Cue, Moment};
use crate::library::Provision;
use crate::offers::Offers;
use crate::play::Play;
use crate::world::World;
use crate::{Rulebook, Setup};

#[allow(unused_variables, reason = "the default hooks do nothing, and name their arguments for the reader")]
pub trait Mechanic {
    /// What it remembers that no other mechanic reads.
    type State: Default;

    const NEEDS: &'static [Provision] = &[];
    const PROVIDES: &'static [Provision] = &[];
    const VERBS: &'static [&'static Verb] = &[];
    const UMPIRE_VERBS: &'static [&'static Verb] = &[];
    /// The marks by which it keeps what a force has been told to do. They do not pass to one that takes it in.
    const STANDING_ORDERS: &'static [&'static str] = &[];
    /// The moments at which it does anything. It is given no others.
    const CUES: &'static [Cue] = &[];
    /// It vets or receives other mechanics' orders as well as its own.
    const OVERHEARS: bool = false;

    /// What is wrong with its settings.
    fn faults(&self, theatre: &Theatre) -> Vec<String> {
        Vec::new()
    }

    /// For a calendar, what a turn is called and what kind of turn it is.
    fn date(&self, turn: Turn) -> Option<Date> {
        None
    }

    /// Adds turns to those of the calendar.
    fn amend_calendar(&self, dates: &mut Vec<Date>) {}

    /// Tells a computer commander what it means for him.
    fn teach(&self, theatre: &Theatre, doctrine: &mut Doctrine) {}

    /// Lists what a seat can order now. It has only the seat's view, so it cannot give a secret away.
    fn offer(&self, view: &View, offers: &mut Offers) {}

    /// Refuses an order for a reason that says more than "not on offer".
    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        Ok(())
    }

    /// Finds the way for one of its own orders that has been accepted.
    fn plot(&self, view: &View, order: &mut Order) {}

    /// What a commander should know of how one of his forces stands, and where its orders will take it.
    fn outlook(&self, rules: &Rulebook, view: &View, force: Handle) -> Vec<Remark> {
        Vec::new()
    }

    /// For a rule of movement, the turns that these troops would take from `start` through `path`. With none, it is for a train.
    fn journey(&self, theatre: &Theatre, units: &[Unit], start: PlaceId, path: &[PlaceId]) -> Option<u16> {
        None
    }

    /// Hears that a seat has given an order.
    fn received(&self, state: &mut Self::State, play: &mut Play, seat: SeatId, order: &Order) {}

    fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Vec<Offer>) {}

    /// For one of its own umpire's verbs that changes the map, the seats or the rules: those as they will be when it is obeyed.
    fn revise(&self, setup: &Setup, order: &Order) -> Result<Option<Setup>, Refusal> {
        Ok(None)
    }

    /// Carries out one of its own umpire's verbs.
    fn obey_umpire(&self, state: &mut Self::State, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        Ok(())
    }

    fn on(&self, state: &mut Self::State, play: &mut Play, moment: &Moment) {}

    /// For the fog test: changes whatever this mechanic keeps secret from `seat`.
    fn change_secrets(&self, state: &mut Self::State, world: &mut World, setup: &Setup, seat: SeatId) {}
}

/// Registers the mechanics, in the order in which they act, and makes the closed enums that hold them.
macro_rules! mechanics {
    ($($name:literal => $variant:ident($settings:ty),)*) => {
        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        pub enum AnyMechanic {
            $(#[serde(rename = $name)] $variant($settings),)*
        }

        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        pub enum AnyState {
            $(#[serde(rename = $name)] $variant(<$settings as Mechanic>::State),)*
        }

        impl AnyMechanic {
            pub(crate) const LISTINGS: &[Listing] = &[$(Listing {
                name: $name,
                needs: <$settings>::NEEDS,
                provides: <$settings>::PROVIDES,
                settings: <$settings as schemars::JsonSchema>::json_schema,
            }),*];

            pub fn name(&self) -> &'static str {
                match self { $(Self::$variant(_) => $name,)* }
            }

            pub(crate) fn overhears(&self) -> bool {
                match self { $(Self::$variant(_) => <$settings>::OVERHEARS,)* }
            }

            pub(crate) fn new_state(&self) -> AnyState {
                match self { $(Self::$variant(_) => AnyState::$variant(Default::default()),)* }
            }
        }

        mechanics!(@constant cues CUES Cue; $($variant $settings)*);
        mechanics!(@constant provides PROVIDES Provision; $($variant $settings)*);
        mechanics!(@constant standing_orders STANDING_ORDERS &'static str; $($variant $settings)*);
        mechanics!(@constant verbs VERBS &'static Verb; $($variant $settings)*);
        mechanics!(@constant umpire_verbs UMPIRE_VERBS &'static Verb; $($variant $settings)*);

        macro_rules! with_settings {
            ($any:expr, $it:ident => $call:expr) => {
                match $any { $(AnyMechanic::$variant($it) => $call,)* }
            };
        }

        macro_rules! with_state {
            ($any:expr, $it:ident, $state:ident => $call:expr) => {
                match ($any, $state) {
                    $((AnyMechanic::$variant($it), AnyState::$variant($state)) => $call,)*
                    _ => unreachable!("states are made from the rulebook's mechanics, in the same order"),
                }
            };
        }
    };
    (@constant $method:ident $constant:ident $item:ty; $($variant:ident $settings:ty)*) => {
        impl AnyMechanic {
            pub(crate) fn $method(&self) -> &'static [$item] {
                match self { $(Self::$variant(_) => <$settings>::$constant,)* }
            }
        }
    };
}

pub(crate) use mechanics;
