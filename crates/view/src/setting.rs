//! What the number in a rule's setting counts, for its schema.
//!
//! It is written `#[schemars(title = "Food in a town", transform = counts("days"))]`.
//! On a list or a table it holds for every number inside.

use schemars::Schema;
use schemars::transform::Transform;

#[derive(Clone, Copy, Debug)]
pub struct Counts {
    unit: &'static str,
    /// Where that is narrower than its type's.
    range: Option<[i64; 2]>,
    /// The setting beside it that holds the dice, and whether their roll is modified.
    roll: Option<(&'static str, bool)>,
}

pub const fn counts(unit: &'static str) -> Counts {
    Counts { unit, range: None, roll: None }
}

/// Whatever the rulebook counts strength in.
pub const fn strength() -> Counts {
    counts("strength")
}

/// Whatever it counts money in.
pub const fn money() -> Counts {
    counts("money")
}

pub const fn percent() -> Counts {
    counts("percent").within(0, 100)
}

pub const fn modifier() -> Counts {
    counts("on the roll").within(-100, 100)
}

/// A roll of the dice in the setting `dice`, as they fall.
pub const fn roll_of(dice: &'static str) -> Counts {
    Counts { roll: Some((dice, false)), ..counts("on the roll") }
}

/// The same with modifiers, which may take it past what the dice can show.
pub const fn score_of(dice: &'static str) -> Counts {
    Counts { roll: Some((dice, true)), ..counts("on the roll") }
}

impl Counts {
    pub const fn within(self, least: i64, most: i64) -> Self {
        Self { range: Some([least, most]), ..self }
    }
}

impl Transform for Counts {
    fn transform(&mut self, schema: &mut Schema) {
        schema.insert("unit".into(), self.unit.into());
        for (key, bound) in ["minimum", "maximum"].into_iter().zip(self.range.into_iter().flatten()) {
            schema.insert(key.into(), bound.into());
        }
        if let Some((dice, is_modified)) = self.roll {
            schema.insert(if is_modified { "scoreOf" } else { "rollOf" }.into(), dice.into());
        }
    }
}
