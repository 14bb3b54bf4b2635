//! The weather as it is now, for whichever mechanics it bears on.

use crate::prelude::*;

/// It is the same all over the map, and no secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sky {
    pub name: Name,
    /// How far anyone can see, and how fast troops go, in percent of the usual.
    pub sight: u8,
    pub pace: u8,
}

#[typetag::serde(name = "weather")]
impl Part for Sky {}

/// With no rule for the weather, it is always this.
impl Default for Sky {
    fn default() -> Self {
        Self { name: "fair".into(), sight: 100, pace: 100 }
    }
}

impl Sky {
    /// From the parts of the world, or of a seat's knowledge.
    pub fn of(parts: &Parts) -> Self {
        parts.get::<Self>().cloned().unwrap_or_default()
    }
}
