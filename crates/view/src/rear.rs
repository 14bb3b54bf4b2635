//! Forces that are no fighting troops: the establishments behind the front, and the parties that pass between them.

use serde::{Deserialize, Serialize};

use crate::{SideId, Term};

/// One sort of these, as the mechanic that has it declares it with `inventory::submit!`.
#[derive(Debug)]
pub struct RearSort {
    pub name: Term,
    /// It is on its way somewhere, and is no more once it gets there.
    pub is_party: bool,
    pub can_move: bool,
    /// Its heading in the muster, and where that comes between those of the troops in the field, 0, and off it, 4.
    pub muster: (u8, &'static str),
    pub look: Look,
}

inventory::collect!(&'static RearSort);

/// A round counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub legend: &'static str,
    pub emblem: Emblem,
    /// That of its face and its emblem, where they are not the map's own paper and ink.
    pub colours: [Option<&'static str>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emblem {
    Crate,
    Chevrons,
    Cross,
    Bars,
    Gun,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(into = "(Term, Option<SideId>)", try_from = "(Term, Option<SideId>)")]
pub struct Rear {
    pub sort: &'static RearSort,
    /// If it is made up of captives, the side that they were taken from.
    pub captives: Option<SideId>,
}

impl PartialEq for Rear {
    fn eq(&self, other: &Self) -> bool {
        (self.sort.name, self.captives) == (other.sort.name, other.captives)
    }
}

impl Eq for Rear {}

impl From<Rear> for (Term, Option<SideId>) {
    fn from(rear: Rear) -> Self {
        (rear.sort.name, rear.captives)
    }
}

impl TryFrom<(Term, Option<SideId>)> for Rear {
    type Error = String;

    fn try_from((name, captives): (Term, Option<SideId>)) -> Result<Self, String> {
        let sort = inventory::iter::<&RearSort>.into_iter().find(|sort| sort.name == name);
        sort.map(|sort| Self { sort, captives }).ok_or(format!("no force is a {name}"))
    }
}
