//! The rules' settings by their dotted paths, and changing one in a running campaign.

use galloper_view::{Refusal, Theatre, UnitType, names, refuse};
use serde::de::DeserializeSeed;
use serde_json::{Value, json};

use crate::{Origin, Rulebook, Setup, Toll};

#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    /// As a scenario would write it under `[rules]`.
    pub path: String,
    pub value: Value,
}

impl Setting {
    pub fn written(&self) -> String {
        self.value.as_str().map_or_else(|| self.value.to_string(), Into::into)
    }

    /// Numbers, dice and switches can be changed in play, but not those that the turns' dates were made from.
    pub fn can_change_in_play(&self) -> bool {
        let is_dice = self.value.as_str().is_some_and(|words| Toll::try_from(words.to_owned()).is_ok());
        (self.value.is_number() || self.value.is_boolean() || is_dice)
            && !["calendar.", "rest."].iter().any(|fixed| self.path.starts_with(fixed))
    }

    /// A new value of the same kind.
    fn read(&self, written: &str) -> Result<Value, Refusal> {
        match self.value {
            Value::Bool(_) => {
                names::find("answer", written, [(true, "true"), (true, "yes"), (false, "false"), (false, "no")])
                    .map(Value::from)
            }
            Value::Number(_) => match written.parse::<i32>() {
                Ok(number) => Ok(number.into()),
                Err(_) => refuse!("\"{written}\" is not a whole number; write it in figures, such as {}.", self.value),
            },
            _ => Toll::try_from(written.to_owned())
                .map(|dice| String::from(dice).into())
                .map_err(|fault| Refusal(fault + ".")),
        }
    }
}

pub(super) fn pointer(path: &str) -> String {
    format!("/{}", path.replace('.', "/"))
}

fn leaves(path: &str, value: &Value) -> Vec<Setting> {
    let under = |key: &dyn std::fmt::Display, value| leaves(format!("{path}.{key}").trim_start_matches('.'), value);
    match value {
        Value::Null => Vec::new(),
        Value::Object(entries) => entries.iter().flat_map(|(key, value)| under(key, value)).collect(),
        Value::Array(items) => items.iter().enumerate().flat_map(|(index, value)| under(&index, value)).collect(),
        _ => vec![Setting { path: path.into(), value: value.clone() }],
    }
}

impl Rulebook {
    /// In the shape of a rulebook's file.
    pub(super) fn as_json(&self, unit_types: &[UnitType]) -> Value {
        let mut all = json!({});
        for mechanic in self.in_force().iter().filter(|it| it.listing.origin == Origin::Rulebook) {
            all[mechanic.listing.concern()][mechanic.listing.kind()] = json!(&**mechanic);
        }
        unit_types.iter().for_each(|kind| all["units"][&kind.name] = json!(kind));
        all
    }

    pub fn settings(&self, theatre: &Theatre) -> Vec<Setting> {
        leaves("", &self.as_json(&theatre.unit_types))
    }

    /// The one at a path, or the only one whose path ends so.
    pub fn find_setting(&self, theatre: &Theatre, asked: &str) -> Result<Setting, Refusal> {
        let all = self.settings(theatre);
        let spaced: Vec<String> = all.iter().map(|setting| setting.path.replace('.', " ")).collect();
        let setting = names::find("setting", asked, all.iter().zip(spaced.iter().map(String::as_str)))?;
        if !setting.can_change_in_play() {
            refuse!(
                "{} is settled when a campaign begins; only numbers, dice and switches outside the calendar can be changed in play.",
                setting.path
            );
        }
        Ok(setting.clone())
    }
}

impl Setup {
    /// The same, with one setting changed.
    pub fn with_setting(&self, asked: &str, written: &str) -> Result<Self, Refusal> {
        let setting = self.rules.find_setting(&self.theatre, asked)?;
        let (mut all, mut new, path) = (self.rules.as_json(&self.theatre.unit_types), self.clone(), &setting.path);
        if let Some(old) = all.pointer_mut(&pointer(path)) {
            *old = setting.read(written)?;
        }
        let out_of_range = |_| {
            Refusal(format!("{path} cannot be {written}, which is out of its range; it is now {}.", setting.written()))
        };
        for kind in &mut new.theatre.unit_types {
            *kind = serde_json::from_value(all["units"][&kind.name].take()).map_err(out_of_range)?;
        }
        for mechanic in new.rules.mechanics.all.iter_mut().filter(|it| it.listing.origin == Origin::Rulebook) {
            let listing = mechanic.listing;
            *mechanic = listing.deserialize(&all[listing.concern()][listing.kind()]).map_err(out_of_range)?;
        }
        if let Some(fault) = new.rules.faults(&new.theatre).first() {
            refuse!("{path} cannot be {written}: {}.", fault.message);
        }
        let already = self.rules.out_of_range(&self.theatre.unit_types);
        if let Some((own, why)) =
            new.rules.out_of_range(&new.theatre.unit_types).iter().find(|it| !already.contains(it))
        {
            refuse!(
                "{path} cannot be {written}: {}{why}.",
                if own == path { String::new() } else { format!("then in {own}, ") }
            );
        }
        new.rules.changed.retain(|own| own != path);
        new.rules.changed.push(path.clone());
        Ok(new)
    }
}
