//! From a sheet of towns and a sheet of roads to a campaign that marches by distance, without opening the file.

use super::driver::Driver;
use super::window::DESKTOP;
use crate::spreadsheets::bench::Bench;
use crate::spreadsheets::lengths::TOWNS;
use crate::support::program::assert_has;

#[test]
fn two_sheets_become_a_campaign_with_real_distances() {
    let (bench, driver) = (Bench::blank(), Driver::start());
    let (program, host) = (&bench.program, driver.open(&bench.home, DESKTOP));
    let bring = |label, table: &str, shown| {
        program.put("table.csv", table);
        host.script("document.querySelector('[data-fold=tables]')?.setAttribute('open', '')");
        host.upload(label, &program.file("table.csv"));
        host.sees(shown);
        host.look("sheet-of-distances");
        host.press("Bring it in");
    };
    host.sees("This map has none.");
    bring("Places: a name", TOWNS, "Brussels is 49.3 km from Charleroi");
    host.sees("The places have latitudes and longitudes.");
    let roads = "From,To,km\nBrussels,Waterloo,16 km\nWaterloo,Genappe,\nGenappe,Charleroi,15 mi\n";
    bring("Links: from and to", roads, "Waterloo to Genappe, 12.1 km as the crow flies");
    host.sees("2 of the 3 links have their own lengths");

    host.go(&format!("{}?link=1", bench.home));
    host.press("Give it a length");
    host.sees("3 of the 3 links");
    host.retype("Length", "13.5");
    host.has_saved(4);
    host.press("March by distance and the hour");
    host.sees("Troops march by distance and the hour.");
    host.look("editor-distances");

    host.press("Armies");
    host.sees("A roster");
    let roster = "Side,Force,Unit,Type,Strength,Location\nAllies,Reserve,Guards,infantry,500,Brussels\n\
        France,I Corps,Line,infantry,500,Charleroi\n";
    bring("A roster", roster, "Guards");
    host.sees("Start a campaign");
    host.press("Start a campaign");
    host.fill("The campaign's name", "test");
    host.press("Start the campaign");
    host.sees("Send each player his link");
    program.order("Allies", "Reserve marches to Genappe");
    program.ok(&["advance", "test"]);
    assert_has(&program.ok(&["log", "test"]), "km outside");
}
