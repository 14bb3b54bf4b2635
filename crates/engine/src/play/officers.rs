//! The verb that wounds, kills, captures and transfers named commanders.

use galloper_view::{Line, say};

use super::Play;
use crate::world::Befalls;

impl Play<'_> {
    /// Returns what has happened, in words.
    pub fn befall(&mut self, name: &str, what: &Befalls) -> Option<Line> {
        let officers = &mut self.world.officers;
        let index = officers.iter().position(|officer| *officer.name == *name)?;
        let (name, side) = (officers[index].name.clone(), officers[index].side);
        Some(match what {
            Befalls::Fate(fate) => {
                officers[index].fate = *fate;
                say!("{} is {}", name, fate.word())
            }
            Befalls::Transfer(post) => {
                let holder = officers
                    .iter_mut()
                    .find(|other| other.side == side && other.name != name && other.post.as_ref() == Some(post));
                let relieved = holder.map_or(String::new(), |holder| {
                    holder.post = None;
                    format!(", in place of {}", holder.name)
                });
                officers[index].post = Some(post.clone());
                say!("{} takes command of {}{}", name, post.to_string(), relieved)
            }
        })
    }
}
