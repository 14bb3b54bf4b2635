//! How well a side stands in a game that has been played forward.

use galloper_engine::Game;
use galloper_staff::power;
use galloper_view::{Doctrine, SideId};

/// All the ground, or all the troops, are worth this much. Winning is worth half as much again.
const WHOLE: i64 = 10_000;

/// Its lead in ground and troops, of which the troops count for less as the time to use them runs out.
pub fn standing(game: &Game, doctrine: &Doctrine, side: SideId) -> i64 {
    let (world, theatre, view) = (game.world(), game.theatre(), game.public_view());
    let [mut ground, mut troops] = [(); 2].map(|()| vec![0; theatre.sides.len()]);
    let mut all_ground = 0;
    for place in theatre.map.named() {
        let score = doctrine.score(&theatre.map, place);
        all_ground += score;
        world.holder(place).into_iter().for_each(|holder| ground[holder.index()] += score);
    }
    for (_, force) in world.roster().filter(|(_, force)| force.kind.rear().is_none()) {
        troops[force.side.index()] += power(&view, &force.units);
    }
    // Where the rules keep a table, its points are what counts.
    let table = &view.knowledge.league.table;
    if !table.is_empty() {
        all_ground = table.iter().map(|row| i64::from(row.points)).sum();
        table.iter().for_each(|row| ground[row.side.index()] = row.points.into());
    }
    let (all_troops, turns) = (troops.iter().sum::<i64>(), theatre.dates.len() as i64);
    let troops_count =
        25 + 75 * (turns - i64::from(world.clock.turn.0)) / turns + 50 * i64::from(doctrine.losses_score);
    let share = |side: SideId| {
        let with_allies = |figures: &[i64]| -> i64 {
            theatre.side_ids().filter(|&other| world.are_friends(other, side)).map(|it| figures[it.index()]).sum()
        };
        WHOLE * with_allies(&ground) / all_ground.max(1)
            + WHOLE * with_allies(&troops) / all_troops.max(1) * troops_count / 100
    };
    let rivals: Vec<i64> = theatre.rivals().filter(|&other| !world.are_friends(other, side)).map(share).collect();
    let (best, usual) = (rivals.iter().max().unwrap_or(&0), rivals.iter().sum::<i64>() / rivals.len().max(1) as i64);
    let lead = share(side) - (best + usual) / 2;
    match world.verdict.as_ref().map(|verdict| &verdict.winners[..]) {
        // A narrow win is nearly as good as a rout.
        Some(winners @ &[first, ..]) if winners.iter().all(|&other| world.are_friends(other, first)) => {
            lead / 4 + if winners.contains(&side) { 3 * WHOLE / 2 } else { -3 * WHOLE / 2 }
        }
        _ => lead,
    }
}
