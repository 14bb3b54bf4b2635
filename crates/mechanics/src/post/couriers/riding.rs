//! How a rider finds his way, and the risk that he runs.

use super::{Couriers, RULE, Rider, addressee, delivery, is_by_the_hour};
use crate::prelude::*;

const RISK: &str = "post.risk";

/// A rider, as the reports call him and as his dice know him, which is never reworded.
pub struct Who {
    words: Line,
    dice: String,
}

impl Who {
    pub fn named(name: &Name) -> Self {
        Self { words: say!(own_words = "{}", name), dice: name.to_string() }
    }
}

pub enum Ride {
    OnTheWay,
    Arrived,
    Caught(Test),
    /// There is no way, or no trail.
    Lost,
}

impl Couriers {
    /// How far a rider goes in a turn: in links, or else in metres.
    pub(super) fn points(&self, theatre: &Theatre, turn: Turn) -> u32 {
        let date = theatre.dates.get(turn.index());
        let is_night = date.is_some_and(|date| date.night);
        if !is_by_the_hour(theatre) {
            return if is_night { self.points_by_night } else { self.points_by_day }.into();
        }
        let pace = if is_night { self.km_an_hour_by_night } else { self.km_an_hour };
        Metres::km(u32::from(pace) * date.and_then(|date| date.hours).map_or(0, u32::from)).0
    }

    /// What a link costs him of that, if he can take it.
    pub(super) fn cost(&self, theatre: &Theatre, id: LinkId, state: LinkState) -> Option<u32> {
        let (link, length) = (theatre.map.link(id), is_by_the_hour(theatre).then(|| theatre.map.length(id)).flatten());
        let [usual, delay] = length.map_or([1, 1], |length| [length.0, Metres::km(self.km_an_hour.into()).0]);
        (link.kind != LinkKind::Reach)
            .then(|| usual + delay * u32::from(!link.is_passable(state)) * u32::from(self.extra_for_a_river))
    }

    /// Dearer than any way round, so that a rider goes through the enemy only if he must.
    pub(super) fn detour(&self, theatre: &Theatre) -> u32 {
        if is_by_the_hour(theatre) { Metres::km(1_000).0 } else { 1_000 }
    }

    /// The places on his way, each with what it costs to get there. There is none if there is no way.
    pub(super) fn way(
        &self,
        theatre: &Theatre,
        state: impl Fn(LinkId) -> LinkState,
        avoiding: &[PlaceId],
        [start, end]: [PlaceId; 2],
    ) -> Option<Vec<(PlaceId, u32)>> {
        let (map, cost) = (&theatre.map, |link| self.cost(theatre, link, state(link)));
        let wary = |_, link, to| Some(cost(link)? + self.detour(theatre) * u32::from(avoiding.contains(&to)));
        let (mut at, mut points) = (start, 0);
        let step = |next| {
            points += map.exits(at).filter(|&(to, _)| to == next).filter_map(|(_, link)| cost(link)).min().unwrap_or(1);
            at = next;
            (next, points)
        };
        Some(map.route(start, end, 1, wary)?.into_iter().map(step).collect())
    }

    /// The next place on the way to where he is making for, or from there on `quarry`'s trail. He keeps to a way once he has
    /// chosen it.
    pub(super) fn next_place(&self, play: &Play, rider: &mut Rider, quarry: Option<&Force>) -> Option<PlaceId> {
        if rider.at == rider.making_for {
            rider.making_for = quarry?.tracks.iter().find(|&&(left, went)| left == rider.at && went != left)?.1;
        }
        rider.ahead.pop_if(|next| *next == rider.at);
        let is_on_it = play.map.exits(rider.at).any(|(next, _)| rider.ahead.last() == Some(&next));
        if !is_on_it || rider.ahead.first() != Some(&rider.making_for) {
            let way =
                self.way(play.theatre, |link| play.links[link.index()], &rider.avoiding, [rider.at, rider.making_for]);
            rider.ahead = way?.into_iter().rev().map(|(place, _)| place).collect();
        }
        rider.ahead.last().copied()
    }

    /// Rolls for a rider of `side` who is at `place`, and returns the roll if he is caught.
    pub(super) fn run_the_risk(&self, play: &mut Play, who: &Who, side: SideId, place: PlaceId) -> Option<Test> {
        let risk = match play.holder(place) {
            _ if play.enemies_at(place, side).next().is_some() => self.risk_among_enemies,
            Some(holder) if play.are_friends(holder, side) => self.risk_at_home,
            _ => self.risk_abroad,
        };
        let test =
            play.roll(&[RISK, &who.dice, play.theatre.place_name(place)], Dice::one(100)).needing(i64::from(risk) + 1);
        if !test.passed() {
            return Some(test);
        }
        if risk > 0 {
            let line = say!(gets_safely = "{} gets safely to {}", who.words.clone(), place);
            play.hold(Event::new(RISK, line.on(test), Audience::Umpire));
        }
        None
    }

    /// Takes a rider one turn's ride: to where he is making for, and from there along `quarry`'s trail.
    pub(super) fn ride(
        &self,
        play: &mut Play,
        who: &Who,
        side: SideId,
        rider: &mut Rider,
        quarry: Option<ForceId>,
        is_safe: impl Fn(&World, PlaceId) -> bool,
    ) -> (Ride, Vec<PlaceId>) {
        if is_by_the_hour(play.theatre) {
            return self.ride_by_the_hour(play, who, side, rider, quarry, is_safe);
        }
        let mut points = rider.spent + self.points(play.theatre, play.clock.turn);
        let mut passed = Vec::new();
        loop {
            let map = play.map;
            let quarry = quarry.map(|force| play.force(force));
            if quarry.map_or(rider.at == rider.making_for, |quarry| quarry.at == Some(rider.at)) {
                return (Ride::Arrived, passed);
            }
            let Some(next) = self.next_place(play, rider, quarry) else { return (Ride::Lost, passed) };
            let cost = |link: LinkId| self.cost(play.theatre, link, play.links[link.index()]);
            let price =
                map.exits(rider.at).filter(|&(to, _)| to == next).filter_map(|(_, link)| cost(link)).min().unwrap_or(1);
            if price > points {
                rider.spent = points;
                return (Ride::OnTheWay, passed);
            }
            points -= price;
            rider.at = next;
            passed.push(next);
            if !is_safe(play, next)
                && let Some(test) = self.run_the_risk(play, who, side, next)
            {
                return (Ride::Caught(test), passed);
            }
        }
    }

    pub(super) fn couriers_ride(&self, play: &mut Play) {
        for mut letter in std::mem::take(&mut play.affairs().mail.letters) {
            let (Some(mut rider), Some(quarry)) =
                (letter.parts.get::<Rider>().cloned().filter(|_| !letter.held), addressee(play, &letter))
            else {
                play.affairs().mail.letters.push(letter);
                continue;
            };
            if rider.sent == play.clock.turn && !letter.text.is_empty() {
                play.then(Moment::Posted { from: letter.from, to: letter.to, text: letter.text.clone() });
            }
            let [from, to] = [letter.from, letter.to].map(|seat| &play.theatre.seat(seat).name);
            let sent = &play.theatre.date(rider.sent).label;
            let words = say!(courier = "The courier of {} from {} to {}", sent.clone(), from, to);
            let who = Who { words, dice: format!("The courier of {sent} from {from} to {to}") };
            let (ride, _) = self.ride(play, &who, play.side_of(letter.from), &mut rider, Some(quarry), |_, _| false);
            let at = rider.at;
            letter.parts.set(Some(rider));
            match ride {
                Ride::OnTheWay => play.affairs().mail.letters.push(letter),
                Ride::Arrived => delivery::hand_over(play, letter),
                Ride::Lost => play.hold(Event::new(
                    RULE,
                    say!(loses_trail = "{} loses the trail at {}, and gives up", who.words, at),
                    Audience::Umpire,
                )),
                Ride::Caught(test) => {
                    let line = say!(caught = "{} is caught at {}", who.words, at);
                    play.hold(Event::new(RISK, line.on(test), Audience::Umpire));
                    delivery::capture(play, letter, at);
                }
            }
        }
    }
}
