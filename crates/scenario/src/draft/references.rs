//! Things are referred to by name, so a new name or a removal has consequences elsewhere in the file.
//!
//! They are found by comparing the names before an edit with those after it. So the removal of a side reaches whatever
//! named its forces too.

use std::collections::{BTreeMap, BTreeSet};

use galloper_view::names::fold;
use galloper_view::{Refusal, names, refuse};
use serde_json::{Value, json};

use super::formulas::{self, Spoken};
use super::paths::{Changes, find};
use super::{Draft, Edit, Segment, commands, does_not_fit, items, name_of, provinces};
use crate::path;

struct Kind {
    /// Where the things are listed.
    listed: &'static str,
    /// Where they are named. With the thing removed, so is whatever stands before a `!`.
    named: &'static [&'static str],
    spoken: Option<Spoken>,
}

const PLACES_NAMED: &[&str] = &[
    "variants * map places * ! name",
    "map links * ! 0",
    "map links * ! 1",
    "sides * base",
    "sides * holds *",
    "sides * sites *",
    "sides * forces * at",
    "sides * forces * supplied_from",
    "house_rules * effects * ! at",
    "house_rules * effects * ! to",
];
/// Where a house rule has sums, and where it has words with sums in them.
const SUMS: &[&str] = &[
    "for",
    "in_order",
    "if",
    "price",
    "limit",
    "computer",
    "plus",
    "takes * among",
    "takes * least",
    "takes * most",
    "takes * if",
    "takes * default",
    "effects * for",
    "effects * pick",
    "effects * if",
    "effects * after",
    "effects * value",
    "effects * to",
    "effects * at",
    "effects * side",
    "effects * winner",
];
const TEXTS: &[&str] = &["effects * text", "effects * units", "effects * name"];
const SEATS: &str = "sides * seats *";
const UNITS: &str = "sides * forces * units *";

const KINDS: [Kind; 10] = [
    Kind {
        listed: "sides *",
        named: &[
            "sides * allied_with",
            "variants * sides * ! name",
            "house_rules * effects * ! side",
            "house_rules * effects * ! winner",
        ],
        spoken: Some(Spoken::Fact("side")),
    },
    Kind {
        listed: SEATS,
        named: &["sides * seats * reports_to", "sides * forces * seat", "house_rules * effects * ! to"],
        spoken: None,
    },
    Kind { listed: "sides * forces *", named: &[], spoken: Some(Spoken::Fact("force")) },
    Kind { listed: UNITS, named: &[], spoken: Some(Spoken::Fact("unit")) },
    Kind { listed: "sides * commanders *", named: &[], spoken: Some(Spoken::Fact("commander")) },
    Kind { listed: "map places *", named: PLACES_NAMED, spoken: Some(Spoken::Fact("place")) },
    Kind { listed: "map terrains *", named: &[], spoken: Some(Spoken::Fact("terrain")) },
    Kind { listed: "rules units *", named: &[], spoken: Some(Spoken::Fact("type")) },
    Kind {
        listed: "counters *",
        named: &["house_rules * effects * ! counter", "house_rules * paid_in"],
        spoken: Some(Spoken::Counter),
    },
    Kind { listed: "house_rules *", named: &["house_rules * effects * ! rule"], spoken: None },
];

/// What has become of each name that is gone, by its folded form: the name as it was, and the new one if there is any.
type Fates = BTreeMap<String, (String, Option<String>)>;

/// What a rule has a player name, or remembers, is spoken of in that rule alone. These changes follow its new name.
fn within_a_rule(before: &Value, path: &[Segment], new: &Value) -> Changes {
    let ([list, Segment::Index(rule), Segment::Key(part), Segment::Index(index), key], Some(new)) =
        (path, new.as_str())
    else {
        return Changes::new();
    };
    let named = &before["house_rules"][rule][part][index];
    if [list, key] != path!["house_rules", "name"].each_ref() || !(part == "takes" || named["do"] == "remember") {
        return Changes::new();
    }
    let fates = Fates::from([(fold(name_of(named)), (name_of(named).into(), Some(new.into())))]);
    let mut changes = Kind { listed: "", named: &[], spoken: Some(Spoken::Counter) }.in_formulas(before, &fates);
    changes.retain(|(own, _)| own[..2] == path[..2]);
    changes
}

impl Kind {
    fn names(&self, file: &Value, with_aliases: bool) -> Vec<String> {
        let of = |(path, thing): (Vec<Segment>, &Value)| match (path.last(), thing) {
            // An entry that is like no other only changes a type that the rulebook has.
            (Some(Segment::Key(_)), _) if self.listed == "rules units *" && thing["like"].is_null() => Vec::new(),
            (Some(Segment::Key(key)), _) => vec![key.clone()],
            // "3 infantry" is no name.
            (_, Value::String(_)) if self.listed == UNITS => Vec::new(),
            _ if with_aliases => items(&thing["aliases"]).iter().chain([thing]).map(|it| name_of(it).into()).collect(),
            _ => vec![name_of(thing).into()],
        };
        let mut names: Vec<String> = find(file, self.listed).into_iter().flat_map(of).collect();
        // A side with no seats listed has one of its own name.
        let seatless =
            items(&file["sides"]).iter().filter(|side| self.listed == SEATS && items(&side["seats"]).is_empty());
        names.extend(seatless.map(|side| name_of(side).into()));
        names.retain(|name| !name.is_empty());
        names
    }

    fn fates(&self, before: &Value, after: &Value, is_a_renaming: bool) -> Result<Fates, Refusal> {
        let [old, new] = [before, after].map(|file| self.names(file, !is_a_renaming));
        let left: BTreeSet<String> = new.iter().map(|name| fold(name)).collect();
        let mut fates = Fates::new();
        for (index, name) in old.iter().enumerate() {
            let heir = new.get(index).filter(|_| is_a_renaming && old.len() == new.len());
            if let Some(heir) = heir.filter(|heir| fold(heir) != fold(name) && self.listed != UNITS)
                && old.iter().any(|other| fold(other) == fold(heir))
            {
                refuse!("There is already one called {heir}; choose another name.");
            }
            // Where two had one name, whatever gives it means the one that still has it.
            if !left.contains(&fold(name)) {
                fates.insert(fold(name), (name.clone(), heir.cloned()));
            }
        }
        Ok(fates)
    }

    fn in_lists(&self, file: &Value, fates: &Fates) -> Changes {
        let mut changes = Changes::new();
        for pattern in self.named {
            for (path, name) in find(file, pattern) {
                let Some((_, new)) = name.as_str().and_then(|name| fates.get(&fold(name))) else { continue };
                let kept = pattern.split(' ').position(|word| word == "!").filter(|_| new.is_none());
                changes.push((path[..kept.unwrap_or(path.len())].to_vec(), json!(new)));
            }
        }
        changes
    }

    /// A counter lists those that start with it, or has a table of their values.
    fn in_counters(&self, file: &Value, fates: &Fates) -> Changes {
        let Some(Spoken::Fact(bearer)) = self.spoken else { return Changes::new() };
        let mut changes = Changes::new();
        for (path, value) in find(file, "counters * starts *") {
            let [_, Segment::Index(counter), _, last] = &path[..] else { continue };
            let name = if let Segment::Key(key) = last { key } else { name_of(value) };
            let is_its_kind = file["counters"][counter]["on"].as_str().map(fold).as_deref() == Some(bearer);
            match (fates.get(&fold(name)).filter(|_| is_its_kind), last) {
                (None, _) => {}
                (Some((_, Some(new))), Segment::Key(_)) => {
                    changes.extend([([&path[..3], &path![new.as_str()]].concat(), value.clone()), (path, Value::Null)]);
                }
                (Some((_, new)), _) => changes.push((path, json!(new))),
            }
        }
        changes
    }

    fn in_formulas(&self, file: &Value, fates: &Fates) -> Changes {
        let mut changes = Changes::new();
        for key in SUMS.iter().chain(TEXTS) {
            let reword = if TEXTS.contains(key) { formulas::reworded_text } else { formulas::reworded };
            for (path, written) in find(file, &format!("house_rules * {key}")) {
                let Some((written, spoken)) = written.as_str().zip(self.spoken) else { continue };
                let follow =
                    |now: String, (old, new): &(String, Option<String>)| reword(&now, spoken, old, new.as_deref());
                let now = fates.values().fold(written.to_owned(), follow);
                changes.extend((now != written).then(|| (path, now.into())));
            }
        }
        changes
    }

    /// Ground or troops of a kind that is removed become what that was like.
    fn fall_back(&self, before: &Value, file: &Value, fates: &Fates) -> Changes {
        let (defined, uses): (_, &[&str]) = match self.spoken {
            Some(Spoken::Fact("terrain")) => (&before["map"]["terrains"], &["map legend *"]),
            Some(Spoken::Fact("type")) => (&before["rules"]["units"], &[UNITS, "sides * forces * units * type"]),
            _ => return Changes::new(),
        };
        let change = |(path, written): (Vec<Segment>, &Value)| {
            let written = written.as_str()?;
            let (count, kind) = written.split_at(written.find(|it: char| !it.is_ascii_digit() && it != ' ')?);
            let (count, (name, _)) =
                fates.get(&fold(written)).map(|it| ("", it)).or(fates.get(&fold(kind)).map(|it| (count, it)))?;
            Some((path, format!("{count}{}", defined[name]["like"].as_str().unwrap_or("plain")).into()))
        };
        uses.iter().flat_map(|pattern| find(file, pattern)).filter_map(change).collect()
    }
}

impl Draft {
    /// From the end, since a removal shifts up all that follows it in its list.
    fn make(&mut self, mut changes: Changes) -> Result<(), Refusal> {
        changes.sort_by(|a, b| b.0.cmp(&a.0));
        changes.dedup();
        changes.iter().try_for_each(|(path, value)| self.set(path, value))
    }

    /// Makes a change, and carries a new name or a removal through to whatever refers to the thing changed.
    /// Returns a note on each house rule whose meaning that changes.
    pub fn apply(&mut self, edit: &Edit) -> Result<Vec<String>, Refusal> {
        const DEEPEST: usize = 12;
        let (path, value) = match edit {
            Edit::Set(path, _) | Edit::Push(path, _) if !(1..=DEEPEST).contains(&path.len()) => {
                return Err(does_not_fit());
            }
            Edit::Push(path, value) => return self.push(path, value).map(|()| Vec::new()),
            Edit::Set(path, value) => (path, value),
        };
        let is_a_name = path.last() == Some(&"name".into());
        let is_a_renaming = value.is_string() && (is_a_name || matches!(path.last(), Some(Segment::Index(_))));
        if is_a_name && (value.is_string() || !path.contains(&"units".into()) && !path.contains(&"rivers".into())) {
            names::tidy(name_of(value))?;
        }
        if !(is_a_renaming || value.is_null() || value.is_array() || path.contains(&"provinces".into())) {
            return self.set(path, value).map(|()| Vec::new());
        }
        let before = self.value();
        self.set(path, value)?;
        let (after, mut notes) = (self.value(), Vec::new());
        self.make([commands::follow(&before, &after), provinces::follow(&before, &after, PLACES_NAMED)].concat())?;
        self.make(within_a_rule(&before, path, value))?;
        for kind in &KINDS {
            let fates = kind.fates(&before, &after, is_a_renaming)?;
            if fates.is_empty() {
                continue;
            }
            let file = self.value();
            let changes = [
                kind.in_lists(&file, &fates),
                kind.in_counters(&file, &fates),
                kind.in_formulas(&file, &fates),
                kind.fall_back(&before, &file, &fates),
            ]
            .concat();
            let rule = |(path, _): &(Vec<Segment>, Value)| match &path[..] {
                [list, Segment::Index(rule), ..] if *list == "house_rules".into() && !is_a_renaming => Some(*rule),
                _ => None,
            };
            let touched: BTreeSet<usize> = changes.iter().filter_map(rule).collect();
            self.make(changes)?;
            for rule in touched.into_iter().rev() {
                let (now, name) = (self.value(), name_of(&file["house_rules"][rule]));
                let [had_effects, has_effects] =
                    [&file, &now].map(|it| !items(&it["house_rules"][rule]["effects"]).is_empty());
                let fate = if had_effects && !has_effects {
                    self.set(&path!["house_rules", rule], &Value::Null)?;
                    "had nothing else to do, and is removed too"
                } else {
                    "now does without it; look it over"
                };
                notes.push(format!("The house rule {name} spoke of what is removed. It {fate}."));
            }
        }
        Ok(notes)
    }
}
