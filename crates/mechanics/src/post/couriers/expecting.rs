//! When a commander can expect a rider to get there, and his note of the orders that he has sent.

use super::Couriers;
use crate::prelude::*;

/// Orders that have gone by courier.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Sending {
    to: Handle,
    orders: Vec<Order>,
    written: Turn,
    /// The turn at whose end they should arrive.
    due: Turn,
}

/// Oldest first. He cannot know whether they have arrived, but only what he has heard of each force since.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Sent(Vec<Sending>);

#[typetag::serde(name = "post.couriers.sent")]
impl Part for Sent {}

/// For how many turns he is reminded of orders that the force should have had, in case it has not.
const REMINDED: u32 = 2;

fn sent<'a>(view: &View<'a>, to: Handle) -> impl DoubleEndedIterator<Item = &'a Sending> + use<'a> {
    view.knowledge.parts.get::<Sent>().into_iter().flat_map(|sent| &sent.0).filter(move |it| it.to == to)
}

fn is_out_of_earshot(view: &View, handle: Handle) -> bool {
    view.knowledge.command.headquarters != Some(handle) && !view.is_at_hand(view.force(handle))
}

fn is_ordered(view: &View, handle: Handle) -> bool {
    view.orders.iter().any(|order| order.subject == Some(handle) && order.takes.is_some())
}

fn by_the_end_of(view: &View, turn: Turn) -> String {
    view.theatre
        .dates
        .get(turn.index())
        .map_or("only after the campaign".into(), |date| format!("by the end of {}", date.label))
}

impl Sending {
    /// Whether nothing has been heard of the force from after it should have had them.
    fn is_unanswered(&self, view: &View) -> bool {
        view.force(self.to).seen < Stamp(self.due, Tick::End)
    }
}

impl Couriers {
    /// The places on a rider's way, each with the points that it takes to get there, as far as the seat knows.
    fn ride_to(&self, view: &View, start: Position, end: PlaceId) -> Vec<(PlaceId, u32)> {
        let enemies = view.enemy_places();
        let by = |(first, far): (PlaceId, Metres)| {
            let way = self.way(view.theatre, |link| view.link(link), &enemies, [first, end])?;
            let way = (far.0 > 0).then_some((first, 0)).into_iter().chain(way);
            Some(Vec::from_iter(way.map(|(place, points)| (place, points + far.0))))
        };
        start.ends().filter_map(by).min_by_key(|way| way.last().map(|&(_, points)| points)).unwrap_or_default()
    }

    /// What it takes to get to a force where it is believed to be, which may be on the road.
    fn points_to(&self, view: &View, start: Position, end: Position) -> u32 {
        let by = |(last, far): (PlaceId, Metres)| far.0 + self.ride_to(view, start, last).last().map_or(0, |it| it.1);
        let is_one_road = start.place().is_none() && start.ends().map(|it| it.0).eq(end.ends().map(|it| it.0));
        let along_it = view.theatre.map.apart(start, end).filter(|_| is_one_road).map(|gap| gap.0);
        along_it.or_else(|| end.ends().map(by).min()).unwrap_or(0)
    }

    /// The turn at whose end a courier who leaves now should catch up with a force that makes these `stops` meanwhile.
    fn catches_up(&self, view: &View, handle: Handle, stops: &[(PlaceId, Turn)]) -> Option<Turn> {
        let (start, force) = (view.force(view.knowledge.command.headquarters?).position()?, view.force(handle));
        let (left, end) = force.at.zip(force.position())?;
        let (way, mut ridden) = (self.ride_to(view, start, left), 0);
        let whole = match end.place() {
            Some(_) => way.last().map_or(0, |&(_, points)| points),
            None => self.points_to(view, start, end),
        };
        let onward = |trail: &[(PlaceId, Turn)]| -> u32 {
            if !super::is_by_the_hour(view.theatre) {
                return trail.len() as u32;
            }
            let places = trail.iter().map(|&(place, _)| Position::from(place));
            [end].into_iter().chain(places.clone()).zip(places).map(|(from, to)| self.points_to(view, from, to)).sum()
        };
        let turns = (view.clock.turn.0..=view.theatre.dates.len() as u32).map(Turn);
        let is_there = |&turn: &Turn| {
            let trail = &stops[..stops.partition_point(|&(_, when)| when <= turn)];
            let met = trail.last().and_then(|&(at, _)| way.iter().find(|&&(place, _)| place == at));
            ridden += self.points(view.theatre, turn);
            ridden >= met.map_or_else(|| whole + onward(trail), |&(_, points)| points)
        };
        Some(turns.into_iter().find(is_there).unwrap_or(Turn(view.theatre.dates.len() as u32)))
    }

    pub(super) fn expect<'a>(&self, rules: &Rulebook, view: &View<'a>, handle: Handle, prospect: &mut Prospect<'a>) {
        for sending in sent(view, handle).filter(|it| it.is_unanswered(view)) {
            // He has written them into its plan, but they count only from when it has them.
            prospect.known.orders.retain(|order| !sending.orders.contains(order));
            if sending.written < view.clock.turn || !is_ordered(view, handle) {
                prospect.sent.push(Errand { from: Turn(sending.due.0 + 1), orders: sending.orders.iter().collect() });
            }
        }
        if is_ordered(view, handle)
            && is_out_of_earshot(view, handle)
            && let Some(due) = self.catches_up(view, handle, &rules.stops(view, handle, prospect, None))
        {
            prospect.given.from = Turn(due.0 + 1);
        }
    }

    pub(super) fn foretell_ride(&self, view: &View, force: &Sighting, order: &Order, progress: &mut Progress) {
        let start = force.position().filter(|_| force.at == Some(progress.at)).unwrap_or(progress.at.into());
        let (ride, mut ridden) = (self.ride_to(view, start, order.place()), 0);
        let mut way = Vec::from_iter(ride.iter().map(|&(place, _)| place));
        while !way.is_empty() && progress.date(view.theatre).is_some() {
            ridden += self.points(view.theatre, progress.turn);
            let steps = ride[ride.len() - way.len()..].iter().take_while(|&&(_, points)| points <= ridden).count();
            progress.advance(&mut way, steps);
        }
    }
}

/// Notes what a seat is sending this turn, and forgets what no longer matters.
pub fn note_orders(play: &mut Play, seat: SeatId) {
    let (view, today) = (play.view(seat), play.clock.turn);
    let mut notes = view.knowledge.parts.read::<Sent>().0.clone();
    notes.retain(|it| it.is_unanswered(&view) || today.0 <= it.due.0 + REMINDED);
    for (to, _) in view.commanded().filter(|&(handle, _)| is_ordered(&view, handle)) {
        let Errand { from, orders } = play.rules.prospect(&view, to).given;
        let supersedes = orders.iter().any(|order| order.replaces_plan());
        notes.retain(|it| it.to != to || !supersedes || (from > today && it.due >= today));
        if from > today {
            let orders = orders.into_iter().filter(|order| order.takes.is_some()).cloned().collect();
            notes.push(Sending { to, orders, written: today, due: Turn(from.0 - 1) });
        }
    }
    play.knowledge_mut(seat).parts.set((!notes.is_empty()).then_some(Sent(notes)));
}

pub fn remark(rules: &Rulebook, view: &View, handle: Handle) -> Option<Remark> {
    if is_ordered(view, handle) {
        let from = Some(rules.prospect(view, handle).given.from).filter(|&from| from > view.clock.turn)?;
        let by = by_the_end_of(view, Turn(from.0 - 1));
        return Some(Remark::plain(format!("The order goes by courier, who should be there {by}.")));
    }
    let last = sent(view, handle).next_back()?;
    let orders = last.orders.iter().filter_map(|order| Some(prose::planned(view, rules.verb(&order.verb)?, order)));
    let (orders, left) = (Vec::from_iter(orders).join(". Then "), &view.theatre.date(last.written).label);
    let by = if last.due < view.clock.turn { "by now".into() } else { by_the_end_of(view, last.due) };
    Some(Remark::plain(format!("Sent by courier ({left}): {orders}. He should be there {by}.")))
}
