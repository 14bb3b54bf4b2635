//! What the umpire has said about a file, where the guesses will not do.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use galloper_view::{Refusal, names, refuse};
use serde::{Deserialize, Serialize};

use super::cells::Cell;
use super::{Column, Sheet, letter};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Corrections {
    pub sheet: Option<String>,
    pub encoding: Option<String>,
    /// Each a heading, or a column's letter as in "$C", and what that column holds.
    pub columns: Vec<(String, String)>,
    /// What a row is, by its number.
    pub rows: BTreeMap<usize, String>,
    /// Each a row, a column and what it should say. The column may be a kind that the sheet lacks, such as "type".
    pub cells: Vec<(usize, String, String)>,
    /// For a roster that does not say whose it is.
    pub side: Option<String>,
    /// How many of the roster's strength make one of the rules' measure.
    pub divisor: Option<NonZeroU32>,
    /// How many men there are in a battalion, or whatever else strengths are counted in.
    pub each: BTreeMap<String, NonZeroU32>,
    /// The map is the other way up from what was guessed.
    pub turn_over: bool,
}

impl Sheet {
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

    pub(super) fn correct(&mut self, corrections: &Corrections) -> Result<(), Refusal> {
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
