//! The realms as places and links, eased off the honeycomb.

use super::chance::Chance;
use super::realms::Realms;

/// How far apart places would like to be: a base and its marches, two marches of one realm, and any others.
const SPOKE: i64 = 165;
const RIM: i64 = 285;
const APART: i64 = 205;
const MARGIN: i64 = 150;

/// Each realm's base and then its three marches, and after all those the free places.
pub struct Plan {
    pub spots: Vec<[i64; 2]>,
    pub links: Vec<[usize; 2]>,
}

/// `tilt` is a tangent in thousandths. They end a margin away from the north and the west.
fn turned(spots: &[[i64; 2]], tilt: i64) -> Vec<[i64; 2]> {
    let length = (1_000_000 + tilt * tilt).isqrt();
    let spots =
        Vec::from_iter(spots.iter().map(|[x, y]| [(x * 1_000 - y * tilt) / length, (x * tilt + y * 1_000) / length]));
    let corner = [0, 1].map(|axis| spots.iter().map(|at| at[axis]).min().unwrap_or_default() - MARGIN);
    spots.into_iter().map(|[x, y]| [x - corner[0], y - corner[1]]).collect()
}

impl Plan {
    pub const REALM: usize = 4;

    pub fn of(realms: &Realms, chance: &mut Chance) -> Self {
        let scaled = |cell| realms.position(cell).map(|axis| axis * 23 / 10);
        let (mut cells, mut spots, mut links, mut springs) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for marches in &realms.marches {
            let spokes = [1, 2, 3].map(|march| [spots.len(), spots.len() + march]);
            links.extend(spokes);
            springs.extend(spokes.map(|ends| (ends, SPOKE + chance.within(12))));
            spots.push([0, 1].map(|axis| marches.iter().map(|&cell| scaled(cell)[axis]).sum::<i64>() / 3));
            spots.extend(marches.map(scaled));
            cells.extend([None].into_iter().chain(marches.map(Some)));
        }
        let held = cells.len();
        spots.extend(realms.free_places().into_iter().map(scaled));
        cells.extend(realms.free_places().into_iter().map(Some));
        for (ends, is_open) in realms.borders() {
            let [a, b] = ends.map(|cell| cells.iter().position(|&own| own == Some(cell)).unwrap_or_default());
            let is_within = a < held && a / Self::REALM == b / Self::REALM;
            springs
                .push(([a, b], chance.within(28) + if is_within { RIM } else { APART + if is_open { 0 } else { 35 } }));
            links.extend(is_open.then_some([a, b]));
        }
        for &([a, b], rest) in springs.iter().cycle().take(springs.len() * 30) {
            let way = [0, 1].map(|axis| spots[b][axis] - spots[a][axis]);
            let length = (way[0] * way[0] + way[1] * way[1]).isqrt().max(1);
            for (axis, pull) in way.map(|along| along * (length - rest) / length / 4).into_iter().enumerate() {
                spots[a][axis] += pull;
                spots[b][axis] -= pull;
            }
        }
        links.sort_unstable();
        let turnings = (-10..=10).map(|tilt| Self { spots: turned(&spots, tilt * 100), links: links.clone() });
        turnings.min_by_key(Self::sprawl).unwrap_or(Self { spots, links })
    }

    /// From the corner of its sheet to the opposite one.
    pub fn size(&self) -> [i64; 2] {
        [0, 1].map(|axis| self.spots.iter().map(|at| at[axis]).max().unwrap_or_default() + MARGIN)
    }

    /// The smaller it is, the better the map fills a page that lies on its side.
    pub fn sprawl(&self) -> i64 {
        let [width, height] = self.size();
        width.max(height * 4 / 3) * height.max(width * 3 / 5)
    }
}
