//! Battles that go on for another day.

use crate::prelude::*;

const RULE: &str = "contact.second-day";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adjourned {
    pub place: PlaceId,
    /// The attacker, then the defender.
    sides: [SideId; 2],
    from: Option<PlaceId>,
    on: Turn,
    /// Those who are in it, and stand beside its place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    near: Vec<ForceId>,
}

pub fn present(play: &Play, place: PlaceId, side: SideId) -> Vec<ForceId> {
    let mut forces = play
        .forces_where(|force| force.place() == Some(place) && play.are_friends(force.side, side) && force.is_ashore());
    // Those who began a battle go on leading it when others come up.
    forces.sort_by_key(|&force| (!play.force(force).marks.has(Force::ENGAGED), play.force(force).side != side));
    forces
}

pub fn join(play: &mut Play, place: PlaceId, forces: [Vec<ForceId>; 2], from: Option<PlaceId>, is_again: bool) {
    let [attackers, defenders] = forces;
    let defender = play.force(defenders[0]);
    // Where there are sieges, a force may fight outside its own walls.
    let is_inside = defender.posture == Posture::Besieged || defender.marks.has(Force::SHELTERS);
    let is_assault = play.is_stronghold(play.map, place)
        && play.is_friendly(defenders[0], place)
        && (is_inside || !play.rules.provides(provision::INVESTMENT));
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

/// Takes up again the battles that were left off `before` this turn, with whoever has come up.
pub fn resume(adjourned: &mut Vec<Adjourned>, play: &mut Play, before: Turn) {
    let mut again = Vec::new();
    for Adjourned { place, sides, from, near, .. } in adjourned.extract_if(.., |battle| battle.on < before) {
        let forces = sides.map(|side| {
            let is_with = |&id: &ForceId| {
                let force = play.force(id);
                force.is_ashore() && force.place() != Some(place) && play.are_friends(force.side, side)
            };
            Vec::from_iter(near.iter().copied().filter(is_with).chain(present(play, place, side)))
        });
        if !play.are_friends(sides[0], sides[1]) && forces.iter().all(|forces| !forces.is_empty()) {
            again.push((place, forces, from));
        }
    }
    let still_near: Vec<_> = adjourned.iter().flat_map(|battle| &battle.near).map(|&id| play.force(id).at).collect();
    let is_waiting = |at| adjourned.iter().any(|battle| Some(battle.place) == at) || still_near.contains(&at);
    play.unmark(Force::ENGAGED, |force| !is_waiting(force.at));
    again.into_iter().for_each(|(place, forces, from)| join(play, place, forces, from, true));
    play.then(Step::AwaitBattles);
}

pub fn adjourn(adjourned: &mut Vec<Adjourned>, play: &mut Play, battle: &Battle) {
    let (place, sides) = (battle.place, Role::BOTH.map(|role| battle.party(role).side));
    let is_near = |&force: &ForceId| play.force(force).is_ashore() && play.force(force).place() != Some(place);
    let near: Vec<_> = battle.forces().map(|(_, force)| force).filter(is_near).collect();
    let on = play.force(battle.parties[0].forces[0]).last_fought.unwrap_or(play.clock.turn);
    for force in
        play.forces_where(|force| force.is_ashore() && sides.iter().any(|&side| play.are_friends(force.side, side)))
    {
        let Some(at) = play.force(force).at.filter(|&at| at != place && !near.contains(&force)) else {
            play.condition(force).drop_plan();
            play.condition(force).marks.set(Force::ENGAGED, 1);
            continue;
        };
        if play.way_in_a_turn(force, [at, place], |_| true).is_some() {
            if play.rules.provides(provision::WEEKS) {
                play.condition(force).marks.set(Sighting::IN_CONTACT, 1);
            }
            let text = if play.theatre.keeps_hours() {
                term!(
                    near_enough_next_turn =
                        "{} is near enough to join the battle next turn, if it is ordered to march to {}"
                )
            } else {
                term!(near_enough = "{} is near enough to join the battle tomorrow, if it is ordered to march to {}")
            };
            let line = say!(text, play.name(force), place);
            play.alert(RULE, line, &[force]);
        }
    }
    adjourned.push(Adjourned { place, sides, from: battle.party(Role::Attacker).from, on, near });
}
