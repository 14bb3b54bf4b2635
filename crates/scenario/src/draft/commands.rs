//! A commander keeps his command when it is renamed or regrouped, and loses it when it is gone.

use galloper_view::Post;
use galloper_view::names::fold;
use serde_json::{Value, json};

use super::paths::Changes;
use super::{items, name_of};
use crate::path;

/// A force by its place in the list, then perhaps a unit of it, and how far down that unit's formations a post is.
/// With no depth, the post is the unit itself.
type Whereabouts = (usize, Option<(usize, Option<usize>)>);

fn posts(side: &Value) -> Vec<(Post, Whereabouts)> {
    let mut posts = Vec::new();
    for (index, force) in items(&side["forces"]).iter().enumerate() {
        posts.push((Post(vec![name_of(force).into()]), (index, None)));
        for (number, unit) in items(&force["units"]).iter().enumerate() {
            let mut chain = Vec::new();
            let formations = items(&unit["in"]).iter().enumerate().map(|(depth, name)| (name_of(name), Some(depth)));
            for (name, depth) in formations.chain(unit["name"].as_str().map(|name| (name, None))) {
                chain.push(name.into());
                posts.push((Post(chain.clone()), (index, Some((number, depth)))));
            }
        }
    }
    posts
}

/// A force's units may list it among their formations. Changes that in `after` too.
fn rename_formations(index: usize, before: &Value, after: &mut Value) -> Changes {
    let mut changes = Changes::new();
    for (force, old) in items(&before["forces"]).iter().enumerate() {
        let new = after["forces"][force]["name"].clone();
        if name_of(old) == name_of(&new) || new.is_null() {
            continue;
        }
        for (unit, own) in items(&old["units"]).iter().enumerate() {
            let Some(depth) = items(&own["in"]).iter().position(|name| fold(name_of(name)) == fold(name_of(old)))
            else {
                continue;
            };
            if let Some(formation) = after.pointer_mut(&format!("/forces/{force}/units/{unit}/in/{depth}")) {
                formation.clone_from(&new);
                changes.push((path!["sides", index, "forces", force, "units", unit, "in", depth].into(), new.clone()));
            }
        }
    }
    changes
}

fn of_side(index: usize, before: &Value, after: &Value) -> Changes {
    let shape =
        |side: &Value| items(&side["forces"]).iter().map(|force| items(&force["units"]).len()).collect::<Vec<_>>();
    let (mut after, is_same_shape) = (after.clone(), shape(before) == shape(after));
    let mut changes = if is_same_shape { rename_formations(index, before, &mut after) } else { Changes::new() };
    let [old, new] = [before, &after].map(posts);
    let [old_posts, new_posts] = [&old, &new].map(|posts| posts.iter().map(|it| it.0.clone()).collect::<Vec<_>>());
    for (number, officer) in items(&after["commanders"]).iter().enumerate() {
        let Some(written) = officer["of"].as_str() else { continue };
        let Ok(post) = Post::find(written, &old_posts) else { continue };
        let was = old.iter().find(|(own, _)| *own == post).map(|&(_, at)| at).filter(|_| is_same_shape);
        let now =
            new.iter().find(|(own, _)| *own == post).or(new.iter().find(|&&(_, at)| Some(at) == was)).map(|it| &it.0);
        let still_says_so = |now: &Post| {
            Post::find(written, &new_posts).as_ref() == Ok(now)
                && (*now == post || fold(&now.to_string()).ends_with(&fold(written)))
        };
        if !now.is_some_and(still_says_so) {
            changes.push((path!["sides", index, "commanders", number, "of"].into(), json!(now.map(Post::to_string))));
        }
    }
    changes
}

/// Only a side's own commanders can have its forces.
pub fn follow(before: &Value, after: &Value) -> Changes {
    let [old, new] = [before, after].map(|file| items(&file["sides"]));
    let changed =
        old.iter().zip(new).enumerate().filter(|(_, (a, b))| old.len() == new.len() && a["forces"] != b["forces"]);
    changed.flat_map(|(index, (before, after))| of_side(index, before, after)).collect()
}
