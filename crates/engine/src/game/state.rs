//! All that changes in play, and the form in which it is stored.

use std::collections::VecDeque;
use std::sync::Arc;

use galloper_view::Sighting;
use serde::{Deserialize, Serialize};

use crate::agenda::Step;
use crate::mechanics::AnyState;
use crate::world::World;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct State {
    pub(super) world: World,
    /// One for each of the rulebook's mechanics.
    pub(super) mechanics: Vec<AnyState>,
    pub(super) agenda: VecDeque<Step>,
}

/// Most of a state is sightings that several seats share, so each is taken out of the world and written once.
#[derive(Serialize, Deserialize)]
struct Stored {
    world: World,
    mechanics: Vec<AnyState>,
    agenda: VecDeque<Step>,
    sightings: Vec<Arc<Sighting>>,
    /// Which of those each seat has, and lastly the public.
    known: Vec<Vec<usize>>,
}

impl From<State> for Stored {
    fn from(State { mut world, mechanics, agenda }: State) -> Self {
        let mut sightings = Vec::new();
        let mut number = |sighting: Arc<Sighting>| {
            sightings.iter().position(|listed| *listed == sighting).unwrap_or_else(|| {
                sightings.push(sighting);
                sightings.len() - 1
            })
        };
        let known = world.pictures_mut().map(|it| it.knowledge.forces.drain(..).map(&mut number).collect()).collect();
        Self { world, mechanics, agenda, sightings, known }
    }
}

impl TryFrom<Stored> for State {
    type Error = &'static str;

    fn try_from(Stored { mut world, mechanics, agenda, sightings, known }: Stored) -> Result<Self, Self::Error> {
        for (picture, numbers) in world.pictures_mut().zip(known) {
            let forces: Option<_> = numbers.into_iter().map(|number| sightings.get(number).cloned()).collect();
            picture.knowledge.forces = forces.ok_or("a sighting is missing")?;
        }
        Ok(Self { world, mechanics, agenda })
    }
}
