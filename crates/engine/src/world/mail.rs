use galloper_view::{Order, Parts, SeatId};
use serde::{Deserialize, Serialize};

use super::ForceId;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mail {
    /// Those in transit.
    pub letters: Vec<Letter>,
    /// Those that wait for a ruling.
    pub petitions: Vec<Petition>,
    /// The last number given to either. Only the umpire sees these numbers.
    pub numbered: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Letter {
    pub number: u32,
    pub from: SeatId,
    pub to: SeatId,
    pub text: String,

    /// The umpire is holding it back.
    pub held: bool,

    /// It is a situation report, and takes the writer's sightings with it when it sets out.
    pub is_report: bool,

    /// A plan for a force without a player.
    pub orders: Option<(ForceId, Vec<Order>)>,
    /// How it is getting there, and what else it takes.
    pub parts: Parts,
}

/// An order in a commander's own words, or a house rule's question, which only the umpire can settle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Petition {
    pub number: u32,
    pub from: Option<SeatId>,
    pub text: String,
}

impl Mail {
    pub fn next_number(&mut self) -> u32 {
        self.numbered += 1;
        self.numbered
    }

    pub fn post(&mut self, from: SeatId, to: SeatId, text: String) -> &mut Letter {
        let number = self.next_number();
        self.letters.push_mut(Letter { number, from, to, text, ..Letter::default() })
    }
}
