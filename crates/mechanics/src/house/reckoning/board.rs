//! Where a reckoning gets its facts.

use super::subject::{Datum, Thing};
use crate::house::language::Fact;
use crate::prelude::*;

/// `None` is for what is not known, which in truth is nothing.
pub trait Board {
    fn theatre(&self) -> &Theatre;
    fn turn(&self) -> Turn;
    /// Whether it is the truth, so that what it lacks is not there.
    fn is_whole(&self) -> bool;
    /// Whether it has all of a side's troops.
    fn has_all_of(&self, side: Option<SideId>) -> bool;
    fn is_out(&self, side: SideId) -> bool;
    fn are_friends(&self, a: SideId, b: SideId) -> bool;
    fn ground(&self, place: PlaceId) -> PlaceState;
    fn places_of(&self, side: SideId) -> Vec<PlaceId>;
    fn table_row(&self, side: SideId) -> Option<TableRow>;
    /// The troops that are ashore, or on rosters.
    fn forces(&self) -> Vec<Thing>;
    fn troops(&self, force: ForceId) -> Troops<'_>;
    fn officers(&self, force: ForceId) -> Vec<&Officer>;
    fn counter(&self, index: usize, of: &Thing) -> Option<i64>;
    /// For the facts that a seat cannot foresee, or is never shown.
    fn secret(&self, fact: Fact, of: &Thing) -> Option<Datum>;
}

pub struct Troops<'a> {
    pub name: &'a Name,

    pub at: Option<PlaceId>,
    pub posture: Posture,
    pub units: &'a [Unit],
    pub marks: &'a Marks,
    /// All of that is as it is now.
    pub is_certain: bool,
}
