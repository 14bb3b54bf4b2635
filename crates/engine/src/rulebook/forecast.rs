//! Where a force's orders will take it, turn by turn. It is worked out afresh each time, so no order can outdate it.

use galloper_view::{Handle, Order, PlaceId, Sighting, Takes, Tick, Turn, Value, View};

use crate::Rulebook;
use crate::prospect::{Errand, Progress, Prospect};

impl Rulebook {
    pub fn prospect<'a>(&self, view: &View<'a>, handle: Handle) -> Prospect<'a> {
        let (force, today) = (view.force(handle), view.clock.turn);
        let is_for_it =
            |order: &&Order| order.subject == Some(handle) && (order.takes.is_some() || order.way().is_some());
        let heard = Turn(force.seen.0.0 + u32::from(force.seen.1 > Tick::Start)).min(today);
        let mut prospect = Prospect {
            pace: if heard == today { force.pace } else { Default::default() },
            known: Errand { from: heard, orders: force.plan.iter().collect() },
            sent: Vec::new(),
            memo: None,
            given: Errand { from: today, orders: view.orders.iter().filter(is_for_it).collect() },
        };
        self.in_force().iter().for_each(|mechanic| mechanic.foresee(self, view, handle, &mut prospect));
        prospect
    }

    /// Each place that a force comes to, and when, by what it has been told already and then by one `last` errand.
    pub fn stops<'e, 'a: 'e>(
        &self,
        view: &View,
        handle: Handle,
        prospect: &'e Prospect<'a>,
        last: Option<&'e Errand<'a>>,
    ) -> Vec<(PlaceId, Turn)> {
        self.follow(view, handle, prospect, last).map(|progress| progress.stops).unwrap_or_default()
    }

    /// A force at the end of all that it has been told, if it is on the map.
    pub fn progress(&self, view: &View, handle: Handle) -> Option<Progress> {
        let prospect = self.prospect(view, handle);
        self.follow(view, handle, &prospect, Some(&prospect.given))
    }

    fn follow<'e, 'a: 'e>(
        &self,
        view: &View,
        handle: Handle,
        prospect: &'e Prospect<'a>,
        last: Option<&'e Errand<'a>>,
    ) -> Option<Progress> {
        let (force, begun) = (view.force(handle), prospect.known.from);
        let start = force.at?;
        let rested = Turn(begun.0 + force.marks.get(Sighting::TIRED).max(0) as u32);
        let paced = (view.clock.turn, prospect.pace);
        let (headway, memo, (stops, memos, has_time_left)) = (force.headway, prospect.memo.clone(), Default::default());
        let mut progress = Progress { at: start, turn: rested, headway, memo, memos, has_time_left, stops, paced };
        for Errand { from, orders } in [&prospect.known].into_iter().chain(&prospect.sent).chain(last) {
            if orders.iter().any(|order| order.replaces_plan() || order.takes.is_none()) {
                progress.stops.retain(|(_, turn)| turn < from);
                progress.at = progress.stops.last().map_or(start, |&(place, _)| place);
                (progress.turn, progress.headway) = (rested, force.headway.filter(|_| *from == begun));
                progress.memos.retain(|(turn, _)| turn <= from);
                progress.memo = progress.memos.last().map(|(_, memo)| memo.clone()).or(prospect.memo.clone());
                progress.has_time_left = false;
            }
            progress.has_time_left &= *from < progress.turn;
            progress.turn = progress.turn.max(*from);
            let (first, rest): (Vec<&Order>, Vec<_>) = orders
                .iter()
                .partition(|order| order.takes == Some(Takes::NoTime) && !order.then && order.subject.is_some());
            first.into_iter().chain(rest).for_each(|order| self.foretell(view, force, order, &mut progress));
        }
        Some(progress)
    }

    fn foretell(&self, view: &View, force: &Sighting, order: &Order, progress: &mut Progress) {
        let owner = self.owner(&order.verb).map(|(owner, _)| &self.in_force()[owner]);
        if owner.is_some_and(|owner| owner.foretell(view, force, order, progress)) {
            return;
        }
        progress.has_time_left = false;
        while order.takes == Some(Takes::Daylight) && progress.is_night(view.theatre) {
            progress.wait(1);
        }
        match (order.way_on(&view.theatre.map, progress.at), order.takes, &order.values[..]) {
            (Some(way), ..) => progress.advance(&mut way.into(), way.len()),
            (_, Some(Takes::Patience), &[Value::Number(turns)]) => progress.wait(turns.try_into().unwrap_or(0)),
            (_, Some(Takes::Daylight | Takes::AnyTurn), _) => progress.wait(1),
            _ => {}
        }
    }

    /// As [`View::itinerary`].
    pub(super) fn forecast(&self, view: &View, handle: Handle) -> Vec<(PlaceId, u16)> {
        // What should have been done by now, and has not been heard of, counts for this turn.
        let ahead = |turn: Turn| (turn.0.saturating_sub(view.clock.turn.0) + 1).try_into().unwrap_or(u16::MAX);
        let stops = self.progress(view, handle).map(|progress| progress.stops).unwrap_or_default();
        stops.into_iter().map(|(place, turn)| (place, ahead(turn))).collect()
    }
}
