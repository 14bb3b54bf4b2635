//! Enemies who meet between two places. Their battle is named for the nearer.

use crate::prelude::*;

use super::clash::RULE;

/// Friends who are this near to either of those who meet are in the battle from the start.
const AT_HAND: Metres = Metres(500);

/// Who has come up against whom this turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Confronted(Vec<[ForceId; 2]>);

#[typetag::serde(name = "contact.meeting.roads")]
impl Part for Confronted {}

/// `shies` is why the force will not attack, if it will not.
pub fn confront(play: &mut Play, force: ForceId, enemy: ForceId, shies: Option<Term>) {
    let (Some(at), Some(_)) = (play.force(force).position(), play.force(enemy).part_way) else { return };
    if play.is_held(enemy) || play.force(enemy).marks.has(Force::ENGAGED) {
        return play.report(
            RULE,
            say!(waits_on_the_road = "{} waits at {}, as there is fighting ahead", play.name(force), at),
            &[force],
        );
    }
    let Some(why) = shies else {
        play.condition(enemy).tasks.march.clear();
        return play.with_part(|Confronted(pairs): &mut Confronted, _| pairs.push([force, enemy]));
    };
    for [own, other] in [[force, enemy], [enemy, force]] {
        play.show(play.witnesses(&[own]), other, &Source::Pickets);
    }
    let line = say!(Notable: meets_on_the_road = "{} meets the enemy on the road and, {}, halts at {}", play.name(force), why, at);
    play.abandon(force, RULE, line);
}

pub fn open_battles(play: &mut Play) {
    for pair in play.with_part(|Confronted(pairs): &mut Confronted, _| std::mem::take(pairs)) {
        open_battle(play, pair);
    }
}

fn open_battle(play: &mut Play, pair: [ForceId; 2]) -> Option<()> {
    let is_free = |id: ForceId| {
        let is_fighting = play.battles.iter().any(|battle| battle.forces().any(|(_, own)| own == id));
        play.force(id).is_ashore() && !play.force(id).marks.has(Force::ENGAGED) && !is_fighting && !play.is_held(id)
    };
    let [theirs, field] = [play.force(pair[0]).position()?, play.force(pair[1]).position()?];
    let (near, PartWay { toward: far, gone, .. }) = (field.nearest(), field.seen_from(field.nearest())?);
    let place =
        [near, far].into_iter().find(|&end| play.battle(end).is_none()).filter(|_| pair.into_iter().all(is_free))?;
    let is_on_the_near_side = theirs.along(near, far).map_or(theirs == near.into(), |own| own < gone);
    let behind = if is_on_the_near_side { [near, far] } else { [far, near] };
    let party = |role: usize, at: Position| {
        let is_at_hand = |other: Position| {
            other == at || other.along(near, far).and(play.map.apart(at, other)).is_some_and(|gap| gap <= AT_HAND)
        };
        let friends = play.roster().filter(|&(id, it)| {
            id != pair[role]
                && play.are_friends(it.side, play.force(pair[role]).side)
                && is_free(id)
                && it.position().is_some_and(is_at_hand)
        });
        play.party([pair[role]].into_iter().chain(friends.map(|(id, _)| id)).collect(), Some(behind[role]))
    };
    let parties = [party(0, theirs), party(1, field)];
    let occasion = say!(Notable: meets_at = "{} comes upon {} at {}", play.name(pair[0]), play.name(pair[1]), field);
    play.join_battle(place, BattleKind::Field, occasion, parties);
    Some(())
}
