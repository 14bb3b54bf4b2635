//! Going back, which has one rule. The checkpoint is restored whole, all that was shown since is marked as withdrawn,
//! and what people ordered and wrote is kept, to be [given again](super::giving_again) each at its own turn.

use galloper_engine::{Command, Game, Seed, Wait};
use galloper_view::{Order, View, prose, refuse};

use super::Campaign;
use crate::error::Result;
use crate::store::kept::{Kept, KeptAction, KeptOrder, KeptStop, WaitPoint};
use crate::store::{self, Checkpoint, Entry, LoggedStep};

impl Campaign<'_> {
    /// Goes back to just before `step`, or with none to the latest checkpoint. Returns that checkpoint's label.
    pub fn go_back(&mut self, step: Option<u32>, reason: &str) -> Result<String> {
        self.check_sees_all()?;
        let checkpoints = self.rows.checkpoints()?;
        let Some(index) = checkpoints.iter().position(|checkpoint| step.is_none_or(|step| step == checkpoint.step))
        else {
            let steps = prose::some(checkpoints.iter().map(|checkpoint| checkpoint.step.to_string()));
            refuse!("That is not a step that you can go back to; choose {steps}.")
        };
        let (Checkpoint { step: to, label, missed, .. }, later) = (&checkpoints[index], &checkpoints[..index]);
        let (earlier, revision) = self.rows.game_before(*to)?;
        self.record.kept = self.kept_since(*to, WaitPoint::of(&earlier), later)?;

        let (was_over, setup) = (self.game.wait() == Wait::Over, self.game.setup().clone());
        let outcome = self.game.go_back(earlier, reason)?;
        self.take_up(revision, &setup)?;
        let turn = self.game.world().clock.turn;
        for (seat, &missed) in self.game.theatre().seat_ids().zip(missed).collect::<Vec<_>>() {
            self.change_player(seat, |player| {
                player.missed = missed;
                // A general must not profit by what he learnt in a turn that has been undone.
                player.strategy.take_if(|strategy| strategy.made >= turn);
            })?;
        }
        self.rows.withdraw_from(*to)?;
        self.withdrawn_letters = self.rows.withdrawn_letters()?;
        self.timing.round.asked = None;

        self.follow_battles()?;
        self.record.umpire_step = self.record.step + 1;
        let summary = format!("{} goes back to step {to} ({label}).", self.actor);
        self.write(&Entry::GoBack { to: *to, reason: reason.into() }, &summary, &outcome)?;
        if was_over {
            self.change_seed()?;
        }
        self.give_again()?;

        self.let_computers_play()?;
        Ok(label.clone())
    }

    /// Everyone has been shown the seed at the end, and could work out every roll from it.
    pub(super) fn change_seed(&mut self) -> Result<()> {
        let retired = self.game.seed();
        let seed = if self.record.predictable { retired.derive("played on") } else { Seed(store::random()?) };
        self.game.change_seed(seed);
        let fingerprint = std::mem::replace(&mut self.record.fingerprint, seed.fingerprint());
        self.rows.save_tokens(&self.record)?;
        let text = format!(
            "The seed was shown at the end, so the dice now come from a new one, whose fingerprint is {}.",
            self.record.fingerprint
        );
        self.write(&Entry::NewSeed { retired, fingerprint }, &text, &Default::default())?;
        self.tell(None, text, None)
    }

    /// All that is to be given again after going back to step `to`, which was at `start`. `later` are the checkpoints
    /// since, latest first.
    fn kept_since(&self, to: u32, start: WaitPoint, later: &[Checkpoint]) -> Result<Kept> {
        let (steps, mut stops) = (self.standing_steps(to)?, vec![KeptStop { at: start, deeds: Vec::new() }]);
        let mut rest = &steps[..];
        // Only a step with a checkpoint moves the campaign on, so each finds it where the steps before it were taken.
        for end in later.iter().rev().map(|checkpoint| Some(checkpoint.step)).chain([None]) {
            let game = end.map_or_else(|| Ok(self.game.clone()), |end| self.rows.game_before(end).map(|it| it.0))?;
            let span;
            (span, rest) = rest.split_at(rest.partition_point(|step| end.is_none_or(|end| step.number < end)));
            // The step that is gone back on is the one result in a league that is not given again.
            let deeds = span.iter().map(|step| (step, deed(&game, &step.entry)));
            let deeds = Vec::from_iter(
                deeds.map(|(step, deed)| (step, deed.filter(|it| step.number != to || !it.is_a_result()))),
            );
            let moves_on = |(step, deed): &(&LoggedStep, Option<_>)| {
                deed.is_none() && step.entry.command().is_some_and(Command::moves_on)
            };
            let (at, has_moved_on) = (WaitPoint::of(&game), deeds.iter().any(moves_on));
            let deeds = deeds.into_iter().filter_map(|(_, deed)| deed);
            match stops.last_mut().filter(|stop| stop.at == at && !has_moved_on) {
                Some(stop) => stop.deeds.extend(deeds),
                None => stops.push(KeptStop { at, deeds: deeds.collect() }),
            }
        }
        let Kept { stops: still_to_come, unfit } = self.record.kept.clone();
        stops.last_mut().expect("it begins with one").deeds.extend(unfit);
        Ok(Kept { stops: [stops, still_to_come].concat(), unfit: Vec::new() })
    }

    /// The steps from `first` on that no going back has undone.
    fn standing_steps(&self, first: u32) -> Result<Vec<LoggedStep>> {
        let mut standing: Vec<LoggedStep> = Vec::new();
        for step in self.rows.steps(first..=self.record.step)? {
            match step.entry {
                Entry::GoBack { to, .. } => standing.retain(|earlier| earlier.number < to),
                _ => standing.push(step),
            }
        }
        Ok(standing)
    }
}

/// What there is to give again of a step that was taken while the campaign stood as `game` does.
fn deed(game: &Game, entry: &Entry) -> Option<KeptAction> {
    let (rules, name) = (game.rules(), |seat| game.theatre().seat(seat).name.clone());
    match entry {
        Entry::Play(Command::Order { seat, orders, reason }) => {
            let kept = orders.iter().filter(|order| rules.is_given_again(order));
            let orders: Vec<_> = kept.map(|order| said(game, &game.view(*seat), order)).collect();
            (!orders.is_empty()).then(|| KeptAction::Orders { seat: name(*seat), orders, reason: reason.clone() })
        }
        Entry::Withdrawal { command: Command::Withdraw { seat, reason, .. }, order } => {
            Some(KeptAction::Withdrawal { seat: name(*seat), order: order.clone(), reason: reason.clone() })
        }
        Entry::Play(command @ Command::Umpire { order, dice, .. }) if game.is_lasting(command) => {
            Some(KeptAction::Umpire { order: said(game, &game.view_of(&game.truth()), order), dice: dice.clone() })
        }
        Entry::Play(command @ Command::Clock(time)) if !command.moves_on() => Some(KeptAction::Clock(*time)),
        Entry::Play(Command::Settle { battle, result: Some(result), .. })
            if rules.has_rounds() && matches!(game.wait(), Wait::Orders(_)) =>
        {
            Some(KeptAction::Result { game: *battle, result: result.clone() })
        }
        Entry::Unfit(deed) => Some(deed.clone()),
        _ => None,
    }
}

fn said(game: &Game, view: &View, order: &Order) -> KeptOrder {
    KeptOrder {
        words: game.rules().read_back(view, order),
        order: Some(Order { cost: 0, path: Vec::new(), ..order.clone() }),
        force: order.subject.map(|force| view.force(force).name.clone()),
    }
}
