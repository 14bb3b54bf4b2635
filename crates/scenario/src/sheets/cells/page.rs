//! The rows of a sheet as they are gathered, and the limits on them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use galloper_view::{Refusal, refuse};

use super::{Cell, Row};

pub const MOST_ROWS: usize = 25_000;
const MOST_COLUMNS: usize = 100;

/// One sheet of a workbook as it is gathered. Rows are numbered from 1 and columns from 0.
#[derive(Default)]
pub struct Page {
    pub name: String,
    pub is_hidden: bool,
    pub rows: BTreeMap<usize, Row>,
    pub hidden_rows: Vec<RangeInclusive<usize>>,
    pub hidden_columns: BTreeSet<usize>,
    /// Each merged cell's column and rows.
    pub merged: Vec<(usize, RangeInclusive<usize>)>,
}

impl Page {
    pub fn put(&mut self, number: usize, column: usize, cell: Cell) -> Result<(), Refusal> {
        if !cell.text.is_empty() {
            self.rows.entry(number).or_insert(Row { number, ..Row::default() });
            check_size(self.rows.len(), column + 1, number)?;
            self.rows.entry(number).or_default().put(column, cell);
        }
        Ok(())
    }

    pub fn hide_columns(&mut self, columns: RangeInclusive<usize>) {
        self.hidden_columns.extend(columns.take_while(|&column| column < MOST_COLUMNS));
    }

    pub fn finish(&mut self) -> Vec<Row> {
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

pub fn check_size(rows: usize, columns: usize, row: usize) -> Result<(), Refusal> {
    if rows > MOST_ROWS || columns > MOST_COLUMNS {
        refuse!(
            "A table has at most {MOST_ROWS} rows and {MOST_COLUMNS} columns, and row {row} is past that; cut it down."
        );
    }
    Ok(())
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
