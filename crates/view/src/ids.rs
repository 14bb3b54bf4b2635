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
