//! A campaign on squares, on the command line and over HTTP.

use serde_json::json;

use crate::support::program::{Program, assert_has, assert_lacks, named};

fn campaign() -> Program {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "ancients", "--seed", "1"]);
    program.ok(&["advance", "test"]);
    program
}

#[test]
fn a_preview_shows_the_days_and_the_hunger_and_gives_no_order() {
    let program = campaign();
    let foreseen =
        program.ok(&["order", "test", "--as", "Byzantium", "1st Byzantine marches to Arabia-290", "--preview"]);
    assert_has(&foreseen, "It reaches Ar-290 in");
    assert_has(&foreseen, "This march will starve it");
    assert_eq!(program.shown(Some("Byzantium"))["seats"][0]["orders"], json!([]));
}

#[test]
fn an_army_can_be_split_off_and_ordered_in_one_message_or_not_at_all() {
    let program = campaign();
    program.refused(&[
        "order",
        "test",
        "--as",
        "Persia",
        "4th Persian splits off 9th Cavalry\n5th Persian marches to Atlantis",
    ]);
    assert_lacks(&program.shown(None).to_string(), "5th Persian");
    program.order("Persia", "4th Persian splits off 9th Cavalry\n5th Persian marches to Babylon");
    let shown = program.shown(Some("Persia"));
    let new = named(&shown["forces"], "5th Persian");
    assert_eq!((&new["strength"], &new["days_of_food"]), (&json!(25), &json!(7)));
    assert_lacks(&program.shown(Some("Byzantium")).to_string(), "Persian");
}

#[test]
fn the_gazette_comes_out_once_a_week_with_the_whole_weeks_news() {
    let program = campaign();
    program.order("Byzantium", "1st Byzantine marches to Edessa");
    assert_has(&program.ok(&["advance", "test"]), "The results of Week 1, day 7 are published.");
    assert_has(&program.ok(&["gazette", "test"]), "crosses from Syria into Osrhoene (Week 1, day 4)");
}

#[test]
fn a_battlefield_needs_no_campaign_and_its_number_gives_it_again() {
    let program = Program::new();
    let roll =
        |terrain| program.ok(&["battlefield", "--terrain", terrain, "--seed", "7", "--table", "6x4", "-o", "plan.svg"]);
    assert_eq!(roll("hilly").matches("+2 hilly").count(), 10);
    assert_eq!(roll("hilly"), roll("Hilly"));
    assert_has(&std::fs::read_to_string(program.file("plan.svg")).unwrap(), "6' by 4'");
    assert_has(&program.refused(&["battlefield", "--terrain", "tundra"]), "plain, arid, rough, hilly");
}

#[test]
fn the_commanders_page_is_under_150_kb_compressed_even_at_the_end_of_the_year() {
    let program = campaign();
    for seat in ["Byzantium", "Persia"] {
        program.ok(&["seats", "test", seat, "--computer"]);
    }
    program.ok(&["advance", "test", "--quick-battles", "--run-on"]);
    let server = program.serve();
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let size = |url: String| {
        let mut response = agent.get(url).header("accept-encoding", "gzip").call().unwrap();
        assert_eq!(response.headers()["content-encoding"], "gzip");
        response.body_mut().read_to_vec().unwrap().len()
    };
    let assets = std::fs::read_dir(crate::support::in_repository("crates/web/src/assets"))
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap());
    let total = size(program.link(&server, "Persia"))
        + assets
            .filter(|name| !name.ends_with(".svg"))
            .map(|name| size(format!("{}/assets/{name}", server.origin)))
            .sum::<usize>();
    println!("The page with its scripts and styles is {total} bytes.");
    assert!(total < 150_000);
}
