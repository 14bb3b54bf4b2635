//! The plans that are put up for trial.

use galloper_staff::{Maxim, Random};
use galloper_view::{Effect, OrderBook, Purpose, Stage};

use crate::plan::Plan;
use crate::search::Search;

/// The fewest and the most moves that are tried, and the fewest trials that he wants for each.
const MOVES: (usize, usize) = (3, 40);
const TRIALS_A_MOVE: usize = 6;

fn changing(maxim: Maxim) -> Plan {
    Plan { maxims: vec![maxim], ..Plan::default() }
}

impl Search<'_> {
    /// Each takes up one maxim, or gives one up.
    pub fn strategies(&self) -> Vec<Plan> {
        self.staff.other_ways(self.view, &self.setup.rules).into_iter().map(changing).collect()
    }

    /// Mostly the staff's ideas, and ventures to make up the number.
    pub fn moves(&self) -> Vec<Plan> {
        let count = (self.trials() / TRIALS_A_MOVE).clamp(MOVES.0, MOVES.1);
        // He will plan again at the next prompt, so two plans that begin alike are one.
        let world = &self.worlds[0].0;
        let mut beginnings = vec![world.first_orders(&Plan::default())];
        let mut is_new = |plan: &Plan| {
            let orders = world.first_orders(plan);
            let is_new = !beginnings.contains(&orders);
            beginnings.extend(is_new.then_some(orders));
            is_new
        };
        let mut moves = Vec::from_iter(self.ideas().into_iter().filter(&mut is_new).take(count - count / 3));
        moves.extend(self.ventures(count).into_iter().filter(is_new).take(count - moves.len()));
        moves
    }

    /// The staff's first, which is to carry on, and then by chance his others and his other moods.
    fn ideas(&self) -> Vec<Plan> {
        if self.view.stage() == Some(Stage::Rest) {
            return Vec::new();
        }
        let ideas = self.staff.ideas(self.view, &self.setup.rules).into_iter();
        let directed = ideas.map(|directives| Plan { directives, ..Plan::default() });
        let mut plans = Vec::from_iter(directed.chain(self.staff.other_moods().map(changing)));
        let mut lots = (0..).map(|number| (number > 0).then(|| self.seed.derive(&format!("lot {number}")).0));
        plans.sort_by_cached_key(|_| lots.next());
        plans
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
        // Each kind is tried once before any is tried twice.
        kinds.sort_by_cached_key(|offers| self.seed.derive(offers[0].verb.key).0);
        let venture = |offers: &Vec<_>| {
            let offer = random.pick(offers)?;
            Some(Plan { ventures: vec![random.take(offer)?], ..Plan::default() })
        };
        kinds.iter().cycle().take(count).filter_map(venture).collect()
    }
}
