//! A file's cells, whether it is delimited text or a workbook.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Reader, Sheets};
use galloper_view::{Refusal, names, prose, refuse};

const LARGEST_FILE: usize = 8 << 20;
const MOST_ROWS: usize = 25_000;
const MOST_COLUMNS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub text: String,
    /// A workbook knows that a cell is a number, so there is no doubt about its point.
    pub number: Option<f64>,
}

/// One that is not empty.
#[derive(Clone, Debug)]
pub struct Row {
    pub number: usize,
    pub cells: Vec<Cell>,
}

impl Cell {
    /// An apostrophe that keeps text from being read as a formula is no part of it.
    fn of(text: &str) -> Self {
        let text = text.trim();
        Self {
            text: text.strip_prefix('\'').filter(|rest| super::export::could_be_a_formula(rest)).unwrap_or(text).into(),
            number: None,
        }
    }
}

impl Row {
    fn new(number: usize, mut cells: Vec<Cell>) -> Option<Self> {
        cells.truncate(cells.iter().rposition(|cell| !cell.text.is_empty())? + 1);
        Some(Self { number, cells })
    }

    pub fn cell(&self, index: usize) -> Option<&Cell> {
        self.cells.get(index).filter(|cell| !cell.text.is_empty())
    }

    pub fn text(&self, index: usize) -> &str {
        self.cell(index).map_or("", |cell| &cell.text)
    }

    pub fn is_a_total(&self) -> bool {
        let ends_so = |cell: &Cell| {
            cell.text
                .split(' ')
                .next_back()
                .is_some_and(|word| ["total", "totals", "subtotal"].contains(&names::fold(word).as_str()))
        };
        self.cells.iter().find(|cell| !cell.text.is_empty()).is_some_and(ends_so)
            || self.cells.iter().any(|cell| names::fold(&cell.text) == "total")
    }

    pub fn words(&self) -> String {
        let filled: Vec<&str> =
            self.cells.iter().map(|cell| cell.text.as_str()).filter(|text| !text.is_empty()).collect();
        format!("\"{}\".", filled.join(", ").chars().take(80).collect::<String>())
    }
}

fn check_size(rows: usize, columns: usize) -> Result<(), Refusal> {
    if rows > MOST_ROWS || columns > MOST_COLUMNS {
        refuse!("A table has at most {MOST_ROWS} rows and {MOST_COLUMNS} columns; cut this one down.");
    }
    Ok(())
}

pub struct Cells {
    /// Those of a workbook's sheets, with the chosen one first.
    pub names: Vec<String>,
    pub rows: Vec<Row>,
    pub notes: Vec<String>,
}

/// Where there is a choice of sheet or of delimiter, that with the greatest `fitness` is taken.
pub fn read(bytes: &[u8], sheet: Option<&str>, fitness: impl Fn(&[Row]) -> usize) -> Result<Cells, Refusal> {
    if bytes.len() > LARGEST_FILE {
        refuse!("This file is larger than {} MB; is it the right one?", LARGEST_FILE >> 20);
    }
    if !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0]) {
        let (text, note) = decode(bytes)?;
        return Ok(Cells { names: Vec::new(), rows: delimited(&text, fitness)?, notes: note.into_iter().collect() });
    }
    let mut sheets = workbook(bytes)?;
    sheets.sort_by_cached_key(|(_, rows)| std::cmp::Reverse(fitness(rows)));
    if let Some(asked) = sheet {
        let index = names::find("sheet", asked, sheets.iter().map(|(name, _)| name.as_str()).enumerate())?;
        sheets.swap(0, index);
    }
    let names: Vec<String> = sheets.iter().map(|(name, _)| name.clone()).collect();
    let note = (names.len() > 1).then(|| {
        format!(
            "The sheet \"{}\" is read, and not {}.",
            names[0],
            prose::some(names[1..].iter().map(|name| format!("\"{name}\"")))
        )
    });
    Ok(Cells { names, rows: sheets.into_iter().next().unwrap_or_default().1, notes: note.into_iter().collect() })
}

fn decode(bytes: &[u8]) -> Result<(String, Option<String>), Refusal> {
    let file = crate::text::decode(bytes);
    let is_binary = |line: &str| line.chars().any(|letter| letter < ' ' && !['\t', '\u{1a}'].contains(&letter));
    if let Some(line) = file.text.lines().position(is_binary) {
        refuse!(
            "Line {} has codes in it that are not text; if this is a table, save it as CSV, xlsx or ods.",
            line + 1
        );
    }
    Ok((file.text.replace('\u{1a}', ""), file.note()))
}

fn delimited(text: &str, fitness: impl Fn(&[Row]) -> usize) -> Result<Vec<Row>, Refusal> {
    let split = |delimiter: u8| {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let (mut rows, mut counted) = (Vec::new(), (0, 1));
        for record in reader.records().map_while(Result::ok).take(MOST_ROWS * 2) {
            // The reader passes over empty lines, and counts them to the record that follows.
            let after_the_last = record.position().map_or(0, |position| position.byte() as usize);
            let start = text.len() - text[after_the_last..].trim_start_matches('\n').len();
            counted = (start, counted.1 + text[counted.0..start].matches('\n').count());
            let is_a_hint = counted.1 == 1 && text.starts_with("sep=");
            rows.extend(Row::new(counted.1, record.iter().map(Cell::of).collect()).filter(|_| !is_a_hint));
        }
        (delimiter, rows)
    };
    let widest = |rows: &[Row]| rows.iter().take(3).map(|row| row.cells.len()).max();
    let (delimiter, rows) =
        b"|,;\t".iter().copied().map(split).max_by_key(|(_, rows)| (fitness(rows), widest(rows))).unwrap_or_default();
    check_size(rows.len(), rows.iter().map(|row| row.cells.len()).max().unwrap_or(0))?;
    let commas = |text: &str| text.matches(char::from(delimiter)).count();
    let swallows_a_row = |row: &&Row| {
        row.cells
            .iter()
            .any(|cell| cell.text.contains('\n') && commas(&cell.text) + 1 >= widest(&rows).unwrap_or(0).max(2))
    };
    match rows.iter().find(swallows_a_row) {
        Some(row) => refuse!("Row {} opens a quotation mark that is not closed; close it or take it out.", row.number),
        None => Ok(rows),
    }
}

/// The sheets that have anything in them.
fn workbook(bytes: &[u8]) -> Result<Vec<(String, Vec<Row>)>, Refusal> {
    let unreadable = |error: calamine::Error| {
        Refusal(format!("This workbook cannot be read ({error}); save it again as xlsx, ods or CSV, with no password."))
    };
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = Vec::new();
    for name in book.sheet_names() {
        let mut rows = BTreeMap::<usize, Vec<Cell>>::new();
        let mut put = |row: usize, column: usize, data: Data| {
            let cell = match data {
                Data::Empty => return Ok(()),
                Data::Int(number) => Cell { text: number.to_string(), number: Some(number as f64) },
                Data::Float(number) => Cell { text: number.to_string(), number: Some(number) },
                Data::DateTime(date) => {
                    let (year, month, day, ..) = date.to_ymd_hms_milli();
                    Cell::of(&format!("{year}-{month:02}-{day:02}"))
                }
                other => Cell::of(&crate::text::plain(&other.to_string())),
            };
            check_size(rows.len(), column + 1)?;
            let cells = rows.entry(row + 1).or_default();
            cells.resize(cells.len().max(column + 1), Cell::default());
            cells[column] = cell;
            Ok::<_, Refusal>(())
        };
        // A cell at a time where that can be done, since one stray cell far down would make the whole range vast.
        if let Sheets::Xlsx(book) = &mut book {
            let Ok(mut cells) = book.worksheet_cells_reader(&name) else { continue };
            while let Some(cell) = cells.next_cell().map_err(|error| unreadable(error.into()))? {
                put(cell.get_position().0 as usize, cell.get_position().1 as usize, cell.get_value().clone().into())?;
            }
        } else {
            let range = book.worksheet_range(&name).map_err(unreadable)?;
            let (top, left) = range.start().unwrap_or_default();
            range
                .used_cells()
                .try_for_each(|(row, column, data)| put(row + top as usize, column + left as usize, data.clone()))?;
        }
        sheets.push((name, rows.into_iter().filter_map(|(number, cells)| Row::new(number, cells)).collect::<Vec<_>>()));
    }
    sheets.retain(|(_, rows)| !rows.is_empty());
    Ok(sheets)
}
