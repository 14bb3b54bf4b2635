//! What a unit has made of itself. It goes wherever the unit goes, and is seen by whoever sees that.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Name, names};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Career {
    /// In its player's words.
    pub description: String,
    pub games: u32,
    pub kills: u32,
    pub experience: u32,
    /// Those that it has risen through, lowest first.
    pub ranks: Vec<Name>,
    /// The names of the honours that its player has chosen for them.
    pub chosen: Vec<String>,
    pub honours: Vec<Distinction>,
    pub scars: Vec<Distinction>,
}

/// An honour or a scar.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Distinction {
    /// As it stands on a roster.
    #[schemars(title = "Name")]
    pub name: String,
    /// The players apply it themselves.
    #[schemars(title = "What it does on the table")]
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub does: String,
}

impl Distinction {
    pub fn is_called(&self, name: &str) -> bool {
        names::fold(&self.name) == names::fold(name)
    }

    /// The one of this name in a table, or else one in the writer's own words, such as "Banner: it never flees".
    pub fn written(words: &str, table: &[Self]) -> Self {
        let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
        let (name, does) = words.split_once(':').unwrap_or((&words, ""));
        let listed = table.iter().find(|it| it.is_called(name) && does.is_empty());
        listed.cloned().unwrap_or_else(|| Self { name: name.trim().into(), does: does.trim().into() })
    }
}

impl std::fmt::Display for Distinction {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.does.trim_end_matches('.') {
            "" => f.write_str(&self.name),
            does => write!(f, "{} ({does})", self.name),
        }
    }
}

impl Career {
    pub fn is_owed_an_honour(&self) -> bool {
        self.chosen.len() < self.ranks.len()
    }

    /// What stands beside the unit on a brief, such as "Blooded, 7 experience".
    pub fn remarks(&self) -> impl Iterator<Item = String> + '_ {
        let rank = self.ranks.last().map(|rank| format!("{rank}, ")).unwrap_or_default();
        let standing = (self.experience > 0).then(|| format!("{rank}{} experience", self.experience));
        let own = [Some(self.description.clone()).filter(|it| !it.is_empty()), standing].into_iter().flatten();
        own.chain(self.honours.iter().map(|it| format!("honour: {it}")))
            .chain(self.scars.iter().map(|it| format!("scar: {it}")))
    }
}
