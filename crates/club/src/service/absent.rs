//! The orders of those who are not there to give them: the computer's seats, and players who have fallen silent.

use galloper_general::General;
use galloper_staff::{Commander, Temperament};
use galloper_view::SeatId;

use super::Campaign;
use super::orders::Giver;

use crate::computer::{self, Level, Minuted, Watchdog, council};
use crate::error::Result;

impl Campaign<'_> {
    fn temperament(&self, seat: SeatId) -> Temperament {
        Temperament::named(&self.player(seat).temperament).unwrap_or_default()
    }

    /// There is none where the staff commands alone.
    fn general(&self, seat: SeatId) -> Option<General> {
        let (player, theatre) = (self.player(seat), self.game.theatre());
        let effort = Level::named(&player.level).unwrap_or_default().effort().filter(|_| self.is_computers(seat))?;
        // However many sides the computer plays, a turn takes as long.
        let sides = theatre.rivals().filter(|&side| theatre.seats_of(side).any(|it| self.is_computers(it))).count();
        let effort = effort.div_ceil(sides.max(1) as u32);
        Some(computer::general(&self.game, seat, self.temperament(seat), effort, player.strategy.as_ref()))
    }

    fn hold_any_council(&mut self, seat: SeatId) -> Result<()> {
        if let Some(general) = self.general(seat)
            && let Some(present) =
                council::due(&self.game, seat, self.player(seat).strategy.as_ref(), |it| self.general(it).is_some())
        {
            let strategy = council::hold(&self.game, seat, &general, &present);
            for seat in present {
                self.change_player(seat, |player| player.strategy = Some(strategy.clone()))?;
            }
        }
        Ok(())
    }

    fn commander(&self, seat: SeatId) -> Box<dyn Commander> {
        match self.general(seat) {
            Some(general) => Box::new(general),
            None => Box::new(computer::staff(&self.game, seat, self.temperament(seat))),
        }
    }

    /// Has the computer answer for a seat, and says whether it had anything to order.
    fn let_the_computer_answer(&mut self, seat: SeatId) -> Result<bool> {
        self.hold_any_council(seat)?;
        let (mut commander, mut orders) = (Minuted::new(self.commander(seat)), Vec::new());
        // An order of his that is refused must not hold up everybody's turn.
        computer::answer(&mut self.game.clone(), seat, &mut commander, |order, _| orders.push(order))?;
        self.note_plan(seat, &commander.intentions)?;
        let has_answered = !orders.is_empty();
        orders.into_iter().try_for_each(|order| self.take_orders(seat, vec![order], Giver::StandIn).map(drop))?;
        Ok(has_answered)
    }

    /// The computer's seats take their goes at whatever does not wait for the umpire.
    pub(super) fn let_computers_play(&mut self) -> Result<()> {
        let (mut watchdog, is_up) =
            (Watchdog::default(), |own: &Self, seat| own.is_computers(seat) && computer::is_at_table(&own.game, seat));
        while let Some(seat) = self.game.theatre().seat_ids().find(|&seat| is_up(self, seat)) {
            watchdog.check(&self.game)?;
            if !self.let_the_computer_answer(seat)? {
                break;
            }
        }
        if self.game.rules().has_rounds() {
            self.play_the_computers_games()?;
        }
        let placing =
            |own: &Self, seat| Some((seat, computer::placing(&own.game, seat).filter(|_| own.is_computers(seat))?));
        while let Some((seat, order)) = self.game.theatre().seat_ids().find_map(|seat| placing(self, seat)) {
            watchdog.check(&self.game)?;
            self.take_orders(seat, vec![order], Giver::StandIn)?;
        }
        Ok(())
    }

    /// In a round the computer challenges and answers at once, and dices for the games that are between its own sides.
    fn play_the_computers_games(&mut self) -> Result<()> {
        let (mut watchdog, mut is_stirred) = (Watchdog::default(), true);
        while std::mem::take(&mut is_stirred) {
            watchdog.check(&self.game)?;
            for seat in Vec::from_iter(self.game.theatre().seat_ids().filter(|&seat| self.is_computers(seat))) {
                is_stirred |= self.let_the_computer_answer(seat)?;
            }
            let has_no_player = |side| self.game.theatre().seats_of(side).all(|seat| self.is_computers(seat));
            let own = self.game.world().open_games().find(|game| game.sides.into_iter().all(has_no_player));
            if let Some(game) = own {
                self.carry_out(galloper_engine::Command::Settle { battle: game.id, result: None, dice: Vec::new() })?;
                is_stirred = true;
            }
        }
        Ok(())
    }

    /// As orders close, gives the computer's, and the standing orders of players who have not answered.
    pub(super) fn order_for_the_absent(&mut self) -> Result<()> {
        let owing = computer::owing(&self.game);
        for seat in computer::unanswered(&self.game).collect::<Vec<_>>() {
            let is_silent = owing.contains(&seat) && !self.record.seats[seat.index()].computer;
            if self.is_computers(seat) {
                self.let_the_computer_answer(seat)?;
            } else if is_silent {
                for order in self.standing_orders(seat) {
                    self.take_orders(seat, vec![order], Giver::StandIn)?;
                }
            }
            if is_silent {
                self.note_silence(seat)?;
            }
        }
        Ok(())
    }
}
