//! Whole games between computer commanders, with every battle settled by the quick battle.

use galloper_engine::{Command, Game, Scenario, Seed, Wait};
use galloper_staff::Random;
use galloper_view::{Order, Refusal, SideId, Stage};
use rayon::prelude::*;

use crate::computer;

/// A game that is still asking for orders after this many rounds for each of its turns has stuck.
const ROUNDS_PER_TURN: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: u64,
    pub finished: u64,
    /// What forces were told to do: one for each force in each turn, leaving out grants, letters and purchases.
    pub orders: u64,
    pub draws: u64,
    /// By side.
    pub wins: Vec<u64>,
}

impl Tally {
    fn add(mut self, other: Self) -> Self {
        self.wins.resize(self.wins.len().max(other.wins.len()), 0);
        self.wins.iter_mut().zip(other.wins).for_each(|(own, more)| *own += more);
        let Self { games, finished, orders, draws, wins } = self;
        Self {
            games: games + other.games,
            finished: finished + other.finished,
            orders: orders + other.orders,
            draws: draws + other.draws,
            wins,
        }
    }
}

/// Each game's seed comes from its number, so the tally is the same on any number of threads.
pub fn simulate(scenario: &Scenario, games: u64, seed: Seed) -> Result<Tally, Refusal> {
    let played = (0..games).into_par_iter().map(|number| play(scenario, seed.derive(&format!("game {number}"))));
    played.try_reduce(Tally::default, |a, b| Ok(a.add(b)))
}

fn play(scenario: &Scenario, seed: Seed) -> Result<Tally, Refusal> {
    let (mut game, _) = Game::begin(scenario, seed);
    let theatre = &scenario.setup.theatre;
    let mut commanders: Vec<Random> = theatre.seats.iter().map(|seat| Random::new(seed.derive(&seat.name).0)).collect();
    let is_action = |order: &&Order| {
        scenario
            .setup
            .rules
            .verb(&order.verb)
            .is_some_and(|verb| verb.is_action() || (verb.has_subject() && scenario.setup.rules.is_board_game()))
    };
    let mut orders = 0;
    for _ in 0..theatre.dates.len() * ROUNDS_PER_TURN {
        if game.wait() == Wait::Over {
            break;
        }
        let was_at_table = game.wait() == Wait::Orders(Stage::Table);
        for seat in computer::owing(&game).into_iter().take(if was_at_table { 1 } else { usize::MAX }) {
            orders += computer::answer(&mut game, seat, &mut commanders[seat.index()])?.iter().filter(is_action).count()
                as u64;
        }
        if !was_at_table {
            game.apply(&Command::Advance { dice: Vec::new(), quick_battles: true })?;
        }
    }
    let winners = game.world().verdict.as_ref().map(|verdict| &verdict.winners[..]);
    let won = |side: SideId| u64::from(winners == Some(&[side]));
    let drawn = winners.is_some_and(|winners| winners.len() != 1);
    Ok(Tally {
        games: 1,
        finished: winners.is_some().into(),
        orders,
        draws: drawn.into(),
        wins: theatre.side_ids().map(won).collect(),
    })
}
