//! All that changes in play, and the form in which it is stored.

use std::collections::VecDeque;
use std::sync::Arc;

use galloper_view::{PlaceState, Sighting, Sparse};
use serde::{Deserialize, Serialize};

use crate::agenda::Step;
use crate::world::{Picture, World};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct State {
    pub(super) world: World,
    pub(super) agenda: VecDeque<Step>,
}

/// These are not generic, so that the code for the whole state is compiled once, and here, where it is optimised.
impl State {
    pub fn to_json(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }

    pub fn from_json(json: &str) -> serde_json::Result<Self> {
        serde_json::from_str(json)
    }
}

/// Most of a state is what several seats know alike, so each such thing is taken out of the world and written once.
#[derive(Serialize, Deserialize)]
struct Stored {
    world: World,
    agenda: VecDeque<Step>,
    sightings: Vec<Arc<Sighting>>,
    places: Vec<Sparse<PlaceState>>,
    /// Which of those each seat has, and lastly the public.
    known: Vec<(Vec<usize>, usize)>,
}

/// Where `item` is in `list`, to which it is added if need be.
fn number<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|listed| *listed == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

impl From<State> for Stored {
    fn from(State { mut world, agenda }: State) -> Self {
        let (mut sightings, mut places, mut known) = (Vec::new(), Vec::new(), Vec::new());
        world.desks.iter_mut().for_each(|desk| desk.picture.knowledge.league = Default::default());
        for Picture { knowledge, .. } in world.pictures_mut() {
            let forces = std::mem::take(&mut knowledge.forces)
                .into_iter()
                .map(|sighting| number(&mut sightings, sighting))
                .collect();
            known.push((forces, number(&mut places, std::mem::take(&mut knowledge.places))));
        }
        Self { world, agenda, sightings, places, known }
    }
}

impl TryFrom<Stored> for State {
    type Error = &'static str;

    fn try_from(Stored { mut world, agenda, sightings, places, known }: Stored) -> Result<Self, Self::Error> {
        const MISSING: &str = "part of what a seat knows is missing";
        let league = world.public.knowledge.league.clone();
        for (Picture { knowledge, .. }, (forces, own_places)) in world.pictures_mut().zip(known) {
            knowledge.league.clone_from(&league);
            let forces: Option<_> = forces.into_iter().map(|number| sightings.get(number).cloned()).collect();
            knowledge.forces = forces.ok_or(MISSING)?;
            knowledge.places = places.get(own_places).ok_or(MISSING)?.clone();
        }
        Ok(Self { world, agenda })
    }
}
