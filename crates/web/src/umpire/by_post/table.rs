//! The table in which replies are shown back, for the umpire to correct and confirm. Nothing is stored until then, so
//! each reply travels in the form.

use galloper_club::replies::Reply;
use galloper_club::{Campaign, Certainty, ReadReply};
use galloper_view::{Refusal, SeatId, prose};
use maud::{Markup, html};

use crate::Visit;
use crate::parts::forms;

/// A row as the umpire has sent it back.
pub struct Entry {
    pub reply: Reply,
    /// That of the reading which he was shown, if it could be taken.
    pub seal: String,
    pub is_ticked: bool,
}

pub fn entries(campaign: &Campaign, visit: &Visit) -> Result<Vec<Entry>, Refusal> {
    let entry = |(index, sent): (usize, &str)| {
        let field = |name: &str| visit.field(&format!("{name}{index}"));
        let mut reply: Reply = serde_json::from_str(sent)
            .map_err(|_| Refusal("That table cannot be read; paste the replies again.".into()))?;
        let seat = campaign.seat_numbered(field("seat")).ok();
        // He has said whose it is.
        reply.doubt.take_if(|_| seat != reply.seat);
        (reply.seat, reply.text) = (seat, field("words").replace("\r\n", "\n"));
        Ok(Entry { reply, seal: field("seal").into(), is_ticked: !field("take").is_empty() })
    };
    visit.all("reply").enumerate().map(entry).collect()
}

fn order(words: &str) -> Markup {
    html! { li { @match words.split_once(": ") { Some((head, letter)) => { (head) ":" blockquote { (letter) } }, None => (words) } } }
}

fn correction(campaign: &Campaign, index: usize, reply: &Reply) -> Markup {
    let mut seats: Vec<SeatId> = campaign.correspondents().collect();
    seats.extend(reply.seat.filter(|seat| !seats.contains(seat)));
    html! {
        label { "Whose it is" select name={ "seat" (index) } {
            option value="" { "Nobody's" }
            @for seat in seats { option value=(seat.0) selected[reply.seat == Some(seat)] { (campaign.seat_name(seat)) } }
        } }
        label { "Its words, a line for each order" textarea name={ "words" (index) } rows=(reply.text.lines().count().clamp(2, 10) + 1) { (reply.text) } }
    }
}

fn row(campaign: &Campaign, index: usize, row: &ReadReply, is_ticked: bool) -> Markup {
    let (reply, theatre) = (&row.reply, campaign.game.theatre());
    let rest = serde_json::to_string(&Reply { text: String::new(), ..reply.clone() }).unwrap_or_default();
    let passed_over = prose::and(row.unread());
    let is_amiss = matches!(row.certainty, Certainty::InDoubt | Certainty::Refused);
    html! {
        li {
            (forms::hidden("reply", rest))
            div.row {
                strong { @if let Some(seat) = reply.seat { (galloper_atlas::badge(theatre, theatre.seat(seat).side)) } (campaign.writer(reply)) }
                span.tag.good[row.certainty == Certainty::Certain].house[is_amiss] { (row.certainty.words()) }
            }
            @if let Some(mark) = campaign.postmark(reply) { p.hint { "Sent " (mark) "." } }
            @if !row.orders.is_empty() { ul { @for words in &row.orders { (order(words)) } } }
            @for caution in &row.cautions { p.hint { (caution) } }
            @if !passed_over.is_empty() && (reply.seat.is_some() || !is_amiss) { p.hint { "Passed over: " (passed_over) } }
            @if let Some(note) = &reply.note { p.hint { (note) } }
            @if reply.seat.is_none() && is_amiss { p.refusal { "Nothing tells whose this is. Choose its seat." } }
            @else { @for reason in &row.reasons { p.refusal[is_amiss].hint[!is_amiss] { (reason) } } }
            @if row.can_be_taken() {
                (forms::hidden(&format!("seal{index}"), &row.seal))
                label.tick { input type="checkbox" name={ "take" (index) } checked[is_ticked]; @if is_amiss { "It is right as shown, so take it" } @else { "Take it" } }
            }
            details data-fold={ "reply/" (index) } open[row.certainty == Certainty::Refused] { summary { "Correct it" } (correction(campaign, index, reply)) }
        }
    }
}

/// Each row comes with whether it is ticked.
pub fn table(campaign: &Campaign, rows: &[(ReadReply, bool)]) -> Markup {
    let page = campaign.desk() + "/post";
    html! {
        h2 { "Is this what they wrote?" }
        p.hint { "None of these has been taken yet. Any that you correct is shown to you again first." }
        // It has no draft in the browser, which would be put back into the rows of some other table.
        form method="post" action=(page) {
            (forms::hidden("form", "table"))
            ol.replies { @for (index, (own, is_ticked)) in rows.iter().enumerate() { (row(campaign, index, own, *is_ticked)) } }
            div.buttons {
                @if rows.iter().any(|(row, _)| row.can_be_taken()) { button.primary name="do" value="take" { "Take the ticked replies" } }
                button name="do" value="read" { "Read them again" }
                a.button href=(page) { "Leave them" }
            }
        }
    }
}
