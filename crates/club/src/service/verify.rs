//! Shows that the dice were fair, and lists everything that the umpire did by hand.

use std::sync::Arc;

use galloper_engine::{Audience, Event, Game, Outcome, Seed, Wait};
use galloper_view::{Kind, Refusal, Roll, prose};
use serde_json::Value;

use super::Campaign;
use crate::error::Result;
use crate::store::{Entry, LoggedStep};

#[derive(Debug, Default)]
pub struct Audit {
    pub steps: usize,
    /// How many of those were played under an earlier release's rules, and so could not be played again.
    pub earlier_steps: usize,
    pub seeded_dice: usize,
    /// Every typed-in die, amendment, preview and going back.
    pub interventions: Vec<String>,
    pub problems: Vec<String>,
    /// The seed itself, once the campaign is over and it can do no harm.
    pub seed: Option<String>,
}

/// What happened, under which rule and to whose knowledge, however it was worded.
fn substance(events: &[Arc<Event>]) -> impl Iterator<Item = (&str, Audience, Vec<&Roll>)> {
    events.iter().map(|event| (&*event.report.rule, event.audience, event.report.rolls().collect()))
}

impl Campaign<'_> {
    pub fn verify(&self) -> Result<Audit> {
        // Whoever plays alone has no other player whose secrets the list could give away.
        if self.game.wait() != Wait::Over && self.solo_seat().is_none() {
            self.check_sees_all()?;
        }
        let (seed, steps) = (self.game.seed(), self.rows.steps(1..=self.record.step)?);
        let mut audit = Audit {
            steps: steps.len(),
            seed: (self.game.wait() == Wait::Over).then(|| seed.hex()),
            ..Audit::default()
        };
        // Each seed with the fingerprint that was published for it, in the order in which they were used.
        let retired = steps.iter().filter_map(|step| match &step.entry {
            Entry::NewSeed { retired, fingerprint } => Some((*retired, fingerprint.clone())),
            _ => None,
        });
        let seeds: Vec<_> = retired.chain([(seed, self.record.fingerprint.clone())]).collect();
        if seeds.iter().any(|(seed, published)| seed.fingerprint() != *published) {
            audit.problems.push("The seed is not the one whose fingerprint was published at the start.".into());
        }
        let mut changes = 0;
        let mut seeded = |step: &LoggedStep| {
            changes += usize::from(matches!(step.entry, Entry::NewSeed { .. }));
            seeds[changes].0
        };
        let steps: Vec<(Seed, LoggedStep)> = steps.into_iter().map(|step| (seeded(&step), step)).collect();
        for (seed, step) in &steps {
            for roll in step.events.iter().flat_map(|event| event.report.rolls()) {
                audit.seeded_dice += roll.faces.len().saturating_sub(roll.typed as usize);
                if !seed.confirms(roll) {
                    audit.problems.push(format!(
                        "Step {}: the roll of {:?} does not come from the seed.",
                        step.number, roll.faces
                    ));
                }
            }
            audit
                .interventions
                .extend(interventions(step).into_iter().map(|what| format!("Step {}: {what}", step.number)));
        }
        let first = self.rows.first_under_these_rules()?;
        audit.earlier_steps = steps.partition_point(|(_, step)| first.is_none_or(|first| step.number < first));
        audit.problems.extend(self.replay(&steps[audit.earlier_steps..])?);
        Ok(audit)
    }

    /// Plays these steps again from the checkpoint before them, and says where they first come out differently.
    fn replay(&self, steps: &[(Seed, LoggedStep)]) -> Result<Option<String>> {
        let Some((_, first)) = steps.first() else { return Ok(None) };
        let mut game = self.rows.game_before(first.number)?.0;
        let goes_back_to =
            |number| steps.iter().any(|(_, step)| matches!(step.entry, Entry::GoBack { to, .. } if to == number));
        let mut checkpoints = Vec::new();
        for (seed, step) in steps {
            game.change_seed(*seed);
            if goes_back_to(step.number) {
                checkpoints.push((step.number, game.clone()));
            }
            let outcome: Result<Outcome, Refusal> = match &step.entry {
                Entry::GoBack { to, reason } => match checkpoints.iter().find(|(number, _)| number == to) {
                    Some((_, earlier)) => game.go_back(earlier.clone(), reason),
                    None if *to < first.number => game.go_back(self.rows.game_before(*to)?.0, reason),
                    None => Err(Refusal("It goes back to a step that is not in the journal.".into())),
                },
                entry => match entry.command() {
                    Some(command) => game.apply(command),
                    None => continue,
                },
            };
            match outcome {
                Ok(outcome) if substance(&outcome.events).eq(substance(&step.events)) => {}
                Ok(_) => {
                    return Ok(Some(format!("Step {} comes out differently when it is played again.", step.number)));
                }
                Err(refusal) => {
                    return Ok(Some(format!("Step {} is refused when it is played again: {refusal}", step.number)));
                }
            }
        }
        let differs = unworded(&game)? != unworded(&self.game)?;
        Ok(differs.then(|| "The journal does not lead to the campaign as it now stands.".into()))
    }
}

/// A game's state without the phrases that were put into its waiting reports, which a later release may word otherwise.
fn unworded(game: &Game) -> Result<Value> {
    fn strip(value: &mut Value) {
        if let Some(Value::Array(args)) = value.get_mut("args") {
            args.retain(|arg| arg.get("text").is_none());
        }
        match value {
            Value::Array(items) => items.iter_mut().for_each(strip),
            Value::Object(fields) => fields.values_mut().for_each(strip),
            _ => {}
        }
    }
    let mut state = serde_json::from_str(&game.state().to_json()?)?;
    strip(&mut state);
    Ok(state)
}

fn interventions(step: &LoggedStep) -> Vec<String> {
    let mut found = Vec::new();
    match &step.entry {
        Entry::Preview(_) => found.push(step.summary.clone()),
        Entry::GoBack { reason, .. } => found.push(format!("{} Reason: {reason}", step.summary)),
        Entry::NewSeed { retired, .. } => found.push(format!("{} The old one was {}.", step.summary, retired.hex())),
        _ => {}
    }
    for report in step.events.iter().map(|event| &event.report) {
        let sentence = report.line.sentence(&step.setup.theatre);
        let typed = report.rolls().flat_map(|roll| roll.faces.iter().take(roll.typed as usize));
        let typed: Vec<String> = typed.map(u8::to_string).collect();
        if !typed.is_empty() {
            found.push(format!("The umpire types in {} for: {sentence}", typed.join(" ")));
        }
        if let (Kind::Amendment, Some(reason)) = (report.kind, &report.body) {
            found.push(format!("{sentence} Reason: {reason}"));
        }
    }
    found
}

impl Audit {
    pub fn all_in_order(&self) -> String {
        let steps = |count: usize| prose::count(count as i64, "step", "steps");
        let (dice, played) = (prose::count(self.seeded_dice as i64, "die", "dice"), self.steps - self.earlier_steps);
        let mut words = format!(
            "All is in order: {dice} checked against the seed, and {} played again to the same end.",
            steps(played)
        );
        if self.earlier_steps > 0 {
            words += &format!(
                " The first {} could not be played again, since the rules have been corrected since then; those dice were checked all the same.",
                steps(self.earlier_steps)
            );
        }
        words
    }
}
