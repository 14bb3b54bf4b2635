//! CSV, with whatever delimiter.

use galloper_view::{Refusal, refuse};

use super::page::{Cells, MOST_ROWS, check_size};
use super::{Cell, Row};
use crate::text;

fn split(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut rows, mut counted) = (Vec::new(), (0, 1));
    for record in reader.records().map_while(Result::ok) {
        // The reader passes over empty lines, and counts them to the record that follows.
        let after_the_last = record.position().map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[after_the_last..].trim_start_matches('\n').len();
        counted = (start, counted.1 + text[counted.0..start].matches('\n').count());
        let is_a_hint = counted.1 == 1 && text.starts_with("sep=");
        rows.extend(Row::new(counted.1, record.iter().map(Cell::of).collect()).filter(|_| !is_a_hint));
        if rows.len() > MOST_ROWS {
            break;
        }
    }
    rows
}

pub fn read(bytes: &[u8], encoding: Option<&str>, fitness: impl Fn(&[Row]) -> usize) -> Result<Cells, Refusal> {
    let file = encoding.map_or_else(|| Ok(text::decode(bytes)), |label| text::decode_as(bytes, label))?;
    // DOS ended its files with this.
    let text = file.text.replace('\u{1a}', "");
    if let Some(line) = text.lines().position(|line| line.chars().any(|letter| letter < ' ' && letter != '\t')) {
        refuse!(
            "Line {} has codes in it that are not text; if this is a table, save it as CSV in UTF-8, or as xlsx or ods.",
            line + 1
        );
    }
    let widest = |rows: &[Row]| rows.iter().take(3).map(|row| row.cells.len()).max();
    let (delimiter, rows) = (b"|,;\t".iter().map(|&delimiter| (delimiter, split(&text, delimiter))))
        .max_by_key(|(_, rows)| (fitness(rows), widest(rows)))
        .unwrap_or_default();
    (1..).zip(&rows).try_for_each(|(count, row)| check_size(count, row.cells.len(), row.number))?;
    let width = widest(&rows).unwrap_or(0).max(2);
    let swallows_a_row =
        |cell: &Cell| cell.text.contains('\n') && cell.text.matches(char::from(delimiter)).count() + 1 >= width;
    if let Some(row) = rows.iter().find(|row| row.cells.iter().any(swallows_a_row)) {
        refuse!("Row {} opens a quotation mark that is not closed; close it or take it out.", row.number);
    }
    let encoding = file.note().map(|_| file.encoding.name());
    let mend = "if the names look wrong, choose another encoding. That of an old Mac is macintosh";
    let notes = encoding.iter().map(|name| format!("The file is read as {name}; {mend}.")).collect();
    Ok(Cells { rows, encoding, notes, ..Cells::default() })
}
