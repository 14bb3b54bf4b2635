//! What the engine calls.

use super::gait::{Hourly, length};
use super::marching::WEARY;
use super::traffic::Column;
use super::ways::{MANNERS, MARCH};
use crate::common::lengths::want_of_a_scale;
use crate::common::paces::without_a_pace;
use crate::prelude::*;

pub static LISTING: Listing = Listing::of::<Hourly>("movement.hourly")
    .needs(&[provision::PLANS, provision::HOURS])
    .provides(&[provision::LONG_MARCHES, provision::TIMED_MARCHES])
    .verbs(&[&MARCH])
    .cues(&[
        Cue::Moves,
        Cue::March,
        Cue::Contact,
        Cue::BeforeBattle,
        Cue::Briefing,
        Cue::Fought,
        Cue::DayEnd,
        Cue::TurnEnd,
    ]);

impl Mechanic for Hourly {
    fn faults(&self, theatre: &Theatre) -> Vec<String> {
        want_of_a_scale(theatre)
    }

    fn advice(&self, setup: &Setup, world: &World) -> Vec<String> {
        without_a_pace(&setup.theatre, world, &self.paces)
    }

    fn words(&self, Theatre { map, .. }: &Theatre) -> Vec<(&'static str, String)> {
        let [retreat, deploying] =
            [self.falls_back_km, self.deploys_within_km].map(|km| map.in_words(Metres::km(km.into())));
        vec![
            ("in_an_hour", self.paces_in_words(map)),
            ("room", self.room_in_words()),
            ("retreat", retreat),
            ("deploying", deploying),
        ]
    }

    fn teach(&self, theatre: &Theatre, doctrine: &mut Doctrine) {
        let map = &theatre.map;
        let roads = map.links.iter().filter(|link| !link.is_water()).take(1_000);
        let lengths = Vec::from_iter(roads.map(|link| u64::from(length(map, link.ends[0], link.ends[1]).0)));
        let usual_link = (lengths.iter().sum::<u64>() / lengths.len().max(1) as u64).max(1);
        let days = theatre.dates.iter().filter(|date| date.ends_day).count().max(1) as u64;
        let pace = |kind| {
            let in_all =
                u64::from(self.gait(theatre, &[Unit::sample(kind)]).by_road()) * u64::from(self.hours_a_day) * days;
            (200 * in_all / usual_link / theatre.dates.len() as u64).clamp(1, 1_000_000) as u32
        };
        doctrine.add(Purpose::March, &MARCH);
        doctrine.paces = theatre.type_ids().map(pace).collect();
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        for opening in view.openings(ForceKind::Troops, Takes::Patience) {
            if offers.wants(&MARCH) {
                offers
                    .push(opening.offer(&MARCH, [self.destinations(view, &opening, offers), Choices::words(MANNERS)]));
            }
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        self.vet_march(view, order)
    }

    fn plot(&self, view: &View, order: &mut Order) {
        self.plot_march(view, order);
    }

    fn foresee<'a>(&self, rules: &Rulebook, view: &View<'a>, force: Handle, prospect: &mut Prospect<'a>) {
        self.foresee_traffic(rules, view, force, prospect);
    }

    fn foretell(&self, view: &View, force: &Sighting, order: &Order, progress: &mut Progress) -> bool {
        self.foretell_march(view, force, order, progress);
        true
    }

    fn outlook(&self, rules: &Rulebook, view: &View, force: Handle) -> Vec<Remark> {
        self.arrival(rules, view, force).into_iter().chain(self.state_of(view, view.force(force))).collect()
    }

    fn journey(&self, theatre: &Theatre, units: &[Unit], start: PlaceId, path: &[PlaceId]) -> Option<u16> {
        let (gait, steps) = (self.gait(theatre, units), [&start].into_iter().chain(path).zip(path));
        let minutes = steps.map(|(&from, &to)| gait.minutes(&theatre.map, from, to)).sum();
        Some(self.turns_for(theatre, minutes).try_into().unwrap_or(u16::MAX))
    }

    fn way_to_battle(
        &self,
        play: &Play,
        force: ForceId,
        battle: &Battle,
        field: Position,
        open: &dyn Fn(PlaceId) -> bool,
    ) -> Option<Arrival> {
        self.dash(play, force, battle, field, open)
    }

    fn give_way(&self, play: &mut Play, force: ForceId, to: PlaceId) -> bool {
        self.fall_back(play, force, to).is_some()
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::Moves => self.set_out(play),
            Moment::March(ref forces) => self.march(play, forces),
            Moment::Contact => self.report_marches(play),
            Moment::BeforeBattle(place) => play.burden_marked(place, WEARY, self.if_weary),
            Moment::Briefing => {
                for battle in
                    play.battles.clone().iter().filter(|it| it.kind.is_for_the_ground() && it.result.is_none())
                {
                    self.bring_up_the_rear(play, battle);
                }
            }
            Moment::Fought(place) => {
                if let Some((battle, result)) = play.decided(place).filter(|(it, _)| it.kind.is_for_the_ground()) {
                    self.take_the_hours(play, &battle, &result);
                }
            }
            Moment::DayEnd => play.count_down(WEARY),
            Moment::TurnEnd => self.end_turn(play),
            _ => {}
        }
    }

    fn regrouped(&self, play: &mut Play, change: &Regrouping) {
        let (Regrouping::Split { from: other, part: force } | Regrouping::Merged { into: force, other }) = *change
        else {
            return;
        };
        let Some(theirs) = play.force(other).parts.get::<Column>().cloned() else { return };
        let own = play.condition(force).parts.edit::<Column>();
        (own.ready, own.marched) = (own.ready.max(theirs.ready), own.marched.max(theirs.marched));
    }
}
