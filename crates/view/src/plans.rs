//! Plans: the orders that a force has queued, and where they will take it.

use crate::{Choices, Effect, ForceKind, Handle, Map, Offer, Order, PlaceId, Sighting, Stage, Takes, Verb, View};

/// A point at which an order could be given to a force: now, or after all that it has been told to do.
#[derive(Clone, Copy)]
pub struct Opening<'a> {
    pub handle: Handle,
    pub force: &'a Sighting,
    /// Where it will be.
    pub at: PlaceId,
    pub then: bool,
    /// The order would be carried out this very turn, by a force that the commander can see.
    pub is_certain: bool,
}

impl Opening<'_> {
    /// Why an order that takes this much could not be carried out at once, on what the commander knows.
    pub fn bar(&self, view: &View, takes: Takes) -> Option<&'static str> {
        match takes {
            Takes::NoTime | Takes::Patience => None,
            _ if !self.is_certain => None,
            _ if self.force.marks.has(Sighting::TIRED) => Some("must rest all day after its night march"),
            _ if self.force.kind == ForceKind::Troops && self.force.with.is_some() => Some("is aboard the boats"),
            _ if self.force.kind == ForceKind::Troops && self.force.part_way.is_some() => Some("is between two places"),
            Takes::Daylight if view.date().night => Some("cannot do that at night"),
            _ => None,
        }
    }

    pub fn offer(&self, verb: &'static Verb, choices: impl Into<Vec<Choices>>) -> Offer {
        Offer { then: self.then, ..Offer::new(verb, Some(self.handle), choices) }
    }
}

impl<'a> View<'a> {
    /// What a force will do if this turn's orders stand: its old plan unless they replace it, and then those orders.
    pub fn plan(&self, handle: Handle) -> impl Iterator<Item = &'a Order> + Clone + use<'a> {
        let fresh = self.orders.iter().filter(move |order| order.subject == Some(handle) && order.takes.is_some());
        let replaced = fresh.clone().any(Order::replaces_plan);
        self.force(handle).plan.iter().filter(move |_| !replaced).chain(fresh)
    }

    pub fn opening(&self, handle: Handle, then: bool) -> Option<Opening<'a>> {
        let force = self.force(handle);
        let end = self.plan(handle).filter(|_| then).filter_map(|order| order.path.last().copied()).last();
        let is_certain = !then && self.is_in_sight(force);
        Some(Opening { handle, force, at: end.or(force.at)?, then, is_certain })
    }

    /// The forces that can be given fresh orders now.
    pub fn awaiting_orders(&self) -> impl Iterator<Item = (Handle, &'a Sighting)> + Clone + use<'a> {
        let prompt = self.knowledge.prompt.as_ref().filter(|prompt| prompt.stage == Stage::Orders);

        let view = *self;
        self.commanded().filter(move |(_, force)| {
            !force.marks.has(Sighting::COMPELLED)
                && !view.is_held(force)
                && prompt.is_some_and(|prompt| prompt.only.as_ref().is_none_or(|mark| force.marks.has(mark)))
        })
    }

    /// Each place that a force's orders take it to, with the turn on which it should be there, this one being 1.
    pub fn itinerary(&self, handle: Handle) -> Vec<(PlaceId, u16)> {
        self.rules.itinerary(self, handle)
    }

    /// Where a force is, and then its [`itinerary`](Self::itinerary).
    pub fn way_ahead(&self, handle: Handle) -> Vec<(PlaceId, u16)> {
        self.force(handle).at.map(|at| (at, 0)).into_iter().chain(self.itinerary(handle)).collect()
    }

    /// The opening that an order with this verb is meant for.
    pub fn opening_of(&self, order: &Order, verb: &Verb) -> Option<Opening<'a>> {
        self.opening(order.subject.filter(|_| order.is(verb))?, order.then)
    }

    /// Every opening for an order that takes this much, among the forces of one kind under this seat's command.
    /// Parties in the rear count as troops for orders that take only patience.
    pub fn openings(&self, kind: ForceKind, takes: Takes) -> impl Iterator<Item = Opening<'a>> + '_ {
        let forces =
            self.awaiting_orders().filter(|&(handle, _)| self.is_in_focus(handle)).filter(move |(_, force)| {
                force.kind == kind
                    || (kind == ForceKind::Troops
                        && takes == Takes::Patience
                        && force.kind.rear().is_some_and(|rear| rear.sort.can_move))
            });
        let openings = forces.flat_map(|(handle, _)| [false, true].map(|then| self.opening(handle, then))).flatten();
        openings.filter(move |opening| opening.bar(self, takes).is_none())
    }
}

impl Order {
    /// What is left of its way for a force that is at this place, if that is on it.
    pub fn way_on(&self, map: &Map, at: PlaceId) -> Option<&[PlaceId]> {
        let way = self.way()?;
        let left = &way[way.iter().position(|&place| place == at).map_or(0, |index| index + 1)..];
        left.first().is_some_and(|&next| map.exits(at).any(|(place, _)| place == next)).then_some(left)
    }

    /// Whether it does away with whatever its force was doing.
    pub fn replaces_plan(&self) -> bool {
        !self.then && self.takes.is_some_and(|takes| takes != Takes::NoTime)
    }
}

impl Verb {
    /// For a verb that can be queued, what it takes to carry out.
    pub fn takes(&self) -> Option<Takes> {
        if let Effect::Queues(takes) = self.effect { Some(takes) } else { None }
    }

    /// Whether it is what a force spends its turn on.
    pub fn is_action(&self) -> bool {
        self.effect == Effect::Action || self.takes().is_some_and(|takes| takes != Takes::NoTime)
    }
}
