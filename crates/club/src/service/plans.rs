//! What the computer meant to do at each turn, which its opponents may read once the campaign is over.

use galloper_view::{Dispatch, Kind, SeatId, refuse};

use super::Campaign;
use crate::error::Result;
use crate::store::Viewer;

const HEADING: &str = "The computer's plan";

pub struct Plan {
    pub seat: SeatId,
    /// The label of the turn.
    pub turn: String,
    /// A sentence on each line.
    pub words: String,
}

impl Campaign<'_> {
    /// It is kept among the seat's own papers, so going back withdraws it, and whoever takes the seat over can read it.
    pub(super) fn note_plan(&mut self, seat: SeatId, intentions: &[String]) -> Result<()> {
        if intentions.is_empty() || !self.record.seats[seat.index()].computer {
            return Ok(());
        }
        let (turn, label) = (self.game.world().clock.turn, self.game.public_view().date().label.clone());
        let plan = Dispatch::plain(Kind::Notice, label, HEADING.into(), Some(intentions.join("\n")));
        self.rows.send(Some(seat), self.record.step + 1, turn, &plan)
    }

    pub fn may_read_plans(&self) -> bool {
        self.viewer == Viewer::Umpire || self.game.public_view().is_over()
    }

    /// Seat by seat, the earliest first.
    pub fn plans(&self) -> Result<Vec<Plan>> {
        if !self.may_read_plans() {
            refuse!("The computer's plans are secret until the campaign is over.");
        }
        let mut plans = Vec::new();
        for seat in self.game.theatre().seat_ids() {
            let papers = self.rows.inbox(seat)?.into_iter().filter(|it| !it.withdrawn).map(|it| it.dispatch);
            let own = papers.filter(|it| it.kind == Kind::Notice && it.text == HEADING);
            plans.extend(own.map(|it| Plan { seat, turn: it.turn, words: it.body.unwrap_or_default() }));
        }
        Ok(plans)
    }
}
