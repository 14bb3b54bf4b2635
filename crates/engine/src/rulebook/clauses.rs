//! The rules as players read them.

use galloper_view::{Theatre, prose};
use serde_json::Value;

use super::template::{filled, paths};
use super::{Setting, here};
use crate::{Clause, Listing, Origin, Rulebook};

/// One mechanic of the mix in force.
pub struct Ingredient<'a> {
    pub listing: &'static Listing,
    /// The title of the rulebook that it is taken from, if that is another.
    pub borrowed_from: Option<&'a str>,
    pub changes: Vec<Setting>,
}

impl Listing {
    /// The one clause of a mechanic that words its own. It explains the reports whose key is that mechanic's name.
    pub fn clause(&self, section: &str, ruling: String) -> Vec<Clause> {
        vec![Clause { id: self.name.into(), section: section.into(), ruling, ..Clause::default() }]
    }
}

impl Rulebook {
    /// All that a clause's blanks can be filled from.
    fn blanks(&self, theatre: &Theatre) -> Value {
        let mut all = self.as_json(&theatre.unit_types);
        for mechanic in self.in_force() {
            for (key, words) in mechanic.words(theatre) {
                all[mechanic.listing.concern()][mechanic.listing.kind()][key] = words.into();
            }
        }
        all["here"] = here::facts(theatre);
        all
    }

    /// A clause as it reads with these facts, if it speaks only of what is there and has anything to say.
    fn worded(&self, clause: &Clause, facts: &Value) -> Option<Clause> {
        let fill = |text: &str| Some(prose::capitalised(filled(text, facts)?.trim()));
        let worded = Clause {
            section: fill(&clause.section)?,
            text: fill(&clause.text)?,
            ruling: fill(&clause.ruling)?,
            is_house_rule: paths(&clause.text).chain(paths(&clause.ruling)).any(|path| self.is_changed_within(path)),
            ..clause.clone()
        };
        Some(worded).filter(|it| !(it.text.is_empty() && it.ruling.is_empty()))
    }

    /// Keeps those of these clauses that bear on this mix and this theatre.
    pub fn adopt(&mut self, mut clauses: Vec<Clause>, theatre: &Theatre) {
        let facts = self.blanks(theatre);
        clauses.retain(|clause| {
            clause.of.as_ref().is_none_or(|of| self.mechanic_names().any(|name| name == of))
                && self.worded(clause, &facts).is_some()
        });
        self.clauses = clauses;
    }

    /// With this campaign's places and numbers, and its house rules first.
    pub fn clauses(&self, theatre: &Theatre) -> Vec<Clause> {
        let facts = self.blanks(theatre);
        let printed = self.clauses.iter().filter_map(|clause| self.worded(clause, &facts));
        self.in_force().iter().flat_map(|it| it.clauses(theatre)).chain(printed).collect()
    }

    /// Whether a setting is changed, or anything in a list or a table.
    fn is_changed_within(&self, path: &str) -> bool {
        self.is_changed(path) || self.changed.iter().any(|own| own.starts_with(&format!("{path}.")))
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
