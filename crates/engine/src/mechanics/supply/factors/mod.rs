mod foraging;
mod lines;
mod meals;
mod orders;
mod outlook;
mod towns;

use std::collections::BTreeMap;

use galloper_view::{Food, Larder, Lot, PlaceSet, Terrain, Unit};

use crate::mechanics::prelude::*;
use crate::mechanics::unseen_by;

/// Food is counted in factors, which towns and foragers gather from the land, and which reach an army in its train or
/// along its supply line.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Factors {
    yields: BTreeMap<Terrain, u16>,
    /// What an army starts with, and what its commissariat keeps it at.
    days_in_train: u8,
    spoils_after_days: u8,
    longest_line_days: u8,
    /// Towns gather one square further each week, up to this.
    widest_ring: u8,
    /// What each factor from the land becomes when a town stores it.
    multiplied_in_town: u8,
    if_hungry: i8,
    half_rations_percent: u8,
    /// The harsher reading: that many percent on the first day, twice as many on the second, and so on.
    losses_mount: bool,
    starving_percent: u8,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Land {
    /// What each side knows or supposes to be barren.
    known: Vec<PlaceSet>,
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

impl Land {
    fn learn(&mut self, side: SideId, place: PlaceId, is_barren: bool) {
        self.known.resize(self.known.len().max(side.index() + 1), PlaceSet::default());
        self.known[side.index()].set(place, is_barren);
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

    /// Strips a place, and returns what it had.
    fn strip(&self, land: &mut Land, play: &mut Play, side: SideId, place: PlaceId) -> Food {
        let food = if play.world.barren.contains(place) { Food::ZERO } else { self.yield_of(play.theatre, place) };
        if !food.is_zero() {
            play.world.barren.set(place, true);
            play.write_off(food * -1, "gathered");
            land.learn(side, place, true);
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

    /// Armies see how the land lies about them.
    fn look(&self, land: &mut Land, play: &mut Play) {
        for (_, force) in play.world.roster() {
            for place in force.at.into_iter().flat_map(|at| play.theatre.map.within(at, 1)) {
                land.learn(force.side, place, play.world.barren.contains(place));
            }
        }
        for seat in play.theatre.seat_ids() {
            let side = play.side_of(seat);
            let idle = land.idle.iter().copied().filter(|&town| play.world.holder(town) == Some(side)).collect();
            let known = play.world.knowledge_mut(seat);
            (known.barren, known.idle_towns) = (land.known.get(side.index()).cloned().unwrap_or_default(), idle);
        }
    }
}

impl Mechanic for Factors {
    type State = Land;
    const NEEDS: &[Provision] = &[Provision::Days, Provision::Orders];
    const PROVIDES: &[Provision] = &[Provision::Lines];
    const VERBS: &[&Verb] = orders::VERBS;
    const UMPIRE_VERBS: &[&Verb] = orders::AMENDMENTS;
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

    fn obey_umpire(&self, land: &mut Land, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        orders::amend(land, play, order)
    }

    fn on(&self, land: &mut Land, play: &mut Play, moment: &Moment) {
        let armies = |play: &Play| {
            play.world
                .forces_where(|force| force.at.is_some() && !force.units.is_empty() && force.kind.rear().is_none())
        };
        match *moment {
            Moment::TurnStart if play.last_date().is_some_and(|last| last.ends_year) => {
                (play.world.barren, land.known) = Default::default();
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
                self.look(land, play);
            }
            Moment::Prepare => {
                self.towns_gather(land, play);
                armies(play).into_iter().for_each(|force| self.mark(play, force));
            }
            Moment::Entered(stride) if play.world.force(stride.force).is_ashore() => {
                lines::cut(play, stride);
                lines::lay(play, stride);
                self.deliver(play, stride.force, stride.to);
                self.forage_at(land, play, stride.force, stride.to);
            }
            Moment::BeforeBattle(place) => play.burden_hungry(place, self.if_hungry),
            Moment::Fought(place) => meals::capture_loads(play, place),
            Moment::Captured { place, .. } => {
                towns::change_hands(land, play, place);
                let inside = play.world.forces_where(|force| force.at == Some(place) && force.is_ashore());
                inside.into_iter().for_each(|force| lines::settle_in(play, force));
            }
            Moment::DayEnd => {
                armies(play).into_iter().for_each(|force| self.forage_for_the_day(land, play, force));
                armies(play).into_iter().for_each(|force| self.feed(play, force));
            }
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
        let own: Vec<PlaceId> =
            world.roster().filter(|(_, force)| force.side == side).filter_map(|(_, force)| force.at).collect();
        for place in theatre.map.ids().filter(|&place| own.iter().all(|&at| theatre.map.distance(at, place) > 1)) {
            world.barren.set(place, !world.barren.contains(place));
        }
    }
}
