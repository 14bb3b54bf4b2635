//! A view scaled to the sheet, whatever units its scenario used.

use galloper_view::{
    Feature, FeatureKind, Grid, Lattice, Link, LinkKind, MapLook, PlaceId, Point, Position, Shown, SideId, Theatre,
    View,
};

use crate::geometry::{Rect, Spot, on_curve, smooth, spot};
use crate::ink::Inks;

/// A typical link's length on the sheet, which leaves room for a name and a counter at each end.
const LINK_LENGTH: f32 = 185.0;
const MARGIN: Spot = spot(115.0, 85.0);
/// Where places are regions, the same for a place's shortest link, and the room for a coast and the sea.
const REGION_WIDTH: f32 = 165.0;
const OFFING: Spot = spot(225.0, 212.0);
/// The least that a square's side is on the sheet, which is that of a counter on it.
pub const SQUARE: f32 = 32.0;
/// Room for the title and the legend.
const LEAST_WIDTH: f32 = 980.0;

/// What a map is drawn for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    /// It can be zoomed, and the page writes in the squares' numbers when there is room.
    Page,
    File,
}

pub struct Sheet<'a> {
    pub view: &'a View<'a>,
    /// The part that is map. It depends on the places alone, so it never hints at where anything is.
    pub bounds: Rect,
    pub places: Vec<Spot>,
    pub shown: Shown,
    /// The marches that are ordered, each from where its force is.
    pub ordered: Vec<(SideId, Vec<Position>)>,
    scale: f32,
}

/// Where a map's places fall on the sheet, and the part of that which is map.
pub struct Survey {
    bounds: Rect,
    pub places: Vec<Spot>,
    scale: f32,
}

pub fn survey(theatre: &Theatre) -> Survey {
    let map = &theatre.map;
    let raw = |place: PlaceId| as_spot(map.place(place).at);
    if let Some(Grid { lattice, .. }) = map.grid {
        let scale = (LEAST_WIDTH / lattice.columns as f32 / 2.0).floor().clamp(SQUARE / 2.0, SQUARE * 1.5) * 2.0
            / Lattice::PITCH as f32;
        let rim = |count: i32| [0, 1, count - 2, count - 1].map(|index| index.clamp(0, count - 1));
        let outer = rim(lattice.columns).into_iter().flat_map(|column| rim(lattice.rows).map(|row| [column, row]));
        let corners: Vec<Spot> =
            outer.flat_map(|position| lattice.corners(position)).map(|corner| as_spot(corner) * scale).collect();
        let places = map.ids().map(|place| raw(place) * scale).collect();
        return Survey { bounds: Rect::holding(&corners), places, scale };
    }
    let length = |link: &Link| (raw(link.ends[0]) - raw(link.ends[1])).length();
    let shortest = |place| map.exits(place).map(|(_, link)| length(map.link(link))).min_by(f32::total_cmp);
    let has_regions = theatre.look != MapLook::Dots;
    let (mut lengths, usual): (Vec<f32>, _) = match has_regions {
        true => (map.ids().filter_map(shortest).collect(), REGION_WIDTH),
        false => (map.links.iter().map(length).collect(), LINK_LENGTH),
    };
    lengths.sort_unstable_by(f32::total_cmp);
    let scale = usual / lengths.get(lengths.len() / 2).map_or(usual, |length| length.max(1.0));
    let corners = theatre.backdrop.as_ref().map(|backdrop| backdrop.corners);
    let scale = corners.map_or(scale, |[from, to]| scale.max(LEAST_WIDTH / (to[0] - from[0]) as f32));
    let places: Vec<Spot> = map.ids().map(|place| raw(place) * scale).collect();
    let picture = corners.into_iter().flatten().map(|corner| as_spot(corner) * scale);
    let margins =
        Rect::holding(&places).grown(if has_regions && corners.is_none() { OFFING } else { MARGIN }).corners();
    let bounds = Rect::holding(&Vec::from_iter(margins.into_iter().chain(picture)));
    let bounds = bounds.grown(spot((LEAST_WIDTH - bounds.size().x).max(0.0) / 2.0, 0.0));
    Survey { bounds, places, scale }
}

impl<'a> Sheet<'a> {
    pub fn of(view: &'a View<'a>) -> Self {
        let Survey { bounds, places, scale } = survey(view.theatre);
        let ahead = |(handle, force): (_, &galloper_view::Sighting)| {
            let stops = view.itinerary(handle).into_iter().map(|(place, _)| place.into());
            (force.side, Vec::from_iter(force.position().into_iter().chain(stops)))
        };
        let ordered = view.forces().map(ahead).filter(|(_, way)| way.len() > 1).collect();
        Self { view, shown: view.shown(), ordered, bounds, places, scale }
    }

    pub fn at(&self, place: PlaceId) -> Spot {
        self.places[place.index()]
    }

    /// A force between two places is on the road as that is drawn, and clear of the marks at its ends.
    pub fn spot(&self, position: Position) -> Spot {
        const CLEAR: f32 = 24.0;
        let Position::Between([(a, _), (b, _)]) = position else { return self.at(position.nearest()) };
        let map = &self.view.theatre.map;
        let link = map.road(a, b).map(|link| map.link(link));
        let Some((link, way)) = link.and_then(|link| Some((link, position.seen_from(link.ends[0])?))) else {
            return self.scaled(map.point(position));
        };
        let margin = (CLEAR / (self.at(a) - self.at(b)).length()).min(0.4);
        let share = way.gone.0 as f32 / (way.gone.0 as f32 + way.left.0 as f32);
        on_curve(self.course(link), share.clamp(margin, 1.0 - margin))
    }

    /// From the centre of one square to the next.
    pub fn pitch(&self) -> f32 {
        Lattice::PITCH as f32 * self.scale
    }

    /// Whether lettering of this size would be too small to read in a picture of the whole sheet.
    pub fn is_lost_in_a_picture(&self, size: f32) -> bool {
        const LEAST_PIXELS: f32 = 6.0;
        size * crate::png::scale(self.bounds.size().x, self.bounds.size().y) < LEAST_PIXELS
    }

    pub fn scaled(&self, point: Point) -> Spot {
        as_spot(point) * self.scale
    }

    pub fn grid(&self) -> Option<&'a Grid> {
        self.view.theatre.map.grid.as_ref()
    }

    pub fn has_regions(&self) -> bool {
        self.view.theatre.look != MapLook::Dots
    }

    pub fn inks(&self) -> Inks {
        Inks::of(self.view.theatre.look)
    }

    /// Whether anything is ordered about on the water, whose squares must then be told apart.
    pub fn is_sailed(&self) -> bool {
        self.view.forces().any(|(_, force)| force.kind == galloper_view::ForceKind::Boats)
    }

    pub fn colour(&self, side: SideId) -> &'a str {
        &self.view.theatre.side(side).colour
    }

    /// Whether links of this kind are drawn. The reaches of a river that is on the map need no line of their own.
    pub fn draws(&self, kind: LinkKind) -> bool {
        let map = &self.view.theatre.map;
        let has_river = map.scenery.iter().any(|feature| feature.kind == FeatureKind::GreatRiver);
        !self.has_regions() && map.links.iter().any(|link| link.kind == kind) && !(kind == LinkKind::Reach && has_river)
    }

    /// A link's course as a Bézier curve, with the slight bend that makes it look surveyed rather than ruled.
    pub fn course(&self, link: &Link) -> [Spot; 4] {
        let [a, b] = link.ends.map(|end| self.at(end));
        let sway = if self.grid().is_some() { 0.0 } else { 0.11 };
        let [first, second] = [1, 2].map(|salt| ((a + b).chance(salt) - 0.5) * sway);
        let pull = |share, near: f32, far: f32| a.toward(b, share) + (b - a).across() * (near * 2.4 - far * 0.9);
        [a, pull(1.0 / 3.0, first, second), pull(2.0 / 3.0, second, first), b]
    }

    /// A feature's course or outline.
    pub fn line_of(&self, feature: &Feature) -> Vec<Spot> {
        self.smoothed(feature, 9.0)
    }

    /// The same in fewer spots, which do for telling what lies within it.
    pub fn rough_line_of(&self, feature: &Feature) -> Vec<Spot> {
        self.smoothed(feature, if feature.kind.is_area() { 60.0 } else { 16.0 })
    }

    fn smoothed(&self, feature: &Feature, gap: f32) -> Vec<Spot> {
        smooth(&Vec::from_iter(feature.points.iter().map(|&point| self.scaled(point))), feature.kind.is_area(), gap)
    }
}

fn as_spot([x, y]: Point) -> Spot {
    spot(x as f32, y as f32)
}
