//! The campaign by the clock: what falls due when, and what is done then.

use galloper_engine::{Chime, Command, Wait};
use galloper_view::{PlaceId, Stage, prose, refuse};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Span, Timestamp};

use super::Campaign;
use crate::computer;
use crate::error::Result;
use crate::notices::Notice;
use crate::settings::{self, Hour, Settings};
use crate::store::Entry;
use crate::store::clocks::{Round, Waiting};
use crate::store::outbox::Reader;

const SECOND_THOUGHTS: SignedDuration = SignedDuration::from_mins(10);
const LONGEST_EXTENSION: SignedDuration = SignedDuration::from_hours(24 * 366);
const EVENTS_AHEAD: usize = 6;
const ADVANCE: Command = Command::Advance { dice: Vec::new(), quick_battles: false };

/// Of two that fall together, the earlier here comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Bell {
    EveningPost,
    Deadline,
    AllIn,
    Overdue(PlaceId),
    Results,
    Midnight,
    Reminder,
}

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
    fn zone(&self) -> TimeZone {
        settings::zone(&self.arrangements.zone)
    }

    pub fn in_words(&self, time: Timestamp) -> String {
        settings::in_words(time, &self.arrangements.zone)
    }

    fn times(&self, hour: &Hour, after: Timestamp, count: usize) -> Vec<Timestamp> {
        let zone = self.zone();
        hour.after(after, &zone, zone.to_datetime(self.timing.since).date()).take(count).collect()
    }

    fn next(&self, hour: &Hour, after: Timestamp) -> Option<Timestamp> {
        self.times(hour, after, 1).pop()
    }

    /// The first on the schedule that leaves the players a third of their usual time.
    fn fair_deadline(&self) -> Option<Timestamp> {
        let [first, second] = self.times(self.arrangements.deadline.as_ref()?, self.rows.now, 2)[..] else {
            return None;
        };
        Some(if first.duration_since(self.rows.now) * 3 < second.duration_since(first) { second } else { first })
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

    /// The [`diary`](Self::diary) as a feed. It is the same for everyone.
    pub fn calendar(&self) -> String {
        crate::notices::calendar::feed(
            &self.record.name,
            self.record.fingerprint.get(..16).unwrap_or_default(),
            &self.diary(),
            self.rows.now,
        )
    }

    /// The next few deadlines and hours of results, as the schedule has them.
    pub fn diary(&self) -> Vec<(Timestamp, &'static str)> {
        let (Some(hour), Due::Orders(first) | Due::Results(first)) = (&self.arrangements.deadline, self.due()) else {
            return Vec::new();
        };
        let deadlines = self.timing.round.deadline.into_iter().chain(self.times(hour, first, EVENTS_AHEAD));
        let with_results = |deadline| {
            [(deadline, "orders are due")]
                .into_iter()
                .chain(self.results_after(deadline).map(|hour| (hour, "the results")))
        };
        self.timing
            .round
            .deadline
            .is_none()
            .then_some((first, "the results"))
            .into_iter()
            .chain(deadlines.flat_map(with_results))
            .collect()
    }

    fn results_after(&self, deadline: Timestamp) -> Option<Timestamp> {
        self.next(self.arrangements.results.as_ref()?, deadline - SignedDuration::from_secs(1))
    }

    fn chime(&mut self, chime: Chime, summary: &str) -> Result<()> {
        if !self.game.rules().counts_real_days() {
            return Ok(());
        }
        let outcome = self.game.apply(&Command::Chime(chime))?;
        self.write(&Entry::Play(Command::Chime(chime)), summary, &outcome)
    }

    fn set_deadline(&mut self, deadline: Option<Timestamp>) -> Result<()> {
        let round = &mut self.timing.round;
        (round.deadline, round.reminded, round.is_held) = (deadline, self.rows.now, false);
        let Some(deadline) = deadline else { return Ok(()) };
        let [today, last_day] = [self.timing.day_began, deadline].map(|time| self.zone().to_datetime(time).date());
        self.chime(
            Chime::DueIn((last_day - today).get_days().max(0) as u32),
            &format!("Orders are due on {}.", self.in_words(deadline)),
        )
    }

    fn announce_deadline(&mut self, preamble: &str) -> Result<()> {
        let due = self.timing.round.deadline.map(|deadline| format!(" Orders are due on {}.", self.in_words(deadline)));
        self.announce(format!("{preamble}{}", due.unwrap_or_default()))
    }

    pub fn arrange(&mut self, changes: &[(String, String)]) -> Result<()> {
        let new = self.arrangements.with(changes)?;
        self.readdress(Reader::Channel, &self.arrangements.channel, &new.channel)?;
        self.readdress(Reader::Umpire, &self.arrangements.umpire, &new.umpire)?;
        let (is_rescheduled, now) =
            ((&new.deadline, &new.zone) != (&self.arrangements.deadline, &self.arrangements.zone), self.rows.now);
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
            (_, Some(_)) if is_rescheduled => {
                (self.timing.since, self.timing.day_began, self.timing.post_went, self.timing.round.opened) =
                    (now, now, now, now);
                self.set_deadline(self.fair_deadline().filter(|_| matches!(self.game.wait(), Wait::Orders(_))))?;
                self.announce_deadline("The campaign goes by the clock.")
            }
            (Some(_), None) => {
                self.timing.is_paused = false;
                self.set_deadline(None)?;
                self.chime(Chime::Stopped, "Days pass as the umpire says.")?;
                self.announce("There are no more deadlines: the umpire runs each turn.".into())
            }
            _ => Ok(()),
        }
    }

    pub fn pause(&mut self) -> Result<()> {
        if self.arrangements.deadline.is_none() || std::mem::replace(&mut self.timing.is_paused, true) {
            refuse!("The clock is not running, so there is nothing to pause.");
        }
        self.announce("The clock is paused, and no turn will be run until it starts again.".into())
    }

    /// Keeps the deadline if that is still fair, and otherwise takes the next on the schedule.
    pub fn resume(&mut self) -> Result<()> {
        if !std::mem::take(&mut self.timing.is_paused) && !self.timing.round.is_held {
            refuse!("The clock is not paused.");
        }
        if self.timing.round.deadline.is_some_and(|deadline| deadline < self.rows.now + SignedDuration::from_hours(1)) {
            self.set_deadline(self.fair_deadline())?;
        }
        (self.timing.round.opened, self.timing.round.last_order) = (self.rows.now, None);
        self.announce_deadline("The clock is running again.")
    }

    /// Puts this one deadline off, from itself or from now if it has passed. Later ones keep to the schedule.
    pub fn extend(&mut self, by: &str) -> Result<()> {
        let Some(deadline) = self.timing.round.deadline else {
            refuse!("No deadline is set, so there is none to extend.")
        };
        let from = deadline.max(self.rows.now);
        let later = by
            .trim()
            .parse::<Span>()
            .ok()
            .and_then(|span| from.to_zoned_datetime(self.zone()).checked_add(span).ok())
            .map(|later| later.timestamp());
        let Some(later) = later.filter(|&later| later > from && later < from + LONGEST_EXTENSION) else {
            refuse!("\"{by}\" is not a length of time under a year; write it like 12 hours, 2 days or 1 week.")
        };
        self.timing.round.opened = self.rows.now;
        self.set_deadline(Some(later))?;
        self.announce_deadline("The deadline is put off.")
    }

    /// Brings the timing up to date with whatever has been played.
    pub(super) fn follow_play(&mut self) -> Result<()> {
        let (game, now) = (&self.game, self.rows.now);
        let (turn, was_waiting) = (game.world().clock.turn, std::mem::take(&mut self.timing.battles));
        for place in game.world().battles.iter().map(|battle| battle.place) {
            let old = was_waiting.iter().find(|it| (it.turn, it.place) == (turn, place));
            self.unsent.battles.extend(old.is_none().then_some(place));
            self.timing.battles.push(old.cloned().unwrap_or(Waiting { turn, place, since: now, claim: None }));
        }
        self.timing.results_at.take_if(|_| game.is_between_turns());
        let asked = game.world().asked.filter(|_| matches!(game.wait(), Wait::Orders(_)));
        let seats: Vec<_> =
            game.theatre().seat_ids().filter(|&seat| game.view(seat).knowledge.prompt.is_some()).collect();
        let mut wanted = computer::owing(game);
        wanted.retain(|&seat| !self.is_computers(seat));
        let round = &self.timing.round;
        if asked != round.asked || seats.iter().any(|seat| !round.seats.contains(seat)) {
            self.timing.round = Round { asked, opened: now, ..Round::default() };
            self.set_deadline(self.fair_deadline().filter(|_| asked.is_some()))?;
        }
        wanted.retain(|seat| !self.timing.round.called.contains(seat));
        self.timing.round.seats = seats;
        self.timing.round.called.extend(&wanted);
        self.unsent.calls.extend(wanted);
        Ok(())
    }

    pub(super) fn next_bell(&self) -> Option<(Timestamp, Bell)> {
        let (plan, timing, round, wait) = (&self.arrangements, &self.timing, &self.timing.round, self.game.wait());
        let mut bells = Vec::new();
        if plan.deadline.is_some() && self.game.rules().counts_real_days() && wait != Wait::Over {
            let midnight = Hour::daily(0);
            bells.push((self.next(&midnight, timing.day_began), Bell::Midnight));
            bells.push((self.next(plan.post.as_ref().unwrap_or(&midnight), timing.post_went), Bell::EveningPost));
        }
        if !timing.is_paused && !round.is_held {
            let reminders = plan
                .remind_hours
                .iter()
                .map(|&hours| round.deadline.map(|deadline| deadline - SignedDuration::from_hours(hours.into())));
            bells.extend(reminders.map(|time| (time.filter(|&time| time > round.reminded), Bell::Reminder)));
            bells.extend([
                (round.deadline, Bell::Deadline),
                (self.all_in(), Bell::AllIn),
                (timing.results_at.filter(|_| wait == Wait::Results), Bell::Results),
            ]);
            let patience = plan.quick_after_days.map(|days| SignedDuration::from_hours(24 * i64::from(days)));
            bells.extend(
                timing
                    .battles
                    .iter()
                    .map(|battle| (patience.map(|patience| battle.since + patience), Bell::Overdue(battle.place))),
            );
        }
        bells.into_iter().filter_map(|(time, bell)| Some((time?, bell))).min()
    }

    /// When the turn can be run without waiting for its deadline: at once if nobody was asked anything.
    fn all_in(&self) -> Option<Timestamp> {
        let (round, plan) = (&self.timing.round, &self.arrangements);
        let is_early = plan.run_early && round.last_order.is_some();
        let is_idle = round.deadline.is_some() && round.called.is_empty();
        let can_run =
            || self.nobody_is_needed(&self.game) && self.game.theatre().seat_ids().any(|seat| self.is_manned(seat));
        ((is_early || is_idle) && can_run())
            .then(|| round.last_order.filter(|_| !is_idle).map_or(round.opened, |last| last + SECOND_THOUGHTS))
    }

    /// Does all that has fallen due, in order. `outage` is when the server was last off.
    pub(super) fn keep_time(&mut self, outage: Option<(Timestamp, Timestamp)>) -> Result<()> {
        self.hand = "The clock".into();
        while let Some((time, bell)) = self.next_bell().filter(|&(time, _)| time <= self.rows.now) {
            match bell {
                Bell::Midnight => {
                    self.timing.day_began = time;
                    self.chime(Chime::Midnight, "A new day begins.")?;
                }
                Bell::EveningPost => {
                    self.timing.post_went = time;
                    if !self.game.world().mail.letters.is_empty() {
                        self.chime(Chime::EveningPost, "The evening post goes out.")?;
                    }
                }
                Bell::Reminder => self.remind()?,
                Bell::Deadline => self.close(time, outage)?,
                Bell::AllIn | Bell::Results => drop(self.run(ADVANCE)?),
                Bell::Overdue(place) => {
                    let claim = self.claim(place).and_then(|claim| claim.result.clone());
                    // A result that nobody has disputed is better than dice, unless it no longer fits.
                    if self.attempt(|own| own.run(Command::Settle { place, result: claim, dice: Vec::new() }))?.is_err()
                    {
                        self.run(Command::Settle { place, result: None, dice: Vec::new() })?;
                    }
                }
            }
            // The same seats may be asked the same again, as at a board, and that is still a new round.
            if matches!(bell, Bell::Deadline | Bell::AllIn) && !self.timing.round.is_held {
                self.timing.round.seats.clear();
                self.timing.round.deadline = None;
                self.timing.round.last_order = None;
            }
            self.follow_play()?;
        }
        Ok(())
    }

    fn remind(&mut self) -> Result<()> {
        self.timing.round.reminded = self.rows.now;
        let deadline = self.timing.round.deadline.filter(|&deadline| deadline > self.rows.now);
        for seat in
            computer::owing(&self.game).into_iter().filter(|&seat| deadline.is_some() && !self.is_computers(seat))
        {
            self.notify(Reader::Seat(seat), &Notice::call(&self.game.view(seat), "A reminder", deadline))?;
        }
        Ok(())
    }

    fn close(&mut self, deadline: Timestamp, outage: Option<(Timestamp, Timestamp)>) -> Result<()> {
        let opened = self.timing.round.opened;
        let had_no_chance = outage.is_some_and(|(off, on)| {
            (off..=on).contains(&deadline) || on.duration_since(off.max(opened)) * 2 > deadline.duration_since(opened)
        });
        if had_no_chance && computer::owing(&self.game).iter().any(|&seat| !self.is_computers(seat)) {
            self.timing.round.is_held = true;
            self.announce(
                "Galloper was off when orders fell due. The turn waits for the umpire, and orders can still be given."
                    .into(),
            )?;
            return self.notify(
                Reader::Umpire,
                &Notice::plain(
                    "The clock waits for you",
                    "Galloper was off at the deadline, or for most of the turn. Run the turn, or give the players until the next.",
                ),
            );
        }
        self.timing.results_at = self
            .results_after(deadline)
            .filter(|&hour| hour > self.rows.now && self.game.wait() != Wait::Orders(Stage::Table));
        self.run(if self.timing.results_at.is_some() { Command::Chime(Chime::Deadline) } else { ADVANCE }).map(drop)
    }
}
