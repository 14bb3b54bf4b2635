//! What each seat sees for itself.

pub mod by_province;
pub mod open;
pub mod scouting;
pub mod screen;

use std::sync::Arc;

use galloper_view::{LinkId, LinkState};

use crate::mechanics::prelude::*;
use crate::world::News;

/// Shows everyone the whole map. Orders and stores stay their owners' secrets until the campaign is over.
fn show_everything(world: &mut World, theatre: &Theatre) {
    let both_ways = |force| {
        let whole = world.sighting(force);
        let outward = whole.has_secrets().then(|| Arc::new(whole.clone().outwardly()));
        (force, Arc::new(whole), outward)
    };
    let sightings: Vec<_> = ForceId::all(world.forces.len()).map(both_ways).collect();
    let stores: Vec<_> =
        world.places.iter().filter(|(_, place)| world.verdict.is_none() && !place.store.is_zero()).collect();
    let (is_over, sides) = (world.verdict.is_some(), theatre.seats.iter().map(|seat| Some(seat.side)).chain([None]));
    for (picture, side) in world.desks.iter_mut().map(|desk| &mut desk.picture).chain([&mut world.public]).zip(sides) {
        let known = &mut picture.knowledge;
        known.places.clone_from(&world.places);
        known.links.clone_from(&world.links);
        known.contacts.clear();
        if is_over {
            known.barren.clone_from(&world.barren);
        }
        for &(index, place) in &stores {
            known.places[index] = place.seen_by(side);
        }
        for (force, sighting, outward) in &sightings {
            let is_friend = || is_over || side.is_some_and(|side| world.coalitions.are_friends(side, sighting.side));
            picture.learn(*force, outward.as_ref().filter(|_| !is_friend()).unwrap_or(sighting).clone());
        }
    }
}

/// The bridges and railways where a side and its allies have troops.
fn links_in_sight(play: &Play, seat: SeatId) -> Vec<News> {
    let (world, map, side) = (&*play.world, &play.theatre.map, play.side_of(seat));
    let is_in_sight = |link: &galloper_view::Link| {
        world
            .roster()
            .any(|(_, force)| world.are_friends(force.side, side) && force.at.is_some_and(|at| link.ends.contains(&at)))
    };
    let changed = world.links.iter().chain(world.desk(seat).picture.knowledge.links.iter()).map(|(index, _)| index);
    let seen = changed.filter(|&index| is_in_sight(&map.links[index]));
    seen.map(|index| News::Link(LinkId::at(index), LinkState { seen: world.now(), ..world.links[index] })).collect()
}
