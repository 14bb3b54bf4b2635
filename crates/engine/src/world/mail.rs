use galloper_view::{Line, Order, PlaceId, SeatId, Turn};
use serde::{Deserialize, Serialize};

use super::{ForceId, News};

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
#[serde(default)]
pub struct Letter {
    pub number: u32,
    pub from: SeatId,
    pub to: SeatId,
    pub text: String,
    /// The real day on whose evening it arrives, once it has been forwarded.
    pub due: Option<u32>,
    /// Who will get it instead.
    pub astray: Option<SeatId>,
    /// The umpire is holding it back.
    pub held: bool,

    /// Who is carrying it, once he has set out.
    pub rider: Option<Rider>,
    /// It is a situation report, and takes the writer's sightings with it when it sets out.
    pub is_report: bool,
    pub news: Vec<News>,
    /// What a commander without a player has to say in his report.
    pub tidings: Vec<Line>,
    /// A plan for a force without a player.
    pub orders: Option<(ForceId, Vec<Order>)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rider {
    pub at: PlaceId,
    pub making_for: PlaceId,
    /// Where the writer believed the enemy to be.
    pub avoiding: Vec<PlaceId>,
    /// Points already spent on a step that he has not finished.
    pub spent: u32,
    /// The turn on which he set out.
    pub sent: Turn,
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
