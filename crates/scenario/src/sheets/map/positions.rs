//! Where a table's places lie on the sheet, with north at the top.

use galloper_view::{Refusal, refuse};
use serde_json::Value;

use super::PlaceIndex;
use crate::sheets::cells::{Cell, Row};
use crate::sheets::{Column, Reading, Sheet, figures, is_among, words};

/// Positions are whole numbers, so a map in degrees or in a few inches is enlarged to this size.
const ENLARGED: f64 = 10_000.0;
const ROOMY: std::ops::RangeInclusive<f64> = 200.0..=500_000.0;
/// A survey's metres begin far from nought, and a drawing's units do not.
const FAR_OFF: f64 = 20_000.0;

pub type Spot = [f64; 2];

/// How a table gives its positions.
pub enum Axes {
    Square(usize),
    Degrees([usize; 2]),
    /// Latitude and then longitude in one cell, as an atlas or a map on the web gives them.
    Coordinates(usize),
    Plane {
        columns: [usize; 2],
        has_decimal_commas: Option<bool>,
    },
}

impl Axes {
    pub fn of(sheet: &Sheet, places: &PlaceIndex) -> Result<Self, Refusal> {
        if let Some(square) = sheet.column(Column::Square).filter(|_| places.is_grid()) {
            return Ok(Self::Square(square));
        }
        if sheet.column(Column::X).is_none() && sheet.column(Column::Longitude).is_some() {
            return Ok(Self::Degrees([sheet.need(Column::Longitude)?, sheet.need(Column::Latitude)?]));
        }
        if let Some(both) = sheet.column(Column::Coordinates).filter(|_| sheet.column(Column::X).is_none()) {
            return Ok(Self::Coordinates(both));
        }
        let north = sheet.column(Column::Northing).or(sheet.column(Column::Latitude));
        let columns = [sheet.need(Column::X)?, sheet.need(Column::Y).or_else(|refusal| north.ok_or(refusal))?];
        let cells = sheet.body().flat_map(|row| columns.map(|axis| row.cell(axis))).flatten();
        Ok(Self::Plane { columns, has_decimal_commas: figures::has_decimal_commas(cells) })
    }

    pub fn read(&self, sheet: &Sheet, row: &Row, places: &PlaceIndex) -> Result<Spot, Refusal> {
        let cell = |index: usize| match row.cell(index) {
            Some(cell) => Ok(cell),
            None => refuse!("\"{}\" is empty; give every place its position.", sheet.headings[index]),
        };
        match *self {
            Self::Square(index) => match places.position(&cell(index)?.text) {
                Some(position) => Ok(position.map(f64::from)),
                None => refuse!("\"{}\" is not the number of a square on this map.", row.text(index)),
            },
            Self::Degrees([x, y]) => Ok([figures::degrees(cell(x)?, 180.0)?, figures::degrees(cell(y)?, 90.0)?]),
            Self::Coordinates(index) => match halves(&cell(index)?.text) {
                Some((y, x)) => Ok([figures::degrees(&Cell::of(x), 180.0)?, figures::degrees(&Cell::of(y), 90.0)?]),
                None => refuse!(
                    "\"{}\" is not a latitude and a longitude, such as 48.2, 16.4; give x and y a column each.",
                    row.text(index)
                ),
            },
            Self::Plane { columns: [x, y], has_decimal_commas: commas } => {
                Ok([figures::decimal(cell(x)?, commas)?, figures::decimal(cell(y)?, commas)?])
            }
        }
    }
}

/// Parts "38.72, -9.14" or "48°12′N 16°22′E". Whole numbers are more likely a drawing's x and y.
fn halves(text: &str) -> Option<(&str, &str)> {
    let after_the_letter = text.find(['N', 'S']).filter(|&at| at > 0).map(|at| text.split_at(at + 1));
    let (latitude, longitude) =
        after_the_letter.or_else(|| [";", ", ", ",", " "].iter().find_map(|it| text.split_once(it)))?;
    let is_in_degrees = [latitude, longitude].iter().any(|half| half.contains(['.', ',', '°', 'N', 'S']));
    (is_in_degrees && !latitude.contains(['E', 'W'])).then(|| (latitude, longitude.trim_start_matches([',', ';', ' '])))
}

/// The least and the most on each axis.
fn bounds(spots: &[Spot]) -> [Spot; 2] {
    [f64::min, f64::max].map(|pick| [0, 1].map(|axis| spots.iter().map(|spot| spot[axis]).reduce(pick).unwrap_or(0.0)))
}

/// Degrees have fractions, and lie away from the corner at which a drawing's inches begin.
fn look_like_degrees(spots: &[Spot]) -> bool {
    let [least, most] = bounds(spots);
    let is_away = least[1] > (most[1] - least[1]).max(10.0) || least[0] < 0.0 || least[1] < 0.0;
    is_away
        && spots.iter().all(|spot| spot[0].abs() <= 180.0 && spot[1].abs() <= 90.0)
        && spots.iter().flatten().any(|figure| figure.fract() != 0.0)
}

/// Whether every place that is called north has a greater y than every one that is called south.
fn names_say_up(names: &[&str], spots: &[Spot]) -> bool {
    let called = |list| {
        let is_so = move |name: &str| words(name).iter().any(|word| is_among(word, list));
        names.iter().zip(spots).filter(move |(name, _)| is_so(name)).map(|(_, spot)| spot[1])
    };
    let (north, south) = (called("north northern").reduce(f64::min), called("south southern").reduce(f64::max));
    north.zip(south).is_some_and(|(north, south)| north > south)
}

/// Brings `spots` into the map's units. With `is_fixed`, it has something on it already that x and y are taken to fit.
/// Says whether they were longitudes and latitudes.
pub fn lay_out(
    sheet: &Sheet,
    axes: &Axes,
    (names, spots): (&[&str], &mut [Spot]),
    (map, is_fixed): (&Value, bool),
    reading: &mut Reading,
) -> bool {
    let is_grid = !map["terrain"].is_null();
    let (is_globe, why_north) = match axes {
        Axes::Square(_) => return false,
        Axes::Degrees(_) | Axes::Coordinates(_) => (true, Some("it is latitude")),
        Axes::Plane { columns, .. } if sheet.columns[columns[1]] != Column::Y => (false, Some("it is headed so")),
        _ if is_grid => (false, None),
        _ if look_like_degrees(spots) => (true, Some("the figures look like degrees")),
        _ if is_fixed => (false, None),
        _ if bounds(spots)[0][1] > FAR_OFF => (false, Some("the figures look like a survey's")),
        _ => (false, names_say_up(names, spots).then_some("the names of the places say so")),
    };
    let runs_north = why_north.is_some() != sheet.corrections.turn_over;
    reading.notes.push(format!(
        "The {} figure of a position is taken to run {}, as {}.",
        if matches!(axes, Axes::Coordinates(_)) { "first" } else { "second" },
        if runs_north { "up the map" } else { "down the map" },
        if sheet.corrections.turn_over { "you have turned it over" } else { why_north.unwrap_or("on a picture") }
    ));
    if is_globe {
        let narrowing = (spots.iter().map(|spot| spot[1]).sum::<f64>() / spots.len() as f64).to_radians().cos();
        spots.iter_mut().for_each(|spot| spot[0] *= narrowing);
    }
    let picture = serde_json::from_value::<[Spot; 2]>(map["picture"]["corners"].clone()).ok();
    let [least, most] = bounds(spots);
    let extent = (most[0] - least[0]).max(most[1] - least[1]);
    let is_off_the_picture =
        |[from, to]: &[Spot; 2]| (0..2).any(|axis| least[axis] > to[axis] || most[axis] < from[axis]);
    let spread_over = picture.filter(|corners| extent > 0.0 && (is_globe || is_off_the_picture(corners)));
    if runs_north {
        let [top, bottom] = picture.filter(|_| spread_over.is_none() && !is_grid).unwrap_or([least, most]);
        spots.iter_mut().for_each(|spot| spot[1] = top[1] + bottom[1] - spot[1]);
    }
    if let Some([from, to]) = spread_over {
        reading.notes.push("The places are spread over the picture, which is not in their units; drag them to their own spots in the editor.".into());
        let scale =
            (0..2).map(|axis| (to[axis] - from[axis]) * 0.8 / (most[axis] - least[axis])).fold(f64::INFINITY, f64::min);
        for spot in spots {
            *spot = [0, 1]
                .map(|axis| (from[axis] + to[axis]) / 2.0 + (spot[axis] - (least[axis] + most[axis]) / 2.0) * scale);
        }
    } else if extent > 0.0
        && (is_globe || !(is_fixed || (ROOMY.contains(&extent) && most[0].max(most[1]) <= *ROOMY.end())))
    {
        reading.notes.push(format!(
            "The positions are scaled to a sheet {ENLARGED} across{}.",
            if is_fixed { ", so they may not line up with what is on the map already" } else { "" }
        ));
        spots.iter_mut().for_each(|spot| *spot = [0, 1].map(|axis| (spot[axis] - least[axis]) * ENLARGED / extent));
    }
    is_globe && !is_grid && (runs_north || !matches!(axes, Axes::Plane { .. }))
}
