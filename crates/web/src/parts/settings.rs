//! The form for any table of settings, and links with their QR codes.

use galloper_club::computer::Level;
use galloper_club::settings::{Arrangements, Control, Settings};
use galloper_staff::Temperament;
use galloper_view::prose;
use maud::{Markup, PreEscaped, html};
use qrcode::QrCode;

use crate::Visit;

/// The controls for the fields with these keys. `draft` has what was typed, if the form has been refused.
pub fn controls<T: Settings>(settings: &T, keys: &[&str], draft: &Visit) -> Markup {
    html! {
        (super::forms::hidden("keys", keys.join(" ")))
        @for field in keys.iter().filter_map(|key| T::FIELDS.iter().find(|field| field.key == *key)) {
            @let value = if draft.refusal.is_some() { draft.field(field.key).into() } else { (field.get)(settings) };
            @let hint = format!("hint-{}", field.key);
            div.setting {
                @match field.control {
                    Control::Tick => label.tick { input type="checkbox" name=(field.key) value="yes" checked[value == "yes"] aria-describedby=(hint); (field.label) },
                    Control::Lines => label { (field.label) textarea name=(field.key) rows="3" aria-describedby=(hint) { (value) } },
                    Control::Temperament => (temperament(field.label, &value)),
                    Control::Level => (level(field.label, Level::named(&value).unwrap_or_default())),
                    Control::Wait => (war_goes_on(&value)),
                    Control::Secret => label { (field.label) input type="password" name=(field.key) autocomplete="new-password" placeholder=[(!value.is_empty()).then_some("Kept as it is")] aria-describedby=(hint); },
                    control => label { (field.label) input name=(field.key) value=(value) data-zone[control == Control::Zone] autocomplete="off" aria-describedby=(hint); },
                }
                @if field.control != Control::Wait { p.hint id=(hint) { (field.hint) } }
            }
        }
    }
}

pub fn temperament(label: &str, chosen: &str) -> Markup {
    let chosen = Temperament::named(chosen).unwrap_or_default();
    html! { label { (label) select name="temperament" { @for it in Temperament::ALL { option selected[it == chosen] { (it.word()) } } } } }
}

pub fn level(label: &str, chosen: Level) -> Markup {
    html! { label { (label) select name="level" { @for it in Level::ALL { option value=(it.word()) selected[it == chosen] { (it.word()) ": " (it.meaning()) } } } } }
}

/// What a form of [`controls`] asks for. A tick that is off is not sent, and a secret that is left empty is kept.
pub fn changes<T: Settings>(visit: &Visit) -> Vec<(String, String)> {
    let sent = T::FIELDS.iter().filter(|field| visit.field("keys").split(' ').any(|key| key == field.key));
    sent.filter(|field| field.control != Control::Secret || visit.filled(field.key).is_some())
        .map(|field| (field.key.into(), visit.field(field.key).into()))
        .collect()
}

/// A link to be copied or opened.
pub fn link(label: &str, origin: &str, path: &str) -> Markup {
    html! {
        div.link {
            input readonly value={ (origin) (path) } aria-label={ "The link for " (label) };
            button type="button" data-copy hidden { "Copy" }
            a.button href=(path) target="_blank" aria-label={ "Open the link for " (label) } { "Open" }
        }
    }
}

pub fn qr_picture(link: &str) -> Markup {
    let svg = QrCode::new(link).map(|code| code.render::<qrcode::render::svg::Color>().build()).unwrap_or_default();
    PreEscaped(svg.find("<svg").map_or("", |start| &svg[start..]).into())
}

pub fn qr_code(label: &str, link: &str) -> Markup {
    html! { div.qr role="img" aria-label={ "A QR code of the link for " (label) } { (qr_picture(link)) } }
}

/// Whether links that begin so work only on this computer.
pub fn is_local(origin: &str) -> bool {
    ["//127.", "//localhost", "//[::1]"].iter().any(|host| origin.contains(host))
}

/// The question of whether the war goes on around a waiting battle. With nothing `chosen`, the umpire has not said.
pub fn war_goes_on(chosen: &str) -> Markup {
    let usual = Arrangements::USUAL_WAIT.0;
    let mut counts = Vec::from_iter((0..=4).chain(chosen.parse::<u8>().ok()));
    counts.sort_unstable();
    counts.dedup();
    html! {
        label { "While a battle waits for its table"
            select name="war-goes-on" aria-describedby="hint-war-goes-on" {
                @if chosen.is_empty() { option value="" { "The map waits, unless I set a deadline: then " (usual) " turns go on" } }
                @for turns in counts {
                    option value=(turns) selected[chosen == turns.to_string()] {
                        @if turns == 0 { "The whole map waits for it, as in the book" } @else { "The war goes on for " (prose::count(turns, "turn", "turns")) }
                    }
                }
            }
        }
        p.hint #hint-war-goes-on {
            "Finding a table can take weeks. If the war goes on, the forces in the battle stay where they are and everyone else plays on. "
            "After that many turns, or deadlines if you set one, the map waits for the result."
        }
    }
}
