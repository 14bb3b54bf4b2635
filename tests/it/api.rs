//! The JSON API, as a club's bot would use it.

use serde_json::{Value, json};

use crate::support::http::{agent, answer, get};
use crate::support::program::{Program, Server, assert_has, named};

pub struct Bot {
    origin: String,
    token: String,
}

impl Bot {
    pub fn at(program: &Program, server: &Server, seat: &str) -> Self {
        Self { origin: server.origin.clone(), token: program.link(server, seat).rsplit('/').next().unwrap().into() }
    }

    pub fn call(&self, method: &str, path: &str, body: &Value) -> (u16, Value) {
        let request = ureq::http::Request::builder().method(method).uri(format!("{}/api/v1/{path}", self.origin));
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let (status, text) = answer(
            agent().run(request.header("authorization", format!("Bearer {}", self.token)).body(body).unwrap()).unwrap(),
        );
        (status, serde_json::from_str(&text).unwrap_or(text.into()))
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        let (status, value) = self.call("GET", path, &Value::Null);
        assert_eq!(status, 200, "{value}");
        value
    }
}

#[test]
fn a_bot_reads_its_offers_orders_by_their_templates_and_withdraws() {
    let program = Program::with_three_rivals();
    let server = program.serve();
    let bot = Bot::at(&program, &server, "Whites");
    assert_eq!(bot.get("situation"), program.shown(Some("Whites")));
    let offers = bot.get("offers");
    let offer = offers.as_array().unwrap().iter().find(|offer| offer["verb"] == "move").unwrap();
    let text = offer["template"].as_str().unwrap().replace("{0}", offer["slots"][0]["values"][0].as_str().unwrap());
    let orders = || named(&bot.get("situation")["seats"], "Whites")["orders"].clone();

    assert_eq!(bot.call("POST", "orders", &json!({"text": text, "preview": true})).0, 200);
    assert_eq!(bot.call("POST", "orders", &json!({"text": text, "turn": "Spring 1066"})).0, 422);
    assert_has(
        bot.call("POST", "orders", &json!({"text": "march on Atlantis"})).1["error"].as_str().unwrap(),
        "not an order",
    );
    assert_eq!(bot.call("POST", "orders", &json!({"txet": text})).0, 422);
    assert_eq!(orders(), json!([]));
    assert_has(bot.call("GET", "nope", &Value::Null).1["error"].as_str().unwrap(), "no such call");
    let (_, understood) = bot.call("POST", "orders", &json!({"text": text}));
    assert_eq!(orders(), understood["orders"]);
    assert_eq!(bot.call("DELETE", "orders/1", &Value::Null), (200, understood["orders"].clone()));
    assert_eq!(bot.get("dispatches")[0]["kind"], "receipt");
    assert_eq!(bot.get("rules")[0]["id"], "BOB-1");
    assert_eq!(bot.call("POST", "preferences", &json!({"zone": "oslo"})).1["zone"], "Europe/Oslo");
}

#[test]
fn the_description_has_every_route_and_every_schema_that_it_refers_to() {
    let server = Program::new().serve();
    let text = get(&format!("{}/api/v1/openapi.json", server.origin)).1;
    let document: Value = serde_json::from_str(&text).unwrap();
    for path in galloper_web::paths().into_iter().filter(|path| path.starts_with("/api/") && !path.ends_with(".json")) {
        assert!(document["paths"][path].is_object(), "{path}");
    }
    for reference in text.split("\"$ref\":\"#").skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(document.pointer(reference).is_some(), "{reference}");
    }
}

#[test]
fn the_scheme_is_read_in_any_case_and_a_refusal_names_it() {
    let program = Program::with_three_rivals();
    let server = program.serve();
    let token = Bot::at(&program, &server, "Reds").token;
    let ask = |key: &str| {
        agent().get(format!("{}/api/v1/situation", server.origin)).header("authorization", key).call().unwrap()
    };
    assert_eq!(ask(&format!("bearer {token}")).status(), 200);
    let refusal = ask(&format!("Basic {token}"));
    assert_eq!(refusal.status(), 401);
    assert!(refusal.headers()["www-authenticate"].to_str().unwrap().starts_with("Bearer "));
}
