//! A report in words, as its reader gets it: the exact sentence, and the story that it tells.

use serde::{Deserialize, Serialize};

use crate::report::stopped;
use crate::{Arg, Food, Kind, Line, PlaceId, Report, Strength, Theatre, Weight, is_usual, prose};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dispatch {
    pub kind: Kind,
    pub turn: String,
    /// With its dice and its exact figures.
    pub text: String,
    pub details: Vec<String>,
    pub body: Option<String>,
    pub clause: Option<String>,
    /// The same without its arithmetic, if it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub story: Option<String>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub weight: Weight,
    /// The first two whom it names. For a letter they are its writer, as it is signed, and whom it is meant for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub about: Vec<String>,
    /// Where it happened, or came to an end: the last place that it names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
}

impl Dispatch {
    /// One that no rule has made.
    pub fn plain(kind: Kind, turn: String, text: String, body: Option<String>) -> Self {
        let (details, clause, story, weight, about, place) = Default::default();
        Self { kind, turn, text, details, body, clause, story, weight, about, place }
    }

    pub fn story(&self) -> &str {
        self.story.as_deref().unwrap_or(&self.text)
    }
}

impl Report {
    pub fn dispatch(&self, theatre: &Theatre, clause: Option<&str>) -> Dispatch {
        let (line, text) = (&self.line, self.line.sentence(theatre));
        let is_named = |arg: &&Arg| match arg {
            Arg::Text(_) => self.kind == Kind::Letter,
            _ => matches!(arg, Arg::Name(_) | Arg::Seat(_) | Arg::Side(_)),
        };
        Dispatch {
            kind: self.kind,
            turn: theatre.date(self.turn).label.clone(),
            story: Some(stopped(line.story(theatre))).filter(|story| *story != text),
            text,
            details: self.details.iter().map(|line| line.sentence(theatre)).collect(),
            body: self.body.clone(),
            clause: clause.map(Into::into),
            weight: line.weight(),
            about: line.args.iter().filter(is_named).take(2).map(|arg| arg.words(theatre)).collect(),
            place: line.last_place().map(|place| theatre.place_name(place).into()),
        }
    }
}

impl Line {
    fn last_place(&self) -> Option<PlaceId> {
        self.args.iter().rev().find_map(|arg| match arg {
            Arg::Place(place) => Some(*place),
            Arg::Position(position) => Some(position.nearest()),
            Arg::Phrase(phrase) => phrase.last_place(),
            _ => None,
        })
    }

    fn story(&self, theatre: &Theatre) -> String {
        let end = self.args.iter().rfind(|arg| matches!(arg, Arg::Place(_)));
        self.filled(|arg| match arg {
            Arg::Place(place) if Some(arg) == end => theatre.place_in_full(*place),
            _ => arg.story(theatre),
        })
    }

    fn weight(&self) -> Weight {
        let amounts: Vec<bool> = self.args.iter().filter_map(Arg::is_nothing).collect();
        match (self.term.0.weight, self.args.last()) {
            (weight, _) if weight >= Weight::Great => weight,
            _ if !amounts.is_empty() && amounts.iter().all(|&is_nothing| is_nothing) => Weight::Routine,
            // A heading is as weighty as what follows it.
            (Weight::Usual, Some(Arg::Phrase(rest))) => rest.weight(),
            (weight, _) => weight,
        }
    }
}

impl Arg {
    /// For an amount, whether it is none at all.
    fn is_nothing(&self) -> Option<bool> {
        match *self {
            Self::Strength(strength) | Self::Troops(_, strength) => Some(strength.is_zero()),
            Self::Food(food) => Some(food.is_zero()),
            Self::Money(amount) => Some(amount == 0),
            _ => None,
        }
    }

    /// In round figures.
    fn story(&self, theatre: &Theatre) -> String {
        let measure = &theatre.measure;
        match *self {
            Self::Strength(strength) => match (strength + Strength(500)).rounded_down() {
                _ if strength.is_zero() => format!("no {measure}"),
                0 => format!("less than {}", Self::Strength(Strength::whole(1)).story(theatre)),
                whole => prose::count(whole, measure.strip_suffix('s').unwrap_or(measure), measure),
            },
            Self::Food(food) if food > Food::whole(1) => {
                format!("{} of food", Food::whole((food + Food(500_000)).rounded_down()))
            }
            Self::Phrase(ref line) => line.story(theatre),
            Self::List(ref items) => prose::and(items.iter().map(|item| item.story(theatre))),
            _ => self.words(theatre),
        }
    }
}
