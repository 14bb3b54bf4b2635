//! Rosters, places and links from spreadsheets. A sheet is read, shown back row by row with every guess, and then taken.

mod cells;
mod columns;
mod corrections;
mod export;
mod figures;
mod habits;
mod import;
mod map;
mod opening;
mod reading;
mod roster;
mod vocabulary;

use std::collections::BTreeMap;

use cells::{Cell, Row};
pub use columns::{Column, Subject};
pub use corrections::Corrections;
pub use export::to_csv;
use galloper_view::{Refusal, names, prose, refuse};
pub use reading::{Line, Reading, Role};
use vocabulary::{is_among, names_an_arm, words};

#[derive(Clone, Debug)]
pub struct Sheet {
    pub subject: Subject,
    /// Of every sheet in the workbook, with this one first.
    pub names: Vec<String>,
    /// That of a text which is not Unicode.
    pub encoding: Option<&'static str>,
    pub headings: Vec<String>,
    pub columns: Vec<Column>,
    /// How many of those are the file's own, and not added by a correction.
    pub width: usize,
    heading_row: Row,
    /// All the others, above it too.
    rows: Vec<Row>,
    /// What the umpire has said that rows are.
    told: BTreeMap<usize, Role>,
    corrections: Corrections,
    notes: Vec<String>,
}

/// A map's scale, from "5 km" or "25 miles per 1000".
pub fn scale(written: &str) -> Result<serde_json::Value, Refusal> {
    let (ground, per) = written.split_once(" per ").map_or((written, None), |(ground, per)| (ground, Some(per)));
    let cell = Cell::of(ground);
    let (figure, Some(unit)) = figures::length(&cell, figures::has_decimal_commas([&cell].into_iter()))? else {
        refuse!("the scale \"{written}\" has no unit; write it like \"5 km\" or \"25 miles per 1000\".")
    };
    let mut scale = crate::draft::distances::written(figure, unit);
    scale["per"] =
        per.map(|per| figures::whole(&Cell::of(per), "scale's length on the map", 1..=1_000_000)).transpose()?.into();
    Ok(scale)
}

/// A column's letter in a spreadsheet.
pub fn letter(index: usize) -> String {
    galloper_view::letters(index as i32 + 1)
}

/// A footnote or a remark, which begins like one or is a sentence alone on its row.
fn is_a_remark(row: &Row) -> bool {
    const OPENINGS: &str = "note notes nb source sources key legend exported generated printed updated compiled";
    let Some((_, first)) = row.filled().next() else { return false };
    let own = words(first);
    let is_marked = first.starts_with(['*', '†', '‡', '#', '(', '[', '¹', '²'])
        || first.starts_with("N.B")
        || own.first().is_some_and(|word| is_among(word, OPENINGS) && (word != "key" || first.contains(':')));
    let has_figures = row.filled().skip(1).any(|(_, text)| text.starts_with(|letter: char| letter.is_ascii_digit()));
    let is_a_sentence = own.len() > 9 || (own.len() > 3 && first.ends_with(['.', '!']));
    match row.filled().count() {
        1 => is_marked || is_a_sentence,
        // In a CSV file, the commas of a sentence cut it into cells.
        _ => is_marked && own.len() > 2 && !has_figures && !row.filled().all(|(_, text)| words(text).len() < 4),
    }
}

impl Sheet {
    /// Each row's number and its cells, as they were read and corrected.
    pub fn rows(&self) -> impl Iterator<Item = (usize, Vec<&str>)> {
        self.rows.iter().map(|row| (row.number, (0..self.headings.len()).map(|index| row.text(index)).collect()))
    }

    pub fn is_blank(&self, column: usize) -> bool {
        self.body().all(|row| row.cell(column).is_none())
    }

    /// The rows below the headings.
    fn body(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.number > self.heading_row.number)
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

    fn has(&self, row: &Row, column: Column) -> bool {
        self.all(column).any(|index| row.cell(index).is_some())
    }

    fn is_told(&self, row: &Row) -> bool {
        self.told.contains_key(&row.number)
    }

    fn is_an_export(&self) -> bool {
        self.headings.iter().any(|heading| heading == export::FATE)
    }

    /// With a merged cell counting for every row that it covers.
    fn shown<'a>(&self, row: &'a Row, column: Column) -> Option<&'a Cell> {
        row.shown(self.column(column)?)
    }

    /// A roster with no column of types may have one of strengths for each, as in "Infantry, Cavalry, Guns".
    fn has_strengths_by_arm(&self) -> bool {
        let mut strengths = self.all(Column::Strength);
        self.column(Column::Type).is_none()
            && strengths.clone().count() > 1
            && strengths.all(|index| names_an_arm(&self.headings[index]))
    }

    fn need(&self, wanted: Column) -> Result<usize, Refusal> {
        let Some(index) = self.column(wanted) else {
            let headings = prose::and(&self.headings);
            refuse!("No column is taken for \"{}\". The headings are {headings}; say which it is.", wanted.word())
        };
        Ok(index)
    }

    fn repeats_the_headings(&self, row: &Row) -> bool {
        let folded = |row: &Row| row.filled().map(|(index, text)| (index, names::fold(text))).collect::<Vec<_>>();
        row.filled().count() == self.heading_row.filled().count() && folded(row) == folded(&self.heading_row)
    }

    /// What is wrong with a row's cells, whatever they hold.
    fn check_cells(&self, row: &Row) -> Result<(), Refusal> {
        let is_used = |index: usize| self.columns[index] != Column::LeftOut;
        if let Some((index, text)) = row.filled().find(|&(index, _)| is_used(index) && row.cells[index].is_an_error()) {
            let heading = &self.headings[index];
            if text == Cell::NOT_WORKED_OUT {
                refuse!(
                    "\"{heading}\" has a formula that was never worked out; open the file in a spreadsheet and save it again."
                );
            }
            refuse!("\"{heading}\" shows the error {text}; mend its formula, or correct the row.");
        }
        let is_garbled = |text: &str| text.contains(|letter: char| letter.is_control() && !letter.is_ascii());
        let garbled = row.filled().find(|&(index, text)| is_used(index) && is_garbled(text));
        if let Some((encoding, (index, _))) = self.encoding.zip(garbled) {
            refuse!("\"{}\" has a letter that {encoding} lacks; choose another encoding.", self.headings[index]);
        }
        let headed = self.heading_row.cells.len();
        let is_spilt = |index: usize| row.cell(index).is_some() && self.columns[index] == self.subject.spare();
        if self.names.is_empty() && (headed..self.width).any(is_spilt) {
            refuse!(
                "it has {} cells and there are {headed} headings. If it has a comma in a number or a name, such as 1,200, put that in quotes.",
                row.cells.len()
            );
        }
        Ok(())
    }

    /// Reads each row that has this role. One that is refused keeps the reason as its fault.
    fn each_row<T>(
        &self,
        role: Role,
        reading: &mut Reading,
        mut read: impl FnMut(&Row, &mut Reading) -> Result<T, Refusal>,
    ) -> Vec<(usize, T)> {
        let rows: Vec<&Row> = self.rows.iter().filter(|row| reading.role(row.number) == role).collect();
        let item = |row: &Row| {
            let item = self.check_cells(row).and_then(|()| read(row, reading));
            Some((row.number, reading.vet(row.number, item)?))
        };
        rows.into_iter().filter_map(item).collect()
    }

    /// A formation's own row may have its total strength, and is no unit for that.
    fn has_troops(&self, row: &Row) -> bool {
        let is_by_arm = || self.column(Column::Unit).is_none() && self.has_strengths_by_arm();
        [Column::Unit, Column::Type, Column::Quantity].into_iter().any(|column| self.has(row, column))
            || (self.has(row, Column::Strength) && is_by_arm())
    }
}
