//! A scenario that is being changed. Its comments and layout are kept, and it need not be sound.

mod commands;
pub mod distances;
mod formulas;
mod outline;
mod paths;
mod provinces;
mod references;
mod writing;

use galloper_view::{Refusal, names, refuse};
pub use outline::{Grouping, Outline};
pub use paths::{Segment, index_of, items, name_of};
use serde::Deserialize;
use serde_json::{Value, json};
use toml_edit::DocumentMut;

use crate::{BundledRulebook, Picture, path};

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edit {
    /// Null removes whatever is there.
    Set(Vec<Segment>, Value),
    Push(Vec<Segment>, Value),
}

#[derive(Clone, Debug, Default)]
pub struct Draft(DocumentMut);

impl std::fmt::Display for Draft {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl Draft {
    /// The name under which a draft refers to a picture that is kept beside it.
    pub const PICTURE: &str = "map.jpg";

    pub fn parse(text: &str) -> Result<Self, Refusal> {
        text.parse().map(Self).map_err(|error: toml_edit::TomlError| {
            let before = &text[..text.floor_char_boundary(error.span().map_or(0, |span| span.start))];
            let (line, why) = (before.matches('\n').count() + 1, error.message());
            Refusal(format!("Line {line} is not TOML ({why}); check the quotes, commas and brackets there."))
        })
    }

    /// One with no places and no sides.
    pub fn blank(title: &str, rulebook: &str) -> Self {
        let mut draft = Self(DocumentMut::new());
        let map = json!({"kind": "points", "places": [], "links": []});
        for (key, value) in [("title", json!(title)), ("rulebook", json!(rulebook)), ("map", map)] {
            draft.set(&path![key], &value).ok();
        }
        draft
    }

    /// All that it holds, without the comments.
    pub fn value(&self) -> Value {
        toml::from_str(&self.to_string()).unwrap_or_default()
    }

    pub(crate) fn set(&mut self, path: &[Segment], value: &Value) -> Result<(), Refusal> {
        writing::set(self.0.as_item_mut(), path, value).ok_or_else(does_not_fit)
    }

    pub(crate) fn push(&mut self, path: &[Segment], value: &Value) -> Result<(), Refusal> {
        writing::push(self.0.as_item_mut(), path, value).ok_or_else(does_not_fit)
    }

    /// Names a picture as the map's. On a map of points with places on it already, it is laid under all of them.
    pub fn use_picture(&mut self, file: &str, [width, height]: [i32; 2]) -> Result<(), Refusal> {
        let map = self.value()["map"].take();
        self.set(&path!["map", "picture", "data"], &Value::Null)?;
        self.set(&path!["map", "picture", "file"], &json!(file))?;
        let spot = |place: &Value| Some([place["at"][0].as_f64()?, place["at"][1].as_f64()?]);
        let spots: Vec<[f64; 2]> = items(&map["places"]).iter().filter_map(spot).collect();
        // One that replaces another lies where that did, unless it would be pulled out of shape there.
        let fits = |[from, to]: [[f64; 2]; 2]| {
            (0.8..1.25).contains(&((to[0] - from[0]) * f64::from(height) / (to[1] - from[1]) / f64::from(width)))
        };
        if serde_json::from_value(map["picture"]["corners"].clone()).is_ok_and(fits) {
            return Ok(());
        } else if !map["terrain"].is_null() {
            return self.set(&path!["map", "picture", "corners"], &Value::Null);
        }
        let least = [0, 1].map(|axis| spots.iter().map(|spot| spot[axis]).fold(0.0, f64::min));
        let size = [width, height].map(f64::from);
        let shares = spots.iter().flat_map(|spot| [0, 1].map(|axis| (spot[axis] - least[axis]) / size[axis]));
        let scale = shares.fold(1.0, f64::max);
        let corners = [0.0, scale].map(|share| [0, 1].map(|axis| (least[axis] + size[axis] * share) as i64));
        self.set(&path!["map", "picture", "corners"], &json!(corners))
    }

    /// Writes the picture into the file, so that the one file is the whole scenario.
    pub fn embed(&mut self, picture: &Picture) -> Result<(), Refusal> {
        let lines: Vec<_> = picture.base64.as_bytes().chunks(120).map(String::from_utf8_lossy).collect();
        self.set(&path!["map", "picture", "file"], &Value::Null)?;
        self.set(&path!["map", "picture", "data"], &json!(lines.join("\n") + "\n"))
    }

    /// Takes out a picture that is written into the file.
    pub fn extract(&mut self) -> Result<Option<Picture>, Refusal> {
        let Some(picture) = self.value()["map"]["picture"]["data"].as_str().map(Picture::embedded).transpose()? else {
            return Ok(None);
        };
        self.set(&path!["map", "picture", "data"], &Value::Null)?;
        self.set(&path!["map", "picture", "file"], &json!(Self::PICTURE))?;
        Ok(Some(picture))
    }

    /// A list in the rules is changed whole, so it is copied into the file before anything in it is set.
    pub fn spell_out(&mut self, edit: &Edit, rulebooks: &[BundledRulebook]) -> Result<(), Refusal> {
        let (Edit::Set(path, _) | Edit::Push(path, _)) = edit;
        let first_index = path.iter().position(|step| matches!(step, Segment::Index(_)));
        let Some(end) = first_index.filter(|_| path[0] == "rules".into()) else { return Ok(()) };
        let key = |value: Value, step: &Segment| if let Segment::Key(key) = step { value[key].clone() } else { value };
        let list = path[1..end].iter().fold(self.rules(rulebooks)?, key);
        if path[..end].iter().fold(self.value(), key).is_null() { self.set(&path[..end], &list) } else { Ok(()) }
    }

    /// The settings of its rulebook with its own laid over them.
    pub fn rules(&self, rulebooks: &[BundledRulebook]) -> Result<Value, Refusal> {
        let value = self.value();
        let named = value["rulebook"].as_str().map(names::fold);
        let Some((_, book)) = rulebooks.iter().find(|(id, _)| Some(names::fold(id)) == named) else {
            refuse!("The scenario names no rulebook that Galloper has; choose one first.")
        };
        let changes = toml::Table::try_from(&value["rules"]).unwrap_or_default();
        Ok(serde_json::to_value(crate::rules::laid_over(book, changes, rulebooks)).unwrap_or_default())
    }
}

fn does_not_fit() -> Refusal {
    Refusal("That change does not fit the scenario as it is written; load the page again, or mend the file.".into())
}
