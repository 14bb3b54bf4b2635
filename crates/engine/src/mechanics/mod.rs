//! The library of mechanics: a folder for each concern, and a module for each mechanic.

mod actions;
mod aftermath;
mod battle;
mod calendar;
mod command;
mod contact;
mod economy;
mod ground;
mod movement;
mod notes;
mod post;
mod quarters;
mod removal;
mod rest;
mod retreat;
mod river;
mod schedule;
mod sequence;
mod setup;
mod shooting;
mod siege;
mod sight;
mod supply;
mod surprise;
mod treaties;
pub(crate) mod umpire;
mod victory;
mod works;

use galloper_view::{Date, Unit};
use prelude::*;

use crate::library::Listing;
use crate::mechanic::mechanics;

/// What nearly every mechanic needs.
pub(crate) mod prelude {
    pub use galloper_view::setting::{counts, modifier, money, percent, roll_of, score_of, strength};
    pub use galloper_view::{
        Arg, Candidate, Choices, Doctrine, Effect, ForceKind, Handle, Kind, Offer, Order, PlaceId, Posture, Purpose,
        Refusal, Remark, Role, SeatId, SideId, Slot, SlotKind, Stage, Strength, Takes, Theatre, Turn, Value, Verb,
        View, prose, refuse, say,
    };
    pub use schemars::JsonSchema;
    pub use serde::{Deserialize, Serialize};

    pub use crate::agenda::{Cue, Moment, Step};
    pub use crate::dice::Dice;
    pub use crate::library::Provision;
    pub use crate::mechanic::Mechanic;
    pub use crate::offers::Offers;
    pub use crate::play::Play;
    pub use crate::world::{BattleKind, Force, ForceId, World};
    pub use crate::{Audience, Event, Rulebook, Setup};
}

mechanics! {
    "calendar.seasons" => Seasons(calendar::seasons::Seasons),
    "calendar.day-parts" => DayParts(calendar::day_parts::DayParts),
    "calendar.weeks" => Weeks(calendar::weeks::Weeks),
    "calendar.numbered" => Numbered(calendar::numbered::Numbered),
    "rest.periodic" => Periodic(rest::periodic::Periodic),
    "schedule.weekly" => Weekly(schedule::weekly::Weekly),
    "post.diced" => DicedPost(post::diced::DicedPost),
    "post.couriers" => Couriers(post::couriers::Couriers),
    "post.instant" => InstantPost(post::instant::InstantPost),
    "setup.muster" => Muster(setup::muster::Muster),
    "setup.picks" => Picks(setup::picks::Picks),
    "treaties.grants" => Grants(treaties::grants::Grants),
    "treaties.coalitions" => Coalitions(treaties::coalitions::Coalitions),
    "actions.queued" => Queued(actions::queued::Queued),
    "command.armies" => Armies(command::armies::Armies),
    "river.boats" => Boats(river::boats::Boats),
    "movement.marches" => Marches(movement::marches::Marches),
    "movement.by-link" => ByLink(movement::by_link::ByLink),
    "movement.allowance" => Allowance(movement::allowance::Allowance),
    "movement.timed" => Timed(movement::timed::Timed),
    "movement.stacks" => Stacks(movement::stacks::Stacks),
    "sequence.turn-about" => TurnAbout(sequence::turn_about::TurnAbout),
    "sequence.day-by-day" => DayByDay(sequence::day_by_day::DayByDay),
    "sequence.by-receipt" => ByReceipt(sequence::by_receipt::ByReceipt),
    "sequence.together" => Together(sequence::together::Together),
    "contact.meeting" => Meeting(contact::meeting::Meeting),
    "contact.invasion" => Invasion(contact::invasion::Invasion),
    "contact.zones" => Zones(contact::zones::Zones),
    "contact.oblongs" => Oblongs(contact::oblongs::Oblongs),
    "shooting.bows" => Bows(shooting::bows::Bows),
    "contact.melee" => BattleBoard(contact::melee::BattleBoard),
    "removal.markers" => Markers(removal::markers::Markers),
    "works.walls" => Walls(works::walls::Walls),
    "battle.table" => Table(battle::table::Table),
    "ground.diced" => DicedGround(ground::diced::DicedGround),
    "ground.oblong" => Oblong(ground::oblong::Oblong),
    "surprise.opposed-rolls" => OpposedRolls(surprise::opposed_rolls::OpposedRolls),
    "sight.scouting" => Scouting(sight::scouting::Scouting),
    "works.entrenchment" => Entrenchment(works::entrenchment::Entrenchment),
    "works.demolition" => Demolition(works::demolition::Demolition),
    "works.pontoons" => PontoonBridges(works::pontoons::PontoonBridges),
    "aftermath.rest" => Rest(aftermath::rest::Rest),
    "aftermath.recovery-rolls" => RecoveryRolls(aftermath::recovery_rolls::RecoveryRolls),
    "retreat.toward-base" => TowardBase(retreat::toward_base::TowardBase),
    "retreat.or-surrender" => OrSurrender(retreat::or_surrender::OrSurrender),
    "retreat.away" => Away(retreat::away::Away),
    "siege.starvation" => Starvation(siege::starvation::Starvation),
    "siege.die-roll" => DieRoll(siege::die_roll::DieRoll),
    "supply.trace" => Trace(supply::trace::Trace),
    "supply.train-or-forage" => TrainOrForage(supply::train_or_forage::TrainOrForage),
    "supply.factors" => Factors(supply::factors::Factors),
    "supply.chain" => ChainOfCounters(supply::chain::ChainOfCounters),
    "aftermath.hospitals" => Hospitals(aftermath::hospitals::Hospitals),
    "economy.command-points" => CommandPoints(economy::command_points::CommandPoints),
    "quarters.march-home" => MarchHome(quarters::march_home::MarchHome),
    "economy.boredom" => Boredom(economy::boredom::Boredom),
    "economy.taxes" => Taxes(economy::taxes::Taxes),
    "economy.recruiting" => Recruiting(economy::recruiting::Recruiting),
    "economy.spies" => Spies(economy::spies::Spies),
    "works.fortification" => Fortification(works::fortification::Fortification),
    "economy.mercenaries" => Mercenaries(economy::mercenaries::Mercenaries),
    "command.chain" => Chain(command::chain::Chain),
    "command.detachments" => Detachments(command::detachments::Detachments),
    "notes.pins" => Pins(notes::pins::Pins),
    "victory.key-town" => KeyTown(victory::key_town::KeyTown),
    "victory.holdings" => Holdings(victory::holdings::Holdings),
    "victory.worth" => Worth(victory::worth::Worth),
    "sight.by-province" => ByProvince(sight::by_province::ByProvince),
    "victory.key-place" => KeyPlace(victory::key_place::KeyPlace),
    "sight.screen" => Screen(sight::screen::Screen),
    "sight.open" => OpenSight(sight::open::OpenSight),
    "house.rules" => House(crate::house::House),
    "umpire.thread" => Thread(umpire::thread::Thread),
    "umpire.forces" => AmendForces(umpire::forces::AmendForces),
    "umpire.holdings" => AmendHoldings(umpire::holdings::AmendHoldings),
    "umpire.officers" => AmendOfficers(umpire::officers::AmendOfficers),
    "umpire.places" => NewPlaces(umpire::places::NewPlaces),
    "umpire.seats" => NewSeats(umpire::seats::NewSeats),
    "umpire.numbers" => AmendNumbers(umpire::numbers::AmendNumbers),
    "umpire.mail" => AmendMail(umpire::mail::AmendMail),
}

impl AnyMechanic {
    /// The umpire's powers, which every rulebook has without asking.
    pub(crate) fn of_the_umpire() -> [Self; 8] {
        [
            Self::Thread(umpire::thread::Thread {}),
            Self::AmendForces(umpire::forces::AmendForces {}),
            Self::AmendHoldings(umpire::holdings::AmendHoldings {}),
            Self::AmendOfficers(umpire::officers::AmendOfficers {}),
            Self::NewPlaces(umpire::places::NewPlaces {}),
            Self::NewSeats(umpire::seats::NewSeats {}),
            Self::AmendNumbers(umpire::numbers::AmendNumbers {}),
            Self::AmendMail(umpire::mail::AmendMail {}),
        ]
    }

    pub(crate) fn faults(&self, theatre: &Theatre) -> Vec<String> {
        with_settings!(self, it => it.faults(theatre))
    }

    pub(crate) fn date(&self, turn: Turn) -> Option<Date> {
        with_settings!(self, it => it.date(turn))
    }

    pub(crate) fn amend_calendar(&self, dates: &mut Vec<Date>) {
        with_settings!(self, it => it.amend_calendar(dates));
    }

    pub(crate) fn teach(&self, theatre: &Theatre, doctrine: &mut galloper_view::Doctrine) {
        with_settings!(self, it => it.teach(theatre, doctrine));
    }

    pub(crate) fn offer(&self, view: &View, offers: &mut Offers) {
        with_settings!(self, it => it.offer(view, offers));
    }

    pub(crate) fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        with_settings!(self, it => it.vet(view, order))
    }

    pub(crate) fn plot(&self, view: &View, order: &mut Order) {
        with_settings!(self, it => it.plot(view, order));
    }

    pub(crate) fn outlook(&self, rules: &Rulebook, view: &View, force: Handle) -> Vec<Remark> {
        with_settings!(self, it => it.outlook(rules, view, force))
    }

    pub(crate) fn journey(&self, theatre: &Theatre, units: &[Unit], start: PlaceId, path: &[PlaceId]) -> Option<u16> {
        with_settings!(self, it => it.journey(theatre, units, start, path))
    }

    pub(crate) fn received(&self, state: &mut AnyState, play: &mut Play, seat: SeatId, order: &Order) {
        with_state!(self, it, state => it.received(state, play, seat, order));
    }

    pub(crate) fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Vec<Offer>) {
        with_settings!(self, it => it.offer_umpire(world, theatre, offers));
    }

    pub(crate) fn revise(&self, setup: &Setup, order: &Order) -> Result<Option<Setup>, Refusal> {
        with_settings!(self, it => it.revise(setup, order))
    }

    pub(crate) fn obey_umpire(&self, state: &mut AnyState, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        with_state!(self, it, state => it.obey_umpire(state, play, order))
    }

    pub(crate) fn on(&self, state: &mut AnyState, play: &mut Play, moment: &Moment) {
        with_state!(self, it, state => it.on(state, play, moment));
    }

    pub(crate) fn change_secrets(&self, state: &mut AnyState, world: &mut World, setup: &Setup, seat: SeatId) {
        with_state!(self, it, state => it.change_secrets(state, world, setup, seat));
    }
}

/// For the fog test: the forces of which a seat does not have all before its eyes.
fn unseen_by(world: &World, setup: &Setup, seat: SeatId) -> Vec<ForceId> {
    let is_friend = |force: &crate::world::Force| world.are_friends(force.side, setup.theatre.seat(seat).side);
    let fresh = || world.desk(seat).picture.knowledge.forces.iter().filter(|seen| seen.seen.0 == world.clock.turn);
    let is_out_of_touch = |force: &crate::world::Force| {
        setup.rules.is_blind() && fresh().all(|seen| seen.name != force.name && seen.at != force.at)
    };
    world.forces_where(|force| !is_friend(force) || is_out_of_touch(force))
}
