//! One of the umpire's own counters or tags.

use galloper_mechanics::house::{Counter, Expression, Scope, SeenBy};
use galloper_view::{Name, Theatre, names};

use crate::node::Node;

pub const KEYS: &[&str] = &["name", "on", "seen_by", "tag", "stock", "start", "least", "most", "starts"];

/// The side, place, force, commander or unit that is called so.
fn bearer(node: Node, asked: &str, on: Scope, theatre: &Theatre, troops: &dyn Fn(Scope) -> Vec<Name>) -> Option<Name> {
    let known: Vec<Name> = match on {
        Scope::Campaign => return node.refuse("The campaign has only one of these; give its value as `start`."),
        Scope::Place => {
            return node.check(theatre.find_place(asked)).map(|place| theatre.map.place(place).name.clone());
        }
        Scope::Side => theatre.sides.iter().map(|side| side.name.clone()).collect(),
        _ => troops(on),
    };
    let known = known.iter().map(|name| (name.clone(), &**name));
    node.check(names::find(&format!("named {}", on.word()), asked, known))
}

pub fn read(
    node: Node,
    enter: impl FnOnce(Node) -> Option<Name>,
    theatre: &Theatre,
    troops: &dyn Fn(Scope) -> Vec<Name>,
) -> Option<Counter> {
    let table = node.table(KEYS)?;
    let named = table.need("name", "name = \"fatigue\"");
    let name = named
        .and_then(|node| enter(node).filter(|name| node.check(super::vocabulary::vet_name("counter", name)).is_some()));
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
    let is_stock = super::keys::flag(&table, "stock");
    if let Some(node) =
        table.get("stock").filter(|_| is_stock && (is_tag || ![Scope::Force, Scope::Unit].contains(&on)))
    {
        node.fault(
            "A stock is a number that is shared out when troops part; put it on a force or a unit, and make it no tag.",
        );
    }
    let bound =
        |key, least| table.get(key).filter(|_| !is_tag).and_then(|node| node.whole(least..=Expression::LARGEST));
    let least = bound("least", -Expression::LARGEST).unwrap_or(0);
    let range = least..=bound("most", least).unwrap_or(if is_tag { 1 } else { Expression::LARGEST });
    let value =
        |node: Node| node.decode::<bool>().ok().filter(|_| is_tag).map(i64::from).or_else(|| node.whole(range.clone()));
    let valued = |entry| bearer(entry, Node::key(entry), on, theatre, troops).zip(value(entry));
    let listed = |node| Some((bearer(node, Node::text(node)?, on, theatre, troops)?, 1.clamp(least, *range.end())));
    let starts = match table.get("starts") {
        Some(node) if node.is_table() => node.entries().into_iter().filter_map(valued).collect(),
        _ => table.list("starts").into_iter().filter_map(listed).collect(),
    };
    let start = table.get("start").and_then(value).unwrap_or(0.clamp(least, *range.end()));
    // A fault in who sees it must not make faults of all the rules that use it.
    Some(Counter {
        name: name?,
        on,
        seen_by: seen_by.unwrap_or(SeenBy::Umpire),
        is_tag,
        is_stock,
        range,
        start,
        starts,
    })
}
