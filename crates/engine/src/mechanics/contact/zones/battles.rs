//! The battles that attacks bring about, those that go on for another day, and who has the ground afterwards.

use std::collections::BTreeSet;

use galloper_view::Sighting;

use crate::mechanics::prelude::*;
use crate::world::{Battle, Decision};

const RULE: &str = "contact.outcome";
const SECOND_DAY: &str = "contact.second-day";
const TAKING: &str = "contact.taking";

/// A battle that goes on tomorrow.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Adjourned {
    place: PlaceId,
    /// The attacker, then the defender.
    sides: [SideId; 2],
    from: Option<PlaceId>,
    on: Turn,
}

fn present(play: &Play, place: PlaceId, side: SideId) -> Vec<ForceId> {
    let mut forces = play
        .world
        .forces_where(|force| force.at == Some(place) && play.world.are_friends(force.side, side) && force.is_ashore());
    // Those who began a battle go on leading it when others come up.
    forces.sort_by_key(|&force| {
        (!play.world.force(force).marks.has(Force::ENGAGED), play.world.force(force).side != side)
    });
    forces
}

fn join(play: &mut Play, place: PlaceId, sides: [SideId; 2], from: Option<PlaceId>, text: &'static str) {
    let [attackers, defenders] = sides.map(|side| present(play, place, side));
    let is_assault = play.world.is_stronghold(&play.theatre.map, place) && play.world.is_friendly(defenders[0], place);
    let occasion = say!(
        text,
        play.name(attackers[0]),
        if is_assault { "assaults" } else { "attacks" },
        play.name(defenders[0]),
        place
    );
    let parties = [play.party(attackers, from), play.party(defenders, None)];
    play.join_battle(place, if is_assault { BattleKind::Assault } else { BattleKind::Field }, occasion, parties);
}

pub fn open(adjourned: &[Adjourned], play: &mut Play) {
    let mut places = BTreeSet::from_iter(adjourned.iter().map(|battle| battle.place));
    let is_attacking = |army: &Force| {
        army.is_ashore()
            && army.has_moved()
            && army.tasks.march.is_empty()
            && army.last_fought != Some(play.world.clock.turn)
    };
    let mut attackers = play.world.forces_where(is_attacking);
    // Of two that have both marched there today, the attacker is the one whose side moved later.
    attackers.sort_by_key(|&force| std::cmp::Reverse(play.world.force(force).side));
    for force in attackers {
        let army = play.world.force(force);
        let (Some(place), side, from) = (army.at, army.side, army.tasks.origin.map(|(from, _)| from)) else { continue };
        let Some(enemy) = play.world.enemies_at(place, side).next().map(|(_, enemy)| enemy.side) else { continue };
        if !places.insert(place) {
            continue;
        }
        let defenders = present(play, place, enemy);
        let units: Vec<_> = defenders.iter().flat_map(|&defender| play.world.force(defender).units.clone()).collect();
        if !play.theatre.is_remnant(&units) {
            join(play, place, [side, enemy], from, "{} {} {} at {}");
            continue;
        }
        for remnant in defenders {
            play.surrender(
                remnant,
                "contact.remnant",
                say!("{} is too few to fight, and surrenders to {} at {}", play.name(remnant), play.name(force), place),
            );
        }
        take_if_empty(play, force);
    }
    play.then(Step::AwaitBattles);
}

/// Yesterday's battles are taken up again once both sides have had their move, with whoever has come up.
pub fn resume(adjourned: &mut Vec<Adjourned>, play: &mut Play) {
    let today = play.world.clock.turn;
    for Adjourned { place, sides, from, .. } in adjourned.extract_if(.., |battle| battle.on < today) {
        if !play.world.are_friends(sides[0], sides[1])
            && sides.iter().all(|&side| !present(play, place, side).is_empty())
        {
            join(play, place, sides, from, "{} again {} {} at {}");
        }
    }
    let is_waiting = |at| adjourned.iter().any(|battle| Some(battle.place) == at);
    play.world
        .forces
        .iter_mut()
        .filter(|force| !is_waiting(force.at))
        .for_each(|force| force.marks.set(Force::ENGAGED, 0));
    play.then(Step::AwaitBattles);
}

fn adjourn(adjourned: &mut Vec<Adjourned>, play: &mut Play, battle: &Battle) {
    let (place, sides) = (battle.place, Role::BOTH.map(|role| battle.party(role).side));
    adjourned.push(Adjourned { place, sides, from: battle.party(Role::Attacker).from, on: play.world.clock.turn });
    for force in play
        .world
        .forces_where(|force| force.is_ashore() && sides.iter().any(|&side| play.world.are_friends(force.side, side)))
    {
        let army = play.world.force(force);
        let Some(at) = army.at.filter(|&at| at != place) else {
            play.world.force_mut(force).marks.set(Force::ENGAGED, 1);
            continue;
        };
        if play.is_a_turn_off(force, at, place) {
            play.world.force_mut(force).marks.set(Sighting::IN_CONTACT, 1);
            play.alert(
                SECOND_DAY,
                say!(
                    "{} is near enough to join the battle tomorrow, if it is ordered to march to {}",
                    play.name(force),
                    place
                ),
                &[force],
            );
        }
    }
}

pub fn follow_up(adjourned: &mut Vec<Adjourned>, play: &mut Play, place: PlaceId) {
    let Some((battle, result)) = play.decided(place).filter(|(battle, _)| battle.kind.is_for_the_ground()) else {
        return;
    };
    let [attackers, defenders] = Role::BOTH.map(|role| present(play, place, battle.party(role).side));
    [&attackers[..], &defenders].concat().into_iter().for_each(|force| play.world.force_mut(force).drop_plan());
    let from = battle.party(Role::Attacker).from;
    let giving_way = match result.decision {
        Decision::GoesOn if !attackers.is_empty() && !defenders.is_empty() => return adjourn(adjourned, play, &battle),
        Decision::GoesOn => return,
        Decision::Won(Role::Attacker) => defenders,
        Decision::Won(Role::Defender) | Decision::Drawn | Decision::CalledOff => attackers,
    };
    for force in giving_way {
        let army = play.world.force(force);
        let is_attacker = play.world.are_friends(army.side, battle.party(Role::Attacker).side);
        let way_back = army
            .tasks
            .origin
            .map(|(origin, _)| origin)
            .or(from)
            .filter(|&back| is_attacker && play.world.enemies_at(back, army.side).next().is_none());
        match result.retreat_to.or(way_back) {
            Some(to) => {
                play.travel(force, &[to]);
                play.report(RULE, say!("{} falls back to {}", play.name(force), to), &[force]);
            }
            None => play.then(Moment::Retreat { force, barred: from }),
        }
    }
}

/// A town or fort with no enemy in it is taken by entering it.
pub fn take_if_empty(play: &mut Play, force: ForceId) {
    let (army, map) = (play.world.force(force), &play.theatre.map);
    let Some(at) = army.at.filter(|&at| {
        army.is_ashore()
            && (play.world.is_stronghold(map, at) || map.place(at).worth > 0)
            && !play.world.has_right(force, crate::world::Right::Passage, at)
    }) else {
        return;
    };
    if !play.theatre.is_remnant(&army.units) && play.world.enemies_at(at, army.side).next().is_none() {
        let (side, loser) = (army.side, play.world.holder(at));
        let both: Audience =
            [Some(side), loser].into_iter().flatten().flat_map(|side| play.theatre.seats_of(side)).collect();
        play.rouse(Event::new(
            TAKING,
            say!("{} falls to {}", at, side),
            if map.is_town(at) { Audience::Public } else { both },
        ));
        play.capture(at, side);
    }
}

/// For the winners of the day's assaults, and for whoever has come to be standing in one in some other way.
pub fn take_empty_places(play: &mut Play) {
    play.world.forces_where(Force::is_ashore).into_iter().for_each(|force| take_if_empty(play, force));
}
