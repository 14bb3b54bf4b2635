//! The round counters for the establishments and parties behind the front.

use galloper_view::{Emblem, Look};
use maud::{Markup, html};

use crate::ink::{INK, PAPER};

/// About the origin, with a rim of its side's colour.
pub fn counter(colour: &str, Look { emblem, colours: [face, ink], .. }: Look) -> Markup {
    let device = match emblem {
        Emblem::Crate => "M-6-5H6V5H-6Z",
        Emblem::Chevrons => "M-7 0L0-6 7 0M-7 7L0 1 7 7",
        Emblem::Cross => "M-8 0H8M0-8V8",
        Emblem::Bars => "M-6-7V7M0-7V7M6-7V7",
        Emblem::Gun => "M-8 2L8-4M-2 4h.1",
    };
    html! {
        circle.chit r="20" fill=(colour) stroke=(INK) stroke-width="1.2" {}
        circle r="14.5" fill=(face.unwrap_or(PAPER)) stroke="#fff" stroke-width="2" {}
        path d=(device) fill="none" stroke=(ink.unwrap_or(INK)) stroke-width="3.5" stroke-linecap="round" stroke-linejoin="round" {}
    }
}
