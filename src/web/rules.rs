//! The rules in force, with this campaign's numbers.

use axum::response::Response;
use maud::html;

use super::Visit;
use super::parts::page::Frame;
use crate::error::Result;
use crate::service::Campaign;
use crate::store::Door;
use crate::wording;

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (rules, theatre) = (campaign.game.rules(), campaign.game.theatre());
    let back = visit.path.trim_end_matches("/rules").to_owned();
    let frame = match campaign.door {
        Door::Umpire => Frame::umpire(campaign, "The rules"),
        door => {
            let rules = ("Rules", visit.path.clone());
            let nav = if door == Door::Gazette {
                vec![rules, ("Gazette", back)]
            } else {
                super::commander::nav(campaign.game.rules(), &back)
            };
            Frame { nav, ..Frame::titled(&campaign.record.name, "The rules") }
        }
    };
    let body = html! {
        div.sheet {
            section.card {
                h2 { (rules.title) }
                p { (theatre.about) }
                p { (wording::outline(theatre)) ". Battles are fought with " (rules.tabletop) "." }
                p.hint { (rules.credit) " A " span.tag { "ruling" } " is what Galloper decides where the author is silent. The umpire can overrule either." }
                p.hint { (wording::dice(&campaign.record)) }
            }
            @for section in rules.clauses.chunk_by(|a, b| a.section == b.section) {
                section.card {
                    h2 { (section[0].section) }
                    @for clause in section {
                        div.rule id=(clause.id) {
                            span.clause { (clause.id) }
                            div {
                                @if !clause.text.is_empty() { p { (clause.text) } }
                                @if !clause.ruling.is_empty() { p { span.tag { "ruling" } " " (clause.ruling) } }
                            }
                        }
                    }
                }
            }
        }
    };
    Ok(frame.respond(visit, &body))
}
