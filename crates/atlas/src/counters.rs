//! Forces, as counters with the usual wargame symbols.

use std::collections::BTreeMap;

use galloper_view::{PlaceId, Posture, Sighting, Strength, Symbol, Theatre};
use maud::{Markup, html};

use crate::geometry::{Spot, path, spot};
use crate::ink::{self, INK, PAPER};
use crate::layout::Layout;
use crate::places::emblem;
use crate::sheet::Sheet;

const SIZE: Spot = spot(48.0, 44.0);
const CAPTION: f32 = 13.0;

/// The arm that most of a force belongs to.
fn main_arm(theatre: &Theatre, force: &Sighting) -> Symbol {
    let mut arms = BTreeMap::<Symbol, Strength>::new();
    force.units.iter().for_each(|unit| *arms.entry(theatre.unit_type(unit.kind).symbol).or_default() += unit.strength);
    arms.into_iter().rev().max_by_key(|&(_, strength)| strength).map(|(arm, _)| arm).unwrap_or_default()
}

/// A counter about the origin.
pub fn counter(colour: &str, arm: Symbol, figure: &str) -> Markup {
    html! {
        rect x="-22" y="-19" width="48" height="44" rx="4" fill-opacity=".28" {}
        rect.chit x="-24" y="-22" width="48" height="44" rx="4" fill=(colour) stroke=(INK) stroke-width="1.2" {}
        g fill="none" stroke=(INK) stroke-width="1.4" {
            rect x="-15" y="-17" width="30" height="19" fill=(PAPER) {}
            @match arm {
                Symbol::Infantry => path d="M-15-17L15 2M15-17L-15 2" {},
                Symbol::Cavalry => path d="M15-17L-15 2" {},
                Symbol::Artillery => circle cy="-7.5" r="3.5" fill=(INK) {},
                Symbol::Armour => rect x="-9" y="-12" width="18" height="9" rx="4.5" {},
            }
        }
        text y="17.5" font-size=(if figure.len() > 4 { 11 } else { 15 }) font-weight="bold" text-anchor="middle" fill="#fff" { (figure) }
    }
}

pub fn siege_lines(centre: Spot, colour: &str) -> Markup {
    html! {
        g fill="none" stroke=(colour) {
            circle cx=(centre.x) cy=(centre.y) r="27" stroke-width="2" {}
            circle cx=(centre.x) cy=(centre.y) r="24" stroke-width="6" stroke-dasharray="2.4 7" {}
        }
    }
}

pub fn crossed_swords(centre: Spot) -> Markup {
    html! {
        g transform={ "translate(" (centre) ")" } stroke="#8c1d18" stroke-linecap="round" {
            circle r="17" fill=(PAPER) stroke-width="2" {}
            path d="M-9 9L10-10M9 9L-10-10M-9 2L-2 9M9 2L2 9" stroke-width="2.6" {}
        }
    }
}

fn force(sheet: &Sheet, layout: &mut Layout, force: &Sighting, place: PlaceId) -> Markup {
    let (theatre, colour, at) = (sheet.view.theatre, sheet.colour(force.side), sheet.at(place));
    let room = layout.beside(at, spot(ink::width(&force.name, CAPTION).max(SIZE.x + 10.0), SIZE.y + CAPTION + 8.0));
    let centre = room.centre() - spot(0.0, CAPTION / 2.0);
    let is_own = sheet.view.seat == Some(force.seat);
    html! {
        @if let Posture::Besieging { .. } = force.posture { (siege_lines(at, colour)) }
        path d=(path(&[at + (centre - at).unit() * 12.0, centre])) stroke=(INK) stroke-width="1.4" {}
        g.force.own[is_own] data-force=(force.name) data-at=(theatre.place_name(place)) transform={ "translate(" (centre) ")" } {
            (counter(colour, main_arm(theatre, force), &force.strength().rounded_up().to_string()))
            circle cx="23" cy="-21" r="8.5" fill=(PAPER) stroke=(INK) stroke-width=".8" {}
            (emblem(theatre, force.side, spot(23.0, -21.0), 4.8))
            g font-style="italic" { (ink::haloed(&force.name, spot(0.0, SIZE.y / 2.0 + CAPTION * 0.85), CAPTION)) }
        }
    }
}

pub fn draw(sheet: &Sheet, layout: &mut Layout) -> Markup {
    html! {
        @for (_, sighting) in sheet.view.forces() {
            @if let Some(place) = sighting.at { (force(sheet, layout, sighting, place)) }
        }
        @for battle in &sheet.view.knowledge.battles { (crossed_swords(sheet.at(battle.place))) }
    }
}
