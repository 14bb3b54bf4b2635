//! The verb that wounds, kills, captures and transfers named commanders.

use galloper_view::{Line, say};

use crate::Play;
use crate::world::OfficerChange;

impl Play<'_> {
    /// Returns what has happened, in words.
    pub fn change_officer(&mut self, name: &str, what: &OfficerChange) -> Option<Line> {
        let officers = &mut self.world.officers;
        let index = officers.iter().position(|officer| *officer.name == *name)?;
        let (name, side) = (officers[index].name.clone(), officers[index].side);
        Some(match what {
            OfficerChange::Fate(fate) => {
                officers[index].fate = *fate;
                say!(is = "{} is {}", name, galloper_view::Fate::TERMS[*fate as usize])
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
}
