//! The verbs that change strength, money and food. Each is a transfer to or from a named account.

use std::collections::BTreeSet;

use galloper_view::{Food, Name, SideId, Strength, TypeId, Unit, prose};

use crate::Play;

use crate::world::ForceId;

impl Play<'_> {
    /// Takes up to `amount` from a unit, and returns how much it had to give.
    pub fn lose(&mut self, force: ForceId, unit: usize, amount: Strength, account: &'static str) -> Strength {
        let army = self.world.force_mut(force);
        let (side, lost) = (army.side, amount.clamp(Strength::ZERO, army.units[unit].strength));
        if !lost.is_zero() {
            army.units[unit].strength -= lost;
            self.world.ledger.lose(side, lost, account);
        }
        lost
    }

    pub fn gain(&mut self, force: ForceId, unit: usize, amount: Strength, account: &'static str) {
        self.world.force_mut(force).units[unit].strength += amount;
        self.world.ledger.strength.add(account, -amount.0);
    }

    /// Adds a unit at full strength, numbered if it has no name, and returns its place on the roster.
    pub fn add_unit(&mut self, force: ForceId, kind: TypeId, name: Option<Name>, account: &'static str) -> usize {
        let name = name.unwrap_or_else(|| self.next_unit_name(self.world.force(force).side, kind));
        let army = self.world.force_mut(force);
        let usual = self.theatre.unit_type(kind).full();
        let full = army.ceiling.map_or(usual, |ceiling| ceiling.min(usual));
        army.units.push(Unit::new(name, kind, full));
        let index = army.units.len() - 1;
        self.gain(force, index, full, account);
        index
    }

    pub fn add_roster(&mut self, force: ForceId, roster: &[(TypeId, u32)], account: &'static str) {
        for &(kind, count) in roster {
            let names: Vec<Name> = self.free_names(self.world.force(force).side, kind).take(count as usize).collect();
            for name in names {
                self.add_unit(force, kind, Some(name), account);
            }
        }
    }

    /// For any other change to a force's units. Whatever strength that takes from them goes to the account.
    pub fn change_units<R>(
        &mut self,
        force: ForceId,
        account: &'static str,
        change: impl FnOnce(&mut Vec<Unit>) -> R,
    ) -> R {
        let before = self.force(force).strength();
        let result = change(&mut self.world.force_mut(force).units);
        let taken = before - self.force(force).strength();
        self.world.ledger.strength.add(account, taken.0);
        result
    }

    /// Moves strength that has left the forces from one account to another.
    pub fn rebook(&mut self, amount: Strength, from: &'static str, to: &'static str) {
        self.world.ledger.strength.add(from, -amount.0);
        self.world.ledger.strength.add(to, amount.0);
    }

    pub fn remove_unit(&mut self, force: ForceId, unit: usize, account: &'static str) {
        self.change_units(force, account, |units| units.remove(unit));
    }

    pub fn next_unit_name(&self, side: SideId, kind: TypeId) -> Name {
        self.free_names(side, kind).next().unwrap_or_default()
    }

    fn free_names(&self, side: SideId, kind: TypeId) -> impl Iterator<Item = Name> {
        let own = self.world.roster().filter(|(_, force)| force.side == side);
        let taken: BTreeSet<&Name> = own.flat_map(|(_, force)| &force.units).map(|unit| &unit.name).collect();
        prose::numbered(&self.theatre.unit_type(kind).name).filter(move |name| !taken.contains(name))
    }

    /// Notes that food has left the game, as by being eaten, or if negative that it has come into it.
    pub fn write_off(&mut self, food: Food, account: &'static str) {
        self.world.ledger.food.add(account, food.0);
    }

    /// Pays `amount` into a side's treasury, or out of it if negative.
    pub fn earn(&mut self, side: SideId, amount: i64, account: &'static str) {
        self.world.books[side.index()].money += amount;
        self.world.ledger.money.add(account, -amount);
    }
}
