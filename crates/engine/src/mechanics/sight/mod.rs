//! What each seat sees for itself.

pub mod by_province;
pub mod open;
pub mod scouting;
pub mod screen;

use super::prelude::*;

fn show_everything(world: &mut World) {
    let sightings: Vec<_> = ForceId::all(world.forces.len()).map(|force| (force, world.sighting(force))).collect();
    for picture in world.desks.iter_mut().map(|desk| &mut desk.picture).chain([&mut world.public]) {
        picture.knowledge.places.clone_from(&world.places);
        picture.knowledge.links.clone_from(&world.links);
        picture.knowledge.contacts.clear();
        picture.knowledge.barren.clone_from(&world.barren);
        sightings.iter().for_each(|(force, sighting)| picture.learn(*force, sighting.clone()));
    }
}
