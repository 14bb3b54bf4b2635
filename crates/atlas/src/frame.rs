//! What surrounds the map: paper, border, title and legend.

use std::collections::BTreeMap;

use galloper_view::{ForceKind, Sighting, Symbol};
use maud::{Markup, html};

use crate::counters::{self, Device};
use crate::geometry::{Rect, Spot, between, spot};
use crate::ink::{self, SEPIA};
use crate::pen::{Path, closed_path};
use crate::sheet::Sheet;
use crate::{crossings, places, routes};

const EDGE: f32 = 26.0;
const TITLE_BAND: f32 = 68.0;
/// Room for the title and the legend, however small a grid is.
const NARROWEST: f32 = 720.0;
const ROW: f32 = 34.0;
const KEY_SIZE: f32 = 15.0;

pub struct Frame<'a> {
    sheet: &'a Sheet<'a>,
    caption: &'a str,
    /// Each key, drawn about the origin, with its words and where it goes.
    legend: Vec<(Markup, String, Spot)>,
    paper: Rect,
    /// How much larger than usual the title and the legend are, so that they can be read when a wide map of regions is seen whole.
    scale: f32,
}

/// A key for each side, and then for each symbol that this map uses.
fn keys(sheet: &Sheet) -> [Vec<(Markup, String)>; 2] {
    let (view, theatre, origin) = (sheet.view, sheet.view.theatre, Spot::default());
    let small = |symbol: Markup, scale: f32| html! { g transform={ "scale(" (scale) ")" } { (symbol) } };
    let arrow = |ordered| small(routes::arrow(&[spot(-24.0, 0.0), spot(8.0, 0.0)], SEPIA, ordered), 0.75);
    let chit = |device, figure| small(counters::counter(SEPIA, device, figure), 0.6);
    let any_force = |test: &dyn Fn(&Sighting) -> bool| view.forces().any(|(_, force)| test(force));
    let (mut ground, mut symbols) = (Vec::new(), Vec::new());
    for side in theatre.side_ids() {
        ground.push((places::emblem(theatre, side, origin, 8.0), theatre.side(side).name.to_string()));
    }
    let has_neutrals = theatre.map.towns().any(|town| view.place(town).holder.is_none());
    ground.extend(has_neutrals.then(|| (places::neutral(origin), "neutral".into())));
    ground.extend(crate::grid::keys(sheet));

    if sheet.has_regions() {
        [ground, symbols] = crate::regions::keys(sheet);
    }

    let mut key = |is_used: bool, symbol, words: &str| symbols.extend(is_used.then(|| (symbol, words.to_owned())));
    for (kind, name) in routes::KINDS {
        key(sheet.grid().is_none() && sheet.draws(kind), routes::line(kind, &routes::sample()), name);
    }
    let crossings = Vec::from_iter(crossings::signs(sheet).map(|(sign, ..)| sign));
    for (sign, name) in crossings::SIGNS {
        key(crossings.contains(&sign), small(sign.art(), 0.85), name);
    }
    let (has_works, infantry) =
        (view.knowledge.places.iter().any(|(_, it)| it.works > 0), Device::Arm(Symbol::Infantry));
    let faded = html! { g opacity=(crate::piece::FADED) { (chit(infantry, "")) } };
    key(sheet.grid().is_none() && !sheet.has_regions(), small(places::base_ring(origin), 0.65), "base");
    key(has_works, small(places::bastions(origin, 1), 0.6), "works");
    key(theatre.map.places.iter().any(|place| place.forage.is_some()), places::forage(origin, 3), "forage");
    key(any_force(&|force| force.at.is_some()), chit(infantry, "90"), &format!("force, in {}", theatre.measure));
    key(any_force(&|force| force.kind == ForceKind::General), small(counters::pennant(SEPIA), 0.65), "general");
    key(any_force(&|force| !view.is_in_sight(force)), faded, "as last heard of");
    key(view.contacts().next().is_some(), chit(Device::Unknown, ""), "unknown enemy");
    key(any_force(&|force| force.posture.is_besieging()), small(counters::siege_lines(origin, SEPIA), 0.5), "siege");
    key(!view.knowledge.battles.is_empty(), small(counters::crossed_swords(origin), 0.7), "battle");
    key(any_force(&|force| force.trail.len() > 1), arrow(false), "last march");
    key(!sheet.ordered.is_empty(), arrow(true), "ordered");
    let shown: BTreeMap<_, _> = sheet.shown.signs.iter().filter_map(|sign| Some((sign.legend?, sign.figure))).collect();
    shown.into_iter().for_each(|(words, figure)| key(true, small(counters::figure(figure, SEPIA).0, 0.7), words));
    [ground, symbols]
}

impl<'a> Frame<'a> {
    /// `overlay` is the key to anything drawn on the map that is not in the view.
    pub fn round(sheet: &'a Sheet<'a>, caption: &'a str, overlay: Option<(Markup, String)>) -> Self {
        let bounds = sheet.bounds;
        let right = bounds.max.x.max(bounds.min.x + NARROWEST);
        let scale = if sheet.has_regions() { (bounds.size().x / 1_250.0).clamp(1.0, 2.4) } else { 1.0 };
        let (mut legend, mut y) = (Vec::new(), bounds.max.y + 4.0);
        let [sides, mut symbols] = keys(sheet);
        symbols.extend(overlay);
        for group in [sides, symbols] {
            let mut x = f32::INFINITY;
            for (symbol, words) in group {
                let width = (ink::width(&words, KEY_SIZE) + 58.0) * scale;
                if x + width > right + 14.0 {
                    (x, y) = (bounds.min.x, y + ROW * scale);
                }
                legend.push((symbol, words, spot(x + 17.0 * scale, y)));
                x += width;
            }
        }
        let paper =
            Rect { min: bounds.min - spot(EDGE, TITLE_BAND * scale), max: spot(right + EDGE, y + EDGE * scale) };
        Self { sheet, caption, legend, paper, scale }
    }

    pub fn view_box(&self) -> Markup {
        html! { (self.paper.min) " " (self.paper.size()) }
    }

    pub fn paper(&self) -> Markup {
        html! {
            path d=(closed_path(&self.paper.corners())) fill=(self.sheet.inks().paper) {}
            clipPath id="neatline" { path d=(closed_path(&self.sheet.bounds.corners())) {} }
        }
    }

    /// The paper outside the neatline.
    pub fn mat(&self) -> Markup {
        let outer = self.paper.grown(spot(1.0, 1.0));
        html! { path d={ (closed_path(&outer.corners())) (closed_path(&self.sheet.bounds.corners())) } fill=(self.sheet.inks().paper) fill-rule="evenodd" {} }
    }

    pub fn border(&self) -> Markup {
        let (bounds, view, inks) = (self.sheet.bounds, self.sheet.view, self.sheet.inks());
        let outline = |by: f32| closed_path(&bounds.grown(spot(by, by)).corners());
        let corners = bounds.grown(spot(2.5, 2.5)).corners();
        let marks: Vec<Spot> =
            (0..4).flat_map(|index| between(corners[index], corners[(index + 1) % 4], 55.0)).collect();
        let mut chequers = Path::default();
        marks.chunks_exact(2).for_each(|mark| _ = chequers.through(mark));
        let baseline = bounds.min.y - 24.0 * self.scale;
        let title = view.theatre.title.to_uppercase();
        let date = format!("{} · {}", view.date().label, self.caption);
        let title_size = ((self.paper.size().x - 2.0 * EDGE - ink::width(&date, 19.0 * self.scale) - 40.0)
            / ink::width(&title, 1.2))
        .clamp(10.0, 28.0 * self.scale);
        html! {
            g fill="none" stroke=(inks.ink) {
                path d=(outline(0.0)) stroke-width=".8" {}
                path d=(outline(5.0)) stroke-width=".8" {}
                path d=(outline(9.0)) stroke-width="2.2" {}
                path d=(chequers) stroke=(inks.border) stroke-width="4" {}
            }
            text x=(bounds.min.x - 9.0) y=(baseline) fill=(inks.ink) font-size=(title_size) letter-spacing=(title_size * 0.14) { (title) }
            text x=(self.paper.max.x - EDGE + 9.0) y=(baseline) fill=(inks.ink) font-size=(19.0 * self.scale) font-style="italic" text-anchor="end" { (date) }
            @for (symbol, words, at) in &self.legend {
                g transform={ "translate(" (at) ")" @if self.scale > 1.0 { "scale(" (self.scale) ")" } } { (symbol) text x="23" y="5" fill=(inks.ink) font-size=(KEY_SIZE as u8) { (words) } }
            }
        }
    }
}
