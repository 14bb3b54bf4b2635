//! The general: a commander who thinks ahead. He makes plans from his staff's ideas, plays each forward under the real
//! rules in worlds that fit what his seat knows, and takes the best. He is given the rules and a view, and nothing else.
//!
//! This crate is internal to Galloper and may change in any release.

mod guessing;
mod judging;
mod plan;
mod playing_out;
mod search;

use std::sync::Arc;

use galloper_engine::{Seed, Setup};
use galloper_staff::{Commander, Staff, keeping_to_his_own};
use galloper_view::{Order, OrderBook, Sighting, Stage, Turn, View};
use plan::Following;

/// What he may spend on one decision at full effort. A step is an order given, or a turn of one force played.
const STEPS: u64 = 100_000;

pub struct General {
    setup: Arc<Setup>,
    staff: Staff,
    /// For his guesses and their dice.
    seed: Seed,
    steps: u64,
    /// The plan by which he is answering a prompt, and the turn in which he made it.
    following: Option<(Turn, Following)>,
}

impl General {
    /// `effort` is in percent of his usual budget.
    pub fn new(setup: Arc<Setup>, staff: Staff, seed: Seed, effort: u32) -> Self {
        Self { setup, staff, seed, steps: STEPS * u64::from(effort) / 100, following: None }
    }

    fn following(&mut self, view: &View) -> &mut Following {
        self.following.take_if(|(turn, _)| *turn != view.clock.turn);
        let think = || {
            let seed = self.seed.derive(&format!("turn {} {:?}", view.clock.turn.0, view.stage()));
            let knowledge = keeping_to_his_own(view);
            let view = &View { knowledge: knowledge.as_ref().unwrap_or(view.knowledge), ..*view };
            // In a round he is asked again after all that anyone does, and mostly there is nothing to decide.
            let is_idle =
                self.setup.rules.has_rounds() && self.staff.clone().next_order(view, &self.setup.rules).is_none();
            let steps = if is_idle { 0 } else { self.steps * stake(view) / 100 };
            let plan = search::best_plan(&self.setup, view, &self.staff, seed, steps);
            (view.clock.turn, Following::new(&self.staff, &plan))
        };
        &mut self.following.get_or_insert_with(think).1
    }
}

/// The percent of its side's troops that the seat has now to decide for. Commanders of one side so share one budget.
fn stake(view: &View) -> u64 {
    let strength = |(_, force): (_, &Sighting)| force.strength.0;
    let all: i64 = view.forces().filter(|(_, force)| Some(force.side) == view.side()).map(strength).sum();
    let own: i64 = match view.stage() {
        Some(Stage::Orders) if view.commanded().any(|(_, force)| force.at.is_some()) => {
            view.awaiting_orders().map(strength).sum()
        }
        _ => view.commanded().map(strength).sum(),
    };
    if all == 0 { 100 } else { (100 * own / all) as u64 }
}

impl Commander for General {
    fn next_order(&mut self, view: &View, _: &dyn OrderBook) -> Option<Order> {
        let setup = self.setup.clone();
        let order = self.following(view).next_order(view, &setup.rules);
        // At the table one plan lasts him the turn.
        self.following.take_if(|_| order.is_none() && view.stage() != Some(Stage::Table));
        order
    }

    fn intentions(&mut self, view: &View, _: &dyn OrderBook) -> Vec<String> {
        let setup = self.setup.clone();
        self.following(view).intentions(view, &setup.rules)
    }
}
