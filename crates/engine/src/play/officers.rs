//! The verb that wounds, kills, captures and transfers named commanders.

use galloper_view::{Fate, ForceKind, Line, Source, say};

use crate::Play;
use crate::world::{Force, OfficerChange};

impl Play<'_> {
    /// Returns what has happened, in words.
    pub fn change_officer(&mut self, name: &str, what: &OfficerChange) -> Option<Line> {
        let officers = &mut self.world.officers;
        let Some(index) = officers.iter().position(|officer| *officer.name == *name) else {
            return self.hit_general(name, what);
        };
        let (name, side) = (officers[index].name.clone(), officers[index].side);
        Some(match what {
            OfficerChange::Fate(fate) => {
                officers[index].fate = *fate;
                say!(is = "{} is {}", name, Fate::TERMS[*fate as usize])
            }
            OfficerChange::Transfer(post) => {
                let holder = officers
                    .iter_mut()
                    .find(|other| other.side == side && other.name != name && other.post.as_ref() == Some(post));
                let relieved = holder.map(|holder| {
                    holder.post = None;
                    holder.name.clone()
                });
                officers[index].post = Some(post.clone());
                let line = say!(Notable: takes_command = "{} takes command of {}", name, post.to_string());
                relieved.into_iter().fold(line, |line, relieved| say!(place = "{}, in place of {}", line, relieved))
            }
        })
    }

    /// A wounded general leads no better than any other, and one who is killed or taken leaves the map.
    fn hit_general(&mut self, name: &str, what: &OfficerChange) -> Option<Line> {
        let general = self.everyone_where(|force| force.kind == ForceKind::General && *force.name == *name).pop()?;
        let &OfficerChange::Fate(fate) = what else { return None };
        let line = say!(is = "{} is {}", self.name(general), Fate::TERMS[fate as usize]);
        if matches!(fate, Fate::Killed | Fate::Captured) {
            let side = self.seats_of(self.force(general).side);
            self.disperse(general);
            self.strike_off(general);
            self.show(side, general, &Source::OwnEyes);
        } else {
            let own = self.world.force_mut(general);
            own.marks.set(Force::WOUNDED, (fate == Fate::Wounded).into());
            own.rating = own.rating.min(if fate == Fate::Wounded { 0 } else { i8::MAX });
        }
        Some(line)
    }
}
