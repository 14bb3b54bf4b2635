//! When a force will arrive, with the columns that its commander can see on the roads ahead of it.

use std::rc::Rc;

use super::clock::{Span, o_clock};
use super::gait::Hourly;
use super::traffic::{Column, Marcher, Traffic};
use super::ways::{FORCED, MARCH};
use crate::common::sky::Sky;
use crate::prelude::*;

/// How the roads stand so far in a forecast. The force that it is for comes last, once it has marched.
#[derive(Clone, Default)]
struct Roads {
    traffic: Traffic,
    others: usize,
    knows_only_places: bool,
}

fn roads(memo: &Option<Rc<dyn std::any::Any>>) -> Option<&Roads> {
    memo.as_ref()?.downcast_ref()
}

impl Hourly {
    fn sighted(&self, view: &View, force: &Sighting) -> Option<Marcher> {
        let gait = self.gait_of(view.theatre, force.kind, &force.units);
        Some(Marcher {
            pace: force.pace,
            ..Marcher::new(force.name.clone(), gait, force.at?, force.part_way, &force.parts)
        })
    }

    /// Puts the friends who are in sight on the roads, with the marches at the head of their plans.
    pub fn foresee_traffic(&self, rules: &Rulebook, view: &View, own: Handle, prospect: &mut Prospect) {
        let errands = [&prospect.known, &prospect.given].into_iter().chain(&prospect.sent);
        if !errands.flat_map(|errand| &errand.orders).any(|order| order.is(&MARCH)) {
            return;
        }
        let (side, today) = (view.force(own).side, Span::of(view.theatre, view.clock.turn));
        let is_friend =
            |force: &Sighting| view.knowledge.coalitions.are_friends(force.side, side) && force.with.is_none();
        let marcher = |(handle, force): (Handle, &Sighting)| {
            let mut marcher = self.sighted(view, force)?;
            marcher.column.ready = marcher.column.ready.max(today.start);
            let hears_at_once = !rules.provides(provision::SLOW_WORD) || view.is_at_hand(force);
            let plan =
                if hears_at_once { Vec::from_iter(view.plan(handle)) } else { Vec::from_iter(force.plan.iter()) };
            let is_free =
                !view.is_held(force) && !force.marks.has(Force::ENGAGED) && force.posture != Posture::Besieged;
            let mut start = force.position()?;
            for order in plan.into_iter().take_while(|order| is_free && order.is(&MARCH)) {
                let way = self
                    .guided(view, marcher.gait, start, |guide| guide.as_ordered(order).or_else(|| guide.way(order)));
                marcher.set_out(&way.unwrap_or_default(), order.says(FORCED));
                start = order.place().into();
            }
            (!marcher.way.is_empty() || !marcher.column.holds.is_empty()).then_some(marcher)
        };
        let others =
            view.forces().filter(|&(handle, force)| handle != own && is_friend(force) && view.is_in_sight(force));
        let marchers = Vec::from_iter(others.filter_map(marcher));
        let knows_only_places = !rules.provides(provision::ROAD_MEETINGS);
        prospect.memo =
            Some(Rc::new(Roads { others: marchers.len(), knows_only_places, traffic: Traffic { now: 0, marchers } }));
    }

    pub fn foretell_march(&self, view: &View, force: &Sighting, order: &Order, progress: &mut Progress) {
        let (map, today) = (&view.theatre.map, Span::of(view.theatre, view.clock.turn));
        let Roads { mut traffic, others: own, knows_only_places } = roads(&progress.memo).cloned().unwrap_or_default();
        let Some(mut marcher) = traffic.marchers.drain(own..).next().or_else(|| self.sighted(view, force)) else {
            return;
        };
        if marcher.at != progress.at {
            (marcher.at, marcher.out) = (progress.at, None);
        }
        let start = if knows_only_places || map.grid.is_some() { marcher.at.into() } else { marcher.position() };
        let way = self.guided(view, marcher.gait, start, |guide| guide.way(order));
        let Some(mut way) = way.filter(|way| !way.is_empty()) else { return };
        progress.use_time_left();
        marcher.way.clear();
        marcher.set_out(&way, order.says(FORCED));
        marcher.column.ready = marcher.column.ready.max(Span::of(view.theatre, progress.turn).start);
        traffic.marchers.push(marcher);
        for span in Span::from(view.theatre, progress.turn.min(today.turn)) {
            // The weather holds for the day, and any other change of pace for the turn.
            let usual =
                if span.day == today.day { Pace(Sky::of(&view.knowledge.parts).pace.into()) } else { Pace::default() };
            if span.turn > today.turn && span.end > traffic.now {
                traffic.marchers.iter_mut().for_each(|it| it.pace = usual);
            }
            traffic.marchers[own].pace = Some(progress.pace()).filter(|pace| !pace.is_usual()).unwrap_or(usual);
            let entered = traffic.run_for(own, self, map, span, &|link| view.is_passable(link));
            if span.turn >= progress.turn {
                progress.memo = Some(Rc::new(Roads { traffic: traffic.clone(), others: own, knows_only_places }));
                progress.advance(&mut way, entered);
            }
            if traffic.marchers[own].way.is_empty() {
                return progress.keep_time_left();
            }
        }
    }

    /// When its head and its rear will be at the end of its marches.
    pub fn arrival(&self, rules: &Rulebook, view: &View, force: Handle) -> Option<Remark> {
        let (theatre, progress) = (view.theatre, rules.progress(view, force)?);
        let roads = roads(&progress.memo)?;
        let marcher = roads.traffic.marchers.get(roads.others)?;
        if !marcher.way.is_empty() {
            return Some(Remark::warning("The campaign will be over before it gets there.".into()));
        }
        let (&(end, turn), way) = progress.stops().split_last().filter(|((end, _), _)| *end == marcher.at)?;
        let named = way.iter().map(|&(place, _)| theatre.map.place(place)).filter(|place| place.site != Site::Square);
        let by = Some(prose::and(named.map(|place| &place.name))).filter(|by| !by.is_empty());
        let [head, rear] = [marcher.column.halted, marcher.column.closes_up].map(|it| o_clock(it).words(theatre));
        Some(Remark::plain(format!(
            "It reaches {} at {head} (the turn of {}){}. Its rear is up by {rear}.",
            theatre.place_name(end),
            theatre.date(turn).label,
            by.map_or(String::new(), |by| format!(", by way of {by}")),
        )))
    }

    /// How long its column is, and what is left of its day.
    pub fn state_of(&self, view: &View, force: &Sighting) -> Option<Remark> {
        let (theatre, today) = (view.theatre, Span::of(view.theatre, view.clock.turn));
        let (column, gait) = (force.parts.read::<Column>(), self.gait(theatre, &force.units));
        let length =
            Some(self.column_length(gait)).filter(|length| length.0 >= 100 && force.kind == ForceKind::Troops)?;
        let mut words = format!("On the march its column is {} long.", theatre.map.in_words(length));
        if view.is_in_sight(force) {
            let hours = (column.minutes_on(today.day) + 30) / 60;
            let later = |minute| (minute > today.start).then(|| o_clock(minute).words(theatre));
            words.extend(
                (hours > 0).then(|| format!(" It has marched {} today.", prose::count(hours, "hour", "hours"))),
            );
            words.extend(later(column.closes_up).map(|time| format!(" It is strung out until {time}.")));
            words.extend(later(column.ready).map(|time| format!(" It cannot move off before {time}.")));
        }
        Some(Remark::plain(words))
    }

    /// For troops who set out at dawn with the road to themselves.
    pub fn turns_for(&self, theatre: &Theatre, mut minutes: u32) -> u32 {
        let dawn = theatre.dates.iter().position(|date| date.ends_day).map_or(0, |night| night + 1);
        let days = theatre.dates.get(dawn..).filter(|days| !days.is_empty()).unwrap_or(&theatre.dates);
        let day = days.split_inclusive(|date| date.ends_day).next().unwrap_or_default();
        let light = |date: &Date| date.hours.filter(|_| !date.night).map_or(0, |hours| u32::from(hours) * 60);
        let a_day = day.iter().map(light).sum::<u32>().min(u32::from(self.hours_a_day) * 60).max(1);
        let whole_days = minutes.saturating_sub(1) / a_day;
        minutes -= whole_days * a_day;
        let begun = day.iter().scan(0, |spent, date| Some(std::mem::replace(spent, *spent + light(date))));
        whole_days * day.len() as u32 + begun.take_while(|&spent| spent < minutes).count() as u32
    }
}
