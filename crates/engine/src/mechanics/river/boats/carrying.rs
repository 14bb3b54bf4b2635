//! Troops getting on and off, and what becomes of them when a transport sinks.

use galloper_view::{Name, Sighting, Source, Unit};

use super::Boats;
use crate::mechanics::prelude::*;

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

pub const LAND: Verb = Verb {
    key: "disembark",
    label: "Disembark",
    phrases: &["@ disembarks|lands at #"],
    slots: &[Slot::new("At", SlotKind::Place)],
    effect: Effect::Queues(Takes::Patience),
    when: "for a brigade that is aboard, or will have embarked",
    help: "It stays aboard until the boats are there. The boats need their own orders to sail.",
};

pub fn offer(view: &View, offers: &mut Offers) {
    let map = &view.theatre.map;
    for opening in view.openings(ForceKind::Troops, Takes::AnyTurn).filter(|opening| map.is_landing(opening.at)) {
        let is_boats = |force: &Sighting| force.kind == ForceKind::Boats && force.side == opening.force.side;
        if !opening.is_certain || view.forces().any(|(_, force)| is_boats(force) && view.is_in_sight(force)) {
            offers.push(opening.offer(&EMBARK, vec![]));
        }
    }
    for opening in view.openings(ForceKind::Troops, Takes::Patience) {
        if opening.force.with.is_some() || (opening.then && view.plan(opening.handle).any(|order| order.is(&EMBARK))) {
            let landings = map.ids().filter(|&place| map.is_landing(place));
            let landings = landings.map(|place| Candidate { path: vec![place], ..Value::Place(place).into() });
            offers.push(opening.offer(&LAND, vec![Choices::one_of(landings)]));
        }
    }
}

pub fn land(play: &mut Play) {
    for (force, order) in play.doing(&LAND) {
        let (army, name, at) = (play.world.force(force), play.name(force), order.values[0].place());
        let Some(boats) = army.with else {
            play.abandon(force, RULE, say!("{} is aboard no boats, and cannot land at {}", name, at));
            continue;
        };
        if army.at != Some(at) {
            continue;
        }
        let enemy = play.world.enemies_at(at, army.side).next().map(|(_, enemy)| enemy.side);
        if let Some(enemy) = enemy.filter(|_| play.date().night || army.marks.has(Force::UNRECOVERED)) {
            play.show_contact(play.witnesses(&[force]), at, enemy, None, Source::Pickets);
            play.abandon(force, RULE, say!("{} finds the enemy on the bank at {}, and stays aboard", name, at));
            continue;
        }
        let army = play.world.force_mut(force);
        (army.with, army.tasks.landed_from, army.tasks.origin) = (None, Some(boats), Some((at, Posture::InTheField)));
        play.report(RULE, say!("{} lands at {}", name, at), &[force]);
        play.done(force);
    }
}

impl Boats {
    fn needs_a_berth(&self, theatre: &Theatre, unit: &Unit) -> bool {
        !unit.strength.is_zero() && !theatre.unit_type(unit.kind).has(&self.rides_free_tag)
    }

    fn transports(&self, play: &Play, boats: ForceId) -> usize {
        let is_afloat =
            |unit: &&Unit| !unit.strength.is_zero() && play.theatre.unit_type(unit.kind).has(&self.transport_tag);
        play.world.force(boats).units.iter().filter(is_afloat).count()
    }

    /// Every unit aboard that has a berth, in the order in which they were given one.
    fn load(&self, play: &Play, boats: ForceId) -> Vec<(ForceId, usize)> {
        let passengers = play.world.roster().filter(|(_, force)| force.with == Some(boats));
        let units = passengers
            .flat_map(|(id, force)| force.units.iter().enumerate().map(move |(index, unit)| (id, index, unit)));
        units.filter(|(.., unit)| self.needs_a_berth(play.theatre, unit)).map(|(id, index, _)| (id, index)).collect()
    }

    pub(super) fn embark(&self, play: &mut Play, force: ForceId) {
        let (army, name) = (play.world.force(force), play.name(force));
        let Some(at) = army.at else { return };
        let room = |boats| self.transports(play, boats).saturating_sub(self.load(play, boats).len());
        let at_hand =
            play.world.forces_at(at).filter(|(_, other)| other.kind == ForceKind::Boats && other.side == army.side);
        let Some((boats, room)) =
            at_hand.map(|(boats, _)| (boats, room(boats))).find(|&(_, room)| room > 0 && army.is_ashore())
        else {
            return play.abandon(force, RULE, say!("{} finds no transport free at {}", name, at));
        };
        let left: Vec<Name> = army
            .units
            .iter()
            .filter(|unit| self.needs_a_berth(play.theatre, unit))
            .skip(room)
            .map(|unit| unit.name.clone())
            .collect();
        play.report(RULE, say!("{} embarks in {} at {}", &name, play.name(boats), at), &[force]);
        if !left.is_empty() {
            play.split(force, &left);
            play.alert(
                RULE,
                say!("{} has no room for {}, left on the bank at {}", name, prose::and(&left), at),
                &[force],
            );
        }
        play.place(force, Some(at));
        play.world.force_mut(force).with = Some(boats);
        play.done(force);
    }

    pub(super) fn sink(&self, play: &mut Play, place: PlaceId) {
        let Some((battle, _)) = play.decided(place) else { return };
        for (_, boats) in
            battle.forces().filter(|&(_, force)| play.world.force(force).kind == ForceKind::Boats).collect::<Vec<_>>()
        {
            let present: Vec<ForceId> = battle.forces().map(|(_, force)| force).collect();
            for (index, boat) in play.world.force(boats).units.clone().into_iter().enumerate() {
                if !boat.strength.is_zero()
                    && (boat.full - boat.strength) * 100 >= boat.full * self.sinks_at_percent.into()
                {
                    play.lose(boats, index, boat.strength, "battle");
                    play.report("river.battle", say!("{} is sunk", boat.name), &present);
                }
            }
            let (transports, passengers) =
                (self.transports(play, boats), play.world.forces_where(|force| force.with == Some(boats)));
            let everyone = passengers
                .iter()
                .flat_map(|&force| (0..play.world.force(force).units.len()).map(move |unit| (force, unit)));
            let drowned: Vec<_> = if transports == 0 {
                everyone.collect()
            } else {
                self.load(play, boats).into_iter().skip(transports).collect()
            };
            for (force, index) in drowned {
                let unit = play.world.force(force).units[index].clone();
                if !play.lose(force, index, unit.strength, "drowned").is_zero() {
                    play.alert(
                        "river.battle",
                        say!("{} of {} goes down with its transport", unit.name, play.name(force)),
                        &[force],
                    );
                }
            }
            passengers.into_iter().for_each(|force| play.disperse_if_spent(force));
        }
    }
}
