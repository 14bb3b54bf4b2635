//! Where a beaten force goes.

pub mod away;
pub mod or_surrender;
pub mod toward_base;

use crate::prelude::*;

/// Has a beaten force step to its refuge, or with none lay down its arms.
fn step_back_or_surrender(play: &mut Play, rule: &'static str, force: ForceId, refuge: Option<PlaceId>) {
    let (name, Some(at)) = (play.name(force), play.force(force).at) else { return };
    let Some(to) = refuge else {
        return play.surrender(force, rule, say!(Great: no_way = "{} has no way out of {}, and surrenders", name, at));
    };
    play.give_way(force, to);
    let to = play.force(force).position().unwrap_or(to.into());
    play.report(rule, say!(Notable: retreats = "{} retreats from {} to {}", name, at, to), &[force]);
}
