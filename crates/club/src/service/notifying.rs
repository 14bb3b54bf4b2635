//! Puts notices in the outbox, in the transaction that gives rise to them.

use galloper_engine::provision::ORDERS;
use galloper_view::{Dispatch, Kind, SeatId};
use jiff::SignedDuration;

use super::Campaign;
use crate::error::Result;
use crate::notices::Notice;
use crate::settings::{Contact, links};
use crate::store::outbox::{Recipient, Topic};
use crate::store::{self, Viewer};

/// At a board, a player who is at his screen answers within this, and the call is then never sent.
const AT_THE_BOARD: SignedDuration = SignedDuration::from_mins(5);

impl Campaign<'_> {
    pub fn contact(&self, reader: Recipient) -> &Contact {
        match reader {
            Recipient::Seat(seat) => &self.player(seat).contact,
            Recipient::Channel => &self.arrangements.channel,
            Recipient::Umpire => &self.arrangements.umpire,
        }
    }

    /// The name of his own zone, or else of the campaign's.
    pub(super) fn zone_of(&self, reader: Recipient) -> &str {
        let own = &self.contact(reader).zone;
        if own.is_empty() { &self.arrangements.zone } else { own }
    }

    /// The notice that a seat is wanted.
    pub fn call(&self, seat: SeatId, subject: &str) -> Notice {
        Notice::call(&self.game.view(seat), subject, self.timing.round.deadline, &self.if_silent(seat))
    }

    pub fn is_reachable(&self, reader: Recipient) -> bool {
        !(self.contact(reader).email.is_empty() && self.contact(reader).webhook.is_empty())
    }

    /// What links begin with for players who are elsewhere, if they can reach this Galloper.
    pub fn outside_origin(&self) -> Result<Option<String>> {
        let (hosting, state) = store::host::load(self.rows.db)?;
        Ok(Some(hosting.address).filter(|address| !address.is_empty()).or(state.on_the_network))
    }

    /// The whole address of a path, as it is to be sent to people.
    pub fn link(&self, path: &str) -> Result<String> {
        Ok(store::host::origin(self.rows.db)?.unwrap_or(links::usual_origin()) + path)
    }

    pub(super) fn notify(&self, reader: Recipient, notice: &Notice) -> Result<()> {
        self.notify_of(self.record.step, reader, notice)
    }

    /// The same for a notice that tells of an earlier step.
    pub(super) fn notify_of(&self, step: u32, reader: Recipient, notice: &Notice) -> Result<()> {
        let link = self.link(&match reader {
            Recipient::Seat(seat) => self.seat_path(seat),
            Recipient::Channel => links::gazette(&self.record.gazette_token),
            Recipient::Umpire => links::desk(&self.record.umpire_token),
        })?;
        let delay = if notice.topic == Topic::Call && self.game.rules().is_at_the_board() {
            AT_THE_BOARD
        } else {
            SignedDuration::ZERO
        };
        let contact = Contact { zone: self.zone_of(reader).into(), ..self.contact(reader).clone() };
        let items = notice.items(&self.record.name, reader, &contact, &link);
        items.iter().try_for_each(|item| self.rows.enqueue(item, notice.topic, step, self.rows.now + delay))
    }

    /// Has every notice that is stuck tried again now.
    pub fn retry_notices(&mut self) -> Result<()> {
        self.rows.retry(None)
    }

    /// Sends a player his link, and says whether there was anywhere to send it.
    pub(super) fn invite(&self, seat: SeatId) -> Result<bool> {
        let text = format!("You command {}. This link is your seat, so keep it to yourself.", self.seat_name(seat));
        self.notify(Recipient::Seat(seat), &Notice::plain("Your link", text))?;
        Ok(self.is_reachable(Recipient::Seat(seat)))
    }

    /// Returns how many could be sent their links.
    pub fn invite_all(&self) -> Result<usize> {
        self.game.theatre().seat_ids().map(|seat| self.invite(seat).map(usize::from)).sum()
    }

    pub(super) fn write_notices(&mut self) -> Result<()> {
        let unsent = std::mem::take(&mut self.unsent);
        // Where no orders are given for the turn, moves come one by one, and are read on the map.
        let is_news = |it: &Dispatch| {
            it.kind != Kind::Result || self.game.rules().provides(ORDERS) || self.game.public_view().is_over()
        };
        let addressed = |seat| {
            let own = unsent.dispatches.iter().filter(|(to, it)| (to.is_none() || *to == seat) && is_news(it));
            Vec::from_iter(own.map(|(_, it)| it))
        };
        let (theatre, owing) = (self.game.theatre(), crate::computer::owing(&self.game));
        for seat in theatre.seat_ids().filter(|&seat| self.is_reachable(Recipient::Seat(seat))) {
            let is_called = unsent.calls.contains(&seat) && owing.contains(&seat) && self.viewer != Viewer::Seat(seat);
            let call = is_called.then(|| self.call(seat, "Your turn"));
            let mut notices = Notice::all(
                &self.game.view(seat),
                &[addressed(Some(seat)), self.news_of_games(seat, &unsent)].concat(),
                call,
            );
            for battle in
                self.fixtures(Some(seat)).iter().filter(|it| it.is_to_report() && unsent.battles.contains(&it.id))
            {
                let subject = match (battle.challenge, battle.place.map(|place| theatre.place_name(place))) {
                    (Some(game), _) if game.sides[0] == theatre.seat(seat).side => continue,
                    (Some(game), Some(place)) => {
                        format!("A challenge from {} for {place}", theatre.side(game.sides[0]).name)
                    }
                    (None, Some(place)) => format!("A battle at {place}"),
                    (_, None) => battle.heading(),
                };
                let text = format!(
                    "Its brief is on your page. Agree a date, fight it, and enter the result there. {}",
                    battle.limit
                );
                let notice = Notice::plain(subject, text);
                notices.push(Notice { topic: Topic::Call, ..notice });
            }
            notices.iter().try_for_each(|notice| self.notify(Recipient::Seat(seat), notice))?;
        }
        if self.is_reachable(Recipient::Channel) {
            self.write_to_the_channel(&unsent, is_news)?;
        }
        let new_battles = self.game.world().battles.iter().filter(|battle| unsent.battles.contains(&battle.id));
        for battle in new_battles.filter(|_| !self.arrangements.host_plays) {
            let subject = format!("A battle waits at {}", theatre.place_name(battle.place));
            let notice = Notice::plain(subject, battle.occasion.sentence(theatre));
            self.notify(Recipient::Umpire, &Notice { topic: Topic::Results, ..notice })?;
        }
        Ok(())
    }
}
