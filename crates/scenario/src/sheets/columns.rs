//! What a column may hold, and how that is guessed from its heading.

use galloper_view::names::fold;

use super::cells::Row;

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
    Scale,
    Commander,
    Rating,
    Location,
    Extra,
    Name,
    X,
    Y,
    Longitude,
    Latitude,
    Kind,
    Worth,
    Works,
    Forage,
    Notes,
    From,
    To,
    Crossing,
    Cost,
    LeftOut,
}

/// The levels of an order of battle, from the top down. The lowest that a roster has may be its units.
const LEVELS: &str = "army wing corps division brigade regiment battalion squadron company";
const OFFICER: [&str; 6] = ["commander", "cdr", "cmdr", "leader", "general", "officer"];

/// Each column with the headings that it goes by, the likeliest first.
type Headings = &'static [(Column, &'static str)];

const ROSTER: Headings = &[
    (Column::Side, "side faction nation nationality country power player allegiance team"),
    (Column::Force, "force counter stack"),
    (Column::Formation, ""),
    (Column::Unit, "unit unitname name designation title"),
    (Column::Type, "type unittype trooptype arm branch kind troops class"),
    (Column::Strength, "strength men sp size stands figures figs effectives number"),
    (Column::Scale, "scale figurescale ratio menperfigure"),
    (Column::Commander, "co cinc"),
    (Column::Rating, "rating leadership"),
    (Column::Location, "location at place start startsat position hex square town"),
    (Column::Extra, ""),
];
const PLACES: Headings = &[
    (Column::Name, "name place placename town city location node point"),
    (Column::X, "x column col"),
    (Column::Y, "y row"),
    (Column::Longitude, "longitude lon long lng"),
    (Column::Latitude, "latitude lat"),
    (Column::Kind, "kind type"),
    (Column::Side, "side holder heldby owner faction"),
    (Column::Worth, "worth value points vp victorypoints"),
    (Column::Works, "works fortification"),
    (Column::Forage, "forage"),
    (Column::Notes, "notes note description ground terrain"),
];
const LINKS: Headings = &[
    (Column::From, "from source start origin a place1 town1"),
    (Column::To, "to target end destination b place2 town2"),
    (Column::Kind, "kind type route by"),
    (Column::Crossing, "crossing"),
    (Column::Cost, "cost moves turns weight"),
];

/// The rank of the level that a heading names, as "Division commander" names a division.
pub fn level(heading: &str) -> Option<usize> {
    let heading = fold(heading).replace("bde", "brigade").replace("regt", "regiment");
    LEVELS.split(' ').position(|level| {
        heading.starts_with(level)
            || heading.strip_prefix(&level[..3]).is_some_and(|rest| rest.is_empty() || OFFICER.contains(&rest))
    })
}

impl Column {
    pub fn word(self) -> &'static str {
        const WORDS: &str = "side,force,formation,unit,type,strength,scale,commander,rating,location,extra,\
            name,x,y,longitude,latitude,kind,worth,works,forage,notes,from,to,crossing,cost,left out";
        WORDS.split(',').nth(self as usize).unwrap_or_default()
    }

    pub fn may_repeat(self) -> bool {
        matches!(self, Self::Formation | Self::Commander | Self::Rating | Self::Extra | Self::LeftOut)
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
    fn meaning(self, heading: &str) -> Option<(Column, usize)> {
        let word = fold(heading.split(['(', '[']).next().unwrap_or_default());
        let listed = self
            .headings()
            .iter()
            .find_map(|&(column, words)| Some((column, words.split_whitespace().position(|own| own == word)?)));
        listed.or_else(|| match &word {
            _ if self != Self::Roster => None,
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
        rows.iter()
            .take(20)
            .enumerate()
            .rev()
            .max_by_key(|(_, row)| rank(row))
            .map(|(index, row)| (index, merits(row).0))
    }

    pub(super) fn guess(self, headings: &[String]) -> Vec<Column> {
        let spare = if self == Self::Roster { Column::Extra } else { Column::LeftOut };
        let meanings: Vec<_> = headings.iter().map(|heading| self.meaning(heading)).collect();
        let is_best = |index: usize, (column, rank): (Column, usize)| {
            column.may_repeat()
                || meanings.iter().enumerate().all(|(other, rival)| {
                    rival.is_none_or(|(its, its_rank)| its != column || (rank, index) <= (its_rank, other))
                })
        };
        let mut columns: Vec<Column> = meanings
            .iter()
            .enumerate()
            .map(|(index, meaning)| {
                meaning.filter(|&meaning| is_best(index, meaning)).map_or(spare, |(column, _)| column)
            })
            .collect();
        let mut levels: Vec<usize> = (0..columns.len()).filter(|&index| columns[index] == Column::Formation).collect();
        levels.sort_by_key(|&index| level(&headings[index]));
        if let Some(lowest) = levels.pop_if(|_| !columns.contains(&Column::Unit)) {
            columns[lowest] = Column::Unit;
        }
        // With no other column for the sides, whole armies are those.
        if levels.first().is_some_and(|&highest| level(&headings[highest]) == Some(0))
            && !columns.contains(&Column::Side)
        {
            columns[levels.remove(0)] = Column::Side;
        }
        if let Some(&highest) = levels.first().filter(|_| !columns.contains(&Column::Force)) {
            columns[highest] = Column::Force;
        }
        // With nobody named, a rating is the unit's own.
        let has_commanders = columns.contains(&Column::Commander);
        columns
            .into_iter()
            .map(|column| if column == Column::Rating && !has_commanders { spare } else { column })
            .collect()
    }
}
