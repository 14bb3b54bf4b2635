//! The verbs that split forces and join them. Food, supply lines and hunger go with the troops.

use galloper_view::{ForceKind, Name, PlaceId, SideId, Source, Strength, Unit, prose};

use super::Play;
use crate::world::{Bearer, Force, ForceId};

impl Play<'_> {
    /// A name with the lowest number that no force of the side has.
    pub fn next_number(&self, side: SideId) -> Name {
        self.free_name(|number| format!("{} {}", prose::ordinal(number), self.theatre.side(side).title()))
    }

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
        self.world.forces.push(Force { kind, ..Force::new(name, side, seat, at) });
        ForceId::at(self.world.forces.len() - 1)
    }

    /// Makes a new force of these units of another.
    pub fn split_off(&mut self, force: ForceId, units: &[Name], name: Name, kind: ForceKind) -> ForceId {
        let army = self.world.force_mut(force);
        let whole_ration = self.theatre.ration(&army.units);
        let units: Vec<Unit> = army.units.extract_if(.., |unit| units.contains(&unit.name)).collect();
        let larder = army.larder.share_out(self.theatre.ration(&units), whole_ration);
        let bare = Force::new(name, army.side, army.seat, army.at);
        let part = Force {
            kind,
            units: units.into(),
            larder,
            posture: army.posture,
            marks: army.marks.clone(),
            last_fought: army.last_fought,
            tasks: crate::world::Tasks { pace: army.tasks.pace, ..Default::default() },
            ..bare
        };
        self.world.forces.push(part);
        let part = ForceId::at(self.world.forces.len() - 1);
        self.hand_on_counters(&Bearer::Force(force), &Bearer::Force(part), false);
        part
    }

    /// Leaves these units of a force behind as a detachment, named for the first of them.
    pub fn split(&mut self, force: ForceId, units: &[Name]) {
        let army = self.world.force(force);
        // Every side has a "1st Infantry", so that would not tell one detachment from another.
        let is_only_numbered = self.theatre.unit_types.iter().any(|kind| {
            units[0].to_lowercase().ends_with(&kind.name)
                && units[0].split(' ').count() == kind.name.split(' ').count() + 1
                && units[0].starts_with(char::is_numeric)
        });
        let whose = if is_only_numbered { self.theatre.side(army.side).title() } else { "" };
        let detachment = self.split_off(
            force,
            units,
            format!("{whose} {} detachment", units[0]).trim_start().into(),
            ForceKind::Detachment,
        );
        self.show(self.witnesses(&[force]), detachment, &Source::OwnEyes);
    }

    /// Makes a unit of their own of some of a unit's troops, and returns its name.
    pub fn divide(&mut self, force: ForceId, unit: usize, strength: Strength) -> Name {
        let name = self.next_unit_name(self.world.force(force).side, self.world.force(force).units[unit].kind);
        let old = &mut self.world.force_mut(force).units[unit];
        let last_fed = old.last_fed.map(|fed| fed.scaled(strength.0, old.strength.0));
        old.last_fed = old.last_fed.zip(last_fed).map(|(all, part)| all - part);
        old.strength -= strength;
        old.full -= strength;
        let new = Unit { name: name.clone(), strength, full: strength, last_fed, ..old.clone() };
        let (old, side) = (old.name.clone(), self.world.force(force).side);
        self.world.force_mut(force).units.push(new);
        self.hand_on_counters(&Bearer::Unit(side, old), &Bearer::Unit(side, name.clone()), false);
        name
    }

    /// Has a force take in another's units, with their food and the state that they are in. It keeps its own orders.
    pub fn merge(&mut self, force: ForceId, other: ForceId) {
        let witnesses = self.witnesses(&[other]);
        let absorbed = self.world.force_mut(other);
        let (units, larder, marks) =
            (std::mem::take(&mut absorbed.units), std::mem::take(&mut absorbed.larder), absorbed.marks.clone());
        let army = self.world.force_mut(force);
        army.units.extend(units);
        army.larder.absorb(larder);
        let is_an_order = |name| self.rules.mechanics.iter().any(|mechanic| mechanic.standing_orders().contains(&name));
        for (name, count) in marks.iter().filter(|&(name, _)| !is_an_order(name)) {
            army.marks.set(name.to_owned(), count.max(army.marks.get(name)));
        }
        self.hand_on_counters(&Bearer::Force(other), &Bearer::Force(force), true);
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
