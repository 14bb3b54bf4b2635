//! A change to the map in mid-campaign.

use serde::{Deserialize, Serialize};

use crate::{Map, Part, PlaceId, Square, Survey};

/// Squares whose ground is to be another from the next orders on. It is open both before and after, so no link changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Redrawn(pub Vec<(PlaceId, Square)>);

#[typetag::serde(name = "map.redrawn")]
impl Part for Redrawn {}

impl Redrawn {
    pub fn over(&self, map: &Map) -> Map {
        let mut survey = Survey::from(map.clone());
        if let Survey::Grid { grid, .. } = &mut survey {
            self.0.iter().for_each(|&(place, square)| grid.squares[place.index()] = square);
        }
        survey.into()
    }
}
