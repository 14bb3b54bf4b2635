//! Small indexes into vectors. None is ever reused.

/// Declares an index type.
#[macro_export]
macro_rules! id {
    ($(#[$doc:meta])* $name:ident($int:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $name(pub $int);

        impl $name {
            /// The id of the item at `index`.
            pub fn at(index: usize) -> Self {
                Self(<$int>::try_from(index).expect("sizes are limited on loading"))
            }

            pub fn index(self) -> usize {
                self.0 as usize
            }

            /// The ids of a vector of `count` items.
            pub fn all(count: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
                (0..count).map(Self::at)
            }
        }
    };
}

id!(PlaceId(u32));
id!(LinkId(u32));
id!(SideId(u8));
id!(SeatId(u8));
id!(
    /// A unit type of the rulebook.
    TypeId(u16)
);
id!(
    /// Turns since the start of the campaign.
    Turn(u32)
);
id!(
    /// One seat's own number for a force it knows of. It says nothing about forces that the seat has not met.
    Handle(u32)
);

/// It is made of when, where and between whom a battle is fought, so it tells a seat nothing of any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct BattleId(pub u32);

impl BattleId {
    /// `bout` counts the earlier battles of the same sides there in that turn.
    pub fn of(turn: Turn, place: PlaceId, [a, b]: [SideId; 2], bout: u32) -> Self {
        let parts = [turn.0, place.0, a.min(b).0.into(), a.max(b).0.into(), bout];
        let stir =
            |mixed: u64, part: u32| (mixed.rotate_left(29) ^ u64::from(part)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self((parts.into_iter().fold(1, stir) >> 36) as u32)
    }
}

impl std::fmt::Display for BattleId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:07x}", self.0)
    }
}

impl std::str::FromStr for BattleId {
    type Err = std::num::ParseIntError;

    fn from_str(written: &str) -> Result<Self, Self::Err> {
        u32::from_str_radix(written.trim(), 16).map(Self)
    }
}
