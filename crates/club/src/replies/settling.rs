//! Once a paste has been cut up: which parts are replies, and which cuts are in doubt.

use jiff::SignedDuration;

use super::pasted::{Head, Part, Place};
use super::{Reader, Reply, Source, courtesies, excerpt};

/// A message that comes this soon after a letter may be the rest of it.
const AFTERTHOUGHT: SignedDuration = SignedDuration::from_mins(10);

/// Replies with no heads are told apart by what they quote, and some people write above that and some below. If the
/// orders and the quotations do not pair off, any orders between two quotations could be either's.
fn doubt_the_unpaired(run: &mut [Part]) {
    let is_unpaired = |part: &Part| if part.has_orders { part.place.is_none() } else { !part.clues.forms.is_empty() };
    if !run.iter().any(is_unpaired) {
        return;
    }
    let last = run.len() - 1;
    for (index, part) in run.iter_mut().enumerate() {
        if matches!(
            (part.place, index > 0, index < last),
            (Some(Place::Above), true, _) | (Some(Place::Below), _, true)
        ) {
            part.reply.doubt = Some("It stands between two quotations, and may answer either.".into());
        }
    }
}

impl Reader<'_> {
    pub(super) fn settle(&self, mut parts: Vec<Part>) -> Vec<Reply> {
        parts.chunk_by_mut(|_, next| next.head == Head::Nothing).for_each(doubt_the_unpaired);
        let (mut replies, mut follows_a_letter) = (Vec::<Reply>::new(), false);
        for Part { mut reply, head, mut clues, lines, has_orders, ends_in_a_letter, .. } in parts {
            reply.text = lines.join("\n").trim().into();
            if reply.source == Source::Chat && clues.senders.is_empty() && !has_orders {
                // It is the umpire, handing out the forms.
                clues.forms.clear();
            }
            self.attribute(&mut reply, &clues);
            let is_nobodys = reply.seat.is_none() && matches!(head, Head::Break | Head::Nothing);
            let is_blank = reply.text.is_empty() && (is_nobodys || reply.source == Source::Chat);
            let goes_on = follows_a_letter && replies.last().is_some_and(|last| self.may_go_on(last, &reply));
            follows_a_letter = ends_in_a_letter || (follows_a_letter && is_blank) || (goes_on && !has_orders);
            match replies.last_mut() {
                _ if is_blank => {}
                Some(last) if is_nobodys && !has_orders && self.is_a_signature(last, &reply) => {
                    last.left_out.extend(reply.text.lines().filter(|line| !line.is_empty()).map(excerpt))
                }
                Some(last) if goes_on && !has_orders => last.text += &format!("\n{}", reply.text),
                Some(last) if goes_on => {
                    last.doubt = Some("His next message may begin with the rest of this letter.".into());
                    replies.push(reply);
                }
                _ => replies.push(reply),
            }
        }
        replies
    }

    /// Whether what follows a reply has nothing in it that was meant for an order, or for the end of a letter.
    fn is_a_signature(&self, last: &Reply, rest: &Reply) -> bool {
        let is_empty = last.seat.is_none_or(|seat| self.body(seat, rest).orders.is_empty());
        (is_empty || rest.text.starts_with("--")) && !rest.text.lines().any(courtesies::is_postscript)
    }

    /// Whether a message in a chat may carry on the one before it.
    fn may_go_on(&self, last: &Reply, next: &Reply) -> bool {
        let is_a_chat = last.source == Source::Chat && next.source == Source::Chat;
        let Some(seat) = last.seat.filter(|_| is_a_chat && last.seat == next.seat) else { return false };
        let first = next.text.lines().next().unwrap_or_default();
        last.sent.zip(next.sent).is_none_or(|(one, other)| other.duration_since(one) <= AFTERTHOUGHT)
            && self.kind(seat, first).is_none()
            && !courtesies::is_farewell(first)
    }
}
