//! What a commander sees after the umpire has gone back.

use galloper_view::Kind;
use maud::{Markup, html};

use super::SeatPapers;
use crate::Visit;
use crate::parts::forms;

impl SeatPapers<'_> {
    /// It stays until he has had a result that stands, and nothing of his is waiting to be given again.
    pub(super) fn has_gone_back(&self) -> bool {
        let last_result = self.inbox.iter().rfind(|item| item.dispatch.kind == Kind::Result);
        last_result.is_some_and(|item| item.withdrawn) || !self.affairs.kept.is_empty()
    }

    pub(super) fn gone_back(&self, visit: &Visit) -> Markup {
        let kept = &self.affairs.kept;
        html! {
            @if self.has_gone_back() {
                section.card #gone-back {
                    h2 { "The umpire has gone back" }
                    p { "What you were told since then is withdrawn. " a href="?open=news" { "Read his reason" } "." }
                    @if !kept.is_empty() {
                        (forms::folded("kept", format!("Waiting to be given again: {}", kept.len()), &forms::form(visit, "kept", |_| html! {
                            ol.given { @for (turn, words) in kept { li {
                                span { (turn) ": " (words) }
                                @if self.desk.is_none() { button.small name="kept" value=(words) aria-label={ "Withdraw: " (words) } { "Withdraw" } }
                            } } }
                        })))
                    }
                }
            }
        }
    }
}
