//! What a column may hold, and how that is guessed from its heading.

use std::ops::RangeInclusive;

use galloper_view::LengthUnit;
use galloper_view::names::fold;

use super::cells::Row;
use super::{figures, is_among, names_an_arm, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Roster,
    Places,
    Links,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Side,
    Force,
    Formation,
    Unit,
    Type,
    Strength,
    Quantity,
    Scale,
    Commander,
    Rating,
    Commands,
    Location,
    Extra,
    Name,
    Id,
    X,
    Y,
    Northing,
    Longitude,
    Latitude,
    Coordinates,
    Square,
    Neighbours,
    Kind,
    Worth,
    Works,
    Forage,
    Notes,
    From,
    To,
    Crossing,
    Cost,
    /// In whatever its cells say.
    Length,
    Km,
    Miles,
    LeftOut,
}

/// The levels of an order of battle, from the top down. The lowest that a roster has may be its units.
const LEVELS: &str = "army wing corps division brigade regiment battalion squadron company";
const OFFICER: [&str; 6] = ["commander", "cdr", "cmdr", "leader", "general", "officer"];

const NEIGHBOURS: &str = "neighbours neighbors neighbour neighbor adjacent adjacentto adjacency adjacencies links link \
    linksto linkedto connections connection connectsto connectedto borders exits roadsto";

/// Each column with the headings that it goes by, the likeliest first.
type Headings = &'static [(Column, &'static str)];

const ROSTER: Headings = &[
    (Column::Side, "side faction nation nationality country power player allegiance team"),
    (Column::Force, "force counter stack"),
    (Column::Formation, ""),
    (Column::Unit, "unit unitname name designation title units"),
    (Column::Type, "type unittype trooptype arm branch kind troops class"),
    (
        Column::Strength,
        "strength men sp size stands figures figs effectives allranks strengthpoints currentstrength number",
    ),
    (Column::Quantity, "quantity qty count numberofunits noofunits howmany amount"),
    (Column::Scale, "scale figurescale ratio menperfigure"),
    (Column::Commander, "co cinc"),
    (Column::Rating, "rating leadership"),
    (Column::Commands, "commands"),
    (
        Column::Location,
        "location at place start startsat position hex square town hexno hexnumber starthex startinghex setup",
    ),
    (Column::Extra, ""),
];
const PLACES: Headings = &[
    (Column::Name, "name place placename town city label location area region province territory node point"),
    (Column::Id, "id nodeid placeid key code no number ref index"),
    (Column::X, "x column col easting eastings east xcoord xcoordinate posx"),
    (Column::Y, "y row ycoord ycoordinate posy"),
    (Column::Northing, "northing northings north"),
    (Column::Longitude, "longitude lon long lng"),
    (Column::Latitude, "latitude lat"),
    (Column::Coordinates, "coordinates coords latlong latlon latlng latitudelongitude gps"),
    (Column::Square, "hex square hexno hexnumber"),
    (Column::Neighbours, NEIGHBOURS),
    (Column::Kind, "kind type"),
    (Column::Side, "side holder heldby owner faction"),
    (Column::Worth, "worth value points vp victorypoints"),
    (Column::Works, "works fortification"),
    (Column::Forage, "forage"),
    (Column::Notes, "notes note description ground terrain"),
];
const LINKS: Headings = &[
    (Column::From, "from source start origin a place1 town1 node1 fromid sourceid fromnode u place name node town id"),
    (Column::To, "to target end destination b place2 town2 node2 toid targetid tonode v"),
    (Column::Neighbours, NEIGHBOURS),
    (Column::Kind, "kind type route by"),
    (Column::Crossing, "crossing"),
    (Column::Cost, "cost moves turns weight"),
    (Column::Length, ""),
    (Column::Km, ""),
    (Column::Miles, ""),
];

/// The rank of the level that a heading names, as "Division commander" names a division.
pub fn level(heading: &str) -> Option<usize> {
    let heading = fold(heading).replace("bde", "brigade").replace("regt", "regiment");
    LEVELS.split(' ').position(|level| {
        heading.starts_with(level)
            || heading.strip_prefix(&level[..3]).is_some_and(|rest| rest.is_empty() || OFFICER.contains(&rest))
    })
}

/// As "No. of men" and "Paper strength" do. "Cavalry strength" is that of one arm only.
fn ends_in_strength(heading: &str) -> bool {
    words(heading).last().is_some_and(|last| is_among(last, "strength men")) && !names_an_arm(heading)
}

/// As "km", "Distance" and "Road length (miles)" are. "Distance in days" is no length.
fn of_lengths(heading: &str) -> Option<Column> {
    let (units, rest): (Vec<_>, Vec<_>) =
        words(heading).into_iter().partition(|word| figures::length_unit(word).is_some());
    let is_a_length = |word: &String| is_among(word, "distance length dist len");
    let fits = rest.iter().all(|word| is_a_length(word) || is_among(word, "in by road route link approx"));
    match units.first().and_then(|word| figures::length_unit(word)).filter(|_| units.len() == 1) {
        _ if !fits => None,
        Some(LengthUnit::Km) => Some(Column::Km),
        Some(LengthUnit::Miles) => Some(Column::Miles),
        None => rest.iter().any(is_a_length).then_some(Column::Length),
    }
}

impl Column {
    pub fn word(self) -> &'static str {
        const WORDS: &str = "side,force,formation,unit,type,strength,quantity,scale,commander,rating,commands,location,\
            extra,name,id,x,y,northing,longitude,latitude,coordinates,square,neighbours,kind,worth,works,forage,notes,from,to,crossing,cost,length,km,miles,left out";
        WORDS.split(',').nth(self as usize).unwrap_or_default()
    }

    pub fn may_repeat(self) -> bool {
        use Column::*;
        matches!(self, Formation | Quantity | Commander | Rating | Neighbours | Extra | LeftOut)
    }
}

impl Subject {
    pub const ALL: [Self; 3] = [Self::Roster, Self::Places, Self::Links];

    pub fn word(self) -> &'static str {
        ["roster", "places", "links"][self as usize]
    }

    fn headings(self) -> Headings {
        [ROSTER, PLACES, LINKS][self as usize]
    }

    pub fn columns(self) -> impl Iterator<Item = Column> {
        self.headings().iter().map(|&(column, _)| column).chain([Column::LeftOut])
    }

    /// What a heading may mean, and how far down the list of that column's headings it is.
    pub(super) fn meaning(self, heading: &str) -> Option<(Column, usize)> {
        let word = fold(heading.split(['(', '[']).next().unwrap_or_default());
        let rank = |listed: &str| listed.split_ascii_whitespace().position(|own| own == word);
        let listed = self.headings().iter().find_map(|&(column, listed)| Some((column, rank(listed)?)));
        let measured = || of_lengths(heading).filter(|_| self == Self::Links).map(|column| (column, 0));
        listed.or_else(measured).or_else(|| match &word {
            word if self != Self::Roster => {
                is_among(word.trim_end_matches(|last: char| last.is_ascii_digit()), NEIGHBOURS)
                    .then_some((Column::Neighbours, 0))
            }
            _ if ends_in_strength(heading) => Some((Column::Strength, usize::MAX)),
            word if word.ends_with("rating") => Some((Column::Rating, 0)),
            word if OFFICER.iter().any(|officer| word.ends_with(officer)) => Some((Column::Commander, 0)),
            word if word.starts_with("formation") || (level(word).is_some() && word.len() <= 9) => {
                Some((Column::Formation, 0))
            }
            _ => None,
        })
    }

    /// The index of the row that is most likely the headings, and how many of them are known.
    pub(super) fn heading_row(self, rows: &[Row]) -> Option<(usize, usize)> {
        let merits = |row: &Row| {
            (row.cells.iter().filter(|cell| self.meaning(&cell.text).is_some()).count(), row.cells.len().min(2))
        };
        // A title or a unit may happen to have one such word in it.
        let rank = |row: &Row| Some(merits(row)).map(|(known, width)| (if known > 1 { known } else { 0 }, width));
        let candidates = rows.iter().take(20).enumerate().filter(|(_, row)| !row.is_hidden || merits(row).0 > 1);
        candidates.rev().max_by_key(|(_, row)| rank(row)).map(|(index, row)| (index, merits(row).0))
    }

    /// What becomes of a column that is not understood.
    pub(super) fn spare(self) -> Column {
        if self == Self::Roster { Column::Extra } else { Column::LeftOut }
    }

    pub(super) fn guess(self, headings: &[String], rows: &[Row], is_in_sight: impl Fn(usize) -> bool) -> Vec<Column> {
        let meanings: Vec<_> =
            (0..headings.len()).map(|index| self.meaning(&headings[index]).filter(|_| is_in_sight(index))).collect();
        // Two that are headed alike are both kept, so that the umpire is asked.
        let is_best = |(column, rank): (Column, usize)| {
            column.may_repeat() || meanings.iter().flatten().all(|&(its, its_rank)| its != column || rank <= its_rank)
        };
        let is_first = |index: usize| {
            (0..index).all(|other| meanings[other] != meanings[index] || headings[other] == headings[index])
        };
        let runs_north = |heading: &str| words(heading).iter().any(|word| is_among(word, "north northing up upward"));
        let column = |index: usize| match meanings[index] {
            _ if !is_in_sight(index) => Column::LeftOut,
            Some((Column::Y, _)) if runs_north(&headings[index]) => Column::Northing,
            Some((Column::Neighbours, _)) if meanings.iter().flatten().any(|it| it.0 == Column::To) => self.spare(),
            Some(meaning @ (column, _)) if is_best(meaning) && (column.may_repeat() || is_first(index)) => column,
            _ => self.spare(),
        };
        let mut columns: Vec<Column> = (0..headings.len()).map(column).collect();
        if self == Self::Roster {
            find_numbers(&mut columns, headings, rows);
            settle_levels(&mut columns, headings);
        }
        columns
    }
}

/// Some headings mean "so many units" over small numbers, and the name of an arm means its strength over large ones.
fn find_numbers(columns: &mut [Column], headings: &[String], rows: &[Row]) {
    let mostly = |index: usize, range: RangeInclusive<i64>| {
        let cells = rows.iter().filter(|row| row.lone().is_none()).filter_map(|row| row.cell(index));
        let cells = cells.filter(|cell| cell.text.contains(char::is_alphanumeric));
        let fitting = cells.clone().filter(|cell| figures::whole(cell, "", range.clone()).is_ok()).count();
        fitting * 2 > cells.count()
    };
    let has = |columns: &[Column], wanted: &[Column]| columns.iter().any(|column| wanted.contains(column));
    // "Squadrons" says how many there are, where "Squadron" says which.
    for (index, column) in columns.iter_mut().enumerate().filter(|(_, column)| **column == Column::Formation) {
        let heading = fold(&headings[index]);
        if heading.ends_with('s') && heading != "corps" && mostly(index, 0..=30) {
            *column = Column::Extra;
        }
    }
    let is_an_arm = |&index: &usize| columns[index] == Column::Extra && names_an_arm(&headings[index]);
    let may_list_arms = !has(columns, &[Column::Type, Column::Strength]);
    let arms: Vec<usize> = (0..columns.len()).filter(is_an_arm).filter(|_| may_list_arms).collect();
    if arms.iter().any(|&index| mostly(index, 31..=i64::MAX)) {
        // Beside the men, the number of their battalions is only a remark.
        let is_a_strength = |&index: &usize| mostly(index, 0..=i64::MAX) && !counts_bodies(&headings[index]);
        arms.iter().copied().filter(is_a_strength).for_each(|index| columns[index] = Column::Strength);
    }
    let lists_types_across = !has(columns, &[Column::Unit, Column::Strength]);
    for index in 0..columns.len() {
        let is_a_quantity = match fold(&headings[index]).as_str() {
            _ if columns[index] == Column::LeftOut => false,
            "units" => true,
            "number" => !has(columns, &[Column::Unit, Column::Quantity]),
            _ => lists_types_across && arms.contains(&index),
        };
        if is_a_quantity && mostly(index, 0..=30) {
            columns[index] = Column::Quantity;
        }
    }
}

fn counts_bodies(heading: &str) -> bool {
    is_among(fold(heading).trim_end_matches('s'), "battalion bn btn squadron sqn")
}

/// Says which of the formations are the sides, the forces and the units, where no column is headed so.
fn settle_levels(columns: &mut [Column], headings: &[String]) {
    let mut levels: Vec<usize> = (0..columns.len()).filter(|&index| columns[index] == Column::Formation).collect();
    levels.sort_by_key(|&index| level(&headings[index]));
    // A brigade may be made of so many of each type, but a regiment that has a type is a unit.
    let is_a_unit = |index: &mut usize| {
        !columns.contains(&Column::Quantity)
            || (columns.contains(&Column::Type) && level(&headings[*index]) >= level("regiment"))
    };
    if let Some(lowest) = levels.pop_if(|index| !columns.contains(&Column::Unit) && is_a_unit(index)) {
        columns[lowest] = Column::Unit;
    }
    // With no other column for the sides, whole armies are those.
    if levels.first().is_some_and(|&highest| level(&headings[highest]) == Some(0)) && !columns.contains(&Column::Side) {
        columns[levels.remove(0)] = Column::Side;
    }
    if let Some(&highest) = levels.first().filter(|_| !columns.contains(&Column::Force)) {
        columns[highest] = Column::Force;
    }
    // With nobody named, a rating is the unit's own.
    if !columns.contains(&Column::Commander) {
        columns.iter_mut().filter(|column| **column == Column::Rating).for_each(|column| *column = Column::Extra);
    }
}
