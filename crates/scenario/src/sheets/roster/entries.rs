//! What each row of a roster says.

use galloper_view::{Officer, Refusal, names, prose, refuse};
use serde_json::{Map, Value};

use crate::sheets::cells::{Cell, Row};
use crate::sheets::columns::level;
use crate::sheets::{Column, Corrections, Sheet, figures};

pub struct Entry {
    pub row: usize,
    pub side: String,
    pub force: String,
    /// From the highest down, with the force among them.
    pub formations: Vec<String>,
    pub at: Option<String>,
    /// A row that only names a formation or its commander has none.
    pub troops: Option<Troops>,
    pub commanders: Vec<Mention>,
}

pub struct Troops {
    pub name: Option<String>,
    pub kind: String,
    pub strength: Option<i64>,
    pub scale: Option<i64>,
    pub notes: Map<String, Value>,
}

pub struct Mention {
    pub name: String,
    pub rating: Option<i64>,
    /// The formation that the heading of his column says he commands.
    pub of: Option<String>,
}

const RATINGS: [(&str, i64); 7] =
    [("bad", -2), ("poor", -1), ("average", 0), ("good", 1), ("able", 1), ("excellent", 2), ("brilliant", 3)];

fn name(cell: Option<&Cell>) -> Result<Option<String>, Refusal> {
    let tidy = |cell: &Cell| {
        names::tidy(&cell.text).map_err(|fault| Refusal(format!("\"{}\" will not do. {fault}", cell.text)))
    };
    Ok(cell
        .filter(|cell| !["-", "–", "—"].contains(&cell.text.as_str()))
        .map(tidy)
        .transpose()?
        .map(|name| name.to_string()))
}

fn rating(cell: &Cell) -> Result<i64, Refusal> {
    let in_words = RATINGS.iter().find(|(word, _)| *word == names::fold(&cell.text));
    in_words.map_or_else(|| figures::whole(cell, "rating", Officer::RATINGS), |&(_, rating)| Ok(rating))
}

struct Reader<'a> {
    sheet: &'a Sheet,
    corrections: &'a Corrections,
    /// The columns of the side and its formations, from the highest down.
    levels: Vec<usize>,
    /// What the row above had in each of those.
    above: Vec<Option<String>>,
    /// For each of those, whether it is written once over all its rows, as in merged cells.
    is_written_once: Vec<bool>,
}

impl<'a> Reader<'a> {
    fn of(sheet: &'a Sheet, corrections: &'a Corrections) -> Self {
        let mut levels: Vec<usize> = (0..sheet.columns.len())
            .filter(|&index| matches!(sheet.columns[index], Column::Force | Column::Formation))
            .collect();
        if levels.iter().all(|&index| level(&sheet.headings[index]).is_some()) {
            levels.sort_by_key(|&index| level(&sheet.headings[index]));
        }
        let levels: Vec<usize> = sheet.column(Column::Side).into_iter().chain(levels).collect();
        let units: Vec<&Row> = sheet.rows.iter().filter(|row| has_troops(sheet, row)).collect();
        let has_gaps = |index: usize| units.iter().any(|row| row.cell(index).is_none());
        // Where the highest formation is on every row, a gap in a lower one means a unit that belongs to none.
        let top = levels.iter().position(|&index| sheet.columns[index] != Column::Side).unwrap_or(0);
        let repeats = |index: usize| {
            units.windows(2).any(|pair| {
                pair[0].cell(index).is_some()
                    && pair[0].cell(index) == pair[1].cell(index)
                    && pair[1].cell(levels[top]).is_none()
            })
        };
        let is_written_once = levels
            .iter()
            .enumerate()
            .map(|(depth, &index)| has_gaps(index) && (depth <= top || (has_gaps(levels[top]) && !repeats(index))))
            .collect();
        Self { sheet, corrections, above: vec![None; levels.len()], levels, is_written_once }
    }

    fn descend(&mut self, row: &Row) -> Result<(), Refusal> {
        let mut has_changed = false;
        for ((&index, above), &is_written_once) in self.levels.iter().zip(&mut self.above).zip(&self.is_written_once) {
            let own = name(row.cell(index))?;
            if row.cell(index).is_some() || has_changed || !is_written_once {
                has_changed |= own.as_deref().map(names::fold) != above.as_deref().map(names::fold);
                *above = own;
            }
        }
        Ok(())
    }

    fn current(&self, wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = String> {
        self.levels
            .iter()
            .zip(&self.above)
            .filter(move |&(&index, _)| wanted(index))
            .filter_map(|(_, name)| name.clone())
    }

    fn troops(&self, row: &Row) -> Result<Troops, Refusal> {
        let (sheet, cell) = (self.sheet, |column| self.sheet.cell(row, column));
        let mut notes: Map<_, _> = sheet
            .all(Column::Extra)
            .filter_map(|index| Some((sheet.headings[index].clone(), row.cell(index)?.text.as_str().into())))
            .collect();
        let mut strength =
            cell(Column::Strength).map(|cell| figures::whole(cell, "strength", 0..=1_000_000)).transpose()?;
        if let (Some(written), Some(divisor)) =
            (&mut strength, self.corrections.divisor.filter(|divisor| divisor.get() > 1))
        {
            notes.insert("On the roster".into(), written.to_string().into());
            *written = written.unsigned_abs().div_ceil(divisor.get().into()) as i64;
        }
        let men = |cell: &Cell| Cell {
            text: cell.text.trim_start_matches("1:").trim_start_matches("1/").trim().into(),
            ..cell.clone()
        };
        let scale = cell(Column::Scale).map(|cell| figures::whole(&men(cell), "scale", 1..=10_000)).transpose()?;
        Ok(Troops {
            name: name(cell(Column::Unit))?,
            kind: name(cell(Column::Type))?.unwrap_or_default(),
            strength,
            scale,
            notes,
        })
    }

    fn mention(&self, row: &Row, column: usize) -> Result<Option<Mention>, Refusal> {
        let (sheet, rank) = (self.sheet, level(&self.sheet.headings[column]));
        // A rating is that of the commander to its left.
        let is_his = |&rated: &usize| {
            sheet.all(Column::Commander).rfind(|&named| named < rated).or(sheet.column(Column::Commander))
                == Some(column)
        };
        let rating =
            sheet.all(Column::Rating).find(is_his).and_then(|rated| row.cell(rated)).map(rating).transpose()?;
        let of = self.current(|index| rank.is_some() && level(&sheet.headings[index]) == rank).next();
        match name(row.cell(column))? {
            None if rating.is_some() => {
                refuse!("there is a rating and no commander; name him, or take that column as an extra.")
            }
            name => Ok(name.map(|name| Mention { name, rating, of })),
        }
    }

    fn entry(&mut self, row: &Row) -> Result<Entry, Refusal> {
        self.descend(row)?;
        let sheet = self.sheet;
        let holds = |column| move |index: usize| sheet.columns[index] == column;
        let Some(side) = self.current(holds(Column::Side)).next().or(self.corrections.side.clone()) else {
            refuse!("there is no side; fill it in.")
        };
        let lower: Vec<String> = self.current(holds(Column::Formation)).collect();
        let force = self.current(holds(Column::Force)).next();
        let mut formations: Vec<String> = if force.as_ref().is_some_and(|force| lower.contains(force)) {
            lower
        } else {
            self.current(|index| sheet.columns[index] != Column::Side).collect()
        };
        let force = force.or(formations.first().cloned()).unwrap_or_else(|| format!("{side} Army"));
        formations.extend(formations.is_empty().then(|| force.clone()));
        let commanders = sheet
            .all(Column::Commander)
            .filter_map(|column| self.mention(row, column).transpose())
            .collect::<Result<_, _>>()?;
        let troops = has_troops(sheet, row).then(|| self.troops(row)).transpose()?;
        Ok(Entry {
            row: row.number,
            side,
            force,
            formations,
            at: name(sheet.cell(row, Column::Location))?,
            troops,
            commanders,
        })
    }
}

/// A formation's own row may have its total strength, and is no unit for that.
fn has_troops(sheet: &Sheet, row: &Row) -> bool {
    [Column::Unit, Column::Type].into_iter().any(|column| sheet.cell(row, column).is_some())
}

pub fn read(sheet: &Sheet, corrections: &Corrections, notes: &mut Vec<String>) -> Result<Vec<Entry>, Refusal> {
    sheet.need(Column::Type).or_else(|_| sheet.need(Column::Unit))?;
    if sheet.column(Column::Side).is_none() && corrections.side.is_none() {
        refuse!("No column is taken for the side; say which it is, or whose roster this is.");
    }
    let mut reader = Reader::of(sheet, corrections);
    for (&index, &is_written_once) in reader.levels.iter().zip(&reader.is_written_once) {
        let gap = sheet.rows.iter().find(|row| has_troops(sheet, row) && row.cell(index).is_none());
        let meaning =
            if is_written_once { "it is taken to be as in the row above" } else { "the unit is taken to be in none" };
        notes.extend(
            gap.map(|row| {
                format!("Where \"{}\" is empty, as in row {}, {meaning}.", sheet.headings[index], row.number)
            }),
        );
    }
    let entries = sheet.each_row(|row| {
        let entry = reader.entry(row)?;
        let is_unused = |index: usize| {
            row.cell(index).is_some()
                && matches!(sheet.columns[index], Column::Strength | Column::Extra | Column::Scale)
        };
        if entry.troops.is_none() && (entry.commanders.is_empty() || (0..sheet.columns.len()).any(is_unused)) {
            notes.push(format!(
                "Row {} names no unit, so only its formations and commanders count: {}",
                row.number,
                row.words()
            ));
        }
        Ok(Some(entry).filter(|entry| entry.troops.is_some() || !entry.commanders.is_empty()))
    })?;
    let entries: Vec<Entry> = entries.into_iter().flatten().collect();
    let unmeasured: Vec<usize> = entries
        .iter()
        .filter(|entry| entry.troops.as_ref().is_some_and(|troops| troops.strength.is_none()))
        .map(|entry| entry.row)
        .collect();
    notes.extend(unmeasured.first().map(|row| {
        format!(
            "{} no strength, the first in row {row}. Each gets its type's.",
            prose::count(unmeasured.len() as i64, "unit has", "units have")
        )
    }));
    Ok(entries)
}
