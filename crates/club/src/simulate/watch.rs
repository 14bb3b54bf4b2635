//! What can be told of a game only by looking at it as it goes.

use galloper_engine::Game;
use galloper_view::{ForceKind, PlaceId, SideId, Strength};

use super::tally::{Tally, cause_of};

#[derive(Default)]
pub struct Watch {
    /// By force, where it was first seen.
    starts: Vec<Option<PlaceId>>,
    /// Where each side had troops at the first look.
    posts: Vec<(SideId, PlaceId)>,
    marched: Vec<SideId>,
    /// By side, what it had lost to hunger at the last look, and whether it was then at peace at home.
    hunger: Vec<(Strength, bool)>,
}

fn is_at_peace_at_home(game: &Game, side: SideId) -> bool {
    let (world, theatre) = (game.world(), game.theatre());
    let (home, map) = (&theatre.side(side).home, &theatre.map);
    let troops =
        || world.forces.iter().filter(|force| force.is_ashore()).filter_map(|force| Some((force.side, force.at?)));
    troops().filter(|&(own, _)| own == side).all(|(_, at)| home.contains(&at))
        && home.iter().all(|&place| world.holder(place) == Some(side))
        && troops()
            .all(|(other, at)| world.are_friends(other, side) || home.iter().all(|&place| map.distance(at, place) > 1))
}

impl Watch {
    pub fn look(&mut self, game: &Game, tally: &mut Tally) {
        let world = game.world();
        let is_the_first_look = self.starts.is_empty();
        self.starts.resize(world.forces.len(), None);
        for (start, force) in self.starts.iter_mut().zip(&world.forces).filter(|(_, force)| force.is_ashore()) {
            // Stands that move make a new stack, which is first seen away from all the others.
            let is_abroad = |at| !is_the_first_look && !self.posts.contains(&(force.side, at));
            let has_marched = start
                .map_or(force.at.is_some_and(is_abroad) && force.kind == ForceKind::Stack, |start| {
                    Some(start) != force.at
                });
            *start = start.or(force.at);
            self.posts.extend(force.at.filter(|_| is_the_first_look).map(|at| (force.side, at)));
            if has_marched && !self.marched.contains(&force.side) {
                self.marched.push(force.side);
                *tally.marched.entry(force.side).or_default() += 1;
            }
        }
        self.hunger.resize(game.theatre().sides.len(), (Strength::ZERO, false));
        for (side, (before, was_at_home)) in game.theatre().side_ids().zip(&mut self.hunger) {
            let accounts = world.ledger.casualties.get(side.index()).into_iter().flat_map(|it| it.iter());
            let lost =
                Strength(accounts.filter(|(account, _)| cause_of(account) == "hunger").map(|(_, lost)| lost).sum());
            let is_at_home = is_at_peace_at_home(game, side);
            if lost > *before && *was_at_home && is_at_home {
                *tally.starved_at_home.entry(side).or_default() += lost - *before;
            }
            (*before, *was_at_home) = (lost, is_at_home);
        }
    }
}
