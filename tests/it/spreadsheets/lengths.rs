//! Real distances from a sheet of towns and a sheet of roads.

use galloper_club::bundled;
use galloper_view::{Map, Metres};
use serde_json::json;

use super::bench::Bench;
use crate::support::program::{Program, assert_has};

pub const TOWNS: &str = "Town,Latitude,Longitude,Side\nBrussels,50.85,4.35,Allies\nWaterloo,50.715,4.4,Allies\n\
    Genappe,50.611,4.451,\nCharleroi,50.411,4.444,France\n";

fn with_towns() -> Bench {
    let bench = Bench::blank();
    assert_has(&bench.bring("places", TOWNS).1, "Brussels is 49.3 km from Charleroi, as the crow flies");
    bench
}

fn map(inside: &str) -> Result<Map, String> {
    let side = |name| {
        format!(
            "{{ name = '{name}', base = '{name}', forces = [{{ name = '{name} Army', at = '{name}', units = ['infantry'] }}] }}"
        )
    };
    let text = format!("title = 'T'\nrulebook = 'bluffsburg'\nsides = [{}, {}]\n[map]\n{inside}", side("A"), side("B"));
    bundled::load("own", text.as_bytes()).map(|it| it.setup.theatre.map.clone()).map_err(|faults| faults.to_string())
}

fn lengths(map: &Map) -> Vec<String> {
    galloper_view::LinkId::all(map.links.len())
        .map(|link| map.length(link).map_or("none".into(), |it| map.in_words(it)))
        .collect()
}

#[test]
fn a_length_is_the_links_own_or_comes_from_the_globe_or_the_scale() {
    let points = |more: &str, own: &str, [a, b]: [&str; 2]| {
        let places = format!(
            "{{ name = 'A', at = [0, 0]{a} }}, {{ name = 'B', at = [300, 400]{b} }}, {{ name = 'C', at = [300, 0] }}"
        );
        map(&format!("{more}\nplaces = [{places}]\nlinks = [['A', 'B'{own}], ['A', 'C']]")).map(|map| lengths(&map))
    };
    assert_eq!(points("", "", ["", ""]).unwrap(), ["none", "none"]);
    assert_eq!(points("scale = { km = 2 }", "", ["", ""]).unwrap(), ["10 km", "6 km"]);
    assert_eq!(points("scale = { miles = 1, per = 300 }", ", { km = 8 }", ["", ""]).unwrap(), ["5 miles", "1 mile"]);
    assert_eq!(points("", ", 'track', { miles = 3.5 }, 2", ["", ""]).unwrap(), ["3.5 miles", "2.1 miles"]);
    // Ten degrees of a meridian are a thirty-sixth of 40,030 km.
    let degrees = [", degrees = [40, 5]", ", degrees = [50, 5]"];
    assert_eq!(points("", "", degrees).unwrap(), ["1112 km", "667 km"]);
    assert_eq!(points("distances = 'miles'", "", degrees).unwrap()[0], "691 miles");
    assert_has(&points("", ", { km = 0 }", ["", ""]).unwrap_err(), "A length is a number from 0.01 to 20000");
    assert_has(&points("", ", { km = 1, miles = 1 }", ["", ""]).unwrap_err(), "both `km` and `miles`");
    assert_has(&points("", "", [", degrees = [95, 5]", ""]).unwrap_err(), "the latitude and then the longitude");

    let grid = |kind| {
        let places = "[{ name = 'A', at = [1, 1] }, { name = 'B', at = [2, 2] }]";
        map(&format!(
            "kind = '{kind}'\nscale.km = 5\nlegend = {{ p = 'plain' }}\nterrain = \"pp\\npp\"\nplaces = {places}"
        ))
        .unwrap()
    };
    assert_eq!(lengths(&grid("squares")), ["5 km", "5 km", "7.1 km", "7.1 km", "5 km", "5 km"]);
    let hexes = grid("hexes");
    assert!(galloper_view::LinkId::all(hexes.links.len()).all(|link| hexes.length(link) == Some(Metres(5_000))));
}

#[test]
fn lengths_are_read_as_people_write_them_and_shown_back() {
    let bench = with_towns();
    let roads = "From;To;Distance (km)\nBrussels;Waterloo;16 km\nWaterloo;Genappe;12,5\nGenappe;Charleroi;\n\
        Brussels;Genappe;about 18 mi\nWaterloo;Charleroi;4\nBrussels;Charleroi;n/a\n";
    let (scenario, said) = bench.bring_with("links", roads, &[], &[]);
    let own = Vec::from_iter((0..6).map(|index| &scenario["map"]["links"][index][2]));
    assert_eq!(json!(own), json!([{"km": 16}, {"km": 12.5}, null, {"miles": 18}, {"km": 4}, null]));
    assert_has(&said, "Waterloo to Charleroi, 4 km. Is that right? The straight line is 33.9 km.");
    assert_has(&bench.show("links", roads), "Genappe to Charleroi, 22.2 km as the crow flies");

    // A link that is brought in again with no length keeps the one that it has.
    let (scenario, _) = bench.bring("links", "From,To,Kind\nBrussels,Waterloo,track\n");
    assert_eq!(scenario["map"]["links"][0], json!(["Brussels", "Waterloo", "track", {"km": 16}]));

    let bare = "From,To,Length\nBrussels,Waterloo,10\n";
    assert_has(&bench.show("links", bare), "is taken to be in km");
    let (scenario, _) = bench.bring_with("links", bare, &["--column", "Length=miles"], &[("holds $C", "miles")]);
    assert_eq!(scenario["map"]["links"][0][2], json!({"miles": 10}));
    assert_has(&bench.bring("links", "From,To,Distance (days)\nBrussels,Waterloo,2\n").1, "is left out");

    for (cell, why) in
        [("10 m", "not in km or miles"), ("0", "leave it empty"), ("\"1,200\"", "thousands or a decimal")]
    {
        assert_has(&bench.refuses("links", format!("From,To,km\nBrussels,Waterloo,{cell}\n")), why);
    }
}

#[test]
fn a_scale_is_given_on_the_command_line() {
    let program = Program::new();
    program.put("towns.csv", "Name,x,y\nAven,0,0\nBrill,300,400\n");
    let said = program.ok(&[
        "edit",
        "own.toml",
        "--new",
        "bluffsburg",
        "--scale",
        "2,5 miles per 250",
        "--places",
        "towns.csv",
    ]);
    assert_has(&said, "Aven is 5 miles from Brill");
    assert_has(&program.refused(&["edit", "own.toml", "--scale", "5"]), "has no unit");
}
