//! The lengths in a table of links, and how each is shown back.

use galloper_view::{LengthUnit, Metres, Refusal, names};
use serde_json::Value;

use crate::draft::distances;
use crate::sheets::cells::Row;
use crate::sheets::{Column, Reading, Sheet, figures, is_among};

pub struct Lengths {
    /// Each with the unit of a bare number in it, and whether it has decimal commas.
    columns: Vec<(usize, LengthUnit, Option<bool>)>,
    /// What a straight line is told in.
    unit: LengthUnit,
}

impl Lengths {
    pub fn of(sheet: &Sheet, map: &Value, reading: &mut Reading) -> Self {
        let column = |(column, headed): (Column, Option<LengthUnit>)| {
            let index = sheet.column(column).filter(|&index| !sheet.is_blank(index))?;
            let cells = || sheet.body().filter_map(|row| row.cell(index));
            let mut units = cells()
                .filter(|cell| cell.text.contains(char::is_numeric))
                .map(|cell| figures::length_unit(figures::parts(&cell.text).1));
            let unit = headed
                .or(cells().find_map(|cell| figures::length_unit(figures::parts(&cell.text).1)))
                .unwrap_or(distances::unit(map));
            if headed.is_none() && units.any(|unit| unit.is_none()) {
                let (heading, unit) = (&sheet.headings[index], unit.word());
                reading.notes.push(format!("A bare number under \"{heading}\" is taken to be in {unit}. If it is not, say that the column holds km or miles."));
            }
            Some((index, unit, figures::has_decimal_commas(cells())))
        };
        let headed =
            [(Column::Km, Some(LengthUnit::Km)), (Column::Miles, Some(LengthUnit::Miles)), (Column::Length, None)];
        let columns = Vec::from_iter(headed.into_iter().filter_map(column));
        Self { unit: columns.first().map_or(distances::unit(map), |&(_, unit, _)| unit), columns }
    }

    pub fn are_given(&self) -> bool {
        !self.columns.is_empty()
    }

    /// As a scenario writes it.
    pub fn read(&self, row: &Row) -> Result<Option<Value>, Refusal> {
        let is_known = |text: &str| !names::fold(text).is_empty() && !is_among(&names::fold(text), "na none unknown");
        let cell = |&(index, unit, commas): &(usize, _, _)| {
            Some((row.shown(index).filter(|it| is_known(&it.text))?, unit, commas))
        };
        let Some((cell, unit, commas)) = self.columns.iter().find_map(cell) else { return Ok(None) };
        let (figure, own) = figures::length(cell, commas)?;
        Ok(Some(distances::written(figure, own.unwrap_or(unit))))
    }

    /// The words for a link's length, and any doubt about it.
    pub fn shown(&self, own: Option<&Value>, straight: Option<Metres>) -> (String, Option<String>) {
        match (own.and_then(distances::length), straight) {
            (Some((length, unit)), _) => {
                let line = straight.filter(|line| length.0 < line.0 / 10 * 9 || length.0 / 3 > line.0);
                let doubt = line.map(|line| format!("Is that right? The straight line is {}.", line.words(unit)));
                (format!(", {}", length.words(unit)), doubt)
            }
            (None, Some(line)) => (format!(", {} as the crow flies", line.words(self.unit)), None),
            (None, None) => {
                (String::new(), self.are_given().then(|| "It has no length, and is measured as it is drawn.".into()))
            }
        }
    }
}
