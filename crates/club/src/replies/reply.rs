//! A reply, and all that is known of those who may have written one.

use galloper_view::{SeatId, Verb, View};
use jiff::{Timestamp, ZonedDateTime};
use serde::{Deserialize, Serialize};

/// What the first line of an order form begins with.
pub const FORM_MARK: &str = "Orders of ";

/// Its last line, which is short so that no mail program wraps it.
pub const FORM_END: &str = "# End of the form.";

/// One mail, or one message in a chat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub seat: Option<SeatId>,
    /// Its sender, as the mail or the chat names him.
    pub from: String,
    /// The turn that its order form was for.
    pub turn: Option<String>,
    pub sent: Option<Timestamp>,
    /// A mail's Message-ID.
    pub id: Option<String>,
    pub source: Source,
    /// Why it may not be that seat's, or not all of it.
    pub doubt: Option<String>,
    /// The writer's own words.
    pub text: String,
    /// What stood with them, such as a quotation, in a few words each.
    pub left_out: Vec<String>,
    /// What had to be guessed of the file that it came in.
    pub note: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// Its lines may have been wrapped, and it may be two replies run together.
    #[default]
    Paste,
    /// Its lines may have been wrapped.
    PlainMail,
    /// Its lines end where the writer ended them.
    Mail,
    Chat,
}

/// A seat, with all that its replies can be known by.
pub struct Correspondent<'a> {
    pub view: View<'a>,
    pub player: &'a str,
    pub email: &'a str,
    /// What he is sent above his order form.
    pub report: String,
}

pub struct Reader<'a> {
    /// Every seat, in order.
    pub seats: Vec<Correspondent<'a>>,
    pub verbs: Vec<&'static Verb>,
    /// A time that names no zone is taken to be in this one's.
    pub now: ZonedDateTime,
}

/// The start of a line, in quotation marks.
pub fn excerpt(line: &str) -> String {
    const SHOWN: usize = 80;
    let start: String = line.chars().take(SHOWN).collect();
    format!("\"{start}{}\"", if start.len() < line.len() { "…" } else { "" })
}
