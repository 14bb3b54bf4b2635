//! The quick battle's odds, as the docs give them.

use galloper_engine::{Command, Game, Seed};

use crate::support::{in_repository, scenario};

const BATTLES: u64 = 2_000;

/// The percentages of battles between so many units of infantry that the attacker wins, draws and loses.
fn odds(attackers: u32, defenders: u32) -> [u64; 3] {
    let (scenario, mut counts) = (scenario("three-rivals"), [0; 3]);
    for number in 0..BATTLES {
        let (mut game, _) = Game::begin(&scenario, Seed::predictable(number));
        let raising = [
            format!("raise Attack for Whites at Molsensk with {attackers} infantry"),
            format!("raise Defence for Reds at Pyrohy with {defenders} infantry"),
        ];
        for line in raising {
            game.apply(&Command::Umpire {
                order: game.read_umpire_order(&line).unwrap(),
                reason: Some("Odds".into()),
                dice: vec![],
            })
            .unwrap();
        }
        let seat = game.theatre().find_seat("Whites").unwrap();
        let orders = game.rules().read_orders(&game.view(seat), "Attack moves to Pyrohy").unwrap();
        game.apply(&Command::Order { seat, orders, reason: None }).unwrap();
        let outcome = game.apply(&Command::Advance { dice: vec![], quick_battles: true }).unwrap();
        let said =
            |words| outcome.events.iter().any(|event| event.report.line.sentence(game.theatre()).contains(words));
        counts[["Attack beats", "is drawn", "Defence beats"].into_iter().position(said).unwrap()] += 1;
    }
    counts.map(|count| (count * 100 + BATTLES / 2) / BATTLES)
}

#[test]
fn the_docs_give_the_odds_that_it_has() {
    let docs = std::fs::read_to_string(in_repository("docs/battles.md")).unwrap();
    let table = [("1:1", 6, 6), ("3:2", 6, 4), ("2:1", 6, 3), ("3:1", 6, 2)]
        .map(|(ratio, attackers, defenders)| (ratio, odds(attackers, defenders)));
    let [wins, _, losses] = table[0].1;
    assert!(wins.abs_diff(losses) <= 5, "even sides should have even chances: {table:?}");
    assert!(table.is_sorted_by_key(|(_, [wins, ..])| *wins), "numbers should tell: {table:?}");
    let rows =
        table.map(|(ratio, [wins, draws, losses])| format!("| {ratio} | {wins}% | {draws}% | {losses}% |")).join("\n");
    assert!(docs.contains(&rows), "docs/battles.md should have:\n{rows}");
}
