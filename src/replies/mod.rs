//! Reads what players send back by mail or chat: whose each reply is, when it was sent, and which of its lines are
//! orders. It changes nothing, and what it cannot tell for certain it gives as a doubt.

mod body;
mod chat;
mod courtesies;
mod grammar;
mod headers;
mod limits;
mod mail;
mod pasted;
mod quoting;
mod settling;
mod when;
mod wrapping;
mod writers;

pub use body::{Body, Line};
use galloper_view::{Refusal, SeatId, Verb, View, refuse};
use jiff::{Timestamp, ZonedDateTime};
pub use limits::check_size;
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

impl Reader<'_> {
    /// Reads a saved mail, a mailbox, or text that has been pasted from mail or chat.
    pub fn read(&self, bytes: &[u8]) -> Result<Vec<Reply>, Refusal> {
        if let Some(replies) = self.read_mails(bytes)? {
            return Ok(replies);
        }
        limits::check_length(bytes.len())?;
        let decoded = galloper_scenario::text::decode(bytes);
        if decoded.text.contains('\0') {
            refuse!("That is neither a mail nor text. Save the mail as a .eml file, or paste its words.");
        }
        let mut replies = match self.read_mails(decoded.text.trim_start().as_bytes())? {
            Some(replies) => replies,
            None => limits::check_paste(&decoded.text).map(|()| self.read_pasted(&decoded.text))?,
        };
        replies.iter_mut().take(1).for_each(|reply| reply.note = decoded.note());
        Ok(replies)
    }
}

/// The start of a line, in quotation marks.
pub fn excerpt(line: &str) -> String {
    const SHOWN: usize = 80;
    let start: String = line.chars().take(SHOWN).collect();
    format!("\"{start}{}\"", if start.len() < line.len() { "…" } else { "" })
}
