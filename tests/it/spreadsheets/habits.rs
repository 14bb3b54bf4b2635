//! Shorthand that people use in their own tables.

use serde_json::json;

use super::bench::{Bench, armies, roster, saved};
use crate::support::program::assert_has;

#[test]
fn a_column_for_each_arm_holds_its_strength() {
    let table = "Side,Division,Brigade,Infantry,Cavalry,Guns\nBlue,5th,Pack,2200,-,\nBlue,5th,Ponsonby,,1200,6\n\
        Blue,5th,Total,2200,1200,6\n";
    assert_has(&Bench::blank().refuses("roster", table), "How many men is each gun?");
    let (scenario, _) = Bench::blank().bring_with("roster", table, &["--each", "gun=20"], &[("each gun", "20")]);
    assert_eq!(
        armies(&scenario),
        ["Blue: 5th: Pack infantry 2200, Ponsonby Cavalry cavalry 1200, Ponsonby Guns guns 120"]
    );
    let (forces, _) = roster("Side,Force,Infantry,Cavalry\nRed,Van,900,300\nRed,Rear,\"1,500\",0\n");
    assert_eq!(forces, ["Red: Van: infantry 900, cavalry 300", "Red: Rear: infantry 1500"]);
}

#[test]
fn guns_beside_a_strength_do_not_multiply_it() {
    let (forces, _) = roster("Side,Division,Brigade,Men,Guns\nBlue,5th,Pack,2200,6\nBlue,5th,Kempt,2400,8\n");
    assert_eq!(forces, ["Blue: 5th: Pack infantry 2200, Kempt infantry 2400"]);
}

#[test]
fn a_regiment_with_a_quantity_keeps_its_name() {
    let (forces, _) =
        roster("Side,Brigade,Regiment,Arm,Men,Qty\nBlue,Iron,Wisconsin,Inf,300,\nBlue,Iron,Militia,Inf,400,2\n");
    assert_eq!(forces, ["Blue: Iron: Wisconsin infantry 300, Militia 1 infantry 400, Militia 2 infantry 400"]);
}

#[test]
fn a_ditto_is_what_stands_above_it() {
    let table = "Side,Force,Unit,Type,Men\nBlue,Van,Hussars,cavalry,300\ndo.,\"\"\"\",Greys,Ditto,〃\n";
    let (forces, said) = roster(table);
    assert_eq!(forces, ["Blue: Van: Hussars cavalry 300, Greys cavalry 300"]);
    assert_has(&said, "A ditto, as in row 3");
}

#[test]
fn a_later_block_is_read_by_its_own_headings() {
    let table = "Unit,Type,Strength\nFRENCH\nLine,infantry,600\n\nPRUSSIAN\nArm,Name,Men\ncavalry,Uhlans,200\n\n\
        SAXON\nStrength,Unit,Type\n700,Guards,infantry\n";
    let forces = [
        "FRENCH: FRENCH Army: Line infantry 600",
        "PRUSSIAN: PRUSSIAN Army: Uhlans cavalry 200",
        "SAXON: SAXON Army: Guards infantry 700",
    ];
    assert_eq!(roster(table).0, forces);
}

#[test]
fn a_footnotes_mark_is_no_part_of_a_number_and_a_rating_no_part_of_a_name() {
    let table =
        "Side,Unit,Men,Commander\nBlue,9th,600[1],Ney (+2)\nBlue,10th,550²,Mack (poor)\nBlue,11th,400,Hill (2)\n";
    let (scenario, _) = Bench::blank().bring("roster", table);
    assert_eq!(armies(&scenario)[0], "Blue: Blue Army: 9th infantry 600, 10th infantry 550, 11th infantry 400");
    let commanders = json!([
        {"name": "Ney", "of": "9th", "rating": 2},
        {"name": "Mack", "of": "10th", "rating": -1},
        {"name": "Hill (2)", "of": "11th"},
    ]);
    assert_eq!(scenario["sides"][0]["commanders"], commanders);
}

#[test]
fn a_formula_with_no_result_is_no_empty_cell() {
    let refusal = Bench::blank().refuses("roster", saved("formulas.xlsx"));
    assert_has(&refusal, "Row 2: \"Strength\" has a formula that was never worked out");
    // The same file, saved again by a spreadsheet. Its other formula comes to an empty text.
    assert_eq!(roster(saved("calc-formulas.xlsx")).0, ["Blue: Blue Army: Rifles infantry 500"]);
}

#[test]
fn latitude_and_longitude_may_share_a_cell() {
    let apart = Bench::blank().bring("places", "Name,Lat,Long\nLisbon,38.5,-9.25\nMadrid,40.5,-3.75\n").0;
    for table in [
        "Name,Coordinates\nLisbon,\"38.5, -9.25\"\nMadrid,40.5 -3.75\n",
        "Name;Lat/Long\nLisbon;38°30′N 9°15′W\nMadrid;40,5 N, 3,75 W\n",
    ] {
        assert_eq!(Bench::blank().bring("places", table).0, apart, "{table}");
    }
    let refusal = Bench::blank().refuses("places", "Name,Coordinates\nGura,\"12, 30\"\n");
    assert_has(&refusal, "is not a latitude and a longitude");
}

#[test]
fn a_links_kind_may_be_beside_a_neighbour_or_have_an_adjective() {
    let bench = Bench::blank();
    bench.bring("places", "Name,X,Y,Neighbours\nLisbon,1,5,\nElvas,4,5,\"Lisbon, Madrid (railway)\"\nMadrid,9,1,\n");
    let (scenario, _) = bench.bring("links", "From,To,Type\nLisbon,Madrid,Mountain trail\n");
    let links = json!([["Elvas", "Lisbon"], ["Elvas", "Madrid", "rail"], ["Lisbon", "Madrid", "track"]]);
    assert_eq!(scenario["map"]["links"], links);
    assert_has(&bench.refuses("links", "From,To,Type\nLisbon,Madrid,no road\n"), "\"no road\"");
}

#[test]
fn squadrons_are_counted_and_are_no_formation() {
    let (forces, _) = roster("Side,Brigade,Battalions,Squadrons\nBlue,Pack,1,\nBlue,Vivian,,2\n");
    assert_eq!(forces, ["Blue: Pack: battalions", "Blue: Vivian: squadrons, squadrons"]);
    let (forces, _) = roster("Side,Corps,Unit,Squadrons,Men\nBlue,1,Hussars,4,400\n");
    assert_eq!(forces, ["Blue: 1: Hussars cavalry 400"]);
}

#[test]
fn a_strength_is_found_under_a_longer_heading_and_a_part_is_not_counted_twice() {
    for table in [
        "Side,Unit,No. of men\nBlue,Rifles,800\nBlue,of which sick,30\n",
        "Side,Unit,Start strength,Losses,Current strength\nBlue,Rifles,900,100,800\n",
    ] {
        assert_eq!(roster(table).0, ["Blue: Blue Army: Rifles infantry 800"], "{table}");
    }
}
