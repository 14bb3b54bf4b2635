//! Where a force may be ordered, and the steps that it then proposes.

pub mod allowance;
pub mod by_link;
pub mod hourly;
pub mod marches;
pub mod stacks;
pub mod timed;

use smallvec::SmallVec;

use crate::prelude::*;

/// Has every force that has a next stride make it at the same time, and then go on to the one after.
fn step(play: &mut Play, forces: &[ForceId], next_stride: fn(&mut Play, ForceId) -> Option<Stride>) {
    let strides: SmallVec<[Stride; 1]> = forces.iter().filter_map(|&force| next_stride(play, force)).collect();
    if !strides.is_empty() {
        let marching = strides.iter().map(|stride| stride.force).collect();
        strides.iter().for_each(|&stride| play.then(Moment::Approach(stride)));
        play.then(Moment::Enter(strides));
        play.then(Moment::March(marching));
    }
}

/// For a force that goes wherever it has set out for, with nothing to be judged on the way.
fn next_on_the_march(play: &mut Play, force: ForceId) -> Option<Stride> {
    let army = play.force(force);
    Some(Stride { force, from: army.at?, to: *army.tasks.march.first()?, last: army.tasks.march.len() == 1 })
}

/// Halts a force that has come to a river which it cannot cross, and says whether it has.
fn is_stopped_by_a_river(play: &mut Play, Stride { force, from, to, .. }: Stride) -> bool {
    let is_stopped = !play.is_passable(play.map, from, to);
    if is_stopped {
        let line =
            say!(finds_no = "{} finds no way over the river from {} to {}, and halts", play.name(force), from, to);
        play.abandon(force, "movement.river", line);
    }
    is_stopped
}

/// Sets going the parties, and the forces that the rules are marching somewhere. Each goes as far as it can in a turn,
/// and stops short of the enemy.
fn find_their_own_way(play: &mut Play) {
    let map = play.map;
    for force in play.forces_where(|force| {
        force.bound_for.is_some() && (force.marks.has(Sighting::COMPELLED) || force.plan.is_empty())
    }) {
        let army = play.force(force);
        let Some((at, end)) = army.at.zip(army.bound_for) else { continue };
        let is_clear = |to| play.enemies_at(to, army.side).next().is_none();
        let cost = |from, link: LinkId, to| {
            map.link(link).is_passable(play.links[link.index()]).then(|| {
                map.cost(from, to) * (2 + u32::from(!map.link(link).is_route())) + 20 * u32::from(!is_clear(to))
            })
        };
        let mut way = map.route(at, end, 2, cost).unwrap_or_default();
        let is_in_reach = |&steps: &usize| {
            is_clear(way[steps - 1])
                && (steps == 1 || play.rules.journey(play.theatre, &army.units, at, &way[..steps]) <= 1)
        };
        way.truncate((1..=way.len()).take_while(is_in_reach).count());
        play.condition(force).tasks.march = way;
    }
}

/// Cuts what has been marched from each march on a force's plan. `find` is given one that has no way left, and where it
/// will begin.
fn replan(
    play: &mut Play,
    force: ForceId,
    march: &Verb,
    find: impl Fn(&View, &Force, &Order, PlaceId) -> Vec<PlaceId>,
) {
    let army = play.force(force);
    let Some(mut at) = army.at.filter(|_| army.plan.iter().any(|order| order.is(march))) else { return };
    let (view, mut plan) = (play.view(army.seat), army.plan.clone());
    for order in plan.iter_mut().filter(|order| order.is(march)) {
        order.path = order.way_on(play.map, at).map_or_else(|| find(&view, army, order, at), Vec::from);
        at = order.place();
    }
    play.condition(force).plan = plan;
}

/// Towns, the enemy, and a few squares near by, from which a form or the computer can pick.
fn suggestions(view: &View, opening: &Opening, offers: &Offers) -> Choices {
    if offers.vetted.is_some() {
        return Choices::Open(Vec::new());
    }
    let map = &view.theatre.map;
    let near = map.within(opening.at, 2).into_iter().step_by(5);
    let places = map.towns().chain(view.enemy_places()).chain(near);
    let open = places.filter(|&place| place != opening.at && map.share_land(opening.at, place));
    let mut nearest_first: Vec<_> = open.map(|place| (map.distance(opening.at, place), place)).collect();
    nearest_first.sort_unstable();
    nearest_first.dedup();
    Choices::open(nearest_first.into_iter().map(|(_, place)| Value::Place(place)))
}

fn vet_destination(view: &View, order: &Order, march: &Verb) -> Result<(), Refusal> {
    let Some(opening) = view.opening_of(order, march) else { return Ok(()) };
    let (map, to) = (&view.theatre.map, order.place());
    let [here, there] = [opening.at, to].map(|place| view.theatre.place_name(place));
    match map.terrain(to) {
        _ if to == opening.at => {
            refuse!("{} {} at {here} already.", opening.force.name, if opening.then { "will be" } else { "is" })
        }
        _ if map.share_land(opening.at, to) => Ok(()),
        terrain if terrain.is_closed() => {
            refuse!("{there} is {}, which cannot be entered; choose a square beside it.", terrain.word())
        }
        _ => refuse!("There is no way by land from {here} to {there}."),
    }
}

/// When a force's plan will bring it to its end, counted in what the calendar's turns are called.
fn outlook_of_march(view: &View, force: Handle, turn_words: [&str; 2]) -> Option<Remark> {
    let (stops, map) = (view.itinerary(force), &view.theatre.map);
    let ((end, turns), way) = stops.split_last()?;
    let by = prose::and(
        way.iter()
            .map(|&(place, _)| map.place(place))
            .filter(|place| place.site != Site::Square)
            .map(|place| &place.name),
    );
    let by = if by.is_empty() { by } else { format!(", by way of {by}") };
    Some(Remark::plain(format!(
        "It reaches {} in {}{by}.",
        view.theatre.place_name(*end),
        view.theatre.span(view.clock.turn, *turns, turn_words)
    )))
}
