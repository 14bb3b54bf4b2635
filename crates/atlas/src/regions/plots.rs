//! Shares the sheet out among the places, in small hexagonal plots, so that regions touch just where places are linked.

use galloper_view::{Link, Map, PlaceId};

use crate::geometry::{Rect, Spot, spot};

/// From one row of plots to the next, as a share of the pitch.
pub const ROW: f32 = 0.866_025_4;
const MOST_PLOTS: f32 = 160_000.0;
/// How far the land runs out from a place, give or take [`BAYS`].
const SHORE: f32 = 120.0;
const BAYS: f32 = 34.0;
const ISLETS: std::ops::Range<f32> = 165.0..215.0;
/// A link wins ground for its places as though it were this much farther off, so it shapes them only where it must.
const HANDICAP: f32 = 45.0;
/// What a place needs that three others ring closely, to have a region of any size.
const HEAD_START: f32 = 18.0;
/// A longer link is a route, and no neck of land is made for it.
const LONGEST_NECK: f32 = 520.0;
/// The area of the smallest lake.
const POND: f32 = 9_000.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ground {
    Sea,
    /// Land that is nobody's: an islet, or a barrier.
    Waste,
    Region(PlaceId),
}

pub struct Plots {
    pub origin: Spot,
    pub pitch: f32,
    columns: usize,
    /// Row by row. Those on the rim are sea, so every other has six neighbours.
    pub ground: Vec<Ground>,
    /// The plots where regions that are not linked would have met on land.
    pub ridges: Vec<usize>,
}

fn distance_to_line(at: Spot, [a, b]: [Spot; 2]) -> f32 {
    let share = ((at - a).dot(b - a) / a.remoteness(b).max(1.0)).clamp(0.0, 1.0);
    (at - a.toward(b, share)).length()
}

fn cross([a, b]: [Spot; 2], [c, d]: [Spot; 2]) -> bool {
    let parts = |a: Spot, b: Spot, c: Spot, d: Spot| (b - a).across().dot(c - a) * (b - a).across().dot(d - a) < 0.0;
    parts(a, b, c, d) && parts(c, d, a, b)
}

/// The links that can be borders: of two that cross, the shorter.
fn necks<'m>(map: &'m Map, places: &[Spot]) -> Vec<&'m Link> {
    let line = |link: &Link| link.ends.map(|end| places[end.index()]);
    let length = |link: &Link| (line(link)[0] - line(link)[1]).length();
    let mut links = Vec::from_iter(map.links.iter().filter(|link| !link.is_water() && length(link) < LONGEST_NECK));
    links.sort_by_cached_key(|link| length(link) as u32);
    // No flat map has more borders than this.
    links.truncate(places.len() * 3);
    let mut kept: Vec<&Link> = Vec::new();
    for link in links {
        if !kept.iter().any(|other| cross(line(link), line(other))) {
            kept.push(link);
        }
    }
    kept
}

impl Plots {
    /// Country has small plots, winding borders, lakes and islets. Space has large plots and none of those. The links that
    /// are `pressed` have no handicap.
    pub fn of(map: &Map, places: &[Spot], bounds: Rect, is_country: bool, pressed: &[[PlaceId; 2]]) -> Self {
        let least: f32 = if is_country { 11.0 } else { 16.0 };
        let pitch = least.max((bounds.overlap(bounds) / MOST_PLOTS).sqrt()).max(bounds.size().length() / 2_000.0);
        let extent = bounds.grown(spot(3.0, 3.0) * pitch);
        let [columns, rows] = [extent.size().x, extent.size().y / ROW].map(|side| (side / pitch) as usize + 1);
        let ground = vec![Ground::Sea; columns * rows];
        let mut plots = Self { origin: extent.min, pitch, columns, ground, ridges: Vec::new() };
        let nearest = plots.nearest(map, places, pressed, if is_country { 1.0 } else { 0.4 });
        for (plot, &(distance, ground)) in
            nearest.iter().enumerate().filter(|(_, (distance, _))| *distance < ISLETS.end)
        {
            let at = plots.centre(plot);
            let ragged = if is_country { at.noise(58.0, 6) * 24.0 + at.noise(21.0, 10) * 11.0 } else { 0.0 };
            let is_in_sight = || Rect::about(at, spot(70.0, 70.0)).overlap(bounds) > 4_899.0;
            let is_islet = || at.noise(48.0, 7) - (distance - 190.0).abs() / 70.0 > 0.5 && is_in_sight();
            if distance < SHORE + at.noise(130.0, 5) * BAYS + ragged {
                plots.ground[plot] = ground;
            } else if is_country && ISLETS.contains(&distance) && is_islet() {
                plots.ground[plot] = Ground::Waste;
            }
        }
        for patch in plots.patches().into_iter().filter(|patch| patch.len() as f32 * pitch * pitch < POND) {
            if plots.ground[patch[0]] == Ground::Sea {
                patch.into_iter().for_each(|plot| plots.ground[plot] = nearest[plot].1);
            }
        }
        plots.part_strangers(map, is_country);
        plots.drop_scraps(map.places.len());
        plots
    }

    pub fn centre(&self, plot: usize) -> Spot {
        let (column, row) = (plot % self.columns, plot / self.columns);
        self.origin + spot(column as f32 + (row % 2) as f32 / 2.0, row as f32 * ROW) * self.pitch
    }

    pub fn is_on_the_rim(&self, plot: usize) -> bool {
        plot < self.columns || plot + self.columns >= self.ground.len() || (plot + 1) % self.columns < 2
    }

    /// Clockwise from the east.
    pub fn around(&self, plot: usize) -> [usize; 6] {
        let east = plot + plot / self.columns % 2;
        let (below, above) = (east + self.columns, east - self.columns);
        [plot + 1, below, below - 1, plot - 1, above - 1, above]
    }

    /// For each plot, the place with the best claim to it, and how far off that is.
    fn nearest(&self, map: &Map, places: &[Spot], pressed: &[[PlaceId; 2]], winding: f32) -> Vec<(f32, Ground)> {
        let drift = |at: Spot, salt| at.noise(125.0, salt) * 23.0 + at.noise(44.0, salt + 2) * 10.0;
        let plots = (0..self.ground.len()).map(|plot| self.centre(plot));
        let drifted = Vec::from_iter(plots.map(|at| at + spot(drift(at, 1), drift(at, 2)) * winding));
        let mut nearest = vec![(f32::INFINITY, Ground::Sea); drifted.len()];
        let mut claim = |place: PlaceId, line: [Spot; 2], handicap: f32| {
            let reach = Rect::holding(&line).grown(spot(1.0, 1.0) * (ISLETS.end + 30.0 - handicap));
            let [low, high] = [reach.min, reach.max].map(|corner| (corner - self.origin) * (1.0 / self.pitch));
            for row in
                ((low.y / ROW) as usize).max(1)..((high.y / ROW) as usize + 1).min(drifted.len() / self.columns - 1)
            {
                for column in (low.x as usize).max(1)..(high.x as usize + 1).min(self.columns - 1) {
                    let plot = row * self.columns + column;
                    if nearest[plot].0 > handicap {
                        let distance = distance_to_line(drifted[plot], line) + handicap;
                        if distance < nearest[plot].0 {
                            nearest[plot] = (distance, Ground::Region(place));
                        }
                    }
                }
            }
        };
        let is_ringed = |place| {
            let three = Vec::from_iter(map.neighbours(place).take(4));
            three.len() == 3 && (0..3).all(|index| map.road(three[index], three[(index + 1) % 3]).is_some())
        };
        map.ids().for_each(|place| {
            claim(place, [places[place.index()]; 2], if is_ringed(place) { -HEAD_START } else { 0.0 })
        });
        for link in necks(map, places) {
            let [a, b] = link.ends.map(|end| places[end.index()]);
            let handicap = if pressed.contains(&link.ends) { 0.0 } else { HANDICAP };
            link.ends.into_iter().zip([a, b]).for_each(|(end, at)| claim(end, [at, a.toward(b, 0.5)], handicap));
        }
        nearest
    }

    /// The plots within the rim, gathered into unbroken patches of one ground.
    fn patches(&self) -> Vec<Vec<usize>> {
        let mut is_seen = Vec::from_iter((0..self.ground.len()).map(|plot| self.is_on_the_rim(plot)));
        let mut patches = Vec::new();
        for first in 0..is_seen.len() {
            if std::mem::replace(&mut is_seen[first], true) {
                continue;
            }
            let (mut patch, mut next) = (vec![first], 0);
            while let Some(&plot) = patch.get(next) {
                for other in self.around(plot) {
                    if self.ground[other] == self.ground[first] && !std::mem::replace(&mut is_seen[other], true) {
                        patch.push(other);
                    }
                }
                next += 1;
            }
            patches.push(patch);
        }
        patches
    }

    /// Puts a barrier wherever two regions meet that are not linked by land.
    fn part_strangers(&mut self, map: &Map, is_country: bool) {
        let before = self.ground.clone();
        for (plot, &ground) in before.iter().enumerate() {
            let Ground::Region(own) = ground else { continue };
            let stranger = |other: usize| match before[other] {
                Ground::Region(place) if place != own => map.road(own, place).is_none().then_some(place),
                _ => None,
            };
            let Some(other) = self.around(plot).into_iter().find_map(stranger) else { continue };
            let pair = spot(own.min(other).index() as f32, own.max(other).index() as f32);
            let is_water = map.exits(own).any(|(to, _)| to == other) || (is_country && pair.chance(8) < 0.3);
            let barrier = if is_water { Ground::Sea } else { Ground::Waste };
            self.ground[plot] = barrier;
            self.ridges.extend((!is_water).then_some(plot));
            if is_country && self.centre(plot).noise(50.0, 9) > -0.1 {
                let wider = self.around(plot).into_iter().filter(|&next| before[next] == ground);
                wider.for_each(|next| self.ground[next] = barrier);
            }
        }
    }

    /// A region is all in one piece: its largest.
    fn drop_scraps(&mut self, places: usize) {
        let (mut patches, mut is_found) = (self.patches(), vec![false; places]);
        patches.sort_by_key(|patch| std::cmp::Reverse(patch.len()));
        for patch in patches {
            if let Ground::Region(place) = self.ground[patch[0]]
                && std::mem::replace(&mut is_found[place.index()], true)
            {
                patch.into_iter().for_each(|plot| self.ground[plot] = Ground::Waste);
            }
        }
    }
}
