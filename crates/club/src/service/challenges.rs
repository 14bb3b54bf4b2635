//! What real time and the players' claims mean for the games that sides arrange for themselves.

use galloper_engine::world::BattleResult;
use galloper_engine::{Command, Wait};
use galloper_view::{Challenge, Dispatch, Kind, Role, SeatId, Stage, Turn};

use super::Campaign;
use super::campaign::Unsent;
use crate::error::Result;
use crate::notices::Notice;
use crate::store::clocks::WaitingBattle;
use crate::store::outbox::Recipient;
use crate::store::{Entry, Viewer};

impl Campaign<'_> {
    /// Whether it was made in the last third of a round that has a deadline.
    fn is_late(&self, game: &Challenge, waiting: &WaitingBattle) -> bool {
        let round = &self.timing.round;
        if game.made != self.game.world().clock.turn || !matches!(self.game.wait(), Wait::Orders(_)) {
            return game.is_late;
        }
        let began = round.began.unwrap_or(round.opened);
        round.deadline.is_some_and(|end| end.duration_since(waiting.since) * 3 <= end.duration_since(began))
    }

    /// What the game has yet to hear of a challenge. The other side accepts by entering a result, or by naming a date.
    fn news_of(&self, game: Challenge) -> Option<Command> {
        let waiting = self.waiting(game.id)?;
        let is_of = |seat, role| self.role_in(seat, game.id) == Some(role);
        let claim_of = |role| waiting.claims.iter().find(|claim| is_of(claim.by, role));
        let reported =
            Role::BOTH.map(|role| claim_of(role).is_some_and(|it| it.result.is_some() || waiting.is_disputed()));
        let has_a_date = waiting.date.is_some() || waiting.proposal.is_some_and(|(by, _)| is_of(by, Role::Defender));
        let is_accepted = game.accepted.is_some() || has_a_date || claim_of(Role::Defender).is_some();
        let is_late = self.is_late(&game, waiting);
        ((is_accepted, is_late, reported) != (game.accepted.is_some(), game.is_late, game.reported))
            .then_some(Command::Arranged { battle: game.id, is_accepted, is_late, reported })
    }

    pub(super) fn follow_challenges(&mut self) -> Result<()> {
        for command in Vec::from_iter(self.game.world().open_games().filter_map(|game| self.news_of(game))) {
            let summary = format!("Galloper {}.", self.deed(&command));
            let outcome = self.game.apply(&command)?;
            self.write(&Entry::Play(command), &summary, &outcome)?;
        }
        Ok(())
    }

    fn last_round(&self) -> Turn {
        Turn::at(self.game.theatre().dates.len() - 1)
    }

    /// A challenger cannot claim a victory in a game that was never accepted, but he is taken at his word if he says that
    /// he did not win.
    fn unanswered_result(&self, game: &Challenge) -> Option<&BattleResult> {
        let [only] = &self.waiting(game.id)?.claims[..] else { return None };
        only.result.as_ref().filter(|it| game.accepted.is_some() || it.winner() != Some(Role::Attacker))
    }

    /// As a round closes, a result that nobody has answered stands if its game's time is up. So does one that stood later
    /// before the organiser went back, since the dispute or the answer that kept its game open is no more.
    pub(super) fn claim_at_a_lapse(&self, command: &Command) -> Option<Command> {
        let turn = self.game.world().clock.turn;
        let standing = |game: Challenge| {
            let result = self.record.kept.result_of(game.id).or_else(|| self.unanswered_result(&game))?;
            self.vet(game.id, result).ok().map(|()| self.upholding(game.id, Some(result.clone()), Vec::new()))
        };
        let is_due = |game: &Challenge| game.due().min(self.last_round()) <= turn;
        let closes = super::umpire::closes_orders(command, &self.game);
        self.game.world().open_games().filter(|game| closes && is_due(game)).find_map(standing)
    }

    /// What others have done to a side's games, which its players are sent. A new game has a notice of its own.
    pub(super) fn news_of_games<'u>(&self, seat: SeatId, unsent: &'u Unsent) -> Vec<&'u Dispatch> {
        let theatre = self.game.theatre();
        let (side, rules) = (&theatre.side(theatre.seat(seat).side).name, self.game.rules());
        let has_a_new_game = unsent.battles.iter().any(|&id| self.role_in(seat, id).is_some());
        let is_wanted = rules.has_rounds()
            && self.game.wait() != Wait::Over
            && self.viewer != Viewer::Seat(seat)
            && !has_a_new_game;
        let public = unsent.dispatches.iter().filter(|(to, it)| is_wanted && to.is_none() && it.kind == Kind::Result);
        public.map(|(_, it)| it).filter(|it| it.about.iter().any(|name| name == side)).collect()
    }

    /// Writes to each player who has any of these lines, with when the round ends.
    fn write_to_players(&self, subject: &str, lines: impl Fn(SeatId) -> Vec<String>) -> Result<()> {
        for seat in self.correspondents().filter(|&seat| self.game.view(seat).is_playing()) {
            let end = self
                .timing
                .round
                .deadline
                .map(|end| format!("The round ends on {}.", self.in_words_for(Some(seat), end)));
            let lines = lines(seat);
            if !lines.is_empty() {
                let text = Vec::from_iter(lines.into_iter().chain(end)).join("\n");
                self.notify(Recipient::Seat(seat), &Notice::plain(subject, text))?;
            }
        }
        Ok(())
    }

    fn games_due(&self, seat: SeatId) -> impl Iterator<Item = String> {
        let is_due = |game: Challenge| game.due().min(self.last_round()) <= self.game.world().clock.turn;
        let due = self.fixtures(Some(seat)).into_iter().filter(move |it| it.challenge.is_some_and(is_due));
        due.map(|it| format!("{} {}", self.how_it_stands(&it), it.limit))
    }

    pub(super) fn open_round(&self) -> Result<()> {
        if !self.game.rules().has_rounds() || self.game.wait() != Wait::Orders(Stage::Orders) {
            return Ok(());
        }
        let lines = |seat| ["You can make your challenges.".into()].into_iter().chain(self.games_due(seat)).collect();
        self.write_to_players(&format!("{} is open", self.game.public_view().date().label), lines)
    }

    pub(super) fn remind_of_lapses(&self) -> Result<()> {
        self.write_to_players("A reminder", |seat| self.games_due(seat).collect())
    }

    /// What will become of a game if nothing more is done, and when.
    pub(super) fn lapse_in_words(&self, game: &Challenge) -> String {
        let theatre = self.game.theatre();
        let (round, other) =
            (&theatre.date(game.due().min(self.last_round())).label, &theatre.side(game.sides[1]).name);
        match game.accepted {
            _ if game.is_disputed() => "It stays open until the players agree or the organiser rules.".into(),
            _ if game.is_binding() || self.unanswered_result(game).is_some() => {
                format!("If it is not answered by the end of {round}, the result stands.")
            }
            None if game.due() <= self.last_round() => {
                format!("With no answer from {other} by the end of {round}, the place is yielded, and it is no game.")
            }
            _ => format!("If it is not played by the end of {round}, it lapses."),
        }
    }
}
