//! Maps that are drawn as regions, and the fair ones that are made up.

use std::collections::BTreeSet;

use galloper_atlas::Medium;
use galloper_club::bundled;
use galloper_engine::{Game, Scenario, Seed};
use galloper_scenario::FairMap;
use galloper_view::{MapLook, PlaceId, SideId};

use crate::support::program::{Program, assert_has, assert_lacks};
use crate::support::{scenario, scenario_text};

fn made_up(players: usize, seed: u64, look: MapLook) -> String {
    FairMap { players, seed, look, title: None, rulebook: bundled::LEAGUE }.write().unwrap()
}

fn load(text: &str) -> Scenario {
    bundled::load("a map", text.as_bytes()).unwrap_or_else(|faults| panic!("{faults}"))
}

fn begun(scenario: &Scenario) -> Game {
    Game::begin(scenario, Seed::predictable(0)).0
}

#[test]
fn every_base_of_a_generated_map_has_the_same_footing() {
    for players in (2..=13).chain([17, 24, 40]) {
        let scenario = load(&made_up(players, players as u64, MapLook::ALL[players % 2]));
        let (theatre, map) = (&scenario.setup.theatre, &scenario.setup.theatre.map);
        let holder = |place: &PlaceId| theatre.side_ids().find(|&side| theatre.side(side).home.contains(place));
        let reach = |side: SideId| {
            let beside = theatre.side(side).home.iter().flat_map(|&own| map.neighbours(own));
            BTreeSet::from_iter(beside.filter(|place| holder(place) != Some(side)))
        };
        assert_eq!(theatre.sides.len(), players);
        for side in theatre.side_ids() {
            let (own, others) = (theatre.side(side), theatre.side_ids().filter(move |&other| other != side));
            let (held, free): (Vec<PlaceId>, Vec<PlaceId>) =
                reach(side).into_iter().partition(|it| holder(it).is_some());
            let boons = |places: &[PlaceId]| places.iter().map(|&place| map.place(place).boon.points).sum::<u32>();
            let footing = (
                [own.home.len(), held.len(), free.len()],
                [boons(&own.home), boons(&held), boons(&free)],
                own.home.iter().filter(|&&place| !map.place(place).mission.is_empty()).count(),
                others.clone().map(|other| map.distance(own.base, theatre.side(other).base)).min(),
            );
            assert_eq!(footing, ([4, players.min(3), 2], [0, 0, 100], 1, Some(3)), "{} of {players}", own.name);
            assert!(free.iter().all(|place| others.clone().any(|other| reach(other).contains(place))));
            let rivals = BTreeSet::from_iter(held.iter().filter_map(holder));
            assert!(rivals.len() >= (players - 1).min(2) && (side.index() == 0 || rivals.first() < Some(&side)));
        }
    }
}

#[test]
fn a_seed_gives_one_map_and_the_bundled_one_is_such_a_map() {
    let map = |text: &str| text.parse::<toml::Table>().unwrap()["map"]["places"].clone();
    assert_eq!(map(bundled::text("territories").unwrap()), map(&made_up(12, 1, MapLook::Regions)));
    assert_ne!(map(&made_up(4, 1, MapLook::Regions)), map(&made_up(4, 2, MapLook::Regions)));
}

#[test]
fn regions_touch_where_places_are_linked_and_nowhere_else() {
    let shop = scenario_text("shop");
    // Whichever of two links that cross is not a border must be a route.
    let crossed =
        shop.replace("links = [", "links = [[\"North Keep\", \"South Keep\"], [\"East Keep\", \"Salt Mine\"], ");
    for (text, has_routes) in [
        (shop, false),
        (crossed, true),
        (made_up(5, 1, MapLook::Regions), false),
        (made_up(5, 2, MapLook::Stars), false),
    ] {
        let game = begun(&load(&text));
        let [borders, routes] = galloper_atlas::joins(&game.public_view());
        let pairs = |all: Vec<[PlaceId; 2]>| BTreeSet::from_iter(all.into_iter().map(|[a, b]| (a.min(b), a.max(b))));
        assert_eq!(!routes.is_empty(), has_routes, "{routes:?} in {}", game.theatre().title);
        assert_eq!(
            pairs([borders, routes].concat()),
            pairs(game.theatre().map.links.iter().map(|link| link.ends).collect())
        );
    }
}

#[test]
fn the_look_is_the_rulebooks_unless_the_map_has_its_own() {
    let drawn = |scenario: &Scenario| galloper_atlas::svg(&begun(scenario).public_view(), "", Medium::File).0;
    let with = |name, look: &str| {
        scenario_text(name).replace("kind = \"points\"", &format!("kind = \"points\"\nlook = \"{look}\""))
    };
    assert_has(&drawn(&scenario("shop")), r##"data-place="Foundry"><use class="target" href="#r1""##);
    assert_lacks(&drawn(&load(&with("shop", "dots"))), "regions");
    assert_lacks(&drawn(&scenario("three-rivals")), "regions");
    assert_has(&drawn(&load(&with("three-rivals", "stars"))), "nebula");
    assert_has(&bundled::load("a map", with("shop", "hexes").as_bytes()).unwrap_err().to_string(), "stars");
}

#[test]
fn the_command_line_writes_a_scenario_and_draws_it() {
    let program = Program::new();
    let title = "Tom's \"Reach\" \\ 2";
    program.ok(&[
        "generate",
        "--players",
        "2",
        "--look",
        "stars",
        "--title",
        title,
        "-o",
        "own.toml",
        "--draw",
        "own.png",
    ]);
    assert!(image::open(program.file("own.png")).unwrap().width() > 1_000);
    assert_eq!(load(&program.text("own.toml")).setup.theatre.title, title);
    assert_lacks(&program.ok(&["check", "own.toml"]).to_lowercase(), "warning");
    assert_has(&program.refused(&["generate", "--players", "3", "-o", "own.toml"]), "there already");
    assert_has(&program.refused(&["generate", "--players", "41"]), "2 to 40");
}
