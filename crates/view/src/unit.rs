//! Units, their types, and what they come to in models on the table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::setting::{counts, money, strength};
use crate::{Career, Marks, Name, Refusal, Strength, TypeId, refuse};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unit {
    /// Unique within its side.
    pub name: Name,
    pub kind: TypeId,
    pub strength: Strength,
    /// What it has when no losses are outstanding.
    pub full: Strength,
    /// How far short of that it was mustered. No house rule makes this good.
    #[serde(default, skip_serializing_if = "crate::is_usual")]
    pub short: Strength,
    /// How many days running it has gone without food.
    #[serde(default, skip_serializing_if = "crate::is_usual")]
    pub hunger: u8,
    /// Its strength when the hunger began, which its losses are a share of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_fed: Option<Strength>,
    #[serde(default, skip_serializing_if = "Marks::is_empty")]
    pub marks: Marks,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub card: Option<std::sync::Arc<Card>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub career: Option<std::sync::Arc<Career>>,
}

impl Unit {
    /// One to ask about the pace of its type.
    pub fn sample(kind: TypeId) -> Self {
        Self { strength: Strength::whole(1), ..Self::new("".into(), kind, Strength::ZERO) }
    }

    pub fn career(&self) -> &Career {
        static FRESH: std::sync::LazyLock<Career> = std::sync::LazyLock::new(Career::default);
        self.career.as_deref().unwrap_or(&FRESH)
    }

    /// Its own full strength, which for a small unit is less than its type's.
    pub fn own_full(&self) -> Strength {
        (self.full - self.short).max(self.strength)
    }

    /// One with nobody in it yet.
    pub fn new(name: Name, kind: TypeId, full: Strength) -> Self {
        Self {
            name,
            kind,
            strength: Strength::ZERO,
            full,
            short: Strength::ZERO,
            hunger: 0,
            last_fed: None,
            marks: Marks::default(),
            card: None,
            career: None,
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
    /// What a new unit has.
    #[schemars(title = "Strength", transform = strength())]
    pub strength: u32,
    /// The words by which the rules pick it out, such as foot or horse.
    #[schemars(title = "Tags")]
    #[serde(default)]
    pub tags: Vec<String>,
    /// What its counter shows.
    #[schemars(title = "Symbol")]
    #[serde(default)]
    pub symbol: Symbol,
    /// Its weight in the quick battle, with 100 for ordinary troops.
    #[schemars(title = "Fighting power", transform = counts("percent"))]
    pub power: u16,
    /// What a new unit costs. If it is empty, none can be bought.
    #[schemars(title = "Price", transform = money())]
    pub price: Option<u32>,
    /// What they are called where they are not counted with the rest of the strength, as guns are.
    #[schemars(title = "Counted apart as")]
    pub apart: Option<String>,
    /// Its value on the battle board.
    #[schemars(title = "Combat value", transform = counts("points"))]
    #[serde(default)]
    pub value: u8,
    /// How many of them one factor feeds for a day. If it is empty, they do not eat.
    #[schemars(title = "Fed by a supply factor", transform = strength())]
    pub fed_by_a_factor: Option<std::num::NonZeroU32>,
    /// The fewest of them that make a force which can. Types count together, each for its share.
    #[schemars(title = "Fewest that hold ground", transform = strength())]
    pub fewest: Option<std::num::NonZeroU32>,
    /// As your collection of models allows. If it is empty, there is no limit.
    #[schemars(title = "Most in a force", transform = counts("units"))]
    pub most: Option<u32>,
    /// In the order in which they are taken off.
    #[schemars(title = "Models on the table")]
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
    /// Such as "gun".
    #[schemars(title = "One is called")]
    pub one: String,
    /// Such as "guns".
    #[schemars(title = "Several are called")]
    pub many: String,
    /// It stays on the table until all of that is lost.
    #[schemars(title = "One stands for", transform = strength())]
    pub worth: std::num::NonZeroU32,
    /// If it is empty, as many as the strength needs.
    #[schemars(title = "How many", transform = counts("models"))]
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
    pub fn has(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    /// In any rulebook, a boat is whatever is drawn as one.
    pub fn is_a_boat(&self) -> bool {
        self.symbol == Symbol::Boat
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

    /// How many of each model stand for this strength, in the order in which they are taken off.
    pub fn models_for(&self, strength: Strength) -> Vec<(&Model, u64)> {
        let mut left = strength.rounded_up().unsigned_abs();
        let mut models = Vec::new();
        for model in self.models.iter().rev() {
            let worth = u64::from(model.worth.get());
            let count = left.div_ceil(worth).min(model.count.map_or(u64::MAX, u64::from));
            left = left.saturating_sub(count * worth);
            if count > 0 {
                models.insert(0, (model, count));
            }
        }
        models
    }

    /// Such as "9 riflemen and 1 machine-gun team".
    pub fn in_models(&self, strength: Strength) -> String {
        let words =
            |(model, count): (&Model, u64)| format!("{count} {}", if count == 1 { &model.one } else { &model.many });
        let parts: Vec<String> = self.models_for(strength).into_iter().map(words).collect();
        if parts.is_empty() { "no models".into() } else { crate::prose::and(parts) }
    }
}

/// What the umpire's roster says of a unit, beyond what the rules use.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    /// From the highest down, such as corps, division and brigade.
    pub formations: Vec<Name>,
    /// How many men one figure stands for.
    pub scale: Option<std::num::NonZeroU32>,
    /// Each with the heading of its column.
    pub notes: Vec<(String, String)>,
}
