//! The effects on a unit's career: experience, honours and scars.

use super::running::Running;
use crate::house::language::{Action, Effect, Key, Scope};
use crate::prelude::*;
use crate::veterans::{honours, scars};

impl Running<'_, '_> {
    pub(super) fn change_careers(&mut self, effect: &Effect) {
        let (it, amount) = (self.it().clone(), self.amount(effect));
        let words = self.text(effect, Key::Name).unwrap_or_default();
        // A roster has careers too, though it stands nowhere.
        let own = |force: &Force| Some(force.side) == it.side && force.kind.rear().is_none();
        for force in it.force.map_or_else(|| self.play.everyone_where(own), |force| vec![force]) {
            for index in 0..self.play.force(force).units.len() {
                let name = self.play.force(force).units[index].name.clone();
                let line = match effect.action {
                    _ if it.name_as(Scope::Unit).is_some_and(|named| *named != name) => None,
                    Action::Experience => (amount != 0).then(|| {
                        honours::gain(self.play, force, index, amount);
                        let now = i64::from(self.play.force(force).units[index].career().experience);
                        say!(Routine: has_experience = "{} now has {} experience", name, now)
                    }),
                    Action::Honour => honours::confer(self.play, force, index, &words, false),
                    _ => scars::inflict(self.play, force, index, &words),
                };
                if let Some(line) = line {
                    self.report(line, self.play.witnesses(&[force]));
                }
            }
        }
    }
}
