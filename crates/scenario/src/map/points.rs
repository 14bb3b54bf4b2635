//! A map of places and the links between them.

use std::collections::{BTreeMap, BTreeSet};

use galloper_view::{Crossing, LengthUnit, Link, LinkKind, Map, Place, PlaceId, Site, Survey};

use super::ground::{self, COSTS, Ground, PLACE_KEYS};
use super::lengths;
use crate::node::{Node, Table};
use crate::register::Register;

pub const MOST_PLACES: usize = 5_000;
pub const MOST_LINKS: usize = 20_000;

/// A word after a link's two places.
#[derive(Clone, Copy)]
pub enum LinkWord {
    Kind(LinkKind),
    Over(Crossing),
}

pub const LINK_WORDS: &[(&str, LinkWord)] = &[
    ("road", LinkWord::Kind(LinkKind::Road)),
    ("track", LinkWord::Kind(LinkKind::Track)),
    ("rail", LinkWord::Kind(LinkKind::Rail)),
    ("reach", LinkWord::Kind(LinkKind::Reach)),
    ("across", LinkWord::Kind(LinkKind::Across)),
    ("sea", LinkWord::Kind(LinkKind::Sea)),
    ("bridge", LinkWord::Over(Crossing::Bridge)),
    ("ferry", LinkWord::Over(Crossing::Ferry)),
    ("ford", LinkWord::Over(Crossing::Ford)),
    ("unbridged", LinkWord::Over(Crossing::Unbridged)),
];

pub fn read(node: Node) -> Option<Ground> {
    let table = node.table(&["kind", "places", "links", "scenery", "picture", "look", "scale", "distances"])?;
    let listed = table.need("places", "places = [{ name = \"Gura\", at = [80, 120] }]")?;
    let nodes = listed.list();
    if !(2..=MOST_PLACES).contains(&nodes.len()) {
        return listed.refuse(&format!("A map has from 2 to {MOST_PLACES} places, and this has {}.", nodes.len()));
    }
    let (mut names, mut places, mut works) = (Register::of("place"), Vec::new(), Vec::new());
    let mut spots = BTreeMap::new();
    for (node, entry) in nodes.iter().filter_map(|node| Some((node, node.table(PLACE_KEYS)?))) {
        let id = PlaceId::at(places.len());
        // A faulty position gets a spot of its own, so that it causes no second fault.
        let at = entry.need("at", "at = [80, 120]").and_then(Node::point).unwrap_or([i32::MIN, id.0 as i32]);
        let Some((place, level)) = ground::place(&entry, id, &mut names) else { continue };
        if let Some(other) = spots.insert(at, place.name.clone()) {
            node.fault(&format!("{} is on the same spot as {other}; move one of them.", place.name));
        }
        works.extend((level > 0).then_some((id, level)));
        places.push(Place { at, ..place });
    }
    let ((links, unit), scenery) =
        (links(&table, &names, &places), table.list("scenery").into_iter().filter_map(ground::feature).collect());
    let scale = lengths::scale(&table, &places, &links, unit);
    let map = Map::from(Survey::Points { places, links, scenery, scale });
    let is_sound = table.is_sound();
    for id in map.ids().filter(|&id| is_sound && map.exits(id).next().is_none()) {
        nodes[id.index()].fault(&format!("No link leads to {}; add one, or make it scenery.", map.place(id).name));
    }
    Some(Ground { map, works, names })
}

/// With what the first length among them is given in.
fn links(table: &Table, register: &Register<PlaceId>, places: &[Place]) -> (Vec<Link>, Option<LengthUnit>) {
    let (mut joined, mut unit) = (BTreeSet::new(), None);
    let mut link = |node: Node| {
        let [a, b, ref words @ ..] = node.list()[..] else {
            return node.refuse("A link joins two places; write it like [\"Gura\", \"Molsensk\"].");
        };
        let (a, b) = (register.find(a), register.find(b));
        let mut link = Link { ends: [a?, b?], kind: LinkKind::Road, crossing: None, cost: 1, length: None };
        let (measured, words): (Vec<Node>, Vec<Node>) = words.iter().partition(|word| word.is_table());
        if let Some((length, own)) = measured.last().copied().and_then(lengths::of_link) {
            (link.length, unit) = (Some(length), unit.or(Some(own)));
        }
        let (costs, words): (Vec<Node>, Vec<Node>) = words.iter().partition(|word| word.decode::<String>().is_err());
        link.cost = costs.last().and_then(|cost| cost.whole(COSTS)).unwrap_or(1) as u8;
        for word in words.iter().filter_map(|word| word.choice("kind of link", LINK_WORDS)) {
            match word {
                LinkWord::Kind(kind) => link.kind = kind,
                LinkWord::Over(crossing) => link.crossing = Some(crossing),
            }
        }
        if let Some(sea) = link.ends.iter().map(|end| &places[end.index()]).find(|place| place.site == Site::Sea) {
            match link.kind {
                LinkKind::Road => link.kind = LinkKind::Sea,
                _ if link.is_water() => {}
                _ => return node.refuse(&format!("{} is open sea; make this a `sea` link.", sea.name)),
            }
        }
        if link.is_water() && link.crossing.is_some() {
            return node.refuse("A link by water has no bridge or ferry; remove that word.");
        }
        let [a, b] = link.ends;
        let [from, to] = [a, b].map(|end| &places[end.index()].name);
        if a == b {
            return node.refuse(&format!("This links {from} to itself; change one end."));
        }
        if !joined.insert((a.min(b), a.max(b), link.is_water())) {
            return node
                .refuse(&format!("{from} and {to} are linked already, and links run both ways; remove this one."));
        }
        Some(link)
    };
    let listed = table.need("links", "links = [[\"Gura\", \"Molsensk\"]]");
    let nodes = listed.map(Node::list).unwrap_or_default();
    if nodes.len() > MOST_LINKS {
        table.fault(&format!("A map has at most {MOST_LINKS} links, and this has {}.", nodes.len()));
        return Default::default();
    }
    (nodes.into_iter().filter_map(&mut link).collect(), unit)
}
