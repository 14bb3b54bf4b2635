//! Real lengths, and a map's scale.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Metres(pub u32);

/// What a map's distances are told in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LengthUnit {
    #[default]
    Km,
    Miles,
}

/// So much ground to so many of the units that positions are in.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Scale {
    pub ground: Metres,
    pub per: std::num::NonZeroU32,
    pub unit: LengthUnit,
}

impl LengthUnit {
    pub const ALL: [Self; 2] = [Self::Km, Self::Miles];

    pub fn word(self) -> &'static str {
        ["km", "miles"][self as usize]
    }

    pub fn millimetres(self) -> u32 {
        [1_000_000, 1_609_344][self as usize]
    }
}

impl Metres {
    pub const fn km(km: u32) -> Self {
        Self(km.saturating_mul(1_000))
    }

    /// "16 km", "3.5 km" or "1 mile": to a tenth, and from 100 on to the nearest whole one.
    pub fn words(self, unit: LengthUnit) -> String {
        let in_parts = |parts: u64| (u64::from(self.0) * 2_000 * parts / u64::from(unit.millimetres())).div_ceil(2);
        match in_parts(10).max((self.0 > 0).into()) {
            10 if unit == LengthUnit::Miles => "1 mile".into(),
            tenths @ ..1_000 if tenths % 10 != 0 => format!("{}.{} {}", tenths / 10, tenths % 10, unit.word()),
            _ => format!("{} {}", in_parts(1), unit.word()),
        }
    }
}

impl std::iter::Sum for Metres {
    fn sum<I: Iterator<Item = Self>>(lengths: I) -> Self {
        Self(lengths.fold(0, |sum, length| sum.saturating_add(length.0)))
    }
}
