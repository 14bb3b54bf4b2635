//! What the engine calls.

use super::*;

pub static LISTING: Listing = Listing::of::<Factors>("supply.factors")
    .needs(&[provision::DAYS, provision::ORDERS])
    .provides(&[provision::LINES, provision::FOOD])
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
        Cue::Victualled,
        Cue::Captured,
        Cue::DayEnd,
    ])
    .topic(Topic::Holdings);

impl Mechanic for Factors {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        [&orders::RATIONS, &orders::LIVE].into_iter().for_each(|verb| doctrine.add(Purpose::Routine, verb));
        doctrine.longest_line = Some(self.longest_line_days.into());
    }

    fn advice(&self, setup: &Setup, world: &World) -> Vec<String> {
        self.famines(&setup.theatre, world)
    }

    fn words(&self, theatre: &Theatre) -> Vec<(&'static str, String)> {
        let each = |count: fn(&UnitType) -> Option<std::num::NonZeroU32>| {
            prose::some(theatre.unit_types.iter().filter_map(|kind| Some(format!("{} {}", count(kind)?, kind.name))))
        };
        vec![("fed", each(|kind| kind.fed_by_a_factor)), ("foragers", each(|kind| kind.fewest))]
    }

    fn faults(&self, theatre: &Theatre) -> Vec<String> {
        let nobody_eats = theatre.unit_types.iter().all(|kind| kind.fed_by_a_factor.is_none());
        nobody_eats.then(|| "no unit type eats; give one `fed_by_a_factor`".into()).into_iter().collect()
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        orders::offer(self, view, offers);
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
            About::Unit(..) => {}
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
                let line = say!(new_year = "With the new year, all the land is fertile again");
                play.hold(Event::new("supply.new-year", line, Audience::Public));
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
                let inside = play.forces_where(|force| force.place() == Some(place) && force.is_ashore());
                inside.into_iter().for_each(|force| lines::settle_in(play, force));
            }
            Moment::Victualled { force, food } => {
                let since = play.clock.turn;
                larder_mut(play, force).add(Lot { amount: food, since, is_raw: false });
            }
            Moment::DayEnd => drop(self.end_day(play)),
            _ => {}
        }
    }

    /// The enemy is taken to be as well fed as oneself.
    fn suppose(&self, play: &mut Play, view: &View) {
        *play.part() = land(&view.knowledge.parts).into_owned();
        let (own, others): (Vec<_>, Vec<_>) = play.map.towns().partition(|&town| view.is_friendly(town));
        let usual = own.iter().map(|&town| view.place(town).store.0).sum::<i64>() / own.len().max(1) as i64;
        others.into_iter().for_each(|town| *play.store_mut(town) = Food(usual));
        let foes = play.forces_where(|force| !view.is_friend(force.side) && force.kind.rear().is_none());
        foes.into_iter().for_each(|force| self.provision(play, force));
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
