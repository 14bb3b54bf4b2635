//! Real distances as a scenario gives them: a link's length, a place's latitude and longitude, and a map's scale.

use std::num::NonZeroU32;

use galloper_view::{Lattice, LengthUnit, Link, Metres, Place, Scale};

use crate::node::{Node, Table};

/// In kilometres or in miles.
pub const LENGTHS: std::ops::RangeInclusive<f64> = 0.01..=20_000.0;

pub fn metres(figure: f64, unit: LengthUnit) -> Metres {
    Metres((figure * f64::from(unit.millimetres()) / 1_000.0).round() as u32)
}

/// The `km` or the `miles` of a table. With neither, as when a box in the editor is emptied, there is no length.
fn length(table: &Table) -> Option<(Metres, LengthUnit)> {
    let given: Vec<_> = LengthUnit::ALL.into_iter().filter_map(|unit| Some((table.get(unit.word())?, unit))).collect();
    if given.len() > 1 {
        table.fault("This has both `km` and `miles`; keep one.");
    }
    let &(node, unit) = given.first()?;
    let figure = node.decode().ok().filter(|figure| LENGTHS.contains(figure));
    let (least, most) = LENGTHS.into_inner();
    let figure = figure.or_else(|| node.refuse(&format!("A length is a number from {least} to {most}, such as 3.5.")));
    Some((metres(figure?, unit), unit))
}

pub fn of_link(node: Node) -> Option<(Metres, LengthUnit)> {
    length(&node.table(&["km", "miles"])?)
}

pub fn on_the_globe([latitude, longitude]: [f64; 2]) -> [i32; 3] {
    let ((up, out), (east, front)) = (latitude.to_radians().sin_cos(), longitude.to_radians().sin_cos());
    [out * front, out * east, up].map(|share| (share * f64::from(Place::EARTH_RADIUS)).round() as i32)
}

pub fn degrees(node: Node) -> Option<[i32; 3]> {
    match node.decode::<Vec<f64>>().as_deref() {
        Ok(&[north, east]) if north.abs() <= 90.0 && east.abs() <= 180.0 => Some(on_the_globe([north, east])),
        _ => {
            node.refuse("Give the latitude and then the longitude, like [50.85, 4.35], with a minus for south or west.")
        }
    }
}

/// On a grid it is that of one square.
fn written(node: Node, is_grid: bool) -> Option<Scale> {
    let table = node.table(if is_grid { &["km", "miles"] } else { &["km", "miles", "per"] })?;
    let per = table.get("per").map_or(Some(Lattice::PITCH.into()), |per| per.whole(1..=1_000_000));
    let (ground, unit) = length(&table)?;
    Some(Scale { ground, per: NonZeroU32::new(per? as u32)?, unit })
}

/// What fits the distances that are known: those over the globe, or else the lengths of links.
fn implied(places: &[Place], links: &[Link], unit: LengthUnit) -> Option<Scale> {
    let fitting = |known: Vec<([&Place; 2], Metres)>| {
        let apart = |[a, b]: [&Place; 2]| {
            (f64::from(a.at[0]) - f64::from(b.at[0])).hypot(f64::from(a.at[1]) - f64::from(b.at[1]))
        };
        let sheet: f64 = known.iter().map(|&(ends, _)| apart(ends)).sum();
        let ground: f64 = known.iter().map(|(_, length)| f64::from(length.0)).sum();
        let per = NonZeroU32::new(1_000).filter(|_| sheet > 0.0 && ground > 0.0)?;
        Some(Scale { ground: Metres((ground * f64::from(per.get()) / sheet).ceil() as u32), per, unit })
    };
    let fixed: Vec<&Place> = places.iter().filter(|place| place.on_the_globe.is_some()).collect();
    let pairs = fixed.windows(2).filter_map(|pair| Some(([pair[0], pair[1]], pair[0].over_the_globe(pair[1])?)));
    let measured = links.iter().filter_map(|link| Some((link.ends.map(|end| &places[end.index()]), link.length?)));
    fitting(pairs.collect()).or_else(|| fitting(measured.collect()))
}

/// `unit` is what the links' lengths are in.
pub fn scale(map: &Table, places: &[Place], links: &[Link], unit: Option<LengthUnit>) -> Option<Scale> {
    let chosen =
        map.get("distances").and_then(|node| node.choice("measure", &LengthUnit::ALL.map(|it| (it.word(), it))));
    let written = map.get("scale").and_then(|node| written(node, map.get("terrain").is_some()));
    let scale = written.or_else(|| implied(places, links, unit.unwrap_or_default()))?;
    Some(Scale { unit: chosen.unwrap_or(scale.unit), ..scale })
}
