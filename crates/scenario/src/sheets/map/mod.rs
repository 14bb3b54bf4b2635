//! A map's places, and its links, from a table of each or from one of both.

mod lengths;
pub mod links;
pub mod places;
mod positions;

use std::collections::BTreeMap;

use galloper_view::{Numbering, Refusal, names};
use serde_json::Value;

use crate::draft::{items, name_of};
use crate::sheets::{is_among, words};

const OTHER_WORDS: [(&str, &str); 6] = [
    ("railway", "rail"),
    ("railroad", "rail"),
    ("path", "track"),
    ("trail", "track"),
    ("highway", "road"),
    ("fort", "fortress"),
];

const SORTS: &str = "major minor main good poor bad paved dirt post high mountain forest country secondary large small \
    stone wooden pontoon market capital";

fn word<'a, T>(what: &str, written: &str, known: &[(&'a str, T)]) -> Result<&'a str, Refusal> {
    let find = |written: &str| {
        let other = OTHER_WORDS.iter().find(|(other, _)| *other == names::fold(written));
        let usual = other.map_or(written, |(_, usual)| usual);
        names::find(what, usual, known.iter().map(|&(word, _)| (word, word)))
    };
    // A "minor road" is a road, but "no road" is none and "road and rail" is two.
    find(written).or_else(|refusal| match &words(written)[..] {
        [sort, kind] if is_among(sort, SORTS) => find(kind).map_err(|_| refusal),
        _ => Err(refusal),
    })
}

fn indices(list: &Value) -> BTreeMap<String, usize> {
    items(list).iter().enumerate().map(|(index, place)| (names::fold(name_of(place)), index)).collect()
}

/// A spreadsheet drops the noughts from the front of a number, and may add ".0".
fn key(written: &str) -> String {
    written.trim_end_matches(".0").parse::<u64>().map_or_else(|_| names::fold(written), |number| number.to_string())
}

/// The places of a draft's map, by all that a table may call them.
pub struct PlaceIndex<'a> {
    map: &'a Value,
    by_name: BTreeMap<String, &'a str>,
    by_id: BTreeMap<String, &'a str>,
}

impl<'a> PlaceIndex<'a> {
    pub fn of(map: &'a Value) -> Self {
        let places = || items(&map["places"]).iter();
        let called = |place: &'a Value| {
            items(&place["aliases"]).iter().chain([place]).map(move |name| (key(name_of(name)), name_of(place)))
        };
        let by_id = places().filter_map(|place| Some((key(place["id"].as_str()?), name_of(place)))).collect();
        Self { map, by_name: places().flat_map(called).collect(), by_id }
    }

    pub fn is_grid(&self) -> bool {
        !self.map["terrain"].is_null()
    }

    pub fn is_empty(&self) -> bool {
        self.by_name.is_empty()
    }

    fn is_an_id(&self, asked: &str) -> bool {
        self.by_id.contains_key(&key(asked))
    }

    /// Where one place's name is another's id, `ids_first` settles it.
    pub fn find(&self, asked: &str, ids_first: bool) -> Result<&'a str, Refusal> {
        let [name, id] = [&self.by_name, &self.by_id].map(|places| places.get(&key(asked)).copied());
        let found = if ids_first { id.or(name) } else { name.or(id) };
        found.ok_or_else(|| {
            let near = names::nearest(asked, self.by_name.values().copied());
            let mend = near.map_or(".".into(), |near| format!("; did you mean {near}?"));
            Refusal(format!("there is no place called \"{asked}\"{mend}"))
        })
    }

    /// The name of a grid's north-west square.
    fn first_square(&self) -> Option<&'a str> {
        let rows = self.map["terrain"].as_str()?.lines().map(|row| row.split_whitespace().flat_map(str::chars).count());
        let size = rows.clone().filter(|&width| width > 0).count().max(rows.max().unwrap_or(0));
        Some(self.map["first_square"].as_str().unwrap_or(if size > 99 { "001001" } else { "0101" }))
    }

    /// A square's number, with the noughts put back that a spreadsheet has dropped.
    pub fn square(&self, written: &str) -> Option<String> {
        let first = self.first_square().filter(|first| first.bytes().all(|digit| digit.is_ascii_digit()))?;
        Some(format!("{:01$}", key(written).parse::<u32>().ok()?, first.len()))
    }

    /// The column and row of a square, from 1.
    fn position(&self, written: &str) -> Option<[i32; 2]> {
        let numbering = Numbering::from_first(self.first_square()?, self.map["row_first"] == true)?;
        Some(numbering.position(&names::fold(&self.square(written).unwrap_or(written.into())))?.map(|it| it + 1))
    }
}
