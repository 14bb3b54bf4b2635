//! Questions about whose ground is whose, which several mechanics ask.

use galloper_view::{Map, Metres, PlaceId, SideId, Theatre};

use super::{Force, ForceId, Grant, Right, World};

impl World {
    pub fn holder(&self, place: PlaceId) -> Option<SideId> {
        self.places[place.index()].holder
    }

    pub fn places_of(&self, side: SideId) -> impl Iterator<Item = PlaceId> + Clone + '_ {
        self.places.written().filter(move |(_, place)| place.holder == Some(side)).map(|(index, _)| PlaceId::at(index))
    }

    pub fn owns(&self, force: ForceId, place: PlaceId) -> bool {
        self.holder(place) == Some(self.force(force).side)
    }

    /// Whether the place is the force's own or an ally's.
    pub fn is_friendly(&self, force: ForceId, place: PlaceId) -> bool {
        self.holder(place).is_some_and(|holder| self.are_friends(holder, self.force(force).side))
    }

    /// As [`has_right`](Self::has_right), or else the place is open country that nobody claims, with no enemy in it.
    pub fn may_use(&self, map: &Map, force: ForceId, right: Right, place: PlaceId) -> bool {
        let is_unclaimed = || self.holder(place).is_none() && !map.is_town(place) && map.place(place).worth == 0;
        let is_open = self.has_right(force, right, place)
            || (is_unclaimed() && self.enemies_at(place, self.force(force).side).next().is_none());
        is_open && (right == Right::Passage || !self.is_contested(place))
    }

    /// Whether the place is friendly, or its holder has granted the force this right.
    pub fn has_right(&self, force: ForceId, right: Right, place: PlaceId) -> bool {
        self.is_friendly(force, place)
            || self.holder(place).is_some_and(|by| self.grants.contains(&Grant { by, to: force, right }))
    }

    /// Whether troops can march from one place straight to the other.
    pub fn is_passable(&self, map: &Map, from: PlaceId, to: PlaceId) -> bool {
        map.road(from, to).is_some_and(|link| map.is_passable(link, &self.links))
    }

    /// Whether a force could step there from where it is, and find no enemy.
    pub fn is_way_out(&self, map: &Map, force: ForceId, to: PlaceId) -> bool {
        let army = self.force(force);
        let is_next = match army.part_way {
            Some(way) => to == way.toward || Some(to) == army.at,
            None => army.at.is_some_and(|at| self.is_passable(map, at, to)),
        };
        is_next && self.is_clear(to, army.side) && !self.is_cut_off(force, to)
    }

    /// The troops hostile to a side who are on the road between two places, each with how far from the first.
    pub fn enemies_along(&self, from: PlaceId, to: PlaceId, side: SideId) -> impl Iterator<Item = (ForceId, Metres)> {
        let is_foe =
            move |force: &Force| force.part_way.is_some() && force.is_ashore() && !self.are_friends(force.side, side);
        self.forces_by([from, to])
            .into_iter()
            .filter(move |(_, force)| is_foe(force))
            .filter_map(move |(id, force)| Some((id, force.position()?.along(from, to)?)))
    }

    /// Whether the enemy is on the road between a force and the place at its end.
    pub fn is_cut_off(&self, force: ForceId, to: PlaceId) -> bool {
        let army = self.force(force);
        let road = army.position().and_then(|at| at.seen_from(to)).map(|way| (way.toward, way.gone));
        let road = road.or(army.at.map(|at| (at, Metres(u32::MAX))));
        road.is_some_and(|(other, own)| self.enemies_along(to, other, army.side).any(|(_, theirs)| theirs < own))
    }

    /// Whether a side's troops would find neither an enemy there nor a battle that waits.
    pub fn is_clear(&self, place: PlaceId, side: SideId) -> bool {
        self.enemies_at(place, side).next().is_none() && !self.is_contested(place)
    }

    /// Whether it is a town or a fort.
    pub fn is_stronghold(&self, map: &Map, place: PlaceId) -> bool {
        map.is_town(place) || self.places[place.index()].works > 0
    }

    /// The enemies of `side` whose zones of control cover a place. Remnants have none, and nor have armies behind walls.
    pub fn zones_over<'a>(
        &'a self,
        theatre: &'a Theatre,
        place: PlaceId,
        side: SideId,
    ) -> impl Iterator<Item = ForceId> + 'a {
        let covers = move |force: &Force, at: PlaceId| {
            let is_free = || !self.is_stronghold(&theatre.map, at) && !force.marks.has(Force::ENGAGED);
            self.is_passable(&theatre.map, at, place) && is_free() && !theatre.is_remnant(&force.units)
        };
        self.forces_by(theatre.map.neighbours(place))
            .into_iter()
            .filter(move |&(id, force)| {
                !self.are_friends(force.side, side)
                    && force.is_ashore()
                    && force.at.is_some_and(|at| covers(force, at))
                    && !self.is_held(id)
            })
            .map(|(id, _)| id)
    }

    pub fn besieger(&self, place: PlaceId) -> Option<ForceId> {
        self.forces_at(place).find(|(_, force)| force.posture.is_besieging()).map(|(id, _)| id)
    }

    /// Whether the force could stop there: the place is friendly, and no other army is in it or before it.
    pub fn is_haven(&self, force: ForceId, place: PlaceId) -> bool {
        self.is_friendly(force, place) && self.troops_at(place).all(|(other, _)| other == force)
    }

    /// The adjacent place that passes `test` to which the force would rather go: by its orders, or else toward its base.
    pub fn refuge(&self, theatre: &Theatre, force: ForceId, test: impl Fn(PlaceId) -> bool) -> Option<PlaceId> {
        let army = self.force(force);
        let open: Vec<PlaceId> =
            theatre.map.neighbours(army.at?).chain(army.part_way.and(army.at)).filter(|&place| test(place)).collect();
        army.tasks.refuges.iter().copied().find(|place| open.contains(place)).or_else(|| {
            let base = theatre.side(army.side).base;
            open.into_iter().min_by_key(|&place| theatre.map.steps_by_land(base, place))
        })
    }

    /// The places entered on the shortest way from `start` to any `goal`, through `open` places only. Of equally short
    /// ways it is the one with the least foreign ground.
    pub fn way(
        &self,
        theatre: &Theatre,
        force: ForceId,
        start: PlaceId,
        open: impl Fn(PlaceId) -> bool,
        goal: impl Fn(PlaceId) -> bool,
    ) -> Option<Vec<PlaceId>> {
        let step = theatre.map.places.len() as u32 + 1;
        let cost = |place| step + u32::from(!self.may_use(&theatre.map, force, Right::Passage, place));
        theatre
            .map
            .way_to_any(start, goal, |link, to| (open(to) && !theatre.map.link(link).is_water()).then(|| cost(to)))
    }

    /// The way toward the force's base as far as the first `goal` on it, or else the way to the nearest `goal`.
    pub fn way_home(
        &self,
        theatre: &Theatre,
        force: ForceId,
        start: PlaceId,
        open: impl Fn(PlaceId) -> bool,
        goal: impl Fn(PlaceId) -> bool,
    ) -> Option<Vec<PlaceId>> {
        let base = theatre.side(self.force(force).side).base;
        let to_base = self.way(theatre, force, start, &open, |place| place == base).unwrap_or_default();
        match to_base.iter().position(|&place| goal(place)) {
            Some(stop) => Some(to_base[..=stop].to_vec()),
            None => self.way(theatre, force, start, open, |place| place != start && goal(place)),
        }
    }
}
