//! The yardstick for the staff: every force marches on the nearest objective, whatever is in the way.

use galloper_view::{
    Candidate, Choices, Doctrine, ForceKind, Handle, Offer, Order, OrderBook, PlaceId, Purpose, Stage, Value, View,
};

use crate::{Commander, rating};

pub struct Plodder(pub Doctrine);

impl Plodder {
    /// The nearest place that scores and is not yet its side's.
    fn objective(&self, view: &View, from: PlaceId) -> Option<PlaceId> {
        let map = &view.theatre.map;
        let scores = |&place: &PlaceId| {
            !view.is_friendly(place) && (map.place(place).worth > 0 || (self.0.places_score && map.is_town(place)))
        };
        let (_, nearest) = map.named().filter(scores).filter_map(|it| Some((map.toil_to(it, from)?, it))).min()?;
        Some(nearest)
    }

    fn march(&self, view: &View, book: &dyn OrderBook, force: Handle) -> Option<Order> {
        let at = view.force(force).at?;
        let goal = self.objective(view, at).filter(|&goal| goal != at && view.plan(force).next().is_none())?;
        let offers = rating::offers(&self.0, view, book, Purpose::March, Some(force));
        let offer = offers.first()?;
        let to_go = |it: &&Candidate| view.theatre.map.toil_to(goal, it.value.end()).unwrap_or(u32::MAX);
        let first = match &offer.choices[0] {
            Choices::Open(_) => Value::Place(goal),
            listed => listed.candidates().iter().min_by_key(to_go)?.value.clone(),
        };
        rating::fill(offer, Some(first))
    }

    /// A stack goes as the plodder would have it. In all else he chooses as the staff does.
    fn rate(&self, view: &View, offer: &Offer, first: Option<&Candidate>) -> i32 {
        let from =
            offer.subject.and_then(|force| view.force(force).at).filter(|_| self.0.serves(Purpose::March, offer.verb));
        let is_setting_out = self.0.setting_out.is_some_and(|phase| view.is_in_phase(phase));
        let Some((from, to)) = from.zip(first).filter(|_| !is_setting_out) else {
            return 100 * first.map_or(0, |it| it.worth);
        };
        let to_go = |place| Some(view.theatre.map.toil_to(self.objective(view, from)?, place)? as i32);
        to_go(from).zip(to_go(to.value.end())).map_or(-100, |(now, then)| 100 * (now - then) - 1)
    }
}

impl Commander for Plodder {
    fn next_order(&mut self, view: &View, book: &dyn OrderBook) -> Option<Order> {
        if let Some(knowledge) = crate::keeping_to_his_own(view) {
            return self.next_order(&View { knowledge: &knowledge, ..*view }, book);
        }
        if view.stage() == Some(Stage::Table) {
            return rating::at_table(&book.offers_of(view, &|verb| verb.effect.is_immediate()), |offer, first| {
                self.rate(view, offer, first)
            });
        }
        let mut idle = view.awaiting_orders().filter(|&(handle, force)| {
            force.kind == ForceKind::Troops && view.orders.iter().all(|order| order.subject != Some(handle))
        });
        // Troops who may not attack until they have rested would otherwise never move again.
        let chore = |force| rating::worthwhile(&rating::offers(&self.0, view, book, Purpose::Chore, Some(force)));
        idle.find_map(|(force, _)| chore(force).or_else(|| self.march(view, book, force)))
    }
}
