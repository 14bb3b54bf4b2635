//! Keeps names apart.

use std::collections::BTreeMap;

use galloper_view::{Name, names};

use crate::node::Node;

/// The names that have been given out, so that no two things answer to one.
pub struct Register<T> {
    what: &'static str,
    taken: BTreeMap<String, (T, Name)>,
}

impl<T: Copy + PartialEq> Register<T> {
    pub fn of(what: &'static str) -> Self {
        Self { what, taken: BTreeMap::new() }
    }

    /// Reads a name for `item`.
    pub fn enter(&mut self, node: Node, item: T) -> Option<Name> {
        let name = node.name()?;
        match self.taken.entry(names::fold(&name)).or_insert((item, name.clone())) {
            (other, twin) if *other != item => {
                node.refuse(&format!("There is already a {} called {twin}; rename one.", self.what))
            }
            _ => Some(name),
        }
    }

    /// What a name stands for. In a file a name is written whole, as a prefix could come to fit something else.
    pub fn find(&self, node: Node) -> Option<T> {
        let (asked, what) = (node.text()?, self.what);
        self.taken.get(&names::fold(asked)).map(|&(item, _)| item).or_else(|| {
            let mend = match names::nearest(asked, self.taken.values().map(|(_, name)| &**name)) {
                Some(near) => format!("did you mean {near}?"),
                None => format!("add it, or name a {what} that is listed."),
            };
            node.refuse(&format!("There is no {what} called \"{asked}\"; {mend}"))
        })
    }
}
