//! Marching by the hour, beyond what the cases hold it to.

use galloper_club::{computer, wording};
use galloper_engine::{Command, Game, Seed};
use galloper_staff::Temperament;
use galloper_view::{Handle, PlaceId, SeatId};

use crate::support::program::{Program, assert_has, assert_lacks};
use crate::support::scenario;

const ADVANCE: Command = Command::Advance { dice: Vec::new(), quick_battles: false };

fn order(game: &mut Game, seat: SeatId, words: &str) -> bool {
    let orders = game.rules().read_orders(&game.view(seat), words);
    orders.is_ok_and(|orders| game.apply(&Command::Order { seat, orders, reason: None }).is_ok())
}

/// Three columns that get in each other's way are ordered about, and again when they are part way.
#[test]
fn every_place_is_entered_in_the_turn_that_was_foretold() {
    let (blue, mut entered) = (SeatId(0), 0);
    for (name, luck) in ["turnpike", "downland"].into_iter().flat_map(|name| (0..12).map(move |luck| (name, luck))) {
        let (mut game, _) = Game::begin(&scenario(name), Seed::predictable(1));
        let map = game.theatre().map.clone();
        let far_from_red =
            |&place: &PlaceId| !["Easton", "Far"].contains(&&*map.place(place).name) && map.place(place).at[0] < 500;
        let (places, mut dice) =
            (Vec::from_iter(map.ids().filter(far_from_red)), Seed::predictable(luck).derive(name).0.into_iter());
        let own = Vec::from_iter(game.view(blue).commanded().map(|(handle, force)| (handle, force.name.clone())));
        for turns in [1 + luck % 3, 12] {
            for ((_, force), then) in own.iter().flat_map(|force| [(force, ""), (force, "then ")]) {
                let die = usize::from(dice.next().unwrap());
                let manner = if die % 5 == 0 { ", by forced march" } else { "" };
                order(
                    &mut game,
                    blue,
                    &format!("{then}{force} marches to {}{manner}", map.place(places[die % places.len()]).name),
                );
            }
            let foretold = Vec::from_iter(own.iter().map(|&(handle, _)| game.view(blue).itinerary(handle)));
            for turn in 1..=turns as u16 {
                game.apply(&ADVANCE).unwrap();
                for ((handle, force), stops) in own.iter().zip(&foretold) {
                    let due = Vec::from_iter(stops.iter().filter(|stop| stop.1 == turn).map(|stop| stop.0));
                    assert_eq!(entered_by(&game, *handle), due, "{force} in {name} {luck}, turn {turn} of {stops:?}");
                    entered += due.len();
                }
            }
        }
    }
    assert!(entered > 300, "{entered}");
}

fn entered_by(game: &Game, force: Handle) -> Vec<PlaceId> {
    game.view(SeatId(0)).force(force).trail.iter().skip(1).copied().collect()
}

#[test]
fn the_computer_marches_to_the_guns() {
    let (mut game, _) = Game::begin(&scenario("waterloo"), Seed::predictable(1));
    for words in ["put Reille at Fleurus", "put Ney at Fleurus", "put Zieten at Ligny", "put Bülow at Namur"] {
        let order = game.read_umpire_order(words).unwrap();
        game.apply(&Command::Umpire { order, reason: Some("To begin nearer".into()), dice: Vec::new() }).unwrap();
    }
    let [ney, bulow] = ["Ney", "Bülow"].map(|name| game.theatre().find_seat(name).unwrap());
    assert!(order(&mut game, ney, "Reille marches to Ligny"));
    let mut staff = computer::staff(&game, bulow, Temperament::Steady);
    assert_eq!(computer::answer(&mut game, bulow, &mut staff, |_, _| ()), Ok(None));
    let view = game.view(bulow);
    let (_, corps) = view.commanded().next().unwrap();
    assert!(wording::force(&view, corps).contains("marches to the guns"));
    let outcome = game.apply(&ADVANCE).unwrap();
    let log = Vec::from_iter(outcome.events.iter().map(|event| wording::dispatch(&game, event).text));
    assert!(log.contains(&"Bülow marches to the guns at Ligny.".into()), "{log:#?}");
}

/// The Guard, with Napoleon, and Vandamme behind it meet Zieten on the road from Beaumont to Charleroi.
fn met_on_the_road(french: &str) -> Program {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "waterloo", "--seed", "1"]);
    program.order("Zieten", "Zieten marches to Beaumont");
    program.ok(&["advance", "test"]);
    french.lines().filter_map(|line| line.split_once(": ")).for_each(|(seat, words)| drop(program.order(seat, words)));
    program.ok(&["advance", "test"]);
    program
}

const BEATEN: [&str; 6] = ["result", "test", "--winner", "France", "--loss", "Zieten: Steinmetz 2000"];

#[test]
fn a_battle_on_a_road_is_briefed_there_and_a_general_can_call_a_corps_after_he_has_ridden_up() {
    let program = met_on_the_road("Napoleon: The Guard marches to Charleroi");
    let brief = program.ok(&["brief", "test", "--as", "Zieten"]);
    assert_has(&brief, "The ground: Open country, at a point");
    assert_lacks(&brief, "enemy at Beaumont");
    ["Grouchy", "Vandamme"]
        .into_iter()
        .for_each(|force| drop(program.order("Grouchy", &format!("{force} joins the battle at Beaumont"))));
}

#[test]
fn a_courier_rides_straight_back_down_a_road_that_the_enemy_is_farther_along() {
    let program = met_on_the_road("Napoleon: The Guard marches to Charleroi");
    program.ok(&BEATEN);
    program.order("Napoleon", "Lobau marches to Thuin");
    assert_lacks(&program.order("Napoleon", "The Guard holds"), "at Beaumont");
    let turn = program.ok(&["advance", "test", "--quick-battles"]);
    assert_has(&turn, "Orders from Napoleon to Lobau");
    assert_lacks(&turn, "Lobau gets safely to Charleroi");
}

#[test]
fn a_force_that_is_marching_away_from_a_battle_does_not_come_to_it() {
    let program = met_on_the_road("Napoleon: The Guard marches to Charleroi\nGrouchy: Vandamme marches to Charleroi");
    program.ok(&BEATEN);
    program.order("Napoleon", "The Guard marches to Beaumont");
    let turns = [(); 2].map(|()| program.ok(&["advance", "test"])).concat();
    assert_has(&turns, "Vandamme");
    assert_lacks(&turns, "The Guard marches to the guns");
}
