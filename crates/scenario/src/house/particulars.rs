//! One of the things that a house rule `takes` from a player.

use galloper_mechanics::house::{Kind, Particular, Sort};
use galloper_view::names;

use super::keys::{self, MOST};
use super::vocabulary::{Named, Vocabulary};
use crate::node::Node;
use crate::register::Register;

pub const KEYS: &[&str] = &["name", "a", "as", "among", "least", "most", "options", "if", "once", "default"];

/// Its name is added to `named`, whatever its other faults, so that they do not make faults of all that uses it.
pub fn read(
    node: Node,
    words: Vocabulary,
    named: &mut Vec<Named>,
    (is_a_choice, waits): (bool, bool),
) -> Option<Particular> {
    let table = node.table(KEYS)?;
    let own = table.need("name", "name = \"target\"")?;
    let (name, sort) = (keys::new_name(own, words)?, table.need("a", "a = \"place\"")?.choice("kind", Sort::WORDS)?);
    if named.iter().any(|other| names::fold(&other.name) == names::fold(&name)) {
        return own.refuse(&format!("The rule takes something called {name} already; choose another name."));
    }
    let usual = match sort {
        _ if !named.is_empty() => "and",
        Sort::Place => "at",
        Sort::Force | Sort::Unit | Sort::Commander | Sort::Side => "on",
        Sort::Number | Sort::Choice => "with",
    };
    let joints = Particular::JOINTS.map(|joint| (joint, joint));
    let joints = &joints[..joints.len() - usize::from(named.is_empty())];
    let joint = table.get("as").and_then(|node| node.choice("word", joints)).unwrap_or(usual);
    let (mut it, before) = (Particular::new(name.clone(), sort, joint), Vocabulary { named, ..words });
    let (what, scope) = (format!("A {}", sort.word()), sort.noun().map(|noun| noun.scope()));
    let default = table.get("default").filter(|_| is_a_choice);
    let kind = match sort.noun() {
        Some(noun) => {
            keys::forbid(&table, &["least", "most", "options"], &what);
            let among = table.get("among").unwrap_or(node);
            it.among = match among.check(before.things(table.get("among").map_or(Some(noun.word()), Node::text)?)) {
                Some((group, of)) if of == noun.scope() => Some(group),
                Some(_) => {
                    among.refuse(&format!("{what} must be among {0}; write it like \"{0} where ...\".", noun.word()))
                }
                None => None,
            };
            it.default = default.and_then(|node| keys::thing(node, noun.scope(), before));
            Kind::Thing(noun.scope())
        }
        None if sort == Sort::Number => {
            keys::forbid(&table, &["among", "options"], &what);
            it.least = keys::sum(&table, "least", before);
            it.most = table.need("most", "most = 4").and_then(|node| keys::formula(node, before));
            it.default = default.and_then(|node| keys::formula(node, before));
            Kind::Number
        }
        None => {
            keys::forbid(&table, &["among", "least", "most"], &what);
            let (mut register, listed) = (Register::of("option"), keys::limited(&table, "options", MOST));
            if listed.is_empty() {
                node.fault("A choice needs something to choose; add it like this: options = [\"gold\", \"glory\"]");
            }
            it.options = listed.into_iter().zip(0..).filter_map(|(node, index)| register.enter(node, index)).collect();
            let options: Vec<_> = it.options.iter().map(|option| (&**option, &**option)).collect();
            it.default = default.and_then(|node| node.choice("option", &options)).map(keys::plain);
            Kind::Words
        }
    };
    named.push(Named { name, kind, options: it.options.clone() });
    it.condition = keys::sum(&table, "if", Vocabulary { named, other: scope, ..words });
    it.is_once = keys::flag(&table, "once");
    keys::forbid(&table, if is_a_choice { &[] } else { &["default"] }, "An order, which need not be given at all,");
    keys::forbid(&table, if waits { &[] } else { &["once"] }, "A rule without wait = true");
    Some(it)
}
