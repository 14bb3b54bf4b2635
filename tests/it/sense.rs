//! A scenario of one's own reads and plays sensibly, or `check` says why not.

use galloper_club::bundled;
use galloper_club::simulate::Player;
use galloper_club::simulate::balance::{self, Trial};
use galloper_engine::{Scenario, Seed};
use galloper_scenario::Advice;
use galloper_staff::Temperament;
use galloper_view::{SideId, Unit};

use crate::support::program::{Program, assert_has, assert_lacks};
use crate::support::{scenario, scenario_text};

const FRANCE: SideId = SideId(0);

fn text(rulebook: &str, rules: &str) -> String {
    format!("{}\n[rules]\n{rules}", scenario_text("two-roads").replace("ancients", rulebook))
}

fn load(text: &str) -> Scenario {
    bundled::load("own.toml", text.as_bytes()).unwrap_or_else(|faults| panic!("{faults}"))
}

fn clauses(scenario: &Scenario) -> String {
    let clauses = scenario.setup.rules.clauses(&scenario.setup.theatre);
    clauses.iter().map(|it| format!("{} {} {}\n", it.id, it.text, it.ruling)).collect()
}

fn warnings(text: &str) -> String {
    Advice::on(&load(text)).warnings.join("\n")
}

fn played(text: &str, games: u64) -> Trial {
    let mut trial = balance::trials(text, None, |text| Ok(load(text))).unwrap().remove(0);
    trial.play(games, Seed::predictable(1), |_| Player::Staff(Temperament::Steady), || ()).unwrap();
    trial
}

#[test]
fn no_clause_speaks_of_another_scenarios_places_sides_or_years() {
    for (id, _) in bundled::RULEBOOKS {
        let own = load(&text(
            id,
            match *id {
                "qaam" => "units.infantry.like = 'heavy infantry'",
                "territories" => "units.infantry.like = 'troops'",
                _ => "ground = 'none'",
            },
        ));
        let (words, home) = (clauses(&own), scenario(id).setup.theatre.clone());
        let places = home.map.named().map(|place| home.place_name(place));
        let scenery = home.map.scenery.iter().filter_map(|it| it.name.as_deref());
        let sides = home.sides.iter().map(|side| side.title());
        // A place may be called by a common word, which a sentence can begin with.
        for name in places.chain(scenery).chain(sides) {
            assert_lacks(&words.replace(". ", "."), &format!(" {name}"));
        }
        ["{", "}", "  ", " ."].into_iter().for_each(|slip| assert_lacks(&words.replace("  ", " "), slip));
    }
    let french =
        clauses(&load(&text("bluffsburg", "calendar.numbered = { count = 12 }\nsiege = 'none'\nsupply = 'none'")));
    assert_has(&french, "Metz for France and Mainz for Prussia");
    ["night", "railroad that", "Boats"].into_iter().for_each(|word| assert_lacks(&french, word));
    assert_has(&clauses(&scenario("bluffsburg")), "Boats keep to the Mississippi");
}

#[test]
fn borrowed_numbers_are_scaled_to_the_measure_and_the_umpires_own_are_not() {
    // A regiment is 500 men, and a unit in Back of Beyond 15 SP.
    let borrowed = load(&text("bluffsburg", "supply.trace = {}\nrest.periodic = {}\neconomy.boredom = {}"));
    assert_has(&clauses(&borrowed), "loses d6 × 33 men for good");
    assert_has(&clauses(&borrowed), "held to 433 men");
    assert_lacks(&clauses(&borrowed), "SP");
    assert_eq!(borrowed.setup.rules.changed, [""; 0]);
    assert_has(&clauses(&load(&text("bluffsburg", "supply.trace.loss = '2d6'"))), "loses 2d6 men");
    let recounted = clauses(&load(&text("back-of-beyond", "measure = 'men'\nunits.infantry.strength = 600")));
    assert_has(&recounted, "loses (d6-2) × 40 men");
    assert_has(&recounted, "1 RP to restore 40 men");

    let program = Program::new();
    program.put("own.toml", text("bluffsburg", "supply.trace = {}"));
    program.ok(&["new", "test", "--scenario", "own.toml"]);
    program.amend("set the rule supply.trace.loss to d6x50");
    program.amend("put Royal Army at Toul");
    assert_has(&program.ok(&["advance", "test", "--dice", "1,2,3,4"]), "Royal Army loses 500 men to hunger");
}

#[test]
fn the_stronger_army_marches_out_is_fed_and_mostly_wins() {
    for text in [text("bluffsburg", "supply.trace = {}"), text("bluffsburg", ""), text("ancients", "")] {
        let tally = played(&text, 6).tally;
        assert_eq!(warnings(&text), "");
        assert!(tally.won_by(FRANCE) > 3 && tally.starved_at_home.is_empty(), "{tally:?} in {text}");
    }
}

#[test]
fn troops_with_no_tag_for_their_pace_go_on_foot_or_on_horseback() {
    let rules = "movement.allowance.points = { foot = 2, horse = 4 }\nmovement.allowance.on_road = 0\nmovement.allowance.from_town = 0\nunits.cavalry.tags = ['eats']";
    let setup = load(&text("bluffsburg", rules)).setup;
    let (theatre, place) = (&setup.theatre, |name| setup.theatre.find_place(name).unwrap());
    let turns = |kind| {
        let units = [Unit::sample(theatre.find_type(kind).unwrap())];
        setup.rules.journey(theatre, &units, place("Metz"), &["Toul", "Saverne", "Worms", "Mainz"].map(place))
    };
    assert_eq!([turns("infantry"), turns("cavalry")], [2, 1]);
}

#[test]
fn what_cannot_play_sensibly_is_named_with_its_cure() {
    let ancients = text("ancients", "");
    for (text, wanted) in [
        (ancients.replace("\"4 infantry\"", ""), "Royal Army has no units; give it some"),
        (ancients.replace("\"4 infantry\"", "{ type = 'infantry', strength = 0 }"), "a strength of 0; give"),
        (ancients.replace("\"4 infantry\"", "{ type = 'infantry', strength = 9 }"), "too small to hold ground; add"),
        (ancients.replace("12 infantry", "90 infantry"), "France will starve at home"),
        (
            ancients.replace("] }", "], kind = 'junction' }").replace("\"], kind = 'junction'", "\"]"),
            "the map has none",
        ),
        (text("ancients", "victory = 'none'"), "no rule of victory; choose one"),
        (text("bluffsburg", "movement.allowance.points.foot = 'none'"), "no pace for infantry, which will crawl; give"),
        (text("bluffsburg", "supply.train-or-forage.fed_at_home = ['France']"), "waste Royal Army even at home; add"),
        (text("bluffsburg", "").replace("4 infantry", "supply train"), "Prussia has no troops that can fight"),
        (text("bluffsburg", "rest.periodic.turns = 99\neconomy.taxes = {}"), "nothing comes of taxes; lengthen"),
    ] {
        assert_has(&warnings(&text), wanted);
    }
    bundled::SCENARIOS.iter().for_each(|(id, _)| assert!(Advice::on(&scenario(id)).plays_sensibly, "{id}"));
}

#[test]
fn the_balance_report_says_who_is_favoured_and_what_went_wrong() {
    let findings = |text: &str, games| played(text, games).findings().join(" ");
    let short = "calendar.weeks.weeks_a_year = 3";
    let lopsided = findings(&text("ancients", short), 10);
    assert_has(&lopsided, "France is favoured");
    assert_has(&lopsided, "it begins with 3 times the fighting power");
    let hungry = findings(&text("ancients", &format!("{short}\nsupply.factors.yields.plain = 0")), 1);
    assert_has(&hungry, "of its army to hunger");
    assert_has(&hungry, "France will starve at home");

    let program = Program::new();
    let apart = text("ancients", short).replace("links = [\n", "links = [\n['Metz', 'Mainz', 'reach'],");
    program.put(
        "apart.toml",
        apart
            .replace("[\"Metz\", \"Toul\"], [\"Metz\", \"Nancy\"],", "")
            .replace("[\"Worms\", \"Mainz\"], [\"Speyer\", \"Mainz\"],", ""),
    );
    let report = program.ok(&["simulate", "apart.toml", "--games", "2"]);
    for words in ["Every game was drawn", "Nobody moved in any game", "The sides cannot reach each other by land"] {
        assert_has(&report, words);
    }
    assert_lacks(&report, "0% (");
}
