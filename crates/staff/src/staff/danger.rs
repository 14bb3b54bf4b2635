//! Whom a column may run into, and where it goes when the odds are hopeless.

use galloper_view::PlaceId;

use super::appreciation::{Appreciation, Column, TURN};

/// An enemy within this time of a place may be there before fresh orders are.
const STRIKING_DISTANCE: i64 = 3 * TURN / 2;
/// How much of a march he looks at for enemies across it.
const AHEAD: i64 = 3 * TURN;

impl Appreciation<'_> {
    /// The power that could fall on a place.
    fn threat_to(&self, place: PlaceId) -> i64 {
        let about = self.foes_about(place);
        let near = about.iter().filter(|(time, foe)| *time <= STRIKING_DISTANCE && !foe.is_besieging);
        near.map(|(_, foe)| foe.power).max().unwrap_or(0)
    }

    /// The power of the strongest enemy who is on the next stretch of a march, short of its end.
    pub fn in_the_way(&self, column: &Column, goal: PlaceId) -> i64 {
        let time = |from, to| self.time(from, to, self.usual_pace);
        let (about, direct) = (self.foes_about(column.at), time(column.at, goal));
        let across = about.iter().filter(|&&(near, foe)| {
            let is_between = |(on, direct)| on < direct && near + on <= direct + TURN / 2;
            near <= AHEAD && foe.at != goal && time(foe.at, goal).zip(direct).is_some_and(is_between)
        });
        across.map(|(_, foe)| self.sheltered(foe.power, foe.at)).max().unwrap_or(0)
    }

    /// Whether troops of this power are enough to attack whoever is known to be at a place.
    pub fn can_beat(&self, power: i64, place: PlaceId) -> bool {
        self.foe_at(place).is_none_or(|foe| power * 100 >= self.sheltered(foe.power, place) * self.odds())
    }

    /// Among sieges it never is, since he can slip away and leave the town to its garrison.
    pub fn is_hopeless(&self, power: i64, place: PlaceId) -> bool {
        !self.is_a_war_of_sieges()
            && self.threat_to(place) * 100 >= self.sheltered(power, place) * self.staff.temperament.hopeless_odds()
    }

    /// The nearest place of its side, or camp of its friends, at which a column would stand a chance.
    pub fn refuge(&self, column: &Column) -> Option<PlaceId> {
        let about = self.distances.about(column.at);
        let own = about.iter().map(|&(place, _)| place).filter(|&place| self.view.is_friendly(place));
        let camps = self.camps.keys().copied().filter(|_| self.view.theatre.map.grid.is_some());
        let mut places: Vec<_> = own
            .chain(camps)
            .filter(|&place| place != column.at && self.foe_at(place).is_none() && self.is_supplied(place))
            .filter_map(|place| Some((self.time(column.at, place, column.pace)?, place)))
            .collect();
        places.sort_unstable_by_key(|&(time, place)| (column.goal != Some(place), time, place));
        let is_safe = |&place: &PlaceId| {
            let friends: i64 = self.columns_at(place).map(|(_, other)| other.power).sum();
            !self.is_hopeless(column.power + friends, place) && self.in_the_way(column, place) < column.power
        };
        places.into_iter().map(|(_, place)| place).find(is_safe)
    }
}
