//! The staff's war at sea: a column is shipped to a port that it could not well march to, and an idle fleet blockades.

use galloper_view::{ForceKind, Handle, Order, PlaceId, Purpose, Sighting, Value};

use super::appreciation::{Appreciation, Column, TURN, power};
use crate::rating;

/// He would sooner march than sail for anything that is no further than this.
const LONG_MARCH: i64 = 10 * TURN;
/// A fleet stays by an army that is ashore within this many steps of it, unless that is in a friendly place.
const TENDS_WITHIN: u32 = 2;

impl Appreciation<'_> {
    /// `orders` with his fleets' added, and with those of the troops that are to go by sea changed.
    pub fn with_landings(&self, mut orders: Vec<Order>) -> Vec<Order> {
        let mut shipped = Vec::new();
        for (fleet, ships) in self.view.awaiting_orders().filter(|(_, force)| force.kind == ForceKind::Boats) {
            let plans = self.at_sea(fleet, ships, &shipped);
            let is_ordered = |force| orders.iter().any(|order| order.subject == force && order.replaces_plan());
            let is_loading = is_ordered(Some(fleet));
            for order in plans.into_iter().filter(|order| !is_loading || order.subject != Some(fleet)) {
                orders.retain(|old| old.subject != order.subject || old.takes.is_none() || order.then);
                shipped.extend(order.subject);
                // They are given last first.
                orders.insert(0, order);
            }
        }
        orders
    }

    fn at_sea(&self, fleet: Handle, ships: &Sighting, shipped: &[Handle]) -> Vec<Order> {
        let (view, map) = (self.view, &self.view.theatre.map);
        let Some((at, voyages)) = ships.at.zip(self.offers(Purpose::Sail, fleet).pop()) else { return Vec::new() };
        let reach = voyages.choices[0].candidates().iter().map(|it| it.value.place());
        let shores: Vec<PlaceId> = [at].into_iter().chain(reach).filter(|&place| map.is_coast(place)).collect();
        let home = shores.iter().copied().find(|&place| view.is_friendly(place) && map.is_port(place));
        let aboard = Vec::from_iter(view.awaiting_orders().filter(|(_, it)| it.with.as_ref() == Some(&ships.name)));
        if !aboard.is_empty() {
            let strength = aboard.iter().map(|(_, troops)| power(view, &troops.units)).sum();
            let beach = self.beach(&shores, strength, |_| true).or(home);
            let idle = aboard.iter().filter(|(_, troops)| troops.plan.is_empty());
            let landings = Vec::from_iter(idle.filter_map(|&(troops, _)| self.go(Purpose::Land, troops, beach?)));
            // An old order of the fleet's own would come first.
            let is_astray = !landings.is_empty() && !ships.plan.is_empty();
            return landings
                .into_iter()
                .chain(is_astray.then(|| self.go(Purpose::Stand, fleet, at)).flatten())
                .collect();
        }
        let at_hand =
            self.columns.iter().filter(|it| it.at == at && !self.is_pinned(it) && !shipped.contains(&it.handle));
        if let Some(expedition) = at_hand.filter_map(|column| self.expedition(column, &shores)).next() {
            return expedition;
        }
        let is_tended = |it: &Column| !view.is_friendly(it.at) && map.distance(it.at, at) <= TENDS_WITHIN;
        if !ships.plan.is_empty() || (map.is_coast(at) && self.columns.iter().any(is_tended)) {
            return Vec::new();
        }
        let has_a_fleet = |&port: &PlaceId| {
            view.forces().any(|(_, it)| it.kind == ForceKind::Boats && it.at == Some(port) && !view.has_left(it))
        };
        let ports = self.offers(Purpose::Blockade, fleet).pop();
        let port = ports.and_then(|it| it.choices[0].candidates().iter().map(|it| it.value.place()).find(has_a_fleet));
        let blockade = port.and_then(|port| self.go(Purpose::Blockade, fleet, port));
        blockade.or_else(|| self.go(Purpose::Sail, fleet, home.filter(|&home| home != at)?)).into_iter().collect()
    }

    /// The orders to embark and then to land, if there is room and anywhere worth going.
    fn expedition(&self, column: &Column, shores: &[PlaceId]) -> Option<Vec<Order>> {
        let is_far = |place| self.time(column.at, place, column.pace).is_none_or(|time| time > LONG_MARCH);
        let is_needed = self.is_at_stake(column.at) || self.view.theatre.is_remnant(&column.force.units);
        let beach = self.beach(shores, column.power, is_far).filter(|_| !is_needed)?;
        let embark = rating::worthwhile(&self.offers(Purpose::Embark, column.handle))?;
        let &(_, land) = self.staff.doctrine.verbs.iter().find(|(purpose, _)| *purpose == Purpose::Land)?;
        Some(vec![embark, Order { then: true, ..Order::new(land, Some(column.handle), vec![Value::Place(beach)]) }])
    }

    /// The best of these shores that troops of this power could take. Of equals it is the nearest.
    fn beach(&self, shores: &[PlaceId], strength: i64, suits: impl Fn(PlaceId) -> bool) -> Option<PlaceId> {
        let open = shores.iter().copied().filter(|&it| !self.view.is_friendly(it) && self.value(it) > 0);
        open.filter(|&place| self.can_beat(strength, place) && suits(place))
            .rev()
            .max_by_key(|&place| self.value(place))
    }

    fn go(&self, purpose: Purpose, force: Handle, to: PlaceId) -> Option<Order> {
        rating::fill(self.offers(purpose, force).first()?, (purpose != Purpose::Stand).then_some(Value::Place(to)))
    }
}
