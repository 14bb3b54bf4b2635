//! The battles that attacks bring about, those that go on for another day, and who has the ground afterwards.

use std::collections::BTreeSet;

use crate::prelude::*;

const RULE: &str = "contact.outcome";
const SECOND_DAY: &str = "contact.second-day";
const TAKING: &str = "contact.taking";

/// A battle that goes on tomorrow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adjourned {
    place: PlaceId,
    /// The attacker, then the defender.
    sides: [SideId; 2],
    from: Option<PlaceId>,
    on: Turn,
}

fn present(play: &Play, place: PlaceId, side: SideId) -> Vec<ForceId> {
    let mut forces =
        play.forces_where(|force| force.at == Some(place) && play.are_friends(force.side, side) && force.is_ashore());
    // Those who began a battle go on leading it when others come up.
    forces.sort_by_key(|&force| (!play.force(force).marks.has(Force::ENGAGED), play.force(force).side != side));
    forces
}

fn join(play: &mut Play, place: PlaceId, sides: [SideId; 2], from: Option<PlaceId>, is_again: bool) {
    let [attackers, defenders] = sides.map(|side| present(play, place, side));
    let is_assault = play.is_stronghold(play.map, place) && play.is_friendly(defenders[0], place);
    let text = match (is_again, is_assault) {
        (false, false) => term!(Notable: attacks_at = "{} attacks {} at {}"),
        (false, true) => term!(Notable: assaults_at = "{} assaults {} at {}"),
        (true, false) => term!(Notable: again_attacks = "{} again attacks {} at {}"),
        (true, true) => term!(Notable: again_assaults = "{} again assaults {} at {}"),
    };
    let occasion = say!(text, play.name(attackers[0]), play.name(defenders[0]), place);
    let parties = [play.party(attackers, from), play.party(defenders, None)];
    play.join_battle(place, if is_assault { BattleKind::Assault } else { BattleKind::Field }, occasion, parties);
}

pub fn open(adjourned: &[Adjourned], play: &mut Play) {
    let mut places = BTreeSet::from_iter(adjourned.iter().map(|battle| battle.place));
    let is_attacking = |army: &Force| {
        army.is_ashore() && army.has_moved() && army.tasks.march.is_empty() && army.last_fought != Some(play.clock.turn)
    };
    let mut attackers = play.forces_where(is_attacking);
    // Of two that have both marched there today, the attacker is the one whose side moved later.
    attackers.sort_by_key(|&force| std::cmp::Reverse(play.force(force).side));
    for force in attackers {
        let army = play.force(force);
        let (Some(place), side, from) = (army.at, army.side, army.tasks.origin.map(|(from, _)| from)) else { continue };
        let Some(enemy) = play.enemies_at(place, side).next().map(|(_, enemy)| enemy.side) else { continue };
        if !places.insert(place) {
            continue;
        }
        let defenders = present(play, place, enemy);
        let units: Vec<_> = defenders.iter().flat_map(|&defender| play.force(defender).units.clone()).collect();
        if !play.theatre.is_remnant(&units) {
            join(play, place, [side, enemy], from, false);
            continue;
        }
        for remnant in defenders {
            let line = say!(
                Great: too_few_fight = "{} is too few to fight, and surrenders to {} at {}",
                play.name(remnant),
                play.name(force),
                place
            );
            play.surrender(remnant, "contact.remnant", line);
        }
        take_if_empty(play, force);
    }
    play.then(Step::AwaitBattles);
}

/// Yesterday's battles are taken up again once both sides have had their move, with whoever has come up.
pub fn resume(adjourned: &mut Vec<Adjourned>, play: &mut Play) {
    let today = play.clock.turn;
    for Adjourned { place, sides, from, .. } in adjourned.extract_if(.., |battle| battle.on < today) {
        if !play.are_friends(sides[0], sides[1]) && sides.iter().all(|&side| !present(play, place, side).is_empty()) {
            join(play, place, sides, from, true);
        }
    }
    let is_waiting = |at| adjourned.iter().any(|battle| Some(battle.place) == at);
    play.unmark(Force::ENGAGED, |force| !is_waiting(force.at));
    play.then(Step::AwaitBattles);
}

fn adjourn(adjourned: &mut Vec<Adjourned>, play: &mut Play, battle: &Battle) {
    let (place, sides) = (battle.place, Role::BOTH.map(|role| battle.party(role).side));
    adjourned.push(Adjourned { place, sides, from: battle.party(Role::Attacker).from, on: play.clock.turn });
    for force in
        play.forces_where(|force| force.is_ashore() && sides.iter().any(|&side| play.are_friends(force.side, side)))
    {
        let army = play.force(force);
        let Some(at) = army.at.filter(|&at| at != place) else {
            play.condition(force).marks.set(Force::ENGAGED, 1);
            continue;
        };
        if play.is_a_turn_off(force, at, place) {
            play.condition(force).marks.set(Sighting::IN_CONTACT, 1);
            let line = say!(
                near_enough = "{} is near enough to join the battle tomorrow, if it is ordered to march to {}",
                play.name(force),
                place
            );
            play.alert(SECOND_DAY, line, &[force]);
        }
    }
}

pub fn follow_up(adjourned: &mut Vec<Adjourned>, play: &mut Play, place: PlaceId) {
    let Some((battle, result)) = play.decided(place).filter(|(battle, _)| battle.kind.is_for_the_ground()) else {
        return;
    };
    let [attackers, defenders] = Role::BOTH.map(|role| present(play, place, battle.party(role).side));
    [&attackers[..], &defenders].concat().into_iter().for_each(|force| play.condition(force).drop_plan());
    let from = battle.party(Role::Attacker).from;
    let giving_way = match result.decision {
        Decision::GoesOn if !attackers.is_empty() && !defenders.is_empty() => return adjourn(adjourned, play, &battle),
        Decision::GoesOn => return,
        Decision::Won(Role::Attacker) => defenders,
        Decision::Won(Role::Defender) | Decision::Drawn | Decision::CalledOff => attackers,
    };
    for force in giving_way {
        let army = play.force(force);
        let is_attacker = play.are_friends(army.side, battle.party(Role::Attacker).side);
        let way_back = army
            .tasks
            .origin
            .map(|(origin, _)| origin)
            .or(from)
            .filter(|&back| is_attacker && play.enemies_at(back, army.side).next().is_none());
        match result.retreat_to.or(way_back) {
            Some(to) => {
                play.travel(force, &[to]);
                play.report(RULE, say!(Notable: falls_back_to = "{} falls back to {}", play.name(force), to), &[force]);
            }
            None => play.then(Moment::Retreat { force, barred: from }),
        }
    }
}

/// A town or fort with no enemy in it is taken by entering it.
pub fn take_if_empty(play: &mut Play, force: ForceId) {
    let (army, map) = (play.force(force), play.map);
    let Some(at) = army.at.filter(|&at| {
        army.is_ashore()
            && (play.is_stronghold(map, at) || map.place(at).worth > 0)
            && !play.has_right(force, Right::Passage, at)
    }) else {
        return;
    };
    if !play.theatre.is_remnant(&army.units) && play.enemies_at(at, army.side).next().is_none() {
        let (side, loser) = (army.side, play.holder(at));
        let both: Audience =
            [Some(side), loser].into_iter().flatten().flat_map(|side| play.theatre.seats_of(side)).collect();
        let line = say!(Great: falls_to = "{} falls to {}", at, side);
        play.rouse(Event::new(TAKING, line, if map.is_town(at) { Audience::Public } else { both }));
        play.capture(at, side);
    }
}

/// For the winners of the day's assaults, and for whoever has come to be standing in one in some other way.
pub fn take_empty_places(play: &mut Play) {
    play.forces_where(Force::is_ashore).into_iter().for_each(|force| take_if_empty(play, force));
}
