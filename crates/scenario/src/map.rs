//! The `[map]` table.

use std::collections::{BTreeMap, BTreeSet};

use galloper_view::{Crossing, Feature, FeatureKind, Link, LinkKind, Map, Name, Place, PlaceId, names};

use crate::node::{Node, Table};

const MOST_PLACES: usize = 5_000;

/// A word after a link's two places.
#[derive(Clone, Copy)]
enum LinkWord {
    Kind(LinkKind),
    Over(Crossing),
}

const LINK_WORDS: &[(&str, LinkWord)] = &[
    ("road", LinkWord::Kind(LinkKind::Road)),
    ("track", LinkWord::Kind(LinkKind::Track)),
    ("rail", LinkWord::Kind(LinkKind::Rail)),
    ("reach", LinkWord::Kind(LinkKind::Reach)),
    ("across", LinkWord::Kind(LinkKind::Across)),
    ("bridge", LinkWord::Over(Crossing::Bridge)),
    ("ferry", LinkWord::Over(Crossing::Ferry)),
    ("unbridged", LinkWord::Over(Crossing::Unbridged)),
];

const SCENERY_KINDS: &[(&str, FeatureKind)] = &[
    ("river", FeatureKind::River),
    ("great-river", FeatureKind::GreatRiver),
    ("water", FeatureKind::Water),
    ("mountains", FeatureKind::Mountains),
    ("hills", FeatureKind::Hills),
    ("forest", FeatureKind::Forest),
    ("desert", FeatureKind::Desert),
    ("marsh", FeatureKind::Marsh),
    ("steppe", FeatureKind::Steppe),
    ("label", FeatureKind::Label),
];

pub struct Ground {
    pub map: Map,
    pub works: Vec<(PlaceId, u8)>,
}

/// The names that have been given out, so that no two things answer to one.
pub struct Register<T> {
    what: &'static str,
    taken: BTreeMap<String, (T, Name)>,
}

impl<T: Copy + PartialEq> Register<T> {
    pub fn of(what: &'static str) -> Self {
        Self { what, taken: BTreeMap::new() }
    }

    /// Reads a name for `item`.
    pub fn enter(&mut self, node: Node, item: T) -> Option<Name> {
        let name = node.name()?;
        match self.taken.entry(names::fold(&name)).or_insert((item, name.clone())) {
            (other, twin) if *other != item => {
                node.refuse(&format!("There is already a {} called {twin}; rename one.", self.what))
            }
            _ => Some(name),
        }
    }

    /// What a name stands for. In a file a name is written whole, as a prefix could come to fit something else.
    pub fn find(&self, node: Node) -> Option<T> {
        let (asked, what) = (node.text()?, self.what);
        self.taken.get(&names::fold(asked)).map(|&(item, _)| item).or_else(|| {
            let mend = match names::nearest(asked, self.taken.values().map(|(_, name)| &**name)) {
                Some(near) => format!("did you mean {near}?"),
                None => format!("add it, or name a {what} that is listed."),
            };
            node.refuse(&format!("There is no {what} called \"{asked}\"; {mend}"))
        })
    }
}

pub fn read(file: &Table) -> Option<(Ground, Register<PlaceId>)> {
    let table = file.need("map", "[map]")?.table(&["kind", "places", "links", "scenery"])?;
    table.get("kind").map_or(Some(()), |kind| kind.choice("kind of map", &[("points", ())]))?;
    let listed = table.need("places", "places = [{ name = \"Gura\", at = [80, 120] }]")?;
    let nodes = listed.list();
    if !(2..=MOST_PLACES).contains(&nodes.len()) {
        return listed.refuse(&format!("A map has from 2 to {MOST_PLACES} places, and this has {}.", nodes.len()));
    }
    let (mut register, mut places, mut works) = (Register::of("place"), Vec::new(), Vec::new());
    let mut spots = BTreeMap::new();
    for &node in &nodes {
        let id = PlaceId::at(places.len());
        let Some((place, level)) = place(node, id, &mut register) else { continue };
        if let Some(other) = spots.insert(place.at, place.name.clone()) {
            node.fault(&format!("{} is on the same spot as {other}; move one of them.", place.name));
        }
        works.extend((level > 0).then_some((id, level)));
        places.push(place);
    }
    let links = links(&table, &register, &places);
    if table.is_sound() {
        for (id, place) in
            PlaceId::all(places.len()).zip(&places).filter(|(id, _)| !links.iter().any(|link| link.ends.contains(id)))
        {
            nodes[id.index()].fault(&format!("No link leads to {}; add one, or make it scenery.", place.name));
        }
    }
    let scenery = table.list("scenery").into_iter().filter_map(feature).collect();
    Some((Ground { map: Map::new(places, links, scenery), works }, register))
}

fn place(node: Node, id: PlaceId, register: &mut Register<PlaceId>) -> Option<(Place, u8)> {
    let table = node.table(&["name", "at", "aliases", "notes", "works", "forage", "worth"])?;
    // A faulty position gets a spot of its own, so that it causes no second fault.
    let at = table.need("at", "at = [80, 120]").and_then(Node::point).unwrap_or([i32::MIN, id.0 as i32]);
    let name = register.enter(table.need("name", "name = \"Gura\"")?, id)?;
    let aliases = table.list("aliases").into_iter().filter_map(|alias| register.enter(alias, id)).collect();
    let notes = table.get("notes").and_then(Node::text).unwrap_or_default().into();
    let number = |key, most| table.get(key).and_then(|node| node.whole(0..=most));
    let (forage, worth) =
        (number("forage", 99).map(|value| value as u8), number("worth", 1_000_000).unwrap_or(0) as u32);
    Some((Place { name, aliases, at, notes, forage, worth }, number("works", 3).unwrap_or(0) as u8))
}

fn links(table: &Table, register: &Register<PlaceId>, places: &[Place]) -> Vec<Link> {
    let mut joined = BTreeSet::new();
    let mut link = |node: Node| {
        let [a, b, ref words @ ..] = node.list()[..] else {
            return node.refuse("A link joins two places; write it like [\"Gura\", \"Molsensk\"].");
        };
        let (a, b) = (register.find(a), register.find(b));
        let mut link = Link { ends: [a?, b?], kind: LinkKind::Road, crossing: None };
        for word in words.iter().filter_map(|word| word.choice("kind of link", LINK_WORDS)) {
            match word {
                LinkWord::Kind(kind) => link.kind = kind,
                LinkWord::Over(crossing) => link.crossing = Some(crossing),
            }
        }
        if link.is_water() && link.crossing.is_some() {
            return node.refuse("A link on the great river has no bridge or ferry; remove that word.");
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
    listed.map(Node::list).unwrap_or_default().into_iter().filter_map(&mut link).collect()
}

fn feature(node: Node) -> Option<Feature> {
    let table = node.table(&["kind", "name", "points"])?;
    let kind = table.need("kind", "kind = \"river\"").and_then(|kind| kind.choice("kind of scenery", SCENERY_KINDS));
    let listed = table.need("points", "points = [[80, 120], [200, 160]]")?;
    let (kind, nodes) = (kind?, listed.list());
    let least = if kind.is_area() { 3 } else { 2 };
    if nodes.len() < least {
        return listed.refuse(&format!("This needs at least {least} points; add some."));
    }
    let name = table.get("name").and_then(Node::text).map(Into::into);
    Some(Feature { kind, name, points: nodes.into_iter().filter_map(Node::point).collect() })
}
