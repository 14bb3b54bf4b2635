//! How well the staff plays, and how even the scenarios are.

use galloper_club::bundled;
use galloper_club::simulate::balance::Trial;
use galloper_club::simulate::{Player, Tally, play, simulate};
use galloper_engine::{Game, Scenario, Seed};
use galloper_staff::Temperament;
use galloper_view::SideId;

use crate::Target::{AtLeast, AtMost};
use crate::{SEED, asked, attacks, heading, lands, row, timed};

const STAFF: Player = Player::Staff(Temperament::Steady);

fn trial(scenario: &Scenario, games: std::ops::Range<u64>, player: impl Fn(SideId) -> Player + Sync) -> Trial {
    let tally = simulate(scenario, games, Seed::predictable(SEED), player, || ()).expect("no order is refused");
    assert_eq!(tally.finished, tally.games);
    Trial { label: String::new(), scenario: scenario.clone(), tally }
}

fn lost_to(cause: &str, trial: &Trial, side: SideId) -> f64 {
    trial.losses(side).into_iter().find(|(own, _)| *own == cause).map_or(0.0, |(_, percent)| percent)
}

/// The staff takes each side in turn, for so many games. Returns its wins and its losses to hunger, in percent.
fn contest(scenario: &Scenario, games: u64, others: Player) -> [f64; 2] {
    let sides: Vec<SideId> = scenario.setup.theatre.rivals().collect();
    let as_side = |(turn, &own): (u64, &SideId)| {
        let it = trial(scenario, turn * games..(turn + 1) * games, |side| if side == own { STAFF } else { others });
        [100.0 * it.per_game(it.tally.won_by(own)), lost_to("hunger", &it, own)]
    };
    let all: Vec<[f64; 2]> = (0..).zip(&sides).map(as_side).collect();
    [0, 1].map(|figure| all.iter().map(|each| each[figure]).sum::<f64>() / all.len() as f64)
}

fn strength() {
    heading("The staff against others");
    for (id, scenario) in bundled::scenarios() {
        let is_a_duel = scenario.setup.theatre.rivals().count() == 2;
        let [wins, hunger] = contest(&scenario, if is_a_duel { 200 } else { 100 }, Player::Random);
        row(&format!("`{id}`: beats `random`"), wins, "%", AtLeast(if is_a_duel { 90.0 } else { 70.0 }));
        row(&format!("`{id}`: loses to hunger meanwhile"), hunger, "%", AtMost(10.0));
        if is_a_duel {
            let [wins, hunger] = contest(&scenario, 200, Player::Plodder);
            row(&format!("`{id}`: beats the plodder"), wins, "%", AtLeast(65.0));
            row(&format!("`{id}`: loses to hunger meanwhile"), hunger, "%", AtMost(10.0));
        }
    }
}

pub fn against_itself() {
    let games = asked("GALLOPER_GAMES", 200);
    heading(&format!("{games} games with the staff in every seat"));
    for (name, scenario) in lands::all() {
        let (it, seconds) = timed(|| trial(&scenario, 10_000..10_000 + games, |_| STAFF));
        let sides = Vec::from_iter(scenario.setup.theatre.rivals());
        let shares = sides.iter().map(|&side| 100.0 * it.per_game(it.tally.won_by(side)));
        let [least, most] = [f64::min, f64::max].map(|pick| shares.clone().reduce(pick).unwrap_or_default());
        let (drawn, each) = (100.0 * it.per_game(it.tally.draws), 1e3 * seconds / games as f64);
        println!(
            "| {name}: a side's wins, with {drawn:.0}% drawn, at {each:.0} CPU ms a game | {least:.0}% to {most:.0}% | |"
        );
        let hunger = sides.iter().map(|&side| lost_to("hunger", &it, side)).sum::<f64>() / sides.len() as f64;
        row(&format!("{name}: lost to hunger"), hunger, "%", AtMost(12.0));
        if let Some(rash) = attacks::rash(&scenario, games / 2) {
            row(&format!("{name}: attacks at worse than 1 to 2"), rash, "%", AtMost(3.0));
        }
    }
}

/// What each side of a game at the board loses, to set beside the one game that its author recorded.
fn losses_at_the_board() {
    println!(
        "\n## Losses at the board\n\n| rules | side | wins | points lost | heavy infantry lost |\n| --- | --- | --- | --- | --- |"
    );
    for (id, plain) in bundled::scenarios().filter(|(_, scenario)| scenario.setup.rules.has_no_secrets()) {
        let text = bundled::text(id).unwrap_or_default().as_bytes();
        let varied =
            plain.variants.iter().map(|(name, _)| (name.as_str(), bundled::load_with(id, text, &[name]).unwrap()));
        for (name, scenario) in [("as published", plain.clone())].into_iter().chain(varied) {
            print_losses(name, &scenario);
        }
    }
}

fn print_losses(rules: &str, scenario: &Scenario) {
    const GAMES: u64 = 300;
    let (theatre, mut tally) = (&scenario.setup.theatre, Tally::default());
    let stands = |game: &Game| -> Vec<_> {
        let forces = game.world().forces.iter();
        forces.flat_map(|force| force.units.iter().map(|unit| (force.side, unit.name.clone(), unit.kind))).collect()
    };
    let mut lost = vec![[0.0; 2]; theatre.sides.len()];
    for number in 0..GAMES {
        let seed = Seed::predictable(SEED).derive(&format!("board {number}"));
        let left = stands(&play(scenario, seed, &|_| STAFF, &mut tally).expect("no order is refused"));
        for (side, _, kind) in stands(&Game::begin(scenario, seed).0).into_iter().filter(|it| !left.contains(it)) {
            let ([points, heavy], kind) = (&mut lost[side.index()], theatre.unit_type(kind));
            *points += f64::from(kind.value);
            *heavy += f64::from(&*kind.name == "heavy infantry");
        }
    }
    for (side, sums) in theatre.side_ids().zip(lost) {
        let ([points, heavy], wins) = (sums.map(|sum| sum / GAMES as f64), 100 * tally.won_by(side) / GAMES);
        println!("| {rules} | {} | {wins}% | {points:.0} | {heavy:.1} |", theatre.side(side).name);
    }
}

pub fn run() {
    strength();
    losses_at_the_board();
}
