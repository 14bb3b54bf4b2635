//! The campaign by the clock: what falls due when, and what is done then.

use galloper_engine::{Command, RealTime, Wait};
use galloper_view::{SeatId, Stage};
use jiff::{SignedDuration, Timestamp};

use super::Campaign;
use crate::computer;
use crate::error::Result;
use crate::notices::Notice;
use crate::settings::Hour;
use crate::store::clocks::Round;
use crate::store::outbox::Recipient;

const SECOND_THOUGHTS: SignedDuration = SignedDuration::from_mins(10);
/// A reminder is of no use sooner than this after the call.
const TIME_TO_FORGET: SignedDuration = SignedDuration::from_hours(1);
const ADVANCE: Command = Command::Advance { dice: Vec::new(), quick_battles: false };

/// Of two that fall together, the earlier here comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ClockEvent {
    EveningPost,
    Deadline,
    AllIn,
    /// For the waiting battle with this index, as is the next.
    Overdue(usize),
    GameDay(usize),
    Results,
    Midnight,
    Reminder,
}

impl Campaign<'_> {
    /// Brings the timing up to date with whatever has been played.
    pub(super) fn follow_play(&mut self) -> Result<()> {
        let (game, now) = (&self.game, self.rows.now);

        self.timing.results_at.take_if(|_| game.is_between_turns());
        let asked = game.world().asked.filter(|_| matches!(game.wait(), Wait::Orders(_)));
        let seats: Vec<_> =
            game.theatre().seat_ids().filter(|&seat| game.view(seat).knowledge.prompt.is_some()).collect();
        let mut wanted = self.awaited();
        let round = &self.timing.round;
        // A newcomer is owed a whole turn for his orders, but nobody gives a league's round more time by joining it.
        let has_a_newcomer = !game.rules().has_rounds() && seats.iter().any(|seat| !round.seats.contains(seat));
        if asked != round.asked || has_a_newcomer {
            // Those whose orders have been given again after going back are still owed their time to change them.
            let has_answered = |seat: &SeatId| !wanted.contains(seat) && !self.is_computers(*seat);
            let called = seats.iter().copied().filter(|&seat| computer::is_pressed(game, seat)).filter(has_answered);
            self.timing.round =
                Round { asked, opened: now, began: Some(now), called: called.collect(), ..Round::default() };
            self.set_deadline(self.fair_deadline(now).filter(|_| asked.is_some()))?;
            self.open_round()?;
        }
        wanted.retain(|seat| !self.timing.round.called.contains(seat));
        self.timing.round.seats = seats;
        self.timing.round.called.extend(&wanted);
        self.unsent.calls.extend(wanted);
        self.follow_battles()?;
        self.follow_challenges()
    }

    pub(super) fn next_clock_event(&self) -> Option<(Timestamp, ClockEvent)> {
        let (plan, timing, round, wait) = (&self.arrangements, &self.timing, &self.timing.round, self.game.wait());
        let mut events = Vec::new();
        if plan.deadline.is_some() && self.game.rules().counts_real_days() && wait != Wait::Over {
            let midnight = Hour::daily(0);
            events.push((self.next(&midnight, timing.day_began), ClockEvent::Midnight));
            events
                .push((self.next(plan.post.as_ref().unwrap_or(&midnight), timing.post_went), ClockEvent::EveningPost));
        }
        if !timing.is_paused && !round.is_held {
            let reminders = plan.remind_hours.iter().map(|&hours| self.reminder(hours));
            events.extend(reminders.map(|time| (time.filter(|&time| time > round.reminded), ClockEvent::Reminder)));
            events.extend([
                (round.deadline, ClockEvent::Deadline),
                (self.all_in(), ClockEvent::AllIn),
                (timing.results_at.filter(|_| wait == Wait::Results), ClockEvent::Results),
            ]);
        }
        for (index, battle) in timing.battles.iter().enumerate() {
            events.extend([(battle.limit, ClockEvent::Overdue(index)), (battle.remind_at, ClockEvent::GameDay(index))]);
        }
        events.into_iter().filter_map(|(time, event)| Some((time?, event))).min()
    }

    /// So many hours before the deadline, or half way through a turn that is too short for that.
    fn reminder(&self, hours: u8) -> Option<Timestamp> {
        let (opened, deadline) = (self.timing.round.opened, self.timing.round.deadline?);
        let (asked, half_way) =
            (deadline - SignedDuration::from_hours(hours.into()), opened + deadline.duration_since(opened) / 2);
        [asked, half_way].into_iter().find(|&time| time >= opened + TIME_TO_FORGET)
    }

    /// When the turn can be run without waiting for its deadline: at once if nobody was asked anything.
    fn all_in(&self) -> Option<Timestamp> {
        let (round, plan) = (&self.timing.round, &self.arrangements);
        let is_early = plan.run_early && round.last_order.is_some();
        let is_idle = round.deadline.is_some() && round.called.is_empty();
        let is_manned = self.game.theatre().seat_ids().any(|seat| self.is_manned(seat));
        ((is_early || is_idle) && is_manned && self.can_do_without(computer::owing(&self.game)))
            .then(|| round.last_order.filter(|_| !is_idle).map_or(round.opened, |last| last + SECOND_THOUGHTS))
    }

    /// Does all that has fallen due, in order. `outage` is when the server was last off.
    pub(super) fn keep_time(&mut self, outage: Option<(Timestamp, Timestamp)>) -> Result<()> {
        self.actor = "The clock".into();
        while let Some((time, event)) = self.next_clock_event().filter(|&(time, _)| time <= self.rows.now) {
            match event {
                ClockEvent::Midnight => {
                    self.timing.day_began = time;
                    self.tell_the_time(RealTime::Midnight, "A new day begins.")?;
                }
                ClockEvent::EveningPost => {
                    self.timing.post_went = time;
                    if !self.game.world().mail.letters.is_empty() {
                        self.tell_the_time(RealTime::EveningPost, "The evening post goes out.")?;
                    }
                }
                ClockEvent::Reminder => self.remind()?,
                ClockEvent::Deadline => self.close(time, outage)?,
                // Turns in which nobody was asked anything belong to the deadline before them.
                ClockEvent::AllIn if !self.timing.round.called.is_empty() => {
                    drop(self.run(Command::Clock(RealTime::TurnDue))?)
                }
                ClockEvent::AllIn | ClockEvent::Results => drop(self.run(ADVANCE)?),
                ClockEvent::Overdue(index) => self.time_is_up(self.timing.battles[index].id)?,
                ClockEvent::GameDay(index) => self.remind_of_game(self.timing.battles[index].id)?,
            }
            // The same seats may be asked the same again, as at a board, and that is still a new round.
            if matches!(event, ClockEvent::Deadline | ClockEvent::AllIn) && !self.timing.round.is_held {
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
        for seat in self.awaited().into_iter().filter(|_| deadline.is_some()) {
            self.notify(Recipient::Seat(seat), &self.call(seat, "A reminder"))?;
        }
        deadline.map_or(Ok(()), |_| self.remind_of_lapses())
    }

    fn close(&mut self, deadline: Timestamp, outage: Option<(Timestamp, Timestamp)>) -> Result<()> {
        let opened = self.timing.round.opened;
        let had_no_chance = outage.is_some_and(|(off, on)| {
            (off..=on).contains(&deadline) || on.duration_since(off.max(opened)) * 2 > deadline.duration_since(opened)
        });
        if had_no_chance && !self.awaited().is_empty() {
            self.timing.round.is_held = true;
            let news =
                "Galloper was off when orders fell due. The turn waits for the umpire, and orders can still be given.";
            self.announce(news.into())?;
            let advice = "Galloper was off at the deadline, or for most of the turn. Run the turn, or give the players until the next.";
            return self.notify(Recipient::Umpire, &Notice::plain("The clock waits for you", advice));
        }
        self.timing.results_at = self
            .results_after(deadline)
            .filter(|&hour| hour > self.rows.now && self.game.wait() != Wait::Orders(Stage::Table));
        self.run(Command::Clock(if self.timing.results_at.is_some() { RealTime::Deadline } else { RealTime::TurnDue }))
            .map(drop)
    }
}
