//! A roster that Galloper wrote. It lists the armies as a campaign has them, which is not always as the scenario does.

use galloper_engine::{Game, Seed};
use galloper_view::Refusal;
use serde_json::Value;

use super::entries::{Entry, Mention};
use crate::draft::{Draft, items};
use crate::sheets::vocabulary::grouped;
use crate::sheets::{Corrections, Reading, Role, Sheet, Subject, to_csv};
use crate::{BundledRulebook, path};

/// The draft's own roster, if the draft is sound.
pub fn roster_of(draft: &Draft, rulebooks: &[BundledRulebook]) -> Option<Sheet> {
    let mut bare = draft.clone();
    bare.set(&path!["map", "picture"], &Value::Null).ok()?;
    let scenario =
        crate::load("", bare.to_string().as_bytes(), rulebooks, &[], &|_| Err(Refusal(String::new()))).ok()?;
    let game = Game::begin(&scenario, Seed::predictable(0)).0;
    Sheet::read(Subject::Roster, &to_csv(&game.view_of(&game.truth())), &Corrections::default()).ok()
}

/// The name of each force that the roster gives just as the scenario has it.
pub fn unchanged(entries: &[Entry], own: &[Entry]) -> Vec<String> {
    let placeless = |&entry: &&Entry| {
        let commanders = entry.commanders.iter().map(|it| Mention { column: None, ..it.clone() });
        Entry { row: 0, commanders: commanders.collect(), ..entry.clone() }
    };
    let substance = |force: &Vec<&Entry>| force.iter().map(placeless).collect::<Vec<_>>();
    let before: Vec<_> = grouped(own, |entry| &entry.force).iter().map(substance).collect();
    let same = grouped(entries, |entry| &entry.force).into_iter().filter(|force| before.contains(&substance(force)));
    same.map(|force| force[0].force.clone()).collect()
}

/// Where the rules break armies into stacks, they also give each side generals, which would otherwise come twice.
pub fn leave_out_given_generals(entries: &mut Vec<Entry>, rules: &Value, reading: &mut Reading) {
    let stacks = &rules["movement"]["stacks"];
    let is_tagged = |kind: &str| items(&rules["units"][kind]["tags"]).contains(&stacks["general_tag"]);
    let is_a_general = |entry: &&Entry| entry.troops.as_ref().is_some_and(|unit| is_tagged(&unit.kind));
    let given = stacks["generals"].as_u64().unwrap_or(0) as usize;
    for side in grouped(entries.iter().filter(is_a_general), |entry| &entry.side) {
        for entry in side.iter().rev().take(given) {
            reading.say(entry.row, Role::LeftOut, "it is one of the generals that the rules give each side");
        }
    }
    entries.retain(|entry| reading.role(entry.row) != Role::LeftOut);
}
