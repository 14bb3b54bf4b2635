//! Shutting a port.

use super::{BLOCKADE, fleets};
use crate::prelude::*;

pub const ORDER: Verb = Verb {
    key: "blockade",
    label: "Blockade",
    phrases: &["@at blockades #"],
    slots: &[Slot::new("Port", SlotKind::Place)],
    effect: Effect::Queues(Takes::AnyTurn),
    when: "for a fleet that can reach an enemy's port",
    help: "It sails there and lies off the port until it has other orders. Ships going in or out must slip past or fight.",
};

/// Each port that is shut, and by whom: in truth, or as a seat last knew.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Blockades(pub Vec<(PlaceId, SideId)>);

#[typetag::serde(name = "sea.fleets.blockades")]
impl Part for Blockades {}

/// A port is watched from the open sea beside it, or from its own roads if it has none.
pub fn is_station(map: &Map, port: PlaceId, at: PlaceId) -> bool {
    let mut offing = map.by_water(port).filter(|&next| map.is_open_sea(next)).peekable();
    if offing.peek().is_some() { offing.any(|next| next == at) } else { at == port }
}

pub fn offer(view: &View, opening: &Opening) -> Offer {
    let map = &view.theatre.map;
    let is_hostile =
        |&port: &PlaceId| view.place(port).holder.is_some() && !view.is_friendly(port) && map.is_port(port);
    let ports = std::iter::once(opening.at).chain(map.in_sailing_reach(opening.at)).filter(is_hostile);
    opening.offer(&ORDER, [Choices::one_of(ports.map(Value::Place))])
}

fn watched_by(play: &Play, fleet: ForceId) -> Option<PlaceId> {
    let own = play.force(fleet);
    let port = own.plan.first().filter(|order| order.is(&ORDER))?.place();
    let is_hostile = play.holder(port).is_some() && !play.is_friendly(fleet, port);
    (is_hostile && is_station(play.map, port, own.at?)).then_some(port)
}

/// A blockade begins at the end of the turn in which the fleet takes up its station.
pub fn port_shut_by(play: &Play, fleet: ForceId) -> Option<PlaceId> {
    watched_by(play, fleet).filter(|&port| play.parts.read::<Blockades>().0.contains(&(port, play.force(fleet).side)))
}

pub fn is_shut(play: &Play, port: PlaceId) -> bool {
    fleets(play).into_iter().any(|fleet| port_shut_by(play, fleet) == Some(port))
}

/// Those who can see a port: whoever holds it, and whoever is watching it.
fn onlookers(play: &Play, port: PlaceId, by: SideId) -> Audience {
    let is_watching = |it: &Force| it.side == by && it.at.is_some_and(|at| is_station(play.map, port, at));
    let sides = play.holder(port).into_iter().chain([by]).map(|side| play.onlookers(side, port));
    sides.chain([play.witnesses(&play.everyone_where(is_watching))]).flat_map(|it| play.seats_in(it)).collect()
}

/// Notes and reports the blockades that have begun and ended.
pub fn review(play: &mut Play) {
    for (fleet, order) in play.doing(&ORDER) {
        if play.is_friendly(fleet, order.place()) || play.holder(order.place()).is_none() {
            play.done(fleet);
        }
    }
    let watching = play.everyone_where(|force| force.kind == ForceKind::Boats).into_iter();
    let mut now = Vec::from_iter(watching.filter_map(|fleet| Some((watched_by(play, fleet)?, play.force(fleet).side))));
    now.sort_unstable();
    now.dedup();
    let before = play.with_part(|all: &mut Blockades, _| std::mem::replace(&mut all.0, now.clone()));
    for &(port, side) in now.iter().filter(|it| !before.contains(it)) {
        let line = say!(Great: port_blockaded = "{} is blockaded by {}", port, side);
        play.rouse(Event::new(BLOCKADE, line, onlookers(play, port, side)));
    }
    for &(port, side) in before.iter().filter(|it| !now.contains(it)) {
        let line = say!(Notable: blockade_over = "The blockade of {} is over", port);
        play.hold(Event::new(BLOCKADE, line, onlookers(play, port, side)));
    }
}

pub fn look(play: &mut Play) {
    let truth = play.parts.read::<Blockades>().0.clone();
    for seat in play.theatre.seat_ids() {
        let is_seen = |&&(port, by): &&(PlaceId, SideId)| onlookers(play, port, by).includes(seat);
        let (view, side) = (play.view(seat), play.side_of(seat));
        let known = view.knowledge.parts.read::<Blockades>();
        // Only of his own port does a commander keep old news, until he is there again.
        let is_old_news = |it: &&(PlaceId, SideId)| !is_seen(it) && view.holds(it.0) && it.1 != side;
        let fresh =
            Blockades(truth.iter().filter(is_seen).chain(known.0.iter().filter(is_old_news)).copied().collect());
        play.knowledge_mut(seat).parts.set(Some(fresh).filter(|it| !it.0.is_empty()));
    }
}

pub fn known_at(view: &View, port: PlaceId) -> Option<SideId> {
    view.knowledge.parts.get::<Blockades>()?.0.iter().find(|(own, _)| *own == port).map(|&(_, side)| side)
}
