//! Walks a TOML document, noting each fault and going on, so that one reading finds them all.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use galloper_view::{Name, Refusal, names, prose};
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use crate::draft::Segment;
use crate::{Fault, Faults};

/// Past this the file is most likely not a scenario at all.
const MOST_FAULTS: usize = 200;

pub struct Source<'a> {
    file: &'a str,
    text: &'a str,
    faults: RefCell<Vec<Fault>>,
    document: &'a DeTable<'a>,
    /// The path of what begins at each offset, which is wanted only once there is a fault.
    paths: OnceCell<BTreeMap<usize, Vec<Segment>>>,
}

fn note_paths(value: &Spanned<DeValue>, path: Vec<Segment>, paths: &mut BTreeMap<usize, Vec<Segment>>) {
    for (index, item) in value.get_ref().as_array().into_iter().flat_map(|items| items.iter().enumerate()) {
        note_paths(item, [&path[..], &[index.into()]].concat(), paths);
    }
    value.get_ref().as_table().into_iter().for_each(|table| note_keys(table, &path, paths));
    paths.entry(value.span().start).or_insert(path);
}

fn note_keys(table: &DeTable, path: &[Segment], paths: &mut BTreeMap<usize, Vec<Segment>>) {
    for (key, value) in table {
        let path = [path, &[key.get_ref().as_ref().into()]].concat();
        note_paths(value, path.clone(), paths);
        paths.entry(key.span().start).or_insert(path);
    }
}

impl<'a> Source<'a> {
    pub fn new(file: &'a str, text: &'a str, document: &'a DeTable<'a>) -> Self {
        Self { file, text, faults: RefCell::default(), document, paths: OnceCell::new() }
    }

    fn path_at(&self, offset: usize) -> Vec<Segment> {
        let paths = self.paths.get_or_init(|| {
            let mut paths = BTreeMap::new();
            note_keys(self.document, &[], &mut paths);
            paths
        });
        paths.range(..=offset).next_back().filter(|_| offset > 0).map(|(_, path)| path.clone()).unwrap_or_default()
    }

    pub fn is_sound(&self) -> bool {
        self.faults.borrow().is_empty()
    }

    pub fn fault(&self, offset: usize, message: String) {
        self.fault_about(offset, self.path_at(offset), message);
    }

    /// For a fault in something that the file does not have.
    fn fault_about(&self, offset: usize, path: Vec<Segment>, message: String) {
        if self.faults.borrow().len() >= MOST_FAULTS {
            return;
        }
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let excerpt = self.text[start..].lines().next().unwrap_or_default().trim().chars().take(160).collect();
        let (line, column) = (before.matches('\n').count() + 1, before[start..].chars().count() + 1);
        self.faults.borrow_mut().push(Fault { file: self.file.into(), line, column, message, excerpt, path });
    }

    /// One slip upsets the parser for the rest of its line, so only the first on each is kept.
    pub fn syntax_fault(&self, error: &toml::de::Error) {
        self.fault(error.span().map_or(0, |span| span.start), String::new());
        let mut faults = self.faults.borrow_mut();
        if let Some(fault) = faults.last_mut().filter(|fault| fault.message.is_empty()) {
            let mend = if fault.excerpt.contains(['“', '”', '‘', '’']) {
                "change the curly quotes to straight ones"
            } else if fault.excerpt.starts_with("```") {
                "remove this line, which is Markdown"
            } else {
                "check the quotes, commas and brackets here and just before"
            };
            fault.message = format!("This is not TOML ({}); {mend}.", error.message());
        }
        faults.dedup_by_key(|fault| fault.line);
    }

    pub fn verdict<T>(&self, read: Option<T>) -> Result<T, Faults> {
        let mut faults = self.faults.take();
        faults.sort_by_key(|fault| (fault.line, fault.column));
        read.filter(|_| faults.is_empty()).ok_or(Faults(faults))
    }
}

/// A value, with the key that it stands under.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    source: &'a Source<'a>,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

pub struct Table<'a> {
    source: &'a Source<'a>,
    offset: usize,
    entries: &'a DeTable<'a>,
}

impl<'a> Table<'a> {
    pub fn root(source: &'a Source<'a>, entries: &'a DeTable<'a>, keys: &[&str]) -> Self {
        Self { source, offset: 0, entries }.knowing(keys)
    }

    fn knowing(self, keys: &[&str]) -> Self {
        for key in self.entries.keys().filter(|key| !keys.contains(&key.get_ref().as_ref())) {
            self.source.fault(key.span().start, unknown("key", key.get_ref(), keys));
        }
        self
    }

    /// Whether the file has no faults so far, so that a further one would not be a mere echo.
    pub fn is_sound(&self) -> bool {
        self.source.is_sound()
    }

    pub fn fault(&self, message: &str) {
        self.source.fault(self.offset, message.into());
    }

    /// Notes a fault in what is at `path`, on the line that comes closest to it.
    pub fn fault_at(&self, path: Vec<Segment>, nearest: Option<Node>, message: String) {
        self.source.fault_about(nearest.map_or(self.offset, |node| node.value.span().start), path, message);
    }

    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        let (key, value) = self.entries.iter().find(|(own, _)| own.get_ref() == key)?;
        Some(Node { source: self.source, key: key.get_ref(), value })
    }

    pub fn need(&self, key: &str, example: &str) -> Option<Node<'a>> {
        self.get(key).or_else(|| {
            let path = [self.source.path_at(self.offset), vec![key.into()]].concat();
            self.source.fault_about(self.offset, path, format!("`{key}` is missing; add it like this: {example}"));
            None
        })
    }

    /// The items of a list that may be left out.
    pub fn list(&self, key: &str) -> Vec<Node<'a>> {
        self.get(key).map(Node::list).unwrap_or_default()
    }
}

/// Says that `asked` is not among `known`, and what was probably meant.
pub fn unknown(what: &str, asked: &str, known: &[&str]) -> String {
    let mend = match names::nearest(asked, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("use {}.", prose::some(known.iter().map(|key| format!("`{key}`")))),
    };
    format!("There is no {what} `{asked}` here; {mend}")
}

impl<'a> Node<'a> {
    pub fn fault(self, message: &str) {
        self.source.fault(self.value.span().start, message.into());
    }

    /// Notes a fault at this byte of its text, or as near to that as any escapes in the text allow.
    pub fn fault_within(self, index: usize, message: &str) {
        let (span, text) = (self.value.span(), self.value.get_ref().as_str().unwrap_or_default());
        let start = self.source.text[span.clone()].find(text).unwrap_or(1);
        self.source.fault((span.start + start + index).min(span.end), message.into());
    }

    /// The entries of a table whose keys are the writer's own.
    pub fn entries(self) -> Vec<Self> {
        let table = self.value.get_ref().as_table().or_else(|| self.should_be("a table"));
        table.into_iter().flatten().map(|(key, value)| Self { key: key.get_ref(), value, ..self }).collect()
    }

    pub fn key(self) -> &'a str {
        self.key
    }

    /// Notes a fault, in place of a value.
    pub fn refuse<T>(self, message: &str) -> Option<T> {
        self.fault(message);
        None
    }

    /// Notes a refusal as a fault.
    pub fn check<T>(self, result: Result<T, Refusal>) -> Option<T> {
        result.map_err(|refusal| self.fault(&refusal.0)).ok()
    }

    fn should_be<T>(self, kind: &str) -> Option<T> {
        self.refuse(&format!("`{}` needs {kind} here.", self.key))
    }

    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    /// What is under `key`, if this is a table and has it.
    pub fn child(self, key: &str) -> Option<Self> {
        Table { source: self.source, offset: 0, entries: self.value.get_ref().as_table()? }.get(key)
    }

    pub fn table(self, keys: &[&str]) -> Option<Table<'a>> {
        let refuse = || self.should_be(&format!("a table, such as {{ {} = ... }},", keys[0]));
        let entries = self.value.get_ref().as_table().or_else(refuse)?;
        Some(Table { source: self.source, offset: self.value.span().start, entries }.knowing(keys))
    }

    pub fn list(self) -> Vec<Self> {
        let items = self.value.get_ref().as_array().or_else(|| self.should_be("a list in square brackets"));
        items.into_iter().flat_map(|items| items.iter()).map(|value| Self { value, ..self }).collect()
    }

    pub fn text(self) -> Option<&'a str> {
        self.value.get_ref().as_str().or_else(|| self.should_be("words in quotes"))
    }

    /// A name that can be written in an order.
    pub fn name(self) -> Option<Name> {
        self.check(names::tidy(self.text()?))
    }

    pub fn flag(self) -> Option<bool> {
        self.value.get_ref().as_bool().or_else(|| self.should_be("true or false"))
    }

    pub fn whole(self, range: RangeInclusive<i64>) -> Option<i64> {
        let number = self.decode().ok().filter(|number| range.contains(number));
        number.or_else(|| self.should_be(&format!("a whole number from {} to {}", range.start(), range.end())))
    }

    pub fn point(self) -> Option<[i32; 2]> {
        match self.decode::<Vec<f64>>().as_deref() {
            Ok(&[x, y]) if x.abs() <= 1e6 && y.abs() <= 1e6 => Some([x.round() as i32, y.round() as i32]),
            _ => self.should_be("a position, such as [80, 120],"),
        }
    }

    pub fn colour(self) -> Option<&'a str> {
        let is_hex = |digits: &str| digits.len() == 6 && digits.chars().all(|digit| digit.is_ascii_hexdigit());
        let colour = Some(self.text()?).filter(|written| written.strip_prefix('#').is_some_and(is_hex));
        colour.or_else(|| self.refuse("Write a colour like \"#b3302a\"."))
    }

    /// One of a fixed set of words.
    pub fn choice<T: Copy>(self, what: &str, choices: &[(&str, T)]) -> Option<T> {
        let word = self.text()?;
        let found = choices.iter().find(|(name, _)| names::fold(name) == names::fold(word));
        let known: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        found.map(|&(_, choice)| choice).or_else(|| self.refuse(&unknown(what, word, &known)))
    }

    pub fn decode<T: serde::de::DeserializeOwned>(self) -> Result<T, toml::de::Error> {
        T::deserialize(ValueDeserializer::from(self.value.clone()))
    }
}
