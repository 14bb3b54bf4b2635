//! What a seat may hold: the map, its own knowledge, the orders on offer and the reports it is sent.
//!
//! Nothing here can reach the true world, so code that depends on this crate alone cannot leak it.
//!
//! This crate is internal to Galloper and may change in any release.

mod brief;
mod coalitions;
mod doctrine;
mod grid;
mod ids;
mod knowledge;
mod larder;
mod map;
mod marks;
mod melee;
pub mod names;
mod offer;
mod officers;
mod order;
pub mod parse;
mod plans;
pub mod prose;
mod rear;
mod report;
mod scenery;
pub mod setting;
mod shared;
mod sighting;
mod sparse;
mod stands;
mod strength;
pub mod tabletop;
mod theatre;
mod unit;
mod view;
mod ways;

pub use brief::{Brief, BriefParty, BriefUnit, Role};
pub use coalitions::Coalitions;
pub use doctrine::{Doctrine, OrderBook, Purpose};
pub use grid::{Grid, Lattice, Numbering, OwnTerrain, Province, River, Shape, Square, Terrain, letters};
pub use ids::{Handle, LinkId, PlaceId, SeatId, SideId, Turn, TypeId};
pub use knowledge::{
    Books, Clock, Command, Knowledge, LinkState, PlaceState, Pontoons, Prompt, Stage, Standing, Verdict,
};
pub use larder::{Food, Larder, Lot, SupplyLine};
pub use map::{Crossing, Link, LinkKind, Map, Place, Point, Site, Survey};
pub use marks::{Marks, Reading};
pub use melee::{BattleLine, Blow, Melee, Stand};
pub use offer::{Candidate, Choices, Offer, Remark};
pub use officers::{Card, Fate, Officer, Post};
pub use order::{Effect, Order, Refusal, Route, Slot, SlotKind, Takes, Value, Verb};
pub use plans::Opening;
pub use rear::Rear;
pub use report::{Arg, Dispatch, Kind, Line, Modifier, Report, Roll, Test};
pub use scenery::{Feature, FeatureKind};
pub use shared::Shared;
pub use sighting::{Contact, ForceKind, Headway, Pace, Pin, Posture, Sighting, Source, Stamp, Tick};
pub use sparse::{PlaceSet, Sparse};
pub use strength::Strength;
pub use theatre::{Backdrop, Date, Seat, Side, Theatre};
pub use unit::{Model, Symbol, Unit, UnitType};
pub use view::View;

/// A proper name, cheap to copy into sightings and reports.
pub type Name = smol_str::SmolStr;

/// Words that are constants in play and owned when read back from storage.
pub type Text = std::borrow::Cow<'static, str>;

/// For keys, which are compared very often. Most are the very same constant or differ at once, and need no closer look.
#[inline]
fn is_same(a: &str, b: &str) -> bool {
    a.len() == b.len() && (std::ptr::eq(a, b) || (a.as_bytes().first() == b.as_bytes().first() && a == b))
}

/// What need not be stored.
pub fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// As `collect`, for a short list that is made very often. A filtered one would otherwise be moved as it grew.
pub fn gather<T>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    const SHORT: usize = 8;
    let mut items = items.into_iter();
    let room = items.size_hint().1.map_or(SHORT, |most| most.min(SHORT)).max(items.size_hint().0);
    let Some(first) = items.next() else { return Vec::new() };
    let mut list = Vec::with_capacity(room);
    list.push(first);
    list.extend(items);
    list
}
