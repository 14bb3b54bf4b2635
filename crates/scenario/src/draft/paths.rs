//! Finds things in a draft by their keys, their indices and their names.

use galloper_view::names;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Segment {
    Index(usize),
    Key(String),
}

/// A path into a draft, from keys and indices.
#[macro_export]
macro_rules! path {
    ($($step:expr),*) => { [$($crate::draft::Segment::from($step)),*] };
}

impl From<usize> for Segment {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl From<&str> for Segment {
    fn from(key: &str) -> Self {
        Self::Key(key.into())
    }
}

/// What to set, with null for a removal.
pub type Changes = Vec<(Vec<Segment>, Value)>;

/// The items of what may be a list.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// What something is called, whether it is written as a table or as its name alone.
pub fn name_of(item: &Value) -> &str {
    item.as_str().or(item["name"].as_str()).unwrap_or_default()
}

pub fn index_of(list: &Value, name: &str) -> Option<usize> {
    let wanted = names::fold(name);
    items(list).iter().position(|item| names::fold(name_of(item)) == wanted)
}

/// Everything at a pattern of steps, with its path.
pub fn find<'a>(whole: &'a Value, pattern: &str) -> Vec<(Vec<Segment>, &'a Value)> {
    let children = |value: &'a Value| -> Vec<(Segment, &'a Value)> {
        match value {
            Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.into(), item)).collect(),
            Value::Object(entries) => entries.iter().map(|(key, item)| (key.as_str().into(), item)).collect(),
            _ => Vec::new(),
        }
    };
    pattern.split(' ').filter(|&word| word != "!").fold(vec![(Vec::new(), whole)], |found, word| {
        let wanted = word.parse().map_or(word.into(), Segment::Index);
        let onward = |(path, value): (Vec<Segment>, &'a Value)| {
            let fitting = children(value).into_iter().filter(|(step, _)| word == "*" || *step == wanted);
            fitting.map(|(step, child)| ([&path[..], &[step]].concat(), child)).collect::<Vec<_>>()
        };
        found.into_iter().flat_map(onward).collect()
    })
}
