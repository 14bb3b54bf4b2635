//! Real distances between forces and places.

use crate::prelude::*;

/// The fault of a mechanic that measures, on a map that cannot be measured.
pub fn want_of_a_scale(theatre: &Theatre) -> Vec<String> {
    let fault = "it needs real distances; give the map a `scale`, or its links their lengths";
    theatre.map.scale.is_none().then(|| fault.into()).into_iter().collect()
}

/// Whether a force is no further from a place than `reach`, as the crow flies.
pub fn within(map: &Map, reach: Metres, place: PlaceId, force: &Force) -> bool {
    force.position().and_then(|at| map.apart(at, place.into())).is_some_and(|gap| gap <= reach)
}

/// The same, between two forces.
pub fn within_reach(map: &Map, reach: Metres, one: &Force, other: &Force) -> bool {
    one.position().zip(other.position()).and_then(|(a, b)| map.apart(a, b)).is_some_and(|gap| gap <= reach)
}
