//! The library of mechanics: a folder for each concern, and a module for each mechanic.

mod aftermath;
mod battle;
mod calendar;
mod contact;
mod economy;
mod movement;
mod post;
mod quarters;
mod retreat;
mod schedule;
mod sequence;
mod setup;
mod siege;
mod sight;
mod supply;
mod treaties;
mod umpire;
mod victory;
mod works;

use prelude::*;

use crate::mechanic::mechanics;

/// What nearly every mechanic needs.
mod prelude {
    pub use galloper_view::{
        Arg, Candidate, Choices, Effect, Kind, Offer, Order, PlaceId, Posture, Refusal, Role, SeatId, SideId, Slot,
        SlotKind, Stage, Strength, Theatre, Turn, Value, Verb, View, prose, refuse, say,
    };
    pub use serde::{Deserialize, Serialize};

    pub use crate::agenda::{Moment, Step};
    pub use crate::dice::Dice;
    pub use crate::mechanic::{Mechanic, Provision};
    pub use crate::play::Play;
    pub use crate::world::{Force, ForceId, World};
    pub use crate::{Audience, Event};
}

mechanics! {
    "calendar.seasons" => Seasons(calendar::seasons::Seasons),
    "schedule.weekly" => Weekly(schedule::weekly::Weekly),
    "post.diced" => DicedPost(post::diced::DicedPost),
    "setup.muster" => Muster(setup::muster::Muster),
    "setup.picks" => Picks(setup::picks::Picks),
    "treaties.grants" => Grants(treaties::grants::Grants),
    "movement.by-link" => ByLink(movement::by_link::ByLink),
    "sequence.by-receipt" => ByReceipt(sequence::by_receipt::ByReceipt),
    "contact.invasion" => Invasion(contact::invasion::Invasion),
    "battle.table" => Table(battle::table::Table),
    "aftermath.recovery-rolls" => RecoveryRolls(aftermath::recovery_rolls::RecoveryRolls),
    "retreat.toward-base" => TowardBase(retreat::toward_base::TowardBase),
    "siege.die-roll" => DieRoll(siege::die_roll::DieRoll),
    "supply.trace" => Trace(supply::trace::Trace),
    "quarters.march-home" => MarchHome(quarters::march_home::MarchHome),
    "economy.boredom" => Boredom(economy::boredom::Boredom),
    "economy.taxes" => Taxes(economy::taxes::Taxes),
    "economy.recruiting" => Recruiting(economy::recruiting::Recruiting),
    "economy.spies" => Spies(economy::spies::Spies),
    "works.fortification" => Fortification(works::fortification::Fortification),
    "economy.mercenaries" => Mercenaries(economy::mercenaries::Mercenaries),
    "victory.holdings" => Holdings(victory::holdings::Holdings),
    "sight.open" => OpenSight(sight::open::OpenSight),
    "umpire.thread" => Thread(umpire::thread::Thread),
    "umpire.forces" => AmendForces(umpire::forces::AmendForces),
    "umpire.holdings" => AmendHoldings(umpire::holdings::AmendHoldings),
    "umpire.mail" => AmendMail(umpire::mail::AmendMail),
}

impl AnyMechanic {
    /// The concerns of which a rulebook may have several mechanics.
    pub const LISTS: &[&str] = &["setup", "economy", "works"];

    /// The umpire's powers, which every rulebook has without asking.
    pub(crate) fn of_the_umpire() -> [Self; 4] {
        [
            Self::Thread(umpire::thread::Thread {}),
            Self::AmendForces(umpire::forces::AmendForces {}),
            Self::AmendHoldings(umpire::holdings::AmendHoldings {}),
            Self::AmendMail(umpire::mail::AmendMail {}),
        ]
    }

    pub(crate) fn faults(&self, theatre: &Theatre) -> Vec<String> {
        with_settings!(self, it => it.faults(theatre))
    }

    pub(crate) fn date(&self, turn: Turn) -> Option<galloper_view::Date> {
        with_settings!(self, it => it.date(turn))
    }

    pub(crate) fn offer(&self, view: &View, offers: &mut Vec<Offer>) {
        with_settings!(self, it => it.offer(view, offers));
    }

    pub(crate) fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        with_settings!(self, it => it.vet(view, order))
    }

    pub(crate) fn received(&self, state: &mut AnyState, play: &mut Play, seat: SeatId, order: &Order) {
        with_state!(self, it, state => it.received(state, play, seat, order));
    }

    pub(crate) fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Vec<Offer>) {
        with_settings!(self, it => it.offer_umpire(world, theatre, offers));
    }

    pub(crate) fn obey_umpire(&self, state: &mut AnyState, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        with_state!(self, it, state => it.obey_umpire(state, play, order))
    }

    pub(crate) fn on(&self, state: &mut AnyState, play: &mut Play, moment: &Moment) {
        with_state!(self, it, state => it.on(state, play, moment));
    }

    pub(crate) fn keep(&self, present: &World, restored: &mut World) {
        with_settings!(self, it => it.keep(present, restored));
    }

    pub(crate) fn change_secrets(&self, state: &mut AnyState, world: &mut World, theatre: &Theatre, seat: SeatId) {
        with_state!(self, it, state => it.change_secrets(state, world, theatre, seat));
    }
}
