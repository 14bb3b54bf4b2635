//! One scenario, kept both as a file and as a draft in the editor, so that a table can be brought in both ways.

use serde_json::Value;

use crate::support::http::{agent, get, post};
use crate::support::in_repository;
use crate::support::program::{Program, Server};

pub struct Bench {
    pub program: Program,
    server: Server,
    /// The address of the draft.
    pub home: String,
}

pub fn saved(name: &str) -> Vec<u8> {
    std::fs::read(in_repository("tests/files/sheets").join(name)).unwrap()
}

fn unescaped(html: &str) -> String {
    html.replace("&quot;", "\"").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

/// Posts a file, and returns where that leads.
fn upload(origin: &str, url: &str, field: &str, bytes: &[u8]) -> String {
    let head = format!("--cut\r\nContent-Disposition: form-data; name=\"{field}\"; filename=\"a\"\r\n\r\n");
    let request = agent().post(format!("{url}/upload")).header("content-type", "multipart/form-data; boundary=cut");
    let answer = request.send(&[head.as_bytes(), bytes, b"\r\n--cut--\r\n"].concat()).unwrap();
    format!("{origin}{}", answer.headers()["location"].to_str().unwrap())
}

impl Bench {
    pub fn blank() -> Self {
        Self::of("title = \"own\"\nrulebook = \"bluffsburg\"\n\n[map]\nkind = \"points\"\nplaces = []\nlinks = []\n")
    }

    pub fn of(toml: &str) -> Self {
        let program = Program::new();
        program.put("own.toml", toml);
        let server = program.serve();
        Self { home: upload(&server.origin, &server.host_link, "draft", toml.as_bytes()), program, server }
    }

    /// The page that shows a table back.
    pub fn show(&self, subject: &str, table: impl AsRef<[u8]>) -> String {
        get(&upload(&self.server.origin, &self.home, subject, table.as_ref())).1
    }

    /// Sends that page's form with these fields filled in, and returns the status and the next page.
    pub fn send(&self, page: &str, filled: &[(&str, &str)]) -> (u16, String) {
        let hidden = page.split(r#"<input type="hidden" name=""#).skip(1).map(|rest| {
            let (name, rest) = rest.split_once(r#"" value=""#).unwrap();
            (name, unescaped(rest.split('"').next().unwrap()))
        });
        let mut fields: Vec<(&str, String)> = filled.iter().map(|&(name, value)| (name, value.into())).collect();
        fields.extend(hidden);
        fields.extend(fields.iter().find(|field| field.0 == "last-sheet").map(|field| ("sheet", field.1.clone())));
        post(
            &format!("{}/import", self.home),
            &fields.iter().map(|(name, value)| (*name, &**value)).collect::<Vec<_>>(),
        )
    }

    pub fn drafted(&self) -> Value {
        toml::from_str(&get(&format!("{}/scenario.toml", self.home)).1).unwrap()
    }

    /// Brings a table in on the command line with `flags`, and on the page with the same `answers`. Both must give one
    /// scenario, which is returned with what the command line said.
    #[track_caller]
    pub fn bring_with(
        &self,
        subject: &str,
        table: impl AsRef<[u8]>,
        flags: &[&str],
        answers: &[(&str, &str)],
    ) -> (Value, String) {
        self.program.put("table", &table);
        let said = self.program.ok(&[&["edit", "own.toml", &format!("--{subject}"), "table"], flags].concat());
        let page = self.send(&self.show(subject, table), answers).1;
        let standing = answers.iter().copied().filter(|&(name, _)| name != "then");
        let (status, page) = self.send(&page, &standing.chain([("then", "import")]).collect::<Vec<_>>());
        assert_eq!(status, 303, "{page}");
        let scenario: Value = toml::from_str(&self.program.text("own.toml")).unwrap();
        assert_eq!(self.drafted(), scenario);
        (scenario, said)
    }

    #[track_caller]
    pub fn bring(&self, subject: &str, table: impl AsRef<[u8]>) -> (Value, String) {
        self.bring_with(subject, table, &[], &[])
    }

    /// Why the command line refuses a table, which the page must not take either.
    #[track_caller]
    pub fn refuses(&self, subject: &str, table: impl AsRef<[u8]>) -> String {
        self.program.put("table", &table);
        assert_eq!(self.send(&self.show(subject, table), &[("then", "import")]).0, 200);
        self.program.refused(&["edit", "own.toml", &format!("--{subject}"), "table"])
    }
}

fn listed(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// A line for each force, such as "Blue: Van at Gura: Rifles infantry 600", and for each commander.
pub fn armies(scenario: &Value) -> Vec<String> {
    let words = |item: &Value, keys: &[&str]| {
        let said = keys.iter().map(|&key| &item[key]).filter(|value| !value.is_null());
        said.map(|value| value.as_str().map_or(value.to_string(), Into::into)).collect::<Vec<_>>()
    };
    let mut lines = Vec::new();
    for side in listed(&scenario["sides"]) {
        let name = side["name"].as_str().unwrap();
        for force in listed(&side["forces"]) {
            let units: Vec<_> =
                listed(&force["units"]).map(|unit| words(unit, &["name", "type", "strength"]).join(" ")).collect();
            lines.push(format!("{name}: {}: {}", words(force, &["name", "at"]).join(" at "), units.join(", ")));
        }
        lines.extend(
            listed(&side["commanders"]).map(|it| format!("{name}: {}", words(it, &["name", "of"]).join(" commands "))),
        );
    }
    lines
}

/// What a roster makes of a blank scenario.
#[track_caller]
pub fn roster(table: impl AsRef<[u8]>) -> (Vec<String>, String) {
    let (scenario, said) = Bench::blank().bring("roster", table);
    (armies(&scenario), said)
}
