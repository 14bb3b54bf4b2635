//! What a mechanic keeps for itself: in the world, on a force, in a letter, or in what a seat knows.

use std::any::Any;
use std::borrow::Cow;
use std::fmt::Debug;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Food, Shared};

/// It is stored under the name that its `#[typetag::serde(name = "…")]` gives it.
#[typetag::serde]
pub trait Part: Plain {
    /// The food in it, for the accounts.
    fn food(&self) -> Food {
        Food::ZERO
    }

    /// Whether it is a player's own, and so is kept from a replay and from a newcomer to his side.
    fn is_personal(&self) -> bool {
        false
    }
}

/// Data that can be copied and compared without knowing its type.
pub trait Plain: Any + Debug + Send + Sync {
    fn copy(&self) -> Arc<dyn Part>;
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Part + Clone + PartialEq> Plain for T {
    fn copy(&self) -> Arc<dyn Part> {
        Arc::new(self.clone())
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl PartialEq for dyn Part {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}

impl Eq for dyn Part {}

/// At most one of each type, in the order of their names. One that has never been written reads as its default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parts(Shared<Arc<dyn Part>>);

impl Parts {
    fn position<T: Part>(&self) -> Option<usize> {
        self.0.iter().position(|part| (&**part as &dyn Any).is::<T>())
    }

    fn insert(&mut self, part: impl Part) -> usize {
        let index = self.0.partition_point(|other| other.typetag_name() < part.typetag_name());
        self.0.insert(index, Arc::new(part));
        index
    }

    pub fn get<T: Part>(&self) -> Option<&T> {
        self.0.iter().find_map(|part| (&**part as &dyn Any).downcast_ref())
    }

    pub fn read<T: Part + Clone + Default>(&self) -> Cow<'_, T> {
        self.get().map_or_else(Cow::default, Cow::Borrowed)
    }

    pub fn edit<T: Part + Default>(&mut self) -> &mut T {
        let index = self.position::<T>().unwrap_or_else(|| self.insert(T::default()));
        let part = &mut self.0[index];
        if Arc::strong_count(part) > 1 {
            *part = part.copy();
        }
        Arc::get_mut(part).and_then(|part| (part as &mut dyn Any).downcast_mut()).expect("it is a copy of our own")
    }

    pub fn take<T: Part + Clone>(&mut self) -> Option<T> {
        let part: Arc<dyn Part> = self.position::<T>().map(|index| self.0.remove(index))?;
        (part as Arc<dyn Any + Send + Sync>).downcast().ok().map(Arc::unwrap_or_clone)
    }

    /// Replaces the one of its type, or with `None` takes that out.
    pub fn set<T: Part + Clone>(&mut self, part: Option<T>) {
        self.position::<T>().map(|index| self.0.remove(index));
        part.map(|part| self.insert(part));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn food(&self) -> Food {
        self.0.iter().map(|part| part.food()).sum()
    }

    pub fn forget_personal(&mut self) {
        self.0.retain(|part| !part.is_personal());
    }
}
