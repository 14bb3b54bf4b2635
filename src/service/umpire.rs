//! Running the campaign, previewing it, amending it and going back.

use std::sync::Arc;

use galloper_engine::{Chime, Command, Game, Outcome, Wait};
use galloper_view::{Effect, Order, Stage, parse, prose, refuse};

use super::Campaign;
use crate::computer;
use crate::error::Result;
use crate::store::Entry;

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
    fn deed(&self, command: &Command) -> String {
        let (game, truth) = (&self.game, self.game.truth());
        match command {
            Command::Umpire { order, .. } => {
                format!("orders \"{}\"", game.rules().read_back(&game.view_of(&truth), order))
            }
            Command::Settle { place, .. } => format!("settles the battle of {}", game.theatre().place_name(*place)),
            _ if game.wait() == Wait::Results => "publishes the results".into(),
            _ if game.wait() == Wait::Battles => "settles the battles by the quick battle".into(),
            _ if game.wait() == Wait::Orders(Stage::Deployment) => "reveals the deployments".into(),
            _ => format!("runs the turn of {}", game.public_view().date().label),
        }
    }

    /// Carries out one of the umpire's commands. Before the turn runs, the computer's seats give their orders.
    pub fn run(&mut self, command: Command) -> Result<Outcome> {
        if closes_orders(&command, &self.game) {
            let silent: Vec<_> = computer::owing(&self.game)
                .into_iter()
                .filter(|&seat| !self.record.seats[seat.index()].computer)
                .collect();
            for (seat, order) in self.orders_for_the_absent(&self.game) {
                self.take_orders(seat, vec![order], None)?;
            }
            silent.into_iter().try_for_each(|seat| self.note_silence(seat))?;
        }
        let (before, deed) = (self.game.clone(), self.deed(&command));
        let mut outcome = self.game.apply(&command)?;
        // Letters and real days are not undone by going back, so they need no checkpoint.
        let is_lasting = |key: &str| before.rules().verb(key).is_some_and(|verb| verb.effect == Effect::AtOnce);
        if !matches!(&command, Command::Umpire { order, .. } if is_lasting(&order.verb)) {
            self.checkpoint(&format!("before {} {deed}", self.hand.replacen("The", "the", 1)), &before)?;
        }
        if !Arc::ptr_eq(before.setup(), self.game.setup()) {
            self.take_up(self.rows.revise(self.game.setup())?)?;
        }
        self.record.umpire_step = self.record.step + 1;
        self.write(&Entry::Play(command), &format!("{} {deed}.", self.hand), &outcome)?;
        self.let_computers_play()?;
        if self.game.wait() == Wait::Results && self.timing.results_at.is_none_or(|hour| hour <= self.rows.now) {
            outcome.extend(self.run(Command::Advance { dice: Vec::new(), quick_battles: false })?);
        }
        Ok(outcome)
    }

    fn take_up(&mut self, revision: u32) -> Result<()> {
        self.record.revision = revision;
        self.rows.fit_seats(&mut self.record.seats, self.game.theatre().seats.len())
    }

    /// Whether the turn could be run with no person's say: none has anything to decide, and the umpire has no ruling to make.
    /// Once every player has fallen silent, their stand-ins do not hurry on without them.
    pub(super) fn nobody_is_needed(&self, game: &Game) -> bool {
        let has_a_player = game.theatre().seat_ids().any(|seat| self.is_manned(seat));
        let only_computers = computer::owing(game)
            .iter()
            .all(|&seat| self.record.seats[seat.index()].computer || (has_a_player && self.is_stood_in_for(seat)));
        matches!(game.wait(), Wait::Orders(_)) && only_computers && game.world().mail.petitions.is_empty()
    }

    /// As [`run`](Self::run), and then turn after turn until somebody has something to decide.
    pub fn run_on(&mut self, command: Command) -> Result<Outcome> {
        let quick_battles = matches!(command, Command::Advance { quick_battles: true, .. });
        let (first_step, mut outcome) = (self.record.step + 1, self.run(command)?);
        while self.nobody_is_needed(&self.game) {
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
        for line in parse::lines(text) {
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
        let (mut game, mut outcome, mut next) = (self.game.clone(), Outcome::default(), Some(command.clone()));
        while let Some(step) = next {
            if closes_orders(&step, &game) {
                for (seat, order) in self.orders_for_the_absent(&game) {
                    game.apply(&Command::Order { seat, orders: vec![order], reason: None })?;
                }
            }
            outcome.extend(game.apply(&step)?);
            let quick_battles = matches!(step, Command::Advance { quick_battles: true, .. });
            next = (runs_on && self.nobody_is_needed(&game))
                .then(|| Command::Advance { dice: outcome.unused_dice.clone(), quick_battles });
        }
        let summary = format!("The umpire previews what follows if he {}.", self.deed(&command));
        self.write(&Entry::Preview(command), &summary, &Outcome::default())?;
        Ok(Preview { game, outcome })
    }

    /// Goes back to just before `step`, or with none to the latest checkpoint. Returns that checkpoint's label.
    pub fn go_back(&mut self, step: Option<u32>, reason: &str) -> Result<String> {
        self.check_sees_all()?;
        let checkpoints = self.rows.checkpoints()?;
        let Some(checkpoint) = checkpoints.iter().find(|checkpoint| step.is_none_or(|step| step == checkpoint.step))
        else {
            let steps = prose::some(checkpoints.iter().map(|checkpoint| checkpoint.step.to_string()));
            refuse!("That is not a step that you can go back to; choose {steps}.")
        };
        let (earlier, revision) = self.rows.game_before(checkpoint.step)?;
        // The log and the letters since then may speak of what was added.
        let size = |game: &Game| (game.theatre().map.places.len(), game.theatre().seats.len());
        if size(&earlier) != size(&self.game) && checkpoint.step != self.record.step {
            refuse!(
                "A place or a player has been added since then, and that can be undone only straight away. Choose a later step, or amend the campaign."
            );
        }
        let outcome = self.game.go_back(earlier, reason)?;
        self.take_up(revision)?;
        self.rows.withdraw_from(checkpoint.step)?;
        (self.timing.battles, self.timing.round.asked) = (Vec::new(), None);
        self.record.umpire_step = self.record.step + 1;
        let summary = format!("The umpire goes back to step {} ({}).", checkpoint.step, checkpoint.label);
        self.write(&Entry::GoBack { to: checkpoint.step, reason: reason.into() }, &summary, &outcome)?;
        self.let_computers_play()?;
        Ok(checkpoint.label.clone())
    }
}

fn closes_orders(command: &Command, game: &Game) -> bool {
    matches!(command, Command::Advance { .. } | Command::Chime(Chime::Deadline))
        && matches!(game.wait(), Wait::Orders(stage) if stage != Stage::Table)
}
