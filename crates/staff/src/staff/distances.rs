//! How far the staff takes things to be. On a large map each column looks only at the places about it, so that his
//! work grows with the army and not with the army times the map.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use galloper_view::{Map, PlaceId, Site};

/// The named places that are looked at from any one.
const IN_MIND: usize = 64;

/// In the map's order, with the toil to each.
type Surroundings = Rc<[(PlaceId, u32)]>;

pub struct Distances<'a> {
    map: &'a Map,
    is_small: bool,
    surveyed: RefCell<BTreeMap<PlaceId, Surroundings>>,
    to_the_front: OnceCell<Box<[u16]>>,
}

impl<'a> Distances<'a> {
    pub fn on(map: &'a Map) -> Self {
        Self {
            map,
            is_small: map.named().nth(IN_MIND).is_none(),
            surveyed: RefCell::default(),
            to_the_front: OnceCell::new(),
        }
    }

    /// The named places that he has in mind from this one.
    pub fn about(&self, from: PlaceId) -> Surroundings {
        let survey = || {
            let mut places: Vec<_> = match self.is_small {
                true => self.map.named().filter_map(|to| Some((to, self.map.toil_to(to, from)?))).collect(),
                false => self.map.named_about(from).take(IN_MIND).collect(),
            };
            places.sort_unstable();
            places.into()
        };
        self.surveyed.borrow_mut().entry(from).or_insert_with(survey).clone()
    }

    /// There is none to a place that is out of mind.
    pub fn toil(&self, from: PlaceId, to: PlaceId) -> Option<u32> {
        if self.is_small || self.map.place(to).site == Site::Square {
            return self.map.toil_to(to, from);
        }
        let about = self.about(from);
        about.binary_search_by_key(&to, |&(place, _)| place).ok().map(|index| about[index].1)
    }

    /// The same, for asking about many ways to one place.
    pub fn toil_back(&self, to: PlaceId, from: PlaceId) -> Option<u32> {
        if self.is_small || self.map.grid.is_some() { self.toil(from, to) } else { self.toil(to, from) }
    }

    /// The toil to the nearest place of the `front`, which must be the same whenever this is asked.
    pub fn to_the_front(&self, front: &[PlaceId], from: PlaceId) -> Option<u32> {
        if self.is_small {
            return front.iter().filter_map(|&to| self.toil(from, to)).min();
        }
        let toil = self.to_the_front.get_or_init(|| self.map.toil_to_any(front))[from.index()];
        (toil < u16::MAX).then_some(toil.into())
    }
}
