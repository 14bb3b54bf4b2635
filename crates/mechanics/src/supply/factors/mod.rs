mod advice;
mod foraging;
mod hooks;
pub mod larder;
mod lines;
mod meals;
mod orders;
mod outlook;
mod towns;

pub use hooks::LISTING;

use std::collections::BTreeMap;

use crate::prelude::*;
use larder::{Lot, larder_mut};

/// Food is counted in factors, which towns and foragers gather from the land, and which reach an army in its train or
/// along its supply line.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Factors {
    /// By its terrain. Once that is gathered it is barren until the next year.
    #[schemars(title = "What a square yields", transform = counts("factors"))]
    yields: BTreeMap<Terrain, u16>,
    /// What an army starts with, and what its commissariat keeps it at.
    #[schemars(title = "Food in the train", transform = counts("days"))]
    days_in_train: u8,
    /// On the march, counted from when it was gathered.
    #[schemars(title = "Food spoils after", transform = counts("days"))]
    spoils_after_days: u8,
    /// The longest journey over which an army is fed from a town.
    #[schemars(title = "Longest supply line", transform = counts("days"))]
    longest_line_days: u8,
    /// Towns gather one square further each week, up to this.
    #[schemars(title = "A town's reach", transform = counts("squares"))]
    widest_ring: u8,
    /// What each factor from the land becomes when a town stores it.
    #[schemars(title = "Multiplied in a town", transform = counts("times"))]
    multiplied_in_town: u8,
    /// Added in battle for an army on half rations or none.
    #[schemars(title = "When hungry", transform = modifier())]
    if_hungry: i8,
    /// What an army loses each day.
    #[schemars(title = "Loss on half rations", transform = percent())]
    half_rations_percent: u8,
    /// The harsher reading: that many percent on the first day, twice as many on the second, and so on.
    #[schemars(title = "That loss mounts")]
    losses_mount: bool,
    /// What an army with no food at all loses each day.
    #[schemars(title = "Loss when starving", transform = percent())]
    starving_percent: u8,
}

/// As it is, or as a seat knows or takes it to be.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Land {
    /// What has been stripped of food.
    pub barren: PlaceSet,
    /// The towns that have been told not to gather.
    idle: Vec<PlaceId>,
}

#[typetag::serde(name = "supply.factors")]
impl Part for Land {}

/// Who is to learn with the turn's results that a place is barren, or is not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Untold(Vec<(Audience, PlaceId, bool)>);

#[typetag::serde(name = "supply.factors.untold")]
impl Part for Untold {}

fn land(parts: &Parts) -> std::borrow::Cow<'_, Land> {
    parts.read()
}

// Standing orders, and states that other mechanics' settings can name, are marks on the force.
const FORAGES: Label = mark!(forages_as_it_goes = "forages as it goes");
const SPREADS: Label = mark!(spreads_out_to_forage = "spreads out to forage");
const NEVER_FORAGES: Label = mark!(never_forages = "never forages");
const TOLD_TO_HALVE: Label = mark!(half_rations_ordered = "half rations ordered");
const FORAGING: Label = mark!(foraging = "foraging");
const HALF_RATIONS: Label = mark!(on_half_rations = "on half rations");
const STARVING: Label = mark!(starving = "starving");
const CONVOY: Label = mark!(convoy = "convoy");

fn armies(play: &Play) -> Vec<ForceId> {
    play.forces_where(|force| force.at.is_some() && !force.units.is_empty() && force.kind.rear().is_none())
}

/// The land that a commander sees: all that his side's armies have about them, or in a blind game just where he is.
fn land_in_sight(play: &Play, seat: SeatId) -> Vec<PlaceId> {
    if play.rules.is_blind() {
        return play.stations(seat).map(Position::nearest).collect();
    }
    let own = play.roster().filter(|(_, force)| force.side == play.side_of(seat));
    own.filter_map(|(_, force)| force.at).flat_map(|at| play.map.within(at, 1)).collect()
}

fn look(play: &mut Play) {
    let (truth, untold) = (land(&play.parts).into_owned(), std::mem::take(play.part::<Untold>()).0);
    for seat in play.theatre.seat_ids() {
        let (mut known, side) = (land(&play.desk(seat).picture.knowledge.parts).into_owned(), play.side_of(seat));
        let told = untold.iter().filter(|(audience, ..)| audience.includes(seat));
        told.for_each(|&(_, place, is_barren)| known.barren.set(place, is_barren));
        land_in_sight(play, seat).into_iter().for_each(|place| known.barren.set(place, truth.barren.contains(place)));
        let is_watched = |town: &PlaceId| play.onlookers(side, *town).includes(seat);
        let seen = truth.idle.iter().filter(|&town| play.holder(*town) == Some(side) && is_watched(town));
        known.idle = seen.chain(known.idle.iter().filter(|town| !is_watched(town))).copied().collect();
        play.knowledge_mut(seat).parts.set(Some(known));
    }
    if play.verdict.is_some() {
        play.all_knowledge().for_each(|known| known.parts.edit::<Land>().barren.clone_from(&truth.barren));
    }
}

impl Factors {
    fn yield_of(&self, theatre: &Theatre, place: PlaceId) -> Food {
        let factors = self
            .yields
            .get(&theatre.map.terrain(place))
            .filter(|_| !theatre.map.is_town(place) || theatre.map.grid.is_none());
        Food::whole(factors.map_or(0, |&factors| factors.into()))
    }

    /// Strips a place before the eyes of `onlookers`, and returns what it had.
    fn strip(&self, play: &mut Play, onlookers: Audience, place: PlaceId) -> Food {
        let food =
            if land(&play.parts).barren.contains(place) { Food::ZERO } else { self.yield_of(play.theatre, place) };
        if !food.is_zero() {
            play.part::<Land>().barren.set(place, true);
            play.write_off(food * -1, "gathered");
            play.part::<Untold>().0.push((onlookers, place, true));
        }
        food
    }

    fn full_train(&self, theatre: &Theatre, units: &[Unit]) -> Food {
        theatre.ration(units) * self.days_in_train.into()
    }

    fn provision(&self, play: &mut Play, force: ForceId) {
        let amount = self.full_train(play.theatre, &play.force(force).units);
        let since = play.clock.turn;
        larder_mut(play, force).add(Lot { amount, since, is_raw: false });
        play.write_off(amount * -1, "start");
    }
}
