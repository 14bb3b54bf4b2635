//! The `[[counters]]` and `[[house_rules]]` tables, in a scenario or as the umpire writes them in play.

mod counters;
mod effects;
mod formula;
mod keys;
mod particulars;
mod rules;
pub mod tokens;
mod vocabulary;

use galloper_engine::{Rulebook, Setup};
use galloper_mechanics::house::{Action, Counter, House, Key, Reader, Rule, Scope, When};
use galloper_view::{Name, Refusal, Theatre, names};
use toml::de::DeTable;

pub use self::counters::KEYS as COUNTER_KEYS;
pub use self::effects::KEYS as EFFECT_KEYS;
use self::effects::Within;
use self::keys::MOST;
pub use self::particulars::KEYS as PARTICULAR_KEYS;
pub use self::rules::KEYS as RULE_KEYS;
use self::vocabulary::Vocabulary;
use crate::node::{Node, Source, Table};
use crate::register::Register;
use crate::sides::Armies;

pub fn read(file: &Table, theatre: &Theatre, rules: &Rulebook, armies: &Armies) -> House {
    let troops = |scope| match scope {
        Scope::Force => armies.forces.iter().map(|force| force.name.clone()).collect(),
        Scope::Commander => armies.officers.iter().map(|officer| officer.name.clone()).collect(),
        _ => armies.forces.iter().flat_map(|force| &force.units).filter_map(|unit| unit.name.clone()).collect(),
    };
    read_over(House::default(), file, theatre, rules, &troops).0
}

galloper_view::inventory::submit! { Reader(read_in_play) }

fn read_in_play(setup: &Setup, text: &str) -> Result<(House, Vec<Name>), Refusal> {
    let worded = |fault: &crate::Fault| format!("Line {}: {}", fault.line, fault.message);
    house_rules_over(setup, text).map_err(|faults| Refusal(faults.0.iter().map(worded).collect::<Vec<_>>().join("\n")))
}

/// A campaign's house rules with those in `text` laid over them, and the names of those.
pub fn house_rules_over(Setup { theatre, rules }: &Setup, text: &str) -> Result<(House, Vec<Name>), crate::Faults> {
    let (document, errors) = DeTable::parse_recoverable(text);
    let (source, old) =
        (Source::new("", text, document.get_ref()), rules.mechanic::<House>().cloned().unwrap_or_default());
    errors.iter().for_each(|error| source.syntax_fault(error));
    // Only the world knows its troops by now, and an amendment can set theirs.
    let listed = |scope| old.counters.iter().filter(move |it| it.on == scope).flat_map(|it| &it.starts);
    let troops = |scope| listed(scope).map(|(name, _)| name.clone()).collect();
    let read = source.is_sound().then(|| {
        read_over(
            old.clone(),
            &Table::root(&source, document.get_ref(), &["counters", "house_rules"]),
            theatre,
            rules,
            &troops,
        )
    });
    source.verdict(read)
}

fn is_called(name: &Name, other: &str) -> bool {
    names::fold(name) == names::fold(other)
}

/// Each takes the place of any that has its name, and keeps that name as it was spelt. Also returns the names of those read.
fn read_over(
    mut house: House,
    file: &Table,
    theatre: &Theatre,
    rules: &Rulebook,
    troops: &dyn Fn(Scope) -> Vec<Name>,
) -> (House, Vec<Name>) {
    let (mut register, mut read) = (Register::of("counter"), Vec::new());
    for (index, node) in keys::limited(file, "counters", MOST).into_iter().enumerate() {
        let Some(new) = counters::read(node, |name| register.enter(name, index), theatre, troops) else { continue };
        read.push(new.name.clone());
        match house.counters.iter_mut().find(|old| is_called(&old.name, &new.name)) {
            Some(old) if old.on != new.on => node.fault(&format!(
                "{} is on {} already; keep it there, or give this another name.",
                old.name,
                old.on.plain()
            )),
            Some(old) => *old = Counter { name: old.name.clone(), ..new },
            None => house.counters.push(new),
        }
    }
    let (mut register, listed) = (Register::of("house rule"), keys::limited(file, "house_rules", MOST));
    let called = callable(&house, &listed);
    let House { counters, rules: known } = &mut house;
    let words = Vocabulary {
        theatre,
        counters,
        named: &[],
        when: When::TurnStart,
        own: Scope::Campaign,
        other: None,
        has_rolled: false,
    };
    let within = Within { words, rules, called: &called, dice: None, has_plus: false, acts: When::TurnStart };
    let mut nodes = Vec::new();
    for (index, node) in listed.into_iter().enumerate() {
        let name = node.child("name").and_then(|name| register.enter(name, index));
        let old = known.iter().position(|old| name.as_ref().is_some_and(|name| is_called(&old.name, name)));
        let (id, name) =
            (format!("HOUSE-{}", old.unwrap_or(known.len()) + 1), old.map(|old| known[old].name.clone()).or(name));
        let Some(new) = rules::read(node, (id, name), within) else { continue };
        nodes.push((new.name.clone(), node));
        match old {
            Some(old) => known[old] = new,
            None => known.push(new),
        }
    }
    for (name, node) in nodes {
        if house.rule(&name).is_some_and(|rule| runs_itself(&house, rule)) {
            node.fault(&format!(
                "{name} runs itself, or runs a rule that does, and would never stop; put that off with after = 1."
            ));
        }
        read.push(name);
    }
    if house.counters.len().max(house.rules.len()) > MOST {
        file.fault(&format!(
            "A campaign has at most {MOST} counters and {MOST} house rules; change one that it has instead."
        ));
    }
    (house, read)
}

/// A rule can run one that is written after it.
fn callable(house: &House, listed: &[Node]) -> Vec<(Name, Scope)> {
    let word = |node: Node, key| node.child(key)?.decode::<String>().ok();
    let new = |&node: &Node| {
        word(node, "when").filter(|when| names::fold(when) == When::Called.word())?;
        let scope = word(node, "for").and_then(|word| Scope::WORDS.iter().find(|it| it.0 == names::fold(&word)));
        Some((names::tidy(&word(node, "name")?).ok()?, scope.map_or(Scope::Campaign, |it| it.1)))
    };
    let old = house.rules.iter().filter(|rule| rule.when == When::Called).map(|rule| (rule.name.clone(), rule.scope));
    listed.iter().filter_map(new).chain(old).collect()
}

fn runs_itself(house: &House, rule: &Rule) -> bool {
    let (mut ahead, mut seen) = (vec![rule], Vec::new());
    while let Some(caller) = ahead.pop() {
        let calls = caller.effects.iter().filter(|effect| effect.action == Action::Run && effect.after.is_none());
        for called in calls.filter_map(|effect| house.rule(effect.word(Key::Rule))) {
            if !seen.contains(&&called.id) {
                seen.push(&called.id);
                ahead.push(called);
            }
        }
    }
    seen.contains(&&rule.id)
}
