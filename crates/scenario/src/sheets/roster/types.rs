//! Fits a roster's types of troops to those of the rules.

use std::collections::BTreeMap;

use galloper_view::{Refusal, names, prose, refuse};
use serde_json::{Value, json};

use super::entries::Entry;
use super::troops::Troops;
use crate::draft::Draft;
use crate::sheets::Reading;
use crate::sheets::vocabulary::{arm, is_among, names_an_arm, words};
use crate::{Advice, path};

/// What a column of types often says for short.
const SHORT: [(&str, &str); 9] = [
    ("hc hvycav", "heavy cavalry"),
    ("mc medcav", "medium cavalry"),
    ("lc ltcav lh", "light cavalry"),
    ("ha horseart horsearty", "horse artillery"),
    ("fa footart footarty", "foot artillery"),
    ("art arty bty btry", "artillery"),
    ("hi hvyinf", "heavy infantry"),
    ("mi medinf", "medium infantry"),
    ("li ltinf", "light infantry"),
];
const MOST_TYPES: usize = 100;

/// The rulebook's own type that troops with this name are most like: one of their arm, with the most words in common.
fn most_like<'a>(text: &str, types: &'a Value) -> &'a str {
    let said = words(text);
    let own = || types.as_object().into_iter().flatten().filter(|(_, kind)| kind["like"].is_null());
    let of_arm = |arm: &str| {
        let fitting = own().filter(|(_, kind)| kind["symbol"].as_str().unwrap_or("infantry") == arm);
        fitting.min_by_key(|(name, _)| std::cmp::Reverse(words(name).iter().filter(|word| said.contains(word)).count()))
    };
    arm(text).and_then(of_arm).or(of_arm("infantry")).or(own().next()).map_or("", |(name, _)| name)
}

struct Types<'a> {
    rules: &'a Value,
    /// By their folded names, each with the type that it is like if it is new.
    known: BTreeMap<String, (String, Option<&'a str>)>,
    /// For each type that is written, the name of one of its units, if all their names tell the same arm.
    examples: BTreeMap<String, Option<String>>,
}

impl Types<'_> {
    /// Gives troops one of the rules' types, or a new one. Returns the guess, if it took one.
    fn settle(&mut self, troops: &mut Troops, draft: &mut Draft) -> Result<Option<String>, Refusal> {
        let (written, folded) = (troops.kind.clone(), names::fold(&troops.kind));
        let plurals = [folded.clone(), folded.trim_end_matches('s').into(), folded.replace("ies", "y")];
        let exact = plurals.iter().find_map(|word| self.known.get(word));
        let short_for = SHORT.iter().find(|(ways, _)| is_among(&folded, ways)).map(|&(_, long)| long);
        // "Cav" is short for cavalry.
        let of_the_rules = self.known.iter().filter(|(_, (_, like))| like.is_none());
        let mut begun = of_the_rules.filter(|(own, _)| folded.len() >= 3 && own.starts_with(&folded));
        let only_begun = begun.next().filter(|_| begun.next().is_none());
        let guess;
        (troops.kind, guess) = match (exact, short_for, only_begun) {
            (Some((name, like)), ..) => {
                (name.clone(), like.map(|like| format!("\"{written}\" is a new type, like {like}.")))
            }
            _ if folded.is_empty() => {
                let kind = most_like(troops.name.as_deref().unwrap_or_default(), self.rules);
                (kind.into(), Some(format!("It is guessed from its name to be {kind}.")))
            }
            (_, Some(long), _) => {
                let kind = most_like(long, self.rules);
                troops.notes.extend(
                    (kind != long && long.contains(' ')).then(|| ("Listed as".into(), written.as_str().into())),
                );
                (kind.into(), Some(format!("\"{written}\" is taken for {kind}.")))
            }
            (.., Some((_, (name, _)))) => (name.clone(), Some(format!("\"{written}\" is taken for {name}."))),
            _ if self.known.len() >= MOST_TYPES => {
                refuse!("There are more than {MOST_TYPES} types of unit; is the right column taken for the type?")
            }
            _ => {
                let example = self.examples[&folded].as_deref().filter(|_| !names_an_arm(&written));
                let (name, like) = (written.to_lowercase(), most_like(example.unwrap_or(&written), self.rules));
                draft.set(&path!["rules", "units", name.as_str()], &json!({"like": like}))?;
                self.known.insert(folded, (name, Some(like)));
                return self.settle(troops, draft);
            }
        };
        Ok(guess)
    }
}

pub fn settle(entries: &mut [Entry], draft: &mut Draft, rules: &Value, reading: &mut Reading) -> Result<(), Refusal> {
    let own =
        rules["units"].as_object().into_iter().flatten().map(|(name, _)| (names::fold(name), (name.clone(), None)));
    let mut types = Types { rules: &rules["units"], known: own.collect(), examples: BTreeMap::new() };
    let is_new = |troops: &&Troops| !types.known.contains_key(&names::fold(&troops.kind));
    for troops in entries.iter().filter_map(|entry| entry.troops.as_ref()).filter(is_new) {
        let example = types.examples.entry(names::fold(&troops.kind)).or_insert(troops.name.clone());
        example.take_if(|name| arm(name) != troops.name.as_deref().and_then(arm));
    }
    let has_strengths = entries.iter().flat_map(|entry| &entry.troops).any(|troops| troops.strength.is_some());
    let mut multiples = Vec::new();
    for (row, troops) in entries.iter_mut().filter_map(|entry| Some((entry.row, entry.troops.as_mut()?))) {
        types.settle(troops, draft)?.into_iter().for_each(|guess| reading.guess(row, guess));
        if has_strengths && troops.strength.is_none() {
            reading.guess(row, "It has no strength, and gets its type's.");
        }
        let (listed, known) = (&types.rules[&troops.kind], types.known.get(&names::fold(&troops.kind)));
        let like = known.and_then(|it| it.1).or(listed["like"].as_str()).unwrap_or_default();
        let usual = listed["strength"].as_i64().or(types.rules[like]["strength"].as_i64());
        multiples.extend(troops.strength.zip(usual).and_then(|(own, usual)| own.checked_div(usual)));
    }
    let added = prose::and(types.known.values().filter_map(|(name, like)| Some(format!("{name} (like {})", (*like)?))));
    reading.notes.extend((!added.is_empty()).then(|| format!("New types of unit: {added}.")));
    reading.notes.extend(
        (!has_strengths && !entries.is_empty()).then(|| "No unit has a strength, so each gets its type's.".into()),
    );
    let measure = &reading.measure;
    multiples.sort_unstable();
    if let Some(multiple @ Advice::OUTSIZE..) = multiples.get(multiples.len() / 2).filter(|_| measure != "men") {
        reading.notes.insert(0, format!("These rules count in {measure}, and your strengths are far above the usual. If they are men, divide them by about {multiple}."));
    }
    Ok(())
}
