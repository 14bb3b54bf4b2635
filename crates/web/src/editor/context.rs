//! What the editor's pages and panels have in common.

use galloper_club::settings::links;
use serde_json::Value;

use super::controls::At;
use super::faults::FormFault;
use crate::Visit;
use crate::parts::Frame;

/// What every panel is drawn from.
pub struct Editor<'a> {
    pub visit: &'a Visit,
    pub home: String,
    pub file: At<'a>,
    /// The rulebook's settings with the file's laid over them.
    pub rules: Value,
    pub form_faults: &'a [FormFault],
}

impl Editor<'_> {
    /// The item of a list that the address says is open.
    pub fn opened<'l>(&self, key: &str, list: &At<'l>) -> Option<(usize, At<'l>)> {
        self.visit.number(key).ok().and_then(|index: usize| Some((index, list.items().nth(index)?)))
    }
}

pub fn home(visit: &Visit) -> String {
    links::draft(visit.token(), visit.param("draft"))
}

pub fn frame(visit: &Visit, subtitle: &str) -> Frame {
    Frame { extra: Some("editor"), ..Frame::host(visit, subtitle) }
}
