//! A loss that is diced for.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use galloper_view::Strength;

use crate::Dice;

/// Dice for a loss, written like "d6", or like "d6 x 30" where each pip stands for more or less than one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Toll {
    pub dice: Dice,
    pub each: Strength,
}

impl Toll {
    const MOST_EACH: Strength = Strength::whole(1_000_000);

    pub fn times(self, times: u32) -> Self {
        Self { dice: self.dice.times(times), ..self }
    }
}

/// Such as "30" or "0.25", to three places.
fn decimal(written: &str) -> Option<Strength> {
    let (whole, fraction) = written.split_once('.').unwrap_or((written, ""));
    let thousandths: u32 = format!("{whole}{fraction:0<3}").parse().ok().filter(|_| fraction.len() <= 3)?;
    Some(Strength(thousandths.into())).filter(|&each| !each.is_zero() && each <= Toll::MOST_EACH)
}

impl TryFrom<String> for Toll {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let (dice, each) = written.split_once(['x', 'X', '×', '*']).unwrap_or((&written, "1"));
        let dice = Dice::try_from(dice.trim().trim_matches(['(', ')']).to_owned()).ok();
        let toll = dice.zip(decimal(each.trim())).map(|(dice, each)| Self { dice, each });
        toll.ok_or_else(|| format!("\"{written}\" is not dice; write them like \"d6\", \"d6-2\" or \"2d6 x 30\""))
    }
}

impl From<Toll> for String {
    fn from(Toll { dice, each }: Toll) -> Self {
        match (String::from(dice), dice.plus) {
            (written, _) if each == Strength::whole(1) => written,
            (written, 0) => format!("{written} × {each}"),
            (written, _) => format!("({written}) × {each}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_people_type_and_what_it_writes() {
        let read = |written: &str| Toll::try_from(written.to_owned()).map(String::from).ok();
        for (typed, tidy) in [("D6", "d6"), ("2d6x30", "2d6 × 30"), ("d6-2 * 0.25", "(d6-2) × 0.25")] {
            assert_eq!([read(typed), read(tidy)], [Some(tidy.into()), Some(tidy.into())]);
        }
        assert_eq!(["d6 x", "d6 x 0", "d6 x -1", "d6 x 9999999", "30"].map(read), [const { None }; 5]);
    }
}
