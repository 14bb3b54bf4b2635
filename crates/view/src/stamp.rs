//! Game time, as finely as news is dated.

use serde::{Deserialize, Serialize};

use crate::Turn;

/// A point in game time. Of two pieces of news about one thing, the later wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stamp(pub Turn, pub Tick);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Tick {
    /// What was known before the campaign began.
    #[default]
    Before,
    Start,
    Moves,
    Actions,
    End,
}
