//! What the engine calls.

use super::*;
use crate::water::{SAIL, carrying};

pub static LISTING: Listing = Listing::of::<Boats>("river.boats")
    .needs(&[provision::PLANS, provision::BATTLES])
    .verbs(&[&SAIL, &carrying::EMBARK, &carrying::EMBARK_SOME, &carrying::LAND])
    .umpire_verbs(&[&SET_RIVER])
    .cues(&[Cue::Moves, Cue::Fought, Cue::Decided, Cue::StepEnd]);

impl Mechanic for Boats {
    fn clauses(&self, theatre: &Theatre) -> Vec<Clause> {
        let Speed { rates: [down, up], measure, .. } = self.speed(theatre);
        let ruling = format!(
            "This map has real lengths, so boats do not count reaches: they make {down} km an hour downstream, and {up} upstream or across."
        );
        if measure == Measure::Links { Vec::new() } else { LISTING.clause("The rivers", ruling) }
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        let (map, speed) = (&view.theatre.map, self.speed(view.theatre));
        let cost = |link, to| {
            let link = Some(map.link(link)).filter(|link| link.is_river())?;
            // In hundreds, so that the longest river's sum is in range.
            u32::try_from(speed.cost(link.ends[usize::from(link.ends[0] == to)], to).div_ceil(100)).ok()
        };
        let turn = speed.allowance(view.date(), Pace::default()).div_ceil(100).max(1) as u32;
        for opening in view.openings(ForceKind::Boats, Takes::AnyTurn) {
            let candidate = |(path, cost): (Vec<PlaceId>, u32)| {
                Candidate::reached_by(path)
                    .noting(format!("{} at best", prose::count(cost.div_ceil(turn), "turn", "turns")))
            };
            offers.push(opening.offer(&SAIL, [Choices::one_of(map.ways(opening.at, cost).into_iter().map(candidate))]));
        }
        for opening in view.openings(ForceKind::Troops, Takes::AnyTurn).filter(|opening| map.is_landing(opening.at)) {
            let is_boats = |force: &Sighting| force.kind == ForceKind::Boats && force.side == opening.force.side;
            if !opening.is_certain || view.forces().any(|(_, force)| is_boats(force) && view.is_in_sight(force)) {
                offers.push(opening.offer(&carrying::EMBARK, []));
                offers.push(opening.offer(&carrying::EMBARK_SOME, [carrying::units_to_choose(opening.force)]));
            }
        }
        for opening in carrying::afloat(view) {
            let landings = map.ids().filter(|&place| map.is_landing(place));
            let landings = landings.map(|place| Candidate::reached_by(vec![place]));
            offers.push(opening.offer(&carrying::LAND, [Choices::one_of(landings)]));
        }
    }

    fn foretell(&self, view: &View, force: &Sighting, order: &Order, progress: &mut Progress) -> bool {
        let way = order.way_on(&view.theatre.map, progress.at).filter(|_| order.is(&SAIL));
        way.map(|way| self.speed(view.theatre).foretell(view.theatre, force, way.into(), progress)).is_some()
    }

    fn outlook(&self, _: &Rulebook, view: &View, force: Handle) -> Vec<Remark> {
        self.berths().warn_of_berths(view, force).into_iter().collect()
    }

    fn offer_umpire(&self, _: &World, _: &Theatre, offers: &mut Offers) {
        offers.add(&SET_RIVER, None, [Choices::words(LEVELS)]);
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        play.part::<River>().is_low = order.says(LOW);
        let line = say!(river_now = "The river is now {}", order.choice());
        play.tell(Event::new("river.voyage", line, Audience::Public).of_kind(Kind::Notice));
        Ok(())
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::Moves => {
                play.preoccupy(&carrying::EMBARK);
                play.preoccupy(&carrying::EMBARK_SOME);
                self.berths().land(play);
                self.sail(play);
            }
            Moment::Fought(place) => self.berths().sink(play, place),
            Moment::Decided(place) => crate::water::give_way(play, place, sailing::BATTLE, sailing::refuge),
            Moment::StepEnd => carrying::embarking(play)
                .into_iter()
                .for_each(|(force, order)| self.berths().embark(play, force, &order)),
            _ => {}
        }
    }
}
