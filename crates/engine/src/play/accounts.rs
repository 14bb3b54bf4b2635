//! The verbs that change strength, money and food. Each is a transfer to or from a named account.

use galloper_view::{Arg, Food, Line, Name, SideId, Strength, TypeId, Unit, prose, say};

use super::Play;
use crate::Event;
use crate::dice::Dice;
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
        let room = roster.iter().map(|&(_, count)| count as usize).sum();
        self.world.force_mut(force).units.reserve(room);
        for &(kind, count) in roster {
            let names: Vec<Name> = self.free_names(self.world.force(force).side, kind).take(count as usize).collect();
            for name in names {
                self.add_unit(force, kind, Some(name), account);
            }
        }
    }

    pub fn remove_unit(&mut self, force: ForceId, unit: usize, account: &'static str) {
        let removed = self.world.force_mut(force).units.remove(unit);
        self.world.ledger.strength.add(account, removed.strength.0);
    }

    pub fn remove_units(&mut self, force: ForceId, account: &'static str) {
        for unit in (0..self.world.force(force).units.len()).rev() {
            self.remove_unit(force, unit, account);
        }
    }

    pub fn next_unit_name(&self, side: SideId, kind: TypeId) -> Name {
        self.free_names(side, kind).next().unwrap_or_default()
    }

    fn free_names(&self, side: SideId, kind: TypeId) -> impl Iterator<Item = Name> {
        let own = self.world.roster().filter(move |(_, force)| force.side == side);
        let is_free = move |name: &Name| own.clone().all(|(_, force)| force.unit_named(name).is_none());
        prose::numbered(&self.theatre.unit_type(kind).name).filter(is_free)
    }

    /// Has each unit roll for losses that it will not recover, and reports them as "`force` loses ... `cause`".
    pub fn wear_down(&mut self, rule: &'static str, force: ForceId, dice: Dice, cause: Line) {
        let name = self.name(force);
        let mut handful = self.handful(&[rule, &name]);
        let (mut total, mut details) = (Strength::ZERO, Vec::with_capacity(self.world.force(force).units.len()));
        for index in 0..self.world.force(force).units.len() {
            let Unit { name: unit, strength, .. } = &self.world.force(force).units[index];
            if !strength.is_zero() {
                let unit = unit.clone();
                let test = self.roll_from(&mut handful, dice);
                let lost = self.lose(force, index, Strength::whole(test.total()), rule);
                total += lost;
                details.push(say!("{} loses {}", unit, lost).on(test));
            }
        }
        let line = say!("{} loses {} {}", name, total, cause);
        self.hold(Event::new(rule, line, self.witnesses(&[force])).with_details(details));
        self.disperse_if_spent(force);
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

    /// Pays for a purchase, and tells the buyer as "`what`, for `cost`".
    pub fn buy(&mut self, rule: &'static str, side: SideId, cost: i64, what: Line) {
        self.earn(side, -cost, rule);
        self.hold(Event::new(rule, say!("{}, for {}", what, Arg::Money(cost)), self.seats_of(side)));
    }
}
