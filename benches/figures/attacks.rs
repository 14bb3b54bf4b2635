//! The odds at which the staff attacks, by what the attacker's commander knew as he gave his orders.

use galloper_club::computer;
use galloper_engine::world::Battle;
use galloper_engine::{Command, Game, Scenario, Seed, Wait};
use galloper_staff::{Temperament, power};
use galloper_view::{Role, Sighting, Stage};
use rayon::prelude::*;

use crate::SEED;

fn is_rash(before: &Game, now: &Game, battle: &Battle) -> bool {
    let (view, map, world) = (now.public_view(), &now.theatre().map, now.world());
    let [attackers, defenders] = Role::BOTH.map(|role| &battle.party(role).forces);
    let known = &before.world().desk(world.force(attackers[0]).seat).picture;
    // On a grid a battle takes in the squares about it.
    let is_there =
        |seen: &&Sighting| seen.at.is_some_and(|at| map.distance(at, battle.place) <= map.grid.is_some().into());
    let weight = |seen: &Sighting| if seen.units.is_empty() { seen.strength.0 } else { power(&view, &seen.units) };
    let theirs: i64 = defenders.iter().filter_map(|&force| known.sighting(force)).filter(is_there).map(weight).sum();
    2 * attackers.iter().map(|&force| power(&view, &world.force(force).units)).sum::<i64>() < theirs
}

/// For each attack in a game between staffs, whether it was at worse than 1 to 2.
fn attacks(scenario: &Scenario, seed: Seed) -> Vec<bool> {
    let (mut game, mut attacks) = (Game::begin(scenario, seed).0, Vec::new());
    let mut before = game.clone();
    while game.wait() != Wait::Over {
        let command = match game.world().battles.first().filter(|_| game.wait() == Wait::Battles) {
            Some(battle) => {
                attacks.extend(battle.kind.is_for_the_ground().then(|| is_rash(&before, &game, battle)));
                Command::Settle { battle: battle.id, result: None, dice: Vec::new() }
            }
            None => {
                if game.wait() != Wait::Orders(Stage::Table) {
                    for seat in Vec::from_iter(computer::unanswered(&game)) {
                        let mut staff = computer::staff(&game, seat, Temperament::Steady);
                        assert_eq!(computer::answer(&mut game, seat, &mut staff, |_, _| ()), Ok(None));
                    }
                    before = game.clone();
                }
                Command::Advance { dice: Vec::new(), quick_battles: false }
            }
        };
        game.apply(&command).expect("it is what the game waits for");
    }
    attacks
}

/// In percent. There is none where armies do not march.
pub fn rash(scenario: &Scenario, games: u64) -> Option<f64> {
    let rules = &scenario.setup.rules;
    let game = |number| attacks(scenario, Seed::predictable(SEED).derive(&format!("attacks {number}")));
    let all: Vec<bool> = (!rules.has_rounds() && !rules.has_no_secrets())
        .then(|| (0..games).into_par_iter().flat_map(game).collect())?;
    Some(100.0 * all.iter().filter(|&&is_rash| is_rash).count() as f64 / all.len().max(1) as f64)
}
