//! What is sent to each player of a campaign by post: his report, his map and his order form.

use galloper_view::{Kind, SeatId};

use super::Campaign;
use crate::error::Result;
use crate::notices::{Attachment, mail};
use crate::replies::{FORM_END, FORM_MARK};
use crate::settings;
use crate::store::outbox::Recipient;
use crate::wording::{self};

/// A player's report, with his order form at the end.
#[derive(Debug, PartialEq)]
pub struct Packet {
    pub subject: String,
    pub text: String,
}

impl Campaign<'_> {
    /// The seats that are neither the computer's nor run by a superior.
    pub fn correspondents(&self) -> impl Iterator<Item = SeatId> {
        self.game.theatre().seat_ids().filter(|&seat| !self.has_no_player(seat))
    }

    /// All of a packet that comes before its order form.
    pub(super) fn packet_report(&self, seat: SeatId) -> Result<String> {
        let (view, inbox, stops) = (self.game.view(seat), self.rows.inbox(seat)?, self.rows.published_turns()?);
        let since = stops.iter().rev().nth(1).map_or(0, |turn| turn.index() + 1);
        let is_recent = |label: &String| view.theatre.dates[since..].iter().any(|date| date.label == *label);
        let news: Vec<_> = inbox
            .iter()
            .filter(|it| !it.withdrawn && it.dispatch.kind != Kind::Receipt && is_recent(&it.dispatch.turn))
            .map(|it| &it.dispatch)
            .collect();
        let zone = self.zone_of(Recipient::Seat(seat));
        let due =
            self.timing.round.deadline.map(|time| format!("Orders are due on {}.", settings::in_words(time, zone)));
        let standing = wording::standing(&view, self.game.rules());
        Ok(wording::paragraphs([wording::report(&news), standing, wording::wanted(&view), due.unwrap_or_default()]))
    }

    pub fn packet(&self, seat: SeatId) -> Result<Packet> {
        let view = self.game.view(seat);
        let heading = format!("{FORM_MARK}{} for {}", self.seat_name(seat), view.date().label);
        let form = wording::order_form(&view, self.game.rules(), &heading);
        let text = format!("{}\n\n{form}\n{FORM_END}", self.packet_report(seat)?);
        Ok(Packet { subject: format!("{}: {heading}", self.record.name), text })
    }

    pub fn packet_map(&self, seat: SeatId) -> Result<Vec<u8>> {
        Ok(galloper_atlas::png(&self.map_file(Some(&self.game.view(seat)))?.0)?)
    }

    /// The packet with any map, as a file that a mail program opens ready to send.
    pub fn packet_as_mail(&self, seat: SeatId, png: Option<Vec<u8>>) -> Result<Vec<u8>> {
        let (packet, to) = (self.packet(seat)?, &self.player(seat).contact.email);
        Ok(mail::unsent(to, &packet.subject, &packet.text, png.and_then(Attachment::of_png)))
    }
}
