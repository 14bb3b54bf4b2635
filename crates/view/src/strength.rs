use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// Thousandths of the rulebook's measure, so that percentage losses stay exact without floats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Strength(pub i64);

impl Strength {
    pub const ZERO: Self = Self(0);
    const SCALE: i64 = 1000;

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
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fraction = format!(".{:03}", self.0.rem_euclid(Self::SCALE));
        write!(f, "{}{}", self.rounded_down(), fraction.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl Add for Strength {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Strength {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<i64> for Strength {
    type Output = Self;
    fn mul(self, factor: i64) -> Self {
        Self(self.0 * factor)
    }
}

impl AddAssign for Strength {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Strength {
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl Sum for Strength {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::ZERO, Add::add)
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
