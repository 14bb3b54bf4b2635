//! The outlines of the regions and the coast, traced round the plots. They depend on the map alone, and are remembered.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use galloper_view::{LinkId, MapLook, PlaceId};

use super::plots::{Ground, Plots};
use crate::geometry::{Spot, spot};
use crate::pen::Path;
use crate::sheet::Sheet;

/// How many maps' shapes are kept.
const REMEMBERED: usize = 16;
/// A shorter border could not be told from a meeting at a corner.
const SHORTEST_BORDER: f32 = 22.0;

/// A part of an outline, along which the same ground lies beyond it.
pub struct Stretch {
    pub beyond: Ground,
    pub spots: Vec<Spot>,
}

#[derive(Default)]
pub struct Region {
    pub outline: Path,
    pub stretches: Vec<Stretch>,
}

pub struct Shapes {
    /// One for each place.
    pub regions: Vec<Region>,
    pub coast: Path,
    pub wastes: Path,
    /// Where the barriers have their peaks or their rocks, from north to south.
    pub crags: Vec<Spot>,
    /// The links whose regions have no border.
    pub routes: Vec<LinkId>,
    /// The centre of the first plot, and the distance to the next.
    pub lattice: (Spot, f32),
}

/// Evens out the steps between plots, and roughens the line by less than them. Its ends stay where they are.
fn weathered(mut spots: Vec<Spot>) -> Vec<Spot> {
    for _ in 0..3 {
        let before = spots.clone();
        for (index, near) in before.windows(3).enumerate() {
            spots[index + 1] = near[1].toward(near[0].toward(near[2], 0.5), 0.6);
        }
    }
    let last = spots.len() - 1;
    let kept = spots.into_iter().enumerate().filter(|&(index, _)| index % 2 == 0 || index == last);
    kept.map(|(_, at)| at + spot(at.noise(13.0, 1), at.noise(13.0, 2)) * 2.6).collect()
}

/// Follows an outline from the edge of a plot that faces this way, with the plot's ground on the right hand.
fn trace(
    plots: &Plots,
    is_own: impl Fn(Ground) -> bool,
    start: (usize, usize),
    done: &mut [u8],
) -> Vec<(Ground, Stretch)> {
    let (mut stretches, (mut plot, mut way)) = (Vec::<(Ground, Stretch)>::new(), start);
    while done[plot] & 1 << way == 0 {
        done[plot] |= 1 << way;
        let around = plots.around(plot);
        let corner = |other: usize| {
            let mut three = [plot, around[way], around[other % 6]];
            // In one order, so that it comes out exactly the same from every side.
            three.sort_unstable();
            three.into_iter().fold(Spot::default(), |sum, plot| sum + plots.centre(plot)) * (1.0 / 3.0)
        };
        let (own, beyond) = (plots.ground[plot], plots.ground[around[way]]);
        match stretches.last_mut().filter(|(within, stretch)| (*within, stretch.beyond) == (own, beyond)) {
            Some((_, stretch)) => stretch.spots.push(corner(way + 1)),
            None => stretches.push((own, Stretch { beyond, spots: vec![corner(way + 5), corner(way + 1)] })),
        }
        let third = around[(way + 1) % 6];
        (plot, way) = if is_own(plots.ground[third]) { (third, (way + 5) % 6) } else { (plot, (way + 1) % 6) };
    }
    if let [(a, first), .., (b, last)] = &mut stretches[..]
        && (*a, first.beyond) == (*b, last.beyond)
    {
        last.spots.extend(&first.spots[1..]);
        stretches.remove(0);
    }
    stretches
}

/// Every outline of the ground of which `kind` says the same, but for that of which it says nothing.
fn outlines(plots: &Plots, is_country: bool, kind: impl Fn(Ground) -> Option<Ground>) -> BTreeMap<Ground, Region> {
    let (mut done, mut all) = (vec![0; plots.ground.len()], BTreeMap::<Ground, Region>::new());
    for (plot, own) in plots.ground.iter().enumerate().filter_map(|(plot, &ground)| Some((plot, kind(ground)?))) {
        for (way, other) in plots.around(plot).into_iter().enumerate() {
            if done[plot] & 1 << way != 0 || kind(plots.ground[other]) == Some(own) {
                continue;
            }
            let (region, mut whole) = (all.entry(own).or_default(), Vec::new());
            for (within, Stretch { beyond, mut spots }) in
                trace(plots, |it| kind(it) == Some(own), (plot, way), &mut done)
            {
                // Both sides of a border weather it in the same direction, and so get the same line.
                let turn = |spots: &mut Vec<Spot>| (within > beyond).then(|| spots.reverse());
                if is_country {
                    turn(&mut spots);
                    spots = weathered(spots);
                    turn(&mut spots);
                }
                spots.iter_mut().for_each(|at| *at = spot(at.x.round(), at.y.round()));
                whole.extend(&spots[1..]);
                region.stretches.push(Stretch { beyond, spots });
            }
            if whole.len() > 2 {
                region.outline.through(&whole).close();
            }
        }
    }
    all
}

impl Region {
    /// How far it runs beside that place's.
    fn border_with(&self, place: PlaceId) -> f32 {
        let shared = self.stretches.iter().filter(|stretch| stretch.beyond == Ground::Region(place));
        shared.flat_map(|stretch| stretch.spots.windows(2)).map(|step| (step[1] - step[0]).length()).sum()
    }
}

impl Shapes {
    pub fn of(sheet: &Sheet) -> Arc<Self> {
        static KNOWN: Mutex<Vec<(u64, Arc<Shapes>)>> = Mutex::new(Vec::new());
        let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let (theatre, mut hasher) = (sheet.view.theatre, DefaultHasher::new());
        let is_country = theatre.look != MapLook::Stars;
        let spots = sheet.places.iter().chain([&sheet.bounds.min, &sheet.bounds.max]);
        spots.for_each(|at| [at.x, at.y].map(f32::to_bits).hash(&mut hasher));
        theatre.map.links.iter().for_each(|link| (link.ends, link.is_water()).hash(&mut hasher));
        let key = hasher.finish() ^ u64::from(is_country);
        let found = known().iter().find(|(own, _)| *own == key).map(|(_, shapes)| shapes.clone());
        found.unwrap_or_else(|| {
            let shapes = Arc::new(Self::best(sheet, is_country));
            let mut known = known();
            known.truncate(REMEMBERED - 1);
            known.insert(0, (key, shapes.clone()));
            shapes
        })
    }

    /// A link that gets no border is pressed harder in another attempt.
    fn best(sheet: &Sheet, is_country: bool) -> Self {
        let (map, mut pressed) = (&sheet.view.theatre.map, Vec::<[PlaceId; 2]>::new());
        let mut best = Self::traced(sheet, is_country, &pressed);
        for _ in 0..2 {
            let failed = best.routes.iter().map(|&link| map.link(link)).filter(|link| !link.is_water());
            let failed = Vec::from_iter(failed.map(|link| link.ends).filter(|ends| !pressed.contains(ends)));
            if failed.is_empty() {
                break;
            }
            pressed.extend(failed);
            let next = Self::traced(sheet, is_country, &pressed);
            if next.routes.len() < best.routes.len() {
                best = next;
            }
        }
        best
    }

    fn traced(sheet: &Sheet, is_country: bool, pressed: &[[PlaceId; 2]]) -> Self {
        let map = &sheet.view.theatre.map;
        let plots = Plots::of(map, &sheet.places, sheet.bounds, is_country, pressed);
        let mut all = outlines(&plots, is_country, |ground| (ground != Ground::Sea).then_some(ground));
        let regions = Vec::from_iter(map.ids().map(|place| all.remove(&Ground::Region(place)).unwrap_or_default()));
        let mut land = outlines(&plots, is_country, |ground| (ground != Ground::Sea).then_some(Ground::Waste));
        let [coast, wastes] = [&mut land, &mut all].map(|it| it.remove(&Ground::Waste).unwrap_or_default().outline);
        let mut crags: Vec<Spot> = Vec::new();
        for at in plots.ridges.iter().map(|&plot| plots.centre(plot)) {
            let at = at + spot(at.chance(1) - 0.5, at.chance(2) - 0.5) * 8.0;
            let mut near = crags.iter().rev().take_while(|other| other.y > at.y - 30.0);
            if !is_country || near.all(|other| other.remoteness(at) > 19.0 * 19.0) {
                crags.push(spot(at.x.round(), at.y.round()));
            }
        }
        crags.sort_by(|a, b| a.y.total_cmp(&b.y));
        let has_border = |[a, b]: [PlaceId; 2]| regions[a.index()].border_with(b) >= SHORTEST_BORDER;
        let routes = LinkId::all(map.links.len()).filter(|&link| !has_border(map.link(link).ends)).collect();
        Self { regions, coast, wastes, crags, routes, lattice: (plots.origin, plots.pitch) }
    }

    /// The pairs of places whose regions touch.
    pub fn borders(&self) -> Vec<[PlaceId; 2]> {
        let mut pairs = Vec::new();
        for (own, region) in PlaceId::all(self.regions.len()).zip(&self.regions) {
            pairs.extend(region.stretches.iter().filter_map(|stretch| match stretch.beyond {
                Ground::Region(other) if own < other => Some([own, other]),
                _ => None,
            }));
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }
}
