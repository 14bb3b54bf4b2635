//! The real distances of a draft's map, as far as they can be told before it is sound.

use galloper_view::{Lattice, LengthUnit, Metres, Place};
use serde_json::{Value, json};

use super::items;
use crate::map::lengths::{metres, on_the_globe};

/// A length as a scenario writes it, to a thousandth.
pub fn written(figure: f64, unit: LengthUnit) -> Value {
    let figure = (figure * 1_000.0).round() / 1_000.0;
    json!({unit.word(): if figure.fract() == 0.0 { json!(figure as i64) } else { json!(figure) }})
}

/// That of a link's `{ km = 16 }`, or of a scale.
pub fn length(table: &Value) -> Option<(Metres, LengthUnit)> {
    LengthUnit::ALL.into_iter().find_map(|unit| Some((metres(table[unit.word()].as_f64()?, unit), unit)))
}

pub fn of_link(link: &Value) -> Option<(Metres, LengthUnit)> {
    items(link).iter().find_map(length)
}

/// What the map's distances are told in.
pub fn unit(map: &Value) -> LengthUnit {
    let chosen = LengthUnit::ALL.into_iter().find(|unit| map["distances"] == unit.word());
    let used = || length(&map["scale"]).or_else(|| items(&map["links"]).iter().find_map(of_link));
    chosen.or_else(|| Some(used()?.1)).unwrap_or_default()
}

/// Between two of its places, by their latitudes and longitudes or by its scale.
pub fn straight_line(map: &Value, places: [&Value; 2]) -> Option<Metres> {
    let pairs =
        |key: &str| places.map(|place| place[key][0].as_f64().zip(place[key][1].as_f64()).map(<[f64; 2]>::from));
    let [a, b] = pairs("degrees").map(|degrees| Place { on_the_globe: degrees.map(on_the_globe), ..Place::default() });
    a.over_the_globe(&b).or_else(|| {
        let ([Some(a), Some(b)], Some((ground, _))) = (pairs("at"), length(&map["scale"])) else { return None };
        let per = map["scale"]["per"].as_f64().unwrap_or(Lattice::PITCH.into());
        Some(Metres(((a[0] - b[0]).hypot(a[1] - b[1]) * f64::from(ground.0) / per).round() as u32))
    })
}
