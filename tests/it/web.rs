//! The web app as plain forms, with no script.

use galloper_engine::{Game, Seed};
use galloper_view::{Offer, SeatId, Topic};
use serde_json::json;

use crate::support::http::{agent, answer, every_sheet, get, post, stamp};
use crate::support::program::{Program, assert_has, assert_lacks};
use crate::support::scenario_text;

#[test]
fn a_refused_form_comes_back_with_the_reason_and_what_was_typed() {
    let program = Program::with_three_rivals();
    let server = program.serve();
    let whites = program.link(&server, "Whites");
    let (stamp, text) = (stamp(&format!("{whites}?open=orders")), "White Guard moves to Kubassa");
    let (status, page) = post(&whites, &[("form", "typed"), ("open", "orders"), ("stamp", &stamp), ("text", text)]);
    assert_eq!(status, 422);
    assert_has(&page, "Molsensk has no route to Kubassa");
    assert_has(&page, "White Guard moves to Kubassa</textarea>");
    assert_eq!(program.shown(Some("Whites"))["seats"][0]["orders"], json!([]));
}

#[test]
fn a_second_click_or_an_old_page_does_nothing() {
    let program = Program::with_three_rivals();
    let server = program.serve();
    let (desk, whites) = (program.link(&server, "The umpire"), program.link(&server, "Whites"));
    let (umpires, seats) = (stamp(&desk), stamp(&format!("{whites}?open=orders")));
    let run = [("form", "run"), ("then", "run"), ("stamp", &umpires)];
    assert_eq!([post(&desk, &run).0, post(&desk, &run).0], [303, 422]);
    assert_eq!(program.shown(None)["turn"], "Spring 1918");
    assert_has(&post(&whites, &[("verb", "defend"), ("force", "White Guard"), ("stamp", &seats)]).1, "has moved on");
}

#[test]
fn a_seat_is_shown_no_real_name_no_other_link_and_no_sign_of_others_orders() {
    let program = Program::with_three_rivals();
    let server = program.serve();
    let [whites, reds, desk, gazette] =
        ["Whites", "Reds", "The umpire", "The gazette"].map(|whose| program.link(&server, whose));
    let everything = || {
        [every_sheet(&whites), get(&format!("{whites}/stamp")).1, get(&format!("{whites}/map.svg")).1, get(&gazette).1]
    };
    let before = everything();
    program.ok(&["seats", "test", "Reds", "--player", "Real Name"]);
    program.order(
        "Reds",
        "Red Army moves to Borschka\nwrite to Whites: <script>alert(1)</script>\ntell the umpire: Hello",
    );
    assert_eq!(everything(), before);

    program.ok(&["advance", "test", "--dice", "6"]);
    let page = every_sheet(&whites);
    assert_has(&page, "&lt;script&gt;alert(1)");
    for secret in ["Real Name", reds.rsplit('/').next().unwrap(), desk.rsplit('/').next().unwrap()] {
        assert_lacks(&page, secret);
        assert_lacks(&get(&gazette).1, secret);
    }
}

#[test]
fn the_host_can_upload_a_scenario_or_an_exported_campaign() {
    let program = Program::with_three_rivals();
    let server = program.serve();
    let upload = |field: &str, file: &str, name: &str| {
        let part = |disposition: &str, text: &str| {
            format!("--cut\r\nContent-Disposition: form-data; {disposition}\r\n\r\n{text}\r\n")
        };
        let body =
            part(&format!(r#"name="{field}"; filename="mine""#), file) + &part(r#"name="name""#, name) + "--cut--\r\n";
        let request =
            agent().post(format!("{}/upload", server.host_link)).content_type("multipart/form-data; boundary=cut");
        answer(request.send(body).unwrap())
    };
    let scenario = scenario_text("three-rivals");
    assert_has(&upload("scenario", &scenario, "").1, "Who plays Warlord");
    assert_has(
        &upload("scenario", &scenario.replace("base = \"Gura", "base = \"Gora"), "").1,
        "mine:26:8: There is no place called",
    );

    let export = get(&format!("{}/export", program.link(&server, "The umpire"))).1;
    assert_has(&upload("campaign", &export, "").1, "There is already a campaign called test");
    assert_eq!(upload("campaign", &export, "A copy").0, 303);
    assert_has(&program.ok(&["list"]), "A copy: Winter 1917");
}

#[test]
fn a_preview_is_run_only_if_it_would_still_come_out_as_it_was_shown() {
    let program = Program::with_three_rivals();
    let server = program.serve();
    let desk = program.link(&server, "The umpire");
    let (seen, run) = (stamp(&desk), [("form", "run"), ("then", "run")]);
    let preview = || {
        let page = post(&desk, &[("form", "run"), ("then", "preview"), ("stamp", &seen)]).1;
        page.split(r#"name="foreseen" value=""#).nth(1).unwrap()[..64].to_owned()
    };
    let confirm = |foreseen: &str| post(&desk, &[&run[..], &[("stamp", &seen), ("foreseen", foreseen)]].concat());
    let first = preview();
    program.order("Whites", "White Guard moves to Gura");
    assert_has(&confirm(&first).1, "changed since the preview");
    assert_eq!(program.shown(None)["turn"], "Winter 1917");
    assert_eq!(confirm(&preview()).0, 303);
}

#[test]
fn every_order_on_offer_has_a_form_that_links_alone_lead_to() {
    let program = Program::new();
    let server = program.serve();
    for (id, scenario) in galloper_club::bundled::scenarios() {
        program.ok(&["new", id, "--scenario", id, "--seed", "1"]);
        let (game, seats) = (Game::begin(&scenario, Seed::predictable(1)).0, program.ok(&["seats", id]));
        let token = seats.split("/play/").nth(1).unwrap().split_whitespace().next().unwrap();
        let sheets = every_sheet(&format!("{}/play/{token}", server.origin));
        // The roster and leaving have pages of their own.
        let is_on_a_sheet =
            |offer: &&Offer| !matches!(game.rules().topic(offer.verb), Topic::Roster | Topic::Newcomers);
        for offer in game.rules().offers(&game.view(SeatId(0))).iter().filter(|offer| !offer.then).filter(is_on_a_sheet)
        {
            assert!(sheets.contains(&format!(r#"name="verb" value="{}""#, offer.verb.key)), "{id}: {}", offer.verb.key);
        }
    }
}
