//! Troops getting on and off, and what becomes of them when a transport sinks.

use super::Boats;
use crate::prelude::*;

const RULE: &str = "river.transport";

pub const EMBARK: Verb = Verb {
    key: "embark",
    label: "Embark",
    phrases: &["@at embarks"],
    slots: &[],
    effect: Effect::Queues(Takes::AnyTurn),
    when: "for a brigade at a landing where your side has boats",
    help: "A transport takes one unit, and engineers ride free. What does not fit is left on the bank.",
};

pub const EMBARK_SOME: Verb = Verb {
    key: "embark-some",
    label: "Embark chosen units",
    phrases: &["@at embarks with #"],
    slots: &[Slot::new("Units", SlotKind::List(&SlotKind::Unit))],
    help: "They go aboard in that order, while there is room. Engineers ride free, and the rest are left on the bank.",
    ..EMBARK
};

fn is_embarking(order: &Order) -> bool {
    order.is(&EMBARK) || order.is(&EMBARK_SOME)
}

/// The forces that are spending this turn on getting aboard, each with its order.
pub fn embarking(play: &Play) -> Vec<(ForceId, Order)> {
    [play.doing(&EMBARK), play.doing(&EMBARK_SOME)].concat()
}

/// Whether troops aboard are to land here as soon as they can, which the boats stop for.
pub fn has_troops_to_land(play: &Play, boats: ForceId, place: PlaceId) -> bool {
    play.roster().filter(|(_, force)| force.with == Some(boats)).any(|(_, force)| {
        let mut aboard =
            force.plan.iter().take_while(|order| matches!(order.takes, Some(Takes::Patience | Takes::NoTime)));
        aboard.find(|order| order.is(&LAND)).is_some_and(|order| order.place() == place)
    })
}

pub const LAND: Verb = Verb {
    key: "disembark",
    label: "Disembark",
    phrases: &["@ disembarks|lands at #"],
    slots: &[Slot::new("At", SlotKind::Place)],
    effect: Effect::Queues(Takes::Patience),
    when: "for a brigade that is aboard, or will have embarked",
    help: "The boats need their own orders to sail, and stop for it if they pass that way.",
};

pub fn offer(view: &View, offers: &mut Offers) {
    let map = &view.theatre.map;
    for opening in view.openings(ForceKind::Troops, Takes::AnyTurn).filter(|opening| map.is_landing(opening.at)) {
        let is_boats = |force: &Sighting| force.kind == ForceKind::Boats && force.side == opening.force.side;
        if !opening.is_certain || view.forces().any(|(_, force)| is_boats(force) && view.is_in_sight(force)) {
            offers.push(opening.offer(&EMBARK, []));
            let able = opening.force.units.iter().filter(|unit| !unit.strength.is_zero());
            offers
                .push(opening.offer(&EMBARK_SOME, [Choices::some_of(able.map(|unit| Value::Unit(unit.name.clone())))]));
        }
    }
    for opening in view.openings(ForceKind::Troops, Takes::Patience) {
        if opening.force.with.is_some() || (opening.then && view.plan(opening.handle).any(is_embarking)) {
            let landings = map.ids().filter(|&place| map.is_landing(place));
            let landings = landings.map(|place| Candidate::reached_by(vec![place]));
            offers.push(opening.offer(&LAND, [Choices::one_of(landings)]));
        }
    }
}

pub fn land(play: &mut Play) {
    for (force, order) in play.doing(&LAND) {
        let (army, name, at) = (play.force(force), play.name(force), order.place());
        let Some(boats) = army.with else {
            play.abandon(force, RULE, say!(aboard_no = "{} is aboard no boats, and cannot land at {}", name, at));
            continue;
        };
        if army.at != Some(at) {
            continue;
        }
        let enemy = play.enemies_at(at, army.side).next().map(|(_, enemy)| enemy.side);
        if let Some(enemy) = enemy.filter(|_| play.date().night || army.marks.has(Force::UNRECOVERED)) {
            play.show_contact(play.witnesses(&[force]), at, enemy, None, Source::Pickets);
            let line = say!(finds_enemy_bank = "{} finds the enemy on the bank at {}, and stays aboard", name, at);
            play.abandon(force, RULE, line);
            continue;
        }
        let army = play.condition(force);
        (army.with, army.tasks.landed_from, army.tasks.origin) = (None, Some(boats), Some((at, Posture::InTheField)));
        play.report(RULE, say!(Notable: lands_at = "{} lands at {}", name, at), &[force]);
        play.done(force);
    }
}

impl Boats {
    fn needs_a_berth(&self, theatre: &Theatre, unit: &Unit) -> bool {
        !unit.strength.is_zero() && !theatre.unit_type(unit.kind).has(&self.rides_free_tag)
    }

    fn count_transports(&self, theatre: &Theatre, boats: &[Unit]) -> usize {
        let is_afloat =
            |unit: &&Unit| !unit.strength.is_zero() && theatre.unit_type(unit.kind).has(&self.transport_tag);
        boats.iter().filter(is_afloat).count()
    }

    fn transports(&self, play: &Play, boats: ForceId) -> usize {
        self.count_transports(play.theatre, &play.force(boats).units)
    }

    /// The units that an order to embark leaves on the bank, with so many berths to be had.
    fn left_behind(&self, theatre: &Theatre, units: &[Unit], order: &Order, room: usize) -> Vec<Name> {
        let mut left: Vec<Name> =
            units.iter().filter(|unit| self.needs_a_berth(theatre, unit)).map(|unit| unit.name.clone()).collect();
        let chosen = || order.list().iter().map(|unit| unit.unit().clone()).collect();
        let mut aboard = 0;
        for name in if order.is(&EMBARK_SOME) { chosen() } else { left.clone() } {
            if let Some(index) = left.iter().position(|own| *own == name).filter(|_| aboard < room) {
                left.remove(index);
                aboard += 1;
            }
        }
        left
    }

    /// Warns of what would be left on the bank, going by the boats as the commander last knew them.
    pub(super) fn warn_of_berths(&self, view: &View, handle: Handle) -> Option<Remark> {
        let (force, plan) = (view.force(handle), view.plan(handle));
        let order = plan.clone().find(|order| is_embarking(order))?;
        let before = plan.take_while(|order| !is_embarking(order));
        let at = before.filter_map(|order| order.path.last().copied()).last().or(force.at);
        let own = || view.forces().map(|(_, it)| it).filter(|it| it.side == force.side);
        let room = |boats: &Sighting| {
            let load = own().filter(|it| it.with.as_ref() == Some(&boats.name)).flat_map(|it| it.units.iter());
            let taken = load.filter(|unit| self.needs_a_berth(view.theatre, unit)).count();
            self.count_transports(view.theatre, &boats.units).saturating_sub(taken)
        };
        let fleets = own().filter(|it| it.kind == ForceKind::Boats && it.at.is_some());
        let boats = fleets.min_by_key(|&it| (it.at != at, room(it) == 0))?;
        let left = self.left_behind(view.theatre, &force.units, order, room(boats));
        let (berths, names) = (prose::count(room(boats) as i64, "unit", "units"), prose::and(&left));
        (!left.is_empty()).then(|| {
            Remark::warning(match room(boats) {
                0 => format!("{} has no transport free for it.", boats.name),
                _ if order.is(&EMBARK_SOME) => format!("{} has room for {berths}. {names} will be left on the bank.", boats.name),
                _ => format!(
                    "{} has room for {berths}. {names} will be left on the bank; to choose, order \"embarks with\" and name the units.",
                    boats.name
                ),
            })
        })
    }

    /// Every unit aboard that has a berth, in the order in which they were given one.
    fn load(&self, play: &Play, boats: ForceId) -> Vec<(ForceId, usize)> {
        let passengers = play.roster().filter(|(_, force)| force.with == Some(boats));
        let units = passengers
            .flat_map(|(id, force)| force.units.iter().enumerate().map(move |(index, unit)| (id, index, unit)));
        units.filter(|(.., unit)| self.needs_a_berth(play.theatre, unit)).map(|(id, index, _)| (id, index)).collect()
    }

    pub(super) fn embark(&self, play: &mut Play, force: ForceId, order: &Order) {
        let (army, name) = (play.force(force), play.name(force));
        let Some(at) = army.at else { return };
        let room = |boats| self.transports(play, boats).saturating_sub(self.load(play, boats).len());
        let at_hand = play.forces_at(at).filter(|(_, other)| other.kind == ForceKind::Boats && other.side == army.side);
        let Some((boats, room)) =
            at_hand.map(|(boats, _)| (boats, room(boats))).find(|&(_, room)| room > 0 && army.is_ashore())
        else {
            return play.abandon(force, RULE, say!(finds_no_transport = "{} finds no transport free at {}", name, at));
        };
        let left = self.left_behind(play.theatre, &army.units, order, room);
        if army.units.iter().all(|unit| unit.strength.is_zero() || left.contains(&unit.name)) {
            return play.abandon(force, RULE, say!(no_longer = "{} no longer has the units that were to embark", name));
        }
        play.report(RULE, say!(embarks = "{} embarks in {} at {}", &name, play.name(boats), at), &[force]);
        if !left.is_empty() {
            play.split(force, &left);
            let text = if order.is(&EMBARK) {
                term!(no_room = "{} has no room for {}, left on the bank at {}")
            } else {
                term!(leaves_bank = "{} leaves {} on the bank at {}")
            };
            play.alert(RULE, say!(text, name, Arg::list(left), at), &[force]);
        }
        play.place(force, Some(at));
        play.condition(force).with = Some(boats);
        play.done(force);
    }

    pub(super) fn sink(&self, play: &mut Play, place: PlaceId) {
        let Some((battle, _)) = play.decided(place) else { return };
        for (_, boats) in
            battle.forces().filter(|&(_, force)| play.force(force).kind == ForceKind::Boats).collect::<Vec<_>>()
        {
            let present: Vec<ForceId> = battle.forces().map(|(_, force)| force).collect();
            for (index, boat) in play.force(boats).units.clone().into_iter().enumerate() {
                if !boat.strength.is_zero()
                    && (boat.full - boat.strength) * 100 >= boat.full * self.sinks_at_percent.into()
                {
                    play.lose(boats, index, boat.strength, "battle");
                    play.report("river.battle", say!(Great: is_sunk = "{} is sunk", boat.name), &present);
                }
            }
            let (transports, passengers) =
                (self.transports(play, boats), play.forces_where(|force| force.with == Some(boats)));
            let everyone =
                passengers.iter().flat_map(|&force| (0..play.force(force).units.len()).map(move |unit| (force, unit)));
            let drowned: Vec<_> = if transports == 0 {
                everyone.collect()
            } else {
                self.load(play, boats).into_iter().skip(transports).collect()
            };
            for (force, index) in drowned {
                let unit = play.force(force).units[index].clone();
                if !play.lose(force, index, unit.strength, "drowned").is_zero() {
                    let line = say!(goes_down = "{} of {} goes down with its transport", unit.name, play.name(force));
                    play.alert("river.battle", line, &[force]);
                }
            }
            passengers.into_iter().for_each(|force| play.disperse_if_spent(force));
        }
    }
}
