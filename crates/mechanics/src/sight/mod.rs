//! What each seat sees for itself.

mod blind;
pub mod by_province;
pub mod open;
mod planting;
pub mod range;
pub mod scouting;
pub mod screen;

use crate::prelude::*;

/// The bridges and railways where a side and its allies have troops.
fn links_in_sight(play: &Play, seat: SeatId) -> Vec<News> {
    let (map, side) = (play.map, play.side_of(seat));
    let is_in_sight = |link: &Link| {
        link.ends.iter().flat_map(|&end| play.forces.by(end)).any(|(_, force)| play.are_friends(force.side, side))
    };
    let changed = play.links.iter().chain(play.desk(seat).picture.knowledge.links.iter()).map(|(index, _)| index);
    let seen = changed.filter(|&index| is_in_sight(&map.links[index]));
    seen.map(|index| News::Link(LinkId::at(index), LinkState { seen: play.now(), ..play.links[index] })).collect()
}
