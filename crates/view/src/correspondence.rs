//! Whose turn it is to write, between a seat and each of the others.

use serde::{Deserialize, Serialize};

use crate::{Part, SeatId, Turn};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Correspondence(Vec<(SeatId, Exchange)>);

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
        self.all().find(|&(seat, _)| seat == other).map(|(_, exchange)| exchange).unwrap_or_default()
    }

    fn with_mut(&mut self, other: SeatId) -> &mut Exchange {
        let found = self.0.iter().position(|&(seat, _)| seat == other);
        match found {
            Some(index) => &mut self.0[index].1,
            None => &mut self.0.push_mut((other, Exchange::default())).1,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = (SeatId, Exchange)> + '_ {
        self.0.iter().copied()
    }

    pub fn note_written(&mut self, to: SeatId, turn: Turn) {
        let exchange = self.with_mut(to);
        exchange.wrote = Some(turn);
        exchange.answer = if exchange.answer == Answer::Owed { Answer::Given } else { Answer::Awaited };
    }

    pub fn note_heard(&mut self, from: SeatId, turn: Turn) {
        let exchange = self.with_mut(from);
        exchange.heard = Some(turn);
        exchange.answer = if exchange.answer == Answer::Awaited { Answer::Given } else { Answer::Owed };
    }
}
