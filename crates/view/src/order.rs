//! Verbs, and the orders that are given with them.

use serde::{Deserialize, Serialize};

use crate::{Handle, Name, PlaceId, SeatId, SideId, Term, Text, TypeId};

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
    /// What one of its orders has in a slot, for a verb that has several slots of one kind.
    pub fn read<'a>(&self, order: &'a Order, slot: Slot) -> &'a Value {
        &order.values[self.slots.iter().position(|own| *own == slot).expect("the verb has that slot")]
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
    /// As `Immediate`, and it is the game itself: it is played in the sight of all, and the game runs on from it.
    Move,
    /// The umpire overrules the game with it, at once, and must say why.
    Amends,
}

impl Effect {
    /// Whether the order stays on its seat's desk until the turn is run.
    pub fn waits(self) -> bool {
        !matches!(self, Self::AtOnce | Self::Immediate | Self::Move)
    }

    /// Whether the order changes the game as it is given.
    pub fn is_immediate(self) -> bool {
        matches!(self, Self::Immediate | Self::Move)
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    Choice(&'static [Term]),
    /// A few words of the writer's own, such as a new name.
    Words,
    /// Anything at all.
    Text,
    /// Pieces on a table, written as a [`Placing`](crate::tabletop::Placing) reads them.
    Layout,
    List(&'static SlotKind),
    /// The name of an order of the umpire's own invention, which settles what the slots after it are.
    Title,
    /// One of those, if it has so many. See [`View::slots`](crate::View::slots).
    Particular,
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
    Choice(Term),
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

/// Reads a value by its type, which its verb has fixed and vetting has confirmed.
macro_rules! accessors {
    ($($name:ident: $variant:ident($inner:ident) -> $out:ty = $result:expr;)*) => {
        impl Value {$(
            pub fn $name(&self) -> $out {
                match self {
                    Self::$variant($inner) => $result,
                    other => panic!("a vetted order has {other:?} for its {}", stringify!($name)),
                }
            }
        )*}

        impl Order {$(
            /// Its one value of that type.
            pub fn $name(&self) -> $out {
                let mut found = self.values.iter().filter(|value| matches!(value, Value::$variant(_)));
                match (found.next(), found.next()) {
                    (Some(only), None) => only.$name(),
                    _ => panic!("{self:?} has not just one {}", stringify!($name)),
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
    choice: Choice(word) -> Term = *word;
    text: Text(text) -> &str = text;
    list: List(values) -> &[Value] = values;
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    pub verb: Text,
    pub subject: Option<Handle>,
    pub values: Vec<Value>,
    /// It follows its force's other orders instead of replacing them.
    pub then: bool,
    /// From its verb, if that can be queued.
    pub takes: Option<Takes>,
    /// Its price and the places that it leads through, copied from the offer when it is accepted.
    pub cost: i64,
    pub path: Vec<PlaceId>,
}

impl Order {
    pub fn new(verb: &Verb, subject: Option<Handle>, values: Vec<Value>) -> Self {
        Self { verb: verb.key.into(), subject, values, then: false, takes: verb.takes(), cost: 0, path: Vec::new() }
    }
    pub fn is(&self, verb: &Verb) -> bool {
        self.verb == verb.key
    }

    /// Whether this is among its choices.
    pub fn says(&self, choice: Term) -> bool {
        self.values.contains(&Value::Choice(choice))
    }

    /// The places that it marches through, if it is a march.
    pub fn way(&self) -> Option<&[PlaceId]> {
        let written = self.values.iter().find(|value| matches!(value, Value::Route(_))).map(Value::route);
        written.or((!self.path.is_empty()).then_some(&self.path))
    }
}

/// Why something was not done, and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// Returns a [`Refusal`] with a formatted message.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Refusal(format!($($message)*)).into())
    };
}

impl SlotKind {
    /// Whether it is written last, after a colon.
    pub fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::Layout)
    }
}
