//! Raising, leaving behind and wearing down troops.

use crate::prelude::*;

#[ext(Troops)]
pub impl Play<'_> {
    /// Such as "40 figures and 2 guns".
    fn contents(&self, force: ForceId) -> String {
        self.theatre.tally(&self.force(force).units)
    }

    /// Takes one off a mark on every force that has it.
    fn count_down(&mut self, mark: Label) {
        for force in self.forces_where(|force| force.marks.has(&mark)) {
            let left = self.force(force).marks.get(&mark);
            self.condition(force).marks.set(mark.clone(), (left - 1).max(0));
        }
    }

    /// Takes a mark off every force that passes `test`.
    fn unmark(&mut self, mark: Label, test: impl Fn(&Force) -> bool) {
        for force in self.forces_where(test) {
            self.condition(force).marks.set(mark.clone(), 0);
        }
    }

    /// Has each unit roll for losses that it will not recover, and reports them as "`force` loses ... `cause`".
    fn wear_down(&mut self, rule: &'static str, force: ForceId, toll: Toll, cause: Line) {
        let name = self.name(force);
        let mut stream = self.stream(&[rule, &name]);
        let (mut total, mut details) = (Strength::ZERO, Vec::new());
        for index in 0..self.force(force).units.len() {
            let Unit { name: unit, strength, .. } = &self.force(force).units[index];
            if !strength.is_zero() {
                let unit = unit.clone();
                let test = self.roll_from(&mut stream, toll.dice);
                let lost = self.lose(force, index, toll.each * test.total(), rule);
                total += lost;
                details.push(say!(who_loses = "{} loses {}", unit, lost).on(test));
            }
        }
        let line = say!(Notable: who_loses_to = "{} loses {} {}", name, total, cause);
        self.hold(Event::new(rule, line, self.witnesses(&[force])).with_details(details));
        self.disperse_if_spent(force);
    }

    /// A name with the lowest number that no force of the side has.
    fn next_number(&self, side: SideId) -> Name {
        self.free_name(|number| format!("{} {}", prose::ordinal(number), self.theatre.side(side).title()))
    }

    /// Leaves these units of a force behind as a detachment, named for the first of them.
    fn split(&mut self, force: ForceId, units: &[Name]) {
        let army = self.force(force);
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

    /// Reports a step, unless the rule of movement reports the whole march as one.
    fn report_stride(&mut self, Stride { force, from, to, .. }: Stride) {
        if !self.rules.provides(provision::LONG_MARCHES) {
            let line = say!(marches = "{} marches from {} to {}", self.name(force), from, to);
            self.report("movement.march", line, &[force]);
        }
    }

    /// Whether these rules have a siege for a place: for any town if each has a garrison, and otherwise for a side's own.
    fn can_be_held_in_siege(&self, place: PlaceId) -> bool {
        let is_base = self.holder(place).is_some_and(|holder| self.theatre.side(holder).base == place);
        if self.rules.provides(provision::GARRISONS) {
            self.is_stronghold(self.map, place)
        } else {
            is_base && self.rules.provides(provision::SIEGES)
        }
    }
}
