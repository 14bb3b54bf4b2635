//! The shape of stored documents: the fields that they have, what kind of value is in each, and what the reader makes of
//! a field that is missing or has an unknown word in it.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::documents::Document;

/// The first value of its kind that was met in some field.
pub struct Sample<'a> {
    document: &'a Document,
    /// The JSON pointers of the object that has the field, and of the value, which may be inside lists.
    owner: String,
    pointer: String,
    key: &'a str,
}

/// A field is known by its key and that of its owner, so that a force is the same wherever it turns up.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Field<'a> {
    pub owner: &'a str,
    pub key: &'a str,
    /// How many lists the value is inside.
    pub depth: usize,
    pub kind: &'static str,
}

pub type Samples<'a> = BTreeMap<Field<'a>, Sample<'a>>;

pub fn samples<'a>(documents: impl IntoIterator<Item = &'a Document>) -> Samples<'a> {
    let mut samples = Samples::new();
    for document in documents {
        let mut walk = Walk { document, samples: &mut samples, path: Vec::new() };
        walk.visit(&document.value, "", document.kind, 0);
    }
    samples
}

enum Turning<'a> {
    Key(&'a str),
    Index(usize),
}

struct Walk<'a, 'b> {
    document: &'a Document,
    samples: &'b mut Samples<'a>,
    path: Vec<Turning<'a>>,
}

fn pointer(path: &[Turning]) -> String {
    let turning = |turning: &Turning| match turning {
        Turning::Key(key) => format!("/{key}"),
        Turning::Index(index) => format!("/{index}"),
    };
    path.iter().map(turning).collect()
}

impl<'a> Walk<'a, '_> {
    fn visit(&mut self, value: &'a Value, owner: &'a str, key: &'a str, depth: usize) {
        let kind = match value {
            Value::Null => "null",
            Value::Bool(_) => "flag",
            Value::Number(_) => "number",
            Value::String(_) => "text",
            Value::Array(_) => "list",
            Value::Object(_) => "object",
        };
        self.samples.entry(Field { owner, key, depth, kind }).or_insert_with(|| Sample {
            document: self.document,
            owner: pointer(&self.path[..self.path.len().saturating_sub(depth + 1)]),
            pointer: pointer(&self.path),
            key,
        });
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            self.path.push(Turning::Index(index));
            self.visit(item, owner, key, depth + 1);
            self.path.pop();
        }
        for (own_key, item) in value.as_object().into_iter().flatten() {
            self.path.push(Turning::Key(own_key));
            self.visit(item, key, own_key, 0);
            self.path.pop();
        }
    }
}

/// What the reader does when a field is taken out.
#[derive(Clone, Debug, PartialEq)]
pub enum IfMissing {
    Refuses,
    /// It is one of several choices, or an entry in a table, or it can be null, or it is left out whenever it is empty.
    MeansNothing,
    MakesUp(Value),
}

impl Sample<'_> {
    fn read_with(&self, pointer: &str, change: impl FnOnce(&mut Value)) -> Option<Result<String, String>> {
        let (reader, mut changed) = (self.document.reader?, self.document.value.clone());
        change(changed.pointer_mut(pointer).unwrap());
        Some(reader(&changed.to_string()))
    }

    pub fn if_missing(&self) -> IfMissing {
        let take_out = |owner: &mut Value| drop(owner.as_object_mut().map(|fields| fields.remove(self.key)));
        let again = match self.read_with(&self.owner, take_out).filter(|_| !self.pointer.is_empty()) {
            Some(Err(error)) if !error.starts_with("missing field") => return IfMissing::MeansNothing,
            None | Some(Err(_)) => return IfMissing::Refuses,
            Some(Ok(again)) => again,
        };
        let is_as_null = || self.read_with(&self.pointer, |value| *value = Value::Null) == Some(Ok(again.clone()));
        match again.parse::<Value>().unwrap().pointer(&self.pointer) {
            Some(value) if !value.is_null() && !is_as_null() => IfMissing::MakesUp(value.clone()),
            _ => IfMissing::MeansNothing,
        }
    }

    /// If the value is one of several choices, all of them, whether or not play has met them.
    pub fn choices(&self) -> Vec<String> {
        let unknown = match self.document.value.pointer(&self.pointer).unwrap() {
            Value::String(_) => json!("?"),
            Value::Object(fields) if fields.len() == 1 => json!({ "?": null }),
            _ => return Vec::new(),
        };
        let error = self.read_with(&self.pointer, |value| *value = unknown).and_then(Result::err).unwrap_or_default();
        let expected = error.strip_prefix("unknown variant `?`").unwrap_or_default();
        let mut choices: Vec<String> = expected.split('`').skip(1).step_by(2).map(Into::into).collect();
        choices.sort();
        choices
    }
}
