//! Reports together with who may have them, and when.

use std::sync::Arc;

use galloper_view::{Kind, Knowledge, Line, Report, Turn, Weight};
use serde::{Deserialize, Serialize};

use crate::Audience;
use crate::world::GameRecord;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    pub report: Report,
    pub audience: Audience,
    /// The battle that it opens or closes, which is known to whoever is told of this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<Box<GameRecord>>,
}

impl Event {
    pub fn new(rule: impl Into<galloper_view::Text>, line: Line, audience: impl Into<Audience>) -> Self {
        let report =
            Report { rule: rule.into(), kind: Kind::Result, turn: Turn(0), line, details: Vec::new(), body: None };
        Self { report, audience: audience.into(), game: None }
    }

    /// Whether it is something that happened in the field, and that somebody saw.
    pub fn is_history(&self) -> bool {
        self.report.kind == Kind::Result
            && self.audience != Audience::Umpire
            && self.report.line.term.0.weight != Weight::Hearsay
    }

    pub fn of_kind(mut self, kind: Kind) -> Self {
        self.report.kind = kind;
        self
    }

    pub fn with_details(mut self, details: Vec<Line>) -> Self {
        self.report.details = details;
        self
    }

    pub fn of_game(mut self, game: GameRecord) -> Self {
        self.game = Some(game.into());
        self
    }

    pub fn with_body(mut self, body: impl Into<String>) -> Self {
        self.report.body = Some(body.into()).filter(|body| !body.is_empty());
        self
    }
}

/// All that came of one command.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// What happened, for the journal and the umpire.
    pub events: Vec<Arc<Event>>,
    /// What its audience may now be told. Some of it may have happened under an earlier command.
    pub released: Vec<Arc<Event>>,
    /// The turns whose results were published, each with what the public then knew.
    pub published: Vec<(Turn, Knowledge)>,
    /// The umpire's dice that no roll called for.
    pub unused_dice: Vec<u8>,
    /// The rules would never have come to a stop, and the game is not fit to keep.
    pub(crate) is_cut_short: bool,
}

impl Outcome {
    /// Adds what came of the next command.
    pub fn extend(&mut self, next: Self) {
        self.events.extend(next.events);
        self.released.extend(next.released);
        self.published.extend(next.published);
        self.unused_dice = next.unused_dice;
    }
}
