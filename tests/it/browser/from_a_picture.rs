//! From a photograph and a spreadsheet to the first turn, with no text editor.

use super::run_turn;
use super::window::{DESKTOP, Driver, PHONE, Window};
use crate::support::in_repository;
use crate::support::own_files::photograph;
use crate::support::program::{Program, assert_has, assert_lacks};

async fn begin(program: &Program, host: &Window, rules: &str) {
    program.put("photo.jpg", photograph());
    host.fill("Title", "test").await;
    host.fill("Rules", rules).await;
    host.press("Make a new scenario").await;
    host.upload("A scan or photograph", &program.file("photo.jpg")).await;
    host.has_saved(1).await;
}

async fn file(host: &Window) -> String {
    host.press("File").await;
    host.value("The file").await
}

#[tokio::test]
async fn a_campaign_is_built_from_a_picture_and_a_spreadsheet_and_plays_its_first_turn() {
    let (program, driver) = (Program::new(), Driver::start());
    let server = program.serve();
    let host = driver.open(&server.host_link, DESKTOP).await;
    host.look("host-own").await;
    begin(&program, &host, "Bluffsburg").await;

    let places = [("Altdorf", [20, 30]), ("Landshut", [50, 45]), ("Eggmühl", [80, 70]), ("A slip", [30, 75])];
    for (number, (name, at)) in (1..).zip(places) {
        host.draw(at, at).await;
        host.sees(&format!("Place {number}")).await;
        host.retype("Name", name).await;
        host.has_saved(1 + 2 * number).await;
    }
    for saved in [10, 11] {
        host.press("Undo").await;
        host.has_saved(saved).await;
    }
    for pair in places[..3].windows(2) {
        host.draw(pair[0].1, pair[1].1).await;
        host.sees(&format!("{} to {}", pair[0].0, pair[1].0)).await;
    }
    host.fill("Counts as this many links", "2").await;
    host.has_saved(14).await;
    host.look("editor-points").await;

    host.press("Armies").await;
    host.upload("A roster", &in_repository("tests/files/roster.xlsx")).await;
    host.sees("France: 1 force, 3 units and 2 commanders.").await;
    host.look("editor-columns").await;
    host.fill("What Scale holds", "left out").await;
    host.sees("The column").await;
    assert_eq!([host.value("What Scale holds").await, host.value("What Unit holds").await], ["left out", "unit"]);
    host.press("Bring it in").await;
    host.sees("Ready to play").await;
    host.look("editor-armies").await;
    host.press("I Corps").await;
    host.press("9th Léger").await;
    host.look("editor-force").await;
    host.press("Rules").await;
    host.sees("The mix").await;
    host.look("editor-rules").await;
    let written = file(&host).await;
    assert_has(&written, r#"["Landshut", "Eggmühl", 2]"#);
    assert_lacks(&written, "Place 4");
    assert_lacks(&written, "scale = 20");

    host.press("Start a campaign").await;
    host.press("Start the campaign").await;
    host.sees("Send each player his link").await;
    let france = driver.open(&program.link(&server, "France"), PHONE).await;
    france.sees("1st Division, under Dupont (+2)").await;
    let picture = "return fetch(document.querySelector('svg.map image').href.baseVal).then((answer) => answer.headers.get('content-type'))";
    assert_eq!(france.script(picture).await, "image/jpeg");
    france.press("All").await;
    france.tap_order("Landshut").await;
    france.sees("marches to Landshut").await;
    france.look("own-map-phone").await;
    run_turn(&host, "", "are published").await;
    host.sees("I Corps at Landshut").await;
    host.look("own-map").await;

    program.amend("put Reserve at Altdorf");
    program.order("Austria", "Reserve marches to Landshut, by day; halt for nothing");
    host.reload().await;
    run_turn(&host, "", "Waiting for the battle").await;
    host.press("Brief and result").await;
    host.fill("Kellermann", "is wounded").await;
    host.fill("Dupont", "takes over I Corps").await;
    host.look("order-of-battle").await;
    host.press("Won by France").await;
    host.press("Preview the result").await;
    host.sees("Kellermann is wounded").await;
    host.press("Enter this result").await;
    host.sees("Dupont takes command of I Corps").await;
}

#[tokio::test]
async fn a_grid_is_lined_up_with_a_printed_one_and_painted() {
    let (program, driver) = (Program::new(), Driver::start());
    let server = program.serve();
    let host = driver.open(&server.host_link, DESKTOP).await;
    begin(&program, &host, "Ancients").await;
    host.fill("Kind of map", "A grid of hexes").await;
    host.fill("The hexes lie in straight", "columns").await;
    host.retype("Columns", "12").await;
    host.retype("Rows", "8").await;
    host.retype("The top left one's number, such as 0101 or A1", "1001").await;
    host.has_saved(6).await;
    host.press("Line the grid up").await;
    host.draw([10, 18], [10, 18]).await;
    host.sees("bottom right one, 2108").await;
    host.draw([90, 82], [90, 82]).await;
    host.has_saved(7).await;

    host.press("Terrain of your own").await;
    host.retype("A new terrain", "jungle").await;
    host.press("Provinces").await;
    host.retype("A new province", "Assam").await;
    let strokes = [
        ("jungle", [30, 25], [60, 25]),
        ("road", [22, 50], [78, 50]),
        ("Assam", [22, 70], [50, 70]),
        ("A new river", [50, 20], [50, 20]),
        ("", [55, 80], [55, 80]),
    ];
    for (saved, (brush, from, to)) in (10..).zip(strokes) {
        if !brush.is_empty() {
            host.press(brush).await;
        }
        host.draw(from, to).await;
        host.has_saved(saved).await;
    }
    host.press("Towns").await;
    for (number, at) in [(1, [22, 50]), (2, [78, 50])] {
        host.draw(at, at).await;
        host.sees(&format!("Place {number}")).await;
    }
    host.look("editor-grid").await;
    host.press("Armies").await;
    for (side, base) in [("Rome", "Place 1"), ("Persia", "Place 2")] {
        host.retype("Or a new side, by hand", side).await;
        host.retype(&format!("The base of {side}"), base).await;
        host.press(&format!("Add a force to {side}")).await;
        host.press("Add infantry").await;
        host.sees("Unnamed").await;
        host.press("←").await;
    }
    host.sees("Ready to play: 12 by 8 hexes").await;
    let written = file(&host).await;
    for painted in ["j.j", "=.=", "AA", "course = [[", "corners = [["] {
        assert_has(&written, painted);
    }
    host.press("See the players' map").await;
    host.sees("Back to the editor").await;
    assert_has(&host.script("return document.querySelector('.squares').dataset.names").await.to_string(), "1001:1101");
    host.look("own-grid").await;
}
