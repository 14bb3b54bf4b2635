//! A move is one link, or several over ground that the force may pass.

use std::num::NonZeroU8;

use galloper_view::Sighting;

use crate::agenda::Stride;
use crate::mechanics::prelude::*;
use crate::world::Right;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ByLink {
    links_on_friendly_ground: NonZeroU8,
}

const MOVE: Verb = Verb {
    key: "move",
    label: "Move",
    phrases: &[
        "@at moves|marches|goes|returns|retreats|withdraws to #",
        "move|march @ to #",
        "@ attacks|assaults|besieges #",
    ],
    slots: &[Slot::new("To", SlotKind::Route)],
    effect: Effect::Action,
    when: "in a campaigning turn, for an army on the map",
    help: "Entering a foreign city without passage attacks it.",
};

impl ByLink {
    fn routes(&self, view: &View, force: &Sighting, start: PlaceId) -> Vec<Vec<PlaceId>> {
        if let Posture::Besieging { from, .. } = force.posture {
            return vec![vec![from]];
        }
        let map = &view.theatre.map;
        let mut routes: Vec<Vec<PlaceId>> = map.neighbours(start).map(|next| vec![next]).collect();
        let mut index = 0;
        while let Some(route) =
            routes.get(index).filter(|route| route.len() < self.links_on_friendly_ground.get().into())
        {
            let onward = map.neighbours(route[route.len() - 1]).filter(|next| *next != start && !route.contains(next));
            let longer: Vec<_> = onward.map(|next| [&route[..], &[next]].concat()).collect();
            routes.extend(
                longer
                    .into_iter()
                    .filter(|route| map.cost_of_way(start, route) <= self.links_on_friendly_ground.get().into()),
            );
            index += 1;
        }
        routes
    }
}

/// What a commander should expect of a route, on what he knows.
fn caution(view: &View, force: &Sighting, route: &[PlaceId]) -> Option<&'static str> {
    let foreign = |place: &PlaceId| !view.holds(*place);
    Some(match force.posture {
        Posture::Besieging { .. } => "gives up the siege",
        Posture::Besieged => "must first beat the besieger",
        Posture::InTheField if !route.iter().any(foreign) => return None,
        Posture::InTheField if force.marks.has(Force::SHAKEN) => "needs passage",
        Posture::InTheField if route.len() > 1 && foreign(&route[0]) => "needs passage, or attacks on the way",
        Posture::InTheField if route.len() > 1 => "needs passage, or halts on the way",
        Posture::InTheField if view.place(route[0]).holder.is_none() => "attacks",
        Posture::InTheField => "attacks, unless granted passage",
    })
}

impl Mechanic for ByLink {
    type State = ();
    const VERBS: &[&Verb] = &[&MOVE];

    fn faults(&self, _: &Theatre) -> Vec<String> {
        // Every route is offered, and their number grows as a power of their length.
        let too_long = self.links_on_friendly_ground.get() > 4;
        too_long.then(|| "`links_on_friendly_ground` can be at most 4".into()).into_iter().collect()
    }

    fn offer(&self, view: &View, offers: &mut Vec<Offer>) {
        for (handle, force, start) in view.fielded().filter(|_| view.stage() == Some(Stage::Orders)) {
            let routes = self.routes(view, force, start).into_iter().map(|route| Candidate {
                note: caution(view, force, &route).map(Into::into),
                ..Value::Route(route).into()
            });
            offers.push(Offer::new(&MOVE, Some(handle), vec![Choices::one_of(routes)]));
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        let Some(force) = order.subject.map(|handle| view.force(handle)).filter(|_| order.is(&MOVE)) else {
            return Ok(());
        };
        let Some(start) = force.at else { return Ok(()) };
        let (route, map, name) = (order.values[0].route(), &view.theatre.map, |place| view.theatre.place_name(place));
        match force.posture {
            Posture::Besieging { from, .. } if route == [from] => return Ok(()),
            Posture::Besieging { from, .. } => {
                refuse!("{} is besieging {}; its only move is back to {}.", force.name, name(start), name(from))
            }
            _ if route == [start] => {
                refuse!("{} is at {} already; to stay there, order it to defend.", force.name, name(start))
            }
            _ => {}
        }
        for (&from, &to) in [start].iter().chain(route).zip(route) {
            if !map.adjacent(from, to) {
                let (from_name, exits) = (name(from), map.neighbours(from).map(name).collect::<Vec<_>>().join(", "));
                let exits = if exits.is_empty() { "nowhere" } else { &exits };
                refuse!("{from_name} has no route to {}; from {from_name} you can reach {exits}.", name(to));
            }
        }
        let length = map.cost_of_way(start, route);
        if route.len() > 1 && length > self.links_on_friendly_ground.get().into() {
            refuse!("That is {length} routes in one turn; the most is {}.", self.links_on_friendly_ground);
        }
        Ok(())
    }

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Answered(Stage::Orders) => {
                for (force, order) in play.force_orders(&MOVE) {
                    let tasks = &mut play.world.force_mut(force).tasks;
                    tasks.march = order.values[0].route().to_vec();
                    tasks.busy = true;
                }
            }
            Moment::March(forces) => super::step(play, forces, next_stride),
            _ => {}
        }
    }
}

/// Grants are secret, so whether a march may go on past its next place is judged only now.
fn next_stride(play: &mut Play, force: ForceId) -> Option<Stride> {
    let army = play.world.force(force);
    let (from, to) = (army.at?, *army.tasks.march.first()?);
    let open = |place| play.world.has_right(force, Right::Passage, place);
    if let Some(&beyond) = army.tasks.march.get(1).filter(|&&beyond| open(to) && !open(beyond)) {
        play.world.force_mut(force).tasks.march.truncate(1);
        let line = say!("{} has no passage through {}, and will go no further than {}", play.name(force), beyond, to);
        play.hold(Event::new("movement.halt", line, play.world.force(force).seat));
    }
    Some(Stride { force, from, to, last: play.world.force(force).tasks.march.len() == 1 })
}
