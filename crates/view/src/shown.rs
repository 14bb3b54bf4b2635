//! What the mechanics show of themselves, as plain data that any front end can draw.

use crate::{PlaceId, PlaceSet, SideId};

#[derive(Clone, Debug, Default)]
pub struct Shown {
    pub signs: Vec<Sign>,
    pub tints: Vec<Tint>,
    pub notes: Vec<(Topic, String)>,
}

/// Something small that stands at a place on the map.
#[derive(Clone, Debug)]
pub struct Sign {
    pub at: PlaceId,
    pub figure: Figure,
    /// The side whose colour it has.
    pub side: Option<SideId>,
    pub caption: String,
    /// What the legend calls it, if it is to be there.
    pub legend: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Envelope,
    Tack,
    Query,
    Swords,
    Anchor,
    /// A ring about the place.
    Cordon,
}

/// Squares that are coloured over.
#[derive(Clone, Debug)]
pub struct Tint {
    pub places: PlaceSet,
    pub shade: Shade,
    pub name: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    /// It is in the legend, and can be turned off.
    Hatched,
    /// It is behind a bar across the middle of the map, on which its name is written.
    Veiled,
}

/// What a note or an order is about, which settles where a page puts it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    #[default]
    Orders,
    /// Why nothing is wanted of a seat just now.
    Waiting,
    Letters,
    /// Between a player and the umpire.
    Umpire,
    Pins,
    Sightings,
    Battles,
    Forces,
    /// What a player makes of his own units.
    Roster,
    Holdings,
    /// The umpire's own.
    Counters,
    HouseRules,
    /// Of the campaign, before its time.
    Ending,
    Treaties,
    Newcomers,
    Rules,
    /// Letters in transit.
    Mail,
}

impl Shown {
    pub fn on(&self, topic: Topic) -> impl Iterator<Item = &str> {
        self.notes.iter().filter(move |(own, _)| *own == topic).map(|(_, note)| note.as_str())
    }
}

impl Sign {
    pub fn new(at: PlaceId, figure: Figure) -> Self {
        Self { at, figure, side: None, caption: String::new(), legend: None }
    }
}
