//! One of the umpire's own counters or tags.

use galloper_mechanics::house::{Counter, Expression, Scope, SeenBy};
use galloper_view::{Name, Theatre, names};

use crate::node::Node;
use crate::sides::Armies;

pub const KEYS: &[&str] = &["name", "on", "seen_by", "tag", "start", "least", "most", "starts"];

/// The side, place, force, commander or unit that is called so.
fn bearer(node: Node, asked: &str, on: Scope, theatre: &Theatre, armies: &Armies) -> Option<Name> {
    let known: Vec<&Name> = match on {
        Scope::Campaign => return node.refuse("The campaign has only one of these; give its value as `start`."),
        Scope::Place => {
            return node.check(theatre.find_place(asked)).map(|place| theatre.map.place(place).name.clone());
        }
        Scope::Side => theatre.sides.iter().map(|side| &side.name).collect(),
        Scope::Force => armies.forces.iter().map(|force| &force.name).collect(),
        Scope::Commander => armies.officers.iter().map(|officer| &officer.name).collect(),
        Scope::Unit => armies.forces.iter().flat_map(|force| &force.units).flat_map(|unit| &unit.name).collect(),
    };
    let known = known.into_iter().map(|name| (name.clone(), &**name));
    node.check(names::find(&format!("named {}", on.word()), asked, known))
}

pub fn read(
    node: Node,
    enter: impl FnOnce(Node) -> Option<Name>,
    theatre: &Theatre,
    armies: &Armies,
) -> Option<Counter> {
    let table = node.table(KEYS)?;
    let named = table.need("name", "name = \"fatigue\"");
    let name = named.and_then(|node| enter(node).filter(|name| node.check(super::formula::vet_name(name)).is_some()));
    let on = table.need("on", "on = \"force\"")?.choice("bearer", Scope::WORDS)?;
    let seen_by = table.need("seen_by", "seen_by = \"everyone\", or \"own side\" or \"umpire\"").and_then(|node| {
        match node.choice("audience", SeenBy::WORDS)? {
            SeenBy::OwnSide if on == Scope::Campaign => {
                node.refuse("The campaign belongs to no side; let \"everyone\" or the \"umpire\" see it.")
            }
            seen_by => Some(seen_by),
        }
    });
    let is_tag = table.get("tag").and_then(Node::flag).unwrap_or(false);
    let bound =
        |key, least| table.get(key).filter(|_| !is_tag).and_then(|node| node.whole(least..=Expression::LARGEST));
    let least = bound("least", -Expression::LARGEST).unwrap_or(0);
    let range = least..=bound("most", least).unwrap_or(if is_tag { 1 } else { Expression::LARGEST });
    let value =
        |node: Node| node.decode::<bool>().ok().filter(|_| is_tag).map(i64::from).or_else(|| node.whole(range.clone()));
    let valued = |entry| bearer(entry, Node::key(entry), on, theatre, armies).zip(value(entry));
    let listed = |node| Some((bearer(node, Node::text(node)?, on, theatre, armies)?, 1.clamp(least, *range.end())));
    let starts = match table.get("starts") {
        Some(node) if node.is_table() => node.entries().into_iter().filter_map(valued).collect(),
        _ => table.list("starts").into_iter().filter_map(listed).collect(),
    };
    let start = table.get("start").and_then(value).unwrap_or(0.clamp(least, *range.end()));
    // A fault in who sees it must not make faults of all the rules that use it.
    Some(Counter { name: name?, on, seen_by: seen_by.unwrap_or(SeenBy::Umpire), is_tag, range, start, starts })
}
