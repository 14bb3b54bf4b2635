//! Rosters, places and links from spreadsheets. A sheet is read, shown back row by row with every guess, and then taken.

mod cells;
mod columns;
mod corrections;
mod export;
mod figures;
mod habits;
mod map;
mod reading;
mod roster;

use std::collections::BTreeMap;

use cells::{Cell, Cells, Row};
pub use columns::{Column, Subject};
pub use corrections::Corrections;
pub use export::to_csv;
use galloper_view::{Refusal, names, prose, refuse};
pub use reading::{Line, Reading, Role};

use crate::BundledRulebook;
use crate::draft::Draft;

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

/// A column's letter in a spreadsheet.
pub fn letter(index: usize) -> String {
    galloper_view::letters(index as i32 + 1)
}

/// The words of a text, each folded.
fn words(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_alphanumeric()).map(names::fold).filter(|word| !word.is_empty()).collect()
}

/// Whether a folded word is in a list that has spaces between its own.
fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|own| own == word)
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
    pub fn read(subject: Subject, bytes: &[u8], corrections: &Corrections) -> Result<Self, Refusal> {
        let fitness = |rows: &[Row]| subject.heading_row(rows).map_or(0, |(_, known)| known);
        let Cells { names, mut rows, hidden_columns, encoding, mut notes } = cells::read(bytes, corrections, fitness)?;
        let Some((index, _)) = subject.heading_row(&rows) else {
            refuse!("This file has nothing in it; is it the right one?")
        };
        let heading_row = rows.remove(index);
        let width = rows.iter().map(|row| row.cells.len()).fold(heading_row.cells.len(), usize::max);
        let mut headings: Vec<String> =
            (0..width).map(|index| heading_row.text(index).split_whitespace().collect::<Vec<_>>().join(" ")).collect();
        let is_in_sight = |index: usize| !hidden_columns.contains(&index);
        let mut columns = subject.guess(&headings, &rows[index..], is_in_sight);
        for index in 0..width {
            if headings[index].is_empty() {
                headings[index] = format!("Column {}", letter(index));
                // A list of neighbours runs on to the right.
                if index > 0 && columns[index - 1] == Column::Neighbours {
                    columns[index] = Column::Neighbours;
                }
            } else if !is_in_sight(index) {
                notes.push(format!("The column \"{}\" is hidden.", headings[index]));
            }
        }
        let (told, corrections) = (BTreeMap::new(), corrections.clone());
        let mut sheet =
            Self { subject, names, encoding, headings, columns, width, heading_row, rows, told, corrections, notes };
        if !sheet.is_an_export() {
            sheet.line_up_blocks();
            sheet.spell_out_dittos();
        }
        sheet.correct(&sheet.corrections.clone())?;
        Ok(sheet)
    }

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

    /// With a merged cell counting for every row that it covers.
    fn shown<'a>(&self, row: &'a Row, column: Column) -> Option<&'a Cell> {
        row.shown(self.column(column)?)
    }

    /// A roster with no column of types may have one of strengths for each, as in "Infantry, Cavalry, Guns".
    fn has_strengths_by_arm(&self) -> bool {
        let mut strengths = self.all(Column::Strength);
        self.column(Column::Type).is_none()
            && strengths.clone().count() > 1
            && strengths.all(|index| roster::names_an_arm(&self.headings[index]))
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

    fn repeats_the_headings(&self, row: &Row) -> bool {
        let folded = |row: &Row| row.filled().map(|(index, text)| (index, names::fold(text))).collect::<Vec<_>>();
        row.filled().count() == self.heading_row.filled().count() && folded(row) == folded(&self.heading_row)
    }

    /// Why a row is no part of the table, whatever the table is of.
    fn why_left_out(&self, row: &Row) -> Option<&'static str> {
        match self.told.get(&row.number) {
            Some(&role) => (role == Role::LeftOut).then_some("you have said so"),
            None if row.is_hidden => Some("it is hidden"),
            None if row.number < self.heading_row.number => Some("it is above the headings"),
            None if self.repeats_the_headings(row) => Some("it repeats the headings"),
            None if row.filled().all(|(index, _)| index >= self.heading_row.cells.len()) => {
                Some("it stands outside the table")
            }
            None if row.filled().all(|(_, text)| names::fold(text).is_empty()) => Some("it only rules a line"),
            None if self.cell(row, Column::Unit).is_some_and(|unit| names::fold(&unit.text).starts_with("ofwhich")) => {
                Some("it is a part of the unit above")
            }
            None if is_a_remark(row) && !row.cells.iter().any(Cell::is_an_error) => Some("it is a note"),
            None => None,
        }
    }

    /// What is wrong with a row's cells, whatever they hold.
    fn check_cells(&self, row: &Row) -> Result<(), Refusal> {
        let is_used = |index: usize| self.columns[index] != Column::LeftOut;
        if let Some((index, text)) = row.filled().find(|&(index, _)| is_used(index) && row.cells[index].is_an_error()) {
            if text == Cell::NOT_WORKED_OUT {
                refuse!(
                    "\"{}\" has a formula that was never worked out; open the file in a spreadsheet and save it again.",
                    self.headings[index]
                );
            }
            refuse!("\"{}\" shows the error {text}; mend its formula, or correct the row.", self.headings[index]);
        }
        let is_garbled = |text: &str| text.contains(|letter: char| letter.is_control() && !letter.is_ascii());
        let garbled = row.filled().find(|&(index, text)| is_used(index) && is_garbled(text));
        if let Some((encoding, (index, _))) = self.encoding.zip(garbled) {
            refuse!("\"{}\" has a letter that {encoding} lacks; choose another encoding.", self.headings[index]);
        }
        let headed = self.heading_row.cells.len();
        let is_spilt = |&(index, _): &(usize, &str)| {
            (headed..self.width).contains(&index) && self.columns[index] == self.subject.spare()
        };
        if self.names.is_empty() && row.filled().any(|cell| is_spilt(&cell)) {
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

    fn take(&self, draft: &mut Draft, rulebooks: &[BundledRulebook], reading: &mut Reading) -> Result<(), Refusal> {
        if reading.lines.values().all(|line| line.role == Role::LeftOut) {
            refuse!("This file has a row of headings and nothing under it to bring in; is it the right one?");
        }
        let may_repeat =
            |column: Column| column.may_repeat() || (column == Column::Strength && self.has_strengths_by_arm());
        if let Some(twice) = self.subject.columns().find(|&column| !may_repeat(column) && self.all(column).count() > 1)
        {
            refuse!(
                "{} are each taken for \"{}\", and only one can be; say what the rest are. If two tables stand side by side, put one below the other.",
                prose::and(self.all(twice).map(|index| &self.headings[index])),
                twice.word()
            );
        }
        let unused = self.all(Column::LeftOut).filter(|&index| !self.is_blank(index));
        reading.notes.extend(unused.map(|index| format!("The column \"{}\" is left out.", self.headings[index])));
        match self.subject {
            Subject::Roster => roster::import(self, draft, rulebooks, reading),
            Subject::Places => map::places::import(self, draft, reading),
            Subject::Links => map::links::import(self, draft, reading),
        }
    }

    /// Every row is what this kind of table usually has, unless it is plainly no part of the table.
    fn first_reading(&self) -> Reading {
        let mut reading = Reading { notes: self.notes.clone(), ..Reading::default() };
        for row in &self.rows {
            match self.why_left_out(row) {
                Some(why) => reading.say(row.number, Role::LeftOut, format!("{why} (\"{}\")", row.words())),
                None => reading.say(row.number, *self.told.get(&row.number).unwrap_or(&self.subject.roles()[0]), ""),
            }
        }
        reading
    }

    /// How this sheet is understood, and the draft with it taken in.
    pub fn import(&self, draft: &Draft, rulebooks: &[BundledRulebook]) -> (Reading, Result<Draft, Refusal>) {
        let (mut draft, mut reading) = (draft.clone(), self.first_reading());
        let outcome = self.take(&mut draft, rulebooks, &mut reading).map(|()| draft);
        (reading, outcome)
    }
}
