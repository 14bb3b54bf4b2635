//! A map of squares or hexes, written as layers of characters with a legend.

use std::collections::BTreeMap;

use galloper_view::{
    Crossing, Feature, Grid, Lattice, Map, Numbering, OwnTerrain, Place, PlaceId, Province, River, Shape, Square,
    Survey, Terrain, names, prose,
};

use super::ground::{self, COSTS, Ground, PLACE_KEYS};
use super::rows::Layer;
use crate::node::{Node, Table, unknown};
use crate::register::Register;

const KEYS: &[&str] = &[
    "kind",
    "legend",
    "terrain",
    "routes",
    "borders",
    "provinces",
    "rivers",
    "oblongs",
    "places",
    "scenery",
    "picture",
    "terrains",
    "lie",
    "shifted",
    "first_square",
    "row_first",
    "scale",
    "distances",
];
const ROUTE_WORDS: [&str; 5] = ["road", "rail", "bridge", "ferry", "ford"];
const MOST_PROVINCES: usize = 250;
/// With the usual ones, a page can write each as one letter or figure.
const MOST_TERRAINS: usize = 24;

/// What a character stands for: a terrain, or whatever is in the square but that.
#[derive(Clone, Copy)]
enum Key {
    Terrain(Square),
    Routes(Square),
}

type Legend = BTreeMap<char, Key>;

pub fn read(node: Node, shape: Shape) -> Option<Ground> {
    let table = node.table(KEYS)?;
    let own: Vec<(Terrain, OwnTerrain)> = table.get("terrains").map(own_terrains).unwrap_or_default();
    let legend =
        legend(table.need("legend", "legend = { \".\" = \"plain\", \"~\" = \"water\", \"=\" = \"road\" }")?, &own);
    let terrain =
        Layer::read(table.need("terrain", "terrain = \"\"\"...\"\"\", with a row of characters on each line")?, None)?;
    let is_second = |key, [usual, other]: [&str; 2]| {
        table.get(key).and_then(|node| node.choice("choice", &[(usual, false), (other, true)])) == Some(true)
            && shape == Shape::Hexes
    };
    let lattice = Lattice {
        in_columns: is_second("lie", ["rows", "columns"]),
        first_is_shifted: is_second("shifted", ["even", "odd"]),
        ..Lattice::new(shape, terrain.size[0] as i32, terrain.size[1] as i32)
    };
    let square = |(place, letter)| {
        let message = match legend.get(&letter) {
            Some(&Key::Terrain(square)) => return square,
            Some(Key::Routes(_)) => {
                format!("\"{letter}\" is no terrain; put it in `routes`, and say here what the land is.")
            }
            None => not_in(&legend, letter),
        };
        terrain.fault(place, &message);
        Square::default()
    };
    let rivers = table.list("rivers").into_iter().filter_map(|node| river(node, lattice)).collect();
    let mut grid = Grid {
        lattice,
        squares: terrain.letters().map(square).collect(),
        provinces: Vec::new(),
        rivers,
        oblong: table.get("oblongs").and_then(oblong),
        terrains: own.into_iter().map(|(_, own)| own).collect(),
        printed: numbering(&table, lattice),
    };
    let layer = |key| table.get(key).and_then(|node| Layer::read(node, Some(terrain.size)));
    layer("routes").into_iter().for_each(|routes| lay_routes(&mut grid, &routes, &legend));
    divide(&mut grid, &table, layer("borders"), &legend);

    let (mut names, mut named, mut works) = (Register::of("place"), Vec::<(PlaceId, Place)>::new(), Vec::new());
    for entry in table.list("places").into_iter().filter_map(|node| node.table(PLACE_KEYS)) {
        let id = entry.need("at", "at = [12, 7], the column and then the row").and_then(|at| site(at, &grid, &named));
        // A place with a faulty position keeps its name, so that whatever refers to it is no second fault.
        let stand_in = named.last().map(|(id, _)| *id).unwrap_or_default();
        let Some((place, level)) = ground::place(&entry, id.unwrap_or(stand_in), &mut names) else { continue };
        if place.site == galloper_view::Site::Sea {
            entry.fault("On a grid the sea is the squares of water; paint those, and give this place another kind.");
        }
        if grid.numbered(&place.name).is_some() {
            entry.fault(&format!("\"{}\" reads as the number of a square; choose another name.", place.name));
        }
        works.extend(id.zip((level > 0).then_some(level)));
        named.extend(id.map(|id| (id, place)));
    }
    let on_the_sheet = |feature: Feature| Feature {
        points: feature.points.iter().map(|&[column, row]| lattice.centre_of([column - 1, row - 1])).collect(),
        ..feature
    };
    let scenery = table.list("scenery").into_iter().filter_map(ground::feature).map(on_the_sheet).collect();
    // A grid is measured by its squares alone.
    named.iter_mut().for_each(|(_, place)| place.on_the_globe = None);
    let scale = super::lengths::scale(&table, &[], &[], None);
    Some(Ground { map: Map::from(Survey::Grid { grid, named, scenery, scale }), works, names })
}

fn not_in(legend: &Legend, letter: char) -> String {
    let known = prose::some(legend.keys().map(|known| format!("\"{known}\"")));
    format!("\"{letter}\" is not in the legend; add it there, or use {known}.")
}

fn one_letter(node: Node, text: &str) -> Option<char> {
    let letter = text.chars().next().filter(|letter| letter.len_utf8() == text.len() && !letter.is_whitespace());
    letter.or_else(|| {
        node.refuse(&format!("\"{text}\" is not one character; a square is written with just one, and not a space."))
    })
}

fn own_terrains(node: Node) -> Vec<(Terrain, OwnTerrain)> {
    let entry = |node: Node| {
        let table = node.table(&["like", "cost", "colour"])?;
        let usual = Terrain::ALL.map(|terrain| (terrain.word(), terrain));
        let like = table.get("like").and_then(|like| like.choice("terrain", &usual)).unwrap_or_default();
        let cost = table.get("cost").and_then(|cost| cost.whole(COSTS)).unwrap_or(1) as u8;
        let name = node.check(names::tidy(node.key()))?.to_string();
        Some((like, OwnTerrain { name, cost, colour: table.get("colour").and_then(Node::colour).map(Into::into) }))
    };
    if node.entries().len() > MOST_TERRAINS {
        node.fault(&format!("A map has at most {MOST_TERRAINS} terrains of its own."));
    }
    node.entries().into_iter().take(MOST_TERRAINS).filter_map(entry).collect()
}

fn numbering(table: &Table, lattice: Lattice) -> Option<Numbering> {
    let (node, row_first) = (table.get("first_square"), table.get("row_first").and_then(Node::flag).unwrap_or(false));
    let usual = Numbering::usual(lattice).name([0, 0]);
    let first = node.map_or(row_first.then_some(usual.as_str()), Node::text)?;
    let last = [lattice.columns - 1, lattice.rows - 1];
    let numbering =
        Numbering::from_first(first, row_first).filter(|it| it.position(&names::fold(&it.name(last))) == Some(last));
    numbering.or_else(|| {
        node?.refuse(
            "Write the north-west square's name like \"0101\" or \"A1\", with figures enough for the whole map.",
        )
    })
}

fn legend(node: Node, own: &[(Terrain, OwnTerrain)]) -> Legend {
    let entry = |node: Node| {
        let (letter, words) = (one_letter(node, node.key())?, node.text()?.to_lowercase());
        let kinds = (0..).zip(own).map(|(index, (like, kind))| (kind.name.as_str(), *like, Some(index)));
        let mut kinds = kinds.chain(Terrain::ALL.map(|terrain| (terrain.word(), terrain, None)));
        if let Some((_, terrain, own)) = kinds.find(|(name, ..)| names::fold(name) == names::fold(&words)) {
            return Some((letter, Key::Terrain(Square { terrain, own, ..Square::default() })));
        }
        let mut square = Square::default();
        for word in words.split([' ', ',']).filter(|word| !["", "and"].contains(word)) {
            match word {
                "road" => square.road = true,
                "rail" => square.rail = true,
                "bridge" => square.crossing = Some(Crossing::Bridge),
                "ferry" => square.crossing = Some(Crossing::Ferry),
                "ford" => square.crossing = Some(Crossing::Ford),
                _ => {
                    let known: Vec<&str> = Terrain::ALL.map(Terrain::word).into_iter().chain(ROUTE_WORDS).collect();
                    node.fault(&if known.contains(&word) {
                        format!("A character stands for {word} or for routes, and not for both; split it into two.")
                    } else {
                        unknown("terrain or route", word, &known)
                    });
                    return Some((letter, Key::Terrain(Square::default())));
                }
            }
        }
        Some((letter, Key::Routes(square)))
    };
    node.entries().into_iter().filter_map(entry).collect()
}

/// Characters of terrain are passed over, so that routes can be drawn on a copy of it.
fn lay_routes(grid: &mut Grid, routes: &Layer, legend: &Legend) {
    for (place, letter) in routes.letters() {
        let is_on_a_river = || grid.far_banks(place).next().is_some();
        match (legend.get(&letter), grid.square(place)) {
            (Some(Key::Routes(_)), Square { terrain: Terrain::Water, .. }) => {
                routes.fault(place, "this route runs into water; take it round, or make the square land.")
            }
            (Some(Key::Routes(key)), _) if key.crossing.is_some() && !is_on_a_river() => {
                routes.fault(place, "no river runs along this square to be crossed; move the crossing to a bank.")
            }
            (Some(&Key::Routes(key)), Square { terrain, own, .. }) => {
                grid.squares[place.index()] = Square { terrain, own, ..key }
            }
            (None, _) if letter != '.' => routes.fault(place, &not_in(legend, letter)),
            _ => {}
        }
    }
    for (a, b) in grid.broken_routes() {
        let [column, row] = grid.lattice.position(b).map(|figure| figure + 1);
        let message = format!(
            "the route cannot go aslant from here to square {column} of row {row}, over a river or between two closed squares; take it round the corner."
        );
        routes.fault(a, &message);
    }
}

fn divide(grid: &mut Grid, table: &Table, borders: Option<Layer>, legend: &Legend) {
    let (mut letters, mut taken) = (Vec::new(), Register::of("province"));
    for entry in table.list("provinces").into_iter().filter_map(|node| node.table(&["name", "letter", "short"])) {
        let Some(name) = entry.need("name", "name = \"Cappadocia\"").and_then(|name| taken.enter(name, letters.len()))
        else {
            continue;
        };
        let initial: String = name.chars().take(1).collect();
        let short = entry.get("short").and_then(Node::name).unwrap_or(initial.as_str().into());
        let letter = entry.get("letter").and_then(|node| one_letter(node, node.text()?)).or(short.chars().next());
        let mut others = grid.provinces.iter().zip(&letters);
        match others.find(|(other, own)| names::fold(&other.short) == names::fold(&short) || **own == letter) {
            _ if [&name, &short].iter().any(|it| names::fold(it).ends_with(|last: char| last.is_ascii_digit())) => {
                entry.fault(
                    "A province's name cannot end in a figure, since its squares' numbers follow it; spell that out.",
                )
            }
            _ if letters.len() == MOST_PROVINCES => {
                return entry.fault(&format!("A map has at most {MOST_PROVINCES} provinces."));
            }
            Some((other, _)) => entry.fault(&format!(
                "{name} and {} would be written alike; give one of them its own `short` and `letter`.",
                other.name
            )),
            None => {}
        }
        grid.provinces.push(Province { name, short });
        letters.push(letter);
    }
    if !letters.is_empty() && table.get("borders").is_none() {
        table.fault("There are `provinces` but no `borders`; add rows with each square's province letter.");
    }
    let Some(borders) = borders else { return };
    let mut strays = std::collections::BTreeSet::new();
    for (place, letter) in borders.letters() {
        match letters.iter().position(|&own| own == Some(letter)) {
            Some(index) => grid.squares[place.index()].province = Some(index as u8),
            None if letter == '.' || legend.contains_key(&letter) || !strays.insert(letter) => {}
            None => borders.fault(
                place,
                &format!("no province has the letter \"{letter}\"; add one to `provinces`, or write \".\" for none."),
            ),
        }
    }
}

fn river(node: Node, lattice: Lattice) -> Option<River> {
    let table = node.table(&["name", "course"])?;
    let listed = table.need("course", "course = [[3, 1], [3, 6], [9, 12]]")?;
    let [right, bottom] = [lattice.columns + 1, lattice.rows + 1];
    let corner = |node: Node| match node.point()? {
        [column, row] if (1..=right).contains(&column) && (1..=bottom).contains(&row) => Some([column - 1, row - 1]),
        _ => node.refuse(&format!("This is off the map; a river's corners run from [1, 1] to [{right}, {bottom}].")),
    };
    let corners: Vec<_> = listed.list().into_iter().map(corner).collect::<Option<_>>()?;
    let edges: Vec<_> = corners.windows(2).flat_map(|reach| lattice.edges_along(reach[0], reach[1])).collect();
    if edges.is_empty() {
        return listed.refuse("A river needs two or more corners, with some of the map between them.");
    }
    Some(River { name: table.get("name").and_then(Node::name), edges })
}

fn site(at: Node, grid: &Grid, named: &[(PlaceId, Place)]) -> Option<PlaceId> {
    let Lattice { columns, rows, .. } = grid.lattice;
    if at.decode::<String>().is_ok() {
        return at.refuse("A place is put on a grid by its column and row, such as [3, 2].");
    }
    let Some(id) = grid.lattice.at(at.point()?.map(|figure| figure - 1)) else {
        return at
            .refuse(&format!("This is off the map; give a column from 1 to {columns} and a row from 1 to {rows}."));
    };
    match (named.iter().find(|(own, _)| *own == id), grid.square(id)) {
        (Some((_, other)), _) => at.refuse(&format!("{} is in that square already; move one of them.", other.name)),
        (_, square) if square.terrain.is_closed() && !square.road && !square.rail => at.refuse(&format!(
            "That square is {}; move the place, or change the terrain under it.",
            square.terrain.word()
        )),
        _ => Some(id),
    }
}

fn oblong(node: Node) -> Option<[i32; 2]> {
    let size = node.decode::<[f64; 2]>().ok().filter(|size| size.iter().all(|side| (1.0..=12.0).contains(side)));
    size.map(|size| size.map(|side| (side * f64::from(Lattice::PITCH)).round() as i32))
        .or_else(|| node.refuse("An oblong is from 1 to 12 squares each way; write it like [5, 2.5]."))
}
