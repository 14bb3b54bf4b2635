//! What the front ends say of a campaign's seats, its clock and its post.

use galloper_view::{SeatId, Stage, prose};

use super::{Campaign, Due};
use crate::computer::{is_neutral, owing};
use crate::replies::Reply;
use crate::store::outbox::{Failure, Recipient};

impl Campaign<'_> {
    /// How a seat stands with its orders, for the umpire.
    pub fn seat_state(&self, seat: SeatId) -> &'static str {
        let view = self.game.view(seat);
        match (view.orders.is_empty(), view.stage()) {
            _ if !view.is_playing() && !view.is_over() => "out of the campaign",
            _ if view.knowledge.command.obeys => "no player",
            (true, _) if is_neutral(&self.game, seat) => "neutral: yours to order",
            (_, Some(Stage::Table)) => "to play",
            (false, _) => "orders in",
            (true, None) => "nothing wanted",
            (true, Some(_)) if !owing(&self.game).contains(&seat) => "nothing to decide",
            (true, Some(_)) if self.record.seats[seat.index()].computer => "the computer orders when the turn is run",
            (true, Some(_)) if self.is_stood_in_for(seat) => "silent: the computer stands in",
            (true, Some(_)) => "owes orders",
        }
    }

    /// Who sits at a seat, for the umpire.
    pub fn sitter(&self, seat: SeatId) -> &str {
        match &self.record.seats[seat.index()] {
            _ if self.game.world().desk(seat).obeys => "no player",
            _ if is_neutral(&self.game, seat) => "neutral, run by the umpire",
            record if record.computer => "the computer",
            record => &record.player.name,
        }
    }

    /// The seats that have had the last word with the umpire, each with what it wrote.
    pub fn unanswered(&self) -> crate::Result<Vec<(SeatId, String)>> {
        let last = std::collections::BTreeMap::from_iter(self.rows.threads()?.into_iter().filter(|it| !it.1.withdrawn));
        let own = last.into_iter().filter(|(_, item)| item.dispatch.weight == galloper_view::Weight::Routine);
        Ok(own.map(|(seat, item)| (seat, item.dispatch.body.unwrap_or_default())).collect())
    }

    /// Who has put something to the umpire.
    pub fn petitioner(&self, petition: &galloper_engine::world::Petition) -> &str {
        petition.from.map_or("a house rule", |seat| self.seat_name(seat))
    }

    /// When things are to happen, in the campaign's own zone.
    pub fn due_in_words(&self) -> Option<String> {
        Some(match self.due() {
            Due::Whenever => return None,
            Due::Paused if self.timing.round.is_held => {
                "Galloper was off when orders fell due, so the turn waits for the umpire.".into()
            }
            Due::Paused => "The clock is paused.".into(),
            Due::Orders(time) => format!("{} on {}.", self.what_is_due(), self.in_words(time)),
            Due::Results(time) => format!("The results come out on {}.", self.in_words(time)),
        })
    }

    pub fn failure_in_words(&self, failure: &Failure) -> String {
        let reader = match failure.reader {
            Recipient::Seat(seat) => self.seat_name(seat),
            Recipient::Channel => "the public channel",
            Recipient::Umpire => "the umpire",
        };
        let (count, way) =
            (prose::count(failure.waiting, "notice", "notices"), if failure.by_mail { "mail" } else { "Discord" });
        let again = failure.next_try.map(|time| format!(" The next try is on {}.", self.in_words(time)));
        format!("{count} for {reader} by {way}: {}{}", failure.fault, again.unwrap_or_default())
    }

    /// Its seat, or else its sender.
    pub fn writer<'a>(&'a self, reply: &'a Reply) -> &'a str {
        let sender = if reply.from.is_empty() { "An unknown writer" } else { &reply.from };
        reply.seat.map_or(sender, |seat| self.seat_name(seat))
    }

    /// When it was sent and by whom, so far as it says.
    pub fn postmark(&self, reply: &Reply) -> Option<String> {
        let adds_something = !reply.from.is_empty() && !self.writer(reply).ends_with(&reply.from);
        let from = adds_something.then(|| format!("by {}", reply.from));
        let parts: Vec<String> =
            reply.sent.map(|time| format!("on {}", self.in_words(time))).into_iter().chain(from).collect();
        (!parts.is_empty()).then(|| parts.join(" "))
    }
}
