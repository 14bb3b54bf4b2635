//! How well a side stands in a game that has been played forward.

use galloper_engine::Game;
use galloper_staff::power;
use galloper_view::{Doctrine, SideId, Turn, View};

/// A side stands between this and its negative, which are a certain win and a certain loss.
const WON: i64 = 10_000;
/// The lead that takes it halfway to either.
const TELLING: i64 = 15_000;

/// In percent, the most that a result is marked down for lying far ahead.
const MOST_DOUBT: u32 = 15;

/// What all the ground and all the troops count for in a lead.
struct Weights {
    ground: i64,
    troops: i64,
}

impl Weights {
    /// These are rounded from how well a lead in each foretold the winner, in games of the staff against itself.
    fn at(percent_gone: i64, ground_lasts: bool, doctrine: &Doctrine) -> Self {
        let percent_left = 100 - percent_gone;
        if ground_lasts {
            return Self { ground: 250_000, troops: 500 * percent_left };
        }
        // A town that anyone can walk into will change hands again, so until the end is near it is the troops that tell.
        Self {
            ground: 10_000 + 12 * percent_gone.pow(2),
            troops: 30_000 + 800 * percent_left + 80_000 * i64::from(doctrine.losses_score),
        }
    }
}

/// How far a side and its allies are ahead of the others, and above all of the best of them.
fn lead(game: &Game, view: &View, doctrine: &Doctrine, side: SideId, weights: &Weights) -> i64 {
    let (world, theatre) = (game.world(), game.theatre());
    let [mut ground, mut troops] = [(); 2].map(|()| vec![0; theatre.sides.len()]);
    let mut all_ground = 0;
    for place in theatre.map.named() {
        let score = doctrine.score(&theatre.map, place);
        all_ground += score;
        world.holder(place).into_iter().for_each(|holder| ground[holder.index()] += score);
    }
    for (_, force) in world.roster().filter(|(_, force)| force.kind.rear().is_none()) {
        troops[force.side.index()] += power(view, &force.units);
    }
    // Where the rules keep a table, its points are what counts.
    let table = &view.knowledge.league.table;
    if !table.is_empty() {
        all_ground = table.iter().map(|row| i64::from(row.points)).sum();
        table.iter().for_each(|row| ground[row.side.index()] = row.points.into());
    }
    let all_troops = troops.iter().sum::<i64>();
    let share = |side: SideId| {
        let with_allies = |figures: &[i64]| -> i64 {
            theatre.side_ids().filter(|&other| world.are_friends(other, side)).map(|it| figures[it.index()]).sum()
        };
        weights.ground * with_allies(&ground) / all_ground.max(1)
            + weights.troops * with_allies(&troops) / all_troops.max(1)
    };
    let rivals: Vec<i64> = theatre.rivals().filter(|&other| !world.are_friends(other, side)).map(share).collect();
    let (best, usual) = (rivals.iter().max().unwrap_or(&0), rivals.iter().sum::<i64>() / rivals.len().max(1) as i64);
    share(side) - (best + usual) / 2
}

/// Its hopes of winning, which grow ever more slowly with its lead.
pub fn standing(game: &Game, doctrine: &Doctrine, side: SideId, from: Turn) -> i64 {
    let (world, view, dates) = (game.world(), game.public_view(), &game.theatre().dates);
    let is_raised_afresh = doctrine.garrisons_fall.is_some() && dates.iter().any(|date| date.rest);
    let ground_lasts = is_raised_afresh || !view.knowledge.league.table.is_empty();
    let percent_gone = (100 * world.clock.turn.index() / dates.len()) as i64;
    let lead = lead(game, &view, doctrine, side, &Weights::at(percent_gone, ground_lasts, doctrine));
    let hope = WON * lead / (lead.abs() + TELLING);
    match world.verdict.as_ref().map(|verdict| &verdict.winners[..]) {
        Some(winners @ &[first, ..]) if winners.iter().all(|&other| world.are_friends(other, first)) => {
            let result = if winners.contains(&side) { WON } else { -WON };
            if world.clock.turn.index() + 1 < dates.len() {
                // The further off it is, the more can come between. Were the margin to count, he would dawdle to improve it.
                return result * i64::from(100 - (world.clock.turn.0 - from.0).min(MOST_DOUBT)) / 100;
            }
            // Where the end is a count of the ground, a few trials show more by their margins than by who won them.
            let percent = if ground_lasts { 33 } else { 100 - i64::from(MOST_DOUBT) };
            (percent * result + (100 - percent) * hope) / 100
        }
        _ => hope,
    }
}
