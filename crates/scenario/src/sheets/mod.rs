//! Rosters, places and links from spreadsheets. Whatever is guessed or left out is said in a note.

mod cells;
mod columns;
mod export;
mod figures;
mod map;
mod roster;

use cells::{Cell, Cells, Row};
pub use columns::{Column, Subject};
pub use export::to_csv;
use galloper_view::{Refusal, names, prose, refuse};

use crate::BundledRulebook;
use crate::draft::Draft;

/// What the umpire has said about a file, where the guesses will not do.
#[derive(Clone, Debug, Default)]
pub struct Corrections {
    pub sheet: Option<String>,
    /// Each a heading, or a column's letter as in "$C", and what that column holds.
    pub columns: Vec<(String, String)>,
    /// For a roster with no column of sides.
    pub side: Option<String>,
    /// How many of the roster's strength make one of the rules' measure.
    pub divisor: Option<std::num::NonZeroU32>,
}

#[derive(Clone, Debug)]
pub struct Sheet {
    pub subject: Subject,
    /// Of every sheet in the workbook, with this one first.
    pub names: Vec<String>,
    pub headings: Vec<String>,
    pub columns: Vec<Column>,
    rows: Vec<Row>,
    notes: Vec<String>,
}

/// A column's letter in a spreadsheet.
pub fn letter(index: usize) -> String {
    galloper_view::letters(index as i32 + 1)
}

impl Sheet {
    pub fn read(subject: Subject, bytes: &[u8], corrections: &Corrections) -> Result<Self, Refusal> {
        let fitness = |rows: &[Row]| subject.heading_row(rows).map_or(0, |(_, known)| known);
        let Cells { names, mut rows, mut notes } = cells::read(bytes, corrections.sheet.as_deref(), fitness)?;
        let Some((index, _)) = subject.heading_row(&rows) else {
            refuse!("This file has nothing in it; is it the right one?")
        };
        let above: Vec<Row> = rows.drain(..=index).collect();
        notes.extend(
            above[..index]
                .iter()
                .map(|row| format!("Row {} is above the headings, and is left out: {}", row.number, row.words())),
        );
        let mut headings: Vec<String> =
            above[index].cells.iter().map(|cell| cell.text.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
        if let Some(row) = rows.iter().find(|row| row.cells.len() > headings.len() && names.is_empty()) {
            refuse!(
                "Row {} has {} cells and there are {} headings. If it has a comma in a number or a name, such as 1,200, put that in quotes.",
                row.number,
                row.cells.len(),
                headings.len()
            );
        }
        headings.resize(rows.iter().map(|row| row.cells.len()).fold(headings.len(), usize::max), String::new());
        rows.retain(|row| {
            let why = if row.cells == above[index].cells {
                Some("repeats the headings")
            } else {
                row.is_a_total().then_some("is a total")
            };
            notes.extend(why.map(|why| format!("Row {} {why}, and is left out.", row.number)));
            why.is_none()
        });
        let mut columns = subject.guess(&headings);
        for (index, heading) in headings.iter_mut().enumerate().filter(|(_, heading)| heading.is_empty()) {
            *heading = format!("Column {}", letter(index));
        }
        for (asked, holds) in &corrections.columns {
            let by_letter = (0..headings.len()).find(|&index| asked.strip_prefix('$') == Some(&letter(index)));
            let index = by_letter
                .map_or_else(|| names::find("column", asked, headings.iter().map(String::as_str).enumerate()), Ok)?;
            columns[index] =
                names::find("kind of column", holds, subject.columns().map(|column| (column, column.word())))?;
        }
        Ok(Self { subject, names, headings, columns, rows, notes })
    }

    /// Each row's cells, as they were read.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Vec<&str>> {
        self.rows.iter().map(|row| (0..self.headings.len()).map(|index| row.text(index)).collect())
    }

    pub fn is_blank(&self, column: usize) -> bool {
        self.rows.iter().all(|row| row.cell(column).is_none())
    }

    fn all(&self, wanted: Column) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.columns.len()).filter(move |&index| self.columns[index] == wanted)
    }

    fn column(&self, wanted: Column) -> Option<usize> {
        self.all(wanted).next()
    }

    fn cell<'a>(&self, row: &'a Row, column: Column) -> Option<&'a Cell> {
        row.cell(self.column(column)?)
    }

    fn need(&self, wanted: Column) -> Result<usize, Refusal> {
        self.column(wanted).ok_or_else(|| {
            Refusal(format!(
                "No column is taken for \"{}\". The headings are {}; say which it is.",
                wanted.word(),
                prose::and(&self.headings)
            ))
        })
    }

    /// Reads every row, and if any is faulty names those.
    fn each_row<T>(&self, mut read: impl FnMut(&Row) -> Result<T, Refusal>) -> Result<Vec<T>, Refusal> {
        const MOST_FAULTS: usize = 20;
        let (mut items, mut faults) = (Vec::new(), Vec::new());
        for row in &self.rows {
            match read(row) {
                Ok(item) => items.push(item),
                Err(_) if faults.len() == MOST_FAULTS => refuse!("{}\nThere are more after those.", faults.join("\n")),
                Err(fault) => faults.push(format!("Row {}: {fault}", row.number)),
            }
        }
        if faults.is_empty() { Ok(items) } else { Err(Refusal(faults.join("\n"))) }
    }

    /// The draft with this sheet taken into it, and notes on what was done.
    pub fn import(
        &self,
        draft: &Draft,
        rulebooks: &[BundledRulebook],
        corrections: &Corrections,
    ) -> Result<(Draft, Vec<String>), Refusal> {
        if self.rows.is_empty() {
            refuse!("This file has a row of headings and nothing under it; is it the right one?");
        }
        if let Some(twice) = self.subject.columns().find(|&column| !column.may_repeat() && self.all(column).count() > 1)
        {
            refuse!(
                "{} are each taken for \"{}\", and only one can be; say what the rest are.",
                prose::and(self.all(twice).map(|index| &self.headings[index])),
                twice.word()
            );
        }
        let (mut draft, mut notes) = (draft.clone(), self.notes.clone());
        let unused = self.all(Column::LeftOut).filter(|&index| !self.is_blank(index));
        notes.extend(unused.map(|index| format!("The column \"{}\" is left out.", self.headings[index])));
        let summary = match self.subject {
            Subject::Roster => roster::import(self, &mut draft, rulebooks, corrections, &mut notes)?,
            Subject::Places => map::places(self, &mut draft, &mut notes)?,
            Subject::Links => map::links(self, &mut draft, &mut notes)?,
        };
        Ok((draft, [vec![summary], notes].concat()))
    }
}
