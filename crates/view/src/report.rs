//! Reports: what happened, with its dice. They become sentences only when someone is to read them.

use serde::{Deserialize, Serialize};

use crate::{Food, Label, Name, PlaceId, SeatId, SideId, Strength, Term, Text, Theatre, Turn, TypeId, Unit, prose};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// The rulebook maps this key to a clause.
    pub rule: Text,
    pub kind: Kind,
    pub turn: Turn,
    pub line: Line,
    /// The working, such as each unit's roll.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<Line>,
    /// The writer's own words, for a letter.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub body: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// What came of the orders.
    Result,
    /// What was understood.
    Receipt,
    Letter,
    Proclamation,
    /// Between one seat and the umpire.
    Thread,
    /// The umpire has overruled the game.
    Amendment,
    /// About the running of the campaign.
    Notice,
}

/// One sentence: its term has a `{}` for each of `args`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub term: Term,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<Arg>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub test: Option<Box<Test>>,
}

/// Makes a [`Line`], from a term or from `key = "words"`, and then what goes in its blanks.
#[macro_export]
macro_rules! say {
    ($key:ident = $words:literal $(, $arg:expr)* $(,)?) => {
        $crate::say!($crate::term!($key = $words) $(, $arg)*)
    };
        ($weight:ident: $key:ident = $words:literal $(, $arg:expr)* $(,)?) => {
        $crate::say!($crate::term!($weight: $key = $words) $(, $arg)*)
    };
    ($term:expr $(, $arg:expr)* $(,)?) => {
        $crate::Line { term: $term, args: vec![$($crate::Arg::from($arg)),*], test: None }
    };
}

/// Makes an [`Arg::Count`], as `count!(3, days = "day|days")`.
#[macro_export]
macro_rules! count {
    ($number:expr, $key:ident = $words:literal $(,)?) => {
        $crate::Arg::Count(i64::from($number), $crate::term!($key = $words))
    };
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Arg {
    Place(PlaceId),
    Places(Vec<PlaceId>),
    Position(crate::Position),
    Side(SideId),
    Seat(SeatId),
    Name(Name),
    Strength(Strength),
    /// So much of one type of unit, in whatever that is counted in.
    Troops(TypeId, Strength),
    Food(Food),
    Money(i64),
    Number(i64),
    /// So many of something, whose term has the words for one and for several with a bar between.
    Count(i64, Term),
    Term(Term),
    /// What somebody has written.
    Text(String),
    /// Several things, joined with commas and "and".
    List(Vec<Arg>),
    /// Part of a sentence, with no dice of its own.
    Phrase(Box<Line>),
}

macro_rules! arg_from {
    ($($from:ty => |$value:ident| $arg:expr;)*) => {$(
        impl From<$from> for Arg {
            fn from($value: $from) -> Self {
                $arg
            }
        }
    )*};
}

arg_from! {
    PlaceId => |id| Self::Place(id);
    Vec<PlaceId> => |ids| Self::Places(ids);
    crate::Position => |at| at.place().map_or(Self::Position(at), Self::Place);
    SideId => |id| Self::Side(id);
    SeatId => |id| Self::Seat(id);
    &Name => |name| Self::Name(name.clone());
    Name => |name| Self::Name(name);
    Strength => |strength| Self::Strength(strength);
    i64 => |number| Self::Number(number);
    u8 => |number| Self::Number(number.into());
    Food => |food| Self::Food(food);
    Line => |line| Self::Phrase(line.into());
    Term => |term| Self::Term(term);
    String => |text| Self::Text(text);
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    pub sides: u8,
    /// What is written with the dice, as in "d6-2".
    #[serde(default, skip_serializing_if = "crate::is_usual")]
    pub plus: i16,
    pub faces: smallvec::SmallVec<[u8; 16]>,
    /// How many of the first faces the umpire typed in.
    pub typed: u32,
    /// Where in the seeded stream the dice were read, so that anyone with the seed can check them.
    pub key: u64,
    pub skip: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifier {
    pub value: i64,
    pub why: Label,
}

/// A roll with all that bears on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Test {
    pub roll: Roll,
    pub modifiers: Vec<Modifier>,
    pub needed: Option<i64>,
}

impl Test {
    /// Adds a modifier, unless it is nothing.
    pub fn plus(mut self, value: impl Into<i64>, why: impl Into<Label>) -> Self {
        let value = value.into();
        if value != 0 {
            self.modifiers.push(Modifier { value, why: why.into() });
        }
        self
    }

    /// Adds a modifier if it applies.
    pub fn plus_if(self, applies: bool, value: i8, why: impl Into<Label>) -> Self {
        self.plus(if applies { value } else { 0 }, why)
    }

    pub fn needing(self, needed: i64) -> Self {
        Self { needed: Some(needed), ..self }
    }

    /// The dice alone.
    pub fn natural(&self) -> i64 {
        self.roll.faces.iter().map(|&face| i64::from(face)).sum()
    }

    pub fn modifier(&self) -> i64 {
        i64::from(self.roll.plus) + self.modifiers.iter().map(|modifier| modifier.value).sum::<i64>()
    }

    pub fn total(&self) -> i64 {
        self.natural() + self.modifier()
    }

    pub fn passed(&self) -> bool {
        self.needed.is_none_or(|needed| self.total() >= needed)
    }

    fn words(&self) -> String {
        let faces: Vec<_> = self.roll.faces.iter().map(u8::to_string).collect();
        let mut words = format!("rolled {}", faces.join(" "));
        if self.roll.typed > 0 {
            words += " (the umpire's dice)";
        }
        if self.roll.plus != 0 {
            words += &format!(", {:+}", self.roll.plus);
        }
        for Modifier { value, why } in &self.modifiers {
            words += format!(", {value:+} {why}").trim_end();
        }
        if let Some(needed) = self.needed {
            words += &format!("; {needed} needed");
        }
        words
    }
}

impl Line {
    pub fn on(self, test: Test) -> Self {
        Self { test: Some(test.into()), ..self }
    }

    /// Without its dice or a full stop. Whatever it has no blanks for follows on.
    pub fn words(&self, theatre: &Theatre) -> String {
        self.filled(|arg| arg.words(theatre))
    }

    pub(crate) fn filled(&self, words: impl Fn(&Arg) -> String) -> String {
        let mut args = self.args.iter().map(words);
        let filled: String =
            self.term.words().split("{}").map(|part| part.to_owned() + &args.next().unwrap_or_default()).collect();
        args.fold(filled, |words, arg| words + &arg)
    }

    pub fn sentence(&self, theatre: &Theatre) -> String {
        let mut sentence = self.words(theatre);
        if let Some(test) = &self.test {
            sentence = format!("{sentence}: {}", test.words());
        }
        stopped(sentence)
    }
}

pub(crate) fn stopped(words: String) -> String {
    if words.ends_with(['.', '!', '?', ':']) { words } else { words + "." }
}

impl Arg {
    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    pub(crate) fn words(&self, theatre: &Theatre) -> String {
        match self {
            Self::Place(id) => theatre.place_name(*id).into(),
            Self::Places(ids) => prose::and(ids.iter().map(|&id| theatre.place_name(id))),
            Self::Position(position) => position.words(theatre),
            Self::Side(id) => theatre.side(*id).name.to_string(),
            Self::Seat(id) => theatre.seat(*id).name.to_string(),
            Self::Name(name) => name.to_string(),
            Self::Strength(strength) => format!("{strength} {}", theatre.measure),
            &Self::Troops(kind, strength) => theatre.tally([&Unit { strength, ..Unit::sample(kind) }]),
            Self::Food(food) => food.to_string(),
            Self::Phrase(line) => line.words(theatre),
            Self::Count(number, noun) => {
                let (one, many) = noun.words().split_once('|').unwrap_or_default();
                prose::count(*number, one, many)
            }
            Self::Term(term) => term.to_string(),
            Self::List(items) => prose::and(items.iter().map(|item| item.words(theatre))),
            Self::Money(amount) => theatre.money(*amount),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
        }
    }
}

impl Report {
    /// Every roll in it.
    pub fn rolls(&self) -> impl Iterator<Item = &Roll> {
        std::iter::once(&self.line).chain(&self.details).filter_map(|line| Some(&line.test.as_ref()?.roll))
    }
}
