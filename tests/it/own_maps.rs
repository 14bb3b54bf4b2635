//! Pictures, costs, printed grids, the editor's changes to a file, and what `check` warns of.

use galloper_scenario::draft::{Draft, Edit};
use serde_json::json;

use crate::support::http::{get, post, stamp};
use crate::support::own_files::{photograph, with_own_scenario};
use crate::support::program::{Program, assert_has, assert_lacks, named};

const HEXES: &str = r##"title = "Jungle"
rulebook = "ancients"
[map]
kind = "hexes"
lie = "columns"
first_square = "A0"
legend = { "." = "plain", J = "jungle", "~" = "water" }
terrains.jungle = { like = "plain", cost = 4, colour = "#3f7f3a" }
terrain = """
.JJJ.~..
~~~~.~..
.....~..
"""
places = [{ name = "Gura", at = [1, 1] }, { name = "Kubassa", at = [1, 3] }, { name = "Thule", at = [8, 1] }]
[[sides]]
name = "West"
base = "Gura"
forces = [{ name = "Legion", at = "Gura", units = ["4 infantry"] }]
[[sides]]
name = "East"
base = "Kubassa"
forces = [{ name = "Horde", at = "B2", units = ["4 infantry"] }]
"##;

#[test]
fn a_photograph_is_turned_by_its_tag_and_shows_in_maps_even_after_an_export() {
    let program = with_own_scenario();
    program.put("photo.jpg", photograph());
    program.ok(&["edit", "own.toml", "--picture", "photo.jpg"]);
    let kept = image::open(program.file("own.map.jpg")).unwrap().into_rgb8();
    assert_eq!(kept.dimensions(), (900, 600));
    assert!(kept[(50, 50)][1] > 120 && kept[(50, 50)][0] < 90, "the wood is in the north-west");

    program.ok(&["new", "first", "--scenario", "own.toml"]);
    program.ok(&["export", "first", "-o", "all.json"]);
    program.ok(&["delete", "first", "--yes"]);
    program.ok(&["import", "all.json"]);
    program.ok(&["map", "first", "--as", "France", "-o", "map.png"]);
    let map = image::open(program.file("map.png")).unwrap().into_rgb8();
    let lake = map.pixels().filter(|pixel| pixel[2] > 170 && pixel[0] < 120).count();
    assert!(lake * 100 > map.pixels().len(), "the lake is a ninth of the picture, and only {lake} pixels of the map");
    assert_has(&program.refused(&["edit", "own.toml", "--picture", "roster.csv"]), "not a JPEG, PNG or WebP");
}

#[test]
fn a_link_that_counts_as_three_takes_three_marches() {
    let program = with_own_scenario();
    program.ok(&["new", "test", "--scenario", "own.toml"]);
    program.order("Austria", "Reserve marches to Landshut");
    let mut marches = 0;
    while named(&program.shown(None)["forces"], "Reserve")["at"] == "Eggmühl" {
        marches += usize::from(!program.shown(None)["turn"].as_str().unwrap().to_lowercase().contains("night"));
        program.ok(&["advance", "test"]);
    }
    assert_eq!(marches, 3);
}

#[test]
fn a_printed_grid_keeps_its_numbers_and_its_own_terrain_slows_a_march() {
    let days_to_cross = |scenario: &str| {
        let program = Program::new();
        program.put("own.toml", scenario);
        program.ok(&["new", "test", "--scenario", "own.toml"]);
        program.ok(&["advance", "test"]);
        assert_has(&program.refused(&["order", "test", "--as", "West", "Legion marches to K9"]), "runs from A0 to H2");
        let forecast = program.ok(&["order", "test", "--as", "West", "Legion marches to D0", "--preview"]);
        forecast.split("reaches D0 in ").nth(1).unwrap().split(' ').next().unwrap().parse::<u32>().unwrap()
    };
    // Foot have 1 point a day, and 2 for a day begun in a city. Three hexes cost 3 points, or 12 in jungle.
    assert_eq!([days_to_cross(&HEXES.replace("cost = 4", "cost = 1")), days_to_cross(HEXES)], [2, 10]);
}

#[test]
fn check_warns_as_an_old_hand_would() {
    let program = Program::new();
    program.put("own.toml", HEXES.replace("at = \"B2\"", "at = \"H2\""));
    let cut_off = program.ok(&["check", "own.toml"]);
    assert_has(&cut_off, "Warning: East has no way to supply Horde");
    assert_has(&cut_off, "Warning: The sides cannot reach each other");
    program.put("own.toml", HEXES);
    assert_has(&program.ok(&["check", "own.toml"]), "Warning: No army can reach Thule or the 5 places joined to it");
    let blind = HEXES.replace("\"ancients\"", "\"bluffsburg\"");
    program.put("own.toml", blind.replace("base = \"Kubassa\"", "base = \"Thule\""));
    let island = program.ok(&["check", "own.toml"]);
    assert_has(&island, "Warning: No enemy can march to Thule, so East cannot lose its base");
    assert_lacks(&island, "No enemy can march to Gura");
    // They meet at Landshut, which is one march from one side and three from the other.
    assert_has(&with_own_scenario().ok(&["check", "own.toml"]), "the sides can first meet in about 4 turns");
    assert_lacks(&program.ok(&["check", "back-of-beyond"]), "Warning");
}

#[test]
fn edits_keep_comments_and_follow_a_place_through_the_file() {
    let text = r#"# The club's spring game
title = "Two" # for now
[map]
places = [
  # North of the river
  { name = "Gura", at = [1, 1] }, # the capital
  { name = "Ula", at = [2, 1] },
  { name = "Pyrohy", at = [3, 1] }, # last
]
links = [["Gura", "Ula"], ["Ula", "Pyrohy"], ["Gura", "Pyrohy"]]

[[sides]] # ours
base = "Gura"
holds = ["Ula"]
"#;
    let mut draft = Draft::parse(text).unwrap();
    let edits = json!([
        {"set": [["title"], "Three"]},
        {"set": [["map", "places", 0, "name"], "Tura"]},
        {"set": [["map", "places", 1], null]},
        {"push": [["map", "places"], {"name": "Omsk", "at": [4, 1]}]},
    ]);
    serde_json::from_value::<Vec<Edit>>(edits).unwrap().iter().for_each(|edit| drop(draft.apply(edit).unwrap()));
    let expected = r#"# The club's spring game
title = "Three" # for now
[map]
places = [
  # North of the river
  { name = "Tura", at = [1, 1] }, # the capital
  { name = "Pyrohy", at = [3, 1] }, # last
  { name = "Omsk", at = [4, 1] },
]
links = [["Tura", "Pyrohy"]]

[[sides]] # ours
base = "Tura"
holds = []
"#;
    assert_eq!(draft.to_string(), expected);
}

#[test]
fn the_editors_script_is_given_a_grids_numbers_before_the_scenario_is_sound() {
    let program = Program::new();
    let server = program.serve();
    post(&format!("{}/drafts", server.host_link), &[("title", "Grid"), ("rulebook", "ancients")]);
    let editor = format!("{}/drafts/1?tab=file", server.host_link);
    // The name of the second column's third square, and where a force that starts there is.
    for (numbering, name) in
        [("", "0203"), ("first_square = 'Z9'", "AA11"), ("first_square = 'A1'\nrow_first = true", "C2")]
    {
        let map = format!("[map]\nkind = 'squares'\nterrain = \"..\\n..\\n..\"\n{numbering}");
        let toml = format!("{map}\n[[sides]]\nforces = [{{ at = '{name}' }}]");
        post(&editor, &[("form", "text"), ("stamp", &stamp(&editor)), ("toml", &toml)]);
        let page = get(&editor).1;
        let sketch = page.split("data-sketch=\"").nth(1).unwrap().split('"').next().unwrap().replace("&quot;", "\"");
        let sketch: serde_json::Value = serde_json::from_str(&sketch).unwrap();
        let part = |axis: usize, half: usize| sketch["grid"]["numbers"][axis][axis + 1][half].as_str().unwrap();
        assert_eq!([part(0, 0), part(1, 0), part(0, 1), part(1, 1)].concat(), name);
        assert_eq!(sketch["sides"][0]["cells"], serde_json::json!([[1, 2]]));
    }
}
