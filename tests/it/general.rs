//! The commander who thinks ahead. `scripts/bench general` measures how well he plays.

use galloper_club::computer::council::{self, Strategy};
use galloper_club::simulate::{ComputerGame, Player, Tally};
use galloper_club::{bundled, computer};
use galloper_engine::{Command, Game, Seed, Wait};
use galloper_general::General;
use galloper_staff::{Commander, Maxim, Staff, Temperament};
use galloper_view::{Order, SeatId, SideId, Turn};
use rayon::prelude::*;

use crate::support::program::{Program, assert_has};
use crate::support::scenario_text;

/// He has the same whims whatever the campaign's seed.
fn general(game: &Game, effort: u32) -> General {
    let staff = Staff::new(game.rules().doctrine(game.theatre()), Temperament::Steady, [7; 32]);
    General::new(game.setup().clone(), staff, Seed::predictable(7), effort)
}

fn opening(id: &str) -> Game {
    Game::begin(&bundled::scenario(id).unwrap(), Seed::predictable(3)).0
}

fn advance(game: &mut Game) {
    game.apply(&Command::Advance { dice: Vec::new(), quick_battles: true }).unwrap();
}

/// All that he orders for a seat.
fn orders(game: &Game, seat: SeatId, effort: u32) -> Vec<Order> {
    let (mut general, mut game) = (general(game, effort), game.clone());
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
    let changes_of_mind = Vec::from_iter(bundled::scenarios()).into_par_iter().map(|(id, scenario)| {
        let mut table =
            ComputerGame::new(Game::begin(&scenario, Seed::predictable(3)).0, &|_| Player::Staff(Temperament::Bold));
        let (mut worlds, mut changes) = (0, 0);
        for round in 0..5 {
            let (game, seat) = (&table.game, computer::unanswered(&table.game).last());
            if let Some(seat) = seat.filter(|_| round % 4 == 0) {
                let twin = game.with_secrets_changed(seat, |_| true);
                let (his, the_staffs) = (orders(game, seat, 8), orders(game, seat, 0));
                assert_eq!(his, orders(&twin, seat, 8), "in {id}");
                changes += usize::from(his != the_staffs);
                let forces: Vec<_> = game.view(seat).knowledge.forces.iter().map(|it| (**it).clone()).collect();
                worlds += Game::supposed(game.setup(), &game.view(seat), &forces, Seed::predictable(1)).iter().count();
            }
            if game.wait() != Wait::Over {
                table.play_a_round(&mut Tally::default()).unwrap();
            }
        }
        assert!(worlds > 0, "in {id} he never had a world to think in");
        changes
    });
    assert!(changes_of_mind.sum::<usize>() >= 3, "he left nearly all to his staff, so this shows nothing");
}

#[test]
fn what_he_settles_in_council_is_the_same_whatever_is_hidden_from_him() {
    // After the first turn he has no opening, so whatever he takes up he has found by trial.
    let mut game = opening("bluffsburg");
    advance(&mut game);
    let (seat, present) = (SeatId(0), Vec::from_iter(game.theatre().seats_of(SideId(0))));
    let settled = |game: &Game| general(game, 3).council(&game.view(seat), &present);
    let maxims = settled(&game);
    assert_ne!(maxims, [], "he changed nothing, so this shows nothing");
    assert_eq!(maxims, settled(&game.with_secrets_changed(seat, |_| true)));
}

#[test]
fn he_opens_as_suits_the_rules() {
    let untried = |id| general(&opening(id), 0).council(&opening(id).view(SeatId(0)), &[]);
    assert_eq!(untried("bluffsburg"), [Maxim::MakeFor("Bluffsburg".into()), Maxim::Be(Temperament::Bold)]);
    // A quarter of 182 days against one enemy, and half of 42 against two.
    assert_eq!(untried("ancients"), [Maxim::Bide(Turn(46))]);
    assert_eq!(untried("napoleonic"), [Maxim::Bide(Turn(21))]);
    assert_eq!(untried("back-of-beyond"), []);
}

/// The enemy's base lies open next door, and so does a far richer town.
#[test]
fn he_does_not_put_off_a_win_to_make_it_a_handsomer_one() {
    let text = r#"
        title = "At the Gates"
        rulebook = "bluffsburg"
        [map]
        kind = "points"
        places = [
          { name = "Home", at = [0, 0] }, { name = "Camp", at = [100, 0] }, { name = "Gates", at = [200, 0] },
          { name = "Riches", at = [150, 100], worth = 9 }, { name = "Island", at = [300, 0] },
        ]
        links = [["Home", "Camp"], ["Camp", "Gates"], ["Camp", "Riches"], ["Riches", "Gates"], ["Gates", "Island", "reach"]]
        [[sides]]
        name = "Blue"
        base = "Home"
        holds = ["Camp"]
        forces = [{ name = "Column", at = "Camp", units = ["3 infantry", "supply train"] }]
        [[sides]]
        name = "Grey"
        base = "Gates"
        holds = ["Riches", "Island"]
        forces = [{ name = "Castaways", at = "Island", units = ["infantry"] }]
    "#;
    let game = Game::begin(&bundled::load("own", text.as_bytes()).unwrap(), Seed::predictable(1)).0;
    let staff = computer::staff(&game, SeatId(0), Temperament::Bold);
    let staff = staff.directed(&[Maxim::MakeFor("Gates".into())], Vec::new());
    let order = General::new(game.setup().clone(), staff, Seed::predictable(7), 100)
        .next_order(&game.view(SeatId(0)), game.rules());
    assert_has(&game.rules().read_back(&game.view(SeatId(0)), &order.unwrap()), "to Gates");
}

#[test]
fn the_generals_of_a_side_meet_as_the_campaign_opens_and_later_only_a_lone_one_holds_councils() {
    let (mut game, last) = (opening("bluffsburg"), Strategy { made: Turn(0), maxims: Vec::new() });
    let side = Vec::from_iter(game.theatre().seats_of(SideId(0)));
    let (brigadier, player) = (side[1], side[2]);
    let others = Vec::from_iter(side.iter().copied().filter(|&seat| seat != player));
    assert_eq!(council::due(&game, brigadier, None, |seat| seat != player), Some(others));
    assert_eq!(council::due(&game, brigadier, Some(&last), |_| true), None);
    advance(&mut game);
    assert_eq!(council::due(&game, brigadier, None, |_| true), None);

    let mut game = opening("lines-of-communication");
    while council::due(&game, SeatId(0), Some(&last), |_| true).is_none() {
        advance(&mut game);
    }
    assert_eq!(game.world().clock.turn, Turn(14), "it is due after a third of the 40 moves");
}

#[test]
fn a_staff_under_a_maxim_keeps_to_it() {
    let forces_and_conquests = |maxims: &[Maxim]| {
        let (mut game, seat) = (opening("ancients"), SeatId(0));
        while game.world().clock.turn < Turn(25) {
            let mut staff = computer::staff(&game, seat, Temperament::Steady).directed(maxims, Vec::new());
            assert_eq!(computer::answer(&mut game, seat, &mut staff, |_, _| ()), Ok(None));
            advance(&mut game);
        }
        let (world, home) = (game.world(), &game.theatre().side(SideId(0)).home);
        let conquests = world.places_of(SideId(0)).filter(|place| !home.contains(place)).count();
        (world.forces.iter().filter(|force| force.side == SideId(0)).count(), conquests)
    };
    // Byzantium starts with four armies.
    assert!(matches!(forces_and_conquests(&[]), (5.., 1..)));
    assert!(matches!(forces_and_conquests(&[Maxim::DetachNobody]), (4, 1..)));
    assert_eq!(forces_and_conquests(&[Maxim::Bide(Turn(25))]), (4, 0));
    assert!(matches!(forces_and_conquests(&[Maxim::Bide(Turn(3))]), (_, 1..)));
}

#[test]
fn an_army_that_makes_for_a_place_halts_for_nothing() {
    let marches = |maxims: &[Maxim]| {
        let game = opening("bluffsburg");
        let mut words = String::new();
        for seat in computer::owing(&game) {
            let mut staff = computer::staff(&game, seat, Temperament::Steady).directed(maxims, Vec::new());
            let read_back = |order, _| words += &game.rules().read_back(&game.view(seat), &order);
            assert_eq!(computer::answer(&mut game.clone(), seat, &mut staff, read_back), Ok(None));
        }
        words
    };
    assert_has(&marches(&[Maxim::MakeFor("Bluffsburg".into())]), "to Bluffsburg, by day; halt for nothing");
    assert!(!marches(&[]).contains("halt for nothing"));
}

/// The commander is with the Guards, who are as near to home as the Militia.
#[test]
fn an_army_that_makes_for_a_base_leaves_a_column_to_hold_its_own() {
    let text = r#"
        title = "Home and Away"
        rulebook = "bluffsburg"
        [map]
        kind = "points"
        places = [
          { name = "Home", at = [0, 0] }, { name = "Camp", at = [100, 0] }, { name = "Farm", at = [0, 100] },
          { name = "Ford", at = [200, 0] }, { name = "Gates", at = [300, 0] },
        ]
        links = [["Home", "Camp"], ["Home", "Farm"], ["Camp", "Farm"], ["Camp", "Ford"], ["Ford", "Gates"]]
        [[sides]]
        name = "Blue"
        base = "Home"
        holds = ["Camp", "Farm"]
        forces = [
          { name = "Guards", at = "Camp", units = ["3 infantry"] }, { name = "Militia", at = "Farm", units = ["3 infantry"] },
        ]
        [[sides]]
        name = "Grey"
        base = "Gates"
        forces = [{ name = "Garrison", at = "Gates", units = ["infantry"] }]
    "#;
    let after_a_day = |maxims: &[Maxim]| {
        let mut game = Game::begin(&bundled::load("own", text.as_bytes()).unwrap(), Seed::predictable(1)).0;
        let mut staff = computer::staff(&game, SeatId(0), Temperament::Bold).directed(maxims, Vec::new());
        assert_eq!(computer::answer(&mut game, SeatId(0), &mut staff, |_, _| ()), Ok(None));
        (0..2).for_each(|_| advance(&mut game));
        let militia = game.world().forces.iter().find(|force| force.name == "Militia").unwrap();
        (
            game.theatre().place_name(militia.at.unwrap()).to_owned(),
            Vec::from_iter(militia.plan.iter().map(|it| it.verb.to_string())),
        )
    };
    let making_for = Maxim::MakeFor("Gates".into());
    for maxims in [vec![making_for.clone()], vec![making_for, Maxim::GuardNothing]] {
        assert_eq!(after_a_day(&maxims), ("Home".into(), vec!["town-stance".into(), "entrench".into()]));
    }
}

#[test]
fn a_supply_train_by_itself_does_not_make_for_the_enemys_base() {
    let mut game = opening("bluffsburg");
    let order = game.read_umpire_order("raise Baggage for Union at Jefferson City with supply train").unwrap();
    game.apply(&Command::Umpire { order, reason: Some("Strayed".into()), dice: Vec::new() }).unwrap();
    let (maxims, mut words) = ([Maxim::MakeFor("Bluffsburg".into())], Vec::new());
    for seat in computer::owing(&game) {
        let mut staff = computer::staff(&game, seat, Temperament::Bold).directed(&maxims, Vec::new());
        words.extend(staff.intentions(&game.view(seat), game.rules()));
    }
    let baggage = words.iter().find(|purpose| purpose.contains("Baggage")).unwrap();
    assert!(!baggage.contains("Bluffsburg"), "{baggage}");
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
    let words: Vec<_> = orders(&game, seat, 10).iter().map(|it| game.rules().read_back(&game.view(seat), it)).collect();
    assert_has(&words.join("\n").to_lowercase(), "call up the reserves");
}

/// The staff soon splits raiders off its four armies.
#[test]
fn a_plan_names_the_forces_as_they_were_when_they_got_their_orders() {
    let (mut game, seat) = (opening("ancients"), SeatId(0));
    while game.view(seat).commanded().count() == 4 {
        let mut staff = computer::Minuted::new(Box::new(computer::staff(&game, seat, Temperament::Steady)));
        computer::answer(&mut game, seat, &mut staff, |_, _| ()).unwrap();
        assert_eq!(staff.intentions.concat().contains("5th Byzantine"), game.view(seat).commanded().count() > 4);
        advance(&mut game);
    }
}

#[test]
fn a_solo_player_reads_the_enemys_plans_once_the_game_is_over() {
    let program = Program::new();
    program.put("near.toml", scenario_text("three-rivals"));
    let new = ["new", "test", "--scenario", "near.toml", "--solo", "Reds", "--seed", "7", "--level"];
    assert_has(&program.refused(&[&new[..], &["impossible"]].concat()), "hard");
    program.ok(&[&new[..], &["fair"]].concat());
    program.ok(&["advance", "test"]);
    let has_a_strategy = || {
        program.ok(&["export", "test", "-o", "now.json"]);
        program.text("now.json").contains(r#"\"strategy\":"#)
    };
    assert_has(&program.refused(&["plans", "test"]), "secret until the campaign is over");
    program.ok(&["arrange", "test", "host-plays=no"]);
    assert!(has_a_strategy());
    program.ok(&["back", "test", "--to", "1", "--reason", "From the start"]);
    assert!(!has_a_strategy());
    program.ok(&["advance", "test"]);
    program.amend("end the campaign, won by Reds");
    program.ok(&["arrange", "test", "host-plays=yes"]);
    assert_has(&program.ok(&["plans", "test"]), "White Guard to ");
}
