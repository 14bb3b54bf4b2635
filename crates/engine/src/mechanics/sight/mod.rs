//! What each seat sees for itself.

pub mod by_province;
pub mod open;
pub mod scouting;
pub mod screen;

use std::sync::Arc;

use galloper_view::{Knowledge, LinkId, LinkState, Sighting};

use crate::mechanics::prelude::*;
use crate::world::News;

/// Shows everyone the whole map. Orders and stores stay their owners' secrets until the campaign is over.
fn show_everything(world: &mut World, theatre: &Theatre) {
    let (is_over, mut secrets) = (world.verdict.is_some(), Vec::new());
    for force in ForceId::all(world.forces.len()) {
        let whole = Arc::new(world.sighting(force));
        if whole.has_secrets() && !is_over {
            world.public.learn(force, Sighting::clone(&whole).outwardly().into());
            secrets.push((force, whole));
        } else {
            world.public.learn(force, whole);
        }
    }
    let stores: Vec<_> = world.places.written().filter(|(_, place)| !is_over && !place.store.is_zero()).collect();
    let show_the_ground = |known: &mut Knowledge, side| {
        known.places.clone_from(&world.places);
        known.links.clone_from(&world.links);
        known.contacts.clear();
        if is_over {
            known.barren.clone_from(&world.barren);
        }
        stores.iter().for_each(|&(index, place)| known.places[index] = place.seen_by(side));
    };
    show_the_ground(&mut world.public.knowledge, None);
    for (desk, seat) in world.desks.iter_mut().zip(&theatre.seats) {
        show_the_ground(&mut desk.picture.knowledge, Some(seat.side));
        desk.picture.learn_from(&world.public);
        for (force, whole) in secrets.iter().filter(|(_, whole)| world.coalitions.are_friends(seat.side, whole.side)) {
            desk.picture.learn(*force, whole.clone());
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
