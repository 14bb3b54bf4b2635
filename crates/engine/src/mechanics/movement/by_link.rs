use std::num::NonZeroU8;

use galloper_view::{Route, Sighting};

use crate::agenda::Stride;
use crate::mechanics::prelude::*;
use crate::world::Right;

/// A move is one link, or several over ground that the force may pass.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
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

/// Every route is offered, and their number grows as a power of their length.
const LONGEST: usize = 4;

impl ByLink {
    fn most(&self, pace: galloper_view::Pace) -> usize {
        pace.steps(self.links_on_friendly_ground.get()).min(LONGEST)
    }

    /// Shortest first, and if there is one to keep to, only so far as they do.
    fn routes(&self, view: &View, force: &Sighting, start: PlaceId, only: Option<&[PlaceId]>) -> Vec<Candidate> {
        let candidate = |route: Route| Candidate {
            note: caution(view, force, &route).map(Into::into),
            ..Value::Route(route).into()
        };
        if let Posture::Besieging { from, .. } = force.posture {
            return vec![candidate(Route::from([from].as_slice()))];
        }
        let (map, most) = (&view.theatre.map, self.most(force.pace));
        let mut routes = Vec::with_capacity(only.map_or(16, <[_]>::len));
        let (mut way, mut length) = ([start; LONGEST], 0);
        for extended in 0.. {
            let (from, spent) = (way[length.max(1) - 1], map.cost_of_way(start, &way[..length]));
            for (next, link) in
                map.exits(from).filter(|(next, _)| only.is_none_or(|route| route.get(length) == Some(next)))
            {
                let is_in_reach = length == 0 || (spent + map.cost(from, next)) as usize <= most;
                if is_in_reach && next != start && !way[..length].contains(&next) && view.is_passable(link) {
                    way[length] = next;
                    routes.push(candidate(Route::from_buf_and_len(way, length + 1)));
                }
            }
            let Some(shorter) = routes.get(extended).map(|it| it.value.route()).filter(|it| it.len() < most) else {
                break;
            };
            length = shorter.len();
            way[..length].copy_from_slice(shorter);
        }
        routes
    }
}

/// What a commander should expect of a route, on what he knows.
fn caution(view: &View, force: &Sighting, route: &[PlaceId]) -> Option<&'static str> {
    let first_foreign = || route.iter().position(|&place| !view.is_friendly(place));
    Some(match force.posture {
        Posture::Besieging { .. } => "gives up the siege",
        Posture::Besieged => "must first beat the besieger",
        Posture::InTheField => match (first_foreign()?, route) {
            _ if force.marks.has(Force::SHAKEN) => "needs passage",
            (_, &[only]) if view.place(only).holder.is_none() => "attacks",
            (_, [_]) => "attacks, unless granted passage",
            (0, _) => "needs passage, or attacks on the way",
            _ => "needs passage, or halts on the way",
        },
    })
}

impl Mechanic for ByLink {
    type State = ();
    const NEEDS: &[Provision] = &[Provision::Orders];
    const VERBS: &[&Verb] = &[&MOVE];
    const CUES: &[Cue] = &[Cue::Answered, Cue::Moves, Cue::March];

    fn teach(&self, theatre: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::March, &MOVE);
        doctrine.paces = vec![200 * u32::from(self.links_on_friendly_ground.get()); theatre.unit_types.len()];
    }

    fn faults(&self, _: &Theatre) -> Vec<String> {
        let too_long = usize::from(self.links_on_friendly_ground.get()) > LONGEST;
        too_long.then(|| format!("`links_on_friendly_ground` can be at most {LONGEST}")).into_iter().collect()
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        let armies = view.awaiting_orders().filter(|(handle, force)| {
            view.is_in_focus(*handle)
                && force.kind == ForceKind::Troops
                && force.with.is_none()
                && !force.marks.has(Force::ENGAGED)
        });
        for (handle, force, start) in armies.filter_map(|(handle, force)| Some((handle, force, force.at?))) {
            let routes = self.routes(view, force, start, offers.vetted.and_then(Order::route));
            offers.push(Offer::new(&MOVE, Some(handle), vec![Choices::OneOf(routes)]));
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
        if route.len() > 1 && length as usize > self.most(force.pace) {
            refuse!("That is {length} routes in one turn; the most is {}.", self.most(force.pace));
        }
        Ok(())
    }

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Answered(Stage::Orders) => {
                for (force, order) in play.force_orders(&MOVE) {
                    let (army, route) = (play.world.force_mut(force), order.values[0].route());
                    // A commander who could not see it may have been wrong about where it was.
                    if army.is_ashore() && army.at.is_some_and(|at| play.theatre.map.adjacent(at, route[0])) {
                        (army.tasks.march, army.tasks.busy) = (route.to_vec(), true);
                    }
                }
            }
            Moment::Moves => {
                for army in &mut play.world.forces {
                    army.tasks.march.truncate(self.most(army.tasks.pace));
                }
                super::find_their_own_way(play);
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
    if super::is_stopped_by_a_river(play, Stride { force, from, to, last: true }) {
        return None;
    }
    let army = play.world.force(force);
    let open = |place| !army.is_ashore() || play.world.may_use(&play.theatre.map, force, Right::Passage, place);
    if let Some(&beyond) = army.tasks.march.get(1).filter(|&&beyond| open(to) && !open(beyond)) {
        play.world.force_mut(force).tasks.march.truncate(1);
        let line = say!("{} has no passage through {}, and will go no further than {}", play.name(force), beyond, to);
        play.hold(Event::new("movement.halt", line, play.world.force(force).seat));
    }
    Some(Stride { force, from, to, last: play.world.force(force).tasks.march.len() == 1 })
}
