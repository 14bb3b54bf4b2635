//! Bridges, ferries and pontoons, and what is known of the damage to them and to the railroad.

use galloper_view::{Crossing, FeatureKind, Link, LinkId, LinkKind, LinkState, Pontoons};
use maud::{Markup, html};

use crate::geometry::{Rect, Spot, along, spot};
use crate::ink::{INK, PAPER, WATER, WATER_LINE};
use crate::layout::Layout;
use crate::pen::Tenths;
use crate::sheet::Sheet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Bridge,
    Ferry,
    Ford,
    NoCrossing,
    Pontoons,
    HalfLaid,
    Destroyed,
}

pub const SIGNS: [(Sign, &str); 7] = [
    (Sign::Bridge, "bridge"),
    (Sign::Ferry, "ferry"),
    (Sign::Ford, "ford"),
    (Sign::NoCrossing, "no crossing"),
    (Sign::Pontoons, "pontoons"),
    (Sign::HalfLaid, "pontoons begun"),
    (Sign::Destroyed, "destroyed"),
];

impl Sign {
    /// About the origin, with the link running along x.
    pub fn art(self) -> Markup {
        html! {
            g fill="none" stroke=(INK) stroke-width="2" stroke-linecap="round" stroke-linejoin="round" {
                @match self {
                    Self::Bridge => path d="M-13-11L-8-6H8L13-11M-13 11L-8 6H8L13 11" {},
                    Self::Ferry => { circle r="10" fill=(WATER) stroke=(WATER_LINE) stroke-width="1.2" {} path d="M-7-2H7L4 3H-4Z" fill=(INK) stroke-width="1" {} },
                    Self::Ford => { circle r="9" fill=(PAPER) stroke=(WATER_LINE) stroke-width="1.2" {} path d="M-12 0H12" stroke-width="3.5" stroke-dasharray="0 6" {} },
                    Self::NoCrossing => { circle r="8" fill=(WATER) stroke="none" {} path d="M-9-6V6M9-6V6" {} },
                    Self::Pontoons => { path d="M-12 0H12" stroke=(PAPER) stroke-width="13" {} path d="M-7-7V7M0-7V7M7-7V7M-13 0H13" stroke-width="3" {} },
                    Self::HalfLaid => { circle r="8" fill=(WATER) stroke="none" {} path d="M-8-7V7M-13 0H-3M9-6V6" stroke-width="3" {} },
                    Self::Destroyed => { path d="M-8-8L8 8M8-8L-8 8" stroke=(PAPER) stroke-width="8" {} path d="M-8-8L8 8M8-8L-8 8" stroke="#8c1d18" stroke-width="3.5" {} },
                }
            }
        }
    }
}

fn at_the_river(link: &Link, state: LinkState) -> Option<Sign> {
    Some(match (link.crossing?, state.pontoons) {
        (_, Pontoons::Laid) => Sign::Pontoons,
        (_, Pontoons::Begun) => Sign::HalfLaid,
        (Crossing::Unbridged, _) => Sign::NoCrossing,
        _ if state.crossing_down => Sign::Destroyed,
        (Crossing::Bridge, _) => Sign::Bridge,
        (Crossing::Ferry, _) => Sign::Ferry,
        (Crossing::Ford, _) => Sign::Ford,
    })
}

/// Every sign on the map, with its link and whether it belongs at the river.
pub fn signs<'a>(sheet: &'a Sheet) -> impl Iterator<Item = (Sign, &'a Link, bool)> {
    let links = &sheet.view.theatre.map.links;
    // On a grid a river with no crossing is the rule, and that a town has a bridge goes without saying.
    let is_worth_marking = |(_, link): &(LinkId, &Link)| {
        sheet.grid().is_none()
            || link.is_route()
            || link.crossing.is_some_and(|kind| matches!(kind, Crossing::Ferry | Crossing::Ford))
    };
    let may_have_one = |(_, link): &(LinkId, &Link)| link.crossing.is_some() || link.kind == LinkKind::Rail;
    LinkId::all(links.len()).zip(links).filter(may_have_one).filter(is_worth_marking).flat_map(|(id, link)| {
        let state = sheet.view.link(id);
        let torn_up = (link.kind == LinkKind::Rail && state.rails_up).then_some((Sign::Destroyed, link, false));
        at_the_river(link, state).map(|sign| (sign, link, true)).into_iter().chain(torn_up)
    })
}

pub fn draw(sheet: &Sheet, layout: &mut Layout) -> Markup {
    let rivers = sheet.view.theatre.map.scenery.iter().filter(|feature| feature.kind == FeatureKind::River);
    let water: Vec<Spot> = rivers.flat_map(|river| sheet.line_of(river)).map(|at| at.wavered(5.0)).collect();
    let to_water = |at: Spot| water.iter().map(|&on| on.remoteness(at)).fold(f32::INFINITY, f32::min).sqrt();
    html! {
        @for (sign, link, is_at_river) in signs(sheet) {
            @let course = Vec::from_iter(along(sheet.course(link), 14.0));
            @let nearest = (1..course.len() - 1).map(|index| (to_water(course[index]), index)).min_by(|a, b| a.0.total_cmp(&b.0));
            @let index = if is_at_river { nearest.filter(|&(gap, _)| gap < 20.0).map_or(course.len() / 2, |(_, index)| index) } else { course.len() * 3 / 4 };
            @let (at, way) = (course[index], course[index] - course[index - 1]);
            @let () = layout.claim(Rect::about(at, spot(22.0, 22.0)));
            g transform={ "translate(" (at) ")rotate(" (Tenths(if sign == Sign::Ferry { 0.0 } else { way.degrees() })) ")" @if sheet.grid().is_some() { "scale(.6)" } } { (sign.art()) }
        }
    }
}
