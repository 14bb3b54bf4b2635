//! Who is over whom.

use galloper_view::SeatId;

use super::World;

impl World {
    /// Everyone over a seat, from its own superior up.
    pub fn superiors(&self, seat: SeatId) -> impl Iterator<Item = SeatId> + Clone + '_ {
        std::iter::successors(self.desk(seat).superior, |&above| self.desk(above).superior).take(self.desks.len())
    }

    /// Those of them who can give an order or read a report.
    pub fn superiors_in_play(&self, seat: SeatId) -> impl Iterator<Item = SeatId> + Clone + '_ {
        self.superiors(seat).filter(|&above| !self.desk(above).obeys && !self.desk(above).fallen)
    }

    /// Whom a seat without a player reports to, and who fights its battles.
    pub fn commander_of(&self, seat: SeatId) -> Option<SeatId> {
        self.superiors_in_play(seat).next().or(self.desk(seat).superior).filter(|_| self.desk(seat).obeys)
    }

    pub fn answers_to(&self, seat: SeatId, commander: SeatId) -> bool {
        self.commander_of(seat) == Some(commander)
    }
}
