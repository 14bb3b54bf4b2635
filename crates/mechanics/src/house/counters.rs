//! What the umpire's counters stand at, and who is shown them.

use std::collections::BTreeSet;

use super::language::{Counter, House, Scope, SeenBy};
use super::tally::{Bearer, Counters, OutOfSight, Reading, Readings};
use crate::prelude::*;

impl Counter {
    pub(super) fn value(&self, world: &World, theatre: &Theatre, on: &Bearer) -> i64 {
        let start = || Some(self.starts.iter().find(|(name, _)| on.name(world, theatre).as_ref() == Some(name))?.1);
        world.parts.read::<Counters>().get(&self.name, on).or_else(start).unwrap_or(self.start)
    }

    /// Such as "3", or for a tag "on".
    pub(super) fn words(&self, value: i64) -> Arg {
        if self.is_tag { [term!(off = "off"), term!(on = "on")][usize::from(value != 0)].into() } else { value.into() }
    }

    /// Such as "fatigue for I Corps".
    pub(super) fn called(&self, bearer: Option<impl Into<Arg>>) -> Line {
        bearer.map_or(say!(own_words = "{}", &self.name), |bearer| {
            say!(what_for = "{} for {}", &self.name, bearer.into())
        })
    }

    /// All that could carry it, each with the force that it is in, if it is in one.
    pub(super) fn bearers(&self, world: &World, theatre: &Theatre) -> Vec<(Bearer, Option<ForceId>)> {
        let forces = || {
            world
                .roster()
                .filter(|(_, force)| (force.at.is_some() || force.is_a_roster()) && force.kind.rear().is_none())
        };
        match self.on {
            Scope::Campaign => vec![(Bearer::Campaign, None)],
            Scope::Side => theatre.side_ids().map(|side| (Bearer::Side(side), None)).collect(),
            Scope::Place => {
                let at_the_start = self.starts.iter().filter_map(|(name, _)| theatre.find_place(name).ok());
                let places: BTreeSet<_> =
                    theatre.map.named().chain(world.parts.read::<Counters>().places()).chain(at_the_start).collect();
                places.into_iter().map(|place| (Bearer::Place(place), None)).collect()
            }
            Scope::Force => forces().map(|(id, _)| (Bearer::Force(id), Some(id))).collect(),
            Scope::Commander => world
                .officers
                .iter()
                .enumerate()
                .map(|(index, it)| (Bearer::Commander(index), world.force_of(it)))
                .collect(),
            Scope::Unit => forces()
                .flat_map(|(id, it)| {
                    it.units.iter().map(move |unit| (Bearer::Unit(it.side, unit.name.clone()), Some(id)))
                })
                .collect(),
        }
    }

    /// What a reading calls one of those.
    fn bearer_name(&self, world: &World, theatre: &Theatre, (on, force): &(Bearer, Option<ForceId>)) -> Option<Name> {
        let within = force.filter(|_| self.on == Scope::Unit).map(|force| &world.force(force).name);
        on.name(world, theatre).map(|name| within.map_or(name.clone(), |force| format!("{name} of {force}").into()))
    }

    /// Whether a seat can see it just now. One on troops is seen only along with them.
    pub(super) fn is_shown(
        &self,
        world: &World,
        setup @ Setup { theatre, rules }: &Setup,
        seat: SeatId,
        (on, force): &(Bearer, Option<ForceId>),
    ) -> bool {
        let (view, side, is_open) =
            (world.view(setup, seat), theatre.seat(seat).side, self.seen_by == SeenBy::Everyone);
        let is_before_him = |seen: &&Sighting| {
            seen.source == Source::OwnEyes && seen.seen == world.now() && (is_open || seen.side == side)
        };
        let seen = force.and_then(|force| world.desk(seat).picture.sighting(force)).filter(is_before_him);
        match on {
            _ if world.verdict.is_some() => true,
            _ if self.seen_by == SeenBy::Umpire => false,
            Bearer::Campaign => is_open,
            Bearer::Side(own) => is_open || *own == side,
            Bearer::Place(place) => {
                is_open || (view.holds(*place) && (!rules.is_blind() || view.place(*place).seen == world.now()))
            }
            Bearer::Force(_) => seen.is_some(),
            Bearer::Commander(_) => seen.is_some_and(|seen| !seen.officers.is_empty()),
            Bearer::Unit(..) => seen.is_some_and(|seen| !seen.units.is_empty()),
        }
    }

    /// Who is told when it changes.
    pub(super) fn audience(&self, play: &Play, on: &Bearer, force: Option<ForceId>) -> Audience {
        let force = force.filter(|_| self.on.reaches(Scope::Force));
        match (self.seen_by, force, on) {
            (SeenBy::Everyone, None, _) => Audience::Public,
            (SeenBy::Everyone, Some(force), _) => play.witnesses(&[force]),
            (SeenBy::OwnSide, Some(force), _) => play.own_witnesses(force),
            (SeenBy::OwnSide, _, &Bearer::Side(side)) => play.seats_of(side),
            (SeenBy::OwnSide, _, &Bearer::Place(place)) => {
                play.holder(place).map_or(Audience::Umpire, |side| play.onlookers(side, place))
            }
            _ => Audience::Umpire,
        }
    }
}

impl House {
    /// Those that are something, or were at the start, of all that pass `test`.
    pub(crate) fn readings(
        &self,
        world: &World,
        theatre: &Theatre,
        test: impl Fn(&Counter, &(Bearer, Option<ForceId>)) -> bool,
    ) -> Readings {
        let mut readings = Vec::new();
        for counter in &self.counters {
            for found @ (on, _) in &counter.bearers(world, theatre) {
                let value = counter.value(world, theatre, on);
                if (value != 0 || counter.start != 0 || (counter.on == Scope::Campaign && !counter.is_tag))
                    && test(counter, found)
                {
                    readings.push(Reading {
                        name: counter.name.clone(),
                        on: counter.bearer_name(world, theatre, found),
                        value: (!counter.is_tag || value == 0).then_some(value),
                    });
                }
            }
        }
        Readings(readings)
    }

    /// Sets those that a seat has read. The rest stay as they start.
    pub(super) fn suppose_counters(&self, play: &mut Play, view: &View) {
        let readings = view.knowledge.parts.read::<Readings>();
        for counter in &self.counters {
            for found in counter.bearers(play, play.theatre) {
                let on = counter.bearer_name(play, play.theatre, &found);
                if let Some(read) = readings.0.iter().find(|it| it.name == counter.name && it.on == on) {
                    play.part::<Counters>().set(&counter.name, &found.0, read.value.unwrap_or(1));
                }
            }
        }
    }

    /// Gives each seat, and the public, what it can see.
    pub(super) fn show_counters(&self, play: &mut Play) {
        let has_own = self.counters.iter().any(|it| (it.on, it.seen_by) == (Scope::Place, SeenBy::OwnSide));
        for seat in play.theatre.seat_ids() {
            let readings =
                self.readings(play, play.theatre, |counter, on| counter.is_shown(play, play.setup, seat, on));
            let view = play.view(seat);
            let unseen = view.held_places().filter(|&place| view.place(place).seen != play.now());
            let unseen = (has_own && play.rules.is_blind()).then(|| OutOfSight(unseen.collect()));
            play.knowledge_mut(seat).parts.set(Some(readings));
            play.knowledge_mut(seat).parts.set(unseen);
        }
        let is_open = play.rules.provides(provision::OPEN_SIGHT);
        let is_public = |counter: &Counter, (_, force): &(Bearer, Option<ForceId>)| {
            let is_in_sight = is_open || (force.is_none() && counter.on != Scope::Commander);
            play.verdict.is_some() || (counter.seen_by == SeenBy::Everyone && is_in_sight)
        };
        let readings = self.readings(play, play.theatre, is_public);
        play.affairs().public.knowledge.parts.set(Some(readings));
    }

    /// Troops have the counters of those that they come from, and where they join others the greater of each stands.
    /// A stock is shared out by strength, and added up.
    pub(super) fn hand_on_counters(&self, play: &mut Play, change: &Regrouping) {
        let (scope, bearers, strengths) = match *change {
            Regrouping::Split { from, part: to } | Regrouping::Merged { other: from, into: to } => {
                (Scope::Force, [from, to].map(Bearer::Force), [from, to].map(|force| play.force(force).strength()))
            }
            Regrouping::Divided { side, ref from, ref part } => {
                let units =
                    || play.roster().filter(|(_, force)| force.side == side).flat_map(|(_, force)| &force.units);
                let strength = |name: &Name| units().filter(|unit| unit.name == *name).map(|unit| unit.strength).sum();
                (Scope::Unit, [from, part].map(|unit| Bearer::Unit(side, unit.clone())), [from, part].map(strength))
            }
            Regrouping::Renamed { side, ref from, ref to } => {
                for counter in self.counters.iter().filter(|counter| counter.on == Scope::Unit) {
                    let old = Bearer::Unit(side, from.clone());
                    let (value, counters) = (counter.value(play, play.theatre, &old), play.part::<Counters>());
                    counters.set(&counter.name, &old, counter.start);
                    to.iter().for_each(|to| counters.set(&counter.name, &Bearer::Unit(side, to.clone()), value));
                }
                return;
            }
            Regrouping::Dispersed(_) => return,
        };
        for counter in self.counters.iter().filter(|counter| counter.on == scope) {
            let [theirs, own] = bearers.each_ref().map(|bearer| counter.value(play, play.theatre, bearer));
            let share = Strength(theirs).scaled(strengths[1].0, (strengths[0] + strengths[1]).0).0;
            let values = match (matches!(change, Regrouping::Merged { .. }), counter.is_stock) {
                (true, true) => [0, theirs + own],
                (true, false) => [theirs, theirs.max(own)],
                (false, true) => [theirs - share, share],
                (false, false) => [theirs, theirs],
            };
            for (bearer, value) in bearers.iter().zip(values) {
                let value = value.clamp(*counter.range.start(), *counter.range.end());
                play.part::<Counters>().set(&counter.name, bearer, value);
            }
        }
    }

    /// A commander sees at once what has become of the counters of troops that he has regrouped. Nobody else does yet.
    pub(super) fn show_regrouped(&self, play: &mut Play, change: &Regrouping) {
        let (Regrouping::Split { from: a, part: b } | Regrouping::Merged { into: a, other: b }) = *change else {
            return;
        };
        let own = play.force(a).seat;
        let seat = play.commander_of(own).unwrap_or(own);
        if play.view(seat).stage().is_none() || !play.is_between_turns() || !play.witnesses(&[a]).includes(seat) {
            return;
        }
        let is_left = |force| force == a || (force == b && matches!(change, Regrouping::Split { .. }));
        let fresh = self.readings(play, play.theatre, |counter, (_, force)| {
            counter.seen_by != SeenBy::Umpire && counter.on != Scope::Commander && force.is_some_and(is_left)
        });
        let names = [a, b].map(|force| play.name(force));
        let position = |reading: &Reading| self.counters.iter().position(|counter| counter.name == reading.name);
        let is_stale = |reading: &Reading| match (position(reading).map(|index| self.counters[index].on), &reading.on) {
            (Some(Scope::Force), Some(on)) => names.contains(on),
            (Some(Scope::Unit), Some(on)) => names.iter().any(|name| on.ends_with(&format!(" of {name}"))),
            _ => false,
        };
        let readings = &mut play.knowledge_mut(seat).parts.edit::<Readings>().0;
        readings.retain(|reading| !is_stale(reading));
        readings.extend(fresh.0);
        readings.sort_by_key(position);
    }
}
