//! Where the umpire's own counters stand.

use std::collections::BTreeMap;

use crate::prelude::*;

/// Something that carries counters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
#[serde(from = "Vec<(Name, Bearer, i64)>", into = "Vec<(Name, Bearer, i64)>")]
pub struct Counters(BTreeMap<(Name, Bearer), i64>);

impl From<Vec<(Name, Bearer, i64)>> for Counters {
    fn from(listed: Vec<(Name, Bearer, i64)>) -> Self {
        Self(listed.into_iter().map(|(name, on, value)| ((name, on), value)).collect())
    }
}

impl From<Counters> for Vec<(Name, Bearer, i64)> {
    fn from(counters: Counters) -> Self {
        counters.0.into_iter().map(|((name, on), value)| (name, on, value)).collect()
    }
}

#[typetag::serde(name = "house.counters")]
impl Part for Counters {}

impl Counters {
    pub fn get(&self, counter: &Name, on: &Bearer) -> Option<i64> {
        self.0.get(&(counter.clone(), on.clone())).copied()
    }

    pub fn set(&mut self, counter: &Name, on: &Bearer, value: i64) {
        self.0.insert((counter.clone(), on.clone()), value);
    }

    /// The places that have had one changed.
    pub fn places(&self) -> impl Iterator<Item = PlaceId> + '_ {
        self.0.keys().filter_map(|(_, bearer)| if let Bearer::Place(place) = bearer { Some(*place) } else { None })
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
    /// A tag that is on has none.
    pub value: Option<i64>,
}

/// In a blind game, the places of a seat's own side whose counters he cannot see.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OutOfSight(pub Vec<PlaceId>);

#[typetag::serde(name = "house.out-of-sight")]
impl Part for OutOfSight {}
