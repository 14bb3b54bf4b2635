//! What a mechanic may write as it likes. Forces, their strength and the holding of places are not among it.

use galloper_view::{
    Books, Clock, Coalitions, Food, Knowledge, LinkState, Marks, Officer, Part, PlaceId, SeatId, SideId, Sparse,
    Verdict,
};

use crate::Play;
use crate::world::{Battle, Condition, Desk, ForceId, Grant, Mail, Picture, World};

pub struct Affairs<'a> {
    pub clock: &'a mut Clock,
    pub links: &'a mut Sparse<LinkState>,
    pub officers: &'a mut Vec<Officer>,
    pub books: &'a mut Vec<Books>,
    pub out: &'a mut Vec<SideId>,
    pub desks: &'a mut Vec<Desk>,
    pub public: &'a mut Picture,
    pub grants: &'a mut Vec<Grant>,
    pub coalitions: &'a mut Coalitions,
    pub mail: &'a mut Mail,
    pub verdict: &'a mut Option<Verdict>,
}

impl Play<'_> {
    pub fn affairs(&mut self) -> Affairs<'_> {
        let World { clock, links, officers, books, out, desks, public, grants, coalitions, mail, verdict, .. } =
            self.world;
        Affairs { clock, links, officers, books, out, desks, public, grants, coalitions, mail, verdict }
    }

    pub fn condition(&mut self, force: ForceId) -> &mut Condition {
        self.world.force_mut(force)
    }

    pub fn career(&mut self, force: ForceId, unit: usize) -> &mut galloper_view::Career {
        std::sync::Arc::make_mut(self.world.force_mut(force).units[unit].career.get_or_insert_default())
    }

    pub fn side_marks(&mut self, side: SideId) -> &mut Marks {
        &mut self.world.books[side.index()].marks
    }

    pub fn desk_mut(&mut self, seat: SeatId) -> &mut Desk {
        &mut self.world.desks[seat.index()]
    }

    pub fn knowledge_mut(&mut self, seat: SeatId) -> &mut Knowledge {
        self.world.knowledge_mut(seat)
    }

    /// Each seat's, and lastly the public's.
    pub fn all_knowledge(&mut self) -> impl Iterator<Item = &mut Knowledge> {
        self.world.pictures_mut().map(|picture| &mut picture.knowledge)
    }

    pub fn battle_mut(&mut self, place: PlaceId) -> Option<&mut Battle> {
        self.world.battle_mut(place)
    }

    pub fn set_works(&mut self, place: PlaceId, level: u8) {
        self.world.places[place.index()].works = level;
    }

    pub fn store_mut(&mut self, place: PlaceId) -> &mut Food {
        &mut self.world.places[place.index()].store
    }

    /// The mechanic's own part of the world.
    pub fn part<T: Part + Default>(&mut self) -> &mut T {
        self.world.parts.edit()
    }

    /// Takes that out of the world for as long as both are being changed.
    pub fn with_part<T: Part + Clone + Default + PartialEq, R>(
        &mut self,
        act: impl FnOnce(&mut T, &mut Self) -> R,
    ) -> R {
        let mut part = self.world.parts.take().unwrap_or_default();
        let result = act(&mut part, self);
        self.world.parts.set(Some(part).filter(|part| *part != T::default()));
        result
    }
}
