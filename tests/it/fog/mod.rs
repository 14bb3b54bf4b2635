//! The fog test: two campaigns that differ only in a secret are played on, and all that one seat, the watcher,
//! receives must be the same in both until the rules reveal it.
//!
//! The twins are [`Stored`] in two data files, and read as a player reads them. That is slow, so far more seats, turns
//! and mixes of rules are tried with twins [`InMemory`].

mod secrets;
mod twins;

use std::collections::BTreeSet;

use galloper_engine::{Command, Game, RealTime, Scenario, Wait};
use galloper_view::{SeatId, Slot, SlotKind, Stage, Verb, prose};
use rayon::prelude::*;
use secrets::{HOOKS, MARCH, ORDERS, PAPERS, Secret, orders};
use twins::{InMemory, Stored, Twin};

use crate::support::rehearsal::{Rehearsal, games, scenarios};
use crate::support::{clocked::pairs, scenario};

const CLOSE: Command = Command::Clock(RealTime::Deadline);
const GO_ON: Command = Command::Advance { dice: Vec::new(), quick_battles: true };
const PUBLISH: Command = Command::Advance { dice: Vec::new(), quick_battles: false };
/// Under rules that count real days, orders are due today: a move that is handed in sooner is proclaimed.
const DUE_TODAY: Command = Command::Clock(RealTime::DueIn(0));

fn takes_orders(game: &Game) -> bool {
    matches!(game.wait(), Wait::Orders(stage) if stage != Stage::Table)
}

fn publish(twin: &mut impl Twin) {
    while !takes_orders(twin.game()) && twin.game().wait() != Wait::Over {
        twin.play(&[GO_ON]);
    }
}

/// A sample of orders of every kind about places and forces, known to the seat or not. Most are refused.
fn probes(game: &Game, seat: SeatId, sample: usize) -> Vec<String> {
    let (view, places) = (game.view(seat), &game.theatre().map.places);
    let subject = view.commanded().cycle().nth(sample % 8).map_or("Nobody", |(_, force)| &force.name);
    let probe = |(index, verb): (usize, &Verb)| {
        let (forces, pick) = (&game.world().forces, sample * 31 + index * 7);
        let choose = |usage: String, slot: &Slot| match slot.kind {
            SlotKind::Choice(all) => {
                usage.replace(&Vec::from_iter(all.iter().map(|it| it.words())).join("|"), all[pick % all.len()].words())
            }
            _ => usage,
        };
        let force = forces.get(pick % forces.len().max(1));
        // Half are about where a force really is.
        let place = force.and_then(|it| it.at).filter(|_| pick % 2 == 0).map_or(pick % places.len(), |at| at.index());
        let usage = verb.slots.iter().fold(prose::usage(verb), choose);
        let usage = usage.replace("[, then to PLACE]", "").replace(", ...", "").replace("NUMBER", "1");
        let usage = usage.replacen("FORCE", subject, 1).replace("PLACE", &places[place].name);
        usage.replace("FORCE", force.map_or(subject, |it| &it.name))
    };
    game.rules().verbs().into_iter().enumerate().map(probe).collect()
}

/// The moments at which the twins were found alike, or else where they were not.
type Finding = Result<Vec<&'static str>, String>;

/// Makes twins of `base`, gives the second the secret, and plays both for so many rounds of orders, or until it is out.
/// In each round seats give orders, those close with the results withheld, any battles are fought, and the results come
/// out. No battle holds the turn up past that hour, since late results are no secret.
fn trial<T: Twin>(base: &T, secret: &Secret, watcher: SeatId, rounds: usize, luck: usize) -> Finding {
    let mut twins = [base.fork(watcher, None), base.fork(watcher, Some(&(secret.state)(base.game(), watcher)))];
    let (probes, mut moments, mut answers) = (probes(base.game(), watcher, luck), Vec::new(), [vec![], vec![]]);
    let both = |twins: &mut [T; 2], commands: &[Command]| twins.each_mut().map(|twin| twin.play(commands));
    if takes_orders(base.game()) {
        // After any amendment every seat looks about it, which must not show him what has been changed.
        let place = base.game().theatre().place_name(base.game().theatre().map.named().next().unwrap());
        let order = base.game().read_umpire_order(&format!("set the works at {place} to 0")).unwrap();
        both(&mut twins, &[secrets::by_the_umpire(order)]);
    }
    twins[1].play(&(secret.play)(base.game(), watcher, luck));
    for (round, moment) in
        (0..rounds).flat_map(|round| ["ordering", "closed", "fought", "published"].map(|it| (round, it)))
    {
        let games = twins.each_ref().map(Twin::game);
        match moment {
            "ordering" if games[0].wait() == Wait::Orders(Stage::Table) => {}
            "ordering" => {
                let others = games[0].theatre().seat_ids().filter(|&seat| seat != watcher && round > 0);
                let [theirs, own] =
                    [others.collect(), vec![watcher]].map(|it| orders(games[0], &it, luck + round, secret.allows));
                both(&mut twins, &theirs);
                answers = both(&mut twins, &own);
            }
            "closed" if takes_orders(games[0]) => drop(both(&mut twins, &[CLOSE])),
            "closed" => break,
            "fought" if games.iter().all(|game| game.wait() != Wait::Battles) => continue,
            "fought" => {
                twins.iter_mut().filter(|it| it.game().wait() == Wait::Battles).for_each(|it| drop(it.play(&[GO_ON])))
            }
            _ => twins.iter_mut().for_each(publish),
        }
        let games = twins.each_ref().map(Twin::game);
        // No secret is out before orders have first closed.
        if !moments.is_empty() && (secret.is_out)(games, base.game(), watcher) {
            break;
        }
        let battles = games.iter().flat_map(|game| &game.world().battles);
        let place = battles.map(|battle| battle.place).next().unwrap_or_default();
        let [first, second] = [0, 1].map(|it| {
            [
                vec![("answers".into(), answers[it].join("\n"))],
                twins[it].received(watcher, &probes, place, moment != "ordering"),
            ]
            .concat()
        });
        if let Some(((what, text), (_, other))) = first.iter().zip(&second).find(|(one, other)| one != other) {
            let same = text.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
            let [text, other] =
                [text, other].map(|it| String::from_iter(it.chars().skip(same.saturating_sub(100)).take(300)));
            let (name, turn) = (&games[0].theatre().seat(watcher).name, &games[0].public_view().date().label);
            return Err(format!("{moment}: {what} shows {} to {name} in {turn}:\n{text}\n{other}", secret.name));
        }
        moments.push(moment);
    }
    Ok(moments)
}

/// Plays so many rounds, and has the seats give their orders for the next.
fn play_up<T: Twin>(mut twin: T, rounds: usize, luck: usize) -> T {
    let seats = Vec::from_iter(twin.game().theatre().seat_ids());
    for round in 0..=rounds {
        twin.play(&orders(twin.game(), &seats, luck + 100 + round, MARCH.allows));
        if round < rounds {
            twin.play(&[GO_ON]);
            publish(&mut twin);
        }
    }
    twin
}

fn begun(scenario: &Scenario, luck: usize) -> InMemory {
    play_up(InMemory::new(Rehearsal::begin(scenario, luck as u64).1, false), luck % 4, luck)
}

/// Tries the mechanics' own secrets in a game of random play, at its battles and at some of its other waits.
pub fn watch(scenario: &Scenario, number: u64) -> Result<(), String> {
    let (mut rehearsal, mut game) = Rehearsal::begin(scenario, number);
    let (mut waits, mut luck) = (number as usize, number as usize);
    let stride = if game.rules().has_no_secrets() { 120 } else { (game.theatre().dates.len() / 4).max(1) };
    while let Some(command) = rehearsal.next(&game) {
        let is_a_wait = matches!(command, Command::Advance { .. }) || game.rules().has_no_secrets();
        waits += usize::from(is_a_wait);
        if (is_a_wait && waits % stride == 0) || matches!(command, Command::Settle { .. }) {
            luck += 1;
            let (base, watcher) =
                (InMemory::new(game.clone(), luck % 16 == 0), SeatId::at(luck % game.theatre().seats.len()));
            trial(&base, &HOOKS, watcher, 1, luck).map_err(|leak| format!("game {number}, {leak}"))?;
        }
        let _ = game.apply(&command);
    }
    Ok(())
}

/// Tries whether a far-off enemy stays a secret from each of the first two seats, over several turns.
pub fn follow_a_march(scenario: &Scenario) -> Result<(), String> {
    (0..4).try_for_each(|luck| trial(&begun(scenario, luck * 4), &MARCH, SeatId::at(luck % 2), 4, luck).map(drop))
}

/// Makes so many trials, and more until one lasts as long as the secret usually does. A leak in any fails the test.
fn assert_kept(id: &str, secret: &Secret, trials: u64, trial: impl Fn(usize) -> Finding) {
    let lasts = |luck| trial(luck).unwrap_or_else(|leak| panic!("in {id}, {leak}")).contains(&secret.outlasts);
    let trials = trials as usize;
    let has_lasted = (0..trials).filter(|&luck| lasts(luck)).count() > 0 || (trials..trials + 4).any(lasts);
    assert!(has_lasted, "in {id}, {} was out too soon to be tested", secret.name);
}

#[test]
fn two_data_files_that_differ_in_a_secret_give_a_seat_the_same_until_it_is_out() {
    let with_secrets = crate::support::rehearsal::every_mix().filter(|(_, it)| !it.setup.rules.has_no_secrets());
    Vec::from_iter(with_secrets).into_par_iter().for_each(|(id, scenario)| {
        let (base, seats) = (play_up(Stored::new(&scenario), 1, 0), scenario.setup.theatre.seats.len());
        // To save time, secrets that come out together are tried together.
        let short = Secret { name: "the hooks and the orders", play: ORDERS.play, ..HOOKS };
        let play = |game: &Game, seat, luck| [PAPERS, MARCH].map(|it| (it.play)(game, seat, luck)).concat();
        let long = Secret { name: "the papers and the march", play, ..MARCH };
        for (index, secret) in [short, if scenario.setup.rules.is_open() { PAPERS } else { long }].iter().enumerate() {
            let (trials, rounds) = (games(1).min(seats as u64), games(1).min(4) as usize);
            assert_kept(id, secret, trials, |luck| {
                trial(&base, secret, SeatId::at((index + luck) % seats), rounds, luck)
            });
        }
    });
}

#[test]
fn nothing_shows_to_any_seat_at_any_turn_in_memory() {
    scenarios().into_par_iter().for_each(|(id, scenario)| {
        (0..games(2)).for_each(|number| watch(&scenario, number).unwrap_or_else(|leak| panic!("in {id}, {leak}")));
        let (rules, seats) = (&scenario.setup.rules, scenario.setup.theatre.seats.len());
        // Under open sight no march is a secret, and at a board nothing is but the dice.
        let kept = if rules.has_no_secrets() {
            0
        } else if rules.is_open() {
            2
        } else {
            3
        };
        for secret in &[ORDERS, PAPERS, MARCH][..kept] {
            assert_kept(id, secret, games(3), |luck| {
                trial(&begun(&scenario, luck), secret, SeatId::at(luck % seats), 4, luck)
            });
        }
    });
}

#[test]
fn the_mechanics_that_hide_things_do_change_their_secrets() {
    let mut unchanged = BTreeSet::from_iter(
        "engine economy.spies house.rules post.couriers post.diced sight.by-province sight.scouting sight.screen \
         supply.factors treaties.coalitions treaties.grants works.walls"
            .split(' '),
    );
    for (_, scenario) in scenarios() {
        let (game, state) = (Rehearsal::begin(&scenario, 0).1, |game: &Game| game.state().to_json().unwrap());
        unchanged.retain(|&keeper| state(&game.with_secrets_changed(SeatId(1), |name| name == keeper)) == state(&game));
    }
    assert_eq!(unchanged, BTreeSet::new());
}

#[test]
fn a_secret_that_is_watched_for_too_long_is_seen_to_come_out() {
    let for_ever = Secret { is_out: PAPERS.is_out, ..ORDERS };
    let keeps_orders_secret = |rules: &galloper_engine::Rulebook| !rules.has_no_secrets() && !rules.has_rounds();
    for (id, scenario) in scenarios().into_iter().filter(|(_, it)| keeps_orders_secret(&it.setup.rules)) {
        let base = begun(&scenario, 1);
        let leak = (0..8).find_map(|luck| trial(&base, &for_ever, SeatId(luck as u8 % 2), 8, luck).err());
        assert!(leak.is_some(), "in {id}");
    }
}

#[test]
fn planted_leaks_are_caught() {
    let mut base = play_up(Stored::new(&scenario("lines-of-communication")), 1, 0);
    let mut assert_caught = |secret, place: &str, leak: fn(&mut Stored)| {
        base.leak = leak;
        let finding = trial(&base, secret, SeatId(0), 2, 0);
        assert!(finding.as_ref().is_err_and(|leak| leak.starts_with(place)), "{finding:?}");
    };
    // A gazette that prints the truth has nothing to tell until turns have been played.
    assert_caught(&MARCH, "published:", |twin| twin.arrange(&pairs(&[("gazette-behind", "1")])));
    assert_caught(&ORDERS, "ordering: /api/", |twin| {
        twin.add_to_refusals(|game| format!("{} orders have been handed in.", game.world().receipts))
    });
    assert_caught(&PAPERS, "ordering: the outbox", |twin| {
        let misdirect = "CREATE TRIGGER misdirect AFTER INSERT ON outbox BEGIN UPDATE outbox SET reader = 0; END";
        twin.file().execute_batch(misdirect).unwrap()
    });
}

/// In one twin two other commanders meet far from the watcher, and their battle waits for as long as it may.
#[test]
fn a_battle_that_waits_elsewhere_delays_nothing_for_a_blind_seat_and_shows_him_nothing() {
    let mut base = Stored::new(&scenario("short-road"));
    base.arrange(&pairs(&[("war-goes-on", "2")]));
    let watcher = base.game().theatre().find_seat("Abbott").unwrap();
    let mut twins = [base.fork(watcher, None), base.fork(watcher, None)];
    for (twin, place) in twins.iter_mut().zip(["Tyro", "Benton"]) {
        let order = twin.game().read_umpire_order(&format!("put Burke's Brigade at {place}")).unwrap();
        twin.play(&[secrets::by_the_umpire(order)]);
    }
    let probes = probes(base.game(), watcher, 0);
    for command in [CLOSE, PUBLISH, CLOSE, PUBLISH, PUBLISH, CLOSE] {
        twins.iter_mut().for_each(|twin| drop(twin.play(std::slice::from_ref(&command))));
        assert_eq!(twins.each_ref().map(|twin| twin.game().world().battles.len()), [0, 1]);
        let place = twins[1].game().world().battles[0].place;
        let [quiet, fought] = twins.each_mut().map(|twin| twin.received(watcher, &probes, place, true));
        assert_eq!(quiet.iter().zip(&fought).find(|(one, other)| one != other), None);
    }
}

/// Sight within a range, news that spreads, the weather, couriers by the hour and a chain of three ranks, all together.
#[test]
fn nothing_shows_from_beyond_a_commanders_range() {
    let text = crate::support::scenario_text("high-road") + "weather.daily = {}\nmovement.hourly = {}";
    let scenario = galloper_club::bundled::load("high-road", text.as_bytes()).unwrap();
    for number in 0..games(3) {
        crate::random_play::play(&scenario, number);
        assert_eq!(watch(&scenario, number), Ok(()));
    }
    assert_eq!(follow_a_march(&scenario), Ok(()));
    let (game, state) = (Rehearsal::begin(&scenario, 0).1, |game: &Game| game.state().to_json().unwrap());
    for keeper in ["sight.range", "news.spreading"] {
        assert_ne!(state(&game.with_secrets_changed(SeatId(1), |name| name == keeper)), state(&game));
    }
}
