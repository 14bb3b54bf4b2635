//! Who is let in, and what users' text and other sites cannot do.

use serde_json::json;

use crate::api::Bot;
use crate::support::http::{agent, answer, get, post};
use crate::support::program::{Program, assert_has, assert_lacks};
use crate::support::scenario_text;

/// Anyone may ask for these. A picture's name is its digest, which only a page that shows it gives out.
const OPEN: [&str; 8] = [
    "/",
    "/reached",
    "/battlefield",
    "/battlefield/plan.{format}",
    "/scenario.schema.json",
    "/assets/{file}",
    "/pictures/{digest}",
    "/api/v1/openapi.json",
];

/// The parts of the umpire's desk that show no secret, but for the export, which answers with a refusal.
const FOR_A_HOST_WHO_PLAYS: [&str; 13] = [
    "",
    "/stamp",
    "/map.{format}",
    "/games",
    "/games/upload",
    "/gazette",
    "/gazette/{turn}/upload",
    "/rules",
    "/export",
    "/seats",
    "/invitation",
    "/clock",
    "/replay",
];

fn is_for(role: &str, path: &str) -> bool {
    match (role, path.split('/').nth(1).unwrap()) {
        // Only a game at the board has these.
        _ if path.contains("/table") => false,
        ("host", "host")
        | ("umpire" | "co-umpire", "umpire")
        | ("seat", "play" | "api")
        | ("public", "gazette")
        | ("newcomer", "join") => true,
        ("playing host", "umpire") => FOR_A_HOST_WHO_PLAYS.contains(&path.trim_start_matches("/umpire/{token}")),
        _ => false,
    }
}

fn token(link: &str) -> String {
    link.rsplit('/').next().unwrap().into()
}

fn status(method: &str, origin: &str, path: &str, token: &str) -> u16 {
    let format = if path.contains("issue.") { "html" } else { "svg" };
    let parts = [("token", token), ("format", format), ("scenario", "qaam"), ("place", "0")];
    let parts = parts.into_iter().chain(["draft", "seat", "number", "turn"].map(|name| (name, "1")));
    let url = parts
        .fold(format!("{origin}{path}?scenario=qaam"), |url, (name, value)| url.replace(&format!("{{{name}}}"), value));
    let (kind, body) = match method {
        "POST" if path.ends_with("/upload") => (
            "multipart/form-data; boundary=cut",
            "--cut\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a\"\r\n\r\nA\r\n--cut--\r\n",
        ),
        _ => ("application/x-www-form-urlencoded", ""),
    };
    let request = ureq::http::Request::builder().method(method).uri(url).header("content-type", kind);
    answer(agent().run(request.header("authorization", format!("Bearer {token}")).body(body).unwrap()).unwrap()).0
}

#[test]
fn every_route_opens_to_its_own_roles_and_to_no_other() {
    let program = Program::new();
    program.put("open.toml", scenario_text("three-rivals") + "[rules.players.joining]");
    program.ok(&["new", "test", "--scenario", "open.toml", "--seed", "7"]);
    program.ok(&["new", "other", "--scenario", "open.toml", "--host-plays"]);
    program.ok(&["invitation", "test", "--open"]);
    let server = program.serve();
    for name in ["test", "test", "other", "other"] {
        program.ok(&["advance", name]);
    }
    post(&format!("{}/drafts", server.host_link), &[("scenario", "back-of-beyond")]);
    let revoked = token(&program.link(&server, "Reds"));
    program.ok(&["seats", "test", "Reds", "--new-link", "--co-umpire", "the treasurer"]);
    let others = program.ok(&["seats", "other"]);
    let roles = [
        ("host", token(&server.host_link)),
        ("umpire", token(&program.link(&server, "The umpire"))),
        ("co-umpire", token(&program.link(&server, "Co-umpire"))),
        ("playing host", token(others.lines().find(|line| line.starts_with("The umpire")).unwrap())),
        ("seat", token(&program.link(&server, "Reds"))),
        ("public", token(&program.link(&server, "The gazette"))),
        ("newcomer", token(&program.link(&server, "The invitation"))),
        ("former player", revoked),
    ];
    for (role, token) in &roles {
        assert!(token.len() == 32 && u128::from_str_radix(token, 16).is_ok(), "the {role} has the token {token}");
        for path in galloper_web::paths().into_iter().filter(|path| !OPEN.contains(path)) {
            let methods = if path.starts_with("/api/") { &["GET", "POST", "DELETE"][..] } else { &["GET", "POST"] };
            let answers = methods.iter().map(|method| status(method, &server.origin, path, token));
            let mut answers = answers.filter(|&status| status != 405);
            if is_for(role, path) {
                let first = answers.next().unwrap();
                assert!([200, 303, 422].contains(&first), "the {role} gets {first} at {path}");
            } else {
                answers.for_each(|status| assert!([401, 404].contains(&status), "the {role} gets {status} at {path}"));
            }
        }
    }
}

#[test]
fn a_form_from_another_site_does_nothing_and_no_link_travels_as_a_referrer() {
    let program = Program::with_three_rivals();
    let server = program.serve();
    let whites = program.link(&server, "Whites");
    let send = |from, words| {
        let request = agent().post(&whites).header("sec-fetch-site", from);
        request.send_form([("verb", "tell-umpire"), ("slot0", words)]).unwrap().status().as_u16()
    };
    assert_eq!([send("cross-site", "Forged"), send("same-origin", "Genuine")], [403, 303]);
    let page = agent().get(format!("{whites}?open=umpire")).call().unwrap();
    assert_eq!(page.headers()["referrer-policy"], "no-referrer");
    let policy = page.headers()["content-security-policy"].to_str().unwrap().to_owned();
    assert_has(&policy, "default-src 'self'");
    assert_lacks(&policy, "unsafe");
    let page = answer(page).1;
    assert_has(&page, "Genuine");
    assert_lacks(&page, "Forged");
}

#[test]
fn what_users_write_stays_text_in_pages_maps_mail_and_spreadsheets() {
    let program = Program::new();
    let names = [("White Guard", "<b>Guard</b>"), ("Red Army", "=SUM(A1)"), ("Pyrohy", "<i>Pyrohy")];
    program
        .put("odd.toml", names.iter().fold(scenario_text("three-rivals"), |text, (old, new)| text.replace(old, new)));
    program.ok(&["new", "test", "--scenario", "odd.toml"]);
    program.order("Whites", "proclaim: <u>Rise</u>");
    program.ok(&["advance", "test"]);
    program.ok(&["gazette", "test", "--narrative", "<u>Snow</u>"]);
    let server = program.serve();
    let [whites, desk, gazette] = ["Whites", "The umpire", "The gazette"].map(|whose| program.link(&server, whose));
    let pages = [(&whites, ""), (&whites, "/map.svg"), (&desk, ""), (&desk, "/amend"), (&gazette, "")];
    for (link, page) in pages {
        let text = get(&format!("{link}{page}")).1;
        assert_has(&text, "&lt;i&gt;Pyrohy");
        ["<b>Guard", "<i>Pyrohy", "<u>"].into_iter().for_each(|markup| assert_lacks(&text, markup));
    }
    for (sheet, words) in [("proclamations", "&lt;u&gt;Rise"), ("force/%3Cb%3EGuard%3C/b%3E", "&lt;b&gt;Guard")] {
        let scene: serde_json::Value =
            serde_json::from_str(&get(&format!("{whites}?as=scene&open={sheet}")).1).unwrap();
        assert_has(&scene["parts"][2].to_string(), words);
        ["<b>Guard", "<u>"].into_iter().for_each(|markup| assert_lacks(&scene["parts"].to_string(), markup));
    }
    assert_has(&get(&format!("{desk}/roster.csv")).1, ",'=SUM(A1),");

    let mail = galloper_club::notices::mail::message("", "", "News\r\nBcc: spy@club.example", "", None);
    assert_lacks(&String::from_utf8(mail).unwrap(), "\nBcc:");
}

#[test]
fn too_much_or_too_often_is_refused_with_the_reason_and_holds_up_no_other_seat() {
    let program = Program::with_three_rivals();
    let server = program.serve();
    let [whites, reds] = ["Whites", "Reds"].map(|seat| Bot::at(&program, &server, seat));
    let refusal = |text: String| whites.call("POST", "orders", &json!({ "text": text })).1["error"].to_string();
    assert_has(&refusal(format!("proclaim: {}", "a".repeat(10_001))), "10000");
    assert_has(&refusal("White Guard defends\n".repeat(201)), "200");
    program.put("deep.toml", format!("title = {}", "[".repeat(100_000)));
    assert_has(&program.refused(&["check", "deep.toml"]), "deep.toml:1:");

    let ask = |bot: &Bot| bot.call("POST", "orders", &json!({"text": "nonsense"}));
    let (count, (_, answer)) = (0..5_000).map(|_| ask(&whites)).enumerate().find(|(_, it)| it.0 == 429).unwrap();
    assert!(count >= 298, "only {count} were let through");
    assert_has(&answer.to_string(), "Wait a few seconds");
    assert_eq!(ask(&reds).0, 422);
}
