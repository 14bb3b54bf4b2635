//! Running the campaign, previewing it and amending it.

use std::sync::Arc;

use galloper_engine::{Command, Game, Outcome, RealTime, Setup, Wait};
use galloper_view::{Order, SeatId, Stage, Topic, Verb, prose, refuse};

use super::Campaign;
use super::orders::order_lines;
use crate::computer::{self, Watchdog};
use crate::error::Result;
use crate::store::kept::WaitPoint;
use crate::store::{Entry, Viewer};

/// What would come of a command.
pub struct Preview {
    pub game: Game,
    pub outcome: Outcome,
}

impl Campaign<'_> {
    /// Refuses a command from a page that was drawn before the umpire's latest, such as a second click.
    pub fn check_fresh(&self, umpire_step: u32) -> Result<()> {
        if umpire_step != self.record.umpire_step {
            refuse!(
                "The campaign has moved on since that page was drawn, so nothing more was done. Look it over, and try again."
            );
        }
        Ok(())
    }

    /// What an umpire's command does, to follow "The umpire".
    pub(super) fn deed(&self, command: &Command) -> String {
        let game = &self.game;
        let title =
            |id| game.world().battle_by_id(id).map_or("a battle".into(), |it| it.record(None).title(game.theatre()));
        match command {
            Command::Umpire { order, .. } => {
                format!("orders \"{}\"", game.rules().read_back(&game.view_of(&game.truth()), order))
            }
            Command::Settle { battle, .. } => format!("settles {}", title(*battle)),
            Command::Arranged { battle, .. } => format!("notes how {} stands", title(*battle)),
            _ if game.wait() == Wait::Results => "publishes the results".into(),
            Command::Advance { quick_battles: false, .. } if game.wait() == Wait::Battles => {
                "lets the war go on".into()
            }
            _ if game.wait() == Wait::Battles => "settles the battles by the quick battle".into(),
            _ if game.wait() == Wait::Orders(Stage::Deployment) => "reveals the deployments".into(),
            _ => format!("runs the turn of {}", game.public_view().date().label),
        }
    }

    /// Carries out one of the umpire's commands. Before the turn runs, the computer's seats give their orders.
    pub fn run(&mut self, mut command: Command) -> Result<Outcome> {
        // To refuse a host who plays would tell him of a battle, so his turn closes and waits as the clock's does.
        let is_held_up = matches!(self.game.wait(), Wait::Orders(_)) && !self.game.awaited_battles().is_empty();
        if self.viewer == Viewer::Organiser
            && is_held_up
            && matches!(command, Command::Advance { quick_battles: false, .. })
        {
            command = Command::Clock(RealTime::TurnDue);
        }
        if let Some(claim) = self.claim_before(&command)? {
            let (wait, mut outcome) = (self.game.wait(), self.run(claim)?);
            // That may have been all that the campaign was waiting for.
            if self.game.wait() == wait {
                outcome.extend(self.run(command)?);
            }
            return Ok(outcome);
        }
        self.record.umpire_step = self.record.step + 1;
        if self.game.is_lasting(&command) {
            return self.carry_out(command);
        }
        let (before, moves_on) = (WaitPoint::of(&self.game), command.moves_on());
        if moves_on {
            self.give_up_unfit()?;
        }
        self.checkpoint_before(&command)?;
        if let Command::Settle { battle, .. } = command {
            self.record.kept.forget_result(battle);
        }
        if closes_orders(&command, &self.game) {
            self.order_for_the_absent()?;
        }
        let mut outcome = self.carry_out(command)?;
        if moves_on || before != WaitPoint::of(&self.game) {
            self.give_again()?;
        } else {
            self.try_unfit_again()?;
        }
        self.let_computers_play()?;
        if self.game.wait() == Wait::Results && self.timing.results_at.is_none_or(|hour| hour <= self.rows.now) {
            outcome.extend(self.run(Command::Advance { dice: Vec::new(), quick_battles: false })?);
        }
        Ok(outcome)
    }

    pub(super) fn checkpoint_before(&self, command: &Command) -> Result<()> {
        self.checkpoint(&format!("before {} {}", self.actor.replacen("The", "the", 1), self.deed(command)), &self.game)
    }

    /// Tells the game how long battles may wait, if it has not heard or has gone back to before it did.
    pub(super) fn keep_patience(&mut self) -> Result<()> {
        let patience = self.arrangements.patience();
        if patience == self.game.world().patience {
            return Ok(());
        }
        let [one, many] = if patience.by_deadlines { ["deadline", "deadlines"] } else { ["turn", "turns"] };
        let summary = match patience.turns {
            0 => "The whole map waits for every battle.".into(),
            turns => format!("The war goes on around a waiting battle for {}.", prose::count(turns, one, many)),
        };
        let outcome = self.game.apply(&Command::LetWait(patience))?;
        self.write(&Entry::Play(Command::LetWait(patience)), &summary, &outcome)?;
        if self.game.wait() == Wait::Battles && self.game.awaited_battles().is_empty() {
            self.run(Command::Advance { dice: Vec::new(), quick_battles: false })?;
        }
        Ok(())
    }

    pub(super) fn carry_out(&mut self, command: Command) -> Result<Outcome> {
        let (setup, summary) = (self.game.setup().clone(), format!("{} {}.", self.actor, self.deed(&command)));
        let outcome = self.game.apply(&command)?;
        if !Arc::ptr_eq(&setup, self.game.setup()) {
            self.take_up(self.rows.revise(self.game.setup())?, &setup)?;
        }
        self.write(&Entry::Play(command), &summary, &outcome)?;
        Ok(outcome)
    }

    /// Notes that the game is now played under this revision, in place of `old`.
    pub(super) fn take_up(&mut self, revision: u32, old: &Setup) -> Result<()> {
        self.record.revision = revision;
        self.rows.fit_seats(&mut self.record.seats, &old.theatre.seats, &self.game.theatre().seats)
    }

    /// Whether the turn could be run with no person's say, when these seats have something to decide. Once every player
    /// has fallen silent, their stand-ins do not hurry on without them.
    pub(super) fn can_do_without(&self, seats: impl IntoIterator<Item = SeatId>) -> bool {
        let (game, has_a_player) = (&self.game, self.game.theatre().seat_ids().any(|seat| self.is_manned(seat)));
        let is_unattended =
            |seat: SeatId| self.record.seats[seat.index()].computer || (has_a_player && self.is_stood_in_for(seat));
        // A round is the players' time for their games, though it asks nothing of them.
        let awaits_orders =
            matches!(game.wait(), Wait::Orders(_)) && game.awaited_battles().is_empty() && !game.rules().has_rounds();
        awaits_orders && seats.into_iter().all(is_unattended) && game.world().mail.petitions.is_empty()
    }

    /// As [`run`](Self::run), and then turn after turn until somebody has something to decide. He has his say even if his
    /// orders have been given again after going back.
    pub fn run_on(&mut self, command: Command) -> Result<Outcome> {
        let quick_battles = matches!(command, Command::Advance { quick_battles: true, .. });
        let (first_step, mut outcome, mut watchdog) = (self.record.step + 1, self.run(command)?, Watchdog::default());
        while self.can_do_without(self.game.theatre().seat_ids().filter(|&it| computer::is_pressed(&self.game, it))) {
            watchdog.check(&self.game)?;
            let dice = std::mem::take(&mut outcome.unused_dice);
            outcome.extend(self.run(Command::Advance { dice, quick_battles })?);
        }
        self.record.umpire_step = first_step;
        Ok(outcome)
    }

    /// Carries out one of the umpire's own orders, and returns it as understood.
    pub fn run_order(&mut self, order: Order, reason: Option<&str>, dice: Vec<u8>) -> Result<(String, Outcome)> {
        let words = self.game.rules().read_back(&self.game.view_of(&self.game.truth()), &order);
        Ok((words, self.run(Command::Umpire { order, reason: reason.map(Into::into), dice })?))
    }

    /// Carries out the umpire's own orders, one a line, together or not at all. Returns each as understood.
    pub fn run_written(&mut self, text: &str, reason: Option<&str>, dice: &[u8]) -> Result<Vec<(String, Outcome)>> {
        self.check_sees_all()?;
        let (mut dice, mut done) = (dice.to_vec(), Vec::new());
        // House rules are written over many lines, and are one order.
        let rules = self.game.rules();
        let is_of_rules = |verb: &Verb| verb.has_text() && rules.topic(verb) == Topic::HouseRules;
        let whole =
            self.game.read_umpire_order(text).is_ok_and(|order| rules.verb(&order.verb).is_some_and(is_of_rules));
        for line in if whole { vec![text.to_owned()] } else { order_lines(text)? } {
            let order = self.game.read_umpire_order(&line)?;
            let (words, outcome) = self.run_order(order, reason, dice)?;
            dice = outcome.unused_dice.clone();
            done.push((words, outcome));
        }
        if done.is_empty() {
            refuse!("No order was given; write one on each line.");
        }
        Ok(done)
    }

    /// Shows what a command would do. Nothing changes, but the journal records that the umpire looked.
    pub fn preview(&mut self, command: Command, runs_on: bool) -> Result<Preview> {
        self.check_sees_all()?;
        let preview = self.rehearse(|copy| {
            let outcome = if runs_on { copy.run_on(command.clone())? } else { copy.run(command.clone())? };
            Ok(Preview { game: copy.game.clone(), outcome })
        })?;
        let summary = format!("{} previews what follows if he {}.", self.actor, self.deed(&command));
        self.write(&Entry::Preview(command), &summary, &Outcome::default())?;
        Ok(preview)
    }
}

pub(super) fn closes_orders(command: &Command, game: &Game) -> bool {
    matches!(command, Command::Advance { .. } | Command::Clock(RealTime::Deadline | RealTime::TurnDue))
        && matches!(game.wait(), Wait::Orders(stage) if stage != Stage::Table)
}
