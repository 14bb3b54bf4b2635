//! What an umpire is told of each setting, and the range that it must keep to. Both come from its schema.

use std::sync::OnceLock;

use galloper_view::{UnitType, prose};
use serde_json::Value;

use crate::dice::Dice;
use crate::{Listing, Rulebook, library};

#[derive(Clone, Debug)]
pub struct Guide {
    pub schema: &'static Value,
    pub label: String,
    /// What it does. Within a list, or a table whose keys are the umpire's own, only the whole has this.
    pub help: String,
    pub unit: &'static str,
    pub least: Option<i64>,
    pub most: Option<i64>,
    /// What the two of a pair are called, whether this is one or a list of them.
    parts: &'static Value,
}

/// The highest roll of "2d6", or of a die that is given by its sides.
fn highest(dice: &Value) -> Option<i64> {
    let of = |dice: Dice| i64::from(dice.count) * i64::from(dice.sides) + i64::from(dice.plus);
    dice.as_i64().or_else(|| Dice::try_from(dice.as_str()?.to_owned()).ok().map(of))
}

impl Guide {
    fn new(schema: &'static Value) -> Self {
        // An optional setting is "this or nothing".
        let bare = schema["anyOf"].get(0).unwrap_or(schema);
        let get = |key| Some(&schema[key]).filter(|own| !own.is_null()).unwrap_or(&bare[key]);
        Self {
            schema: bare,
            label: get("title").as_str().unwrap_or_default().into(),
            help: get("description").as_str().unwrap_or_default().replace('\n', " "),
            unit: get("unit").as_str().unwrap_or_default(),
            least: get("minimum").as_i64(),
            most: get("maximum").as_i64(),
            parts: get("parts"),
        }
    }

    pub fn of_mechanic(mechanic: &'static Listing) -> Self {
        Self::new(mechanic.schema())
    }

    pub fn of_unit_type() -> Self {
        static SCHEMA: OnceLock<Value> = OnceLock::new();
        Self::new(SCHEMA.get_or_init(library::unit_schema))
    }

    /// One of several that are alike, and count what the whole does.
    fn member(&self, schema: &'static Value, name: &str) -> Self {
        let own = Self::new(schema);
        let most = own.most.into_iter().chain(self.most).min();
        Self { label: name.into(), help: String::new(), unit: self.unit, least: own.least.max(self.least), most, ..own }
    }

    /// The setting under `key` in this one, which now holds `table`.
    pub fn entry(&self, key: &str, table: &Value) -> Self {
        let schema = &self.schema["properties"][key];
        if schema["title"].is_null() {
            let alike = if schema.is_null() { &self.schema["additionalProperties"] } else { schema };
            return self.member(alike, &prose::capitalised(&key.replace(['_', '-'], " ")));
        }
        let dice = |kind: &str| highest(&table[schema[kind].as_str()?]);
        // One more than the dice can show is a way to say "never".
        match dice("rollOf").map(|most| most + 1).or(dice("scoreOf").map(|most| most * 2)) {
            Some(most) => Self { least: Some(0), most: Some(most.max(1)), ..Self::new(schema) },
            None => Self::new(schema),
        }
    }

    /// The item at `index` in this list.
    pub fn item(&self, index: usize) -> Self {
        let items = &self.schema["items"];
        let own = if items.is_array() { &items[index] } else { items };
        match self.parts[index].as_str().filter(|_| own["type"] != "array") {
            Some(part) => self.member(own, part),
            None => Self { parts: self.parts, ..self.member(own, &prose::ordinal(index as u32 + 1)) },
        }
    }

    /// Such as "from 0 to 100" or "1 or more".
    pub fn range(&self) -> String {
        match (self.least, self.most) {
            (Some(least), Some(most)) => format!("from {least} to {most}"),
            (Some(least), None) => format!("{least} or more"),
            _ => String::new(),
        }
    }

    /// Every number, word and switch in `value`, with its dotted path after `path`.
    pub fn leaves<'v>(&self, path: &str, value: &'v Value) -> Vec<(String, Self, &'v Value)> {
        match value {
            Value::Object(entries) => entries
                .iter()
                .flat_map(|(key, own)| self.entry(key, value).leaves(&format!("{path}.{key}"), own))
                .collect(),
            Value::Array(items) => items
                .iter()
                .enumerate()
                .flat_map(|(index, own)| self.item(index).leaves(&format!("{path}.{index}"), own))
                .collect(),
            _ => vec![(path.into(), self.clone(), value)],
        }
    }
}

impl Rulebook {
    /// The path of each number that makes no sense, and why. A campaign that has begun with one keeps it.
    pub fn out_of_range(&self, unit_types: &[UnitType]) -> Vec<(String, String)> {
        let all = self.as_json(unit_types);
        let mechanics = self.mix().flat_map(|it| Guide::of_mechanic(it).leaves(it.name, &all[it.concern()][it.kind()]));
        let types = unit_types
            .iter()
            .flat_map(|it| Guide::of_unit_type().leaves(&format!("units.{}", it.name), &all["units"][&it.name]));
        let fault = |(path, guide, value): (String, Guide, &Value)| {
            let number = value.as_i64()?;
            let is_out =
                guide.least.is_some_and(|least| number < least) || guide.most.is_some_and(|most| number > most);
            is_out.then(|| (path, format!("{number} is out of its range; use a whole number {}", guide.range())))
        };
        mechanics.chain(types).filter_map(fault).collect()
    }
}
