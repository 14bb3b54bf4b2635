//! The words of the table in which replies by post are shown back.

use crate::replies::{Reply, excerpt};
use crate::service::{Campaign, Row, Verdict};

/// Its seat, or else its sender.
pub fn writer<'a>(campaign: &'a Campaign, reply: &'a Reply) -> &'a str {
    let sender = if reply.from.is_empty() { "An unknown writer" } else { &reply.from };
    reply.seat.map_or(sender, |seat| campaign.seat_name(seat))
}

/// When it was sent and by whom, so far as it says.
pub fn postmark(campaign: &Campaign, reply: &Reply) -> Option<String> {
    let adds_something = !reply.from.is_empty() && !writer(campaign, reply).ends_with(&reply.from);
    let from = adds_something.then(|| format!("by {}", reply.from));
    let parts: Vec<String> =
        reply.sent.map(|time| format!("on {}", campaign.in_words(time))).into_iter().chain(from).collect();
    (!parts.is_empty()).then(|| parts.join(" "))
}

/// As one sentence.
pub fn orders_of(row: &Row) -> String {
    let words = row.orders.join("; ");
    if words.ends_with(['.', '!', '?']) { words } else { words + "." }
}

pub fn passed_over(row: &Row) -> impl Iterator<Item = String> {
    row.passed_over.iter().map(|line| excerpt(line)).chain(row.reply.left_out.iter().cloned())
}

pub fn standing_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Certain => "ready to take",
        Verdict::InDoubt => "in doubt",
        Verdict::Refused => "cannot be taken",
        Verdict::PassedOver => "passed over",
    }
}
