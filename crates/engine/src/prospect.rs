//! What a commander can foresee of one force, from what he knows of it and all that he has ordered.

use std::any::Any;
use std::rc::Rc;

use galloper_view::{Date, Headway, Order, Pace, Parts, PlaceId, Theatre, Turn};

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
    /// What its [`Progress::memo`] starts as.
    pub memo: Option<Rc<dyn Any>>,
}

/// How a force would come up to a battle.
pub struct Arrival {
    /// The places that it would enter.
    pub way: Vec<PlaceId>,
    /// The one from whose direction it comes onto the field.
    pub by: PlaceId,
    /// From the start of the battle.
    pub minutes: u32,
    /// Its own, as they would be then.
    pub parts: Parts,
}

/// How far a force has got in a forecast.
pub struct Progress {
    pub at: PlaceId,
    /// The next that it has free.
    pub turn: Turn,
    pub headway: Option<Headway>,
    /// Whatever else the rule of movement must carry from one order to the next.
    pub memo: Option<Rc<dyn Any>>,
    /// That, as it was when each turn began.
    pub(crate) memos: Vec<(Turn, Rc<dyn Any>)>,
    /// It has not used all of the turn before.
    pub(crate) has_time_left: bool,
    /// Each place that it has entered, and when.
    pub(crate) stops: Vec<(PlaceId, Turn)>,
    /// The latest turn for which its pace is known, and that pace.
    pub(crate) paced: (Turn, Pace),
}

impl Progress {
    pub fn stops(&self) -> &[(PlaceId, Turn)] {
        &self.stops
    }

    /// Leaves the rest of the turn just spent to the next order, if that asks for it.
    pub fn keep_time_left(&mut self) {
        self.has_time_left = true;
    }

    pub fn use_time_left(&mut self) {
        self.turn.0 -= u32::from(std::mem::take(&mut self.has_time_left));
    }

    pub fn pace(&self) -> Pace {
        if self.turn == self.paced.0 { self.paced.1 } else { Pace::default() }
    }

    /// Changes the pace of its next turn.
    pub fn hurry(&mut self, percent: u32) {
        (self.paced, self.has_time_left) = ((self.turn, self.pace()), false);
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
        (self.turn, self.has_time_left) = (Turn(self.turn.0.saturating_add(turns)), false);
        self.memos.extend(self.memo.clone().map(|memo| (self.turn, memo)));
    }
}
