//! Units, their types, and what they come to in models on the table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Marks, Name, Refusal, Strength, TypeId, refuse};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unit {
    /// Unique within its side.
    pub name: Name,
    pub kind: TypeId,
    pub strength: Strength,
    /// What it has when no losses are outstanding.
    pub full: Strength,
    /// How many days running it has gone without food.
    #[serde(default, skip_serializing_if = "crate::is_usual")]
    pub hunger: u8,
    /// Its strength when the hunger began, which its losses are a share of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_fed: Option<Strength>,
    #[serde(default, skip_serializing_if = "Marks::is_empty")]
    pub marks: Marks,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub card: Option<std::sync::Arc<crate::Card>>,
}

impl Unit {
    /// One to ask about the pace of its type.
    pub fn sample(kind: TypeId) -> Self {
        Self { strength: Strength::whole(1), ..Self::new("".into(), kind, Strength::ZERO) }
    }

    /// One with nobody in it yet.
    pub fn new(name: Name, kind: TypeId, full: Strength) -> Self {
        Self {
            name,
            kind,
            strength: Strength::ZERO,
            full,
            hunger: 0,
            last_fed: None,
            marks: Marks::default(),
            card: None,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UnitType {
    /// Filled from the rulebook's table name.
    #[schemars(skip)]
    #[serde(default)]
    pub name: String,
    /// A new unit's strength, in whole measures.
    pub strength: u32,
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub symbol: Symbol,
    /// Weight in the quick battle, with 100 for ordinary troops.
    pub power: u16,
    pub price: Option<u32>,
    /// What they are called where they are counted apart from the rulebook's measure, as guns are.
    pub apart: Option<String>,
    /// On the battle board.
    #[serde(default)]
    pub value: u8,
    /// How many of them a supply factor feeds for a day.
    pub fed_by_a_factor: Option<std::num::NonZeroU32>,
    /// The fewest of them that make a force which can hold ground. Types count together, each for its share.
    pub fewest: Option<std::num::NonZeroU32>,
    /// The most that one force may have, as the umpire's collection of models allows.
    pub most: Option<u32>,
    /// In the order in which they are taken off the table.
    #[serde(default)]
    pub models: Vec<Model>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Symbol {
    #[default]
    Infantry,
    Cavalry,
    Artillery,
    Armour,
    Engineers,
    Supply,
    Boat,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Model {
    pub one: String,
    pub many: String,
    /// The strength that one model stands for. It stays on the table until all of that is lost.
    pub worth: std::num::NonZeroU32,
    /// With none given, as many as the strength needs.
    pub count: Option<u32>,
}

impl UnitType {
    /// Troops are "4 cavalry" however many, but what is counted apart has a plural: "1 gun", "2 generals".
    pub fn name_for(&self, is_one: bool) -> String {
        match self.apart {
            Some(_) => format!("{}{}", self.name.trim_end_matches('s'), if is_one { "" } else { "s" }),
            None => self.name.clone(),
        }
    }

    #[inline]
    pub fn has(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| crate::is_same(own, tag))
    }

    pub fn full(&self) -> Strength {
        Strength::whole(self.strength.into())
    }

    /// How much fighting power a new unit brings for each point of this price.
    pub fn power_for(&self, price: i64) -> i32 {
        (i64::from(self.power) * i64::from(self.strength) / price.max(1)).min(1 << 20) as i32
    }

    /// Refuses `count` units of this type in one force if the umpire has not the models for them.
    pub fn check_collection(&self, count: u32) -> Result<(), Refusal> {
        match self.most {
            Some(most) if count > most => {
                refuse!("The umpire has models for only {most} {} in an army; choose another type.", self.name)
            }
            _ => Ok(()),
        }
    }

    /// Such as "9 riflemen and 1 machine-gun team".
    pub fn in_models(&self, strength: Strength) -> String {
        let mut left = strength.rounded_up().unsigned_abs();
        let mut parts = Vec::new();
        for model in self.models.iter().rev() {
            let worth = u64::from(model.worth.get());
            let count = left.div_ceil(worth).min(model.count.map_or(u64::MAX, u64::from));
            left = left.saturating_sub(count * worth);
            if count > 0 {
                parts.insert(0, format!("{count} {}", if count == 1 { &model.one } else { &model.many }));
            }
        }
        if parts.is_empty() { "no models".into() } else { crate::prose::and(parts) }
    }
}
