//! Places, and the links between them.

use serde::{Deserialize, Serialize};

use crate::{Metres, Name, PlaceId, Stamp};

/// A position on the sheet, with y running down it.
pub type Point = [i32; 2];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Site {
    #[default]
    Town,
    Village,
    Pass,
    /// A meeting of roads in open country.
    Junction,
    /// Where a road comes in from off the map.
    Edge,
    /// Open water, on a map of points.
    Sea,
    /// A square or hex with only a number.
    Square,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Place {
    pub site: Site,
    /// How large it is on the table, and what it adds to its side's walls.
    pub houses: u16,
    pub name: Name,
    pub aliases: Vec<Name>,
    pub at: Point,
    /// The ground, for whoever lays out the table.
    pub notes: String,
    /// How well troops can live off it, where the rules ask.
    pub forage: Option<u8>,
    /// Points for holding it at the end. A place with any is a town.
    pub worth: u32,
    /// From its latitude and longitude, if it has them: metres from the Earth's centre along three axes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on_the_globe: Option<[i32; 3]>,
    #[serde(default, skip_serializing_if = "crate::is_usual")]
    pub boon: Boon,
    /// What a game for it is about.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub mission: String,
}

/// What the holder of a place has in every game, where the rules allow it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Boon {
    pub points: u32,
    /// A line for the brief.
    pub words: String,
    pub reaches_anywhere: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LinkKind {
    #[default]
    Road,
    Track,
    /// From one square to the next, off the roads.
    Country,
    /// A railway, which can be marched along as a road can.
    Rail,
    /// A stretch of the great river, from its first end downstream to its second. Only boats use it.
    Reach,
    /// From one bank of the great river to the other, for boats and riders.
    Across,
    /// A passage that only ships make.
    Sea,
}

/// How a link gets over a minor river.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Crossing {
    Bridge,
    Ferry,
    Ford,
    /// It does not, until pontoons are laid.
    Unbridged,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    pub ends: [PlaceId; 2],
    pub kind: LinkKind,
    pub crossing: Option<Crossing>,
    /// How many ordinary links it counts as.
    pub cost: u8,
    /// Where the scenario gives one. [`Map::length`](crate::Map::length) has that of any link.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub length: Option<Metres>,
}

impl Link {
    pub fn is_water(&self) -> bool {
        self.is_river() || self.kind == LinkKind::Sea
    }

    pub fn is_river(&self) -> bool {
        matches!(self.kind, LinkKind::Reach | LinkKind::Across)
    }

    pub fn carries_trains(&self, state: LinkState) -> bool {
        self.kind == LinkKind::Rail && !state.rails_up && !state.crossing_down
    }

    /// Whether it is on the map as a line, and not just a step from one square to the next.
    pub fn is_route(&self) -> bool {
        self.kind != LinkKind::Country
    }

    /// Whether troops can march along it.
    pub fn is_passable(&self, state: LinkState) -> bool {
        let is_crossed =
            |crossing| state.pontoons == Pontoons::Laid || (crossing != Crossing::Unbridged && !state.crossing_down);
        !self.is_water() && self.crossing.is_none_or(is_crossed)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LinkState {
    /// Its bridge or ferry is destroyed.
    pub crossing_down: bool,
    pub rails_up: bool,
    pub pontoons: Pontoons,
    pub seen: Stamp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pontoons {
    #[default]
    None,
    Begun,
    Laid,
}
