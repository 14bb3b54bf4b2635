//! Lays the realms out on a honeycomb, and bars borders until each has the same within its reach.

use std::collections::BTreeSet;

use super::chance::Chance;

/// A cell of the honeycomb, counted row by row.
pub type Cell = usize;

const WIDTH: usize = 48;
/// What each realm has within reach: free places, and its rivals' marches. Two realms alone touch at fewer.
const FREE: usize = 2;
const HELD: usize = 3;

pub fn around(cell: Cell) -> [Cell; 6] {
    [cell + 1, cell + WIDTH, cell + WIDTH - 1, cell - 1, cell - WIDTH, cell + 1 - WIDTH]
}

fn pair(a: Cell, b: Cell) -> [Cell; 2] {
    [a.min(b), a.max(b)]
}

pub struct Realms {
    /// Each realm's three marches. Its base lies between them.
    pub marches: Vec<[Cell; 3]>,
    owners: Vec<Option<usize>>,
    /// For each cell, a bit for each of the ways [`around`] it that is barred.
    barred: Vec<u8>,
    /// How far the honeycomb is turned, as a tangent in thousandths.
    tilt: i64,
}

impl Realms {
    /// One attempt, which may come to nothing.
    pub fn fair(players: usize, chance: &mut Chance) -> Option<Self> {
        let (owners, barred) = (vec![None; WIDTH * WIDTH], vec![0; WIDTH * WIDTH]);
        let mut realms = Self { marches: Vec::new(), owners, barred, tilt: chance.within(570) };
        realms.settle(players, chance)?;
        realms.even_out(chance)?;
        realms.in_order_of_joining()
    }

    /// Cells are a hundred apart.
    pub fn position(&self, cell: Cell) -> [i64; 2] {
        let [column, row] = [cell % WIDTH, cell / WIDTH].map(|index| index as i64 - WIDTH as i64 / 2);
        let (x, y, length) = (column * 100 + row * 50, row * 87, (1_000_000 + self.tilt * self.tilt).isqrt());
        [(x * 1_000 - y * self.tilt) / length, (x * self.tilt + y * 1_000) / length]
    }

    /// Each realm takes the most central room beside the others that leaves them their free places.
    fn settle(&mut self, players: usize, chance: &mut Chance) -> Option<()> {
        let (middle, radius) = (WIDTH / 2, 5 + players / 5);
        let span = || middle - radius..middle + radius;
        let corners = span().flat_map(|row| span().map(move |column| row * WIDTH + column));
        let mut rooms =
            Vec::from_iter(corners.flat_map(|at| [at, at + WIDTH + 1].map(|tip| [tip, at + 1, at + WIDTH])));
        let remoteness = |[x, y]: [i64; 2]| (x * x * 2 / 5 + y * y).isqrt();
        rooms.sort_by_cached_key(|room| remoteness(self.position(room[1])) + chance.within(45));

        let mut kept_free = BTreeSet::<Cell>::new();
        for realm in 0..players {
            rooms.retain(|room| room.iter().all(|cell| self.owners[*cell].is_none() && !kept_free.contains(cell)));
            let ring = |room: &[Cell; 3]| {
                BTreeSet::from_iter(room.iter().copied().flat_map(around).filter(|it| !room.contains(it)))
            };
            let is_notch =
                |cell: &Cell| self.owners[*cell].is_none() && around(*cell).iter().any(|&it| self.owners[it].is_some());
            let fits = |room: &&[Cell; 3], held: usize, rivals: usize| {
                let owners = Vec::from_iter(ring(room).into_iter().filter_map(|cell| self.owners[cell]));
                let is_left = |cell: &Cell| self.owners[*cell].is_none() && !room.contains(cell);
                owners.len() >= held
                    && owners.iter().collect::<BTreeSet<_>>().len() >= rivals
                    && ring(room).into_iter().filter(is_notch).count() >= FREE
                    && owners
                        .iter()
                        .all(|&other| ring(&self.marches[other]).into_iter().filter(is_left).count() >= FREE)
            };
            let near = || rooms.iter().take(60);
            let best = near().find(|room| realm == 0 || fits(room, HELD.min(realm + 1), realm.min(2)));
            let room = *best.or_else(|| near().find(|room| fits(room, 2, 1)))?;

            // Or all the free places would be on the coast.
            let inmost = ring(&room).into_iter().filter(is_notch).min_by_key(|&cell| remoteness(self.position(cell)));
            kept_free.extend(inmost.filter(|_| chance.below(3) > 0));
            room.into_iter().for_each(|cell| self.owners[cell] = Some(realm));
            self.marches.push(room);
        }
        Some(())
    }

    fn open_ways(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        around(cell).into_iter().enumerate().filter(move |(way, _)| self.barred[cell] & 1 << way == 0).map(|(_, to)| to)
    }

    /// Whether a cell is land: a march, or a free place that two realms can fight for.
    fn is_land(&self, cell: Cell) -> bool {
        let mut owners = self.open_ways(cell).filter_map(|next| self.owners[next]);
        self.owners[cell].is_some() || owners.next().is_some_and(|first| owners.any(|other| other != first))
    }

    fn reach(&self, realm: usize) -> Vec<Cell> {
        let mut reach = Vec::new();
        for cell in self.marches[realm].into_iter().flat_map(|march| self.open_ways(march)) {
            if self.owners[cell] != Some(realm) && !reach.contains(&cell) && self.is_land(cell) {
                reach.push(cell);
            }
        }
        reach
    }

    /// How far a realm is from having what it should.
    fn fault(&self, realm: usize) -> usize {
        let (reach, players) = (self.reach(realm), self.marches.len());
        let rivals = Vec::from_iter(reach.iter().filter_map(|&cell| self.owners[cell]));
        let has_one_rival = players > 2 && rivals.iter().all(|&rival| rival == rivals[0]);
        rivals.len().abs_diff(HELD.min(players))
            + (reach.len() - rivals.len()).abs_diff(FREE)
            + usize::from(has_one_rival)
    }

    /// Bars or opens the border between a march and a cell. For a free cell, that is all of the realm's border with it.
    fn toggle(&mut self, march: Cell, cell: Cell) {
        for (way, next) in around(cell).into_iter().enumerate() {
            if next == march || (self.owners[cell].is_none() && self.owners[next] == self.owners[march]) {
                self.barred[cell] ^= 1 << way;
                self.barred[next] ^= 1 << ((way + 3) % 6);
            }
        }
    }

    /// Tries changes on the borders of realms that are at fault. One that does harm is kept now and then, to get out of a rut.
    fn even_out(&mut self, chance: &mut Chance) -> Option<()> {
        let players = self.marches.len();
        let borders = |realm: usize| {
            let all = self.marches[realm].into_iter().flat_map(|march| around(march).map(|cell| [march, cell]));
            Vec::from_iter(all.filter(|&[_, cell]| self.owners[cell] != Some(realm) && self.is_land(cell)))
        };
        let borders = Vec::from_iter((0..players).map(borders));
        let has_enough = |realm| self.reach(realm).iter().filter(|&&cell| self.owners[cell].is_none()).count() >= FREE;
        (0..players).all(has_enough).then_some(())?;
        let mut faults = Vec::from_iter((0..players).map(|realm| self.fault(realm)));
        for _ in 0..players * 60 {
            let faulty = Vec::from_iter((0..players).filter(|&realm| faults[realm] > 0));
            if faulty.is_empty() {
                self.open_needless(&borders.concat());
                return Some(());
            }
            let realm = chance.pick(&faulty);
            let [march, cell] = chance.pick(&borders[realm]);
            self.toggle(march, cell);
            let touched = BTreeSet::from_iter(around(cell).into_iter().chain([cell]).filter_map(|it| self.owners[it]));
            let after = Vec::from_iter(touched.into_iter().map(|realm| (realm, self.fault(realm))));
            let [old, new] =
                after.iter().fold([0, 0], |[old, new], &(realm, fault)| [old + faults[realm], new + fault]);
            if (old..new).all(|_| chance.below(6) == 0) {
                after.into_iter().for_each(|(realm, fault)| faults[realm] = fault);
            } else {
                self.toggle(march, cell);
            }
        }
        None
    }

    /// Opens each border between two realms whose barring makes no difference to what they reach.
    fn open_needless(&mut self, borders: &[[Cell; 2]]) {
        for &[march, cell] in borders {
            if self.owners[cell].is_some() && self.open_ways(march).all(|to| to != cell) {
                self.toggle(march, cell);
                if [march, cell].into_iter().filter_map(|it| self.owners[it]).any(|realm| self.fault(realm) > 0) {
                    self.toggle(march, cell);
                }
            }
        }
    }

    /// Each realm comes after one that it borders, so that however few players take theirs, all have someone to fight.
    fn in_order_of_joining(mut self) -> Option<Self> {
        let (mut order, mut next) = (vec![0], 0);
        while let Some(&realm) = order.get(next) {
            for rival in self.reach(realm).into_iter().filter_map(|cell| self.owners[cell]) {
                order.extend((!order.contains(&rival)).then_some(rival));
            }
            next += 1;
        }
        (order.len() == self.marches.len()).then_some(())?;
        self.marches = order.into_iter().map(|realm| self.marches[realm]).collect();
        Some(self)
    }

    pub fn free_places(&self) -> Vec<Cell> {
        let beside = self.marches.iter().flatten().copied().flat_map(around);
        BTreeSet::from_iter(beside.filter(|&cell| self.owners[cell].is_none() && self.is_land(cell)))
            .into_iter()
            .collect()
    }

    /// The cells of land that lie side by side, and whether the way between them is open.
    pub fn borders(&self) -> BTreeSet<([Cell; 2], bool)> {
        let land = self.marches.iter().flatten().copied().chain(self.free_places());
        let all = land.flat_map(|cell| around(cell).map(|next| (cell, next))).filter(|&(_, next)| self.is_land(next));
        all.map(|(cell, next)| (pair(cell, next), self.open_ways(cell).any(|to| to == next))).collect()
    }
}
