//! How the general does against the staff.

use galloper_club::simulate::balance::interval;
use galloper_club::simulate::{Player, Tally, play};
use galloper_engine::Seed;
use galloper_staff::Temperament;

use rayon::prelude::*;

use crate::Target::AtLeast;
use crate::{SEED, asked, heading, lands, row, timed};

pub fn run() {
    let (games, effort) = (asked("GALLOPER_GAMES", 42), asked("GALLOPER_EFFORT", 10) as u32);
    heading(&format!("The general at {effort}% of his effort, in {games} games of each"));
    for (name, scenario) in lands::all() {
        let sides = lands::parties(&scenario);
        let game = |number: u64| {
            let (own, mut tally) = (&sides[number as usize % sides.len()], Tally::default());
            let player =
                |side| if own.contains(&side) { Player::General(effort) } else { Player::Staff(Temperament::Steady) };
            let seed = Seed::predictable(SEED).derive(&format!("match {number}"));
            play(&scenario, seed, &player, &mut tally).expect("no order is refused");
            tally.won_by(own[0])
        };
        let (wins, seconds) = timed(|| (0..games).into_par_iter().map(game).sum());
        let [least, most] = interval(wins, games);
        let what =
            format!("{name}: wins ({least:.0}% to {most:.0}%), at {:.0} CPU seconds a game", seconds / games as f64);
        let target = if sides.len() == 2 { 70.0 } else { (150.0 / sides.len() as f64).round() };
        row(&what, 100.0 * wins as f64 / games as f64, "%", AtLeast(target));
    }
}
