//! A file's cells as its spreadsheet shows them, whether it is delimited text or a workbook.

mod delimited;
mod excel;
mod ods;
mod package;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use galloper_view::{Refusal, names, prose, refuse};
use package::Package;

const LARGEST_FILE: usize = 8 << 20;
pub const MOST_ROWS: usize = 25_000;
const MOST_COLUMNS: usize = 100;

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
        let guarded = text.strip_prefix('\'').filter(|rest| super::export::could_be_a_formula(rest));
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
    fn new(number: usize, mut cells: Vec<Cell>) -> Option<Self> {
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

/// One sheet of a workbook as it is gathered. Rows are numbered from 1 and columns from 0.
#[derive(Default)]
struct Page {
    name: String,
    is_hidden: bool,
    rows: BTreeMap<usize, Row>,
    hidden_rows: Vec<RangeInclusive<usize>>,
    hidden_columns: BTreeSet<usize>,
    /// Each merged cell's column and rows.
    merged: Vec<(usize, RangeInclusive<usize>)>,
}

impl Page {
    fn put(&mut self, number: usize, column: usize, cell: Cell) -> Result<(), Refusal> {
        if !cell.text.is_empty() {
            self.rows.entry(number).or_insert(Row { number, ..Row::default() });
            check_size(self.rows.len(), column + 1, number)?;
            self.rows.entry(number).or_default().put(column, cell);
        }
        Ok(())
    }

    fn hide_columns(&mut self, columns: RangeInclusive<usize>) {
        self.hidden_columns.extend(columns.take_while(|&column| column < MOST_COLUMNS));
    }

    fn finish(&mut self) -> Vec<Row> {
        for (column, span) in self.merged.iter().filter(|(_, span)| !span.is_empty()) {
            let Some(top) = self.rows.get(span.start()).and_then(|row| row.cell(*column)).cloned() else { continue };
            for (_, row) in self.rows.range_mut(span.clone()).skip(1) {
                row.put(*column, Cell { is_merged: true, ..top.clone() });
            }
        }
        for span in self.hidden_rows.iter().filter(|span| !span.is_empty()) {
            self.rows.range_mut(span.clone()).for_each(|(_, row)| row.is_hidden = true);
        }
        std::mem::take(&mut self.rows).into_values().filter(|row| row.filled().next().is_some()).collect()
    }
}

fn check_size(rows: usize, columns: usize, row: usize) -> Result<(), Refusal> {
    if rows > MOST_ROWS || columns > MOST_COLUMNS {
        refuse!(
            "A table has at most {MOST_ROWS} rows and {MOST_COLUMNS} columns, and row {row} is past that; cut it down."
        );
    }
    Ok(())
}

fn unreadable(error: impl std::fmt::Display) -> Refusal {
    Refusal(format!("This workbook cannot be read ({error}); save it again as xlsx, ods or CSV, with no password."))
}

#[derive(Default)]
pub struct Cells {
    /// Those of a workbook's sheets, with the chosen one first.
    pub names: Vec<String>,
    pub rows: Vec<Row>,
    pub hidden_columns: BTreeSet<usize>,
    pub encoding: Option<&'static str>,
    pub notes: Vec<String>,
}

/// Where there is a choice of sheet or of delimiter, that with the greatest `fitness` is taken.
pub fn read(
    bytes: &[u8],
    corrections: &super::Corrections,
    fitness: impl Fn(&[Row]) -> usize,
) -> Result<Cells, Refusal> {
    if bytes.len() > LARGEST_FILE {
        refuse!("This file is larger than {} MB; is it the right one?", LARGEST_FILE >> 20);
    }
    let mut notes = Vec::new();
    let pages = if bytes.starts_with(b"PK\x03\x04") {
        let mut package = Package::open(bytes)?;
        if package.has(ods::CONTENT) {
            ods::read(&mut package)?
        } else {
            excel::read(bytes, Some(package), &mut notes)?
        }
    } else if bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0]) {
        excel::read(bytes, None, &mut notes)?
    } else {
        return delimited::read(bytes, corrections.encoding.as_deref(), fitness);
    };
    let mut pages: Vec<(Vec<Row>, Page)> = pages.into_iter().map(|mut page| (page.finish(), page)).collect();
    pages.retain(|(rows, _)| !rows.is_empty());
    pages.sort_by_cached_key(|(rows, page)| (page.is_hidden, std::cmp::Reverse(fitness(rows))));
    if let Some(asked) = &corrections.sheet {
        let index = names::find("sheet", asked, pages.iter().map(|(_, page)| page.name.as_str()).enumerate())?;
        pages.swap(0, index);
    }
    let names: Vec<String> = pages.iter().map(|(_, page)| page.name.clone()).collect();
    if let [own, _, ..] = &names[..] {
        let other =
            |(_, page): &(_, Page)| format!("\"{}\"{}", page.name, if page.is_hidden { " (hidden)" } else { "" });
        notes.push(format!("The sheet \"{own}\" is read, and not {}.", prose::some(pages[1..].iter().map(other))));
    }
    let (rows, page) = pages.into_iter().next().unwrap_or_default();
    Ok(Cells { names, rows, hidden_columns: page.hidden_columns, encoding: None, notes })
}
