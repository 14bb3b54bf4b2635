use std::num::NonZeroU8;

use smallvec::SmallVec;

use crate::prelude::*;

/// A move is one link, or several over ground that the force may pass.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ByLink {
    /// How far a force goes in a turn if it may pass every place on the way.
    #[schemars(title = "A move on friendly ground", transform = counts("links"))]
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

#[derive(Clone, Copy)]
struct Way {
    /// What is not yet filled in is the start.
    places: [PlaceId; LONGEST],
    length: u8,
    cost: u32,
    /// How many places of it are friendly, if not all.
    first_foreign: Option<u8>,
}

impl Way {
    fn end(&self) -> PlaceId {
        self.places[usize::from(self.length.saturating_sub(1))]
    }

    fn on_to(mut self, next: PlaceId, cost: u32, is_foreign: bool) -> Self {
        self.places[usize::from(self.length)] = next;
        self.first_foreign = self.first_foreign.or(is_foreign.then_some(self.length));
        Self { length: self.length + 1, cost, ..self }
    }
}

impl ByLink {
    fn most(&self, pace: Pace) -> usize {
        pace.steps(self.links_on_friendly_ground.get()).min(LONGEST)
    }

    /// Shows `found` every way, shortest first, and if there is one to keep to, only so far as they do.
    fn search(
        &self,
        view: &View,
        force: &Sighting,
        start: PlaceId,
        only: Option<&[PlaceId]>,
        mut found: impl FnMut(Way),
    ) {
        let (map, most) = (&view.theatre.map, self.most(force.pace));
        let mut unfinished = SmallVec::<[Way; 8]>::new();
        unfinished.push(Way { places: [start; LONGEST], length: 0, cost: 0, first_foreign: None });
        for nth in 0.. {
            let Some(&way) = unfinished.get(nth) else { break };
            let (from, length) = (way.end(), usize::from(way.length));
            for (next, link) in map.exits(from) {
                let is_wanted = only.is_none_or(|route| route.get(length) == Some(&next));
                let cost = way.cost + map.cost(from, next);
                if is_wanted
                    && (length == 0 || cost as usize <= most)
                    && !way.places.contains(&next)
                    && view.is_passable(link)
                {
                    let longer = way.on_to(next, cost, !view.is_friendly(next));
                    found(longer);
                    if length + 1 < most {
                        unfinished.push(longer);
                    }
                }
            }
        }
    }

    fn routes(&self, view: &View, force: &Sighting, start: PlaceId, only: Option<&[PlaceId]>) -> Vec<Candidate> {
        if let Posture::Besieging { from, .. } = force.posture {
            return vec![Candidate {
                note: Some("gives up the siege".into()),
                ..Value::Route([from][..].into()).into()
            }];
        }
        let is_shaken = force.marks.has(Force::SHAKEN);
        let caution = |way: &Way| {
            Some(match (force.posture, way.first_foreign, way.length) {
                (Posture::Besieged, ..) => "must first beat the besieger",
                (_, None, _) => return None,
                _ if is_shaken => "needs passage",
                (_, _, 1) if view.place(way.places[0]).holder.is_none() => "attacks",
                (_, _, 1) => "attacks, unless granted passage",
                (_, Some(0), _) => "needs passage, or attacks on the way",
                _ => "needs passage, or halts on the way",
            })
        };
        let mut routes = Vec::new();
        self.search(view, force, start, only, |way| {
            let route = Route::from_buf_and_len(way.places, way.length.into());
            routes.push(Candidate { note: caution(&way).map(Into::into), ..Value::Route(route).into() });
        });
        routes
    }
}

pub static LISTING: Listing = Listing::of::<ByLink>("movement.by-link")
    .needs(&[provision::ORDERS])
    .verbs(&[&MOVE])
    .cues(&[Cue::Answered, Cue::Moves, Cue::March]);

impl Mechanic for ByLink {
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
            let routes = self.routes(view, force, start, offers.vetted.and_then(Order::way));
            offers.add(&MOVE, Some(handle), [Choices::OneOf(routes)]);
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        let Some(force) = order.subject.map(|handle| view.force(handle)) else {
            return Ok(());
        };
        let Some(start) = force.at else { return Ok(()) };
        let (route, map, name) = (order.route(), &view.theatre.map, |place| view.theatre.place_name(place));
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

    fn on(&self, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Answered(Stage::Orders) => {
                for (force, order) in play.force_orders(&MOVE) {
                    let (army, route) = (play.force(force), order.route());
                    // A commander who could not see it may have been wrong about where it was.
                    if army.is_ashore() && army.at.is_some_and(|at| play.map.adjacent(at, route[0])) {
                        let tasks = &mut play.condition(force).tasks;
                        (tasks.march, tasks.busy) = (route.to_vec(), true);
                    }
                }
            }
            Moment::Moves => {
                for force in ForceId::all(play.forces.len()) {
                    let tasks = &mut play.condition(force).tasks;
                    tasks.march.truncate(self.most(tasks.pace));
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
    let army = play.force(force);
    let (from, to) = (army.at?, *army.tasks.march.first()?);
    if super::is_stopped_by_a_river(play, Stride { force, from, to, last: true }) {
        return None;
    }
    let army = play.force(force);
    let open = |place| !army.is_ashore() || play.may_use(play.map, force, Right::Passage, place);
    if let Some(&beyond) = army.tasks.march.get(1).filter(|&&beyond| open(to) && !open(beyond)) {
        play.condition(force).tasks.march.truncate(1);
        let line = say!(
            no_passage = "{} has no passage through {}, and will go no further than {}",
            play.name(force),
            beyond,
            to
        );
        play.hold(Event::new("movement.halt", line, play.force(force).seat));
    }
    Some(Stride { force, from, to, last: play.force(force).tasks.march.len() == 1 })
}
