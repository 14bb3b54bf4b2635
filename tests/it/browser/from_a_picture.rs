//! From a photograph and a spreadsheet to the first turn, with no text editor.

use super::driver::Driver;
use super::run_turn;
use super::window::{DESKTOP, PHONE, Window};
use crate::support::in_repository;
use crate::support::own_files::photograph;
use crate::support::program::{Program, assert_has, assert_lacks};

fn begin(program: &Program, host: &Window, rules: &str) {
    program.put("photo.jpg", photograph());
    host.fill("Title", "test");
    host.fill("Rules", rules);
    host.press("Make a new scenario");
    host.upload("A scan or photograph", &program.file("photo.jpg"));
    host.has_saved(1);
}

fn file(host: &Window) -> String {
    host.press("File");
    host.value("The file")
}

#[test]
fn a_campaign_is_built_from_a_picture_and_a_spreadsheet_and_plays_its_first_turn() {
    let (program, driver) = (Program::new(), Driver::start());
    let server = program.serve();
    let host = driver.open(&server.host_link, DESKTOP);
    host.look("host-own");
    begin(&program, &host, "Bluffsburg");

    let places = [("Altdorf", [20, 30]), ("Landshut", [50, 45]), ("Eggmühl", [80, 70]), ("A slip", [30, 75])];
    for (number, (name, at)) in (1..).zip(places) {
        host.draw(at, at);
        host.sees(&format!("Place {number}"));
        host.retype("Name", name);
        host.has_saved(1 + 2 * number);
    }
    for saved in [10, 11] {
        host.press("Undo");
        host.has_saved(saved);
    }
    for pair in places[..3].windows(2) {
        host.draw(pair[0].1, pair[1].1);
        host.sees(&format!("{} to {}", pair[0].0, pair[1].0));
    }
    host.fill("Counts as this many links", "2");
    host.has_saved(14);
    host.look("editor-points");

    host.press("Armies");
    host.upload("A roster", &in_repository("tests/files/roster.xlsx"));
    host.sees("France: 1 force, 3 units and 2 commanders.");
    host.look("editor-columns");
    host.fill("What Scale holds", "left out");
    host.sees("The column");
    assert_eq!([host.value("What Scale holds"), host.value("What Unit holds")], ["left out", "unit"]);
    host.press("Bring it in");
    host.sees("Ready to play");
    host.look("editor-armies");
    host.press("I Corps");
    host.press("9th Léger");
    host.look("editor-force");
    host.press("Rules");
    host.sees("The mix");
    host.look("editor-rules");
    let written = file(&host);
    assert_has(&written, r#"["Landshut", "Eggmühl", 2]"#);
    assert_lacks(&written, "Place 4");
    assert_lacks(&written, "scale = 20");

    host.press("Start a campaign");
    host.press("Start the campaign");
    host.sees("Send each player his link");
    let france = driver.open(&program.link(&server, "France"), PHONE);
    france.tap_force("I Corps");
    france.sees("1st Division, under Dupont (+2)");
    let picture = "return fetch(document.querySelector('svg.map image').href.baseVal).then((answer) => answer.headers.get('content-type'))";
    assert_eq!(france.script(picture), "image/jpeg");

    france.tap_order("Landshut");
    france.sees("marches to Landshut");
    france.look("own-map-phone");
    run_turn(&host, "", "are published");
    host.sees("I Corps at Landshut");
    host.look("own-map");

    program.amend("put Reserve at Altdorf");
    program.order("Austria", "Reserve marches to Landshut, by day; halt for nothing");
    host.reload();
    run_turn(&host, "", "Waiting for the battle");
    host.press("Brief and result");
    host.press("Commanders");
    host.fill("Kellermann", "is wounded");
    host.fill("Dupont", "takes over I Corps");
    host.look("order-of-battle");
    host.press("Won by France");
    host.press("Preview the result");
    host.sees("Kellermann is wounded");
    host.press("Enter this result");
    host.sees("Dupont takes command of I Corps");
}

#[test]
fn a_grid_is_lined_up_with_a_printed_one_and_painted() {
    let (program, driver) = (Program::new(), Driver::start());
    let server = program.serve();
    let host = driver.open(&server.host_link, DESKTOP);
    begin(&program, &host, "Ancients");
    host.fill("Kind of map", "A grid of hexes");
    host.fill("The hexes lie in straight", "columns");
    host.retype("Columns", "12");
    host.retype("Rows", "8");
    host.retype("The top left one's number, such as 0101 or A1", "1001");
    host.has_saved(6);
    host.press("Line the grid up");
    host.draw([10, 18], [10, 18]);
    host.sees("bottom right one, 2108");
    host.draw([90, 82], [90, 82]);
    host.has_saved(7);

    host.press("Terrain of your own");
    host.retype("A new terrain", "jungle");
    host.press("Provinces");
    host.retype("A new province", "Assam");
    let strokes = [
        ("jungle", [30, 25], [60, 25]),
        ("road", [22, 50], [78, 50]),
        ("Assam", [22, 70], [50, 70]),
        ("A new river", [50, 20], [50, 20]),
        ("", [55, 80], [55, 80]),
    ];
    for (saved, (brush, from, to)) in (10..).zip(strokes) {
        if !brush.is_empty() {
            host.press(brush);
        }
        host.draw(from, to);
        host.has_saved(saved);
    }
    host.press("Towns");
    for (number, at) in [(1, [22, 50]), (2, [78, 50])] {
        host.draw(at, at);
        host.sees(&format!("Place {number}"));
    }
    host.look("editor-grid");
    host.press("Armies");
    for (side, base) in [("Rome", "Place 1"), ("Persia", "Place 2")] {
        host.retype("Or a new side, by hand", side);
        host.retype(&format!("The base of {side}"), base);
        host.press(&format!("Add a force to {side}"));
        host.press("Add infantry");
        host.sees("Unnamed");
        host.press("←");
    }
    host.sees("Ready to play: 12 by 8 hexes");
    let written = file(&host);
    for painted in ["j.j", "=.=", "AA", "course = [[", "corners = [["] {
        assert_has(&written, painted);
    }
    host.press("See the players' map");
    host.sees("Back to the editor");
    assert_has(&host.script("return document.querySelector('.squares').dataset.names").to_string(), "1001:1101");
    host.look("own-grid");
}
