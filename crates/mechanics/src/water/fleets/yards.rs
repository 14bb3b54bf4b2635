//! Buying ships, and sharing them out among fleets.

use super::{FITTING_OUT, Fleets, YARDS, blockade, fleets, stores};
use crate::prelude::*;

/// A side's fleets, beyond which it can only add to them.
pub const MOST_FLEETS: usize = 12;

pub const BUILD: Verb = Verb {
    key: "build-ship",
    label: "Build a ship",
    phrases: &["at # build|buy #", "in # build|buy #"],
    slots: &[Slot::new("Port", SlotKind::Place), Slot::new("Type", SlotKind::UnitType)],
    effect: Effect::Adds,
    when: "for a port of yours that is not blockaded, if you can pay",
    help: "It is paid for with money at a rest, or with food from the port's store where there is no money.",
};

pub const JOIN: Verb = Verb {
    key: "join-fleet",
    label: "Take in another fleet",
    phrases: &["@ sails with #"],
    slots: &[Slot::new("Fleet", SlotKind::Force)],
    effect: Effect::Immediate,
    when: "for two of your fleets in one place, if neither is fitting out",
    help: "At once, with the other's troops and food. It keeps its own name and orders.",
};

pub const DETACH: Verb = Verb {
    key: "detach-ships",
    label: "Send off ships",
    phrases: &["@ sends off #"],
    slots: &[Slot::new("Ships", SlotKind::List(&SlotKind::Unit))],
    when: "for a fleet of several ships with no troops aboard",
    help: "They become a new fleet at once, with their share of the food.",
    ..JOIN
};

fn price(theatre: &Theatre, kind: TypeId) -> Option<i64> {
    Some(theatre.unit_type(kind)).filter(|kind| kind.is_a_boat())?.price.map(Into::into)
}

/// What a port has left in store for another ship.
fn spare_food(view: &View, port: PlaceId) -> i64 {
    let ordered = view.ordered(&BUILD).filter(|order| order.place() == port);
    view.place(port).store.rounded_down() - ordered.filter_map(|it| price(view.theatre, it.unit_type())).sum::<i64>()
}

pub fn offer(view: &View, offers: &mut Offers) {
    let (theatre, has_money) = (view.theatre, view.theatre.currency.is_some());
    let is_open = |&port: &PlaceId| theatre.map.is_port(port) && blockade::known_at(view, port).is_none();
    let is_time = offers.wants(&BUILD) && (has_money || (view.stage() == Some(Stage::Orders) && view.is_head()));
    for port in view.held_places().filter(|_| is_time).filter(is_open) {
        let candidate = |kind| match price(theatre, kind)? {
            cost if has_money => view.can_afford(cost).then(|| Candidate { cost, ..Value::UnitType(kind).into() }),
            cost => (cost.max(1) <= spare_food(view, port))
                .then(|| Candidate::from(Value::UnitType(kind)).noting(Food::whole(cost).to_string())),
        };
        let types = Choices::one_of(theatre.type_ids().filter_map(candidate));
        offers.add(&BUILD, None, [Choices::one_of([Value::Place(port)]), types]);
    }
    let is_free = |it: &Sighting| it.kind == ForceKind::Boats && view.is_in_sight(it) && !it.marks.has(FITTING_OUT);
    let free = view.awaiting_orders().filter(|(_, it)| is_free(it) && it.at.is_some());
    let has_room = view.fielded().filter(|(_, it, _)| it.kind == ForceKind::Boats).count() < MOST_FLEETS;
    for (handle, fleet) in free.clone() {
        let others = free.clone().filter(|&(other, it)| other != handle && it.at == fleet.at);
        offers.add(&JOIN, Some(handle), [Choices::one_of(others.map(|(other, _)| Value::Force(other)))]);
        // The flagship stays.
        let ships = fleet.units.iter().filter(|ship| !ship.strength.is_zero()).skip(1);
        if has_room && view.forces().all(|(_, it)| it.with.as_ref() != Some(&fleet.name)) {
            offers.add(&DETACH, Some(handle), [Choices::some_of(ships.map(|ship| Value::Unit(ship.name.clone())))]);
        }
    }
}

pub fn vet(view: &View, order: &Order) -> Result<(), Refusal> {
    let (port, name) = (order.place(), view.theatre.place_name(order.place()));
    match price(view.theatre, order.unit_type()) {
        None => refuse!("Only a type of ship that has a price can be built."),
        _ if !view.holds(port) || !view.theatre.map.is_port(port) => refuse!("{name} is not a port of yours."),
        _ if blockade::known_at(view, port).is_some() => refuse!("{name} is blockaded, and can build nothing."),
        Some(cost) if view.theatre.currency.is_some() => view.afford(cost),
        Some(cost) if cost > spare_food(view, port) => {
            refuse!("That costs {}, and {name} has {} to spare.", Food::whole(cost), spare_food(view, port).max(0))
        }
        _ => Ok(()),
    }
}

fn new_name(play: &Play, side: SideId) -> Name {
    play.free_name(|number| format!("{} {} Fleet", prose::ordinal(number), play.theatre.side(side).title()))
}

impl Fleets {
    pub(super) fn build(&self, play: &mut Play) {
        for (seat, order) in play.orders(&BUILD) {
            let (side, port, kind) = (play.side_of(seat), order.place(), order.unit_type());
            let (cost, has_money) = (price(play.theatre, kind).unwrap_or(0), play.theatre.currency.is_some());
            let means =
                if has_money { play.books[side.index()].money } else { play.places[port.index()].store.rounded_down() };
            if play.holder(port) != Some(side)
                || play.is_contested(port)
                || blockade::is_shut(play, port)
                || means < cost
            {
                play.hold(Event::new(
                    YARDS,
                    say!(Notable: cannot_build = "No ship can be built at {} after all", port),
                    seat,
                ));
                continue;
            }
            let turns = i64::from(self.turns_to_fit_out);
            let is_alike = |&fleet: &ForceId| {
                let own = play.force(fleet);
                (own.at, own.side, own.marks.get(FITTING_OUT)) == (Some(port), side, turns)
            };
            let fleet = fleets(play).into_iter().find(is_alike);
            let fleet = fleet.unwrap_or_else(|| play.raise(new_name(play, side), side, ForceKind::Boats, Some(port)));
            play.condition(fleet).marks.set(FITTING_OUT, turns);
            let ship = play.add_unit(fleet, kind, None, YARDS);
            let ship = &play.force(fleet).units[ship].name;
            let line = say!(is_built = "{} is built at {} for {}", ship, port, play.name(fleet));
            play.show(seat.into(), fleet, &Source::OwnEyes);
            if has_money {
                play.buy(YARDS, side, cost, line);
            } else {
                *play.store_mut(port) -= Food::whole(cost);
                play.write_off(Food::whole(cost), "eaten");
                play.hold(Event::new(YARDS, say!(bought_for = "{}, for {}", line, Food::whole(cost)), seat));
            }
        }
    }

    pub(super) fn regroup(&self, play: &mut Play, seat: SeatId, order: &Order) {
        let Some(fleet) = play.subject(seat, order) else { return };
        let line = if order.is(&JOIN) {
            let other = play.desk(seat).picture.force(order.force());
            play.merge(fleet, other);
            say!(takes_in = "{} takes in {}", play.name(fleet), play.name(other))
        } else {
            let ships: Vec<Name> = order.list().iter().map(|ship| ship.unit().clone()).collect();
            let part = play.split_off(fleet, &ships, new_name(play, play.side_of(seat)), ForceKind::Boats);
            say!(formed = "{} is formed from {}, with {}", play.name(part), play.name(fleet), play.contents(part))
        };
        play.tell(Event::new(YARDS, line, seat).of_kind(Kind::Notice));
    }

    /// Troops and food go with the ships.
    pub(super) fn follow(&self, play: &mut Play, change: &Regrouping) {
        match *change {
            Regrouping::Split { from, part } if play.force(part).kind == ForceKind::Boats => {
                let [rest, own] = [from, part].map(|it| self.room_for_food(play.theatre, &play.force(it).units));
                let share = stores::cargo(&play.force(from).parts).scaled(own.0, (own + rest).0);
                stores::stow(play, from, share * -1);
                stores::stow(play, part, share);
            }
            Regrouping::Merged { into, other } if play.force(other).kind == ForceKind::Boats => {
                let food = stores::cargo(&play.force(other).parts);
                stores::stow(play, other, food * -1);
                stores::stow(play, into, food);
                crate::water::passengers(play, other).into_iter().for_each(|it| play.condition(it).with = Some(into));
            }
            Regrouping::Dispersed(fleet) if play.force(fleet).kind == ForceKind::Boats => {
                stores::jettison(play, fleet, Food::ZERO);
                if play.force(fleet).at.is_some_and(|at| play.map.is_open_sea(at)) {
                    self.berths().drown(play, fleet);
                }
            }
            _ => {}
        }
    }
}
