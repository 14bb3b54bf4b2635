//! What a seat knows, and the news that it is built from.

use std::sync::Arc;

use galloper_view::{Contact, ForceKind, Handle, Knowledge, LinkId, LinkState, PlaceId, PlaceState, Sighting, Source};
use serde::{Deserialize, Serialize};

use super::ForceId;

/// A seat's knowledge, and which true force each of its sightings is of. The seat is given only the first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Picture {
    pub knowledge: Knowledge,
    forces: Vec<ForceId>,
}

/// One dated fact, which may be true or not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    Force(ForceId, Arc<Sighting>),
    Place(PlaceId, PlaceState),
    Link(LinkId, LinkState),
    Contact(Contact),
}

impl News {
    /// The same news at second hand.
    pub fn by(mut self, source: &Source) -> Self {
        match &mut self {
            Self::Force(_, sighting) if sighting.source == *source => {}
            Self::Force(_, sighting) => Arc::make_mut(sighting).source = source.clone(),
            Self::Contact(contact) => contact.source = source.clone(),
            Self::Place(..) | Self::Link(..) => {}
        }
        self
    }
}

impl Picture {
    pub fn force(&self, handle: Handle) -> ForceId {
        self.forces[handle.index()]
    }

    pub fn handle(&self, force: ForceId) -> Option<Handle> {
        // In plain sight every force is learnt of in the roster's own order.
        let in_order = Some(force.index()).filter(|&index| self.forces.get(index) == Some(&force));
        in_order.or_else(|| self.forces.iter().position(|&known| known == force)).map(Handle::at)
    }

    pub fn sighting(&self, force: ForceId) -> Option<&Sighting> {
        self.handle(force).map(|handle| &*self.knowledge.forces[handle.index()])
    }

    /// Takes a sighting in, unless a later one is known. Between two of one date, the seat believes its own eyes.
    pub fn learn(&mut self, force: ForceId, sighting: Arc<Sighting>) {
        let Some(index) = self.handle(force).map(Handle::index) else {
            self.forces.push(force);
            self.knowledge.forces.push(sighting);
            return self.forget_namesakes(self.forces.len() - 1);
        };
        let known = &mut self.knowledge.forces[index];
        if sighting.seen > known.seen || (sighting.seen == known.seen && sighting.source == Source::OwnEyes) {
            let is_back = known.gone && !sighting.gone;
            *known = sighting;
            if is_back {
                self.forget_namesakes(index);
            }
        }
    }

    /// Takes in all the forces that another picture has.
    pub fn learn_from(&mut self, other: &Self) {
        if self.forces == other.forces {
            return self.knowledge.forces.clone_from(&other.knowledge.forces);
        }
        other
            .forces
            .iter()
            .zip(&other.knowledge.forces)
            .for_each(|(&force, sighting)| self.learn(force, sighting.clone()));
    }

    /// An army's or a party's number is used again once it is no more, so news of its successor says that it has gone.
    fn forget_namesakes(&mut self, index: usize) {
        let known = &mut self.knowledge.forces;
        let is_a_namesake = |it: &Sighting| {
            (it.side, &it.name) == (known[index].side, &known[index].name)
                && (it.kind == ForceKind::Troops || it.kind.is_party())
        };
        if known.iter().filter(|it| is_a_namesake(it)).count() < 2 {
            return;
        }
        let mut bearers: Vec<usize> = (0..known.len()).filter(|&other| is_a_namesake(&known[other])).collect();
        bearers.sort_by_key(|&bearer| self.forces[bearer]);
        bearers.iter().rev().skip(1).for_each(|&earlier| Arc::make_mut(&mut known[earlier]).gone = true);
    }

    pub fn absorb(&mut self, news: News) {
        let known = &mut self.knowledge;
        match news {
            News::Force(force, sighting) => self.learn(force, sighting),
            News::Place(id, state) if state.seen >= known.places[id.index()].seen => known.places[id.index()] = state,
            News::Link(id, state) if state.seen >= known.links[id.index()].seen => known.links[id.index()] = state,

            News::Contact(contact)
                if !known.contacts.iter().any(|old| old.at == contact.at && old.seen >= contact.seen) =>
            {
                known.contacts.retain(|old| old.at != contact.at);
                known.contacts.push(contact);
            }
            News::Place(..) | News::Link(..) | News::Contact(_) => {}
        }
    }

    /// All that has been learnt since the campaign began, as it would be passed on.
    pub fn news(&self) -> Vec<News> {
        let known = &self.knowledge;
        let is_new = |seen| seen > Default::default();
        let forces = self
            .forces
            .iter()
            .zip(&known.forces)
            .filter(|(_, it)| is_new(it.seen))
            .map(|(&id, it)| News::Force(id, it.clone()));
        let places = known
            .places
            .iter()
            .filter(|(_, it)| is_new(it.seen))
            .map(|(index, it)| News::Place(PlaceId::at(index), it));
        let links =
            known.links.iter().filter(|(_, it)| is_new(it.seen)).map(|(index, it)| News::Link(LinkId::at(index), it));
        forces.chain(places).chain(links).chain(known.contacts.iter().cloned().map(News::Contact)).collect()
    }
}
