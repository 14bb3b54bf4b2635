//! Links and exports, which give secrets away. A host who plays may need them, and the players are told when he has one.

use galloper_engine::Wait;
use galloper_view::{SeatId, refuse};

use super::Campaign;
use crate::error::Result;
use crate::store::{self, Viewer};

impl Campaign<'_> {
    /// Whether it has been opened by the umpire's own link or on the command line, and not by a co-umpire.
    pub fn is_chief(&self) -> bool {
        self.token.as_ref().is_none_or(|token| *token == self.record.umpire_token)
    }

    /// Whether whoever has opened it has rivals from whom it keeps secrets, and a desk all the same.
    pub fn is_a_playing_hosts(&self) -> bool {
        self.viewer == Viewer::Organiser && self.game.wait() != Wait::Over
    }

    pub(super) fn has_no_player(&self, seat: SeatId) -> bool {
        self.record.seats[seat.index()].computer || self.game.world().desk(seat).obeys
    }

    /// Whether a seat's link is kept from him altogether: nobody needs it, so he could only spy with it.
    pub fn is_link_withheld(&self, seat: SeatId) -> bool {
        self.is_a_playing_hosts() && self.has_no_player(seat)
    }

    /// Whether he can see a seat's link with nobody told.
    pub fn is_link_in_sight(&self, seat: SeatId) -> bool {
        !self.is_a_playing_hosts() || self.solo_seat() == Some(seat)
    }

    /// Tells a seat that the host has its link, unless that is the last thing that it was told.
    pub fn disclose_link(&mut self, seat: SeatId) -> Result<()> {
        if self.is_link_withheld(seat) {
            refuse!("No player has that seat, and its link would show you its secrets.");
        }
        let text = "The host, who plays too, has been shown your link. Under \"Your seat\" you can change it for one that he has not seen.";
        if self.is_link_in_sight(seat) || self.rows.inbox(seat)?.last().is_some_and(|it| it.dispatch.text == text) {
            return Ok(());
        }
        self.note(&format!("The host is shown the link of {}.", self.seat_name(seat)))?;
        self.tell(Some(seat), text.into(), None)
    }

    /// Whether a host who plays would be among a rival's secrets at some seat or other.
    pub fn host_has_rivals(&self) -> bool {
        self.is_a_playing_hosts() && self.solo_seat().is_none()
    }

    /// Whoever plays alone has no seat but his own until the campaign is over.
    pub fn check_may_visit(&self, seat: &str) -> Result<()> {
        if let Some(own) = self.solo_seat()
            && self.is_a_playing_hosts()
            && self.game.theatre().find_seat(seat)? != own
        {
            self.check_sees_all()?;
        }
        Ok(())
    }

    /// Says, once in a turn, that he has opened a seat with no link. Its player is told, or if it has none everyone.
    pub fn disclose_visit(&mut self, seat: SeatId) -> Result<()> {
        let text =
            format!("The host, who plays too, has opened the seat of {} from his command line.", self.seat_name(seat));
        let (view, inbox) = (self.game.public_view(), self.rows.inbox(seat)?);
        if inbox.iter().any(|it| (&it.dispatch.text, &it.dispatch.turn) == (&text, &view.date().label)) {
            return Ok(());
        }
        self.note(&text)?;
        self.tell((!self.has_no_player(seat)).then_some(seat), text, None)
    }

    /// The whole campaign as a file. A co-umpire's has no link to a desk but his own.
    pub fn export(&mut self) -> Result<Vec<u8>> {
        if self.host_has_rivals() {
            self.announce("The host, who plays too, has exported the campaign, which holds every secret.".into())?;
        }
        self.save()?;
        store::archive::export(self.rows, self.token.as_deref().filter(|_| !self.is_chief()))
    }
}
