//! Maps in the shapes in which they are published.

use serde_json::{Value, json};

use super::bench::Bench;
use crate::support::program::assert_has;
use crate::support::scenario_text;

fn from_the_top(scenario: &Value) -> Vec<&str> {
    let mut places: Vec<&Value> = scenario["map"]["places"].as_array().unwrap().iter().collect();
    places.sort_by_key(|place| place["at"][1].as_i64());
    places.iter().map(|place| place["name"].as_str().unwrap()).collect()
}

#[test]
fn north_is_up_wherever_the_headings_or_the_values_tell() {
    let degrees = "name,x,y\nNorth Fort,10.9,47.9\nSouth Port,12.5,41.9\nEast Gate,16.4,44.2\n";
    assert_eq!(from_the_top(&Bench::blank().bring("places", degrees).0), ["North Fort", "East Gate", "South Port"]);
    for (table, top) in [
        ("Town,Easting,Northing\nYork,460,451\nDover,631,141\n", "York"),
        ("name,x,y\nYork,-1.08,53.96\nDover,1.31,51.13\n", "York"),
        ("name,x,y\nYork,460300,451900\nDover,631900,141600\n", "York"),
        ("name,x,y\nNorth Cape,10,900\nSouth Bay,400,30\n", "North Cape"),
        ("name,x,y\nYork,460,451\nDover,631,141\n", "Dover"),
        ("name,x,y\nYork,1.5,7.25\nDover,6.5,0.75\n", "Dover"),
    ] {
        let (scenario, said) = Bench::blank().bring("places", table);
        assert_eq!(from_the_top(&scenario)[0], top, "{table}");
        assert_has(&said, &format!("{top} is at the top of the map"));
    }
}

#[test]
fn the_map_is_shown_and_can_be_turned_over() {
    let (bench, table) = (Bench::blank(), "name,x,y\nYork,460,451\nDover,631,141\n");
    assert_has(&bench.show("places", table), ">York</text>");
    assert_eq!(
        from_the_top(&bench.bring_with("places", table, &["--turn-over"], &[("then", "turn")]).0),
        ["York", "Dover"]
    );
}

#[test]
fn nodes_and_edges_are_joined_by_id() {
    for (nodes, edges) in [
        (
            "id,name,x,y\n101,Gura,100,100\n102,Troika,300,120\n103,Kubassa,500,300\n",
            "source,target\n101,102\n102,103\n",
        ),
        (
            "Id;Label;X;Y\nn0;Gura;1;1\nn1;Troika;3;2\nn2;Kubassa;5;3\n",
            "Source;Target;Type;Id;Weight\nn0;n1;Undirected;0;1.0\nn1;n2;Undirected;1;1.0\n",
        ),
        ("No.,Town,X,Y\n01,Gura,1,1\n02,Troika,3,2\n03,Kubassa,5,3\n", "Place,Neighbours\n1,2\n2,1 3\n3,\n"),
    ] {
        let bench = Bench::blank();
        bench.bring("places", nodes);
        assert_eq!(bench.bring("links", edges).0["map"]["links"], json!([["Gura", "Troika"], ["Troika", "Kubassa"]]));
    }
}

#[test]
fn neighbours_in_one_cell_or_in_several_are_linked() {
    for table in [
        "Name,X,Y,Neighbours\nGura,1,1,\"Old Troika, Kubassa\"\nOld Troika,3,2,Gura\nKubassa,5,3,\n",
        "id,name,x,y,adjacent\n1,Gura,1,1,\"[2, 23]\"\n2,Old Troika,3,2,[1]\n23,Kubassa,5,3,[]\n",
        "Name,X,Y,Link 1,Link 2\nGura,1,1,Old Troika,Kubassa\nOld Troika,3,2,,\nKubassa,5,3,Gura,\n",
        "Name,X,Y,Connects to\nGura,1,1,Old Troika,Kubassa\nOld Troika,3,2\nKubassa,5,3,Gura\n",
    ] {
        let links = Bench::blank().bring("places", table).0["map"]["links"].take();
        assert_eq!(links, json!([["Gura", "Old Troika"], ["Gura", "Kubassa"]]), "{table}");
    }
    let slip = "Name,X,Y,Neighbours\nGura,1,1,Troyka\nTroika,3,2,\n";
    assert_has(
        &Bench::blank().refuses("places", slip),
        "Row 2: there is no place called \"Troyka\"; did you mean Troika?",
    );
}

#[test]
fn a_place_on_a_grid_is_put_by_its_hex() {
    let (scenario, _) = Bench::of(&scenario_text("hex-plain")).bring("places", "Town,Hex\nUla,305\n");
    assert_eq!(scenario["map"]["places"].as_array().unwrap().last(), Some(&json!({"name": "Ula", "at": [3, 5]})));
}
