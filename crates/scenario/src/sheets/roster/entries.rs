//! What each row of a roster says, given those above it.

use galloper_view::{Officer, Refusal, names, refuse};
use serde_json::Value;

use super::headings::{self, Heading, OpenFormations};
use super::layout::{Layout, is_a_level};
use super::troops::{self, Troops};
use crate::sheets::cells::{Cell, MOST_ROWS, Row};
use crate::sheets::columns::level;
use crate::sheets::vocabulary::{name, tidy};
use crate::sheets::{Column, Line, Reading, Role, Sheet, figures};

/// One unit, or a row that has none.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub row: usize,
    pub side: String,
    /// It is empty where the roster gives no formation at all.
    pub force: String,
    /// From the highest down, with the force among them unless an export says otherwise.
    pub formations: Vec<String>,
    pub at: Option<String>,
    pub troops: Option<Troops>,
    pub commanders: Vec<Mention>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub name: String,
    pub rating: Option<i64>,
    /// How far down the row's formations his command is, if the roster says.
    pub depth: Option<usize>,
    /// The column of commanders that he is in.
    pub column: Option<usize>,
    pub is_merged: bool,
}

const RATINGS: [(&str, i64); 7] =
    [("bad", -2), ("poor", -1), ("average", 0), ("good", 1), ("able", 1), ("excellent", 2), ("brilliant", 3)];

fn rating(cell: &Cell) -> Result<i64, Refusal> {
    let in_words = RATINGS.iter().find(|(word, _)| *word == names::fold(&cell.text));
    in_words.map_or_else(|| figures::whole(cell, "rating", Officer::RATINGS), |&(_, rating)| Ok(rating))
}

/// Reads "Ney (+2)" or "Mack (poor)". A bare number may only tell two men apart.
fn rated_in_brackets(text: &str) -> Option<(String, Option<i64>)> {
    let (name, within) = text.strip_suffix(')')?.rsplit_once('(')?;
    let is_a_rating = !name.is_empty() && !within.starts_with(|first: char| first.is_ascii_digit());
    let rating = rating(&Cell::of(within)).ok().filter(|_| is_a_rating)?;
    Some((name.trim().into(), Some(rating)))
}

/// A column of sides or formations, as far down as it has been read.
struct Level {
    column: usize,
    above: Option<String>,
    /// It is written once over all its rows, as in merged cells.
    is_written_once: bool,
}

/// The columns of the side and its formations, from the highest down.
fn levels(sheet: &Sheet, reading: &mut Reading) -> Vec<Level> {
    let mut columns: Vec<usize> = (0..sheet.columns.len()).filter(|&index| is_a_level(sheet.columns[index])).collect();
    if columns.iter().all(|&index| level(&sheet.headings[index]).is_some()) {
        columns.sort_by_key(|&index| level(&sheet.headings[index]));
    }
    let units: Vec<&Row> = sheet.rows.iter().filter(|row| reading.role(row.number) == Role::Unit).collect();
    let gap = |index: usize| units.iter().find(|row| row.cell(index).is_none());
    let top = columns.first().copied().unwrap_or(0);
    let repeats = |index: usize| {
        let is_said_again =
            |above: &Row, row: &Row| above.cell(index).is_some() && above.cell(index) == row.cell(index);
        units.windows(2).any(|pair| is_said_again(pair[0], pair[1]) && pair[1].cell(top).is_none())
    };
    let read = |column: usize| {
        // Where the highest formation is on every row, a gap in a lower one means a unit that belongs to none.
        let is_highest = column == top || sheet.columns[column] == Column::Side;
        let is_written_once =
            column < sheet.width && gap(column).is_some() && (is_highest || (gap(top).is_some() && !repeats(column)));
        let meaning =
            if is_written_once { "it is taken to be as in the row above" } else { "the unit is taken to be in none" };
        if let Some(row) = gap(column).filter(|_| column < sheet.width && !sheet.is_an_export()) {
            let heading = &sheet.headings[column];
            reading.notes.push(format!("Where \"{heading}\" is empty, as in row {}, {meaning}.", row.number));
        }
        Level { column, above: None, is_written_once }
    };
    sheet.column(Column::Side).into_iter().chain(columns.iter().copied()).map(read).collect()
}

struct Reader<'a> {
    sheet: &'a Sheet,
    layout: &'a Layout,
    sides: &'a Value,
    levels: Vec<Level>,
    /// What headings have said.
    side: Option<String>,
    formations: OpenFormations,
    /// The last place named for this side, for a list that has no formations to keep its units together.
    place: Option<(String, String)>,
}

impl Reader<'_> {
    fn descend(&mut self, row: &Row) -> Result<(), Refusal> {
        let mut has_changed = false;
        for Level { column, above, is_written_once } in &mut self.levels {
            let own = name(row.shown(*column))?;
            if row.shown(*column).is_some() || has_changed || !*is_written_once {
                let differs = own.as_deref().map(names::fold) != above.as_deref().map(names::fold);
                has_changed |= differs;
                if differs && above.is_some() && own.is_some() && self.sheet.columns[*column] == Column::Side {
                    self.formations = OpenFormations::default();
                }
                *above = own;
            }
        }
        Ok(())
    }

    /// Takes up a heading or a side, and returns its row as it would be with only the columns' own business in it.
    fn open(&mut self, row: &Row, heading: &Heading, reading: &Reading) -> Result<Row, Refusal> {
        let (mut rest, holds) = (row.clone(), self.sheet.columns[heading.column]);
        let is_a_side = reading.role(row.number) == Role::Side;
        let is_in_its_column =
            if is_a_side { holds == Column::Side } else { is_a_level(holds) || holds == Column::Location };
        rest.put(heading.column, Cell::of(if is_in_its_column { &heading.name } else { "" }));
        if is_a_side {
            self.side = Some(tidy(headings::known_side(&heading.name, self.sides).unwrap_or(&heading.name))?);
            self.formations = OpenFormations::default();
            self.levels.iter_mut().for_each(|level| level.above = None);
        } else if !is_in_its_column {
            let counts = |line: &&Line| !matches!(line.role, Role::LeftOut | Role::Commander);
            let before = reading.lines.range(..row.number).map(|it| it.1).rfind(counts);
            let onward = reading.lines.range(row.number..).map(|it| it.1).filter(counts);
            let run = onward.take_while(|it| it.role == Role::Heading).take(20).count();
            self.formations.open(tidy(&heading.name)?, before.is_none_or(|it| it.role != Role::Heading), run);
            let formations = self.levels.iter_mut().filter(|level| is_a_level(self.sheet.columns[level.column]));
            formations.for_each(|level| level.above = None);
        }
        Ok(rest)
    }

    fn current(&self, wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = String> {
        self.levels.iter().filter(move |level| wanted(level.column)).filter_map(|level| level.above.clone())
    }

    fn mention(&self, row: &Row, column: usize, chain: &[String]) -> Result<Option<Mention>, Refusal> {
        let (sheet, rank) = (self.sheet, level(&self.sheet.headings[column]));
        // A rating is that of the commander to its left.
        let is_his = |&rated: &usize| {
            sheet.all(Column::Commander).rfind(|&named| named < rated).or(sheet.column(Column::Commander))
                == Some(column)
        };
        let rating =
            sheet.all(Column::Rating).find(is_his).and_then(|rated| row.shown(rated)).map(rating).transpose()?;
        let of = self.current(|index| rank.is_some() && level(&sheet.headings[index]) == rank).next();
        let depths = (1..).zip(chain.iter().map(String::as_str));
        let depth = match sheet.cell(row, Column::Commands).filter(|_| rank.is_none()) {
            Some(of) => Some(names::find("formation or unit in this row", &of.text, depths)?),
            None => chain.iter().position(|name| Some(name) == of.as_ref()).map(|index| index + 1),
        };
        let is_in_the_heading = self.layout.headings.get(&row.number).is_some_and(|it| it.commander.is_some());
        if rating.is_some() && row.shown(column).is_none() && !is_in_the_heading {
            refuse!("there is a rating and no commander; name him, or take that column as an extra.");
        }
        Ok(name(row.shown(column))?.map(|name| {
            let rated = rated_in_brackets(&name).filter(|_| rating.is_none() && !sheet.is_an_export());
            let (name, rating) = rated.unwrap_or((name, rating));
            Mention { name, rating, depth, column: Some(column), is_merged: row.cell(column).is_none() }
        }))
    }

    /// The side, the force and the formations that the next row would be in.
    fn whereabouts(&self) -> (Option<String>, String, Vec<String>) {
        let sheet = self.sheet;
        let holds = |column| move |index: usize| sheet.columns[index] == column;
        let side = self.current(holds(Column::Side)).next().or(self.side.clone()).or(self.layout.side.clone());
        let lower: Vec<String> = self.current(holds(Column::Formation)).collect();
        let force = self.current(holds(Column::Force)).next();
        let own = if sheet.is_an_export() || force.as_ref().is_some_and(|force| lower.contains(force)) {
            lower
        } else {
            self.current(|index| is_a_level(sheet.columns[index])).collect()
        };
        let formations = [self.formations.0.clone(), own].concat();
        (side, force.or(formations.first().cloned()).unwrap_or_default(), formations)
    }

    fn entries(&mut self, row: &Row, reading: &mut Reading) -> Result<Vec<Entry>, Refusal> {
        let (sheet, role, heading) = (self.sheet, reading.role(row.number), self.layout.headings.get(&row.number));
        sheet.check_cells(row)?;
        let mut row = heading.map_or(Ok(row.clone()), |heading| self.open(row, heading, reading))?;
        let mut named = heading.and_then(|heading| heading.commander.clone());
        if role == Role::Commander && !sheet.has(&row, Column::Commander) {
            let own = sheet.column(Column::Unit).filter(|&unit| row.cell(unit).is_some()).or(row.lone().map(|it| it.0));
            named = own.map(|column| std::mem::take(&mut row.cells[column].text));
        }
        self.descend(&row)?;
        let (side, force, formations) = self.whereabouts();
        let Some(side) = side else {
            reading.needs_a_side = sheet.column(Column::Side).is_none();
            refuse!("there is no side; fill it in.")
        };
        let troops = if role == Role::Unit { troops::read(sheet, &row, reading)? } else { Vec::new() };
        let chain: Vec<String> =
            formations.iter().cloned().chain(troops.first().and_then(|unit| unit.name.clone())).collect();
        let mut commanders = Vec::new();
        for column in sheet.all(Column::Commander) {
            commanders.extend(self.mention(&row, column, &chain)?);
        }
        if let Some(name) = named.filter(|_| commanders.is_empty()) {
            let rating = sheet.cell(&row, Column::Rating).map(rating).transpose()?;
            commanders.push(Mention { name: tidy(&name)?, rating, depth: None, column: None, is_merged: false });
        }
        let mut at = name(sheet.shown(&row, Column::Location))?;
        match (&at, &self.place) {
            (Some(place), _) => self.place = Some((side.clone(), place.clone())),
            (None, Some((whose, place))) if force.is_empty() && *whose == side => {
                reading.guess(row.number, format!("It is taken to be at {place}, like the row above."));
                at = Some(place.clone());
            }
            _ => {}
        }
        let entry = Entry { row: row.number, side, force, formations, at, troops: None, commanders };
        if role == Role::Unit && troops.is_empty() {
            reading.say(row.number, Role::LeftOut, "its quantity is nought");
        } else if role != Role::Unit {
            return Ok(vec![entry]);
        }
        Ok(troops.into_iter().map(|unit| Entry { troops: Some(unit), ..entry.clone() }).collect())
    }
}

pub fn read(sheet: &Sheet, layout: &Layout, sides: &Value, reading: &mut Reading) -> Result<Vec<Entry>, Refusal> {
    let levels = levels(sheet, reading);
    let mut reader =
        Reader { sheet, layout, sides, levels, side: None, formations: OpenFormations::default(), place: None };
    let mut entries = Vec::new();
    for row in &sheet.rows {
        match reading.role(row.number) {
            // A unit that is left out may be the one on whose row its formation is written.
            Role::LeftOut if sheet.has_troops(row) && (row.is_hidden || sheet.is_told(row)) => {
                if row.number > sheet.heading_row.number {
                    reader.descend(row).ok();
                }
            }
            Role::LeftOut | Role::Total => {}
            _ => {
                let read = reader.entries(row, reading);
                entries.extend(reading.vet(row.number, read).unwrap_or_default());
            }
        }
        if entries.len() > MOST_ROWS {
            refuse!("A roster has at most {MOST_ROWS} units; see that the right column is taken for the quantity.");
        }
    }
    Ok(entries)
}
