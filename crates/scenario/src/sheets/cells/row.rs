//! A row of cells.

use crate::sheets::export::could_be_a_formula;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub text: String,
    /// A workbook knows that a cell is a number, so there is no doubt about its point.
    pub number: Option<f64>,
    /// It is the lower part of a merged cell, and has that one's text.
    pub is_merged: bool,
}

/// One that is not empty.
#[derive(Clone, Debug, Default)]
pub struct Row {
    pub number: usize,
    pub cells: Vec<Cell>,
    pub is_hidden: bool,
}

impl Cell {
    /// The text given to a formula that was saved with no result, as by a script. It counts as an error.
    pub const NOT_WORKED_OUT: &str = "#FORMULA?";

    /// An apostrophe that keeps text from being read as a formula is no part of it.
    pub fn of(text: &str) -> Self {
        let text = crate::text::plain(text);
        let text = text.trim();
        let guarded = text.strip_prefix('\'').filter(|rest| could_be_a_formula(rest));
        Self { text: guarded.unwrap_or(text).into(), ..Self::default() }
    }

    /// What a spreadsheet shows for a formula that has failed, such as #N/A, #BEZUG! or Err:502.
    pub fn is_an_error(&self) -> bool {
        let is_named = |name: &str| {
            ["N/A", "NV", "N/D", "N/B"].contains(&name)
                || (name.ends_with(['!', '?']) && !name.contains(char::is_lowercase))
                || name.starts_with("##")
        };
        self.text.strip_prefix('#').is_some_and(is_named)
            || self.text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok())
    }
}

impl Row {
    pub(super) fn new(number: usize, mut cells: Vec<Cell>) -> Option<Self> {
        cells.truncate(cells.iter().rposition(|cell| !cell.text.is_empty())? + 1);
        Some(Self { number, cells, is_hidden: false })
    }

    /// What is written in this very row.
    pub fn cell(&self, index: usize) -> Option<&Cell> {
        self.shown(index).filter(|cell| !cell.is_merged)
    }

    /// That, or else a merged cell that reaches down to it.
    pub fn shown(&self, index: usize) -> Option<&Cell> {
        self.cells.get(index).filter(|cell| !cell.text.is_empty())
    }

    pub fn text(&self, index: usize) -> &str {
        self.cell(index).map_or("", |cell| &cell.text)
    }

    pub fn put(&mut self, index: usize, cell: Cell) {
        self.cells.resize(self.cells.len().max(index + 1), Cell::default());
        self.cells[index] = cell;
    }

    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        (0..self.cells.len()).filter_map(|index| Some((index, self.cell(index)?.text.as_str())))
    }

    /// Its one cell, if it has no other.
    pub fn lone(&self) -> Option<(usize, &str)> {
        self.filled().next().filter(|_| self.filled().count() == 1)
    }

    pub fn words(&self) -> String {
        self.filled().map(|(_, text)| text).collect::<Vec<_>>().join(", ").chars().take(80).collect()
    }
}
