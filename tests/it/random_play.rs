//! The common harness: what must hold in random play under every rulebook.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use galloper_engine::world::{Force, ForceId};
use galloper_engine::{Command, Game, Outcome, Scenario, Setup, Wait};
use galloper_mechanics::Stacked;
use galloper_view::{Arg, Line, Posture, SideId, Stage, Strength, TypeId, parse};
use rayon::prelude::*;

use crate::support::rehearsal::{Rehearsal, games, scenarios};

fn saved(game: &Game) -> String {
    game.state().to_json().unwrap()
}

fn check_blanks(line: &Line) {
    assert_eq!(line.term.words().matches("{}").count(), line.args.len(), "{line:?}");
    for arg in &line.args {
        if let Arg::Phrase(phrase) = arg {
            check_blanks(phrase);
        }
    }
}

fn check_step(game: &Game, outcome: &Outcome) {
    assert!(game.world().is_accounted_for(), "strength, money or food has appeared or vanished");
    check_food(game);
    assert!(game.world().books.iter().all(|books| books.money >= 0), "a side is in debt");
    for (_, force) in game.world().roster() {
        let is_sound = |unit: &galloper_view::Unit| (Strength::ZERO..=unit.full).contains(&unit.strength);
        assert!(force.units.iter().all(is_sound), "{force:?} has a unit below nothing or over strength");
    }
    for report in outcome.events.iter().map(|event| &event.report) {
        assert!(
            report.rule == "umpire"
                || report.kind == galloper_view::Kind::Letter
                || game.rules().clause(&report.rule).is_some(),
            "no clause explains {report:?}"
        );
        [&report.line].into_iter().chain(&report.details).for_each(check_blanks);
        assert!(report.rolls().all(|roll| game.seed().confirms(roll)));
    }
}

/// What was there at the start, gathered and doubled is what has been eaten, spoiled and stored, but for the umpire's gifts.
fn check_food(game: &Game) {
    let total = |accounts: &[&str]| accounts.iter().map(|account| game.world().ledger.food.get(account)).sum::<i64>();
    assert_eq!(
        -total(&["start", "gathered", "doubled", "umpire"]),
        total(&["eaten", "spoiled"]) + game.world().food_in_store().0
    );
    assert!(game.world().places.iter().all(|(_, place)| place.store.0 >= 0), "a store holds less than nothing");
}

/// Each side's own figures and guns of each type, wherever they are.
fn figures(game: &Game) -> BTreeMap<(SideId, TypeId), Strength> {
    let mut sums = BTreeMap::new();
    for force in &game.world().forces {
        for unit in &force.units {
            *sums.entry((force.kind.captives().unwrap_or(force.side), unit.kind)).or_default() += unit.strength;
        }
    }
    sums
}

/// With hospitals no figure is ever lost. On a board, stands are lost only to markers, and no junction is overfull.
fn check_figures(game: &Game, raised: &BTreeMap<(SideId, TypeId), Strength>) {
    if game.rules().keeps_prisoners() && game.world().battles.is_empty() {
        assert_eq!(["battle", "between forces"].map(|account| game.world().ledger.strength.get(account)), [0, 0]);
        // Other mechanics may take figures for good, or bring in more.
        if game.rules().is_as_published() {
            assert_eq!(&figures(game), raised);
        }
    }
    let view = game.public_view();
    if game.rules().has_no_secrets()
        && game.theatre().seat_ids().all(|seat| {
            !game
                .view(seat)
                .knowledge
                .prompt
                .iter()
                .any(|it| it.phase.is_some_and(|phase| phase.words() == "deploying"))
        })
    {
        let accounts: Vec<&str> = game.world().ledger.strength.iter().map(|(account, _)| account).collect();
        assert!(
            !game.rules().is_as_published()
                || accounts.iter().all(|account| ["start", "destroyed", "reinforcements"].contains(account)),
            "{accounts:?}"
        );
        for place in game.theatre().map.ids().filter(|&place| game.theatre().is_on_the_field(place)) {
            assert!(game.theatre().side_ids().all(|side| view.stands_at(place, side)[0] <= view.stacking_limit()));
        }
    }
}

/// Between turns, enemies share a place only in a battle or a siege.
fn check_ground(game: &Game) {
    let (world, theatre) = (game.world(), game.theatre());
    let is_in_the_open = |&(id, force): &(ForceId, &Force)| {
        let is_in_battle = world.is_held(id) || force.marks.has(Force::ENGAGED);
        force.is_ashore()
            && force.part_way.is_none()
            && force.posture != Posture::Besieged
            && !is_in_battle
            && !theatre.is_remnant(&force.units)
    };
    for (_, force) in world.roster().filter(is_in_the_open).filter(|_| game.wait() == Wait::Orders(Stage::Orders)) {
        let enemy = world.enemies_at(force.at.unwrap(), force.side).find(is_in_the_open).map(|(_, enemy)| &enemy.name);
        assert_eq!(enemy, None, "{} shares {}", force.name, theatre.place_name(force.at.unwrap()));
    }
}

/// Where each force stands that a battle holds, and what is in it.
fn held(game: &Game) -> BTreeMap<ForceId, String> {
    let forces = game.world().roster().filter(|&(id, _)| game.world().is_held(id));
    forces.map(|(id, force)| (id, format!("{} at {:?}: {:?}", force.name, force.at, force.units))).collect()
}

/// An order's read-back is an order too, and the same one.
fn check_read_back(game: &Game, command: &Command) {
    if let Command::Order { seat, orders, .. } = command {
        let view = game.view(*seat);
        let words = game.rules().read_back(&view, &orders[0]);
        assert_eq!(parse::order(&view, &game.rules().verbs(), &words).as_ref(), Ok(&orders[0]), "{words}");
    }
}

/// Plays a game, and beside it a twin from the same seed that is saved and loaded as it goes, and whose mechanics are
/// given every moment and every order, and another that is quiet.
pub fn play(scenario: &Scenario, number: u64) {
    let (mut rehearsal, mut game) = Rehearsal::begin(scenario, number);
    let mut setup: Setup = serde_json::from_str(&serde_json::to_string(&scenario.setup).unwrap()).unwrap();
    setup.rules = setup.rules.without_cues();
    let mut twin = Game::resume(Arc::new(setup), Rehearsal::begin(scenario, number).1.state().clone());
    let mut quiet = game.clone().quiet();
    let (raised, mut turn) = (figures(&game), game.world().clock.turn);
    let mut is_a_fifth = [true, false, false, false, false].into_iter().cycle();
    while let Some(command) = rehearsal.next(&game) {
        check_read_back(&game, &command);
        // Saving is most of the cost, so only the first game is saved between orders, and that after every fifth.
        if (number == 0 && is_a_fifth.next() == Some(true))
            || !matches!(command, Command::Order { .. })
            || std::mem::replace(&mut turn, game.world().clock.turn) != turn
        {
            twin = Game::resume(twin.setup().clone(), galloper_engine::State::from_json(&saved(&twin)).unwrap());
        }
        let journalled: Command = serde_json::from_str(&serde_json::to_string(&command).unwrap()).unwrap();
        let was_held = held(&game);

        assert!(quiet.apply(&command).unwrap_or_default().events.is_empty());
        match (game.apply(&command), twin.apply(&journalled)) {
            (Ok(outcome), Ok(twins)) => {
                if !matches!(command, Command::Settle { .. } | Command::Umpire { .. }) {
                    let is_held = held(&game);
                    was_held
                        .iter()
                        .filter_map(|(id, was)| Some((was, is_held.get(id)?)))
                        .for_each(|(was, is)| assert_eq!(was, is));
                }
                if std::env::var_os("GALLOPER_TRACE").is_some() {
                    outcome
                        .events
                        .iter()
                        .for_each(|event| eprintln!("{number}: {}", event.report.line.sentence(game.theatre())));
                }
                check_step(&game, &outcome);
                if !rehearsal.meddles {
                    check_figures(&game, &raised);
                    check_ground(&game);
                }
                assert_eq!(
                    outcome.events, twins.events,
                    "game {number} went otherwise for being saved, or a cue is missing"
                );
            }
            // The umpire's free words may clash, as when he raises a second force of one name.
            (Err(_), Err(_)) if matches!(command, Command::Umpire { .. }) => {}
            (result, _) => panic!("game {number}: {command:?} was on offer, but {:?}", result.err()),
        }
    }
    assert!(game.public_view().is_over());
    assert_eq!(saved(&game), saved(&twin));
    assert_eq!(saved(&game.quiet()), saved(&quiet), "game {number} went otherwise for being quiet");
}

/// The verbs that a game uses, and how late its results are. It is far quicker than [`play`].
pub fn occasions(scenario: &Scenario, number: u64) -> BTreeSet<String> {
    let ((mut rehearsal, mut game), mut met) = (Rehearsal::begin(scenario, number), BTreeSet::new());
    while let Some(command) = rehearsal.next(&game) {
        if let Command::Order { orders, .. } = &command {
            met.insert(orders[0].verb.to_string());
        } else if let Command::Settle { battle, .. } = command {
            let turns = game.world().battle_by_id(battle).unwrap().waiting.as_ref().map_or(0, |waiting| waiting.turns);
            met.insert(format!("a result {turns} turns late"));
        }
        drop(game.apply(&command));
    }
    met
}

/// What random play should come to at least once.
fn possible(scenario: &Scenario) -> Vec<String> {
    let rules = &scenario.setup.rules;
    let verbs = rules.verbs().into_iter().filter(|_| rules.is_as_published()).map(|verb| verb.key.to_owned());
    let can_be_late = !rules.has_no_secrets() && !rules.has_rounds();
    verbs.chain((0..=2).filter(|_| can_be_late).map(|turns| format!("a result {turns} turns late"))).collect()
}

/// Some orders are wanted only once in dozens of games, so after the first few it plays just those that have something new.
#[test]
fn every_game_ends_with_all_accounted_for_whether_or_not_it_is_saved() {
    let (scenarios, first) = (scenarios(), games(3));
    let mut unmet: BTreeSet<_> =
        scenarios.iter().flat_map(|(id, it)| possible(it).into_iter().map(|occasion| (*id, occasion))).collect();
    let mut chosen = Vec::new();
    for number in 0..first + 70 {
        for (id, scenario) in &scenarios {
            let before = unmet.len();
            if unmet.iter().any(|(own, _)| own == id) {
                occasions(scenario, number).into_iter().for_each(|occasion| _ = unmet.remove(&(id, occasion)));
            }
            chosen.extend((number < first || unmet.len() < before).then_some((scenario, number)));
        }
    }
    chosen.into_par_iter().for_each(|(scenario, number)| play(scenario, number));
    assert!(unmet.is_empty(), "random play never came to these: {unmet:?}");
}
