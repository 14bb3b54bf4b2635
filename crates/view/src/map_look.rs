//! How a map of points is drawn.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MapLook {
    /// Places joined by lines.
    #[default]
    Dots,
    /// Engraved, with a coast and borders.
    Regions,
    /// The same as sectors on a dark chart.
    Stars,
}

impl MapLook {
    pub const ALL: [Self; 3] = [Self::Regions, Self::Stars, Self::Dots];

    pub fn word(self) -> &'static str {
        ["dots", "regions", "stars"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["Dots and lines", "Engraved land", "A star chart"][self as usize]
    }
}
