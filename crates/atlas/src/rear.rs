//! The round counters for hospitals, depots and parties, in the colours that the rules give them.

use galloper_view::{Rear, SideId};
use maud::{Markup, html};

use crate::ink::{INK, PAPER};

pub const KEYS: [(Rear, &str); 8] = [
    (Rear::StoresDepot, "stores depot"),
    (Rear::ReplacementDepot, "replacement depot"),
    (Rear::BaseHospital, "base hospital"),
    (Rear::FieldHospital, "field hospital"),
    (Rear::WalkingWounded, "wounded"),
    (Rear::Prisoners(SideId(0)), "prisoners"),
    (Rear::Replacements, "replacements"),
    (Rear::LostGuns, "guns"),
];

/// Its face, the colour of its device, and the device.
fn look(rear: Rear) -> (&'static str, &'static str, &'static str) {
    const CROSS: &str = "M-8 0H8M0-8V8";
    const CHEVRONS: &str = "M-7 0L0-6 7 0M-7 7L0 1 7 7";
    match rear {
        Rear::StoresDepot => ("#c8372d", "#fff", "M-6-5H6V5H-6Z"),
        Rear::ReplacementDepot => ("#1d1a16", "#fff", CHEVRONS),
        Rear::BaseHospital => ("#2f6fc0", "#fff", CROSS),
        Rear::FieldHospital => ("#2e8b50", "#fff", CROSS),
        Rear::WalkingWounded | Rear::SeverelyWounded => (PAPER, "#c8372d", CROSS),
        Rear::Prisoners(_) | Rear::PrisonCamp(_) => (PAPER, INK, "M-6-7V7M0-7V7M6-7V7"),
        Rear::Returning | Rear::Replacements => (PAPER, INK, CHEVRONS),
        Rear::LostGuns | Rear::IssuedGuns => (PAPER, INK, "M-8 2L8-4M-2 4h.1"),
    }
}

pub fn looks_like(a: Rear, b: Rear) -> bool {
    look(a) == look(b)
}

/// About the origin, with a rim of its side's colour.
pub fn counter(colour: &str, rear: Rear) -> Markup {
    let (face, ink, device) = look(rear);
    html! {
        circle.chit r="20" fill=(colour) stroke=(INK) stroke-width="1.2" {}
        circle r="14.5" fill=(face) stroke="#fff" stroke-width="2" {}
        path d=(device) fill="none" stroke=(ink) stroke-width="3.5" stroke-linecap="round" stroke-linejoin="round" {}
    }
}
