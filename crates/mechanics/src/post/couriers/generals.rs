//! A general goes with a brigade, or alone at a courier's pace and a courier's risk.

use super::riding::{Ride, Who};
use super::{Couriers, Rider};
use crate::prelude::*;

const RULE: &str = "post.general";
/// The points that he has spent on a river and not yet got over it.
const CROSSING: Label = mark!(crossing_a_river = "crossing a river");

pub const RIDE: Verb = Verb {
    key: "ride",
    label: "Ride alone",
    phrases: &["@at rides alone? to #"],
    slots: &[Slot::new("To", SlotKind::Place)],
    effect: Effect::Queues(Takes::AnyTurn),
    when: "for a general",
    help: "At a courier's pace, and with a courier's risk of capture.",
};

pub const JOIN: Verb = Verb {
    key: "ride-with",
    label: "Ride with a brigade",
    phrases: &["@at rides with #", "@ joins #"],
    slots: &[Slot::new("With", SlotKind::Seat)],
    effect: Effect::Queues(Takes::AnyTurn),
    when: "for a general",
    help: "He goes to find it if it is elsewhere, and then goes wherever it goes.",
};

/// Before the marches, a general with any other order leaves his brigade, and joins one that is at hand.
pub fn part_company(play: &mut Play) {
    for general in play.forces_where(|force| force.kind == ForceKind::General && force.tasks.action.is_some()) {
        let order = play.force(general).tasks.action.as_ref().filter(|order| order.is(&JOIN));
        let escort = order.and_then(|order| play.desk(order.seat()).headquarters);
        let at_hand = escort.filter(|&escort| play.force(escort).position() == play.force(general).position());
        let stays = play.force(general).tasks.action.as_ref().is_some_and(|order| !order.is(&JOIN) && !order.is(&RIDE));
        match at_hand {
            Some(escort) => join(play, general, escort),
            // To hold is to have nothing to say until there is news, and he can do that in company.
            None if stays => {}
            None => play.condition(general).with = None,
        }
    }
}

fn join(play: &mut Play, general: ForceId, escort: ForceId) {
    let rider = play.condition(general);
    (rider.with, rider.tasks.action) = (Some(escort), None);
    play.report(
        RULE,
        say!(Routine: rides_with = "{} rides with {}", play.name(general), play.name(escort)),
        &[general],
    );
    play.done(general);
}

impl Couriers {
    pub(super) fn offer_rides(&self, view: &View, offers: &mut Offers) {
        for opening in view.openings(ForceKind::General, Takes::AnyTurn) {
            let ways = view.theatre.map.ways(opening.at, |link, _| self.cost(view.theatre, link, view.link(link)));
            // From the road he can turn back to the place that he has left.
            let back = opening.force.part_way.filter(|_| !opening.then).map(|_| vec![opening.at]);
            let places = ways.into_iter().map(|(path, _)| path).chain(back).map(Candidate::reached_by);
            offers.push(opening.offer(&RIDE, [Choices::one_of(places)]));
            let is_escort = |force: &Sighting| force.side == opening.force.side && force.kind == ForceKind::Troops;
            let mut seats: Vec<SeatId> =
                view.forces().filter(|(_, force)| is_escort(force)).map(|(_, force)| force.seat).collect();
            seats.retain(|&seat| seat != opening.force.seat);
            seats.sort_unstable();
            seats.dedup();
            let is_adrift = opening.force.with.is_none() && opening.force.plan.is_empty();
            offers.push(
                opening.offer(&JOIN, [Choices::one_of(seats.into_iter().map(Value::Seat))]).rated(is_adrift.into()),
            );
        }
    }

    pub(super) fn generals_ride(&self, play: &mut Play) {
        for general in play.forces_where(|force| force.kind == ForceKind::General && force.with.is_none()) {
            let (own, name) = (play.force(general), play.name(general));
            let (Some(at), side) = (own.at, own.side) else { continue };
            let is_unguarded =
                play.forces_at(at).all(|(_, force)| !play.are_friends(force.side, side) || !force.is_ashore());
            let caught = match own.tasks.action.clone().filter(|order| order.is(&RIDE) || order.is(&JOIN)) {
                Some(order) => self.general_rides(play, general, at, &order),
                None if own.part_way.is_none() && is_unguarded && play.enemies_at(at, side).next().is_some() => {
                    self.run_the_risk(play, &Who::named(&name), side, at)
                }
                None => None,
            };
            if let (Some(test), Some(at)) = (caught, play.force(general).at) {
                play.surrender(general, RULE, say!(Great: is_captured = "{} is captured at {}", name, at).on(test));
            }
        }
    }

    /// Returns the roll if he is caught.
    fn general_rides(&self, play: &mut Play, general: ForceId, at: PlaceId, order: &Order) -> Option<Test> {
        let (own, name) = (play.force(general), play.name(general));
        let (side, view, picture) = (own.side, play.view(own.seat), &play.desk(own.seat).picture);
        let escort = order.is(&JOIN).then(|| play.desk(order.seat()).headquarters).flatten();
        // Once he is on its trail he keeps to that, rather than turn back to where he last heard of it.
        let is_on_the_trail =
            escort.is_some_and(|escort| picture.sighting(escort).is_some_and(|sighting| view.has_left(sighting)));
        let believed = escort.and_then(|escort| picture.sighting(escort)?.at).filter(|_| !is_on_the_trail);
        let making_for = if order.is(&RIDE) { order.place() } else { believed.unwrap_or(at) };
        let spent = own.marks.get(CROSSING) as u32;
        let mut rider = Rider {
            at,
            part_way: own.part_way,
            making_for,
            ahead: Vec::new(),
            avoiding: view.enemy_places(),
            spent,
            sent: play.clock.turn,
        };
        // Among his own troops he is not alone, unless he must get through a siege to them.
        let is_guarded = |world: &World, place| {
            world.troops_at(place).any(|(_, own)| world.are_friends(own.side, side) && own.posture != Posture::Besieged)
        };
        let start = rider.position();
        let (ride, passed) = self.ride(play, &Who::named(&name), side, &mut rider, escort, is_guarded);
        play.condition(general)
            .marks
            .set(CROSSING, if matches!(ride, Ride::OnTheWay) { rider.spent.into() } else { 0 });
        for &place in &passed {
            play.travel(general, &[place]);
            play.look_in_passing(general);
        }
        rider.part_way.into_iter().for_each(|part_way| play.put_part_way(general, part_way));
        if !passed.is_empty() || rider.position() != start {
            play.report(RULE, say!(rides = "{} rides from {} to {}", &name, start, rider.position()), &[general]);
        }
        match (ride, escort) {
            (Ride::Caught(test), _) => return Some(test),
            (Ride::Arrived, Some(escort)) => join(play, general, escort),
            (Ride::Arrived, None) => play.done(general),
            (Ride::Lost, _) => {
                play.abandon(general, RULE, say!(can_find = "{} can find no way on from {}", name, rider.at))
            }
            (Ride::OnTheWay, _) => {}
        }
        None
    }
}
