//! When a battle is to be played.

use galloper_view::{BattleId, Refusal, SeatId, refuse};
use jiff::{SignedDuration, Timestamp};

use super::Campaign;
use super::battles::Fixture;
use crate::error::Result;
use crate::notices::calendar::Appointment;
use crate::settings::{self, links};
use crate::store::outbox::Recipient;

/// The players are reminded at the first of these before their game that is still to come.
const REMINDERS: [SignedDuration; 2] = [SignedDuration::from_hours(24), SignedDuration::from_hours(2)];
const FURTHEST: SignedDuration = SignedDuration::from_hours(24 * 366);

impl Campaign<'_> {
    /// The name of a seat's zone, or with none of the campaign's.
    pub fn zone_for(&self, seat: Option<SeatId>) -> &str {
        seat.map_or(&self.arrangements.zone, |seat| self.zone_of(Recipient::Seat(seat)))
    }

    pub fn in_words_for(&self, reader: Option<SeatId>, time: Timestamp) -> String {
        settings::in_words(time, self.zone_for(reader))
    }

    /// A date as a seat or the umpire writes it, in his own zone unless another is named.
    pub fn read_date(&self, by: Option<SeatId>, written: &str, zone: Option<&str>) -> Result<Timestamp, Refusal> {
        settings::read_moment(written, &settings::zone(zone.unwrap_or(self.zone_for(by))), self.rows.now)
    }

    fn check_date(&self, by: Option<SeatId>, id: BattleId, date: Timestamp) -> Result<(), Refusal> {
        let words = |time| self.in_words_for(by, time);
        match self.waiting(id).and_then(|waiting| waiting.limit) {
            _ if date <= self.rows.now => refuse!("{} has passed; choose a time to come.", words(date)),
            _ if date > self.rows.now + FURTHEST => refuse!("That is more than a year off; check the year."),
            Some(limit) if date >= limit => {
                refuse!(
                    "The battle's time runs out on {}; choose a time before that, or have the limit raised.",
                    words(limit)
                )
            }
            _ => Ok(()),
        }
    }

    /// The umpire's date is fixed at once, and so is that of a seat whose opponent has proposed the same, or has no player.
    pub fn propose_date(&mut self, by: Option<SeatId>, id: BattleId, date: Timestamp) -> Result<String> {
        let battle = self.fixture(by, id)?;
        self.check_date(by, id, date)?;
        let opponents = by.map(|seat| self.opponents(seat, &battle)).unwrap_or_default();
        let is_agreed = opponents.is_empty() || battle.proposal == Some((date, true)) || battle.date == Some(date);
        let Some(seat) = by.filter(|_| !is_agreed) else { return self.fix_date(by, &battle, date) };
        if battle.proposal != Some((date, false)) {
            self.waiting_mut(id).proposal = Some((seat, date));
            let (name, title) = (self.seat_name(seat).to_owned(), &battle.title);
            self.note(&format!("{name} proposes {} for {title}.", self.in_words(date)))?;
            for other in opponents {
                let news = format!("{name} proposes to fight {title} on {}.", self.in_words_for(Some(other), date));
                self.tell(
                    Some(other),
                    news,
                    Some("Agree to it on the battle's page, or propose another date.".into()),
                )?;
            }
        }
        Ok(format!("You have proposed {}, and your opponent is told.", self.in_words_for(by, date)))
    }

    /// `seen` is the date that he was shown, so that he cannot agree to another.
    pub fn agree_date(&mut self, seat: SeatId, id: BattleId, seen: Option<Timestamp>) -> Result<String> {
        let battle = self.fixture(Some(seat), id)?;
        match (battle.proposal, battle.date) {
            (Some((date, true)), _) if seen.is_none_or(|seen| seen == date) => self.propose_date(Some(seat), id, date),
            (None, Some(date)) if seen.is_none_or(|seen| seen == date) => self.fix_date(Some(seat), &battle, date),
            _ if seen.is_some() => refuse!("The date has been changed since you read it. Look it over again."),
            _ => refuse!("Your opponent has proposed no date for you to agree to."),
        }
    }

    fn fix_date(&mut self, by: Option<SeatId>, battle: &Fixture, date: Timestamp) -> Result<String> {
        let (now, heading) = (self.rows.now, battle.heading());
        let news = |own: &Self, reader| format!("{heading} is to be fought on {}.", own.in_words_for(reader, date));
        if battle.date != Some(date) || battle.proposal.is_some() {
            let waiting = self.waiting_mut(battle.id);
            (waiting.date, waiting.proposal) = (Some(date), None);
            waiting.remind_at = REMINDERS.into_iter().map(|before| date - before).find(|&time| time > now);
            self.note(&news(self, None))?;
            self.tell_players(battle.id, |own, seat| news(own, Some(seat)))?;
        }
        Ok(news(self, by))
    }

    pub(super) fn remind_of_game(&mut self, id: BattleId) -> Result<()> {
        self.waiting_mut(id).remind_at = None;
        let Ok(battle) = self.fixture(None, id) else { return Ok(()) };
        let Some(date) = battle.date.filter(|&date| date > self.rows.now && battle.claims.is_empty()) else {
            return Ok(());
        };
        self.tell_players(id, |own, seat| {
            let (title, date) = (&battle.title, own.in_words_for(Some(seat), date));
            format!("A reminder: you fight {title} on {date}.")
        })
    }

    /// A battle's date and any that is proposed, a sentence each.
    pub fn dates_in_words(&self, battle: &Fixture, reader: Option<SeatId>) -> Vec<String> {
        let agreed = battle.date.map(|date| format!("It is to be fought on {}.", self.in_words_for(reader, date)));
        let proposed = battle.proposal.map(|(date, is_to_answer)| {
            let rest = if is_to_answer { "waits for you to agree" } else { "is not yet agreed" };
            format!("{} is proposed, and {rest}.", self.in_words_for(reader, date))
        });
        agreed.into_iter().chain(proposed).collect()
    }

    pub(super) fn appointments(&self, seat: SeatId) -> Vec<Appointment> {
        let appointment = |battle: Fixture| Some(Appointment { id: battle.id, at: battle.date?, what: battle.title });
        self.fixtures(Some(seat)).into_iter().filter_map(appointment).collect()
    }

    /// It is handed to calendar services, so it opens no seat. It changes with the seat's link.
    fn calendar_key(&self, seat: SeatId) -> String {
        crate::digest(&format!("calendar {}", self.record.seats[seat.index()].token))[..32].into()
    }

    /// The path of a seat's own calendar.
    pub fn calendar_path(&self, seat: SeatId) -> String {
        format!("{}/calendar.ics?key={}", links::gazette(&self.record.gazette_token), self.calendar_key(seat))
    }

    pub fn seat_of_calendar(&self, key: &str) -> Option<SeatId> {
        self.game.theatre().seat_ids().find(|&seat| crate::digest(&self.calendar_key(seat)) == crate::digest(key))
    }
}
