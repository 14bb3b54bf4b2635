//! The commander who thinks ahead. `scripts/bench general` measures how well he plays.

use galloper_club::simulate::{ComputerGame, Player, Tally};
use galloper_club::{bundled, computer};
use galloper_engine::{Game, Seed, Wait};
use galloper_general::General;
use galloper_staff::{Commander, Staff, Temperament};
use galloper_view::{Order, SeatId};
use rayon::prelude::*;

use crate::support::program::{Program, assert_has};
use crate::support::scenario_text;

/// All that he orders for a seat, with the same whims whatever the campaign's seed.
fn orders(game: &Game, seat: SeatId, effort: u32) -> Vec<Order> {
    let staff = Staff::new(game.rules().doctrine(game.theatre()), Temperament::Steady, [7; 32]);
    let (mut general, mut game) =
        (General::new(game.setup().clone(), staff, Seed::predictable(7), effort), game.clone());
    let mut orders = Vec::new();
    while let Some(order) = general.next_order(&game.view(seat), game.rules()) {
        game.order(seat, &order).unwrap_or_else(|refusal| panic!("{order:?} was refused: {refusal}"));
        // What follows a move at the table turns on its dice.
        let is_last = game.rules().effect(&order) == Some(galloper_view::Effect::Move);
        orders.push(order);
        if is_last {
            break;
        }
    }
    orders
}

#[test]
fn his_orders_are_the_same_whatever_is_hidden_from_him() {
    Vec::from_iter(bundled::scenarios()).into_par_iter().for_each(|(id, scenario)| {
        let mut table =
            ComputerGame::new(Game::begin(&scenario, Seed::predictable(3)).0, &|_| Player::Staff(Temperament::Bold));
        let mut searched = 0;
        for round in 0..9 {
            let (game, seat) = (&table.game, computer::unanswered(&table.game).last());
            if let Some(seat) = seat.filter(|_| round % 4 == 0) {
                let twin = game.with_secrets_changed(seat, |_| true);
                assert_eq!(orders(game, seat, 1), orders(&twin, seat, 1), "in {id}");
                let forces: Vec<_> = game.view(seat).knowledge.forces.iter().map(|it| (**it).clone()).collect();
                searched +=
                    Game::supposed(game.setup(), &game.view(seat), &forces, Seed::predictable(1)).iter().count();
            }
            if game.wait() != Wait::Over {
                table.play_a_round(&mut Tally::default()).unwrap();
            }
        }
        assert!(searched > 0, "in {id} he never had a world to think in");
    });
}

#[test]
fn one_seed_gives_one_game_on_any_number_of_threads() {
    let program = Program::new();
    program.put("near.toml", scenario_text("three-rivals"));
    let words =
        ["simulate", "near.toml", "--games", "2", "--side-commander", "whites=general", "--effort", "2", "--threads"];
    let [alone, together] = ["1", "3"].map(|threads| program.ok(&[&words[..], &[threads]].concat()));
    assert_eq!(alone, together);
    assert_has(&alone, "with general as");
    assert_has(&program.refused(&["simulate", "near.toml", "--side-commander", "Whites=admiral"]), "general");
    assert_has(&program.refused(&["simulate", "near.toml", "--side-commander", "general"]), "=general");
}

/// The rule says nothing of when the computer should give the order, so the staff never does.
#[test]
fn he_uses_an_order_that_nobody_has_taught_him() {
    let rule = "\n[[house_rules]]\nname = \"Call up the reserves\"\nwhen = \"ordered\"\nfor = \"force\"\neffects = [{ do = \"raise\", units = 6 }]\n";
    let scenario = bundled::load("own", (scenario_text("three-rivals") + rule).as_bytes()).unwrap();
    let game = Game::begin(&scenario, Seed::predictable(1)).0;
    let seat = computer::owing(&game)[0];
    let words: Vec<_> = orders(&game, seat, 30).iter().map(|it| game.rules().read_back(&game.view(seat), it)).collect();
    assert_has(&words.join("\n").to_lowercase(), "call up the reserves");
}

#[test]
fn a_solo_player_reads_the_enemys_plans_once_the_game_is_over() {
    let program = Program::new();
    program.put("near.toml", scenario_text("three-rivals"));
    let new = ["new", "test", "--scenario", "near.toml", "--solo", "Reds", "--seed", "7", "--level"];
    assert_has(&program.refused(&[&new[..], &["impossible"]].concat()), "hard");
    program.ok(&[&new[..], &["fair"]].concat());
    program.ok(&["advance", "test"]);
    assert_has(&program.refused(&["plans", "test"]), "secret until the campaign is over");
    program.ok(&["arrange", "test", "host-plays=no"]);
    program.amend("end the campaign, won by Reds");
    program.ok(&["arrange", "test", "host-plays=yes"]);
    assert_has(&program.ok(&["plans", "test"]), "White Guard to ");
}
