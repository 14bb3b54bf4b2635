//! What the staff has to say to a commander above him: what else could be done, and what he means to do.

use std::cmp::Reverse;

use galloper_view::{Name, OrderBook, PlaceId, Stage, Turn, View, prose};

use super::appreciation::{Appreciation, Column, TURN, power};
use super::directive::Directive;
use super::objectives::{Aim, Objective, Objectives};
use super::tasks::Reason;
use super::{Maxim, Staff, Temperament};

/// How many objectives he puts forward for the whole army, and for each of how many columns.
const FOR_ALL: usize = 3;
const FOR_EACH: usize = 3;
const COLUMNS: usize = 6;
/// The turns for which troops who are told to stand do so.
const STAND: u32 = 2;

impl Staff {
    pub fn other_moods(&self) -> impl Iterator<Item = Maxim> {
        Temperament::ALL.into_iter().filter(|&mood| mood != self.temperament).map(Maxim::Be)
    }

    /// The maxims that are known to serve in this kind of war, for a commander to start from.
    pub fn opening(&self, view: &View, book: &dyn OrderBook) -> Vec<Maxim> {
        let all = Appreciation::of(self, view, book);
        let enemies = Vec::from_iter(view.theatre.rivals().filter(|&side| !view.is_friend(side)));
        let is_a_duel = enemies.iter().all(|&side| view.knowledge.coalitions.are_friends(side, enemies[0]));
        match all.nearest_base().filter(|&base| self.doctrine.is_blind && is_a_duel && all.is_at_stake(base)) {
            // An enemy who cannot see it coming will not be back in time.
            Some(base) => vec![all.making_for(base), Maxim::Be(Temperament::Bold)],
            None => self.biding(view).into_iter().collect(),
        }
    }

    /// The maxims that he might take up or give up.
    pub fn other_ways(&self, view: &View, book: &dyn OrderBook) -> Vec<Maxim> {
        let all = Appreciation::of(self, view, book);
        let goals = all.nearest_base().filter(|&base| Some(base) != all.goal).into_iter().chain(all.goal);
        let goals = goals.map(|place| all.making_for(place));
        Maxim::PLAIN.into_iter().chain(self.biding(view)).chain(self.other_moods()).chain(goals).collect()
    }

    /// It pays to let the enemy come where he will outrun his food, and the longer if he has others to fight meanwhile.
    fn biding(&self, view: &View) -> Option<Maxim> {
        let share = if view.theatre.rivals().count() > 2 { 2 } else { 4 };
        let until = Turn(view.clock.turn.0 + (view.theatre.dates.len() as u32).div_ceil(share));
        self.doctrine.longest_line.map(|_| Maxim::Bide(until))
    }

    /// The other courses that are worth a thought, whether or not he would risk them.
    pub fn ideas(&self, view: &View, book: &dyn OrderBook) -> Vec<Vec<Directive>> {
        let all = Appreciation::of(self, view, book);
        let objectives = all.objectives();
        let mut columns: Vec<&Column> = all.columns.iter().filter(|column| all.commands(column)).collect();
        columns.sort_by_key(|column| Reverse(column.power));
        let own =
            |column: &Column, to| Directive { force: Some(column.force.name.clone()), ..all.directive(column, to) };
        if view.stage() == Some(Stage::Deployment) {
            let starts = |&column| {
                let places = all.starts(column, &objectives).into_iter().skip(1).take(2 * FOR_EACH);
                places.map(move |(place, _)| vec![Directive { until: view.clock.turn, ..own(column, Some(place)) }])
            };
            return columns.iter().take(COLUMNS).flat_map(starts).collect();
        }
        let Some(&main) = columns.first() else { return Vec::new() };
        let carrying_on =
            columns.iter().filter(|it| it.goal.is_some()).map(|column| own(column, column.goal)).collect();
        let bases = view.theatre.sides.iter().map(|side| side.base).filter(|&base| all.is_at_stake(base));
        let together = all.best_for(main, &objectives, FOR_ALL).into_iter().chain(bases).chain([main.at]).map(Some);
        let mut ideas = vec![carrying_on];
        ideas.extend(together.chain([None]).filter(|_| columns.len() > 1).map(|to| vec![all.directive(main, to)]));
        for &column in columns.iter().take(COLUMNS).filter(|_| view.stage() == Some(Stage::Orders)) {
            let places = all.best_for(column, &objectives, FOR_EACH).into_iter().chain(all.refuge(column)).map(Some);
            ideas.extend(places.chain([None]).map(|to| vec![own(column, to)]));
        }
        ideas.retain(|idea: &Vec<_>| !idea.is_empty());
        ideas
    }

    pub(super) fn directive_for(&self, view: &View, force: &Name) -> Option<&Directive> {
        let mut standing = self.directives.iter().rev().filter(|it| it.until >= view.clock.turn);
        standing.find(|it| it.force.as_ref().is_none_or(|own| own == force))
    }

    /// What he means each of the seat's forces to do, in a sentence for each purpose.
    pub(super) fn purposes(&self, view: &View, book: &dyn OrderBook) -> Vec<String> {
        let all = Appreciation::of(self, view, book);
        let mut parties: Vec<(String, Vec<&Name>)> = Vec::new();
        for (column, task) in all.columns.iter().zip(all.allot().all).filter(|(column, _)| all.commands(column)) {
            let place = view.theatre.place_name(task.goal);
            let purpose = match task.reason {
                Reason::Pinned if column.force.posture.is_besieging() => format!("keep up the siege of {place}"),
                _ if all.foe_at(task.goal).is_some() && task.goal != column.at => {
                    format!("attack the enemy at {place}")
                }
                Reason::Objective(Aim::Guard) => format!("guard {place}"),
                _ if task.goal == column.at => format!("stand at {place}"),
                Reason::Food => format!("go to {place} for food"),
                Reason::Retreat => format!("fall back on {place}"),
                _ if view.is_friendly(task.goal) || !view.theatre.map.is_town(task.goal) => {
                    format!("gather at {place}")
                }
                _ => format!("take {place}"),
            };
            match parties.iter_mut().find(|(own, _)| *own == purpose) {
                Some((_, forces)) => forces.push(&column.force.name),
                None => parties.push((purpose, vec![&column.force.name])),
            }
        }
        let maxims = Vec::from_iter(self.maxims.iter().filter(|it| !it.has_lapsed(view.clock.turn)).map(Maxim::words));
        let strategy = (!maxims.is_empty()).then(|| format!("The army is to {}.", prose::and(maxims)));
        let tasks = parties.into_iter().map(|(purpose, forces)| format!("{} to {purpose}.", prose::and(forces)));
        strategy.into_iter().chain(tasks).collect()
    }
}

impl Appreciation<'_> {
    /// Of those that are in hostile hands, that which is nearest to his strongest column.
    fn nearest_base(&self) -> Option<PlaceId> {
        let (view, main) = (self.view, self.columns.iter().max_by_key(|column| column.power)?);
        let bases = view.theatre.sides.iter().map(|side| side.base).filter(|&base| !view.is_friendly(base));
        bases.min_by_key(|&base| view.theatre.map.distance(main.at, base))
    }

    fn making_for(&self, place: PlaceId) -> Maxim {
        Maxim::MakeFor(self.view.theatre.place_name(place).into())
    }

    fn commands(&self, column: &Column) -> bool {
        Some(column.force.seat) == self.view.seat || self.view.knowledge.command.obedient.contains(&column.force.seat)
    }

    /// Where a column has been told to go.
    pub fn directed(&self, column: &Column) -> Option<PlaceId> {
        let directive = self.staff.directive_for(self.view, &column.force.name).filter(|_| self.commands(column));
        let goal = || self.goal.filter(|&goal| self.stands_a_chance(column, goal));
        directive.map(|it| it.to.unwrap_or(column.at)).or_else(|| self.home_to_guard(column)).or_else(goal)
    }

    /// While the army makes for a goal, the column that is nearest to a base at stake is left to hold it, whatever his
    /// maxims. It is not the one from which he sends the others their orders.
    fn home_to_guard(&self, column: &Column) -> Option<PlaceId> {
        let base = self.goal.map(|_| self.view.theatre.side(column.force.side).base)?;
        if !self.is_at_stake(base) || self.columns.len() < 2 {
            return None;
        }
        let leads_others = self.columns.iter().filter(|it| self.commands(it)).count() > 1;
        let headquarters = self.view.knowledge.command.headquarters.filter(|_| leads_others);
        let others = self.columns.iter().filter(|it| Some(it.handle) != headquarters);
        let (_, nearest) = others.filter_map(|it| Some((self.time(it.at, base, it.pace)?, it.number))).min()?;
        (nearest == column.number).then_some(base)
    }

    /// It has none if it cannot fight, or if it and those with it are too few for what is known to be there.
    fn stands_a_chance(&self, column: &Column, goal: PlaceId) -> bool {
        power(self.view, &column.force.units) > 0 && self.can_beat(column.backing, goal)
    }

    /// A place that has been taken is a goal no longer, unless the campaign turns on it.
    pub fn find_goal(&self) -> Option<PlaceId> {
        let name = self.staff.goal()?;
        let place = self.view.theatre.map.named().find(|&place| self.view.theatre.place_name(place) == name.as_str());
        place.filter(|&place| !self.view.is_friendly(place) || self.is_at_stake(place))
    }

    fn directive(&self, column: &Column, to: Option<PlaceId>) -> Directive {
        let march = to.filter(|&to| to != column.at).and_then(|to| self.time(column.at, to, column.pace));
        let turns = march.map_or(STAND - 1, |time| (time / TURN) as u32);
        Directive { force: None, to, until: Turn(self.view.clock.turn.0 + turns) }
    }

    fn best_for(&self, column: &Column, objectives: &Objectives, count: usize) -> Vec<PlaceId> {
        let bid = |it: &Objective| Some((Reverse(self.bid(column, column.at, it)?), it.place));
        let about = self.objectives_about(objectives, column.at).into_iter();
        let mut bids: Vec<_> = about.filter(|it| it.place != column.at).filter_map(bid).collect();
        bids.sort_unstable();
        bids.into_iter().take(count).map(|(_, place)| place).collect()
    }
}
