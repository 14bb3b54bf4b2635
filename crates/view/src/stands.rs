//! Questions about stands in stacks, which can be put to the true world and to a view alike.

use crate::{PlaceId, SideId, Site, Theatre, Unit, View};

impl Theatre {
    /// Whether a unit is a stand, and not a general.
    pub fn is_stand(&self, unit: &Unit) -> bool {
        self.unit_type(unit.kind).apart.is_none() && !unit.strength.is_zero()
    }

    pub fn is_on_the_field(&self, place: PlaceId) -> bool {
        self.map.place(place).site != Site::Edge
    }

    /// The places one road away. From off the field that is every place where a road comes in.
    pub fn one_road_from(&self, place: PlaceId) -> Vec<PlaceId> {
        let starts: Vec<PlaceId> = if self.is_on_the_field(place) {
            vec![place]
        } else {
            self.map.named().filter(|&edge| !self.is_on_the_field(edge)).collect()
        };
        starts
            .into_iter()
            .flat_map(|start| self.map.neighbours(start))
            .filter(|&next| self.is_on_the_field(next))
            .collect()
    }
}

impl View<'_> {
    /// How many stands of this side, and of any other, are at a place.
    pub fn stands_at(&self, place: PlaceId, side: SideId) -> [usize; 2] {
        let mut counts = [0; 2];
        for (_, force) in self.forces().filter(|(_, force)| force.at == Some(place)) {
            counts[usize::from(force.side != side)] +=
                force.units.iter().filter(|unit| self.theatre.is_stand(unit)).count();
        }
        counts
    }
}
