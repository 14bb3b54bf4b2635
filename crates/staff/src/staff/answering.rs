//! How the staff answers each kind of prompt.

use galloper_view::{Handle, Order, OrderBook, PlaceId, Purpose, Sighting, Source, Stage, Verb, View};

use super::Staff;
use super::appreciation::Appreciation;
use crate::{Commander, rating};

impl Staff {
    fn at_table(&self, view: &View, book: &dyn OrderBook) -> Option<Order> {
        let mut count = 0;
        rating::at_table(&book.offers_of(view, &|verb| verb.effect.is_immediate()), |offer, first| {
            let step = first.filter(|_| self.doctrine.serves(Purpose::March, offer.verb));
            let is_attack = step.is_some_and(|it| it.note.is_some());
            let urging = offer.subject.zip(step).and_then(|(force, to)| self.urging(view, force, to.value.end()));
            count += 1;
            100 * (first.map_or(0, |it| it.worth)
                + urging.unwrap_or(0)
                + i32::from(is_attack) * 3 * (self.temperament as i32 - 1))
                + self.whim(view.clock.turn.0, count) as i32
        })
    }

    /// What a directive adds to the worth of a move at the table.
    fn urging(&self, view: &View, force: Handle, to: PlaceId) -> Option<i32> {
        const FOR_A_STEP: i32 = 4;
        let force = view.force(force);
        let Some(goal) = self.directive_for(view, &force.name)?.to else { return Some(-4 * FOR_A_STEP) };
        let steps = |from| view.theatre.map.toil_to(goal, from).map(|toil| toil as i32 / 2);
        Some(FOR_A_STEP * (steps(force.at?)? - steps(to)?))
    }

    /// Troops who are sent to a base at stake are told at once how to hold it, since a second courier might be too late.
    fn on_coming_home(&self, view: &View, book: &dyn OrderBook) -> Option<Order> {
        let base = view.theatre.side(view.side().filter(|side| self.doctrine.bases_at_stake.contains(side))?).base;
        view.orders.iter().filter(|march| march.path.last() == Some(&base)).find_map(|march| {
            let is_given = |verb: &Verb| view.orders.iter().any(|it| it.subject == march.subject && it.is(verb));
            let is_wanted = |verb: &Verb| self.doctrine.serves(Purpose::Garrison, verb) && !is_given(verb);
            let offers = book.offers_of(&View { focus: march.subject, ..*view }, &is_wanted);
            rating::fill(offers.iter().filter(|offer| offer.then).min_by_key(|offer| offer.verb.is_action())?, None)
        })
    }

    /// He writes to his superior when he has seen the enemy for himself, and every few turns besides.
    fn report(&self, view: &View, book: &dyn OrderBook) -> Option<Order> {
        const EVERY: u32 = 9;
        let today = view.clock.turn.0;
        let foes = view.forces().filter(|(_, force)| !view.is_friend(force.side)).map(|(_, it)| (it.seen, &it.source));
        let mut sightings = foes.chain(view.contacts().map(|contact| (contact.seen, &contact.source)));
        let has_news = sightings.any(|(seen, source)| {
            seen.0.0 + 1 == today && matches!(source, Source::Scouts | Source::Battle | Source::Pickets)
        });
        let here = view.knowledge.command.headquarters.and_then(|own| view.force(own).at);
        let is_afar = |force: &Sighting| !view.is_friend(force.side) && view.is_in_sight(force) && force.at != here;
        let has_news =
            has_news || (self.doctrine.is_blind && today.is_multiple_of(3) && view.forces().any(|(_, it)| is_afar(it)));
        view.knowledge.command.superior.filter(|_| has_news || today % EVERY == EVERY - 1)?;
        rating::fill(rating::offers(&self.doctrine, view, book, Purpose::Report, None).first()?, None)
    }
}

impl Commander for Staff {
    fn intentions(&mut self, view: &View, book: &dyn OrderBook) -> Vec<String> {
        if view.stage() == Some(Stage::Orders) { self.purposes(view, book) } else { Vec::new() }
    }

    fn next_order(&mut self, view: &View, book: &dyn OrderBook) -> Option<Order> {
        if let Some(knowledge) = crate::keeping_to_his_own(view) {
            return self.next_order(&View { knowledge: &knowledge, ..*view }, book);
        }
        match view.stage()? {
            Stage::Table => return self.at_table(view, book),
            Stage::Rest => {
                return rating::worthwhile(&rating::offers(&self.doctrine, view, book, Purpose::Outlay, None));
            }
            Stage::Deployment | Stage::Orders => {}
        }
        if self.unsaid.is_none() {
            if let Some(extra) = rating::worthwhile(&rating::offers(&self.doctrine, view, book, Purpose::Extra, None)) {
                return Some(extra);
            }
            let appreciation = Appreciation::of(self, view, book);
            let orders = if view.stage() == Some(Stage::Deployment) {
                appreciation.deployments()
            } else {
                if let Some(letter) = appreciation.next_letter() {
                    return Some(letter);
                }
                let tasks = appreciation.allot();
                // Either changes what there is to allot, so he then thinks again.
                if let Some(split) = (!self.has_joined).then(|| appreciation.split(&tasks)).flatten() {
                    return Some(split);
                }
                if let Some(join) = appreciation.join(&tasks) {
                    self.has_joined = true;
                    return Some(join);
                }
                let besides = self.report(view, book).into_iter().chain(appreciation.grant());
                besides.chain(appreciation.with_landings(appreciation.orders(&tasks))).collect()
            };
            (self.unsaid, self.has_joined) = (Some(orders), false);
        }
        let order = self.unsaid.as_mut()?.pop().or_else(|| self.on_coming_home(view, book));
        self.unsaid.take_if(|_| order.is_none());
        order
    }
}
