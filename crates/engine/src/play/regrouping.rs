//! The verbs that split forces and join them. Supply lines and hunger go with the troops.

use std::sync::Arc;

use galloper_view::{ForceKind, Name, PlaceId, SeatId, SideId, Source, Strength, Unit};

use crate::Play;
use crate::Regrouping;
use crate::world::{Force, ForceId};

impl Play<'_> {
    /// The first of a series of names that no force has.
    pub fn free_name(&self, name: impl Fn(u32) -> String) -> Name {
        (1..)
            .map(name)
            .find(|name| self.world.roster().all(|(_, force)| *force.name != **name))
            .unwrap_or_default()
            .into()
    }

    /// Puts an empty force on the roster, under the side's first seat.
    pub fn raise(&mut self, name: Name, side: SideId, kind: ForceKind, at: Option<PlaceId>) -> ForceId {
        let seat = self.theatre.seats_of(side).next().unwrap_or_default();
        self.world.forces.add(Force { kind, ..Force::new(name, side, seat, at) })
    }

    /// Makes a new force of these units of another.
    pub fn split_off(&mut self, force: ForceId, units: &[Name], name: Name, kind: ForceKind) -> ForceId {
        let army = self.world.force_mut(force);

        let units: Vec<Unit> = army.units.extract_if(.., |unit| units.contains(&unit.name)).collect();
        let mut part = Force {
            kind,
            units: units.into(),
            posture: army.posture,
            part_way: army.part_way,
            ..Force::new(name, army.side, army.seat, army.at)
        };
        (part.lines, part.marks) = (army.lines.clone(), army.marks.clone());
        (part.last_fought, part.tasks.pace, part.tasks.minute) = (army.last_fought, army.tasks.pace, army.tasks.minute);
        let part = self.world.forces.add(part);
        self.regrouped(&Regrouping::Split { from: force, part });
        part
    }

    pub(super) fn regrouped(&mut self, change: &Regrouping) {
        self.rules.in_force().iter().for_each(|mechanic| mechanic.regrouped(self, change));
    }

    /// Puts a force under another seat of its side, or makes it one of another kind.
    pub fn recast(&mut self, force: ForceId, seat: SeatId, kind: ForceKind) {
        let army = self.world.force_mut(force);
        (army.seat, army.kind) = (seat, kind);
    }

    /// Takes a force that has been emptied off the roster, with nobody told.
    pub fn strike_off(&mut self, force: ForceId) {
        let army = self.world.force_mut(force);
        (army.part_way, army.gone) = (None, true);
        self.world.forces.put(force, None);
    }

    /// Puts one that had gone back on the roster.
    pub fn reinstate(&mut self, force: ForceId, at: Option<PlaceId>) {
        self.world.force_mut(force).gone = false;
        self.world.forces.put(force, at);
    }

    /// Makes a unit of their own of some of a unit's troops, and returns its name.
    pub fn divide(&mut self, force: ForceId, unit: usize, strength: Strength) -> Name {
        let name = self.next_unit_name(self.world.force(force).side, self.world.force(force).units[unit].kind);
        let old = &mut self.world.force_mut(force).units[unit];
        let last_fed = old.last_fed.map(|fed| fed.scaled(strength.0, old.strength.0));
        old.last_fed = old.last_fed.zip(last_fed).map(|(all, part)| all - part);
        old.strength -= strength;
        old.full -= strength;
        let new = Unit { name: name.clone(), strength, full: strength, short: Strength::ZERO, last_fed, ..old.clone() };
        let (old, side) = (old.name.clone(), self.world.force(force).side);
        self.world.force_mut(force).units.push(new);
        self.regrouped(&Regrouping::Divided { side, from: old, part: name.clone() });
        name
    }

    /// Gives a unit another name, in every force that has a part of it and wherever it is spoken of.
    pub fn rename_unit(&mut self, side: SideId, from: &Name, to: Name) {
        let rename = |name: &mut Name| {
            if name == from {
                name.clone_from(&to)
            }
        };
        let own = self.everyone_where(|force| force.side == side && force.kind.captives().is_none());
        for &force in &own {
            self.world.force_mut(force).units.iter_mut().for_each(|unit| rename(&mut unit.name));
        }
        let officers = self.world.officers.iter_mut().filter(|officer| officer.side == side);
        officers.filter_map(|officer| officer.post.as_mut()?.0.last_mut()).for_each(rename);
        for battle in self.world.battles.iter_mut().chain(&mut self.world.challenges).map(Arc::make_mut) {
            let burdened = battle.burdens.iter_mut().filter_map(|(force, name, _)| Some((*force, name.as_mut()?)));
            let named = battle.conduct.iter_mut().map(|(force, name, _)| (*force, name)).chain(burdened);
            named.filter(|(force, _)| own.contains(force)).for_each(|(_, name)| rename(name));
        }
        self.regrouped(&Regrouping::Renamed { side, from: from.clone(), to: Some(to) });
    }

    /// Takes a unit off the roster for good, so that another of its name starts afresh.
    pub fn retire_unit(&mut self, force: ForceId, unit: usize, account: &'static str) {
        let (side, from) = (self.force(force).side, self.force(force).units[unit].name.clone());
        self.remove_unit(force, unit, account);
        self.regrouped(&Regrouping::Renamed { side, from, to: None });
    }

    /// Has a force take in another's units, with the state that they are in. It keeps its own orders.
    pub fn merge(&mut self, force: ForceId, other: ForceId) {
        let witnesses = self.witnesses(&[other]);
        let absorbed = self.world.force_mut(other);
        let (units, lines, marks) =
            (std::mem::take(&mut absorbed.units), std::mem::take(&mut absorbed.lines), absorbed.marks.clone());
        let army = self.world.force_mut(force);
        army.units.extend(units);
        lines.0.into_iter().for_each(|line| army.lines.add(line));
        let is_an_order = |mark| self.rules.in_force().iter().any(|it| it.listing.standing_orders.contains(mark));
        for (mark, count) in marks.iter().filter(|&(mark, _)| !is_an_order(mark)) {
            let count = count.max(army.marks.get(mark));
            army.marks.set(mark.clone(), count);
        }
        self.regrouped(&Regrouping::Merged { into: force, other });
        self.world
            .desks
            .iter_mut()
            .filter(|desk| desk.headquarters == Some(other))
            .for_each(|desk| desk.headquarters = Some(force));
        self.place(other, None);
        self.world.force_mut(other).gone = true;
        self.show(witnesses, other, &Source::OwnEyes);
    }
}
