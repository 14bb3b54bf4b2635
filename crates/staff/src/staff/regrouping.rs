//! When the staff makes two forces of one, and one of two.

use std::cmp::Reverse;

use galloper_view::{Order, Purpose, Value};

use super::Maxim;
use super::appreciation::{Appreciation, Column, TURN, power};
use super::objectives::Aim;
use super::tasks::{Reason, Task, Tasks};
use crate::rating;

impl Appreciation<'_> {
    /// Splits a quick unit off a large column for an objective that lies open.
    pub fn split(&self, tasks: &Tasks) -> Option<Order> {
        const FURTHEST: i64 = 4 * TURN;
        let view = self.view;
        let party = |column: &Column| {
            let able = column.force.units.iter().filter(|unit| !view.theatre.is_remnant(std::slice::from_ref(unit)));
            let unit = able
                .max_by_key(|&unit| (self.staff.pace([unit]), Reverse(power(view, [unit]))))
                .filter(|&unit| power(view, [unit]) * 5 <= column.power)?;
            let pace = self.staff.pace([unit]);
            let time = tasks.neglected.iter().filter_map(|&place| self.time(column.at, place, pace)).min()?;
            let offer = (time <= FURTHEST.min(self.time_left()))
                .then(|| self.offers(Purpose::Split, column.handle).pop())??;
            rating::fill(&offer, Some(Value::List(vec![Value::Unit(unit.name.clone())])))
        };
        let is_busy = self.columns.iter().zip(&tasks.all).any(|(column, task)| {
            column.force.units.len() == 1
                && column.goal.is_none()
                && column.backing > column.power
                && (task.goal == column.at || view.is_friendly(task.goal))
        });
        self.columns.iter().filter(|_| !is_busy && !self.staff.holds_to(&Maxim::DetachNobody)).find_map(party)
    }

    /// Those who set out together against an enemy are made one, or the quickest would meet him alone.
    pub fn join(&self, tasks: &Tasks) -> Option<Order> {
        let join = |(column, task): (&Column, &Task)| {
            let is_an_attack = matches!(task.reason, Reason::Objective(Aim::Take | Aim::Strike) | Reason::Directed);
            let (_, other) = self.columns_at(column.at).find(|&(index, other)| {
                is_an_attack
                    && task.goal != column.at
                    && tasks.all[index].goal == task.goal
                    && other.pace != column.pace
                    && other.power <= column.power
            })?;
            let (offer, other) = (self.offers(Purpose::Join, column.handle).pop()?, Value::Force(other.handle));
            offer.choices[0].candidates().iter().any(|it| it.value == other).then(|| offer.order(vec![other]))
        };
        self.columns.iter().zip(&tasks.all).find_map(join)
    }
}
