//! Picks among plans by successive halving: all are tried in a few worlds, and the better half in more.
//!
//! Every plan meets the same worlds and the same dice, so that what differs between two results is the plan. What is tried
//! is settled before any of it is played, so the choice is the same on any number of threads.

use std::sync::Arc;

use galloper_engine::{Seed, Setup};
use galloper_staff::Staff;
use galloper_view::View;
use rayon::prelude::*;

use crate::plan::Plan;
use crate::playing_out::{Outlook, Supposition};

/// More than these for each plan tell him little.
const MOST_TRIALS_EACH: usize = 60;
/// Far more than any plan takes, so that rules which would never stop are stopped.
const MOST_STEPS: u64 = 200_000;

pub struct Candidate {
    pub plan: Plan,
    /// World by world, how much better it does than the staff's own.
    gains: Vec<i64>,
}

impl Candidate {
    fn gain(&self) -> i64 {
        self.gains.iter().sum::<i64>() / self.gains.len().max(1) as i64
    }

    /// Whether its gain is so many times its standard error.
    pub fn is_surer_than(&self, errors: i64) -> bool {
        let (count, sum) = (self.gains.len() as i64, self.gains.iter().sum::<i64>());
        let spread = count * self.gains.iter().map(|gain| gain * gain).sum::<i64>() - sum * sum;
        sum * sum * (count - 1) >= errors * errors * spread
    }
}

pub struct Search<'a> {
    pub setup: &'a Arc<Setup>,
    pub view: &'a View<'a>,
    pub staff: &'a Staff,
    pub seed: Seed,
    outlook: Outlook<'a>,
    /// What he may spend, and has spent.
    steps: u64,
    spent: u64,
    /// How many times a plan has been played out.
    played: u64,
    /// Each with how the staff's own plan does in it. There is always one.
    pub worlds: Vec<(Supposition, i64)>,
}

impl<'a> Search<'a> {
    /// There is none if no world can be supposed, or the steps would not go far enough.
    pub fn begin(
        setup: &'a Arc<Setup>,
        view: &'a View,
        staff: &'a Staff,
        seed: Seed,
        outlook: Outlook<'a>,
        steps: u64,
    ) -> Option<Self> {
        let mut search = Self { setup, view, staff, seed, outlook, steps, spent: 0, played: 1, worlds: Vec::new() };
        let (most, world) = (steps / outlook.fewest_trials, (steps > 0).then(|| search.world(0))??);
        let (standing, cost) = world.play_out(&Plan::default(), most);
        search.worlds.push((world, standing));
        search.spent = cost;
        (cost < most).then_some(search)
    }

    /// How many more times he can afford to play a plan out, by what that has cost so far.
    pub fn trials(&self) -> usize {
        (self.steps.saturating_sub(self.spent) * self.played / self.spent.max(1)) as usize
    }

    /// The plan that does best, if it does better than leaving all to the staff.
    pub fn best(&mut self, plans: Vec<Plan>) -> Option<Candidate> {
        let most = MOST_TRIALS_EACH * (plans.len() + 1);
        let mut candidates: Vec<_> = plans.into_iter().map(|plan| Candidate { plan, gains: Vec::new() }).collect();
        for rounds in (1..=candidates.len().max(2).ilog2() as usize).rev() {
            let seen = candidates.first()?.gains.len();
            let left = self.trials().min(most.saturating_sub(self.played as usize));
            let more = (left / rounds / (candidates.len() + 1)).max(1);
            self.try_out(&mut candidates, seen + more);
            candidates.sort_by_key(|candidate| -candidate.gain());
            let half = candidates.len().div_ceil(2);
            // One that never makes a difference would keep its place for want of bad luck.
            candidates.retain(|candidate| candidate.gains.iter().any(|&gain| gain != 0));
            candidates.truncate(half);
            // Two plans may each be good, and better together.
            if let [first, second, _, ..] = &candidates[..]
                && rounds > 1
                && second.gain() > 0
                && let [plan, reversed] = [second.plan.and(&first.plan), first.plan.and(&second.plan)]
                && candidates.iter().all(|it| it.plan != plan && it.plan != reversed)
            {
                candidates.push(Candidate { plan, gains: Vec::new() });
            }
        }
        candidates.into_iter().find(|candidate| candidate.gain() > 0)
    }

    fn world(&self, number: usize) -> Option<Supposition> {
        Supposition::of(self.setup, self.view, self.staff, self.seed.derive(&format!("world {number}")), self.outlook)
    }

    /// Has every candidate tried in so many worlds.
    fn try_out(&mut self, candidates: &mut [Candidate], worlds: usize) {
        let more = (self.worlds.len()..worlds).into_par_iter().filter_map(|number| self.world(number));
        let more: Vec<_> = more.map(|world| (world.play_out(&Plan::default(), MOST_STEPS), world)).collect();
        let mut costs = Vec::from_iter(more.iter().map(|&((_, cost), _)| cost));
        self.worlds.extend(more.into_iter().map(|((usual, _), world)| (world, usual)));
        costs.par_extend(candidates.par_iter_mut().flat_map(|Candidate { plan, gains }| {
            let trial = |(world, usual): &(Supposition, i64)| {
                let (standing, cost) = world.play_out(plan, MOST_STEPS);
                (standing - usual, cost)
            };
            let (more, costs): (Vec<_>, Vec<_>) = self.worlds[gains.len()..].par_iter().map(trial).unzip();
            gains.extend(more);
            costs
        }));
        self.played += costs.len() as u64;
        self.spent += costs.iter().sum::<u64>();
    }
}
