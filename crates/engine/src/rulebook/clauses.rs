//! The rules as players read them.

use galloper_view::{Theatre, UnitType};

use serde_json::Value;

use super::Setting;
use crate::{Clause, Listing, Origin, Rulebook};

/// One mechanic of the mix in force.
pub struct Ingredient<'a> {
    pub listing: &'static Listing,
    /// The title of the rulebook that it is taken from, if that is another.
    pub borrowed_from: Option<&'a str>,
    pub changes: Vec<Setting>,
}

fn paths(text: &str) -> impl Iterator<Item = &str> {
    text.split(['{', '}']).skip(1).step_by(2)
}

/// Fills each `{dotted.path}` from the settings, if they have them all. `{if concern.mechanic: words}` is kept only
/// while that mechanic is in force.
fn filled(text: &str, settings: &Value) -> Option<String> {
    let lookup = |path: &str| match settings.pointer(&super::settings::pointer(path))? {
        Value::Null => None,
        Value::String(words) => Some(words.clone()),
        other => Some(other.to_string()),
    };
    let fill = |(index, piece): (usize, &str)| match piece.strip_prefix("if ").and_then(|rest| rest.split_once(':')) {
        _ if index % 2 == 0 => Some(piece.to_owned()),
        Some((mechanic, words)) => Some(lookup(mechanic).map_or("", |_| words).into()),
        None => lookup(piece),
    };
    Some(text.split(['{', '}']).enumerate().map(fill).collect::<Option<String>>()?.trim().into())
}

impl Rulebook {
    /// Keeps those of these clauses that speak only of mechanics and settings which are in force.
    pub fn adopt(&mut self, mut clauses: Vec<Clause>, unit_types: &[UnitType]) {
        let settings = self.as_json(unit_types);
        clauses.retain(|clause| {
            clause.of.as_ref().is_none_or(|of| self.mechanic_names().any(|name| name == of))
                && [&clause.text, &clause.ruling].iter().all(|text| filled(text, &settings).is_some())
        });
        self.clauses = clauses;
    }

    /// With this campaign's numbers, and its house rules first.
    pub fn clauses(&self, theatre: &Theatre) -> Vec<Clause> {
        let settings = self.as_json(&theatre.unit_types);
        let fill = |clause: &Clause| Clause {
            text: filled(&clause.text, &settings).unwrap_or_default(),
            ruling: filled(&clause.ruling, &settings).unwrap_or_default(),
            is_house_rule: paths(&clause.text).chain(paths(&clause.ruling)).any(|path| self.is_changed(path)),
            ..clause.clone()
        };
        self.in_force().iter().flat_map(|it| it.clauses(theatre)).chain(self.clauses.iter().map(fill)).collect()
    }

    fn is_changed(&self, path: &str) -> bool {
        self.changed
            .iter()
            .any(|own| path.strip_prefix(own.as_str()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.')))
    }

    /// What explains reports with this key: a clause, or in a mix that has none for it, the mechanic of that concern.
    pub fn clause<'a>(&'a self, rule: &'a str) -> Option<&'a str> {
        let clause = self
            .clauses
            .iter()
            .find(|clause| clause.explains.iter().any(|key| key == rule))
            .map(|clause| clause.id.as_str());
        let house_rule = || self.in_force().iter().any(|it| it.has_clause(rule)).then_some(rule);
        let mechanic =
            || self.mix().find(|listing| rule.split('.').next() == Some(listing.concern())).map(|listing| listing.name);
        clause.or_else(house_rule).or_else(mechanic)
    }

    /// Whether it has all its own mechanics and no others.
    pub fn is_as_published(&self) -> bool {
        self.borrowed.is_empty()
            && self.left_out.is_empty()
            && self.in_force().iter().all(|it| it.listing.origin != Origin::Scenario)
    }

    /// What the players are told that they are playing.
    pub fn heading(&self) -> String {
        if self.borrowed.is_empty() && self.left_out.is_empty() {
            self.title.clone()
        } else {
            format!("a mix, based on {}", self.title)
        }
    }

    /// Whether a mechanic came with the rulebook, and was not added to it.
    pub fn is_its_own(&self, mechanic: &Listing) -> bool {
        self.borrowed.iter().all(|(name, _)| name != mechanic.name)
    }

    pub fn mix(&self) -> impl Iterator<Item = &'static Listing> + '_ {
        self.in_force().iter().map(|it| it.listing).filter(|it| it.origin == Origin::Rulebook)
    }

    /// The mix in force, concern by concern.
    pub fn ingredients(&self, theatre: &Theatre) -> Vec<Ingredient<'_>> {
        let (changes, concerns) = (self.changes(theatre), Listing::concerns());
        let ingredient = |listing: &'static Listing| Ingredient {
            listing,
            borrowed_from: self
                .borrowed
                .iter()
                .find(|(name, _)| name == listing.name)
                .and_then(|(_, title)| title.as_deref()),
            changes: changes.iter().filter(|setting| setting.path.starts_with(listing.name)).cloned().collect(),
        };
        let mut all: Vec<_> = self.mix().map(ingredient).collect();
        all.sort_by_key(|it| concerns.iter().position(|&concern| concern == it.listing.concern()));
        all
    }

    /// The settings that are not as their authors had them.
    pub fn changes(&self, theatre: &Theatre) -> Vec<Setting> {
        self.settings(theatre).into_iter().filter(|setting| self.is_changed(&setting.path)).collect()
    }
}

impl crate::Setup {
    /// An event in words.
    pub fn dispatch(&self, event: &crate::Event) -> galloper_view::Dispatch {
        event.report.dispatch(&self.theatre, self.rules.clause(&event.report.rule))
    }
}
