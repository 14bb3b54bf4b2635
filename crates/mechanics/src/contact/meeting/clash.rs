//! Finds the battles that a turn's moves have brought about, and who is in each.

use crate::prelude::*;

pub const RULE: &str = "contact.meeting";

pub const FIGHT: Verb = Verb {
    key: "fight",
    label: "Attack",
    phrases: &["@at fights|attacks|assaults|sallies", "@ attacks|assaults the? enemy|town|works"],
    slots: &[],
    effect: Effect::Queues(Takes::Daylight),
    when: "for a brigade that shares its point with the enemy, and has recovered from its last battle",
    help: "Attacks the enemy at its own point: an assault on a town, or a sally from one.",
};

/// A place, with any that are joined to it by forces that met on the way between them.
fn field(place: PlaceId, met: &[Stride]) -> Vec<PlaceId> {
    let mut field = vec![place];
    while let Some(stride) = met.iter().find(|stride| field.contains(&stride.from) && !field.contains(&stride.to)) {
        field.push(stride.to);
    }
    field
}

fn attacks(army: &Force) -> bool {
    army.tasks.action.as_ref().is_some_and(|order| order.is(&FIGHT))
}

pub fn open_battles(play: &mut Play, met: &[Stride]) {
    for (force, _) in play.doing(&FIGHT) {
        let (army, name) = (play.force(force), play.name(force));
        let Some(at) = army.at else { continue };
        if army.marks.has(Force::UNRECOVERED) {
            let line = say!(not_recovered = "{} has not recovered, and cannot attack", name);
            play.abandon(force, "aftermath.rest", line);
        } else if !army.is_ashore() || play.enemies_at(at, army.side).next().is_none() {
            play.abandon(force, RULE, say!(finds_no_enemy = "{} finds no enemy to attack at {}", name, at));
        }
    }
    let mut done = Vec::new();
    for place in play.roster().filter_map(|(_, force)| force.place()).collect::<std::collections::BTreeSet<_>>() {
        if !done.contains(&place) {
            let field = field(place, met);
            open_battle(play, &field, met);
            done.extend(field);
        }
    }
}

fn open_battle(play: &mut Play, field: &[PlaceId], met: &[Stride]) {
    let mut here = play.forces_by(field.iter().copied());
    here.retain(|&(id, army)| army.is_ashore() && army.part_way.is_none() && !play.is_held(id));
    let present = || here.iter().copied();
    let is_moving = |id: ForceId, army: &Force| army.has_moved() || met.iter().any(|stride| stride.force == id);
    let is_sheltered = |id, army: &Force| {
        let in_own_town = army.at.is_some_and(|at| play.is_friendly(id, at) && play.can_be_held_in_siege(at));
        in_own_town
            && (army.posture == Posture::Besieged || army.marks.has(Force::SHELTERS))
            && !is_moving(id, army)
            && !attacks(army)
    };
    let is_assailed = |army: &Force| {
        present().any(|(_, other)| !play.are_friends(other.side, army.side) && other.at == army.at && attacks(other))
    };
    let engaged: Vec<(ForceId, &Force)> =
        present().filter(|&(id, army)| !is_sheltered(id, army) || is_assailed(army)).collect();
    let is_standing = |&(id, army): &(ForceId, &Force)| !is_moving(id, army) && !attacks(army);

    // The defender is whoever was standing there, or came first, or else whoever holds the ground.
    let holds_it = |&(id, army): &(ForceId, &Force)| army.at.is_some_and(|at| play.is_friendly(id, at));
    let defender = engaged.iter().copied().rev().max_by_key(|it| {
        (
            is_standing(it) && !engaged.iter().any(|(_, own)| play.are_friends(own.side, it.1.side) && attacks(own)),
            std::cmp::Reverse(it.1.tasks.minute),
            holds_it(it),
        )
    });
    let Some((defender, defending)) = defender else { return };
    let Some(&(attacker, attacking)) =
        engaged.iter().find(|it| !play.are_friends(it.1.side, defending.side) && !is_standing(it))
    else {
        return;
    };
    let Some(place) = defending.at else { return };

    let party = |lead: ForceId, army: &Force| {
        let others = engaged
            .iter()
            .filter(|(id, other)| play.are_friends(other.side, army.side) && *id != lead)
            .map(|&(id, _)| id);
        let from = army.tasks.origin.map(|(origin, _)| origin).or(army.at).filter(|&from| from != place);
        play.party([lead].into_iter().chain(others).collect(), from)
    };
    let (kind, text) = match (is_sheltered(defender, defending), is_moving(defender, defending)) {
        (true, _) => (BattleKind::Assault, term!(Notable: assaults_at = "{} assaults {} at {}")),
        (_, true) => (BattleKind::Field, term!(Notable: run_into = "{} and {} run into each other at {}")),
        _ => (BattleKind::Field, term!(Notable: attacks_at = "{} attacks {} at {}")),
    };
    let occasion = say!(text, &attacking.name, &defending.name, place);
    let parties = [party(attacker, attacking), party(defender, defending)];
    play.join_battle(place, kind, occasion, parties);
}
