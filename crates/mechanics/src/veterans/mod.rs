//! What their battles make of units.

pub mod honours;
pub mod scars;

use crate::prelude::*;

/// What is wrong with a table of honours or of scars.
fn faults(table: &[Distinction]) -> Vec<String> {
    let is_amiss = |&(index, it): &(usize, &Distinction)| {
        names::tidy(&it.name).is_err() || table[..index].iter().any(|earlier| earlier.is_called(&it.name))
    };
    let amiss = table.iter().enumerate().filter(is_amiss);
    let faults = amiss.map(|(_, it)| format!("\"{}\" needs a name of its own, with no colon in it", it.name));
    faults.chain((!(1..=100).contains(&table.len())).then(|| "its `table` has from 1 to 100 rows".into())).collect()
}

/// Such as "Steadfast (it holds); Keen (it hits)".
fn in_words(table: &[Distinction]) -> String {
    table.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}
