//! How the general does against the staff.

use galloper_club::simulate::balance::interval;
use galloper_club::simulate::{Player, Tally, play};
use galloper_engine::Seed;
use galloper_staff::Temperament;
use galloper_view::SideId;
use rayon::prelude::*;

use crate::Target::AtLeast;
use crate::{SEED, heading, lands, row, timed};

fn asked(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |number| number.parse().expect("it is a number"))
}

pub fn run() {
    let (games, effort) = (asked("GALLOPER_GAMES", 42), asked("GALLOPER_EFFORT", 10) as u32);
    heading(&format!("The general at {effort}% of his effort, in {games} games of each"));
    for (name, scenario) in lands::all() {
        let sides: Vec<SideId> = scenario.setup.theatre.rivals().collect();
        let game = |number: u64| {
            let (own, mut tally) = (sides[number as usize % sides.len()], Tally::default());
            let player = |side| if side == own { Player::General(effort) } else { Player::Staff(Temperament::Steady) };
            let seed = Seed::predictable(SEED).derive(&format!("general {number}"));
            play(&scenario, seed, &player, &mut tally).expect("no order is refused");
            tally.won_by(own)
        };
        let (wins, seconds) = timed(|| (0..games).into_par_iter().map(game).sum());
        let [least, most] = interval(wins, games);
        let what =
            format!("{name}: wins ({least:.0}% to {most:.0}%), at {:.0} CPU seconds a game", seconds / games as f64);
        let target = if sides.len() == 2 { 70.0 } else { (150.0 / sides.len() as f64).round() };
        row(&what, 100.0 * wins as f64 / games as f64, "%", AtLeast(target));
    }
}
