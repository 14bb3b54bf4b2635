//! The staff's rough sums about food, where armies draw it from towns along their lines.

use galloper_view::{Food, PlaceId, SupplyLine};

use super::appreciation::{Appreciation, Column, TURN};

/// The turns of food that make a town worth going to, and that he wants in hand on getting there.
const WELL_STOCKED: i64 = 14 * TURN;
const IN_HAND: i64 = 21 * TURN;
const LOW: i64 = 4 * TURN;
/// The power with which a starving column will attack a town, in percent of its garrison's.
const DESPERATE_ODDS: i64 = 60;

impl Appreciation<'_> {
    fn ration(&self, column: &Column) -> Option<Food> {
        Some(column.ration).filter(|ration| !ration.is_zero() && self.staff.doctrine.longest_line.is_some())
    }

    /// How long a town's store would feed a column, and the others who are eating from it.
    pub fn lasts(&self, column: &Column, town: PlaceId) -> i64 {
        let others = self.mouths.get(&town).copied().unwrap_or_default();
        let with_theirs = |own: Food| if column.depot == Some(town) { others } else { own + others };
        self.ration(column)
            .map(with_theirs)
            .map_or(i64::MAX, |rations| self.view.place(town).store.0 * TURN / rations.0)
    }

    /// How long it can go on for, staying put or marching away from its bases.
    pub fn endurance(&self, column: &Column, is_marching: bool) -> i64 {
        let (Some(ration), Some(longest)) = (self.ration(column), self.staff.doctrine.longest_line) else {
            return i64::MAX / 4;
        };
        let stock = column.force.parts.food().0 * TURN / ration.0;
        // A line that worked would have kept more than that in its train.
        let is_working = |line: &&SupplyLine| line.cuts.is_empty() && self.view.is_friendly(line.base()) && stock > LOW;
        let whole = column.force.lines.iter().filter(is_working);
        let by_line = whole.map(|line| {
            // A line follows every turn of the march, and so may be longer than the way back.
            let steps = (line.places.len() as i64 - 1) * 300 * TURN / self.usual_pace;
            let slack =
                i64::from(longest) * TURN - self.time(column.at, line.base(), self.usual_pace).unwrap_or(0).max(steps);
            self.lasts(column, line.base()).min(if is_marching || slack < 0 {
                slack.max(0) * self.usual_pace / column.pace
            } else {
                i64::MAX
            })
        });
        // Off its line an army forages, and goes at half the pace or worse.
        let in_train = stock / if is_marching { 3 } else { 1 };
        by_line.max().unwrap_or(0) + in_train
    }

    /// Whether a column there would have a chain of friendly places back to its base, where it needs one.
    pub fn is_supplied(&self, place: PlaceId) -> bool {
        let mut about = self.view.theatre.map.neighbours(place).chain([place]);
        self.hinterland.as_ref().is_none_or(|chain| about.any(|next| chain[next.index()].is_some()))
    }

    /// The nearest place of its side that has a chain, for a column that has none.
    fn way_back_to_supply(&self, column: &Column) -> Option<PlaceId> {
        let about = self.distances.about(column.at);
        let is_open = |place| self.view.is_friendly(place) && self.can_beat(column.backing, place);
        let fed = about.iter().filter(|&&(place, _)| is_open(place) && self.is_supplied(place));
        fed.min_by_key(|&&(_, toil)| toil).map(|&(place, _)| place).filter(|_| !self.is_supplied(column.at))
    }

    /// The nearest town that could feed it, if it must go to one soon.
    pub fn source_of_food(&self, column: &Column) -> Option<PlaceId> {
        let (endurance, map) = (self.endurance(column, false), &self.view.theatre.map);
        if self.hinterland.is_some() {
            return self.way_back_to_supply(column);
        }
        if endurance >= self.time_left().min(30 * TURN) {
            return None;
        }
        let is_stocked = |town: PlaceId| {
            self.view.is_friendly(town) && self.foe_at(town).is_none() && self.lasts(column, town) >= WELL_STOCKED
        };
        let about = self.distances.about(column.at);
        let towns = about.iter().map(|&(place, _)| place).filter(|&place| map.is_town(place));
        // A change of mind would lose it the ground that it has made toward its next step.
        let timed = |place| {
            Some((self.time(column.at, place, column.pace)? - i64::from(column.goal == Some(place)) * 2 * TURN, place))
        };
        let own = towns.clone().filter(|&town| is_stocked(town)).filter_map(timed).min();
        // If its food will not get it there, it must take a town, even at poor odds.
        let can_take = |&town: &PlaceId| {
            let garrison = self.foe_at(town).map_or(0, |foe| self.sheltered(foe.power, town));
            !self.view.is_friendly(town) && !self.is_spared(town) && garrison * DESPERATE_ODDS <= column.backing * 100
        };
        let is_out_of_reach = own.is_none_or(|(time, _)| time > endurance);
        let hostile = towns.filter(can_take).filter_map(timed).min().filter(|_| is_out_of_reach);
        let (time, town) = own.into_iter().chain(hostile).min()?;
        (time + IN_HAND >= endurance).then_some(town)
    }
}
