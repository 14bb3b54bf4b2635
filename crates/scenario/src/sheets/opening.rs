//! From a file's bytes to a sheet, with its headings found and the umpire's corrections made.

use std::collections::BTreeMap;

use galloper_view::{Refusal, names, refuse};

use super::cells::{self, Cell, Cells, Row};
use super::{Column, Corrections, Sheet, Subject, letter};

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

    fn find_column(&self, asked: &str) -> Result<usize, Refusal> {
        let by_letter = (0..self.headings.len()).find(|&index| asked.strip_prefix('$') == Some(&letter(index)));
        by_letter.map_or_else(|| names::find("column", asked, self.headings.iter().map(String::as_str).enumerate()), Ok)
    }

    fn find_row(&self, number: usize) -> Result<usize, Refusal> {
        match self.rows.binary_search_by_key(&number, |row| row.number) {
            Ok(index) => Ok(index),
            Err(_) => refuse!("Row {number} is empty or holds the headings, so there is nothing in it to correct."),
        }
    }

    /// A column for what the umpire has written in, where the sheet has none of that kind.
    fn add_column(&mut self, holds: Column) -> usize {
        self.headings.push(galloper_view::prose::capitalised(holds.word()));
        self.columns.push(holds);
        self.columns.len() - 1
    }

    fn correct(&mut self, corrections: &Corrections) -> Result<(), Refusal> {
        let subject = self.subject;
        for (asked, holds) in &corrections.columns {
            let index = self.find_column(asked)?;
            self.columns[index] =
                names::find("kind of column", holds, subject.columns().map(|column| (column, column.word())))?;
        }
        for (number, asked, text) in &corrections.cells {
            let is_it = |word: &str| !asked.starts_with('$') && names::fold(word) == names::fold(asked);
            let is_a_heading = self.headings.iter().any(|heading| is_it(heading));
            let column = match subject.columns().find(|column| !is_a_heading && is_it(column.word())) {
                Some(holds) => self.column(holds).unwrap_or_else(|| self.add_column(holds)),
                None => self.find_column(asked)?,
            };
            let row = self.find_row(*number)?;
            self.rows[row].put(column, Cell::of(text));
        }
        for (&number, asked) in &corrections.rows {
            self.find_row(number)?;
            let role = names::find("kind of row", asked, subject.roles().iter().map(|&role| (role, role.word())))?;
            self.told.insert(number, role);
        }
        Ok(())
    }
}
