//! Words that are stored by a key, so that they can be reworded without touching a save.
//!
//! Each is declared where it is used, and the linker gathers them all into one vocabulary.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Name;

#[derive(Debug)]
pub struct Wording {
    /// It is stored, so it never changes.
    pub key: &'static str,
    /// With `{}` for each blank.
    pub words: &'static str,
    /// Whether it is a mark, which an umpire or a scenario can name by its words.
    pub is_mark: bool,
    pub weight: Weight,
}

/// How much a sentence matters as news, least first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Weight {
    /// It changed nothing that a reader cares about, or it is his own doing.
    Routine,
    #[default]
    Usual,
    /// What somebody has been told of the enemy, which may be false.
    Hearsay,
    Notable,
    /// A place, a force or a line is lost.
    Great,
    /// How a battle ended, or that a side is out.
    Decisive,
    /// How the campaign ended.
    Final,
}

/// A sentence, a choice in an order, or any other words that a campaign keeps.
#[derive(Clone, Copy, Debug)]
pub struct Term(pub &'static Wording);

inventory::collect!(Term);

/// Declares a [`Term`], as `term!(key = "words")`, or with a [`Weight`] as `term!(Great: key = "words")`.
#[macro_export]
macro_rules! term {
    ($key:ident = $words:literal) => {
        $crate::term!($key, $words, false, Usual)
    };
    ($weight:ident: $key:ident = $words:literal) => {
        $crate::term!($key, $words, false, $weight)
    };
    ($key:ident, $words:literal, $is_mark:literal, $weight:ident) => {{
        const TERM: $crate::Term = $crate::Term(&$crate::Wording {
            key: stringify!($key),
            words: $words,
            is_mark: $is_mark,
            weight: $crate::Weight::$weight,
        });
        $crate::inventory::submit! { TERM }
        TERM
    }};
}

/// Declares the [`Label`] of a mark. One whose words end in ": #" is shown with its count even when that is 1, and
/// a `Routine` one, which its mechanic has better words for, is not shown.
#[macro_export]
macro_rules! mark {
    ($key:ident = $words:literal) => {
        $crate::mark!(Usual: $key = $words)
    };
    ($weight:ident: $key:ident = $words:literal) => {
        $crate::Label { term: $crate::term!($key, $words, true, $weight), blank: None }
    };
}

impl Term {
    pub fn all() -> impl Iterator<Item = Self> {
        inventory::iter::<Self>.into_iter().copied()
    }

    pub fn words(self) -> &'static str {
        self.0.words
    }

    /// With its one blank filled in.
    pub fn of(self, blank: impl Into<Name>) -> Label {
        Label { term: self, blank: Some(blank.into()) }
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0) || self.0.key == other.0.key
    }
}

impl Eq for Term {}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.words())
    }
}

impl Serialize for Term {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.key)
    }
}

impl<'de> Deserialize<'de> for Term {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        static BY_KEY: LazyLock<BTreeMap<&str, Term>> =
            LazyLock::new(|| Term::all().map(|it| (it.0.key, it)).collect());
        let key = Name::deserialize(deserializer)?;
        BY_KEY.get(&*key).copied().ok_or_else(|| de::Error::custom(format!("no words have the key {key}")))
    }
}

/// A few words that need no map to be read, such as a mark or the reason for a modifier.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub term: Term,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blank: Option<Name>,
}

const OWN_WORDS: Term = term!(own_words = "{}");

impl Label {
    /// A user's own words.
    pub fn own(words: impl Into<Name>) -> Self {
        OWN_WORDS.of(words)
    }

    /// The mark that an umpire or a scenario means, which is one of his own if no mechanic has it.
    pub fn of_mark(name: &str) -> Self {
        let read = |term: Term| match Self::from(term).pattern().split_once("{}") {
            Some((before, after)) => Some(term.of(name.strip_prefix(before)?.strip_suffix(after)?)),
            None => Some(Self::from(term)).filter(|label| label.is_called(name)),
        };
        Term::all().filter(|term| term.0.is_mark).find_map(read).unwrap_or_else(|| Self::own(name))
    }

    fn pattern(&self) -> &'static str {
        self.term.words().strip_suffix(": #").unwrap_or(self.term.words())
    }

    pub fn is_called(&self, name: &str) -> bool {
        if self.blank.is_some() { self.to_string() == name } else { self.pattern() == name }
    }

    /// Such as "shaken" or "chests of gold: 2".
    pub fn with_count(&self, count: i64) -> String {
        if count == 1 && self.pattern() == self.term.words() { self.to_string() } else { format!("{self}: {count}") }
    }
}

impl From<Term> for Label {
    fn from(term: Term) -> Self {
        Self { term, blank: None }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.pattern().replacen("{}", self.blank.as_deref().unwrap_or_default(), 1))
    }
}
