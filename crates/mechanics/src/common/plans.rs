//! Working through a force's plan.

use crate::prelude::*;

#[ext(Plans)]
pub impl Play<'_> {
    /// Puts orders on a force's plan, in place of what was there unless they are all to follow it.
    fn give_plan(&mut self, force: ForceId, orders: &[Order]) {
        let plan = &mut self.condition(force).plan;
        if orders.iter().any(Order::replaces_plan) {
            plan.clear();
        }
        // A handle means something to one seat only, and a plan is seen by several.
        let orders = orders.iter().map(|order| Order { subject: None, ..order.clone() });
        let (first, rest): (Vec<_>, Vec<_>) =
            orders.partition(|order| order.takes == Some(Takes::NoTime) && !order.then);
        *plan = [&first, &**plan, &rest].into_iter().flatten().cloned().collect();
    }

    /// The forces that are spending this turn on an order with this verb, each with that order.
    fn doing(&self, verb: &Verb) -> Vec<(ForceId, Order)> {
        let actions = self.roster().filter(|(_, force)| force.at.is_some());
        actions
            .filter_map(|(id, force)| Some((id, force.tasks.action.as_ref().filter(|order| order.is(verb))?.clone())))
            .collect()
    }

    /// Carries out the orders with this verb that take no time and have nothing that does ahead of them.
    fn at_no_cost(&mut self, verb: &Verb, carry_out: impl Fn(&mut Self, ForceId, &Order)) {
        for force in self.forces_where(|force| force.at.is_some()) {
            let plan = &mut self.condition(force).plan;
            let free = plan.iter().take_while(|order| order.takes == Some(Takes::NoTime)).count();
            let due: Vec<Order> = plan.extract_if(..free, |order| order.is(verb)).collect();
            due.iter().for_each(|order| carry_out(self, force, order));
        }
    }

    /// Notes that the forces which are doing this would be caught at it by an attack.
    fn preoccupy(&mut self, verb: &Verb) {
        self.doing(verb).into_iter().for_each(|(force, _)| self.condition(force).tasks.preoccupied = true);
    }

    /// Strikes the order at the head of a force's plan off as done.
    fn done(&mut self, force: ForceId) {
        let army = self.condition(force);
        if army.plan.is_empty() {
            return;
        }
        army.plan.remove(0);
        let army = self.force(force);
        let (seat, at) = (army.seat, army.at.filter(|_| army.plan.is_empty()));
        if let Some(at) = at.filter(|_| self.desk(seat).obeys) {
            let line =
                say!(Routine: carried_out = "{} has carried out its orders, and waits at {}", self.name(force), at);
            self.alert("actions.done", line, &[force]);
        }
    }

    /// Throws a force's whole plan over, and says why.
    fn abandon(&mut self, force: ForceId, rule: &'static str, why: Line) {
        self.condition(force).drop_plan();
        self.alert(rule, why, &[force]);
    }

    /// The way by which a force could get from one place to another in a turn, entering only `open` ones, if there is one.
    fn way_in_a_turn(
        &self,
        force: ForceId,
        [from, to]: [PlaceId; 2],
        open: impl Fn(PlaceId) -> bool,
    ) -> Option<Vec<PlaceId>> {
        /// Further than any army marches in one.
        const FURTHEST: u32 = 5;
        let map = self.map;
        let is_open = |link: LinkId, next| {
            map.link(link).is_passable(self.links[link.index()]) && map.distance(from, next) <= FURTHEST && open(next)
        };
        let cost = |_, link, next| is_open(link, next).then(|| 2 + u32::from(!map.link(link).is_route()));
        let way = (map.distance(from, to) <= FURTHEST).then(|| map.route(from, to, 2, cost)).flatten();
        way.filter(|way| self.rules.journey(self.theatre, &self.force(force).units, from, way) <= 1)
    }

    /// What is left of the way to an order's place. It keeps to the way that was ordered if the force is on it, and
    /// otherwise takes the shortest by `open` links.
    fn way_ahead(&self, force: ForceId, order: &Order, open: impl Fn(LinkId) -> bool) -> Option<Vec<PlaceId>> {
        let (map, at) = (self.map, self.force(force).at?);
        let shortest = || map.way(at, order.place(), |link, to| open(link).then(|| map.cost_by(link, to)));
        order.way_on(map, at).map(Vec::from).or_else(shortest)
    }
}
