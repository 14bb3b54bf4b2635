//! Every force that there has ever been, and which of them are where.

use std::ops::{Deref, DerefMut};

use galloper_view::PlaceId;
use serde::{Deserialize, Serialize, Serializer};

use super::{Force, ForceId};

/// A force changes its place through [`put`](Self::put), so that who is at one is found without going through them all.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Vec<Force>")]
pub struct Forces {
    all: Vec<Force>,
    /// Sorted.
    by_place: Vec<(PlaceId, ForceId)>,
}

impl Forces {
    pub(crate) fn add(&mut self, force: Force) -> ForceId {
        let (id, at) = (ForceId::at(self.all.len()), force.at);
        self.all.push(Force { at: None, ..force });
        self.put(id, at);
        id
    }

    /// Returns where it was.
    pub(crate) fn put(&mut self, id: ForceId, to: Option<PlaceId>) -> Option<PlaceId> {
        let left = std::mem::replace(&mut self.all[id.index()].at, to);
        if let Some(Ok(index)) = left.map(|left| self.by_place.binary_search(&(left, id))) {
            self.by_place.remove(index);
        }
        if let Some(to) = to {
            self.by_place.insert(self.by_place.partition_point(|&entry| entry < (to, id)), (to, id));
        }
        left
    }

    /// Those that are in a place or on a road from it, in roster order.
    pub fn by(&self, place: PlaceId) -> impl Iterator<Item = (ForceId, &Force)> + Clone {
        let from_here = self.by_place[self.by_place.partition_point(|&(at, _)| at < place)..].iter();
        let here = from_here.take_while(move |&&(at, _)| at == place);
        here.map(|&(_, id)| (id, &self.all[id.index()])).filter(|(_, force)| !force.gone)
    }

    /// The places that may have more than one [`by`](Self::by) them, in the map's order.
    pub fn crowded(&self) -> impl Iterator<Item = PlaceId> {
        self.by_place.chunk_by(|a, b| a.0 == b.0).filter(|here| here.len() > 1).map(|here| here[0].0)
    }
}

impl From<Vec<Force>> for Forces {
    fn from(all: Vec<Force>) -> Self {
        let placed = ForceId::all(all.len()).zip(&all).filter_map(|(id, force)| Some((force.at?, id)));
        let mut by_place: Vec<_> = placed.collect();
        by_place.sort_unstable();
        Self { all, by_place }
    }
}

impl Serialize for Forces {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.all.serialize(serializer)
    }
}

impl Deref for Forces {
    type Target = [Force];

    fn deref(&self) -> &[Force] {
        &self.all
    }
}

impl DerefMut for Forces {
    fn deref_mut(&mut self) -> &mut [Force] {
        &mut self.all
    }
}

impl<'a> IntoIterator for &'a Forces {
    type Item = &'a Force;
    type IntoIter = std::slice::Iter<'a, Force>;

    fn into_iter(self) -> Self::IntoIter {
        self.all.iter()
    }
}
