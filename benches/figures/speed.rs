//! The engine's speed, and how that and its memory grow.

use std::ops::Range;
use std::process::Stdio;
use std::time::{Duration, Instant};

use galloper_club::bundled;
use galloper_club::simulate::{ComputerGame, Player, Tally, simulate};
use galloper_engine::{Game, Scenario, Seed, Wait};
use galloper_view::Stage;

use crate::Target::{AtLeast, AtMost};
use crate::{SEED, galloper, heading, median, memory, row, timed, yardstick};

const GAMES: u64 = 1_000;

/// The tally of some random games, with the CPU seconds and the seconds by the clock that they took.
fn random_games(scenario: &Scenario, threads: usize) -> (Tally, f64, f64) {
    let (pool, start) = (rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap(), Instant::now());
    let play = || simulate(scenario, 0..GAMES, Seed::predictable(SEED), |_| Player::Random, || ());
    let (tally, seconds) = timed(|| pool.install(play).expect("no order is refused"));
    (tally, seconds, start.elapsed().as_secs_f64())
}

/// Orders in a CPU second of the same games, played as the general plays his.
fn quiet_rate(scenario: &Scenario) -> f64 {
    let mut tally = Tally::default();
    let mut play = |number| {
        let game = Game::begin(scenario, Seed::predictable(SEED).derive(&format!("game {number}"))).0.quiet();
        let mut table = ComputerGame::new(game, &|_| Player::Random);
        while table.game.wait() != Wait::Over {
            table.play_a_round(&mut tally).expect("no order is refused");
        }
    };
    let ((), seconds) = timed(|| (0..GAMES).for_each(&mut play));
    tally.orders as f64 / seconds
}

fn orders_and_threads() {
    let scenario = bundled::scenario("back-of-beyond").unwrap();
    let run = |_| {
        let before = yardstick();
        let (tally, seconds, alone) = random_games(&scenario, 1);
        let quiet = quiet_rate(&scenario);
        let (rate, yardstick) = (tally.orders as f64 / seconds, before.midpoint(yardstick()));
        let (again, _, together) = random_games(&scenario, 2);
        assert_eq!(tally, again, "two threads give another result");
        [rate, rate / yardstick, alone / together, quiet / yardstick]
    };
    let runs: Vec<[f64; 4]> = (0..5).map(run).collect();
    let figures = |nth: usize| runs.iter().map(move |run| run[nth]);
    let [rate, ratio, gain, quiet] = [0, 1, 2, 3].map(|nth| median(figures(nth).collect()));
    let [least, most] = [f64::min, f64::max].map(|pick| figures(1).reduce(pick).unwrap_or_default());
    let what = format!(
        "{rate:.0} random orders in a CPU second of `back-of-beyond`, against the yardstick ({least:.0}× to {most:.0}×)"
    );
    row(&what, ratio, "×", AtLeast(30.0));
    row("The same in quiet play", quiet, "×", AtLeast(100.0));
    row("Two threads against one, with the same results", gain, "×", AtLeast(1.6));
}

/// Ancients with each army there so many times, all sharing its square.
fn multiplied(times: usize) -> Scenario {
    let copies = |line: &str| match line.split_once("{ name = \"").filter(|_| line.contains("units = [")) {
        Some((_, rest)) => (0..times).map(|copy| format!("{{ name = \"Wing {copy} of the {rest}\n")).collect(),
        None => format!("{line}\n"),
    };
    let text: String = bundled::text("ancients").unwrap().lines().map(copies).collect();
    bundled::load("ancients", text.as_bytes()).unwrap_or_else(|faults| panic!("{faults}"))
}

/// One week of a game between random commanders.
struct Week {
    number: usize,
    forces: usize,
    seconds: f64,
}

/// The first so many weeks of each of some games, leaving out the deployment.
fn weeks(scenario: &Scenario, games: u64, most: usize) -> Vec<Week> {
    let mut all = Vec::new();
    for game in 0..games {
        let mut table = ComputerGame::new(Game::begin(scenario, Seed::predictable(SEED + game)).0, &|_| Player::Random);
        let play_while = |table: &mut ComputerGame, goes_on: &dyn Fn(&Game) -> bool| {
            while table.game.wait() != Wait::Over && goes_on(&table.game) {
                table.play_a_round(&mut Tally::default()).unwrap();
            }
        };
        play_while(&mut table, &|game| game.wait() == Wait::Orders(Stage::Deployment));
        for number in 0..most {
            let forces = table.game.world().roster().filter(|(_, force)| force.at.is_some()).count();
            let ((), seconds) = timed(|| play_while(&mut table, &|game| game.world().clock.turn.index() / 7 == number));
            // A week in which the game ended may have been cut short.
            all.extend((table.game.wait() != Wait::Over).then_some(Week { number, forces, seconds }));
        }
    }
    all
}

fn growth() {
    let [usual, crowded] =
        [1, 10].map(|times| weeks(&multiplied(times), 20, 2).iter().map(|it| it.seconds).sum::<f64>());
    row("The first two weeks of `ancients`, with ten times the forces", crowded / usual, "×", AtMost(20.0));
    let all = weeks(&multiplied(1), 400, 25);
    let cost = |numbers: Range<usize>, forces| {
        let alike = all.iter().filter(|it| numbers.contains(&it.number) && it.forces == forces);
        Some(alike.map(|it| it.seconds).collect::<Vec<_>>()).filter(|costs| costs.len() >= 10).map(median)
    };
    let ratios = (1..100).filter_map(|forces| Some(cost(19..25, forces)? / cost(0..6, forces)?));
    row("A late week of it, against an early one with as many forces", median(ratios.collect()), "×", AtMost(1.0));
}

fn peak_memory(games: &str) -> Option<f64> {
    let (mut process, mut peak) =
        (galloper(&["simulate", "ancients", "--games", games]).stdout(Stdio::null()).spawn().unwrap(), None);
    while process.try_wait().unwrap().is_none() {
        peak = memory(process.id(), "VmHWM").or(peak);
        std::thread::sleep(Duration::from_millis(10));
    }
    peak
}

pub fn run() {
    heading("The engine");
    orders_and_threads();
    growth();
    for games in ["30", "300"] {
        if let Some(peak) = peak_memory(games) {
            row(&format!("Peak memory for {games} staff games of it"), peak, " MB", AtMost(100.0));
        }
    }
}
