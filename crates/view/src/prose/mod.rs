//! Puts lists and numbers into words.

mod orders;

pub use orders::*;

use crate::Name;

fn list<S: AsRef<str>>(items: impl IntoIterator<Item = S>, last: &str) -> String {
    let items: Vec<S> = items.into_iter().collect();
    let words: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match words.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// "A, B and C".
pub fn and<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    list(items, "and")
}

/// "A, B or C", cut short if there are very many.
pub fn some<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    const SHOWN: usize = 12;
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().into()).collect();
    if items.len() > SHOWN + 1 {
        let more = items.split_off(SHOWN).len();
        items.push(format!("{more} more"));
    }
    list(items, "or")
}

/// "1 day", "2 days".
pub fn count(number: impl Into<i64>, one: &str, many: &str) -> String {
    let number = number.into();
    format!("{number} {}", if number == 1 { one } else { many })
}

/// A share to the nearest percent. Only none is 0, and only all is 100.
pub fn percent(part: i64, whole: i64) -> i64 {
    let nearest = (200 * part + whole) / (2 * whole).max(1);
    if 0 < part && part < whole { nearest.clamp(1, 99) } else { nearest }
}

/// "1st", "12th", "23rd".
pub fn ordinal(number: u32) -> String {
    let ending = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    number.to_string() + ending
}

/// "1st Heavy Infantry", "2nd Heavy Infantry" and so on.
pub fn numbered(kind: &str) -> impl Iterator<Item = Name> {
    let kind = kind.split(' ').map(capitalised).collect::<Vec<_>>().join(" ");
    (1..).map(move |number| [ordinal(number).as_str(), " ", &kind].into_iter().collect())
}

/// "second", or from the sixth on "6th".
pub fn nth(number: u32) -> String {
    let words = ["first", "second", "third", "fourth", "fifth"];
    words.get((number as usize).wrapping_sub(1)).map_or_else(|| ordinal(number), |&word| word.into())
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
