//! Where the umpire's own counters stand.

use crate::prelude::*;

/// Something that carries counters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bearer {
    Campaign,
    Side(SideId),
    Place(PlaceId),
    Force(ForceId),
    Commander(usize),
    /// A unit goes from force to force, and keeps its name.
    Unit(SideId, Name),
}

impl Bearer {
    pub fn name(&self, world: &World, theatre: &Theatre) -> Option<Name> {
        Some(match self {
            Self::Campaign => return None,
            Self::Side(side) => theatre.side(*side).name.clone(),
            Self::Place(place) => theatre.map.place(*place).name.clone(),
            Self::Force(force) => world.force(*force).name.clone(),
            Self::Commander(index) => world.officers[*index].name.clone(),
            Self::Unit(_, name) => name.clone(),
        })
    }
}

/// Only those that have been changed since the start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counters(Vec<(Name, Bearer, i64)>);

#[typetag::serde(name = "house.counters")]
impl Part for Counters {}

impl Counters {
    pub fn get(&self, counter: &Name, on: &Bearer) -> Option<i64> {
        self.0.iter().find(|(name, bearer, _)| bearer == on && name == counter).map(|&(.., value)| value)
    }

    pub fn set(&mut self, counter: &Name, on: &Bearer, value: i64) {
        match self.0.iter_mut().find(|(name, bearer, _)| bearer == on && name == counter) {
            Some((.., old)) => *old = value,
            None => self.0.push((counter.clone(), on.clone(), value)),
        }
    }

    /// The places that have had one changed.
    pub fn places(&self) -> impl Iterator<Item = PlaceId> + '_ {
        self.0.iter().filter_map(|(_, bearer, _)| if let Bearer::Place(place) = bearer { Some(*place) } else { None })
    }
}

/// Those that somebody can see.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Readings(pub Vec<Reading>);

#[typetag::serde(name = "house.readings")]
impl Part for Readings {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub name: Name,
    /// What it is on, unless that is the whole campaign.
    pub on: Option<Name>,
    /// A tag has none.
    pub value: Option<i64>,
}
