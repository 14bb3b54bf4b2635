//! Reads one key of a house rule's table.

use galloper_engine::Dice;
use galloper_mechanics::house::{Expression, Formula, Scope};
use galloper_view::{Name, names};

use super::vocabulary::{Vocabulary, vet_name};
use crate::node::{Node, Table};

/// Of counters, of rules, and of one rule's effects or options.
pub const MOST: usize = 100;

pub fn limited<'a>(table: &Table<'a>, key: &str, most: usize) -> Vec<Node<'a>> {
    let mut nodes = table.list(key);
    if let Some(extra) = nodes.get(most) {
        extra.fault(&format!("There can be at most {most} `{key}`; remove some."));
    }
    nodes.truncate(most);
    nodes
}

/// A number or a yes or no may be written with quotes or without.
pub fn written(node: Node) -> Option<String> {
    match node.decode() {
        Ok(toml::Value::String(text)) => Some(text),
        Ok(bare @ (toml::Value::Integer(_) | toml::Value::Boolean(_))) => Some(bare.to_string()),
        _ => node.refuse(&format!("`{}` needs a whole number, or a sum in quotes.", node.key())),
    }
}

pub fn formula(node: Node, words: Vocabulary) -> Option<Formula> {
    node.check(words.formula(&written(node)?))
}

/// For a key that may be left out.
pub fn sum(table: &Table, key: &str, words: Vocabulary) -> Option<Formula> {
    formula(table.get(key)?, words)
}

pub fn flag(table: &Table, key: &str) -> bool {
    table.get(key).and_then(Node::flag).unwrap_or(false)
}

pub fn dice(node: Node) -> Option<Dice> {
    Dice::try_from(written(node)?).map_err(|fault| node.fault(&format!("{fault}."))).ok()
}

/// Words that are to be taken just as they are.
pub fn plain(words: &str) -> Formula {
    Formula { written: words.into(), expression: Expression::Words(words.into()) }
}

/// A thing that is of the `wanted` kind, or has one.
pub fn thing(node: Node, wanted: Scope, words: Vocabulary) -> Option<Formula> {
    let (text, theatre) = (node.text()?, words.theatre);
    if wanted == Scope::Side && names::fold(text) == "neutral" {
        let Some(side) = theatre.side_ids().find(|&side| theatre.side(side).is_neutral) else {
            return node.refuse("This scenario has no neutral side; add a side with neutral = true, or name another.");
        };
        return Some(Formula { written: text.into(), expression: Expression::Side(side) });
    }
    let side = theatre.side_ids().find(|&side| names::fold(&theatre.side(side).name) == names::fold(text));
    match (node.check(words.things(text))?, side) {
        // A side and a town can have one name.
        ((formula @ Formula { expression: Expression::Place(_), .. }, _), Some(side)) if wanted == Scope::Side => {
            Some(Formula { expression: Expression::Side(side), ..formula })
        }
        ((formula, scope), _) if scope.reaches(wanted) => Some(formula),
        ((_, scope), _) => {
            node.refuse(&format!("`{text}` is a {}, and a {} is wanted here; name one.", scope.word(), wanted.word()))
        }
    }
}

/// A name by which later sums can speak of something.
pub fn new_name(node: Node, words: Vocabulary) -> Option<Name> {
    let name = node.name()?;
    node.check(vet_name("thing", &name))?;
    if words.counters.iter().any(|counter| names::fold(&counter.name) == names::fold(&name)) {
        return node.refuse(&format!("There is a counter called {name}; call this something else."));
    }
    Some(name)
}

/// Notes a fault in each of these keys that is there.
pub fn forbid(table: &Table, keys: &[&str], why: &str) {
    for node in keys.iter().filter_map(|key| table.get(key)) {
        node.fault(&format!("{why} takes no `{}`; remove it.", node.key()));
    }
}
