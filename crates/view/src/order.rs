//! Verbs, and the orders that are given with them.

use serde::{Deserialize, Serialize};

use crate::{Handle, Name, PlaceId, SeatId, SideId, Text, TypeId};

/// A kind of order. Forms, the parser and the read-back are all made from this.
#[derive(Debug, PartialEq, Eq)]
pub struct Verb {
    /// Stored in orders, so it never changes.
    pub key: &'static str,
    /// For a button, such as "Move".
    pub label: &'static str,
    /// How it is written. The first phrase is the read-back.
    ///
    /// `@` is the force, `@at` the force and where it stands, `#` the next slot, and `a|b` either word. A word
    /// or a choice that ends in `?` may be left out, and a comma or semicolon after one is only for the read-back.
    /// A [`SlotKind::Text`] is not marked: it comes last, after a colon.
    pub phrases: &'static [&'static str],
    pub slots: &'static [Slot],
    pub effect: Effect,
    /// When it can be given, to finish the sentence "That order can be given only ...".
    pub when: &'static str,
    pub help: &'static str,
}

impl Verb {
    #[inline]
    pub fn is(&self, key: &str) -> bool {
        crate::is_same(self.key, key)
    }

    /// Whether it is given to a force.
    pub fn has_subject(&self) -> bool {
        self.phrases[0].contains('@')
    }

    pub fn has_text(&self) -> bool {
        self.slots.last().is_some_and(|slot| slot.kind.is_text())
    }
}

/// What becomes of an order once it is accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It is the one thing that its force does this turn, in place of any other.
    Action,
    /// It goes on its force's plan: in place of the old plan, or with "then" at the end of it.
    Queues(Takes),
    /// It waits for the turn, in place of any earlier order of this group for the same force.
    Replaces(&'static str),
    /// It waits for the turn, beside any like it.
    Adds,
    /// As `Adds`, but giving the very same order again changes nothing.
    AddsOnce,
    /// It is carried out as it is given, as a letter is. Even if it is the umpire's, it is given again after going back.
    AtOnce,
    /// It changes the game as it is given, as splitting an army does, and so cannot be withdrawn.
    Immediate,
    /// The umpire overrules the game with it, at once, and must say why.
    Amends,
}

impl Effect {
    /// Whether the order stays on its seat's desk until the turn is run.
    pub fn waits(self) -> bool {
        !matches!(self, Self::AtOnce | Self::Immediate)
    }
}

/// What an order on a plan needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Takes {
    Daylight,
    AnyTurn,
    /// It can be begun by a force that is resting or afloat, since it starts with waiting.
    Patience,
    /// It is done before the turn's action, and displaces nothing.
    NoTime,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Slot {
    pub label: &'static str,
    pub kind: SlotKind,
}

impl Slot {
    pub const fn new(label: &'static str, kind: SlotKind) -> Self {
        Self { label, kind }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotKind {
    Place,
    /// Places entered one after another.
    Route,
    Force,
    Seat,
    /// A side, or nobody.
    Side,
    /// A unit of the force that the order is given to.
    Unit,
    UnitType,
    /// Counted unit types, such as "4 infantry, 1 cavalry".
    Roster,
    Number,
    Choice(&'static [&'static str]),
    /// A few words of the writer's own, such as a new name.
    Words,
    /// Anything at all.
    Text,
    /// Pieces on a table, written as a [`Placing`](crate::tabletop::Placing) reads them.
    Layout,
    List(&'static SlotKind),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Value {
    Place(PlaceId),
    Route(Route),
    Force(Handle),
    Seat(SeatId),
    Side(Option<SideId>),
    Unit(Name),
    UnitType(TypeId),
    /// In the order of the types, with no count of zero.
    Roster(Vec<(TypeId, u32)>),
    Number(i64),
    Choice(Text),
    Text(String),
    List(Vec<Value>),
}

/// Seldom more than a few places, and offered by the dozen.
pub type Route = smallvec::SmallVec<[PlaceId; 4]>;

impl Value {
    /// A place, or where a route ends.
    pub fn end(&self) -> PlaceId {
        if let Self::Route(places) = self { places[places.len() - 1] } else { self.place() }
    }
}

/// Accessors for a value whose kind its verb has fixed, and which vetting has confirmed.
macro_rules! accessors {
    ($($name:ident: $variant:ident($inner:ident) -> $out:ty = $result:expr;)*) => {
        impl Value {$(
            #[inline]
            pub fn $name(&self) -> $out {
                match self {
                    Self::$variant($inner) => $result,
                    other => panic!("a vetted order has {other:?} for its {}", stringify!($name)),
                }
            }
        )*}
    };
}

accessors! {
    place: Place(id) -> PlaceId = *id;
    route: Route(places) -> &[PlaceId] = places;
    force: Force(handle) -> Handle = *handle;
    seat: Seat(id) -> SeatId = *id;
    side: Side(id) -> Option<SideId> = *id;
    unit: Unit(name) -> &Name = name;
    unit_type: UnitType(id) -> TypeId = *id;
    roster: Roster(counts) -> &[(TypeId, u32)] = counts;
    number: Number(number) -> i64 = *number;
    choice: Choice(word) -> &str = word;
    text: Text(text) -> &str = text;
    list: List(values) -> &[Value] = values;
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    pub verb: Text,
    pub subject: Option<Handle>,
    pub values: Vec<Value>,
    /// It follows its force's other orders instead of replacing them.
    #[serde(default)]
    pub then: bool,
    /// From its verb, if that can be queued.
    #[serde(default)]
    pub takes: Option<Takes>,
    /// Its price and the places that it leads through, copied from the offer when it is accepted.
    #[serde(default)]
    pub cost: i64,
    #[serde(default)]
    pub path: Vec<PlaceId>,
    /// The turn on which each of those should be reached, counting from 1 when the order is begun.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub timetable: Vec<u16>,
}

impl Order {
    pub fn new(verb: &Verb, subject: Option<Handle>, values: Vec<Value>) -> Self {
        Self {
            verb: verb.key.into(),
            subject,
            values,
            then: false,
            takes: verb.takes(),
            cost: 0,
            path: Vec::new(),
            timetable: Vec::new(),
        }
    }

    #[inline]
    pub fn is(&self, verb: &Verb) -> bool {
        verb.is(&self.verb)
    }

    /// The places that it marches through, if it is a march.
    pub fn route(&self) -> Option<&[PlaceId]> {
        let written = self.values.iter().find(|value| matches!(value, Value::Route(_))).map(Value::route);
        written.or((!self.path.is_empty()).then_some(&self.path))
    }
}

/// Why something was not done, and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl Refusal {
    /// Refusals are rare, so the compiler is told to keep their wording out of the way.
    #[cold]
    #[inline(never)]
    pub fn worded(message: std::fmt::Arguments) -> Self {
        Self(std::fmt::format(message))
    }
}

/// Returns a [`Refusal`] with a formatted message.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Refusal::worded(format_args!($($message)*)).into())
    };
}

impl SlotKind {
    /// Whether it is written last, after a colon.
    pub fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::Layout)
    }
}
