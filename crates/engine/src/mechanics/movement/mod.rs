//! Where a force may be ordered, and the steps that it then proposes.

pub mod allowance;
pub mod by_link;
pub mod marches;
pub mod stacks;
pub mod timed;

use galloper_view::{Opening, Site};

use super::prelude::*;
use crate::agenda::Stride;

/// Has every force that has a next stride make it at the same time, and then go on to the one after.
fn step(play: &mut Play, forces: &[ForceId], next_stride: fn(&mut Play, ForceId) -> Option<Stride>) {
    let strides: Vec<Stride> = forces.iter().filter_map(|&force| next_stride(play, force)).collect();
    if !strides.is_empty() {
        let marching = strides.iter().map(|stride| stride.force).collect();
        play.then(Moment::Enter(strides));
        play.then(Moment::March(marching));
    }
}

/// For a force that goes wherever it has set out for, with nothing to be judged on the way.
fn next_on_the_march(play: &mut Play, force: ForceId) -> Option<Stride> {
    let army = play.world.force(force);
    Some(Stride { force, from: army.at?, to: *army.tasks.march.first()?, last: army.tasks.march.len() == 1 })
}

/// Towns, the enemy, and a few squares near by, from which a form or the computer can pick.
fn suggestions(view: &View, opening: &Opening) -> Choices {
    let map = &view.theatre.map;
    let near = map.within(opening.at, 2).into_iter().step_by(5);
    let mut places: Vec<PlaceId> = map.towns().chain(view.enemy_places()).chain(near).collect();
    places.retain(|&place| place != opening.at && map.share_land(opening.at, place));
    places.sort_by_key(|&place| (map.distance(opening.at, place), place));
    places.dedup();
    Choices::open(places.into_iter().map(Value::Place))
}

fn vet_destination(view: &View, opening: &Opening, to: PlaceId) -> Result<(), Refusal> {
    let map = &view.theatre.map;
    let [here, there] = [opening.at, to].map(|place| view.theatre.place_name(place));
    match map.terrain(to) {
        _ if to == opening.at => {
            refuse!("{} {} at {here} already.", opening.force.name, if opening.then { "will be" } else { "is" })
        }
        _ if map.share_land(opening.at, to) => Ok(()),
        terrain if terrain.is_closed() => {
            refuse!("{there} is {}, which cannot be entered; choose a square beside it.", terrain.word())
        }
        _ => refuse!("There is no way by land from {here} to {there}."),
    }
}

/// When a force's plan will bring it to its end, counted in what the calendar's turns are called.
fn outlook_of_march(view: &View, force: Handle, [one, many]: [&str; 2]) -> Option<Remark> {
    let (stops, map) = (view.itinerary(force), &view.theatre.map);
    let ((end, turns), way) = stops.split_last()?;
    let by = prose::and(
        way.iter()
            .map(|&(place, _)| map.place(place))
            .filter(|place| place.site != Site::Square)
            .map(|place| &place.name),
    );
    let by = if by.is_empty() { by } else { format!(", by way of {by}") };
    Some(Remark::plain(format!(
        "It reaches {} in {}{by}.",
        view.theatre.place_name(*end),
        prose::count(*turns, one, many)
    )))
}
