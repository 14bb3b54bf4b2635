//! What the engine calls.

use super::*;

pub static LISTING: Listing = Listing::of::<Boats>("river.boats")
    .needs(&[provision::PLANS, provision::BATTLES])
    .verbs(&[&SAIL, &carrying::EMBARK, &carrying::EMBARK_SOME, &carrying::LAND])
    .umpire_verbs(&[&SET_RIVER])
    .cues(&[Cue::Moves, Cue::Fought, Cue::Decided, Cue::StepEnd]);

impl Mechanic for Boats {
    fn offer(&self, view: &View, offers: &mut Offers) {
        for opening in view.openings(ForceKind::Boats, Takes::AnyTurn) {
            let candidate = |(path, cost): (Vec<PlaceId>, u32)| {
                Candidate::reached_by(path)
                    .noting(format!("{} at best", prose::count(cost.div_ceil(self.allowance()), "turn", "turns")))
            };
            let ways = view.theatre.map.ways(opening.at, |link, to| self.cost(view.theatre, link, to));
            offers.push(opening.offer(&SAIL, [Choices::one_of(ways.into_iter().map(candidate))]));
        }
        carrying::offer(view, offers);
    }

    /// It is the best that they can do, as they may make no headway.
    fn foretell(&self, view: &View, _: &Sighting, order: &Order, progress: &mut Progress) -> bool {
        let map = &view.theatre.map;
        let Some(mut way) = order.way_on(map, progress.at).filter(|_| order.is(&SAIL)).map(Vec::from) else {
            return false;
        };
        while !way.is_empty() {
            let cost = |(&from, &to)| {
                map.exits(from).filter(|exit| exit.0 == to).find_map(|(_, link)| self.cost(view.theatre, link, to))
            };
            let within = |left: &mut u32, cost: Option<u32>| left.checked_sub(cost?).map(|rest| *left = rest);
            let steps = [progress.at].iter().chain(&way).zip(&way).map(cost).scan(self.allowance(), within).count();
            progress.advance(&mut way, steps.max(1));
        }
        true
    }

    fn outlook(&self, _: &Rulebook, view: &View, force: Handle) -> Vec<Remark> {
        self.warn_of_berths(view, force).into_iter().collect()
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
                carrying::land(play);
                self.sail(play);
            }
            Moment::Fought(place) => self.sink(play, place),
            Moment::Decided(place) => sailing::follow_up(play, place),
            Moment::StepEnd => {
                carrying::embarking(play).into_iter().for_each(|(force, order)| self.embark(play, force, &order))
            }
            _ => {}
        }
    }
}
