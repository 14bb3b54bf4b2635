//! The staff's rough sums about food, where armies draw it from towns along their lines.

use galloper_view::{Food, PlaceId};

use super::appreciation::{Appreciation, Column, TURN};

/// The turns of food that make a town worth going to, and that he wants in hand on getting there.
const WELL_STOCKED: i64 = 14 * TURN;
const IN_HAND: i64 = 21 * TURN;

impl Appreciation<'_> {
    fn ration(&self, column: &Column) -> Option<Food> {
        Some(column.ration).filter(|ration| !ration.is_zero() && self.staff.doctrine.longest_line.is_some())
    }

    /// How long a town's store would feed a column, and the others who are eating from it.
    pub fn lasts(&self, column: &Column, town: PlaceId) -> i64 {
        let others = self.columns.iter().filter(|other| other.depot == Some(town) && other.handle != column.handle);
        let with_theirs = |own: Food| own + others.map(|other| other.ration).sum::<Food>();
        self.ration(column)
            .map(with_theirs)
            .map_or(i64::MAX, |rations| self.view.place(town).store.0 * TURN / rations.0)
    }

    /// How long it can go on for, staying put or marching away from its bases.
    pub fn endurance(&self, column: &Column, is_marching: bool) -> i64 {
        let (Some(ration), Some(longest)) = (self.ration(column), self.staff.doctrine.longest_line) else {
            return i64::MAX / 4;
        };
        let whole = column.force.lines.iter().filter(|line| line.cuts.is_empty() && self.view.is_friendly(line.base()));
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
        // Off its line an army forages, and goes at half the pace.
        let in_train = column.force.parts.food().0 * TURN / ration.0 / if is_marching { 2 } else { 1 };
        by_line.max().unwrap_or(0) + in_train
    }

    /// The nearest town of its side that could feed it, if it must go to one soon.
    pub fn source_of_food(&self, column: &Column) -> Option<PlaceId> {
        let (endurance, map) = (self.endurance(column, false), &self.view.theatre.map);
        if endurance >= self.time_left().min(30 * TURN) {
            return None;
        }
        let is_stocked = |&town: &PlaceId| {
            self.view.is_friendly(town) && self.foe_at(town).is_none() && self.lasts(column, town) >= WELL_STOCKED
        };
        let (time, town) = map
            .towns()
            .filter(is_stocked)
            .filter_map(|town| Some((self.time(column.at, town, column.pace)?, town)))
            .min()?;
        (time + IN_HAND >= endurance).then_some(town)
    }
}
