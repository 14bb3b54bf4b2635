//! OpenDocument spreadsheets, which store each cell as it is shown.
//!
//! Calamine gives neither that text nor what is hidden, and fills in every empty cell above a stray one.

use galloper_view::Refusal;
use quick_xml::events::{BytesStart, Event};

use super::package::{Package, attribute};
use super::{Cell, Page};

pub const CONTENT: &str = "content.xml";

/// A cell that may stand for several alike, side by side.
#[derive(Default)]
struct Run {
    text: String,
    number: Option<f64>,
    columns: usize,
    merged_rows: usize,
}

#[derive(Default)]
struct Reader {
    pages: Vec<Page>,
    /// The style that is being described, and those that hide a sheet.
    style: String,
    hiding_styles: Vec<String>,
    columns_declared: usize,
    rows_done: usize,
    /// How many rows alike the open one stands for.
    rows: usize,
    runs: Vec<Run>,
    is_in_text: bool,
    /// How deep it is in comments and drawings, whose text is not the cell's.
    asides: usize,
}

fn count(tag: &BytesStart, name: &str) -> usize {
    attribute::<u32>(tag, name).unwrap_or(1).max(1) as usize
}

fn is_hidden(tag: &BytesStart) -> bool {
    attribute::<String>(tag, "visibility").is_some_and(|visibility| visibility != "visible")
}

fn is_an_aside(name: &str) -> bool {
    name == "office:annotation" || name.starts_with("draw:")
}

impl Reader {
    fn write(&mut self, text: &str) {
        if let Some(run) = self.runs.last_mut().filter(|_| self.is_in_text && self.asides == 0) {
            run.text.push_str(text);
        }
    }

    fn start(&mut self, tag: &BytesStart) {
        match (tag.name().as_ref(), self.pages.last_mut()) {
            (name, _) if is_an_aside(name) => self.asides += 1,
            _ if self.asides > 0 => {}
            ("style:style", _) => self.style = attribute(tag, "name").unwrap_or_default(),
            ("style:table-properties", _) if attribute(tag, "display") == Some(false) => {
                self.hiding_styles.push(self.style.clone());
            }
            ("table:table", _) => {
                let is_hidden = attribute(tag, "style-name").is_some_and(|style| self.hiding_styles.contains(&style));
                let name = attribute(tag, "name").unwrap_or_default();
                self.pages.push(Page { name, is_hidden, ..Page::default() });
                (self.columns_declared, self.rows_done) = (0, 0);
            }
            ("table:table-column", Some(page)) => {
                let first = self.columns_declared;
                self.columns_declared += count(tag, "number-columns-repeated");
                if is_hidden(tag) {
                    page.hide_columns(first..=self.columns_declared - 1);
                }
            }
            ("table:table-row", Some(page)) => {
                self.rows = count(tag, "number-rows-repeated");
                page.hidden_rows.extend(is_hidden(tag).then_some(self.rows_done + 1..=self.rows_done + self.rows));
            }
            ("table:table-cell" | "table:covered-table-cell", _) => self.runs.push(Run {
                text: String::new(),
                number: attribute(tag, "value"),
                columns: count(tag, "number-columns-repeated"),
                merged_rows: count(tag, "number-rows-spanned"),
            }),
            ("text:p", _) => {
                self.is_in_text = true;
                self.write("\n");
            }
            ("text:line-break", _) => self.write("\n"),
            ("text:s" | "text:tab", _) => self.write(" "),
            _ => {}
        }
    }

    fn end_row(&mut self) -> Result<(), Refusal> {
        let Some(page) = self.pages.last_mut() else { return Ok(()) };
        let (first, mut column) = (self.rows_done + 1, 0);
        for run in self.runs.drain(..) {
            let text = run.number.filter(|_| run.text.is_empty()).map_or(run.text, |number| number.to_string());
            let cell = Cell { number: run.number, ..Cell::of(&text) };
            for row in (first..first + self.rows).take_while(|_| !cell.text.is_empty()) {
                (column..column + run.columns).try_for_each(|column| page.put(row, column, cell.clone()))?;
            }
            page.merged.extend((run.merged_rows > 1).then_some((column, first..=first + run.merged_rows - 1)));
            column += run.columns;
        }
        self.rows_done += self.rows;
        Ok(())
    }

    fn meet(&mut self, event: Event) -> Result<(), Refusal> {
        match event {
            Event::Start(tag) => self.start(&tag),
            Event::End(tag) => match tag.name().as_ref() {
                name if is_an_aside(name) => self.asides -= 1,
                "text:p" if self.asides == 0 => self.is_in_text = false,
                "table:table-row" if self.asides == 0 => self.end_row()?,
                _ => {}
            },
            Event::Text(text) => self.write(&text.xml10_content()),
            Event::GeneralRef(entity) => {
                let written = format!("&{};", entity.xml10_content());
                self.write(&quick_xml::escape::unescape(&written).unwrap_or_default());
            }
            _ => {}
        }
        Ok(())
    }
}

pub fn read(package: &mut Package) -> Result<Vec<Page>, Refusal> {
    let mut reader = Reader::default();
    package.walk(CONTENT, |event| reader.meet(event))?;
    Ok(reader.pages)
}
