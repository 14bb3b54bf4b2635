//! Every pair of mechanics from different concerns is either refused with its reason, or plays.

use std::fmt::Write;

use galloper_club::bundled;
use galloper_club::simulate::{self, Player, Tally};
use galloper_engine::{Listing, library};
use galloper_engine::{Scenario, Seed};
use galloper_scenario::Faults;
use galloper_staff::Temperament;

use rayon::prelude::*;

use crate::support::program::{Program, assert_has, assert_lacks};
use crate::support::scenario_text;
use crate::{fog, random_play};

/// What a pair is played with, so far as it allows.
const BASE: [&str; 9] = [
    "calendar.numbered",
    "sequence.together",
    "actions.queued",
    "movement.marches",
    "contact.meeting",
    "battle.table",
    "retreat.or-surrender",
    "sight.open",
    "victory.holdings",
];
const GROUNDS: [&str; 2] = ["proving-points", "proving-hexes"];
const USUAL_SAMPLE: usize = 40;

/// Short calendars, and numbers that suit a small map.
const SETTINGS: &[(&str, &str)] = &[
    ("calendar.numbered", "count = 14"),
    ("calendar.hours", "hours = 5, days = 4"),
    ("calendar.weeks", "days_a_week = 5, weeks_a_year = 3"),
    ("calendar.day-parts", "first_day = 1, months = [['May', 6]]"),
    ("sight.screen", "moves = 1, keep_back = 0"),
    ("setup.muster", "units = 3, limits = [{ tag = 'foot', least = 2 }]"),
    ("movement.stacks", "generals = 1"),
    ("economy.boredom", "cut_to = 18"),
    ("sea.fleets", "km_an_hour = 2, hours_a_turn = 6, storm_on = 3"),
    ("siege.starvation", "days_of_food = 1"),
    ("supply.factors", "days_in_train = 3"),
];

/// Types with every tag that any mechanic asks for.
const UNITS: &str = r#"
infantry = { tags = ["foot", "line", "eats", "bows"], price = 15, fed_by_a_factor = 20, value = 4 }
cavalry = { tags = ["horse", "eats"], price = 15, fed_by_a_factor = 10, value = 6 }
guns = { like = "heavy artillery", tags = ["foot", "guns", "heavy"], value = 5 }
engineers = { like = "heavy artillery", tags = ["foot", "engineers", "train"], value = 3 }
transport = { like = "heavy artillery", tags = ["transport"], symbol = "boat", price = 15, value = 2 }
hirelings = { like = "horse artillery", tags = ["foot", "mercenary"], value = 4 }
staff = { like = "horse guns", tags = ["horse", "general"] }
"#;

type Pair = [&'static Listing; 2];

fn pairs() -> Vec<Pair> {
    let with_later = |(index, a): (usize, &'static Listing)| {
        Listing::all().skip(index).filter(move |b| b.concern() != a.concern()).map(move |b| [a, b])
    };
    Listing::all().enumerate().flat_map(with_later).collect()
}

fn completed(pair: Pair) -> Option<Vec<&'static str>> {
    library::complete(&BASE, &pair.map(|it| it.name), |_| false)
}

fn load(ground: &str, mix: &[&str]) -> Result<Scenario, Faults> {
    let mut text = format!("{}\n[rules.units]{UNITS}[rules]\n", scenario_text(ground));
    for it in Listing::all() {
        let settings = SETTINGS.iter().find(|(name, _)| *name == it.name).map_or("", |(_, settings)| settings);
        if mix.contains(&it.name) {
            writeln!(text, "{} = {{ {settings} }}", it.name).unwrap();
        } else {
            writeln!(text, "{} = 'none'", it.name).unwrap();
        }
    }
    let is_day_parts = mix.contains(&"calendar.day-parts");
    bundled::load(
        ground,
        format!("{}{text}", if is_day_parts { "last_turn = '6 May, night'\n" } else { "" }).as_bytes(),
    )
}

/// Has the staff play until a game has shown that the sides move and meet, which on ground this small is soon.
fn staff_campaign(scenario: &Scenario, first: u64) -> Result<(), String> {
    let mut tally = Tally::default();
    for (seed, temperament) in (first..).zip([Temperament::Steady, Temperament::Bold, Temperament::Bold]) {
        simulate::play(scenario, Seed::predictable(seed), &|_| Player::Staff(temperament), &mut tally).unwrap();
        if tally.finished < tally.games {
            return Err("a game does not end".into());
        } else if !tally.starved_at_home.is_empty() {
            return Err(format!("armies starve at home: {:?}", tally.starved_at_home));
        } else if (tally.marched.len() >= 2 || scenario.setup.rules.has_rounds())
            && (!tally.battles.is_empty() || tally.conquests > 0)
        {
            return Ok(());
        }
    }
    Err(if tally.marched.len() < 2 {
        "fewer than two sides move"
    } else {
        "the sides neither fight nor take each other's places"
    }
    .into())
}

/// Plays a game with and a game without the umpire's meddling on each ground, watches another for leaks, and has the
/// staff play one.
fn try_out(pair: Pair, number: u64) {
    let Some(mix) = completed(pair) else {
        let others = BASE.into_iter().filter(|name| pair.iter().all(|it| !name.starts_with(it.concern())));
        let faults = load(GROUNDS[1], &others.chain(pair.map(|it| it.name)).collect::<Vec<_>>())
            .expect_err("it was not refused");
        let is_replaced = pair.map(Listing::concern) == ["river", "sea"];
        let why = if is_replaced { "it takes the place of `" } else { "which no other mechanic here provides; add `" };
        return assert_has(&faults.to_string(), why);
    };
    let needs_a_grid = mix.contains(&"ground.oblong");
    let grounds = if mix.contains(&"sea.fleets") { [GROUNDS[0], "proving-coast"] } else { GROUNDS };
    for (ground, first) in grounds.into_iter().zip([number * 6, number * 6 + 3]).skip(needs_a_grid.into()) {
        let scenario = load(ground, &mix).unwrap_or_else(|faults| panic!("{faults}"));
        random_play::play(&scenario, first + 1);
        random_play::play(&scenario, first + 2);
        assert_eq!(fog::watch(&scenario, first), Ok(()), "on {ground}");
        staff_campaign(&scenario, first).unwrap_or_else(|fault| panic!("under the staff on {ground}, {fault}"));
    }
}

/// `GALLOPER_PAIRS` is "all", or the part of a mechanic's name that picks the pairs to try.
#[test]
fn a_pair_is_refused_with_the_reason_or_plays_sensibly_and_keeps_its_secrets() {
    let mut pairs: Vec<(u64, Pair)> = (0..).zip(pairs()).collect();
    pairs.sort_by_cached_key(|(_, pair)| Seed::predictable(7).derive(pair[0].name).derive(pair[1].name).0);
    match std::env::var("GALLOPER_PAIRS").as_deref() {
        Ok("all") => {}
        Ok(wanted) => {
            pairs.retain(|(_, pair)| wanted.split(' ').all(|word| pair.iter().any(|it| it.name.contains(word))))
        }
        Err(_) => pairs.truncate(USUAL_SAMPLE),
    }
    let fails = |&(number, pair): &(u64, Pair)| {
        let panic = std::panic::catch_unwind(|| try_out(pair, number)).err()?;
        let why =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied()).unwrap_or_default();
        Some(format!("{} with {}: {why}", pair[0].name, pair[1].name)).inspect(|failure| eprintln!("{failure}"))
    };
    let failures: Vec<String> = pairs.par_iter().filter_map(fails).collect();
    assert!(failures.is_empty(), "{} of {} pairs fail:\n{}", failures.len(), pairs.len(), failures.join("\n"));
}

#[test]
fn three_quarters_of_the_pairs_combine_and_the_program_says_which() {
    let pairs = pairs();
    let working = pairs.iter().filter(|&&pair| completed(pair).is_some()).count();
    assert!(working * 4 >= pairs.len() * 3, "only {working} of {} pairs work", pairs.len());
    let said = Program::new().ok(&["mechanics", "calendar.seasons"]);
    assert_has(&said, "movement.hourly");
    assert_lacks(&said, "siege.die-roll");
}

#[test]
fn a_borrowed_mechanic_brings_its_numbers_and_clauses_and_the_rules_say_so() {
    let program = Program::new();
    program.put(
        "mix.toml",
        scenario_text("three-rivals")
            + "[rules]\naftermath.hospitals.depot_within = 9\nsupply = 'none'\nsiege.die-roll.falls_on = 4",
    );
    program.ok(&["new", "test", "--scenario", "mix.toml"]);
    let rules = program.ok(&["rules", "test"]);
    for words in [
        "aftermath.hospitals (from Lines of Communication)",
        "House rule: depot within is 9.",
        "LOC-17 Casualties are a third dead",
        "BOB-27 (house rule)",
        "recovery rolls (aftermath) and trace (supply)",
    ] {
        assert_has(&rules, words);
    }
    ["BOB-24", "BOB-32"].into_iter().for_each(|clause| assert_lacks(&rules, &format!("\n{clause}")));
    assert_has(&program.ok(&["rules", "test", "--settings"]), "aftermath.hospitals.moves_in_base_hospital = 8");
}

#[test]
fn a_number_is_changed_between_turns_logged_and_undone() {
    let program = Program::with_three_rivals();
    let change = |words| program.refused(&["umpire", "test", words, "--reason", "Trying"]);
    assert_has(&change("set the rule siege.die-roll.falls_on to 400"), "out of its range");
    assert_has(&change("set the rule calendar.seasons.first_year to 1900"), "settled when a campaign begins");
    assert_has(&change("set the rule links_on_friendly_ground to 5"), "at most 4");
    assert_has(&change("set the rule supply.trace.loss to lots"), "is not dice");
    program.amend("set the rule siege.die-roll.falls_on to 2");
    assert_has(&program.ok(&["log", "test", "--as", "Reds"]), "siege.die-roll.falls_on is now 2");
    program.order("Whites", "White Guard moves to Pyrohy");
    assert_has(
        &program.ok(&["advance", "test", "--dice", "2"]),
        "Pyrohy falls to White Guard: rolled 2 (the umpire's dice); 2 needed",
    );
    assert_has(&program.ok(&["verify", "test"]), "falls_on to 2");
    program.ok(&["back", "test", "--to", "2", "--reason", "Too easy"]);
    assert_has(&program.ok(&["rules", "test", "--settings"]), "siege.die-roll.falls_on = 5");
}

#[test]
fn the_schema_has_every_key_of_every_bundled_file() {
    fn check(path: &str, value: &serde_json::Value, schema: &serde_json::Value) {
        let schema = schema["anyOf"].get(0).unwrap_or(schema);
        for (key, value) in value.as_object().into_iter().flatten() {
            let own = schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
            assert_ne!(own, false, "{path}.{key} is not in the schema");
            check(&format!("{path}.{key}"), value, own);
        }
        value.as_array().into_iter().flatten().for_each(|item| check(path, item, &schema["items"]));
    }
    let schema: serde_json::Value = serde_json::from_str(&Program::new().ok(&["schema"])).unwrap();
    bundled::SCENARIOS.iter().for_each(|(id, text)| check(id, &toml::from_str(text).unwrap(), &schema));
    bundled::RULEBOOKS
        .iter()
        .for_each(|(id, text)| check(id, &toml::from_str(text).unwrap(), &schema["properties"]["rules"]));
    let trace = &schema["properties"]["rules"]["properties"]["supply"]["anyOf"][0]["properties"]["trace"]["anyOf"][0];
    assert_eq!(trace["properties"]["loss"]["type"], "string");
    assert!(trace["required"].is_null());
}
