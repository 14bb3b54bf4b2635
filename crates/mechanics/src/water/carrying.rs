//! Troops getting on and off, and what becomes of them when a transport sinks.

use super::{is_in_battle, passengers};
use crate::prelude::*;

/// What a rule of the water says of carrying troops.
pub struct Berths<'a> {
    /// The keys of the reports about getting on and off, and about sinking.
    pub rule: &'static str,
    pub sinking: &'static str,
    pub transport_tag: &'a str,
    pub rides_free_tag: Option<&'a str>,
    /// How many units one transport has room for.
    pub each: u8,
    pub sinks_at_percent: u8,
    /// What becomes of the units that are left ashore.
    pub leave: fn(&mut Play, ForceId, &[Name]),
}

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

pub fn is_embarking(order: &Order) -> bool {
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

/// Whether boats must stay where they are this turn: in a battle, or for troops who are getting off.
pub fn is_detained(play: &Play, boats: ForceId) -> bool {
    let own = play.force(boats);
    is_in_battle(play, boats)
        || play.forces.iter().any(|force| force.tasks.landed_from == Some(boats))
        || own.at.is_some_and(|at| has_troops_to_land(play, boats, at))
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

pub fn units_to_choose(force: &Sighting) -> Choices {
    Choices::some_of(force.units.iter().filter(|it| !it.strength.is_zero()).map(|unit| Value::Unit(unit.name.clone())))
}

/// The openings of the troops that are aboard, or will be.
pub fn afloat<'a>(view: &View<'a>) -> Vec<Opening<'a>> {
    let is_afloat = |opening: &Opening| {
        opening.force.with.is_some() || (opening.then && view.plan(opening.handle).any(is_embarking))
    };
    view.openings(ForceKind::Troops, Takes::Patience).filter(is_afloat).collect()
}

impl Berths<'_> {
    /// Puts ashore the troops who have come to where they were to land.
    pub fn land(&self, play: &mut Play) {
        for (force, order) in play.doing(&LAND) {
            let (army, name, at) = (play.force(force), play.name(force), order.place());
            if army.with.is_none() {
                let line = say!(aboard_no = "{} is aboard no boats, and cannot land at {}", name, at);
                play.abandon(force, self.rule, line);
            } else if army.at == Some(at) && self.put_ashore(play, force, at) {
                play.done(force);
            }
        }
    }

    /// Says whether it could.
    pub fn put_ashore(&self, play: &mut Play, force: ForceId, at: PlaceId) -> bool {
        let (army, name) = (play.force(force), play.name(force));
        let enemy = play.enemies_at(at, army.side).next().map(|(_, enemy)| enemy.side);
        if let Some(enemy) = enemy.filter(|_| play.date().night || army.marks.has(Force::UNRECOVERED)) {
            play.show_contact(play.witnesses(&[force]), at, enemy, None, Source::Pickets);
            let line = say!(finds_enemy_bank = "{} finds the enemy on the bank at {}, and stays aboard", name, at);
            play.abandon(force, self.rule, line);
            return false;
        }
        let army = play.condition(force);
        (army.tasks.landed_from, army.tasks.origin) = (army.with.take(), Some((at, Posture::InTheField)));
        play.report(self.rule, say!(Notable: lands_at = "{} lands at {}", name, at), &[force]);
        true
    }

    fn needs_a_berth(&self, theatre: &Theatre, unit: &Unit) -> bool {
        !unit.strength.is_zero() && !self.rides_free_tag.is_some_and(|tag| theatre.unit_type(unit.kind).has(tag))
    }

    pub fn transports(&self, theatre: &Theatre, boats: &[Unit]) -> usize {
        let is_afloat = |unit: &&Unit| !unit.strength.is_zero() && theatre.unit_type(unit.kind).has(self.transport_tag);
        boats.iter().filter(is_afloat).count()
    }

    pub fn berths(&self, theatre: &Theatre, boats: &[Unit]) -> usize {
        self.transports(theatre, boats) * usize::from(self.each)
    }

    pub fn wanted<'u>(&self, theatre: &Theatre, units: impl IntoIterator<Item = &'u Unit>) -> usize {
        units.into_iter().filter(|unit| self.needs_a_berth(theatre, unit)).count()
    }

    pub fn room(&self, play: &Play, boats: ForceId) -> usize {
        self.berths(play.theatre, &play.force(boats).units).saturating_sub(self.load(play, boats).len())
    }

    /// As their commander last knew them.
    pub fn room_known(&self, view: &View, boats: &Sighting) -> usize {
        let aboard = view.forces().filter(|(_, it)| it.side == boats.side && it.with.as_ref() == Some(&boats.name));
        let taken = self.wanted(view.theatre, aboard.flat_map(|(_, it)| it.units.iter()));
        self.berths(view.theatre, &boats.units).saturating_sub(taken)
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
    pub fn warn_of_berths(&self, view: &View, handle: Handle) -> Option<Remark> {
        let (force, plan) = (view.force(handle), view.plan(handle));
        let order = plan.clone().find(|order| is_embarking(order))?;
        let before = plan.take_while(|order| !is_embarking(order));
        let at = before.filter_map(|order| order.path.last().copied()).last().or(force.at);
        let own = || view.forces().map(|(_, it)| it).filter(|it| it.side == force.side);
        let room = |boats: &Sighting| self.room_known(view, boats);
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

    pub fn embark(&self, play: &mut Play, force: ForceId, order: &Order) {
        let (army, name) = (play.force(force), play.name(force));
        let Some(at) = army.at else { return };
        let room = |boats| self.room(play, boats);
        let at_hand = play.forces_at(at).filter(|(_, other)| other.kind == ForceKind::Boats && other.side == army.side);
        let Some((boats, room)) = at_hand
            .map(|(boats, _)| (boats, room(boats)))
            .find(|&(_, room)| room > 0 && army.is_ashore() && army.part_way.is_none())
        else {
            return play.abandon(
                force,
                self.rule,
                say!(finds_no_transport = "{} finds no transport free at {}", name, at),
            );
        };
        let left = self.left_behind(play.theatre, &army.units, order, room);
        if army.units.iter().all(|unit| unit.strength.is_zero() || left.contains(&unit.name)) {
            return play.abandon(
                force,
                self.rule,
                say!(no_longer = "{} no longer has the units that were to embark", name),
            );
        }
        play.report(self.rule, say!(embarks = "{} embarks in {} at {}", &name, play.name(boats), at), &[force]);
        if !left.is_empty() {
            (self.leave)(play, force, &left);
            let text = if order.is(&EMBARK) {
                term!(no_room = "{} has no room for {}, left on the bank at {}")
            } else {
                term!(leaves_bank = "{} leaves {} on the bank at {}")
            };
            play.alert(self.rule, say!(text, name, Arg::list(left), at), &[force]);
        }
        play.place(force, Some(at));
        play.condition(force).with = Some(boats);
        play.done(force);
    }

    /// Takes the toll of a battle.
    pub fn sink(&self, play: &mut Play, place: PlaceId) {
        let Some((battle, _)) = play.decided(place) else { return };
        let present: Vec<ForceId> = battle.forces().map(|(_, force)| force).collect();
        for &boats in &present {
            if play.force(boats).kind == ForceKind::Boats {
                self.founder(play, boats, &present);
            }
        }
    }

    /// Sinks the boats that have lost too many of their crews, with the troops for whom there is then no room.
    pub fn founder(&self, play: &mut Play, boats: ForceId, present: &[ForceId]) {
        for (index, boat) in play.force(boats).units.clone().into_iter().enumerate() {
            if !boat.strength.is_zero() && (boat.full - boat.strength) * 100 >= boat.full * self.sinks_at_percent.into()
            {
                play.lose(boats, index, boat.strength, "drowned");
                play.report(self.sinking, say!(Great: is_sunk = "{} is sunk", boat.name), present);
            }
        }
        self.drown(play, boats);
    }

    pub fn drown(&self, play: &mut Play, boats: ForceId) {
        let (berths, passengers) = (self.berths(play.theatre, &play.force(boats).units), passengers(play, boats));
        let everyone =
            passengers.iter().flat_map(|&force| (0..play.force(force).units.len()).map(move |unit| (force, unit)));
        let drowned: Vec<_> =
            if berths == 0 { everyone.collect() } else { self.load(play, boats).into_iter().skip(berths).collect() };
        for (force, index) in drowned {
            let unit = play.force(force).units[index].clone();
            if !play.lose(force, index, unit.strength, "drowned").is_zero() {
                let line = say!(goes_down = "{} of {} goes down with its transport", unit.name, play.name(force));
                play.alert(self.sinking, line, &[force]);
            }
        }
        passengers.into_iter().for_each(|force| play.disperse_if_spent(force));
    }
}
