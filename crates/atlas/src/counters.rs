//! Forces, as counters with the usual wargame symbols. Old news is faded, and says when and how it came.

use std::collections::BTreeMap;

use galloper_view::{Contact, Figure, ForceKind, PlaceId, SideId, Sighting, Sign, Strength, Symbol, Theatre, prose};
use maud::{Markup, html};

use crate::geometry::{Rect, Spot, spot};
use crate::ink::{INK, PAPER, SEPIA, WATER_LINE};
use crate::layout::Layout;
use crate::pen::{Tenths, path};
use crate::piece::Piece;
use crate::piles;
use crate::places::emblem;
use crate::sheet::Sheet;

const SIZE: Spot = spot(48.0, 44.0);

const LONGEST_NOTE: usize = 26;

/// What stands in a counter's box.
#[derive(Clone, Copy)]
pub enum Device {
    Arm(Symbol),
    /// A boat that is on the sea.
    Ship,
    Unknown,
}

/// The arm that most of a force belongs to, as far as is known.
fn device(theatre: &Theatre, force: &Sighting) -> Device {
    let mut arms = BTreeMap::<Symbol, Strength>::new();
    force.units.iter().for_each(|unit| *arms.entry(theatre.unit_type(unit.kind).symbol).or_default() += unit.strength);
    let main = arms.into_iter().rev().max_by_key(|&(_, strength)| strength).map(|(arm, _)| arm);
    match main.unwrap_or(if force.kind == ForceKind::Boats { Symbol::Boat } else { Symbol::Infantry }) {
        Symbol::Boat if force.at.is_some_and(|at| !theatre.map.is_landing(at)) => Device::Ship,
        arm => Device::Arm(arm),
    }
}

/// A stack is captioned with what is in it, such as "2 HI 1 MC", and a counter in the rear is told by its look alone.
fn caption<'a>(theatre: &Theatre, force: &'a Sighting) -> std::borrow::Cow<'a, str> {
    let initials =
        |name: &str| name.split(' ').filter_map(|word| word.chars().next()).collect::<String>().to_uppercase();
    let kinds = theatre.type_ids().filter(|&kind| force.count(kind) > 0);
    let counts = kinds.map(|kind| format!("{}{}", force.count(kind), initials(&theatre.unit_type(kind).name)));
    match force.kind {
        ForceKind::Stack => {
            counts.collect::<Vec<_>>().chunks(2).map(|pair| pair.join(" ")).collect::<Vec<_>>().join("\n").into()
        }
        ForceKind::Rear(_) => "".into(),
        _ => (&*force.name).into(),
    }
}

/// A counter about the origin.
pub fn counter(colour: &str, device: Device, figure: &str) -> Markup {
    html! {
        rect x="-22" y="-19" width="48" height="44" rx="4" fill-opacity=".28" {}
        rect.chit x="-24" y="-22" width="48" height="44" rx="4" fill=(colour) stroke=(INK) stroke-width="1.2" {}
        g fill="none" stroke=(INK) stroke-width="1.4" {
            rect x="-15" y="-17" width="30" height="19" fill=(PAPER) {}
            @match device {
                Device::Arm(Symbol::Infantry) => path d="M-15-17L15 2M15-17L-15 2" {},
                Device::Arm(Symbol::Cavalry) => path d="M15-17L-15 2" {},
                Device::Arm(Symbol::Artillery) => circle cy="-7.5" r="3.5" fill=(INK) {},
                Device::Arm(Symbol::Armour) => rect x="-9" y="-12" width="18" height="9" rx="4.5" {},
                Device::Arm(Symbol::Engineers) => path d="M-8-3V-11H8V-3M0-11V-3" {},
                Device::Arm(Symbol::Supply) => path d="M-15-4H15" {},
                Device::Arm(Symbol::Boat) => path d="M-11-5H11L8-1H-8ZM-6-5V-8H5V-5M-2-8V-14M2-8V-14" fill=(INK) {},
                Device::Ship => path d="M-11-3H11L7 1H-8ZM0-3V-15M1-14Q8-9 7-5H1ZM-1-12L-8-5H-1Z" fill=(INK) stroke-width="1" {},
                Device::Unknown => text y="-2" font-size="16" font-weight="bold" text-anchor="middle" fill=(INK) stroke="none" { "?" },
            }
        }
        text y="17.5" font-size=(if figure.len() > 3 { 13 } else { 15 }) font-weight="bold" text-anchor="middle" fill="#fff" { (figure) }
    }
}

/// A general's pennant about the origin.
pub fn pennant(colour: &str) -> Markup {
    html! {
        rect x="-18" y="-16" width="38" height="36" fill-opacity="0" {}
        path d="M-15 20V-16" stroke=(INK) stroke-width="2" {}
        path.chit d="M-15-15H21L12-4 21 7H-15Z" fill=(colour) stroke=(INK) stroke-width="1.2" stroke-linejoin="round" {}
        path d="M-2-10L0-6H4L1-3 2 1-2-1-6 1-5-3-8-6H-4Z" fill="#fff" {}
    }
}

pub fn siege_lines(centre: Spot, colour: &str) -> Markup {
    html! {
        g fill="none" stroke=(colour) {
            circle cx=(Tenths(centre.x)) cy=(Tenths(centre.y)) r="22" stroke-width="2" {}
            circle cx=(Tenths(centre.x)) cy=(Tenths(centre.y)) r="19" stroke-width="6" stroke-dasharray="2.2 6" {}
        }
    }
}

pub fn crossed_swords(centre: Spot) -> Markup {
    html! {
        g.swords transform={ "translate(" (centre) ")" } stroke="#8c1d18" stroke-linecap="round" {
            circle r="17" fill=(PAPER) stroke-width="2" {}
            path d="M-9 9L10-10M9 9L-10-10M-9 2L-2 9M9 2L2 9" stroke-width="2.6" {}
        }
    }
}

pub fn small_swords(centre: Spot) -> Markup {
    html! { g transform={ "translate(" (centre) ")scale(.8)" } { (crossed_swords(Spot::default())) } }
}

/// Each mark stands beside its place, so as not to hide who holds it.
pub fn battlefields(sheet: &Sheet, layout: &mut Layout, fought: &[PlaceId]) -> Markup {
    html! { @for at in fought.iter().map(|&place| sheet.at(place)) {
        @let centre = layout.clear_of(at, 17.0, spot(28.0, 28.0)).centre();
        path d=(path(&[at + (centre - at).unit() * 10.0, centre])) stroke="#8c1d18" stroke-width="2" {}
        (small_swords(centre))
    } }
}

fn badged(theatre: &Theatre, side: SideId, device: Device, figure: &str) -> Markup {
    html! {
        (counter(&theatre.side(side).colour, device, figure))
        circle cx="23" cy="-21" r="8.5" fill=(PAPER) stroke=(INK) stroke-width=".8" {}
        (emblem(theatre, side, spot(23.0, -21.0), 4.8))
    }
}

fn force<'a>(sheet: &Sheet, force: &'a Sighting) -> Option<Piece<'a>> {
    let (view, theatre) = (sheet.view, sheet.view.theatre);
    let counted = if force.units.is_empty() {
        force.strength
    } else {
        theatre.counted(&force.units).map(|unit| unit.strength).sum()
    };
    // On a grid there would soon be a litter of them.
    let position = force.position().filter(|_| sheet.grid().is_none() || !view.has_left(force))?;
    let (art, height) = match force.kind {
        ForceKind::General => (pennant(sheet.colour(force.side)), 34.0),
        ForceKind::Rear(rear) => (crate::rear::counter(sheet.colour(force.side), rear.sort.look), 40.0),
        ForceKind::Stack if theatre.counted(&force.units).next().is_none() => (pennant(sheet.colour(force.side)), 34.0),
        _ if force.size().is_none() => {
            let number = force.name.split(' ').next().filter(|word| word.starts_with(|it: char| it.is_ascii_digit()));
            let device = if force.kind == ForceKind::Boats { device(theatre, force) } else { Device::Unknown };
            (badged(theatre, force.side, device, number.unwrap_or_default()), SIZE.y)
        }
        _ => (badged(theatre, force.side, device(theatre, force), &counted.rounded_up().to_string()), SIZE.y),
    };
    // At sea the ships are on top of the troops in them.
    let uppermost = if theatre.map.is_open_sea(position.nearest()) { ForceKind::Boats } else { ForceKind::Troops };
    let gone = view.has_left(force).then(|| "since gone".into());
    let provenance = (!view.is_in_sight(force))
        .then(|| prose::provenance(theatre, force.seen, &force.source).into_iter().chain(gone).collect());
    Some(Piece {
        at: position.nearest(),
        on_the_road: force.part_way.map(|_| sheet.spot(position)),
        art,
        height,
        name: caption(theatre, force),
        provenance,
        force: Some(&force.name),
        is_own: view.seat == Some(force.seat) || (force.kind == ForceKind::Stack && view.side() == Some(force.side)),
        side: Some(force.side),
        rank: (force.kind == uppermost, counted),
    })
}

fn contact<'a>(theatre: &Theatre, contact: &Contact) -> Piece<'a> {
    let figure = contact.size.map(|size| format!("{}?", size.rounded_up())).unwrap_or_default();
    let provenance = Some(prose::provenance(theatre, contact.seen, &contact.source).into());
    let art = badged(theatre, contact.side, Device::Unknown, &figure);
    Piece { at: contact.at, side: Some(contact.side), art, height: SIZE.y, provenance, ..Piece::default() }
}

/// A sign about the origin, and its height.
pub fn figure(figure: Figure, colour: &str) -> (Markup, f32) {
    let art = html! {
        @match figure {
            Figure::Envelope => path d="M-9-6H9V6H-9ZM-9-6L0 1 9-6" fill="#fff" stroke=(colour) stroke-width="1.8" stroke-linejoin="round" {},
            Figure::Tack => { path d="M0 0L-4 9" stroke=(INK) stroke-width="1.4" {} circle r="5" fill="#e9b949" stroke=(INK) {} },
            Figure::Query => {
                rect x="-20" y="-18" width="40" height="36" rx="4" fill=(PAPER) fill-opacity=".6" stroke=(colour) stroke-width="2" stroke-dasharray="5 3" {}
                text y="8" font-size="22" text-anchor="middle" fill=(colour) { "?" }
            },
            Figure::Swords => (crossed_swords(Spot::default())),
            Figure::Anchor => g fill="none" stroke-linecap="round" {
                circle r="10.5" fill=(PAPER) stroke=(WATER_LINE) {}
                path d="M0-4V7M-4-2H4M-6.5 2Q-5 7 0 7T6.5 2M0-4a1.8 1.8 0 1 1 .1 0" stroke="#274b59" stroke-width="1.7" {}
            },
            Figure::Cordon => g fill="none" {
                circle r="25" stroke=(PAPER) stroke-width="7" stroke-opacity=".75" {}
                circle r="25" stroke=(colour) stroke-width="4.5" stroke-dasharray="9 4.1" {}
            },
        }
    };
    (art, if matches!(figure, Figure::Envelope | Figure::Tack) { 14.0 } else { 36.0 })
}

fn sign<'a>(sheet: &Sheet, sign: &Sign) -> Piece<'a> {
    let letters = sign.caption.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let mut words: String = letters.take(LONGEST_NOTE).collect();
    words.extend((sign.caption.chars().count() > LONGEST_NOTE).then_some('…'));
    let (art, height) = figure(sign.figure, sign.side.map_or(SEPIA, |side| sheet.colour(side)));
    Piece { at: sign.at, art, height, name: words.into(), ..Piece::default() }
}

/// The signs that mark a place itself, and do not stand there as pieces. An anchor is on the side toward the water.
pub fn place_marks(sheet: &Sheet, layout: &mut Layout) -> Markup {
    html! { @for sign in sheet.shown.signs.iter().filter(|it| matches!(it.figure, Figure::Anchor | Figure::Cordon)) {
        @let (map, centre) = (&sheet.view.theatre.map, sheet.at(sign.at));
        @let seaward = map.by_water(sign.at).fold(spot(0.0, 0.01), |sum, to| sum + (sheet.at(to) - centre).unit()).unit();
        @let at = centre + seaward * if sign.figure == Figure::Anchor { 27.0 } else { 0.0 };
        @let () = layout.claim(Rect::about(at, spot(20.0, 20.0)));
        g transform={ "translate(" (at) ")" } pointer-events="none" {
            (figure(sign.figure, sign.side.map_or(SEPIA, |side| sheet.colour(side))).0)
        }
    } }
}

pub fn pieces<'a>(sheet: &Sheet<'a>) -> Vec<Piece<'a>> {
    let forces = sheet.view.forces().filter_map(|(_, sighting)| force(sheet, sighting));
    let contacts = sheet.view.contacts().map(|it| contact(sheet.view.theatre, it));
    let signs = sheet
        .shown
        .signs
        .iter()
        .filter(|it| !matches!(it.figure, Figure::Swords | Figure::Anchor | Figure::Cordon))
        .map(|it| sign(sheet, it));
    forces.chain(contacts).chain(signs).collect()
}

/// The places that are being fought for.
pub fn fights<'s>(sheet: &'s Sheet) -> impl Iterator<Item = PlaceId> + 's {
    let signs = sheet.shown.signs.iter().filter(|it| it.figure == Figure::Swords).map(|it| it.at);
    signs.chain(sheet.view.knowledge.battles.iter().filter_map(|battle| battle.stake()))
}

pub fn draw(sheet: &Sheet, layout: &mut Layout, pieces: Vec<Piece>) -> Markup {
    let view = sheet.view;

    html! {
        @for (_, force) in view.forces().filter(|(_, force)| force.posture.is_besieging() && !view.has_left(force)) {
            @if let Some(at) = force.at { (siege_lines(sheet.at(at), sheet.colour(force.side))) }
        }
        @if sheet.grid().is_some() { (piles::draw(sheet, layout, pieces)) } @else { @for piece in &pieces { (piece.draw(sheet, layout)) } }
        @for at in fights(sheet).map(|place| sheet.at(place)) {
            (crossed_swords(if sheet.grid().is_some() { layout.beside(at, spot(36.0, 36.0)).centre() } else { at }))
        }
    }
}
