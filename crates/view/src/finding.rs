//! What a person means by the name of a place, a seat, a side or a type of unit.

use crate::names::find;
use crate::{PlaceId, Refusal, SeatId, SideId, Theatre, TypeId};

impl Theatre {
    pub fn find_place(&self, asked: &str) -> Result<PlaceId, Refusal> {
        if let Some(square) = self.map.grid.as_ref().and_then(|grid| grid.numbered(asked)) {
            return square.map_err(Refusal);
        }
        let names = self.map.named().flat_map(|id| {
            let place = self.map.place(id);
            std::iter::once(&place.name).chain(&place.aliases).map(move |name| (id, &**name))
        });
        find("place", asked, names)
    }

    /// A seat, by its own name or by that of the side which it heads.
    pub fn find_seat(&self, asked: &str) -> Result<SeatId, Refusal> {
        let names = self.seat_ids().flat_map(|id| {
            let seat = self.seat(id);
            let side = &self.side(seat.side).name;
            let stands_for_side = *side != seat.name && self.seats_of(seat.side).next() == Some(id);
            std::iter::once(&seat.name).chain(stands_for_side.then_some(side)).map(move |name| (id, &**name))
        });
        find("commander", asked, names)
    }

    pub fn find_side(&self, asked: &str) -> Result<SideId, Refusal> {
        find("side", asked, self.side_ids().map(|id| (id, &*self.side(id).name)))
    }

    pub fn find_type(&self, asked: &str) -> Result<TypeId, Refusal> {
        let among =
            |asked: &str| find("unit type", asked, self.type_ids().map(|id| (id, self.unit_type(id).name.as_str())));
        let singular =
            || asked.strip_suffix("ies").map(|stem| format!("{stem}y")).or(asked.strip_suffix('s').map(Into::into));
        among(asked).or_else(|refusal| singular().and_then(|one| among(&one).ok()).ok_or(refusal))
    }
}
