use std::fmt;

use serde::{Deserialize, Serialize};

/// Thousandths of the rulebook's measure, so that percentage losses stay exact without floats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Strength(pub i64);

/// Gives a fixed-point newtype its arithmetic.
macro_rules! amount {
    ($name:ident, $scale:literal) => {
        impl $name {
            pub const ZERO: Self = Self(0);
            const SCALE: i64 = $scale;

            pub const fn whole(count: i64) -> Self {
                Self(count * Self::SCALE)
            }
            pub fn rounded_down(self) -> i64 {
                self.0.div_euclid(Self::SCALE)
            }

            pub fn rounded_up(self) -> i64 {
                (self.0 + Self::SCALE - 1).div_euclid(Self::SCALE)
            }

            pub fn is_whole(self) -> bool {
                self.0 % Self::SCALE == 0
            }

            pub fn is_zero(self) -> bool {
                self.0 == 0
            }

            /// `part` in every `whole` of it, rounded down, or nothing if there is no whole.
            pub fn scaled(self, part: i64, whole: i64) -> Self {
                let wide = || (i128::from(self.0) * i128::from(part)).checked_div(whole.into()).unwrap_or(0) as i64;
                Self(self.0.checked_mul(part).and_then(|product| product.checked_div(whole)).unwrap_or_else(wide))
            }
        }

        impl std::ops::Add for $name {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl std::ops::Sub for $name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }

        impl std::ops::Mul<i64> for $name {
            type Output = Self;
            fn mul(self, factor: i64) -> Self {
                Self(self.0 * factor)
            }
        }

        impl std::ops::AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                self.0 += other.0;
            }
        }

        impl std::ops::SubAssign for $name {
            fn sub_assign(&mut self, other: Self) {
                self.0 -= other.0;
            }
        }

        impl std::iter::Sum for $name {
            fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
                Self(parts.map(|part| part.0).sum())
            }
        }
    };
}
pub(crate) use amount;

amount!(Strength, 1_000);

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fraction = format!(".{:03}", self.0.rem_euclid(Self::SCALE));
        write!(f, "{}{}", self.rounded_down(), fraction.trim_end_matches('0').trim_end_matches('.'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_a_fraction_only_when_there_is_one() {
        assert_eq!(Strength::whole(10).to_string(), "10");
        assert_eq!(Strength(12_350).to_string(), "12.35");
    }
}
