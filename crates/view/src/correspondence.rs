//! Whose turn it is to write, between a seat and each of the others.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Part, SeatId, Turn};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Correspondence(BTreeMap<SeatId, Exchange>);

#[typetag::serde(name = "post.correspondence")]
impl Part for Correspondence {}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exchange {
    /// When his last letter came.
    pub heard: Option<Turn>,
    pub wrote: Option<Turn>,
    pub answer: Answer,
}

/// An answer calls for no answer, so that two computers do not write to each other for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    #[default]
    Given,
    Owed,
    Awaited,
}

impl Correspondence {
    pub fn with(&self, other: SeatId) -> Exchange {
        self.0.get(&other).copied().unwrap_or_default()
    }

    pub fn all(&self) -> impl Iterator<Item = (SeatId, Exchange)> + '_ {
        self.0.iter().map(|(&seat, &exchange)| (seat, exchange))
    }

    pub fn note_written(&mut self, to: SeatId, turn: Turn) {
        let exchange = self.0.entry(to).or_default();
        exchange.wrote = Some(turn);
        exchange.answer = if exchange.answer == Answer::Owed { Answer::Given } else { Answer::Awaited };
    }

    pub fn note_heard(&mut self, from: SeatId, turn: Turn) {
        let exchange = self.0.entry(from).or_default();
        exchange.heard = Some(turn);
        exchange.answer = if exchange.answer == Answer::Awaited { Answer::Given } else { Answer::Owed };
    }
}
