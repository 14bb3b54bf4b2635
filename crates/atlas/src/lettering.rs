//! The names of rivers, ranges and provinces, which are spaced out along whatever they name.

use maud::{Markup, html};

use crate::geometry::{Rect, Spot, spot};
use crate::ink;
use crate::layout::Layout;
use crate::pen::Tenths;

pub struct Lettering<'a> {
    pub text: &'a str,
    pub size: f32,
    pub spacing: f32,
    pub colour: &'a str,
}

/// How a place is chosen for it.
pub struct Search<'a> {
    /// What it costs to pass a position over for the next.
    pub patience: f32,
    /// It is left off rather than put where it costs this much.
    pub limit: f32,
    /// Any cost of having a letter here, besides that of what it would cover.
    pub penalty: &'a dyn Fn(Rect) -> f32,
}

impl Lettering<'_> {
    /// Writes it at the clearest of `positions`. Each is a centre and a direction, and the likeliest comes first.
    pub fn write(&self, layout: &mut Layout, positions: impl Iterator<Item = (Spot, Spot)>, search: &Search) -> Markup {
        let Self { text, size, spacing, colour } = *self;
        let length = ink::width(text, size) + spacing * text.chars().count() as f32;
        let count = (length / size).ceil().max(1.0);
        let boxes = |(centre, way): (Spot, Spot)| {
            (0..=count as usize)
                .map(move |index| Rect::about(centre + way * (length * (index as f32 / count - 0.5)), spot(size, size)))
        };
        let (mut least, mut best) = (search.limit, None);
        for (rank, position) in positions.enumerate() {
            let handicap = rank as f32 * search.patience;
            if handicap >= least {
                break;
            }
            let within = |sum: f32| Some(sum).filter(|&sum| sum < least);
            let covering = boxes(position).try_fold(handicap, |sum, rect| within(sum + layout.cost(rect)));
            let penalised = |sum| boxes(position).try_fold(sum, |sum, rect| within(sum + (search.penalty)(rect)));
            if let Some(total) = covering.and_then(penalised) {
                (least, best) = (total, Some(position));
            }
        }
        let Some((centre, way)) = best else { return html! {} };
        boxes((centre, way)).for_each(|rect| layout.claim(rect));
        html! {
            text transform={ "translate(" (centre) ")rotate(" (Tenths(way.degrees())) ")" } y=(Tenths(size * 0.35)) font-size=(Tenths(size))
            letter-spacing=(Tenths(spacing)) fill=(colour) text-anchor="middle" { (text) }
        }
    }
}
