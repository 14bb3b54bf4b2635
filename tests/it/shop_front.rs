//! What the public sees of a league: the channel, the gazette and the shop's screen.

use galloper_club::gazette::Article;
use galloper_engine::world::{BattleResult, Decision};
use galloper_view::{BattleId, Role, Turn};

use crate::support::clocked::{Clocked, pairs, seat};
use crate::support::http::get;
use crate::support::own_files::photograph;
use crate::support::post_offices::{Call, Webhooks};
use crate::support::program::{Program, assert_has, assert_lacks};
use crate::support::{in_repository, scenario};

fn challenge(club: &Clocked, place: &str) -> BattleId {
    club.order("Wardens", &format!("challenge Reavers for {place}"));
    club.read(|it| it.find_fixture(None, Some(place)).unwrap().id)
}

fn report(club: &Clocked, by: &str, game: BattleId) {
    let result = BattleResult::new(Decision::Won(Role::Attacker), Vec::new());
    club.change(|it| it.report_battle(seat(it, by), game, Some(result)));
}

#[test]
fn the_channel_and_the_gazette_get_a_result_as_it_stands_and_its_photograph_once() {
    let (club, hooks) = (Clocked::new(&scenario("shop"), "2026-01-05 09:00", &[]), Webhooks::start());
    club.change(|it| it.arrange(&pairs(&[("channel", &hooks.address("shop"))])));
    let posted = || (club.tick(), hooks.calls()).1;
    let texts = |calls: Vec<Call>| calls.iter().map(Call::text).collect::<String>();
    let gazette = || club.read(|it| Article::of(it, it.issues_out().unwrap()[0]).unwrap().markdown());
    let (game, picture) = (challenge(&club, "Landing Field"), photograph());
    let send = |by, words| club.change(|it| it.tell_story(Some(seat(it, by)), game, Some(words), Some(&picture)));
    report(&club, "Wardens", game);
    send("Wardens", "Over the wall");
    assert_lacks(&(texts(posted()) + &gazette()), "Over the wall");

    report(&club, "Reavers", game);
    let calls = posted();
    assert_eq!(
        Vec::from_iter(calls.iter().map(|call| (call.has_png, call.has_photograph))),
        [(true, false), (false, true)]
    );
    for told in [texts(calls), gazette()] {
        assert_has(&told, "Landing Field goes to Wardens");
        assert_has(&told, "Over the wall");
    }
    send("Wardens", "Over the top");
    assert_eq!(texts(posted()), "");

    // What has not gone yet is withdrawn with its result, and goes when that stands again.
    send("Reavers", "We were robbed");
    club.change(|it| it.go_back(None, "It was entered too soon"));
    assert_lacks(&(texts(posted()) + &gazette()), "robbed");
    assert_lacks(&gazette(), "goes to Wardens");
    club.change(|it| it.run(it.upholding(game, Some(BattleResult::new(Decision::Drawn, Vec::new())), Vec::new())));
    assert_eq!(texts(posted()).matches("We were robbed").count(), 1);
    club.change(|it| it.run(galloper_engine::Command::Advance { dice: Vec::new(), quick_battles: false }));
    assert_lacks(&texts(posted()), "robbed");
    assert_eq!(club.read(|it| it.issues_out().unwrap()), [Turn(0), Turn(1)]);
}

#[test]
fn the_shops_screen_has_tonights_games_and_says_when_it_is_out_of_date() {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", in_repository("tests/scenarios/shop.toml").to_str().unwrap()]);
    let server = program.serve();
    let screen = program.link(&server, "The gazette") + "/screen";
    let stamp = || get(&format!("{screen}/stamp")).1;
    let first = stamp();
    assert_has(&get(&screen).1, &format!("data-stamp=\"{first}\""));
    program.order("Wardens", "write to Reavers: A private word");
    assert_eq!(stamp(), first);

    program.order("Wardens", "challenge Reavers for Landing Field");
    assert_has(&get(&screen).1, "To be played");
    let undated = stamp();
    let soon = jiff::Timestamp::now() + jiff::SignedDuration::from_secs(20);
    program.ok(&["games", "test", "--at", "Landing Field", "--date", &soon.to_string()]);
    assert_has(&get(&screen).1, "Tonight");
    assert_ne!(stamp(), undated);
    program.ok(&["result", "test", "--score", "Wardens 12, Reavers 30"]);
    let page = get(&screen).1;
    assert_has(&page, "<b>30–12</b>");
    assert!(stamp() != first && ["<form", "/play/", "/umpire/"].iter().all(|power| !page.contains(power)));
}

#[test]
fn going_back_on_one_result_does_not_post_the_later_ones_again() {
    let (club, hooks) = (Clocked::new(&scenario("shop"), "2026-01-05 09:00", &[]), Webhooks::start());
    let games = ["Old City", "Landing Field"].map(|place| challenge(&club, place));
    club.change(|it| it.tell_story(None, games[1], Some("Over the wall"), None));
    ["Wardens", "Reavers"].into_iter().for_each(|by| report(&club, by, games[0]));
    let wrong = club.read(|it| it.rows.checkpoints().unwrap()[0].step);
    ["Wardens", "Reavers"].into_iter().for_each(|by| report(&club, by, games[1]));
    club.change(|it| it.arrange(&pairs(&[("channel", &hooks.address("shop"))])));
    club.change(|it| it.go_back(Some(wrong), "It was drawn"));
    club.change(|it| it.run(it.upholding(games[0], Some(BattleResult::new(Decision::Drawn, Vec::new())), Vec::new())));
    club.tick();
    let posted: String = hooks.calls().iter().map(Call::text).collect();
    assert_has(&posted, "It was drawn");
    assert_has(&posted, "Old City");
    assert!(!posted.contains("Landing Field") && !posted.contains("Over the wall"), "{posted}");
    let gazette = club.read(|it| Article::of(it, Turn(0)).unwrap().markdown());
    let counts = ["Landing Field goes to", "Over the wall", "Old City goes to"].map(|it| gazette.matches(it).count());
    assert_eq!(counts, [1, 1, 0], "{gazette}");
}
