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
mod reply;
mod settling;
mod when;
mod wrapping;
mod writers;

pub use body::{Body, Line};
use galloper_view::{Refusal, refuse};
pub use limits::check_size;
pub use reply::{Correspondent, FORM_END, FORM_MARK, Reader, Reply, Source, excerpt};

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
