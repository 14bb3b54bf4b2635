//! No campaign stalls itself or another, and whatever is past a limit is refused at once.

use std::sync::mpsc::channel;

use galloper_club::{Campaign, Club, Key, bundled, computer};
use galloper_engine::world::{BattleResult, Decision};
use galloper_engine::{Game, Seed, Wait};
use galloper_staff::{Commander, Plodder};
use galloper_view::{Order, OrderBook, Role, SeatId, View};
use rayon::prelude::*;

use crate::support::clocked::seat;
use crate::support::http::{every_sheet, get, post};
use crate::support::program::{Program, assert_has};
use crate::support::rehearsal::games;
use crate::support::{in_repository, scenario};

#[test]
fn while_one_campaign_is_held_in_a_long_computation_another_takes_an_order_and_serves_its_page() {
    let program = Program::with_three_rivals();
    program.ok(&["new", "slow", "--scenario", in_repository("tests/scenarios/three-rivals.toml").to_str().unwrap()]);
    let (server, club) = (program.serve(), Club::open(&program.file("data")).unwrap());
    let slow = club.read(Key::Name("slow"), |it| Ok(server.origin.clone() + &it.seat_path(SeatId(1)))).unwrap();
    let whites = program.link(&server, "Whites");
    let ((has_begun, begun), (may_end, end)) = (channel(), channel());
    let write = |link: &str, words: &str| post(link, &[("verb", "tell-umpire"), ("slot0", words)]).0;
    std::thread::scope(|scope| {
        let compute = move |campaign: &mut Campaign| {
            campaign.give_written_orders(SeatId(0), "White Guard defends", None)?;
            has_begun.send(()).unwrap();
            // If the test fails, the other end is dropped.
            let _: Result<(), _> = end.recv();
            Ok(())
        };
        scope.spawn(|| club.change(Key::Name("slow"), compute).unwrap());
        let may_end = may_end;
        begun.recv().unwrap();
        let waiting: Vec<_> = (0..20).map(|_| scope.spawn(|| write(&slow, "Still there?"))).collect();

        assert_eq!(write(&whites, "By the page"), 303);
        club.change(Key::Name("test"), |it| it.give_written_orders(seat(it, "Whites"), "White Guard defends", None))
            .unwrap();
        ["By the page", "White Guard at Molsensk defends"]
            .into_iter()
            .for_each(|words| assert_has(&every_sheet(&whites), words));
        assert_eq!(get(&slow).0, 200);
        assert!(waiting.iter().all(|it| !it.is_finished()));
        may_end.send(()).unwrap();
        assert!(waiting.into_iter().all(|it| it.join().unwrap() == 303));
    });
    assert_eq!(program.ok(&["log", "slow", "--as", "Reds"]).matches("Still there?").count(), 20);
}

/// One step of a solo player who marches plainly at the enemy and fights every battle on his table. Says if it is over.
fn play_alone(campaign: &mut Campaign, seat: SeatId) -> galloper_club::Result<bool> {
    let (mut game, mut orders) = (campaign.game.clone(), Vec::new());
    let mut plodder = Plodder(game.rules().doctrine(game.theatre()));
    if let Some(battle) = campaign.fixtures(Some(seat)).first() {
        let winner = Role::BOTH[(campaign.record.step % 2) as usize];
        campaign.report_battle(seat, battle.id, Some(BattleResult::new(Decision::Won(winner), Vec::new())))?;
    } else {
        let is_at_table = computer::is_at_table(&game, seat);
        computer::answer(&mut game, seat, &mut plodder, |order, _| orders.push(order))?;
        // At a board the enemy may have the next go.
        orders.truncate(if is_at_table { 1 } else { usize::MAX });
        orders.into_iter().try_for_each(|order| campaign.give_orders(seat, vec![order], None).map(drop))?;
        if !is_at_table {
            campaign.play_on(seat)?;
        }
    }
    Ok(campaign.game.wait() == Wait::Over)
}

#[test]
fn solo_games_of_every_scenario_run_to_their_end() {
    let folder = tempfile::TempDir::new().unwrap();
    let club = Club::open(folder.path()).unwrap();
    let all: Vec<_> =
        bundled::scenarios().flat_map(|it| (0..games(1)).map(move |number| (it.clone(), number))).collect();
    all.into_par_iter().for_each(|((id, scenario), number)| {
        let (name, sides) = (format!("{id} {number} solo"), Vec::from_iter(scenario.setup.theatre.rivals()));
        let side = sides[number as usize % sides.len()];
        let seat = club.create_solo(&name, &scenario, side, Vec::new(), Some(number), |_, seat| seat).unwrap();
        let step =
            || club.change(Key::Name(&name), |it| play_alone(it, seat)).unwrap_or_else(|it| panic!("{name}: {it}"));
        assert!((0..20_000).any(|_| step()), "{name} does not end");
    });
}

#[test]
fn the_computer_lays_out_a_battlefield_on_which_it_could_enter_by_two_edges() {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "napoleonic", "--solo", "Austria", "--seed", "2"]);
    program.order(
        "Austria",
        "Army of Bohemia marches to Dresden, then to Torgau\nColloredo's Corps marches to Dresden, then to Leipzig
        Klenau's Corps marches to Chemnitz, then to Leipzig",
    );
    assert!((0..30).any(|_| program.ok(&["advance", "test"]).contains("attle")));
}

#[test]
fn a_commander_who_would_never_be_done_is_an_error() {
    struct Parrot(Order);
    impl Commander for Parrot {
        fn next_order(&mut self, _: &View, _: &dyn OrderBook) -> Option<Order> {
            Some(self.0.clone())
        }
    }
    let (mut game, seat) = (Game::begin(&scenario("three-rivals"), Seed::predictable(1)).0, SeatId(0));
    let order = game.rules().read_orders(&game.view(seat), "White Guard defends").unwrap().remove(0);
    assert_has(&computer::answer(&mut game, seat, &mut Parrot(order), |_, _| ()).unwrap_err().0, "was not done");
}

#[cfg(unix)]
#[test]
fn what_is_past_a_limit_is_refused_under_a_cap_on_memory_and_time() {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "ancients", "--seed", "1"]);
    program.ok(&["advance", "test"]);
    let before = program.ok(&["log", "test"]);
    let order = "\"$0\" order test --as Persia -";
    for (command, reason) in [
        (format!("yes '1st Persian will forage' | head -n 20000 | {order}"), "send at most 200"),
        ("yes 'write to Persia: Hail' | head -n 20000 | \"$0\" umpire test -".into(), "send at most 200"),
        (format!("yes | {order}"), "larger than 2 MB"),
        (format!("(printf 'tell the umpire: '; yes word | head -n 300000 | tr '\\n' ' ') | {order}"), "characters"),
        (format!("yes 'march to' | head -n 200000 | tr '\\n' ' ' | {order}"), "too long"),
        ("\"$0\" import /dev/zero".into(), "larger than 64 MB"),
        ("\"$0\" check /dev/zero".into(), "larger than 64 MB"),
    ] {
        let ran = program.capped(&command);
        assert_eq!(ran.status, 1, "{command}: {}", ran.err);
        assert_has(&ran.err, reason);
    }
    assert_eq!(program.ok(&["log", "test"]), before);
}
