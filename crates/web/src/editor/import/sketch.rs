//! A plain drawing of a map that need not be sound yet, to show which way up it would come in.

use std::collections::BTreeMap;

use galloper_scenario::draft::{items, name_of};
use galloper_view::names::fold;
use maud::{Markup, html};
use serde_json::Value;

const SIZE: f64 = 360.0;
const MARGIN: [f64; 2] = [60.0, 26.0];

pub fn map(map: &Value) -> Markup {
    let spot = |place: &Value| Some([place["at"][0].as_f64()?, place["at"][1].as_f64()?]);
    let places: Vec<(&str, [f64; 2])> =
        items(&map["places"]).iter().filter_map(|it| Some((name_of(it), spot(it)?))).collect();
    let [least, most] = [f64::min, f64::max]
        .map(|pick| [0, 1].map(|axis| places.iter().map(|it| it.1[axis]).reduce(pick).unwrap_or(0.0)));
    let scale = SIZE / (most[0] - least[0]).max(most[1] - least[1]).max(1.0);
    let on_the_page = |at: [f64; 2]| [0, 1].map(|axis| ((at[axis] - least[axis]) * scale + MARGIN[axis]).round());
    let spots: BTreeMap<String, [f64; 2]> = places.iter().map(|&(name, at)| (fold(name), on_the_page(at))).collect();
    let ends = |link: &Value| spots.get(&fold(name_of(&link[0]))).zip(spots.get(&fold(name_of(&link[1]))));
    let mut labels = Vec::<(&str, [f64; 2])>::new();
    for &(name, at) in &places {
        let [x, y] = on_the_page(at);
        let is_clear = |(other, [across, down]): &(&str, [f64; 2])| {
            (across - x).abs() > (name.len() + other.len()) as f64 * 3.5 || (down - y).abs() > 15.0
        };
        labels.extend(labels.iter().all(is_clear).then_some((name, [x, y])));
    }
    let [width, height] = on_the_page(most);
    html! {
        svg.sketch role="img" aria-label="The map as it would come in" viewBox={ "0 0 " (width + MARGIN[0]) " " (height + MARGIN[1]) } {
            @for ([x1, y1], [x2, y2]) in items(&map["links"]).iter().filter_map(ends) { line x1=(x1) y1=(y1) x2=(x2) y2=(y2) {} }
            @for [x, y] in spots.values() { circle cx=(x) cy=(y) r="3.5" {} }
            @for (name, [x, y]) in labels { text x=(x) y=(y - 8.0) { (name) } }
        }
    }
}
