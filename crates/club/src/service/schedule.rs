//! When orders are due, and the umpire's changes to that.

use galloper_engine::{Command, RealTime, Wait};
use galloper_view::{SeatId, prose, refuse};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Span, Timestamp};

use super::Campaign;
use crate::error::Result;
use crate::settings::{self, Arrangements, Hour, Settings};
use crate::store::Entry;
use crate::store::outbox::Recipient;

const LONGEST_EXTENSION: SignedDuration = SignedDuration::from_hours(24 * 366);
const EVENTS_AHEAD: usize = 6;

/// What anyone may know of when things are to happen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum Due {
    #[default]
    Whenever,
    Paused,
    Orders(Timestamp),
    Results(Timestamp),
}

impl Campaign<'_> {
    pub(super) fn zone(&self) -> TimeZone {
        settings::zone(&self.arrangements.zone)
    }

    pub fn in_words(&self, time: Timestamp) -> String {
        settings::in_words(time, &self.arrangements.zone)
    }

    fn times(&self, hour: &Hour, after: Timestamp, count: usize) -> Vec<Timestamp> {
        let zone = self.zone();
        hour.after(after, &zone, zone.to_datetime(self.timing.since).date()).take(count).collect()
    }

    pub(super) fn next(&self, hour: &Hour, after: Timestamp) -> Option<Timestamp> {
        self.times(hour, after, 1).pop()
    }

    /// The first on the schedule that leaves the players a third of their usual time, in a turn that is `opened` then.
    pub(super) fn fair_deadline(&self, opened: Timestamp) -> Option<Timestamp> {
        let [first, second] = self.times(self.arrangements.deadline.as_ref()?, opened, 2)[..] else { return None };
        Some(if first.duration_since(opened) * 3 < second.duration_since(first) { second } else { first })
    }

    /// What happens at a deadline, to begin a sentence.
    pub fn what_is_due(&self) -> &'static str {
        crate::wording::what_is_due(self.game.rules())
    }

    pub fn due(&self) -> Due {
        let timing = &self.timing;
        match (timing.round.deadline, timing.results_at.filter(|&hour| hour > self.rows.now)) {
            _ if self.arrangements.deadline.is_none() || self.game.wait() == Wait::Over => Due::Whenever,
            _ if timing.is_paused || timing.round.is_held => Due::Paused,
            (Some(deadline), _) => Due::Orders(deadline),
            (None, hour) => hour.map_or(Due::Whenever, Due::Results),
        }
    }

    /// The [`diary`](Self::diary) as a feed, with the dates of a seat's own battles.
    pub fn calendar(&self, seat: Option<SeatId>) -> String {
        let id = self.record.fingerprint.get(..16).unwrap_or_default();
        let games = seat.map(|seat| self.appointments(seat)).unwrap_or_default();
        crate::notices::calendar::feed(&self.record.name, id, &self.diary(), &games, self.rows.now)
    }

    /// The next few deadlines and hours of results, as the schedule has them.
    pub fn diary(&self) -> Vec<(Timestamp, &'static str)> {
        let (Due::Orders(first) | Due::Results(first)) = self.due() else { return Vec::new() };
        let later = std::iter::successors(self.fair_deadline(first), |&last| self.fair_deadline(last));
        let deadlines = self.timing.round.deadline.into_iter().chain(later.take(EVENTS_AHEAD));
        let with_results = |deadline| {
            [(deadline, if self.game.rules().has_rounds() { "the round ends" } else { "orders are due" })]
                .into_iter()
                .chain(self.results_after(deadline).map(|hour| (hour, "the results")))
        };
        let held_back = self.timing.round.deadline.is_none().then_some((first, "the results"));
        held_back.into_iter().chain(deadlines.flat_map(with_results)).collect()
    }

    pub(super) fn results_after(&self, deadline: Timestamp) -> Option<Timestamp> {
        self.next(self.arrangements.results.as_ref()?, deadline - SignedDuration::from_secs(1))
    }

    pub(super) fn tell_the_time(&mut self, time: RealTime, summary: &str) -> Result<()> {
        if !self.game.rules().counts_real_days() {
            return Ok(());
        }
        let outcome = self.game.apply(&Command::Clock(time))?;
        self.write(&Entry::Play(Command::Clock(time)), summary, &outcome)
    }

    pub(super) fn set_deadline(&mut self, deadline: Option<Timestamp>) -> Result<()> {
        let round = &mut self.timing.round;
        (round.deadline, round.reminded, round.is_held) = (deadline, self.rows.now, false);
        let Some(deadline) = deadline else { return Ok(()) };
        let [today, last_day] = [self.timing.day_began, deadline].map(|time| self.zone().to_datetime(time).date());
        self.tell_the_time(
            RealTime::DueIn((last_day - today).get_days().max(0) as u32),
            &format!("{} on {}.", self.what_is_due(), self.in_words(deadline)),
        )
    }

    fn announce_deadline(&mut self, preamble: &str) -> Result<()> {
        let due = self
            .timing
            .round
            .deadline
            .map(|deadline| format!(" {} on {}.", self.what_is_due(), self.in_words(deadline)));
        self.announce(format!("{preamble}{}", due.unwrap_or_default()))
    }

    pub fn arrange(&mut self, changes: &[(String, String)]) -> Result<()> {
        let mut new = self.arrangements.with(changes)?;
        new.war_goes_on = new.war_goes_on.or(new.deadline.as_ref().map(|_| Arrangements::USUAL_WAIT));
        self.readdress(Recipient::Channel, &self.arrangements.channel, &new.channel)?;
        self.readdress(Recipient::Umpire, &self.arrangements.umpire, &new.umpire)?;
        let old = std::mem::replace(&mut self.arrangements, new.clone());
        if new.host_plays != old.host_plays {
            self.announce(
                if new.host_plays {
                    "The host plays too, and from now on is shown no secrets."
                } else {
                    "The host can now see every secret."
                }
                .into(),
            )?;
        }
        if let Some(turns) = new.gazette_behind.filter(|_| new.gazette_behind != old.gazette_behind) {
            self.announce(format!(
                "From now on the gazette shows the whole truth, {} behind.",
                prose::count(turns, "turn", "turns")
            ))?;
        }
        match (&old.deadline, &new.deadline) {
            (_, Some(_)) if (&new.deadline, &new.zone) != (&old.deadline, &old.zone) => self.reschedule(&old),
            (Some(_), None) => {
                self.timing.is_paused = false;
                self.set_deadline(None)?;
                self.tell_the_time(RealTime::Stopped, "Days pass as the umpire says.")?;
                self.announce("There are no more deadlines: the umpire runs each turn.".into())
            }
            _ => Ok(()),
        }
    }

    /// A correction of the zone or the hour keeps the deadline's day, with any extension, and the fortnight.
    fn reschedule(&mut self, old: &Arrangements) -> Result<()> {
        let (now, old_zone, zone) = (self.rows.now, settings::zone(&old.zone), self.zone());
        let moved = |time, by| zone.to_timestamp(old_zone.to_datetime(time).checked_add(by).ok()?).ok();
        let hours = self.arrangements.deadline.as_ref().zip(old.deadline.as_ref());
        let kept = self.timing.round.deadline.zip(hours.and_then(|(new, old)| new.later_than(old)));
        let kept = kept.and_then(|(deadline, by)| moved(deadline, by)).filter(|&deadline| deadline > now);
        let keeps_the_fortnight = hours.is_some_and(|(new, old)| new.is_fortnightly() && old.is_fortnightly());
        let timing = &mut self.timing;
        timing.since = moved(timing.since, SignedDuration::ZERO).filter(|_| keeps_the_fortnight).unwrap_or(now);
        timing.results_at = timing.results_at.and_then(|hour| moved(hour, SignedDuration::ZERO));
        (timing.day_began, timing.post_went, timing.round.opened) = (now, now, now);
        let awaits_orders = matches!(self.game.wait(), Wait::Orders(_));
        self.set_deadline(kept.or(self.fair_deadline(now)).filter(|_| awaits_orders))?;
        self.announce_deadline(if old.deadline.is_some() {
            "The schedule has changed."
        } else {
            "The campaign goes by the clock."
        })
    }

    /// Whether the clock does anything: it runs the turns, or it settles battles that have waited too long.
    pub fn has_a_clock(&self) -> bool {
        self.arrangements.deadline.is_some() || self.arrangements.quick_after_days.is_some()
    }

    pub fn pause(&mut self) -> Result<()> {
        if !self.has_a_clock() || std::mem::replace(&mut self.timing.is_paused, true) {
            refuse!("The clock is not running, so there is nothing to pause.");
        }
        self.announce(
            "The clock is paused, and neither runs a turn nor counts a battle's days until it starts again.".into(),
        )
    }

    /// Keeps the deadline if that is still fair, and otherwise takes the next on the schedule.
    pub fn resume(&mut self) -> Result<()> {
        if !std::mem::take(&mut self.timing.is_paused) && !self.timing.round.is_held {
            refuse!("The clock is not paused.");
        }
        if self.timing.round.deadline.is_some_and(|deadline| deadline < self.rows.now + SignedDuration::from_hours(1)) {
            self.set_deadline(self.fair_deadline(self.rows.now))?;
        }
        (self.timing.round.opened, self.timing.round.last_order) = (self.rows.now, None);
        self.announce_deadline("The clock is running again.")
    }

    /// After a time in which the players could not reach the campaign, puts off a deadline that is before `least`, and
    /// counts the days of each waiting battle afresh.
    pub(super) fn give_time(&mut self, least: Option<Timestamp>) -> Result<()> {
        self.timing.battles.iter_mut().for_each(|battle| battle.since = self.rows.now);
        if self.timing.is_paused || self.timing.round.deadline.is_none_or(|deadline| Some(deadline) >= least) {
            return Ok(());
        }
        (self.timing.round.opened, self.timing.round.last_order) = (self.rows.now, None);
        self.set_deadline(self.fair_deadline(self.rows.now))?;
        self.announce_deadline("The deadline is put off, so that everyone has time to order.")
    }

    /// Puts this one deadline off, from itself or from now if it has passed. Later ones keep to the schedule.
    pub fn extend(&mut self, by: &str) -> Result<()> {
        let later = self.moved(self.deadline()?.max(self.rows.now), by, 1)?;
        self.timing.round.opened = self.rows.now;
        self.set_deadline(Some(later))?;
        self.announce_deadline("The deadline is put off.")
    }

    /// Makes this one deadline sooner. Later ones keep to the schedule.
    pub fn bring_forward(&mut self, by: &str) -> Result<()> {
        let sooner = self.moved(self.deadline()?, by, -1)?;
        if sooner <= self.rows.now {
            refuse!("That would be {}, which has passed. To go at once, run the turn.", self.in_words(sooner));
        }
        self.timing.round.opened = self.rows.now;
        self.set_deadline(Some(sooner))?;
        self.announce_deadline("The deadline is brought forward.")
    }

    fn deadline(&self) -> Result<Timestamp> {
        let Some(deadline) = self.timing.round.deadline else {
            refuse!("No deadline is set, so there is none to move.")
        };
        Ok(deadline)
    }

    /// A day keeps the hour, even if the clocks change in it. The `direction` is 1 or -1.
    fn moved(&self, from: Timestamp, by: &str, direction: i64) -> Result<Timestamp> {
        let span = by.trim().parse::<Span>().ok().filter(|span| span.is_positive());
        let to = span.and_then(|span| from.to_zoned_datetime(self.zone()).checked_add(span * direction).ok());
        match to.map(|to| to.timestamp()).filter(|to| to.duration_since(from).abs() < LONGEST_EXTENSION) {
            Some(to) => Ok(to),
            None => refuse!("\"{by}\" is not a length of time under a year; write it like 12 hours, 2 days or 1 week."),
        }
    }
}
