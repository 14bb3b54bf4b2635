//! A computer commander comes to the end of every question that he is asked, with battles put on the table.

use std::collections::BTreeSet;

use galloper_club::bundled;
use galloper_engine::{Command, Game, Seed, Wait};
use galloper_staff::{Commander, Plodder, Staff, Temperament};
use galloper_view::{SeatId, Stage};
use rayon::prelude::*;

use crate::support::rehearsal::games;

/// Has him give orders until he has no more, and fails if one of them brings the seat back to where it has been.
fn answer(game: &mut Game, seat: SeatId, commander: &mut dyn Commander) {
    let mut seen = BTreeSet::new();
    let stage = game.view(seat).stage();
    while game.view(seat).stage() == stage
        && let Some(order) = commander.next_order(&game.view(seat), game.rules())
    {
        let words = game.rules().read_back(&game.view(seat), &order);
        game.order(seat, &order).unwrap_or_else(|refusal| panic!("\"{words}\" was refused: {refusal}"));
        let view = game.view(seat);
        let known = serde_json::to_string(&(view.clock, view.knowledge, view.orders)).unwrap();
        assert!(seen.insert((known, words.clone())), "\"{words}\" leaves the same question standing");
    }
}

fn play(mut game: Game, number: u64, waits: usize) {
    for _ in 0..waits {
        let asked = game.theatre().seat_ids().filter(|&seat| game.view(seat).stage().is_some()).collect::<Vec<_>>();
        for seat in asked {
            let doctrine = game.rules().doctrine(game.theatre());
            match number % 4 {
                3 => answer(&mut game, seat, &mut Plodder(doctrine)),
                _ => answer(&mut game, seat, &mut Staff::new(doctrine, Temperament::Bold, Seed::predictable(number).0)),
            }
        }
        let command = match game.wait() {
            Wait::Over => break,
            Wait::Orders(Stage::Table) => continue,
            Wait::Battles => Command::Settle { battle: game.world().battles[0].id, result: None, dice: Vec::new() },
            _ => Command::Advance { dice: Vec::new(), quick_battles: false },
        };
        game.apply(&command).unwrap();
    }
}

#[test]
fn no_order_of_the_computers_leaves_its_question_standing() {
    for (_, scenario) in bundled::scenarios() {
        (0..games(4)).into_par_iter().for_each(|number| {
            play(Game::begin(&scenario, Seed::predictable(number)).0, number, 30);
        });
    }
}

#[test]
fn an_attacker_who_has_two_edges_to_pick_from_still_places_his_terrain() {
    let scenario = crate::support::scenario("border-country");
    for number in 0..24 {
        let (mut game, _) = Game::begin(&scenario, Seed::predictable(number));
        let advance = Command::Advance { dice: Vec::new(), quick_battles: false };
        game.apply(&advance).unwrap();
        for line in ["put 1st Roman at W-9", "put 1st Persian at W-16"] {
            let order = game.read_umpire_order(line).unwrap();
            game.apply(&Command::Umpire { order, reason: Some("For this test".into()), dice: Vec::new() }).unwrap();
        }
        let rome = game.theatre().find_seat("Rome").unwrap();
        let orders = game.rules().read_orders(&game.view(rome), "1st Roman attacks W-16").unwrap();
        game.apply(&Command::Order { seat: rome, orders, reason: None }).unwrap();
        game.apply(&advance).unwrap();
        assert_eq!(game.world().battles[0].plan.as_ref().unwrap().entries.len(), 2);
        let persia = game.theatre().find_seat("Persia").unwrap();
        for seat in [persia, rome, persia, rome] {
            let mut staff = Staff::new(game.rules().doctrine(game.theatre()), Temperament::Steady, game.seed().0);
            answer(&mut game, seat, &mut staff);
        }
        assert!(game.world().battles[0].plan.as_ref().unwrap().unplaced.is_empty());
    }
}
