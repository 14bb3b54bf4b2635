//! What is drawn on the map and plays no part in the rules.

use serde::{Deserialize, Serialize};

use crate::Point;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Feature {
    pub kind: FeatureKind,
    pub name: Option<String>,
    /// The course of a river or range, the outline of an area, or the line along which a label runs.
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FeatureKind {
    River,
    GreatRiver,
    Water,
    Mountains,
    Hills,
    Forest,
    Desert,
    Marsh,
    Steppe,
    Label,
}

impl FeatureKind {
    /// Whether the points are an outline rather than a course.
    pub fn is_area(self) -> bool {
        matches!(self, Self::Water | Self::Forest | Self::Desert | Self::Marsh | Self::Steppe)
    }
}
