//! One request, as the pages need it.

use std::sync::LazyLock;

use axum::body::Bytes;
use axum::response::{IntoResponse, Redirect, Response};
use galloper_view::Refusal;

#[derive(Clone, Debug, Default)]
pub struct Visit {
    pub path: String,
    /// Such as `http://127.0.0.1:8642`, as the visitor reached us.
    pub origin: String,
    /// The named parts of the path.
    pub params: Vec<(String, String)>,
    /// From the query, or from a posted form.
    pub fields: Vec<(String, String)>,
    pub files: Vec<Upload>,
    /// Why that form was refused.
    pub refusal: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Upload {
    pub field: String,
    pub name: String,
    pub bytes: Bytes,
}

fn lookup<'a>(pairs: &'a [(String, String)], name: &str) -> &'a str {
    pairs.iter().find(|(own, _)| own == name).map_or("", |(_, value)| value)
}

impl Visit {
    pub fn token(&self) -> &str {
        self.param("token")
    }

    pub fn param(&self, name: &str) -> &str {
        lookup(&self.params, name)
    }

    /// A field that was not sent reads as empty.
    pub fn field(&self, name: &str) -> &str {
        lookup(&self.fields, name)
    }

    pub fn filled(&self, name: &str) -> Option<&str> {
        Some(self.field(name).trim()).filter(|value| !value.is_empty())
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.fields.iter().filter(move |(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    pub fn number<N: std::str::FromStr>(&self, name: &str) -> Result<N, Refusal> {
        let written = self.field(name).trim();
        written.parse().map_err(|_| {
            Refusal(format!("\"{written}\" is not a whole number that fits here; write it in figures, such as 3."))
        })
    }

    pub fn refused(self, reason: String) -> Self {
        Self { refusal: Some(reason), ..self }
    }

    /// The same, with `note` to be shown at the top of its page.
    pub fn noting(&self, note: String) -> Self {
        Self { fields: [&[("note".into(), note)], &self.fields[..]].concat(), ..self.clone() }
    }

    /// What was typed into the form with this id, if that is the one that has just been sent.
    pub fn draft(&self, form: &str) -> &Self {
        static BLANK: LazyLock<Visit> = LazyLock::new(Visit::default);
        if self.field("form") == form { self } else { &BLANK }
    }

    /// Sends the browser back to this page, to show `note` at the top.
    pub fn done(&self, note: &str) -> Response {
        go_to(&self.path, note)
    }
}

/// `path` may have a query of its own.
pub fn go_to(path: &str, note: &str) -> Response {
    let note: String = note.chars().take(400).collect();
    Redirect::to(&if note.is_empty() { path.into() } else { with_query(path, &[("note", &note)]) }).into_response()
}

pub fn with_query(path: &str, fields: &[(&str, &str)]) -> String {
    let joint = if path.contains('?') { '&' } else { '?' };
    format!("{path}{joint}{}", serde_urlencoded::to_string(fields).unwrap_or_default())
}
