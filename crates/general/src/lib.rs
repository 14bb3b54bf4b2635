//! The general: a commander who thinks ahead. He makes plans from his staff's ideas, plays each forward under the real
//! rules in worlds that fit what his seat knows, and takes the best. He is given the rules and a view, and nothing else.
//!
//! He starts from the opening that suits the rules. At a council he plays other ways of making war out to the end, or far
//! toward it. At every prompt he looks a few turns ahead, for what each column had better do.
//!
//! This crate is internal to Galloper and may change in any release.

mod guessing;
mod judging;
mod plan;
mod playing_out;
mod proposing;
mod search;

use std::sync::Arc;

use galloper_engine::{Seed, Setup};
use galloper_staff::{Commander, Maxim, Staff, keeping_to_his_own};
use galloper_view::{Order, OrderBook, SeatId, Sighting, Stage, Turn, View};
use plan::{Following, Plan};
use playing_out::Outlook;
use search::Search;

/// What he may spend at one prompt at full effort. A step is an order given, or a turn of one force or seat played.
const STEPS: u64 = 100_000;
/// The first council may take the steps of so many prompts, but no more than those.
const FOR_A_COUNCIL: (u64, u64) = (30, 3 * STEPS);
/// A council looks no more turns ahead than these, since more trials then tell him more than longer ones.
const FURTHEST: u32 = 60;
/// At a prompt he looks ahead by this share of the campaign. In a short one it is that many turns, or a quarter of it.
const HORIZON: (u32, u32) = (12, 3);
/// The fewest trials that he goes by at a prompt. At a council, where plans differ more, half as many will do.
const FEWEST_TRIALS: u64 = 36;
/// The same where each is simply won or lost, and so says less.
const FEWEST_WHOLE_GAMES: u64 = 300;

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

    /// The maxims that his side had best hold to, if the seats that are `present` all will.
    pub fn council(&self, view: &View, present: &[SeatId]) -> Vec<Maxim> {
        let knowledge = keeping_to_his_own(view);
        let view = &View { knowledge: knowledge.as_ref().unwrap_or(view.knowledge), ..*view };
        let (now, length) = (view.clock.turn.0, view.theatre.dates.len() as u32);
        // A later one has less to play out, and less at stake.
        let [left, all] = [length - now, length].map(|turns| u64::from(turns).pow(2));
        let steps = (self.steps * FOR_A_COUNCIL.0).min(FOR_A_COUNCIL.1) * left / all;
        let outlook = Outlook { until: Turn(now + FURTHEST), fewest_trials: FEWEST_TRIALS / 2, colleagues: present };
        let opening = if now == 0 { self.staff.opening(view, &self.setup.rules) } else { Vec::new() };
        let staff = self.staff.directed(&opening, Vec::new());
        let best = self.search(view, &staff, "council", outlook, steps).and_then(|mut it| it.best(it.strategies()));
        // A council has few trials, and much hangs on it.
        let best = best.filter(|best| best.is_surer_than(2));
        staff.directed(&best.map(|best| best.plan.maxims).unwrap_or_default(), Vec::new()).maxims().to_vec()
    }

    fn search<'a>(
        &'a self,
        view: &'a View,
        staff: &'a Staff,
        matter: &str,
        outlook: Outlook<'a>,
        steps: u64,
    ) -> Option<Search<'a>> {
        let seed = self.seed.derive(&format!("{matter} {} {:?}", view.clock.turn.0, view.stage()));
        Search::begin(&self.setup, view, staff, seed, outlook, steps)
    }

    fn think(&self, view: &View) -> Option<Plan> {
        // In a round he is asked again after all that anyone does, and mostly there is nothing to decide.
        if self.setup.rules.has_rounds() {
            self.staff.clone().next_order(view, &self.setup.rules)?;
        }
        let length = view.theatre.dates.len() as u32;
        let (turns, fewest_trials) = match self.staff.goal() {
            None => ((length / HORIZON.0).max(HORIZON.1.min(length / 4)).max(1), FEWEST_TRIALS),
            // A march on a distant goal looks a poor thing until it is over.
            Some(_) => (FURTHEST, FEWEST_WHOLE_GAMES),
        };
        let outlook = Outlook { until: Turn(view.clock.turn.0 + turns), fewest_trials, colleagues: &[] };
        let mut search = self.search(view, &self.staff, "turn", outlook, self.steps * stake(view) / 100)?;
        // The best of so many is often only the luckiest.
        search.best(search.moves()).filter(|best| best.is_surer_than(1)).map(|best| best.plan)
    }

    fn following(&mut self, view: &View) -> &mut Following {
        let kept = self.following.take().filter(|(turn, _)| *turn == view.clock.turn);
        let following = kept.unwrap_or_else(|| {
            let knowledge = keeping_to_his_own(view);
            let plan = self.think(&View { knowledge: knowledge.as_ref().unwrap_or(view.knowledge), ..*view });
            (view.clock.turn, Following::new(&self.staff, &plan.unwrap_or_default()))
        });
        &mut self.following.insert(following).1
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
