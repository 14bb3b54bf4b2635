//! What travels by water: boats on a river, and fleets at sea. They carry troops, make way and give way alike.

pub mod boats;
mod carrying;
pub mod fleets;
mod passage;

use crate::prelude::*;

const SAIL: Verb = Verb {
    key: "sail",
    label: "Sail",
    phrases: &["@at sails|steams to #"],
    slots: &[Slot::new("To", SlotKind::Place)],
    effect: Effect::Queues(Takes::AnyTurn),
    when: "for boats",
    help: "Faster downstream than up, by day and night. They stop for troops who are getting on or off.",
};

fn passengers(world: &World, boats: ForceId) -> Vec<ForceId> {
    world.forces_where(|force| force.with == Some(boats))
}

fn is_in_battle(world: &World, force: ForceId) -> bool {
    world.battles.iter().any(|battle| battle.forces().any(|(_, own)| own == force))
}

/// Has the boats that lost a battle on the water, or that attacked and did not win, go by the way that `refuge` finds
/// for them. With none they surrender.
fn give_way(
    play: &mut Play,
    place: PlaceId,
    rule: &'static str,
    refuge: impl Fn(&Play, &Battle, Role, ForceId) -> Option<Vec<PlaceId>>,
) {
    let Some((battle, result)) = play.decided(place).filter(|(battle, _)| battle.kind == BattleKind::Naval) else {
        return;
    };
    let role = result.winner().map_or(Role::Attacker, Role::other);
    for &boats in &battle.party(role).forces {
        let (own, name) = (play.force(boats), play.name(boats));
        if own.kind != ForceKind::Boats || own.at != Some(place) {
            continue;
        }
        let told = result.retreat_to.filter(|&to| play.map.by_water(to).next().is_some());
        match told.map(|to| vec![to]).or_else(|| refuge(play, &battle, role, boats)) {
            Some(way) => {
                play.travel(boats, &way);
                let to = way.last().copied().unwrap_or(place);
                play.abandon(boats, rule, say!(Notable: falls_back_to = "{} falls back to {}", name, to));
            }
            None => {
                let line = say!(Great: nowhere_run = "{} has nowhere to run, and strikes its colours", name);
                play.surrender(boats, rule, line)
            }
        }
    }
}
