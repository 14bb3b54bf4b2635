//! The time of day, in minutes from the midnight before the campaign.

use crate::prelude::*;

/// One turn on that clock.
#[derive(Clone, Copy)]
pub struct Span {
    pub turn: Turn,
    pub start: u32,
    pub end: u32,
    pub night: bool,
    /// How many dawns there have been since the campaign began.
    pub day: u32,
}

impl Span {
    /// It and all that follow.
    pub fn from(theatre: &Theatre, first: Turn) -> impl Iterator<Item = Self> + '_ {
        let begins = theatre.dates.first().and_then(|date| date.hour).map_or(0, |hour| u32::from(hour) * 60);
        let spans = (0..).zip(&theatre.dates).scan((begins, 0), |(start, day), (turn, date)| {
            let end = *start + date.hours.map_or(0, |hours| u32::from(hours) * 60);
            let span = Self { turn: Turn(turn), start: *start, end, night: date.night, day: *day };
            (*start, *day) = (end, *day + u32::from(date.ends_day));
            Some(span)
        });
        spans.skip(first.index())
    }

    pub fn of(theatre: &Theatre, turn: Turn) -> Self {
        let never = Self { turn, start: u32::MAX, end: u32::MAX, night: false, day: u32::MAX };
        Self::from(theatre, turn).next().unwrap_or(never)
    }
}

/// Such as "3.05 pm".
pub fn o_clock(minute: u32) -> Line {
    let [hour, tens, units] = [(minute / 60 + 11) % 12 + 1, minute % 60 / 10, minute % 10].map(i64::from);
    let text = if minute / 60 % 24 < 12 { term!(time_am = "{}.{}{} am") } else { term!(time_pm = "{}.{}{} pm") };
    say!(text, hour, tens, units)
}
