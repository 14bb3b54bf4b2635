//! What a seat may hold: the map, its own knowledge, the orders on offer and the reports it is sent.
//!
//! Nothing here can reach the true world, so code that depends on this crate alone cannot leak it.
//!
//! This crate is internal to Galloper and may change in any release.

pub mod battle_board;
mod bearings;
mod brief;
mod career;
mod coalitions;
mod correspondence;
mod dispatch;
mod doctrine;
mod finding;
mod grid;
mod ids;
mod knowledge;
mod league;
mod lengths;
mod map;
mod map_look;
mod marks;
mod measuring;
pub mod names;
mod offer;
mod officers;
mod order;
pub mod parse;
mod parts;
mod place;
mod plans;
mod position;
pub mod prose;
mod rear;
mod redrawn;
mod report;
mod role;
mod scenery;
pub mod setting;
mod shared;
mod shown;
mod sighting;
mod sparse;
mod stamp;
mod strength;
mod supply;
pub mod tabletop;
mod term;
mod theatre;
mod toil;
mod unit;
mod view;
mod waters;
mod ways;

pub use brief::{Brief, BriefParty, BriefUnit};
pub use career::{Career, Distinction};
pub use coalitions::Coalitions;
pub use correspondence::{Answer, Correspondence, Exchange};
pub use dispatch::Dispatch;
pub use doctrine::{Doctrine, OrderBook, Purpose};
pub use grid::{Grid, Lattice, Numbering, OwnTerrain, Province, River, Shape, Square, Terrain, letters};
pub use ids::{BattleId, Handle, LinkId, PlaceId, SeatId, SideId, Turn, TypeId};
#[doc(hidden)]
pub use inventory;
pub use knowledge::{Books, Clock, Command, Knowledge, PlaceState, Prompt, Stage, Standing, Verdict};
pub use league::{Challenge, GameTally, League, Scoring, TableRow, game_title};
pub use lengths::{LengthUnit, Metres, Scale};
pub use map::{Map, Survey};
pub use map_look::MapLook;
pub use marks::Marks;
pub use offer::{Candidate, Choices, Offer, Remark, Title};
pub use officers::{Fate, Officer, Post};
pub use order::{Effect, Order, Refusal, Route, Slot, SlotKind, Takes, Value, Verb};
pub use parts::{Part, Parts};
pub use place::{Boon, Crossing, Link, LinkKind, LinkState, Place, Point, Pontoons, Site};
pub use plans::Opening;
pub use position::{PartWay, Position};
pub use rear::{Emblem, Look, Rear, RearSort};
pub use redrawn::Redrawn;
pub use report::{Arg, Kind, Line, Modifier, Report, Roll, Test};
pub use role::Role;
pub use scenery::{Feature, FeatureKind};
pub use shared::Shared;
pub use shown::{Figure, Shade, Shown, Sign, Tint, Topic};
pub use sighting::{Contact, ForceKind, Headway, Pace, Posture, Sighting, Source};
pub use sparse::{PlaceSet, Sparse};
pub use stamp::{Stamp, Tick};
pub use strength::Strength;
pub use supply::{Food, SupplyLine, SupplyLines};
pub use term::{Label, Term, Weight, Wording};
pub use theatre::{Backdrop, Date, Seat, Side, Theatre};
pub use unit::{Card, Model, Symbol, Unit, UnitType};
pub use view::{About, Showing, View};

/// A proper name, cheap to copy into sightings and reports.
pub type Name = smol_str::SmolStr;

/// Keys that are constants in play and owned when read back from storage.
pub type Text = std::borrow::Cow<'static, str>;

/// What need not be stored.
pub fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
