//! Whole games between computer commanders, with every battle settled by the quick battle.

pub mod balance;
mod findings;
pub mod sample;
mod tally;
mod watch;

use std::ops::Range;

use galloper_engine::{Command, Game, Outcome, Scenario, Seed, Wait};
use galloper_staff::{Commander, Plodder, Random, Temperament};
use galloper_view::{Handle, Refusal, SeatId, SideId, Stage, Turn};
use rayon::prelude::*;
pub use tally::{CAUSES, Tally};

use crate::computer::council::{self, Strategy};
use crate::computer::{self, Watchdog};

/// Who plays a side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Player {
    Random,
    Plodder,
    Staff(Temperament),
    /// With this percent of his usual budget.
    General(u32),
}

impl Player {
    fn at(self, game: &Game, seat: SeatId, strategy: Option<&Strategy>) -> Box<dyn Commander> {
        match self {
            Self::Random => Box::new(Random::new(game.seed().derive(&game.theatre().seat(seat).name).0)),
            Self::Plodder => Box::new(Plodder(game.rules().doctrine(game.theatre()))),
            Self::General(effort) => Box::new(computer::general(game, seat, Temperament::default(), effort, strategy)),
            Self::Staff(temperament) => Box::new(computer::staff(game, seat, temperament)),
        }
    }
}

/// Each game's seed comes from its number, so the tally is the same on any number of threads. `finished` is called
/// after each game.
pub fn simulate(
    scenario: &Scenario,
    games: Range<u64>,
    seed: Seed,
    player: impl Fn(SideId) -> Player + Sync,
    finished: impl Fn() + Sync,
) -> Result<Tally, Refusal> {
    let played = games.into_par_iter().try_fold(Tally::default, |mut tally, number| {
        play(scenario, seed.derive(&format!("game {number}")), &player, &mut tally)?;
        finished();
        Ok(tally)
    });
    played.try_reduce(Tally::default, |a, b| Ok(a.and(b)))
}

/// Plays one game, adds it to `tally`, and returns it as it ended.
pub fn play(
    scenario: &Scenario,
    seed: Seed,
    player: &impl Fn(SideId) -> Player,
    tally: &mut Tally,
) -> Result<Game, Refusal> {
    let (mut table, mut watchdog) = (ComputerGame::new(Game::begin(scenario, seed).0, player), Watchdog::default());
    let mut watch = watch::Watch::default();
    watch.look(&table.game, tally);
    while table.game.wait() != Wait::Over {
        watchdog.check(&table.game)?;
        table.play_a_round(tally)?;
        watch.look(&table.game, tally);
    }
    tally.note_the_end(&table.game);
    Ok(table.game)
}

struct Chair {
    player: Player,
    strategy: Option<Strategy>,
    commander: Box<dyn Commander>,
}

impl Chair {
    fn new(game: &Game, seat: SeatId, player: Player, strategy: Option<Strategy>) -> Self {
        Self { player, commander: player.at(game, seat, strategy.as_ref()), strategy }
    }
}

fn hold_any_council(game: &Game, seat: SeatId, chairs: &mut [Chair]) {
    let (own, is_a_generals) =
        (&chairs[seat.index()], |seat: SeatId| matches!(chairs[seat.index()].player, Player::General(_)));
    if let Player::General(effort) = own.player
        && let Some(present) = council::due(game, seat, own.strategy.as_ref(), is_a_generals)
    {
        let general = computer::general(game, seat, Temperament::default(), effort, own.strategy.as_ref());
        let strategy = council::hold(game, seat, &general, &present);
        for seat in present {
            chairs[seat.index()] = Chair::new(game, seat, chairs[seat.index()].player, Some(strategy.clone()));
        }
    }
}

/// A game with a commander in every seat.
pub struct ComputerGame {
    pub game: Game,
    /// By seat.
    chairs: Vec<Chair>,
    rounds: usize,
    /// The forces that have had an order this turn.
    ordered: Vec<(Turn, SeatId, Handle)>,
}

impl ComputerGame {
    pub fn new(game: Game, player: &impl Fn(SideId) -> Player) -> Self {
        let theatre = game.theatre();
        Self {
            chairs: theatre
                .seat_ids()
                .map(|seat| Chair::new(&game, seat, player(theatre.seat(seat).side), None))
                .collect(),
            rounds: 0,
            ordered: Vec::new(),
            game,
        }
    }

    /// Has everyone who is asked answer, and runs on until they are asked again.
    pub fn play_a_round(&mut self, tally: &mut Tally) -> Result<(), Refusal> {
        self.play_a_round_with(tally, |_| Outcome::default(), |_| ())
    }

    /// The same, with whatever `afterthought` orders once they have answered. `heard` is given all that comes of it.
    fn play_a_round_with(
        &mut self,
        tally: &mut Tally,
        afterthought: impl FnOnce(&mut Game) -> Outcome,
        mut heard: impl FnMut(&Outcome),
    ) -> Result<(), Refusal> {
        let game = &mut self.game;
        let (is_at_table, mut seats) =
            (game.wait() == Wait::Orders(Stage::Table), computer::unanswered(game).collect::<Vec<_>>());
        // Armies may act in the order in which their orders came, so that is left to chance.
        self.rounds += 1;
        seats.sort_by_key(|seat| game.seed().0[(seat.index() + 7 * self.rounds) % 32]);
        let turn = game.world().clock.turn;
        self.ordered.retain(|ordered| ordered.0 == turn);
        // In a round each has a second say, to answer the challenges of those who came after him.
        let has_rounds = game.rules().has_rounds();
        let seats = seats.repeat(1 + usize::from(has_rounds));
        for seat in seats.into_iter().take(if is_at_table { 1 } else { usize::MAX }) {
            hold_any_council(game, seat, &mut self.chairs);
            let refused = computer::answer(game, seat, &mut *self.chairs[seat.index()].commander, |order, outcome| {
                if let Some(first) =
                    order.subject.map(|force| (turn, seat, force)).filter(|it| !self.ordered.contains(it))
                {
                    self.ordered.push(first);
                    tally.orders += 1;
                }
                tally.orders += u64::from(has_rounds && order.subject.is_none());
                tally.note_battles(&outcome);
                heard(&outcome);
            })?;
            refused.map_or(Ok(()), Err)?;
        }
        if !is_at_table {
            heard(&afterthought(game));
            let outcome = game.apply(&Command::Advance { dice: Vec::new(), quick_battles: true })?;
            tally.note_battles(&outcome);
            heard(&outcome);
        }
        Ok(())
    }
}
