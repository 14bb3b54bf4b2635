//! Who commands what, from wherever a roster mentions him.

use galloper_view::{Post, Refusal, names, refuse};
use serde_json::{Value, json};

use super::entries::{Entry, Mention};
use crate::draft::{Draft, index_of, items, name_of};
use crate::path;

/// The lowest formation that all his rows share, or the one that his column is headed for.
fn post(mentions: &[(&Entry, &Mention)]) -> Vec<String> {
    let chain = |(entry, mention): &(&Entry, &Mention)| {
        let whole: Vec<String> =
            entry.formations.iter().chain(entry.troops.iter().flat_map(|troops| &troops.name)).cloned().collect();
        let depth =
            whole.iter().position(|name| Some(name) == mention.of.as_ref()).map_or(whole.len(), |index| index + 1);
        whole[..depth].to_vec()
    };
    let shared = mentions.iter().map(chain).reduce(|a, b| {
        a.into_iter().zip(b).map_while(|(a, b)| (names::fold(&a) == names::fold(&b)).then_some(a)).collect()
    });
    let (shared, first) = (shared.unwrap_or_default(), mentions[0].0);
    // A force goes by its own name, and so does a unit that is in no formation but that.
    match shared.last() {
        Some(last) if *last == first.force || first.formations.len() == 1 => vec![last.clone()],
        _ => shared,
    }
}

/// Returns how many there are.
pub fn appoint(
    draft: &mut Draft,
    (index, side): (usize, &Value),
    entries: &[&Entry],
    notes: &mut Vec<String>,
) -> Result<usize, Refusal> {
    let mut officers = Vec::<(String, Vec<(&Entry, &Mention)>)>::new();
    for (entry, mention) in
        entries.iter().flat_map(|&entry| entry.commanders.iter().map(move |mention| (entry, mention)))
    {
        let key = names::fold(&mention.name);
        match officers.iter_mut().rfind(|(own, _)| *own == key) {
            Some((_, mentions)) => mentions.push((entry, mention)),
            None => officers.push((key, vec![(entry, mention)])),
        }
    }
    let mut filled = Vec::new();
    for (_, mentions) in &officers {
        let name = &mentions[0].1.name;
        let mut ratings = mentions.iter().filter_map(|(entry, mention)| Some((mention.rating?, entry.row)));
        let first = ratings.next();
        if let Some(((_, row), (_, other))) =
            first.zip(ratings.find(|(rating, _)| first.is_some_and(|(own, _)| own != *rating)))
        {
            refuse!(
                "{name} has one rating in row {row} and another in row {other}; make them agree, or take that column as an extra."
            );
        }
        let post = post(mentions);
        let has_troops = |entry: &&Entry| {
            entry.troops.as_ref().is_some_and(|troops| {
                post.iter().all(|part| entry.formations.contains(part) || troops.name.as_ref() == Some(part))
            })
        };
        let of = Some(post.join(Post::JOINT))
            .filter(|of| !of.is_empty() && !filled.contains(of) && entries.iter().any(has_troops));
        notes.extend(
            of.is_none().then(|| format!("{name} has no formation that is his alone, and is kept without a command.")),
        );
        let relieved =
            items(&side["commanders"]).iter().position(|old| of.is_some() && old["of"].as_str() == of.as_deref());
        if let Some(old) = relieved
            .filter(|&old| officers.iter().all(|(key, _)| *key != names::fold(name_of(&side["commanders"][old]))))
        {
            notes.push(format!("{name} takes the place of {}.", name_of(&side["commanders"][old])));
            draft.set(&path!["sides", index, "commanders", old, "of"], &Value::Null)?;
        }
        let officer =
            json!({"name": name, "of": of, "rating": first.map(|(rating, _)| rating).filter(|&rating| rating != 0)});
        match index_of(&side["commanders"], name) {
            Some(old) => draft.set(&path!["sides", index, "commanders", old], &officer)?,
            None => draft.push(&path!["sides", index, "commanders"], &officer)?,
        }
        filled.extend(of);
    }
    Ok(officers.len())
}
