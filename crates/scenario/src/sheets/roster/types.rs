//! Fits a roster's types of troops to those of the rules.

use std::collections::BTreeMap;

use galloper_engine::Advice;
use galloper_view::{Refusal, names, prose, refuse};
use serde_json::{Value, json};

use super::entries::Entry;
use crate::draft::Draft;
use crate::{BundledRulebook, path};

/// The beginnings of words that tell an arm, by its symbol. Horse artillery is artillery, so that comes first.
const ARMS: [(&str, &str); 5] = [
    ("artillery", "art gun batter cannon howitzer mortar"),
    ("armour", "tank armour armor panzer"),
    ("cavalry", "cav horse hussar dragoon lancer cuirass uhlan cossack knight mounted chevau carabinier chariot"),
    ("engineers", "engineer sapper pioneer pontoon"),
    ("supply", "supply train wagon baggage"),
];
const MOST_TYPES: usize = 100;

/// The rulebook's own type that troops with this name are most like.
fn likest<'a>(words: &str, types: &'a Value) -> &'a str {
    let words: Vec<String> = words.split([' ', '-']).map(names::fold).collect();
    let arm =
        ARMS.iter().find(|(_, stems)| stems.split(' ').any(|stem| words.iter().any(|word| word.starts_with(stem))));
    let own = || types.as_object().into_iter().flatten().filter(|(_, kind)| kind["like"].is_null());
    let of_arm = |arm: &str| own().find(|(_, kind)| kind["symbol"].as_str().unwrap_or("infantry") == arm);
    arm.and_then(|(arm, _)| of_arm(arm)).or(of_arm("infantry")).or(own().next()).map_or("", |(name, _)| name)
}

pub fn settle(
    entries: &mut [Entry],
    draft: &mut Draft,
    rulebooks: &[BundledRulebook],
    notes: &mut Vec<String>,
) -> Result<(), Refusal> {
    let rules = draft.rules(rulebooks)?;
    let types = &rules["units"];
    let mut known: BTreeMap<String, String> =
        types.as_object().into_iter().flatten().map(|(name, _)| (names::fold(name), name.clone())).collect();
    let (mut added, mut guessed, mut multiples) = (Vec::new(), 0, Vec::new());
    for troops in entries.iter_mut().filter_map(|entry| entry.troops.as_mut()) {
        let (folded, like) = (names::fold(&troops.kind), likest(&troops.kind, types));
        // "Cav" is short for cavalry.
        let begins_so =
            known.iter().find(|(own, _)| folded.len() >= 3 && own.starts_with(&folded)).map(|(_, name)| name);
        troops.kind = match known.get(&folded).or(known.get(folded.trim_end_matches('s'))).or(begins_so) {
            Some(name) => name.clone(),
            None if folded.is_empty() => {
                guessed += 1;
                likest(troops.name.as_deref().unwrap_or_default(), types).into()
            }
            None if known.len() >= MOST_TYPES => {
                refuse!("There are more than {MOST_TYPES} types of unit; is the right column taken for the type?")
            }
            None => {
                let name = troops.kind.to_lowercase();
                draft.set(&path!["rules", "units", name.as_str()], &json!({"like": like}))?;
                added.push(format!("{name} (like {like})"));
                known.entry(folded).or_insert(name).clone()
            }
        };
        let usual = types[&troops.kind]["strength"].as_i64().or(types[like]["strength"].as_i64());
        multiples.extend(troops.strength.zip(usual).and_then(|(own, usual)| own.checked_div(usual)));
    }
    notes.extend((!added.is_empty()).then(|| format!("New types of unit: {}.", prose::and(&added))));
    notes.extend(
        (guessed > 0)
            .then(|| format!("The type of {} is guessed from the name.", prose::count(guessed, "unit", "units"))),
    );
    let measure = rules["measure"].as_str().unwrap_or_default();
    multiples.sort_unstable();
    if let Some(multiple) =
        multiples.get(multiples.len() / 2).filter(|&&multiple| multiple >= Advice::OUTSIZE && measure != "men")
    {
        notes.insert(0, format!("These rules count in {measure}, and your strengths are far above the usual. If they are men, divide them by about {multiple}."));
    }
    Ok(())
}
