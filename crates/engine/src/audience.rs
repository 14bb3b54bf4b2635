//! Who may have a report.

use galloper_view::SeatId;
use serde::{Deserialize, Serialize};

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seats(u64);

impl Seats {
    pub const MOST: usize = 64;

    pub fn contains(self, seat: SeatId) -> bool {
        self.0 >> seat.0 & 1 == 1
    }
}

impl FromIterator<SeatId> for Seats {
    fn from_iter<I: IntoIterator<Item = SeatId>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |set, seat| set | 1 << seat.0))
    }
}

/// Who learns of an event besides the umpire, who learns of all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Audience {
    Umpire,
    Seats(Seats),
    Public,
}

impl Audience {
    pub fn includes(self, seat: SeatId) -> bool {
        match self {
            Self::Umpire => false,
            Self::Seats(seats) => seats.contains(seat),
            Self::Public => true,
        }
    }
}

impl From<SeatId> for Audience {
    fn from(seat: SeatId) -> Self {
        Self::from_iter([seat])
    }
}

impl FromIterator<SeatId> for Audience {
    fn from_iter<I: IntoIterator<Item = SeatId>>(seats: I) -> Self {
        Self::Seats(seats.into_iter().collect())
    }
}
