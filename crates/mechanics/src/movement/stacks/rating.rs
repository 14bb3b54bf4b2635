//! How good a move looks to a computer commander. The capital's holder meets in front of it the others, who press on to it.

use super::{Reach, unmoved};
use crate::common::stands::*;
use crate::prelude::*;

/// The field as it bears on the capital.
pub struct Approaches<'a> {
    view: &'a View<'a>,
    capital: PlaceId,
    /// Where the other side has stands.
    enemies: Vec<PlaceId>,
}

impl<'a> Approaches<'a> {
    pub fn in_view(view: &'a View<'a>) -> Self {
        let theatre = view.theatre;
        let capital = theatre.sides.iter().map(|side| side.base).rfind(|&base| theatre.is_on_the_field(base));
        let is_enemy =
            |force: &&Sighting| !view.is_friend(force.side) && force.units.iter().any(|unit| theatre.is_stand(unit));
        let enemies = view.forces().map(|(_, force)| force).filter(is_enemy).filter_map(|force| force.at).collect();
        Self { view, capital: capital.unwrap_or_default(), enemies }
    }

    /// From there to the capital, with 0 where there is no way.
    fn roads(&self, place: PlaceId) -> i32 {
        self.view.theatre.map.steps_by_land(self.capital, place).try_into().unwrap_or(0)
    }

    pub fn worth(&self, force: &Sighting, reach: &Reach) -> i32 {
        let (theatre, Some(from)) = (self.view.theatre, force.at) else { return 0 };
        let [friends, foes] = self.view.stands_at(reach.to, force.side);
        let sent = unmoved(force).filter(|unit| theatre.is_stand(unit)).count().min(reach.room);
        let odds = (sent + friends) as i32 - foes as i32;
        if theatre.side(force.side).base != self.capital {
            return self.for_the_invader(from, reach, odds);
        }
        let is_crowded = || self.view.stands_at(from, force.side)[0] > self.view.stacking_limit();
        let is_lost = theatre.map.is_town(reach.to) && !self.view.holds(reach.to);
        match reach {
            Reach { path, .. } if path.is_empty() => {
                if sent > 0 && is_crowded() {
                    100 + self.post(reach.to)
                } else {
                    -1
                }
            }
            // He sallies only with more stands, and never out of the capital.
            Reach { is_attack: true, .. } => {
                if self.roads(from) > 0 {
                    9 * odds - 12 + 8 * i32::from(is_lost)
                } else {
                    -1
                }
            }
            _ => {
                self.post(reach.to) - self.post(from) - 1 + 25 * i32::from(is_lost && sent > 0 && self.roads(from) > 1)
            }
        }
    }

    fn for_the_invader(&self, from: PlaceId, reach: &Reach, odds: i32) -> i32 {
        let (now, gain) = (self.roads(from), self.roads(from) - self.roads(reach.to));
        match reach.is_attack {
            true if odds < 0 => -1,
            true => 6 + 3 * gain.max(-2) + odds,
            false if !self.view.theatre.is_on_the_field(from) => 4 * gain.clamp(-1, 2) + 1,
            false => 4 * gain.clamp(-1, 2) + (6 - now.min(6)) * i32::from(gain > 0) - 1,
        }
    }

    /// The defender wants to be within bowshot and behind walls, well forward, but never further out than the enemy is.
    fn post(&self, place: PlaceId) -> i32 {
        let (map, roads) = (&self.view.theatre.map, self.roads(place));
        let nearest = self.enemies.iter().map(|&enemy| self.roads(enemy)).min().unwrap_or(0);
        let can_shoot = map.neighbours(place).any(|next| self.enemies.contains(&next));
        let is_threatened = roads <= 1 && nearest <= 3;
        6 * i32::from(map.is_town(place))
            + 20 * i32::from(can_shoot)
            + 9 * roads.min((nearest - 1).max(0))
            + 14 * i32::from(is_threatened)
            + 17 * i32::from(roads == 0 && nearest <= 2)
    }
}
