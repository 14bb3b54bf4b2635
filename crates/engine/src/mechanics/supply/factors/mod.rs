mod foraging;
mod lines;
mod meals;
mod orders;
mod outlook;
mod towns;

use std::collections::BTreeMap;

use galloper_view::{Food, Larder, Lot, Terrain, Unit};

use crate::mechanics::prelude::*;
use crate::mechanics::unseen_by;
use crate::world::News;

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

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Land {
    /// The towns that have been told not to gather.
    idle: Vec<PlaceId>,
}

// Standing orders, and states that other mechanics' settings can name, are marks on the force.
const FORAGES: &str = "forages as it goes";
const SPREADS: &str = "spreads out to forage";
const NEVER_FORAGES: &str = "never forages";
const TOLD_TO_HALVE: &str = "half rations ordered";
const FORAGING: &str = "foraging";
const HALF_RATIONS: &str = "on half rations";
const STARVING: &str = "starving";
const CONVOY: &str = "convoy";

fn armies(play: &Play) -> Vec<ForceId> {
    play.world.forces_where(|force| force.at.is_some() && !force.units.is_empty() && force.kind.rear().is_none())
}

/// The land that a commander sees: all that his side's armies have about them, or in a blind game just where he is.
fn land_in_sight(play: &Play, seat: SeatId) -> Vec<PlaceId> {
    if play.rules.is_blind() {
        return play.stations(seat).collect();
    }
    let own = play.world.roster().filter(|(_, force)| force.side == play.side_of(seat));
    own.filter_map(|(_, force)| force.at).flat_map(|at| play.theatre.map.within(at, 1)).collect()
}

fn look(land: &Land, play: &mut Play) {
    for seat in play.theatre.seat_ids() {
        for place in land_in_sight(play, seat) {
            let is_barren = play.world.barren.contains(place);
            play.world.knowledge_mut(seat).barren.set(place, is_barren);
        }
        let side = play.side_of(seat);
        let is_watched = |town: &PlaceId| play.onlookers(side, *town).includes(seat);
        let seen = land.idle.iter().filter(|&town| play.world.holder(*town) == Some(side) && is_watched(town));
        let remembered = play.world.desk(seat).picture.knowledge.idle_towns.iter().filter(|town| !is_watched(town));
        play.world.knowledge_mut(seat).idle_towns = seen.chain(remembered).copied().collect();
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
        let food = if play.world.barren.contains(place) { Food::ZERO } else { self.yield_of(play.theatre, place) };
        if !food.is_zero() {
            play.world.barren.set(place, true);
            play.write_off(food * -1, "gathered");
            play.inform(onlookers, &News::Land(place, true));
        }
        food
    }

    fn full_train(&self, theatre: &Theatre, units: &[Unit]) -> Food {
        theatre.ration(units) * self.days_in_train.into()
    }

    fn provision(&self, play: &mut Play, force: ForceId) {
        let amount = self.full_train(play.theatre, &play.world.force(force).units);
        play.world.force_mut(force).larder.add(Lot { amount, since: Turn(0), is_raw: false });
        play.write_off(amount * -1, "start");
    }
}

impl Mechanic for Factors {
    type State = Land;
    const NEEDS: &[Provision] = &[Provision::Days, Provision::Orders];
    const PROVIDES: &[Provision] = &[Provision::Lines];
    const VERBS: &[&Verb] = orders::VERBS;
    const UMPIRE_VERBS: &[&Verb] = orders::AMENDMENTS;
    const STANDING_ORDERS: &[&str] = &[FORAGES, SPREADS, NEVER_FORAGES, TOLD_TO_HALVE];
    const CUES: &[Cue] = &[
        Cue::TurnStart,
        Cue::Look,
        Cue::Prepare,
        Cue::Entered,
        Cue::BeforeBattle,
        Cue::Fought,
        Cue::Captured,
        Cue::DayEnd,
    ];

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

    fn received(&self, land: &mut Land, play: &mut Play, seat: SeatId, order: &Order) {
        self.obey(land, play, seat, order);
    }

    fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Vec<Offer>) {
        orders::offer_amendments(world, theatre, offers);
    }

    fn obey_umpire(&self, _: &mut Land, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        orders::amend(play, order)
    }

    fn on(&self, land: &mut Land, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::TurnStart if play.last_date().is_some_and(|last| last.ends_year) => {
                play.world.barren = Default::default();
                play.world.pictures_mut().for_each(|picture| picture.knowledge.barren = Default::default());
                play.hold(Event::new(
                    "supply.new-year",
                    say!("With the new year, all the land is fertile again"),
                    Audience::Public,
                ));
            }
            Moment::Look => {
                if play.last_date().is_none() && !play.world.ledger.food.has("start") {
                    play.world
                        .forces_where(|force| force.kind.rear().is_none())
                        .into_iter()
                        .for_each(|force| self.provision(play, force));
                }
                armies(play).into_iter().for_each(|force| self.trace_if_moved(play, force));
                look(land, play);
            }
            Moment::Prepare => {
                self.towns_gather(land, play);
                armies(play).into_iter().for_each(|force| self.mark(play, force));
                self.mark_rations(play, &armies(play));
            }
            Moment::Entered(stride) if play.world.force(stride.force).is_ashore() => {
                lines::cut(play, stride);
                lines::lay(play, stride);
                self.deliver(play, stride.force, stride.to);
                self.forage_at(play, stride.force, stride.to);
            }
            Moment::BeforeBattle(place) => self.burden_hungry(play, place),
            Moment::Fought(place) => meals::capture_loads(play, place),
            Moment::Captured { place, .. } => {
                towns::change_hands(land, play, place);
                let inside = play.world.forces_where(|force| force.at == Some(place) && force.is_ashore());
                inside.into_iter().for_each(|force| lines::settle_in(play, force));
            }
            Moment::DayEnd => drop(self.end_day(play)),
            _ => {}
        }
    }

    fn change_secrets(&self, land: &mut Land, world: &mut World, setup @ Setup { theatre, .. }: &Setup, seat: SeatId) {
        let side = theatre.seat(seat).side;
        for force in unseen_by(world, setup, seat) {
            let larder = &mut world.force_mut(force).larder;
            *larder = Larder {
                lots: vec![Lot { amount: Food::whole(3), since: Turn(0), is_raw: true }].into(),
                ..larder.clone()
            };
        }
        for town in theatre
            .map
            .towns()
            .filter(|&town| world.holder(town).is_none_or(|holder| !world.are_friends(holder, side)))
            .collect::<Vec<_>>()
        {
            world.places[town.index()].store += Food::whole(11);
            land.idle.push(town);
        }
        let in_sight = land_in_sight(&Play::new(setup, world, &[]), seat);
        for place in theatre.map.ids().filter(|place| !in_sight.contains(place)) {
            world.barren.set(place, !world.barren.contains(place));
        }
    }
}
