use galloper_view::SeatId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mail {
    /// Those in transit.
    pub letters: Vec<Letter>,
    /// Those that wait for a ruling.
    pub petitions: Vec<Petition>,
    /// The last number given to either. Only the umpire sees these numbers.
    pub numbered: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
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
}

/// An order in a commander's own words, which only the umpire can carry out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Petition {
    pub number: u32,
    pub from: SeatId,
    pub text: String,
}

impl Mail {
    pub fn next_number(&mut self) -> u32 {
        self.numbered += 1;
        self.numbered
    }

    pub fn post(&mut self, from: SeatId, to: SeatId, text: String) {
        let number = self.next_number();
        self.letters.push(Letter { number, from, to, text, due: None, astray: None, held: false });
    }

    pub fn letter(&self, number: u32) -> Option<&Letter> {
        self.letters.iter().find(|letter| letter.number == number)
    }
}
