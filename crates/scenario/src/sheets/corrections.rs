//! What the umpire has said about a file, where the guesses will not do.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Corrections {
    pub sheet: Option<String>,
    pub encoding: Option<String>,
    /// Each a heading, or a column's letter as in "$C", and what that column holds.
    pub columns: Vec<(String, String)>,
    /// What a row is, by its number.
    pub rows: BTreeMap<usize, String>,
    /// Each a row, a column and what it should say. The column may be a kind that the sheet lacks, such as "type".
    pub cells: Vec<(usize, String, String)>,
    /// For a roster that does not say whose it is.
    pub side: Option<String>,
    /// How many of the roster's strength make one of the rules' measure.
    pub divisor: Option<NonZeroU32>,
    /// How many men there are in a battalion, or whatever else strengths are counted in.
    pub each: BTreeMap<String, NonZeroU32>,
    /// The map is the other way up from what was guessed.
    pub turn_over: bool,
}
