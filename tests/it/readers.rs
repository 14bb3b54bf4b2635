//! Whatever is done to a file or to an order, it is either read soundly or refused with a reason.

use galloper_club::{Club, Key, bundled, computer};
use galloper_engine::{Command, Game, Seed};
use galloper_scenario::draft::Draft;
use galloper_scenario::sheets::{Corrections, Sheet, Subject};
use galloper_staff::{Commander, Random};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngAlgorithm, TestError, TestRng, TestRunner};

use crate::support::program::Program;
use crate::support::rehearsal::games;
use crate::support::{in_repository, scenario_text};

const ODDITIES: &[&str] = &[
    "",
    "0",
    "-1",
    "255",
    "65536",
    "4294967295",
    "99999999999999999999",
    "1.5",
    "1e9",
    "nan",
    "true",
    "none",
    "[]",
    "{}",
    "\"",
    "'",
    "\\",
    ",",
    ":",
    "=",
    "\n",
    "\r",
    "\t",
    "\0",
    " then ",
    " and ",
    "é",
    "İ",
    "ß",
    "\u{202e}",
    "\u{feff}",
    "🐎",
];

/// The source with a few of its words or marks replaced, each by an oddity or by another of its own.
fn mangled(source: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let is_one_word = |a: &u8, b: &u8| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric();
    let words: Vec<Vec<u8>> = source.chunk_by(is_one_word).map(Vec::from).collect();
    let stand_in = prop_oneof![select(ODDITIES).prop_map(Vec::from), select(words.clone())];
    let slip = (any::<Index>(), any::<bool>(), stand_in);
    prop::collection::vec(slip, 1..4).prop_map(move |slips| {
        let mut words = words.clone();
        for (index, seeks_a_number, stand_in) in slips {
            let from = index.index(words.len());
            let is_a_number = |at: &usize| seeks_a_number && words[*at].first().is_some_and(u8::is_ascii_digit);
            let at = (from..words.len()).find(is_a_number).unwrap_or(from);
            words[at] = stand_in;
        }
        words.concat()
    })
}

/// `GALLOPER_GAMES` asks for more cases here too.
fn for_all_manglings(source: impl Into<Vec<u8>>, cases: u64, check: impl Fn(&[u8])) {
    let config =
        Config { cases: games(cases) as u32, failure_persistence: None, max_shrink_iters: 0, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&mangled(source.into()), |bytes| {
        check(&bytes);
        Ok(())
    });
    if let Err(TestError::Fail(why, bytes)) = outcome {
        panic!("{why}, on reading:\n{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn an_order_is_refused_or_reads_back_as_itself_and_can_be_played() {
    for (_, scenario) in bundled::scenarios() {
        let mut game = Game::begin(&scenario, Seed::predictable(3)).0;
        for _ in 0..3 {
            let (seat, mut lines) =
                (computer::unanswered(&game).next().unwrap(), vec!["tell the umpire: Hello".to_owned()]);
            let mut commander = Random::talkative(game.seed().0);
            let orders = (0..6).filter_map(|_| commander.next_order(&game.view(seat), game.rules()));
            lines.extend(orders.map(|order| game.rules().read_back(&game.view(seat), &order)));
            for line in lines {
                for_all_manglings(line, 40, |bytes| {
                    let (view, rules) = (game.view(seat), game.rules());
                    match rules.read_orders(&view, &galloper_scenario::text::decode(bytes).text) {
                        Err(refusal) => assert!(!refusal.0.is_empty()),
                        Ok(orders) => {
                            let words = rules.read_back(&view, &orders[0]);
                            assert_eq!(rules.read_orders(&view, &words).unwrap()[0].verb, orders[0].verb, "{words}");
                            let mut game = game.clone();
                            game.apply(&Command::Order { seat, orders, reason: None }).ok();
                            assert!(game.world().is_accounted_for());
                        }
                    }
                });
            }
            game.apply(&Command::Advance { dice: Vec::new(), quick_battles: true }).unwrap();
        }
    }
}

#[test]
fn a_scenario_is_refused_with_its_faults_or_plays_its_first_turn() {
    for id in ["three-rivals", "river-lanes", "hex-plain", "border-country", "palace-road", "napoleonic"] {
        for_all_manglings(scenario_text(id), 60, |bytes| match bundled::load(id, bytes) {
            Err(faults) => assert!(!faults.0.is_empty() && faults.0.iter().all(|fault| !fault.message.is_empty())),
            Ok(scenario) => {
                let mut game = Game::begin(&scenario, Seed::predictable(3)).0;
                game.apply(&Command::Advance { dice: Vec::new(), quick_battles: true }).ok();
                assert!(game.world().is_accounted_for());
            }
        });
    }
}

#[test]
fn a_roster_is_refused_or_leaves_a_file_that_can_be_read_again() {
    let (draft, as_it_is) = (Draft::parse(&scenario_text("three-rivals")).unwrap(), Corrections::default());
    for file in ["roster.csv", "roster.xlsx", "roster.ods"] {
        for_all_manglings(std::fs::read(in_repository("tests/files").join(file)).unwrap(), 100, |bytes| {
            let sheet = Sheet::read(Subject::Roster, bytes, &as_it_is);
            match sheet.and_then(|sheet| sheet.import(&draft, bundled::RULEBOOKS).1) {
                Err(refusal) => assert!(!refusal.0.is_empty()),
                Ok(draft) => assert_eq!(Draft::parse(&draft.to_string()).unwrap().value(), draft.value()),
            }
        });
    }
}

#[test]
fn an_export_is_refused_and_adds_nothing_or_gives_the_same_campaign() {
    let program = Program::with_three_rivals();
    program.ok(&["advance", "test"]);
    let [here, there] = ["data", "elsewhere"].map(|folder| Club::open(&program.file(folder)).unwrap());
    let file = here.change(Key::Name("test"), |campaign| campaign.export()).unwrap();
    for_all_manglings(file.clone(), 100, |bytes| {
        if let Ok(again) = there.import(bytes, None, |campaign| campaign.clone().export().unwrap()) {
            assert!(again == file);
            there.delete("test").unwrap();
        }
        assert_eq!(there.names().unwrap(), [""; 0]);
    });
}

#[test]
fn an_army_list_is_refused_or_gives_units_that_could_be_named() {
    let list = "Patrol (1,295 Points)\n++ HQ [95pts] ++\n1. Captain [5 PL, 95pts]: Pistol\n  • Blade (+10 pts)\n2x Walker @ 600 each\nTotal 1 295 / 1,500";
    for_all_manglings(list, 400, |bytes| {
        let list = galloper_club::army_list::ArmyList::read(&galloper_scenario::text::decode(bytes).text);
        for entry in list.iter().flat_map(|list| &list.entries).filter(|entry| entry.as_unit().is_some()) {
            assert!(galloper_view::names::tidy(&entry.name).is_ok() && entry.points > Some(0));
        }
    });
}
