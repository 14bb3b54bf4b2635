//! What a commander can foresee of one force, from what he knows of it and all that he has ordered.

use galloper_view::{Date, Headway, Order, Pace, PlaceId, Theatre, Turn};

/// Orders that a force takes up together.
pub struct Errand<'a> {
    /// The first turn on which it can act on them.
    pub from: Turn,
    pub orders: Vec<&'a Order>,
}

pub struct Prospect<'a> {
    /// This turn's. Any later one's is taken to be the usual.
    pub pace: Pace,
    /// Its plan when it was last heard of.
    pub known: Errand<'a>,
    /// What he has sent it since, oldest first.
    pub sent: Vec<Errand<'a>>,
    /// What he has ordered this turn.
    pub given: Errand<'a>,
}

/// How far a force has got in a forecast.
pub struct Progress {
    pub at: PlaceId,
    /// The next that it has free.
    pub turn: Turn,
    pub headway: Option<Headway>,
    /// Each place that it has entered, and when.
    pub(crate) stops: Vec<(PlaceId, Turn)>,
    /// The latest turn for which its pace is known, and that pace.
    pub(crate) paced: (Turn, Pace),
}

impl Progress {
    pub fn pace(&self) -> Pace {
        if self.turn == self.paced.0 { self.paced.1 } else { Pace::default() }
    }

    /// Changes the pace of its next turn.
    pub fn hurry(&mut self, percent: u32) {
        self.paced = (self.turn, self.pace());
        self.paced.1.scale(percent);
    }

    /// There is none once the campaign is over.
    pub fn date<'t>(&self, theatre: &'t Theatre) -> Option<&'t Date> {
        theatre.dates.get(self.turn.index())
    }

    pub fn is_night(&self, theatre: &Theatre) -> bool {
        self.date(theatre).is_some_and(|date| date.night)
    }

    /// Spends a turn, in which it enters the first so many places of its `way`. They are taken off that.
    pub fn advance(&mut self, way: &mut Vec<PlaceId>, steps: usize) {
        for place in way.drain(..steps) {
            self.stops.push((place, self.turn));
            self.at = place;
        }
        self.wait(1);
    }

    pub fn wait(&mut self, turns: u32) {
        self.turn = Turn(self.turn.0.saturating_add(turns));
    }
}
