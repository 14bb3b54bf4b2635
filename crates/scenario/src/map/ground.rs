//! Places and scenery, which are written alike on every kind of map.

use galloper_view::{Feature, FeatureKind, Map, Place, PlaceId, Site};

use crate::node::{Node, Table};
use crate::register::Register;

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

pub const SITES: &[(&str, Site)] = &[
    ("city", Site::Town),
    ("town", Site::Town),
    ("village", Site::Village),
    ("pass", Site::Pass),
    ("fortress", Site::Town),
    ("port", Site::Town),
    ("junction", Site::Junction),
    ("edge", Site::Edge),
    ("sea", Site::Sea),
];

pub const PLACE_KEYS: &[&str] = &[
    "name",
    "at",
    "aliases",
    "notes",
    "works",
    "forage",
    "worth",
    "houses",
    "kind",
    "id",
    "boon",
    "boon_points",
    "boon_reach",
    "mission",
    "degrees",
];

pub const COSTS: std::ops::RangeInclusive<i64> = 1..=20;

pub struct Ground {
    pub map: Map,
    pub works: Vec<(PlaceId, u8)>,
    pub names: Register<PlaceId>,
}

impl Ground {
    /// A place by its name, or on a grid by its number.
    pub fn find(&self, node: Node) -> Option<PlaceId> {
        if let Ok([column, row]) = node.decode::<[u16; 2]>() {
            return node
                .refuse(&format!("Name the place in quotes. On a grid, that square is \"{column:02}{row:02}\"."));
        }
        let asked = node.text()?;
        match self.map.grid.as_ref().and_then(|grid| grid.numbered(asked)) {
            Some(square) => square.map_err(|fault| node.fault(&fault)).ok(),
            None => self.names.find(node),
        }
    }
}

/// All of a place but its position, and the level of its works.
pub fn place(table: &Table, id: PlaceId, register: &mut Register<PlaceId>) -> Option<(Place, u8)> {
    let name = register.enter(table.need("name", "name = \"Gura\"")?, id)?;
    let aliases = table.list("aliases").into_iter().filter_map(|alias| register.enter(alias, id)).collect();
    let notes = table.get("notes").and_then(Node::text).unwrap_or_default().into();
    let site = table.get("kind").and_then(|kind| kind.choice("kind of place", SITES)).unwrap_or_default();
    let number = |key, most| table.get(key).and_then(|node| node.whole(0..=most));
    let (forage, worth) = (number("forage", 99).map(|it| it as u8), number("worth", 1_000_000).unwrap_or(0) as u32);
    let (houses, works) = (number("houses", 1_000).unwrap_or(0) as u16, number("works", 3).unwrap_or(0) as u8);
    let on_the_globe = table.get("degrees").and_then(super::lengths::degrees);

    let words = |key| table.get(key).and_then(Node::text).unwrap_or_default().to_owned();
    let boon = galloper_view::Boon {
        points: number("boon_points", 1_000_000).unwrap_or(0) as u32,
        words: words("boon"),
        reaches_anywhere: table.get("boon_reach").and_then(Node::flag).unwrap_or(false),
    };
    Some((
        Place {
            boon,
            mission: words("mission"),
            name,
            aliases,
            at: [0, 0],
            notes,
            forage,
            worth,
            site,
            houses,
            on_the_globe,
        },
        works,
    ))
}

pub fn feature(node: Node) -> Option<Feature> {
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
