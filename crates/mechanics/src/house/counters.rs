//! What the umpire's counters stand at, and who is shown them.

use std::collections::BTreeSet;

use super::tally::{Bearer, Counters, Reading, Readings};
use super::{Counter, House, Scope, SeenBy};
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
        let forces = || world.roster().filter(|(_, force)| force.at.is_some() && force.kind.rear().is_none());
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
    pub(super) fn audience(&self, play: &Play, side: Option<SideId>, force: Option<ForceId>) -> Audience {
        let force = force.filter(|_| self.on.reaches(Scope::Force));
        match (self.seen_by, force) {
            (SeenBy::Umpire, _) => Audience::Umpire,
            (SeenBy::Everyone, None) => Audience::Public,
            (SeenBy::Everyone, Some(force)) => play.witnesses(&[force]),
            (SeenBy::OwnSide, Some(force)) => play.own_witnesses(force),
            (SeenBy::OwnSide, None) => side.map_or(Audience::Umpire, |side| play.seats_of(side)),
        }
    }
}

impl House {
    /// Those that are not nothing, of all that pass `test`.
    pub(crate) fn readings(
        &self,
        world: &World,
        theatre: &Theatre,
        test: impl Fn(&Counter, &(Bearer, Option<ForceId>)) -> bool,
    ) -> Readings {
        let mut readings = Vec::new();
        for counter in &self.counters {
            for found @ (on, force) in &counter.bearers(world, theatre) {
                let (value, name) = (counter.value(world, theatre, on), on.name(world, theatre));
                if (value != 0 || (counter.on == Scope::Campaign && !counter.is_tag)) && test(counter, found) {
                    let within = force.filter(|_| counter.on == Scope::Unit).map(|force| &world.force(force).name);
                    let on = name.map(|name| within.map_or(name.clone(), |force| format!("{name} of {force}").into()));
                    readings.push(Reading {
                        name: counter.name.clone(),
                        on,
                        value: (!counter.is_tag).then_some(value),
                    });
                }
            }
        }
        Readings(readings)
    }

    /// Gives troops the counters of those that they come from. Where they join others, the greater of each stands.
    pub(super) fn hand_on_counters(&self, play: &mut Play, change: &Regrouping) {
        let (scope, bearers) = match *change {
            Regrouping::Split { from, part: to } | Regrouping::Merged { other: from, into: to } => {
                (Scope::Force, [from, to].map(Bearer::Force))
            }
            Regrouping::Divided { side, ref from, ref part } => {
                (Scope::Unit, [from, part].map(|unit| Bearer::Unit(side, unit.clone())))
            }
            Regrouping::Dispersed(_) => return,
        };
        for counter in self.counters.iter().filter(|counter| counter.on == scope) {
            let [theirs, own] = bearers.each_ref().map(|bearer| counter.value(play, play.theatre, bearer));
            let value = if let Regrouping::Merged { .. } = change { theirs.max(own) } else { theirs };
            play.part::<Counters>().set(&counter.name, &bearers[1], value);
        }
    }
}
