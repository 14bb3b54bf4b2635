//! What ten times the places and forces cost.

use galloper_atlas::Medium;
use galloper_club::wording::maps;
use galloper_club::{bundled, computer};
use galloper_engine::{Command, Game, Seed, Wait};
use galloper_staff::Temperament;
use galloper_view::Stage;

use crate::Target::AtMost;
use crate::lands::Land;
use crate::{SEED, heading, median, row, timed};

const TURNS: usize = 3;

/// The CPU seconds of a start, of running the first turns, of the staff's orders for them, and of a map.
fn costs(text: &str) -> [f64; 4] {
    let load = || bundled::load("generated", text.as_bytes()).unwrap_or_else(|faults| panic!("{faults}"));
    let (mut game, start) = timed(|| Game::begin(&load(), Seed::predictable(SEED)).0);
    let [mut running, mut ordering] = [0.0; 2];
    let mut turns = 0;
    while turns < TURNS && game.wait() != Wait::Over {
        turns += usize::from(game.wait() == Wait::Orders(Stage::Orders));
        for seat in Vec::from_iter(computer::unanswered(&game)) {
            let mut staff = computer::staff(&game, seat, Temperament::Steady);
            ordering += timed(|| assert_eq!(computer::answer(&mut game, seat, &mut staff, |_, _| ()), Ok(None))).1;
        }
        running += timed(|| game.apply(&Command::Advance { dice: Vec::new(), quick_battles: true }).unwrap()).1;
    }
    [start, running, ordering, timed(|| maps::true_map(&game, Medium::File)).1]
}

pub fn run() {
    heading("1,000 places and 300 forces, against 100 and 30");
    for rulebook in ["bluffsburg", "back-of-beyond", "ancients"] {
        let land = |times: usize| Land {
            rulebook,
            places: 100 * times,
            forces: 30 * times,
            sides: 2,
            units: "\"3 infantry\"",
        };
        let texts = [1, 10].map(|times| land(times).text());
        let runs: Vec<_> = (0..5).map(|_| texts.each_ref().map(|text| costs(text))).collect();
        for (nth, what) in ["a start", "a turn", "the staff's orders", "a map"].into_iter().enumerate() {
            let ratio = median(runs.iter().map(|[small, large]| large[nth] / small[nth]).collect());
            let seconds = median(runs.iter().map(|[_, large]| large[nth]).collect());
            row(&format!("`{rulebook}`: {what}, {:.0} ms", 1e3 * seconds), ratio, "×", AtMost(15.0));
        }
    }
}
