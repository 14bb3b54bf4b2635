//! The `[[counters]]` and `[[house_rules]]` tables.

mod counters;
mod formula;

use std::ops::RangeInclusive;

use formula::Vocabulary;
use galloper_engine::{Dice, Rulebook};
use galloper_mechanics::house::{Action, Change, Effect, Formula, House, Readers, Rule, Scope, When};
use galloper_mechanics::provision;
use galloper_view::{Theatre, names, prose};

pub use self::counters::KEYS as COUNTER_KEYS;
pub use self::formula::is_letter;
use crate::node::{Node, Table};
use crate::register::Register;
use crate::sides::Armies;

pub const RULE_KEYS: &[&str] = &["name", "about", "when", "for", "if", "roll", "effects"];
pub const EFFECT_KEYS: &[&str] = &["on", "if", "do", "counter", "value", "to", "text"];

/// Of counters, of rules, and of one rule's effects.
const MOST: usize = 100;

fn limited<'a>(table: &Table<'a>, key: &str) -> Vec<Node<'a>> {
    let mut nodes = table.list(key);
    if let Some(extra) = nodes.get(MOST) {
        extra.fault(&format!("There can be at most {MOST} `{key}`; remove some."));
    }
    nodes.truncate(MOST);
    nodes
}

pub fn read(file: &Table, theatre: &Theatre, rules: &Rulebook, armies: &Armies) -> House {
    let (mut counter_names, mut rule_names) = (Register::of("counter"), Register::of("house rule"));
    let counter = |(index, node)| counters::read(node, |name| counter_names.enter(name, index), theatre, armies);
    let counters: Vec<_> = limited(file, "counters").into_iter().enumerate().filter_map(counter).collect();
    let words =
        Vocabulary { theatre, counters: &counters, when: When::TurnStart, scope: Scope::Campaign, has_rolled: false };
    let rule = |(number, node)| rule(node, number, &mut rule_names, words, rules);
    House { rules: (1..).zip(limited(file, "house_rules")).filter_map(rule).collect(), counters }
}

/// What is under a key that may be left out: `Some(None)` if it is, and `None` if it has a fault.
fn optional<'a, T>(table: &Table<'a>, key: &str, read: impl FnOnce(Node<'a>) -> Option<T>) -> Option<Option<T>> {
    table.get(key).map_or(Some(None), |node| read(node).map(Some))
}

/// A number or a yes or no may be written with quotes or without.
fn written(node: Node) -> Option<String> {
    match node.decode() {
        Ok(toml::Value::String(text)) => Some(text),
        Ok(bare @ (toml::Value::Integer(_) | toml::Value::Boolean(_))) => Some(bare.to_string()),
        _ => node.refuse(&format!("`{}` needs a whole number, or a sum in quotes.", node.key())),
    }
}

fn formula(node: Node, words: Vocabulary) -> Option<Formula> {
    node.check(words.formula(&written(node)?))
}

/// Why a moment would never come in this campaign, if it would not.
fn never(when: When, theatre: &Theatre, rules: &Rulebook) -> Option<&'static str> {
    let (is_at_the_board, mut dates) = (!rules.provides(provision::ORDERS), theatre.dates.iter());
    match when {
        When::Ordered | When::Entering | When::BeforeBattle | When::AfterBattle if is_at_the_board => {
            Some("is played at the board, with no written orders, marches or battles")
        }
        When::DayEnd if is_at_the_board || !dates.any(|date| date.ends_day) => Some("has no days"),
        When::YearEnd if is_at_the_board || !dates.any(|date| date.ends_year) => Some("has no end of the year"),
        _ => None,
    }
}

fn rule(node: Node, number: u32, register: &mut Register<u32>, words: Vocabulary, rules: &Rulebook) -> Option<Rule> {
    let table = node.table(RULE_KEYS)?;
    let name = table.need("name", "name = \"Rain\"").and_then(|name| register.enter(name, number));
    let moment = table.need("when", "when = \"turn start\"")?;
    let when = moment.choice("moment", When::WORDS)?;
    if let Some(why) = never(when, words.theatre, rules) {
        moment.fault(&format!("That never comes, as this campaign {why}; use \"turn start\" or \"turn end\"."));
    }
    let scope = optional(&table, "for", |node| match node.choice("subject", Scope::WORDS)? {
        scope if when.scopes().contains(&scope) => Some(scope),
        scope => {
            let fitting = prose::some(when.scopes().iter().map(|scope| format!("\"{}\"", scope.word())));
            node.refuse(&format!("A rule for \"{}\" cannot be run for a {}; use {fitting}.", when.word(), scope.word()))
        }
    });
    let words = Vocabulary { when, scope: scope?.unwrap_or(when.scopes()[0]), ..words };
    let condition = optional(&table, "if", |node| formula(node, words));
    let dice = optional(&table, "roll", |node| {
        Dice::try_from(written(node)?).map_err(|fault| node.fault(&format!("{fault}."))).ok()
    })?;
    let listed = limited(&table, "effects");
    if listed.is_empty() {
        node.fault("This rule does nothing; give it an effect, such as effects = [{ do = \"pace\", value = 50 }].");
    }
    let words = Vocabulary { has_rolled: dice.is_some(), ..words };
    let effects = listed.into_iter().filter_map(|node| effect(node, dice, words, rules)).collect();
    let about = table.get("about").and_then(Node::text).unwrap_or_default().trim().into();
    let id = format!("HOUSE-{number}");
    Some(Rule { id, name: name?, about, when, scope: words.scope, condition: condition?, dice, effects })
}

/// Reads "3", "1-2", "1 or 2" or "5+".
fn rolls(node: Node, dice: Option<Dice>) -> Option<RangeInclusive<i64>> {
    let Some(dice) = dice else {
        return node
            .refuse("`on` is a row of a dice table, and this rule rolls nothing; give it a roll, such as \"d6\".");
    };
    let [lowest, highest] = [1, dice.sides].map(|face| i64::from(dice.count) * i64::from(face) + i64::from(dice.plus));
    let (words, number) = (written(node)?.replace('–', "-"), |part: &str| part.trim().parse::<i64>().ok());
    let pair = |joint| words.split_once(joint).and_then(|(least, most)| number(least).zip(number(most)));
    let range = (number(&words).map(|only| (only, only)))
        .or_else(|| Some((number(words.trim().strip_suffix('+')?)?, highest)))
        .or_else(|| pair("to").or(pair("-")).or(pair("or").or(pair(",")).filter(|(a, b)| a.saturating_add(1) == *b)));
    match range {
        Some((least, most)) if lowest <= least && least <= most && most <= highest => Some(least..=most),
        Some(_) => node.refuse(&format!(
            "{} rolls from {lowest} to {highest}; keep `on` within that, with the lower number first.",
            String::from(dice)
        )),
        None => node.refuse("Write `on` as one number or one run of them, like 6, \"1-2\" or \"5+\"."),
    }
}

fn readers(node: Node, words: Vocabulary) -> Option<Readers> {
    let seats = words.theatre.seats.iter().map(|seat| (Readers::Seat(seat.name.clone()), &*seat.name));
    let known = Readers::WORDS.into_iter().map(|(word, readers)| (readers, word)).chain(seats);
    let readers = node.check(names::find("reader", node.text()?, known))?;
    if matches!(readers, Readers::OwnSide | Readers::Enemies) {
        node.check(words.reach(node.text()?, Scope::Side))?;
    }
    Some(readers)
}

fn effect(node: Node, dice: Option<Dice>, words: Vocabulary, rules: &Rulebook) -> Option<Effect> {
    let table = node.table(EFFECT_KEYS)?;
    let (on, condition) =
        (optional(&table, "on", |node| rolls(node, dice)), optional(&table, "if", |node| formula(node, words)));
    let named = table.need("do", "do = \"pace\"")?;
    let action = named.choice("effect", Action::WORDS)?;
    if let Some(moments) = action.moments().filter(|moments| !moments.contains(&words.when)) {
        let moments = prose::some(moments.iter().map(|when| format!("\"{}\"", when.word())));
        let (what, when) = (action.word(), words.when.word());
        named
            .fault(&format!("A {what} lasts for the turn, so at \"{when}\" it comes too late; make `when` {moments}."));
    }
    let keys = crate::words::keys_of(action);
    let spare = ["counter", "value", "to", "text"].into_iter().filter(|key| !keys.contains(key));
    for spare in spare.filter_map(|key| table.get(key)) {
        spare.fault(&format!("\"{}\" takes no `{}`; remove it.", action.word(), spare.key()));
    }
    let value = || formula(table.need("value", "value = 50")?, words);
    let counter =
        || table.need("counter", "counter = \"fatigue\"").and_then(|node| node.check(words.counter(node.text()?)));
    let text = || table.need("text", "text = \"It rains.\"").and_then(|node| node.check(words.text(node.text()?)));
    let change = match action {
        Action::Pace => Change::Pace(value()?),
        Action::Modifier if !rules.provides(provision::BATTLES) => {
            return named.refuse(
                "A modifier is for battles on the table, and these rules have none; change a strength instead.",
            );
        }
        Action::Modifier => Change::Modifier(value()?),
        Action::Strength => Change::Strength(value()?),
        Action::StrengthPercent => Change::StrengthPercent(value()?),
        Action::Money if words.theatre.currency.is_none() => {
            return named.refuse("These rules have no money; keep it in a counter on each side instead.");
        }
        Action::Money => named.check(words.reach("money", Scope::Side)).and(value()).map(Change::Money)?,
        Action::Add => counter().zip(value()).map(|(counter, value)| Change::Add(counter, value))?,
        Action::Set => counter().zip(value()).map(|(counter, value)| Change::Set(counter, value))?,
        Action::Tell => {
            let readers = table.need("to", "to = \"everyone\"").and_then(|node| readers(node, words));
            readers.zip(text()).map(|(readers, text)| Change::Tell(readers, text))?
        }
        Action::Ask => Change::Ask(text()?),
    };
    Some(Effect { on: on?, condition: condition?, change })
}
