//! Picks among plans by successive halving: all are tried in a few worlds, and the better half in more.
//!
//! Every plan meets the same worlds and the same dice, so that what differs between two results is the plan. What is tried
//! is settled before any of it is played, so the choice is the same on any number of threads.

use std::sync::Arc;

use galloper_engine::{Seed, Setup};
use galloper_staff::{Random, Staff, Temperament};
use galloper_view::{Effect, OrderBook, Purpose, Stage, View};
use rayon::prelude::*;

use crate::plan::Plan;
use crate::playing_out::Supposition;

/// The fewest and the most plans that are tried, and the fewest trials that he wants for each.
const PLANS: (usize, usize) = (3, 40);
const TRIALS_A_PLAN: usize = 6;
/// More than these tell him nothing new.
const MOST_TRIALS: usize = 2_000;

struct Candidate {
    plan: Plan,
    /// World by world, how much better it does than the staff's own.
    gains: Vec<i64>,
}

impl Candidate {
    fn gain(&self) -> i64 {
        self.gains.iter().sum::<i64>() / self.gains.len().max(1) as i64
    }

    /// Whether its gain is more than its standard error.
    fn is_convincing(&self) -> bool {
        let (count, sum) = (self.gains.len() as i64, self.gains.iter().sum::<i64>());
        sum > 0 && sum * sum * (count - 1) >= count * self.gains.iter().map(|gain| gain * gain).sum::<i64>() - sum * sum
    }
}

struct Search<'a> {
    setup: &'a Arc<Setup>,
    view: &'a View<'a>,
    staff: &'a Staff,
    seed: Seed,
    /// Each with how the staff's own plan does in it.
    worlds: Vec<(Supposition, i64)>,
}

/// Where no world can be supposed, or no plan does better, it is to leave all to the staff.
pub fn best_plan(setup: &Arc<Setup>, view: &View, staff: &Staff, seed: Seed, steps: u64) -> Plan {
    let mut search = Search { setup, view, staff, seed, worlds: Vec::new() };
    let Some((world, standing, cost)) = (steps > 0).then(|| search.world(0)).flatten() else { return Plan::default() };
    search.worlds.push((world, standing));
    let trials = ((steps / cost.max(1)) as usize).min(MOST_TRIALS);
    if trials < PLANS.0 * TRIALS_A_PLAN / 2 {
        return Plan::default();
    }
    let plans = search.plans((trials / TRIALS_A_PLAN).clamp(PLANS.0, PLANS.1));
    let mut candidates: Vec<_> = plans.into_iter().map(|plan| Candidate { plan, gains: Vec::new() }).collect();
    let rounds = candidates.len().max(2).ilog2() as usize;
    for round in 1..=rounds {
        let seen = candidates.first().map_or(0, |first| first.gains.len());
        let more = (trials / rounds / (candidates.len() + 1)).max(1);
        search.try_out(&mut candidates, seen + more);
        candidates.sort_by_key(|candidate| -candidate.gain());
        candidates.truncate(candidates.len().div_ceil(2));
        // Plans for different columns may each be good, and better together.
        if let [first, second, _, ..] = &candidates[..]
            && round < rounds
            && second.gain() > 0
        {
            candidates.push(Candidate { plan: second.plan.and(&first.plan), gains: Vec::new() });
        }
    }
    candidates.into_iter().find(Candidate::is_convincing).map(|best| best.plan).unwrap_or_default()
}

impl Search<'_> {
    fn world(&self, number: usize) -> Option<(Supposition, i64, u64)> {
        let world = Supposition::of(self.setup, self.view, self.staff, self.seed.derive(&format!("world {number}")))?;
        let (standing, steps) = world.play_out(&Plan::default());
        Some((world, standing, steps))
    }

    /// Has every candidate tried in so many worlds.
    fn try_out(&mut self, candidates: &mut [Candidate], worlds: usize) {
        let more: Vec<_> =
            (self.worlds.len()..worlds).into_par_iter().filter_map(|number| self.world(number)).collect();
        self.worlds.extend(more.into_iter().map(|(world, standing, _)| (world, standing)));
        candidates.par_iter_mut().for_each(|Candidate { plan, gains }| {
            let untried = self.worlds[gains.len()..].par_iter();
            gains.par_extend(untried.map(|(world, usual)| world.play_out(plan).0 - usual));
        });
    }

    /// The staff's first idea, which is to carry on, and then by chance his others, his other moods, and ventures.
    fn plans(&self, count: usize) -> Vec<Plan> {
        let ideas = self
            .staff
            .ideas(self.view, &self.setup.rules)
            .into_iter()
            .filter(|_| self.view.stage() != Some(Stage::Rest));
        let moods = Temperament::ALL
            .into_iter()
            .filter(|&it| it != self.staff.temperament() && self.view.stage() != Some(Stage::Rest));
        let mut plans: Vec<_> = ideas.map(|directives| Plan { directives, ..Plan::default() }).collect();
        plans.extend(moods.map(|mood| Plan { temperament: Some(mood), ..Plan::default() }));
        let ventures = self.ventures(plans.len().max(count) / 2 + 1);
        plans.extend(ventures);
        let mut lots = (0..).map(|number| (number > 0).then(|| self.seed.derive(&format!("lot {number}")).0));
        plans.sort_by_cached_key(|_| lots.next());
        // He will plan again at the next prompt, so two plans that begin alike are one.
        let world = &self.worlds[0].0;
        let mut beginnings = vec![world.first_orders(&Plan::default())];
        let is_new = |plan: &Plan| {
            let orders = world.first_orders(plan);
            let is_new = !beginnings.contains(&orders);
            beginnings.extend(is_new.then_some(orders));
            is_new
        };
        plans.into_iter().filter(is_new).take(count).collect()
    }

    /// Orders of any kind but marching and talk, so that he uses whatever the rules offer without being taught it.
    fn ventures(&self, count: usize) -> Vec<Plan> {
        let (doctrine, mut random) = (self.staff.doctrine(), Random::new(self.seed.derive("ventures").0));
        let is_routine = |verb| doctrine.serves(Purpose::March, verb) && self.view.stage() != Some(Stage::Table);
        let verbs =
            self.setup.rules.seat_verbs().iter().filter(|verb| verb.effect != Effect::AtOnce && !is_routine(verb));
        let mut kinds: Vec<_> = verbs.map(|verb| self.setup.rules.offers_with(self.view, verb)).collect();
        kinds.iter_mut().for_each(|offers| offers.retain(|offer| !offer.then));
        kinds.retain(|offers| !offers.is_empty());
        let venture = |_| {
            let offers = random.pick(&kinds)?;
            let offer = random.pick(offers)?;
            Some(Plan { ventures: vec![random.take(offer)?], ..Plan::default() })
        };
        (0..count).filter_map(venture).collect()
    }
}
