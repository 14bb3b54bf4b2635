//! What a mechanic is, and what it is handed. These refer to each other, and so are declared together.

use std::any::Any;
use std::fmt::Debug;
use std::sync::{Arc, OnceLock};

use galloper_view::{
    About, Date, Doctrine, Handle, Knowledge, Label, Map, Name, Order, PlaceId, Position, Refusal, Remark, SeatId,
    Shown, SideId, Sighting, Theatre, Topic, Turn, Unit, Verb, View,
};
use schemars::{Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use strum::EnumCount;

use crate::agenda::{Cue, Moment, Step};
use crate::prospect::{Arrival, Progress, Prospect};
use crate::world::{Battle, ForceId, Letter, World};
use crate::{Clause, Offers, Outcome, Provision};

/// Its type is its settings, read from the rulebook. Every hook is optional.
///
/// What it remembers is a [`Part`](galloper_view::Part), of the world, a force, a letter or a seat's knowledge.
#[allow(unused_variables, reason = "the default hooks do nothing, and name their arguments for the reader")]
pub trait Mechanic: Any + Debug + Send + Sync + erased_serde::Serialize {
    /// What is wrong with its settings.
    fn faults(&self, theatre: &Theatre) -> Vec<String> {
        Vec::new()
    }

    /// What would keep a scenario that begins so from playing sensibly under it, each with its cure.
    fn advice(&self, setup: &Setup, world: &World) -> Vec<String> {
        Vec::new()
    }

    /// What its clauses say that no one setting gives, each under the last word of its path.
    fn words(&self, theatre: &Theatre) -> Vec<(&'static str, String)> {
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

    /// The orders that it withholds from a force just now: the label of each, and why.
    fn withheld(&self, view: &View, force: Handle) -> Vec<(String, String)> {
        Vec::new()
    }

    /// Refuses an order for a reason that says more than "not on offer".
    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        Ok(())
    }

    /// For its verbs that begin with a [`Title`](galloper_view::SlotKind::Title): what the order of this name takes.
    fn particulars(&self, view: &View, title: &str) -> Option<Vec<galloper_view::Slot>> {
        None
    }

    /// Finds the way for one of its own orders that has been accepted.
    fn plot(&self, view: &View, order: &mut Order) {}

    /// Corrects what a commander can expect of a force: how fast it goes this turn, or when it will have his orders.
    fn foresee<'a>(&self, rules: &Rulebook, view: &View<'a>, force: Handle, prospect: &mut Prospect<'a>) {}

    /// Takes a force through one of its own orders in a forecast, if that is a journey. Says whether it has.
    fn foretell(&self, view: &View, force: &Sighting, order: &Order, progress: &mut Progress) -> bool {
        false
    }

    /// What a commander should know of how one of his forces stands, and where its orders will take it.
    fn outlook(&self, rules: &Rulebook, view: &View, force: Handle) -> Vec<Remark> {
        Vec::new()
    }

    /// Adds what it has for the map and the page. It too has only the view.
    fn show(&self, view: &View, shown: &mut Shown) {}

    /// Adds a few words to what is said of a force or a place.
    fn facts(&self, view: &View, about: About, facts: &mut Vec<String>) {}

    /// Adds to what the umpire knows.
    fn disclose(&self, world: &World, theatre: &Theatre, truth: &mut Knowledge) {}

    /// For a rule of the post, how far a letter has got.
    fn track(&self, world: &World, theatre: &Theatre, letter: &Letter) -> Option<String> {
        None
    }

    /// Clauses that it words for itself, from its settings. Each explains the reports that have its id for their key.
    fn clauses(&self, theatre: &Theatre) -> Vec<Clause> {
        Vec::new()
    }

    fn has_clause(&self, id: &str) -> bool {
        false
    }

    /// For a rule of movement, the turns that these troops would take from `start` through `path`. With none, it is for a train.
    fn journey(&self, theatre: &Theatre, units: &[Unit], start: PlaceId, path: &[PlaceId]) -> Option<u16> {
        None
    }

    /// For one that keeps the time: how a force would come up to `field`, where a battle is, entering only `open` places.
    fn way_to_battle(
        &self,
        play: &Play,
        force: ForceId,
        battle: &Battle,
        field: Position,
        open: &dyn Fn(PlaceId) -> bool,
    ) -> Option<Arrival> {
        None
    }

    /// For one under which the next place may be far: starts a force that gives way toward it. Says whether it has.
    fn give_way(&self, play: &mut Play, force: ForceId, to: PlaceId) -> bool {
        false
    }

    /// Hears that a seat has given one of its own orders.
    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {}

    /// Lists what the umpire can order now.
    fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Offers) {}

    /// For one of its own umpire's verbs that changes the map, the seats or the rules: those as they will be when it is obeyed.
    fn revise(&self, setup: &Setup, order: &Order) -> Result<Option<Setup>, Refusal> {
        Ok(None)
    }

    /// Carries out one of its own umpire's verbs.
    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        Ok(())
    }

    fn on(&self, play: &mut Play, moment: &Moment) {}

    fn regrouped(&self, play: &mut Play, change: &Regrouping) {}

    /// For a commander who searches: puts into a world that is guessed from his view whatever this mechanic keeps there.
    fn suppose(&self, play: &mut Play, view: &View) {}

    /// For the fog test: changes whatever this mechanic keeps secret from `seat`.
    fn change_secrets(&self, world: &mut World, setup: &Setup, seat: SeatId) {}
}

/// A change in which troops make up which force. Whatever goes with the troops has to follow them.
pub enum Regrouping {
    Split {
        from: ForceId,
        part: ForceId,
    },
    Merged {
        into: ForceId,
        other: ForceId,
    },
    /// A unit has been made of some of another's troops.
    Divided {
        side: SideId,
        from: Name,
        part: Name,
    },
    /// A unit goes by another name, or with none has been retired.
    Renamed {
        side: SideId,
        from: Name,
        to: Option<Name>,
    },
    Dispersed(ForceId),
}

pub(crate) type Reader = fn(&mut dyn erased_serde::Deserializer) -> erased_serde::Result<Arc<dyn Mechanic>>;

/// A mechanic, apart from any settings for it.
#[derive(Debug)]
pub struct Listing {
    /// As `concern.mechanic`, which is the table that selects it in a rulebook.
    pub name: &'static str,
    pub needs: &'static [Provision],
    pub provides: &'static [Provision],
    /// The concerns that have no place beside it, even if every other game needs them.
    pub does_without: &'static [&'static str],
    pub verbs: &'static [&'static Verb],
    pub umpire_verbs: &'static [&'static Verb],
    /// Where pages put its orders.
    pub topic: Topic,
    /// The moments at which it does anything. It is given no others.
    pub cues: &'static [Cue],
    /// The marks by which it keeps what a force has been told to do. They do not pass to one that takes it in.
    pub standing_orders: &'static [Label],
    /// What a scenario can give a side a place for.
    pub sites: &'static [&'static str],
    /// It vets and receives other mechanics' orders as well as its own.
    pub overhears: bool,
    pub origin: Origin,
    pub(crate) read: Reader,
    pub(crate) settings: fn(&mut SchemaGenerator) -> Schema,
    pub(crate) schema: OnceLock<serde_json::Value>,
}

/// How a mechanic comes to be in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Rulebook,
    /// The umpire writes it himself.
    Scenario,
    /// Every campaign has it as this release does, and so it is not stored.
    Always,
}

/// A mechanic with its settings.
#[derive(Clone, Debug)]
pub struct InForce {
    pub listing: &'static Listing,
    pub(crate) settings: Arc<dyn Mechanic>,
}

/// The mechanics of a rulebook in the order in which they act, and what is asked of them at every order and moment.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<InForce>", into = "Vec<InForce>")]
pub(crate) struct Mix {
    pub all: Vec<InForce>,
    pub provisions: Vec<Provision>,
    pub verbs: Vec<&'static Verb>,
    /// For each of those, the place in `all` of the mechanic that has it. The rest are such places too.
    pub owners: Vec<usize>,
    pub cued: [Vec<usize>; Cue::COUNT],
    pub overhearing: Vec<usize>,
}

/// A choice of mechanics with their settings, and the clauses that explain them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rulebook {
    pub title: String,
    pub credit: String,
    /// The game in which battles are fought on the table.
    pub tabletop: String,
    /// The one for skirmishes and fights with a single unit, if that is another.
    pub small_tabletop: Option<String>,
    /// With their `{dotted.paths}` still in them, since a number can be changed in play.
    pub(crate) clauses: Vec<Clause>,
    /// The mechanics that have been added to it, each with the title of any rulebook that it comes from.
    pub borrowed: Vec<(String, Option<String>)>,
    /// The mechanics of its own that are not in force.
    pub left_out: Vec<String>,
    /// The paths of the settings that are not as their authors had them.
    pub changed: Vec<String>,
    pub(crate) mechanics: Mix,
}

/// The map and rules of a campaign. Only the umpire changes them, so games share them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    pub theatre: Theatre,
    pub rules: Rulebook,
}

/// The game in play. It reads as the [`World`], which it changes only through its own verbs.
pub struct Play<'a> {
    pub setup: &'a Setup,
    pub theatre: &'a Theatre,
    pub map: &'a Map,
    pub rules: &'a Rulebook,
    pub(crate) world: &'a mut World,
    pub(crate) outcome: Outcome,
    /// What is to happen next, ahead of the rest of the agenda.
    pub(crate) scheduled: Vec<Step>,
    pub(crate) typed_dice: std::slice::Iter<'a, u8>,
    /// The mechanic that has the moment is to have it again, after what it has scheduled.
    pub(crate) repeats: bool,
}
