mod foraging;
pub mod larder;
mod lines;
mod meals;
mod orders;
mod outlook;
mod towns;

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
        return play.stations(seat).collect();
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
        larder_mut(play, force).add(Lot { amount, since: Turn(0), is_raw: false });
        play.write_off(amount * -1, "start");
    }
}

pub static LISTING: Listing = Listing::of::<Factors>("supply.factors")
    .needs(&[provision::DAYS, provision::ORDERS])
    .provides(&[provision::LINES])
    .verbs(orders::VERBS)
    .umpire_verbs(orders::AMENDMENTS)
    .standing_orders(&[FORAGES, SPREADS, NEVER_FORAGES, TOLD_TO_HALVE])
    .cues(&[
        Cue::TurnStart,
        Cue::Look,
        Cue::Prepare,
        Cue::Entered,
        Cue::BeforeBattle,
        Cue::Fought,
        Cue::Captured,
        Cue::DayEnd,
    ])
    .topic(Topic::Holdings);

impl Mechanic for Factors {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Routine, &orders::RATIONS);
        doctrine.longest_line = Some(self.longest_line_days.into());
    }

    fn faults(&self, theatre: &Theatre) -> Vec<String> {
        let nobody_eats = theatre.unit_types.iter().all(|kind| kind.fed_by_a_factor.is_none());
        nobody_eats.then(|| "no unit type eats; give one `fed_by_a_factor`".into()).into_iter().collect()
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        orders::offer(view, offers);
    }

    fn outlook(&self, rules: &Rulebook, view: &View, force: Handle) -> Vec<Remark> {
        self.forecast(rules, view, force)
    }

    fn show(&self, view: &View, shown: &mut Shown) {
        let barren = &land(&view.knowledge.parts).barren;
        shown.tints.extend((!barren.is_empty()).then(|| Tint {
            places: barren.clone(),
            shade: Shade::Hatched,
            name: "barren",
        }));
    }

    fn facts(&self, view: &View, about: About, facts: &mut Vec<String>) {
        match about {
            About::Force(force) => {
                let days = larder::days_of_food(view.theatre, force);
                facts.extend(days.map(|days| format!("{} of food", prose::count(days, "day", "days"))));
            }
            About::Place(place) => {
                let (store, known) = (view.place(place).store, land(&view.knowledge.parts));
                facts.extend((!store.is_zero()).then(|| format!("{store} in store")));
                facts.extend(known.idle.contains(&place).then(|| "not gathering".into()));
                facts.extend(known.barren.contains(place).then(|| "barren".into()));
            }
        }
    }

    fn disclose(&self, world: &World, _: &Theatre, truth: &mut Knowledge) {
        truth.parts.set(world.parts.get::<Land>().cloned());
    }

    fn regrouped(&self, play: &mut Play, change: &Regrouping) {
        larder::follow(play, change);
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        self.obey(play, seat, order);
    }

    fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Offers) {
        orders::offer_amendments(world, theatre, offers);
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        orders::amend(play, order)
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::TurnStart if play.last_date().is_some_and(|last| last.ends_year) => {
                play.part::<Land>().barren = PlaceSet::default();
                play.all_knowledge().for_each(|known| known.parts.edit::<Land>().barren = PlaceSet::default());
                play.hold(Event::new(
                    "supply.new-year",
                    say!(new_year = "With the new year, all the land is fertile again"),
                    Audience::Public,
                ));
            }
            Moment::Look => {
                if play.last_date().is_none() && play.ledger.food.get("start") == 0 {
                    play.forces_where(|force| force.kind.rear().is_none())
                        .into_iter()
                        .for_each(|force| self.provision(play, force));
                }
                armies(play).into_iter().for_each(|force| self.trace_if_moved(play, force));
                look(play);
            }
            Moment::Prepare => {
                self.towns_gather(play);
                armies(play).into_iter().for_each(|force| self.mark(play, force));
                self.mark_rations(play, &armies(play));
            }
            Moment::Entered(stride) if play.force(stride.force).is_ashore() => {
                lines::cut(play, stride);
                lines::lay(play, stride);
                self.deliver(play, stride.force, stride.to);
                self.forage_at(play, stride.force, stride.to);
            }
            Moment::BeforeBattle(place) => self.burden_hungry(play, place),
            Moment::Fought(place) => meals::capture_loads(play, place),
            Moment::Captured { place, .. } => {
                towns::change_hands(play, place);
                let inside = play.forces_where(|force| force.at == Some(place) && force.is_ashore());
                inside.into_iter().for_each(|force| lines::settle_in(play, force));
            }
            Moment::DayEnd => drop(self.end_day(play)),
            _ => {}
        }
    }

    fn change_secrets(&self, world: &mut World, setup @ Setup { theatre, .. }: &Setup, seat: SeatId) {
        let side = theatre.seat(seat).side;
        for force in unseen_by(world, setup, seat) {
            let lot = Lot { amount: Food::whole(3), since: Turn(0), is_raw: true };
            world.force_mut(force).parts.edit::<larder::Larder>().lots = vec![lot];
        }
        for town in theatre
            .map
            .towns()
            .filter(|&town| world.holder(town).is_none_or(|holder| !world.are_friends(holder, side)))
            .collect::<Vec<_>>()
        {
            world.places[town.index()].store += Food::whole(11);
            world.parts.edit::<Land>().idle.push(town);
        }
        let in_sight = land_in_sight(&Play::new(setup, world, &[]), seat);
        let barren = &mut world.parts.edit::<Land>().barren;
        for place in theatre.map.ids().filter(|place| !in_sight.contains(place)) {
            barren.set(place, !barren.contains(place));
        }
    }
}
