//! Roughly how hard it is to march from one place to another under any rules, with 2 for a step by road.

use pathfinding::prelude::dijkstra_reach;

use crate::{LinkId, LinkState, Map, PlaceId, Site, Terrain};

const UNBRIDGED: u32 = 28;

impl Map {
    /// It is measured to a named place, and guessed to any other.
    pub fn toil_to(&self, end: PlaceId, start: PlaceId) -> Option<u32> {
        let Some([_, toil]) = self.fields_of(end) else {
            return self.share_land(start, end).then(|| 3 * self.distance(start, end));
        };
        let field = toil.get_or_init(|| self.toil_to_any(&[end]));
        Some(field[start.index()]).filter(|&toil| toil < u16::MAX).map(Into::into)
    }

    /// From each place to the nearest of `ends`, with `u16::MAX` where there is no way.
    pub fn toil_to_any(&self, ends: &[PlaceId]) -> Box<[u16]> {
        let mut field = vec![u16::MAX; self.places.len()];
        for (place, toil) in self.outward(ends) {
            field[place.index()] = toil.min(u32::from(u16::MAX - 1)) as u16;
        }
        field.into()
    }

    /// The named places about one, nearest first. The search goes only as far as they are taken.
    pub fn named_about(&self, centre: PlaceId) -> impl Iterator<Item = (PlaceId, u32)> + '_ {
        self.outward(&[centre]).filter(|&(place, _)| self.place(place).site != Site::Square)
    }

    fn outward<'a>(&'a self, starts: &[PlaceId]) -> impl Iterator<Item = (PlaceId, u32)> + use<'a> {
        // The search has one start, which is nowhere and next to all of them.
        let mut first: Vec<_> = starts.iter().map(|&place| (Some(place), 0)).collect();
        let onward = move |from: &Option<PlaceId>| {
            let exits = from.map(|from| self.exits(from)).into_iter().flatten();
            let steps = exits.filter_map(|(next, link)| Some((Some(next), self.toil_by(link, next)?)));
            std::mem::take(&mut first).into_iter().chain(steps)
        };
        dijkstra_reach(&None, onward).filter_map(|reached| Some((reached.node?, reached.total_cost)))
    }

    fn toil_by(&self, id: LinkId, to: PlaceId) -> Option<u32> {
        let link = self.link(id);
        let going = match self.terrain(to) {
            Terrain::Plain | Terrain::Arid => 1,
            Terrain::Rough | Terrain::Woods | Terrain::Marsh => 2,
            _ => 3,
        };
        let river = if link.is_passable(LinkState::default()) { 0 } else { UNBRIDGED };
        (!link.is_water()).then(|| self.cost_by(id, to) * going * if link.is_route() { 2 } else { 4 } + river)
    }
}
