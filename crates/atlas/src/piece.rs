//! Anything that stands at a place, and how it is set beside one on a map of points.

use std::borrow::Cow;

use galloper_view::{PlaceId, SideId, Strength};
use maud::{Markup, html};

use crate::geometry::{Spot, spot};
use crate::ink::{self, INK, PAPER};
use crate::layout::Layout;
use crate::pen::{Tenths, path};
use crate::sheet::Sheet;

const CAPTION: f32 = 13.0;
pub const SMALL_PRINT: f32 = 11.5;
pub const FADED: &str = ".55";

#[derive(Default)]
pub struct Piece<'a> {
    pub at: PlaceId,
    /// Where it is on the sheet, if it is between two places.
    pub on_the_road: Option<Spot>,
    pub side: Option<SideId>,
    pub art: Markup,
    pub height: f32,
    pub name: Cow<'a, str>,
    /// When it was seen and how the news came, if it is not in sight.
    pub provenance: Option<Vec<String>>,
    /// The force that tapping it chooses.
    pub force: Option<&'a str>,
    pub is_own: bool,
    /// The greatest is on the top of a pile.
    pub rank: (bool, Strength),
}

impl Piece<'_> {
    /// What a page can tap and move. `fan` is how far it goes when its pile is spread out.
    pub fn group(&self, sheet: &Sheet, at: Spot, fan: Option<Spot>, inside: Markup) -> Markup {
        html! {
            g.force.own[self.is_own] data-force=[self.force] data-at=(sheet.view.theatre.place_name(self.at)) data-fan=[fan]
            transform={ "translate(" (at) ")" } { (inside) }
        }
    }

    pub fn opacity(&self) -> Option<&'static str> {
        self.provenance.is_some().then_some(FADED)
    }

    /// Beside its place, and tied to it by a line.
    pub fn draw(&self, sheet: &Sheet, layout: &mut Layout) -> Markup {
        let small_print = self.provenance.iter().flatten().map(|line| (line.as_str(), SMALL_PRINT));
        let lines: Vec<(&str, f32)> = self.name.lines().map(|line| (line, CAPTION)).chain(small_print).collect();
        let width = lines.iter().map(|&(line, size)| ink::width(line, size)).fold(self.height * 1.25, f32::max);
        let depth: f32 = lines.iter().map(|(_, size)| size + 1.5).sum();
        let (at, size) = (self.on_the_road.unwrap_or(sheet.at(self.at)), spot(width, self.height + depth + 11.0));
        let room = if self.on_the_road.is_some() { layout.by_the_road(at, size) } else { layout.beside(at, size) };
        let centre = room.centre() - spot(0.0, depth / 2.0 - 3.0);
        let below = |y: &mut f32, &(_, size): &(&str, f32)| Some(std::mem::replace(y, *y + size + 1.5) + size / 2.0);
        let baselines = lines.iter().scan(self.height / 2.0 + 4.0, below);
        let (way, clear) = ((centre - at).unit(), if self.on_the_road.is_some() { 0.0 } else { 12.0 });
        html! {
            path d=(path(&[at + way * clear, centre - way * (self.height / 2.0)])) stroke=(INK) stroke-width="1.8"
            stroke-dasharray=[self.provenance.is_some().then_some("7 3")] {}
            @if let Some(side) = self.side.filter(|_| self.on_the_road.is_some()) {
                circle.halt cx=(Tenths(at.x)) cy=(Tenths(at.y)) r="6" fill=(sheet.colour(side)) stroke=(PAPER) stroke-width="2" opacity=[self.opacity()] {}
            }
            (self.group(sheet, centre, None, html! {
                g opacity=[self.opacity()] { (self.art) }
                g font-style="italic" { @for (&(line, size), y) in lines.iter().zip(baselines) { (ink::haloed(line, spot(0.0, y), size)) } }
            }))
        }
    }
}
