//! The staff's dealings with other sides. He cannot read a letter, so he answers each with where he stands.

use galloper_view::{Answer, Correspondence, Exchange, Order, PlaceId, Purpose, SeatId, SideId, Turn, Value};

use super::appreciation::{Appreciation, Column};
use crate::rating;

/// The turns for which a letter keeps a truce alive.
const TRUCE: u32 = 4;

impl Appreciation<'_> {
    fn is_recent(&self, turn: Option<Turn>) -> bool {
        turn.is_some_and(|turn| turn.0 + TRUCE >= self.view.clock.turn.0)
    }

    /// Why a truce with a side would not pay, in words that can be sent to it.
    fn objection(&self, side: SideId) -> Option<String> {
        let (view, theatre) = (self.view, self.view.theatre);
        let own = theatre.side(view.side()?);
        let intruder = view.forces().map(|(_, force)| force).filter(|it| it.side == side && it.posture.is_besieging());
        let besieged = intruder.filter_map(|force| force.at).find(|&at| view.holds(at));
        let lost = own.home.iter().copied().find(|&place| view.place(place).holder == Some(side));
        let places = |side| view.places_of(side).count();
        let rivals = || theatre.rivals().filter(|it| !view.is_friend(*it) && !view.knowledge.out.contains(it));
        let is_prey = |next: PlaceId| !view.is_friendly(next) && view.place(next).holder != Some(side);
        Some(match (besieged, lost) {
            (Some(place), _) => format!("There can be no truce while you besiege {}.", theatre.place_name(place)),
            (_, Some(place)) => format!("There can be no truce while you hold {}.", theatre.place_name(place)),
            _ if rivals().count() < 2 => "Only one of us can win, so I make no promises.".into(),
            _ if rivals().all(|other| other == side || places(other) < places(side))
                && places(side) > view.held_places().count() =>
            {
                "You are too strong already, and I make no promises.".into()
            }
            _ if !view.held_places().any(|place| theatre.map.neighbours(place).any(is_prey)) => {
                "You stand across every road that I have, so I make no promises.".into()
            }
            _ => return None,
        })
    }

    /// The sides that have lately written, and that it pays to leave alone.
    pub fn find_truces(&self) -> Vec<SideId> {
        let letters = self.view.knowledge.parts.read::<Correspondence>();
        let writers = letters.all().filter(|(_, exchange)| self.is_recent(exchange.heard));
        let sides = writers.map(|(seat, _)| self.view.theatre.seat(seat).side);
        sides.filter(|&side| !self.view.is_friend(side) && self.objection(side).is_none()).collect()
    }

    fn letter(&self, to: SeatId, words: String) -> Option<Order> {
        let offer = rating::offers(&self.staff.doctrine, self.view, self.book, Purpose::Write, None).pop()?;
        let to = Value::Seat(to);
        offer.choices[0].candidates().iter().any(|it| it.value == to).then(|| offer.order(vec![to, Value::Text(words)]))
    }

    fn reply(&self, (seat, exchange): (SeatId, Exchange)) -> Option<Order> {
        let side = self.view.theatre.seat(seat).side;
        let can_grant = self.staff.doctrine.verbs.iter().any(|&(purpose, _)| purpose == Purpose::Grant);
        let words = || match self.objection(side) {
            _ if self.view.is_friend(side) => "I have your letter, and will do what I can.".into(),
            Some(objection) => objection,
            None if can_grant => {
                "For now I will leave your places alone and let your armies through, if you do the same.".into()
            }
            None => "For now I will leave your places alone, if you do the same.".into(),
        };
        (exchange.answer == Answer::Owed).then(|| self.letter(seat, words()))?
    }

    /// For a column that is cut off, to whoever holds the first place on its way home.
    fn request(&self, column: &Column, letters: &Correspondence) -> Option<Order> {
        let (view, theatre) = (self.view, self.view.theatre);
        let base = theatre.side(view.side()?).base;
        let cost = |link, to| view.is_passable(link).then_some(if view.is_friendly(to) { 1 } else { 4 });
        let way =
            (view.holds(base) && !self.is_supplied(column.at)).then(|| theatre.map.way(column.at, base, cost))??;
        let place = way.into_iter().find(|&place| !view.is_friendly(place))?;
        let seat = theatre.seats_of(view.place(place).holder?).next()?;
        let words = format!(
            "I ask passage and supply for {} through {}. Answer, and you shall have the same from me while it pays.",
            column.force.name,
            theatre.place_name(place)
        );
        (!self.is_recent(letters.with(seat).wrote)).then(|| self.letter(seat, words))?
    }

    /// The next that he has to write.
    pub fn next_letter(&self) -> Option<Order> {
        let letters = self.view.knowledge.parts.read::<Correspondence>();
        let request = || self.columns.iter().filter(|_| self.view.is_head()).find_map(|it| self.request(it, &letters));
        letters.all().find_map(|exchange| self.reply(exchange)).or_else(request)
    }

    /// Lets through the armies of those with whom he has a truce.
    pub fn grant(&self) -> Option<Order> {
        let is_wanted = !self.truces.is_empty();
        let offer = is_wanted
            .then(|| rating::offers(&self.staff.doctrine, self.view, self.book, Purpose::Grant, None).pop())??;
        let terms = offer.choices[0].candidates().iter().max_by_key(|it| it.worth)?.value.clone();
        let forces = offer.choices[1].candidates().iter().map(|it| it.value.clone());
        let guests: Vec<_> = forces.filter(|it| self.truces.contains(&self.view.force(it.force()).side)).collect();
        (!guests.is_empty()).then(|| offer.order(vec![terms, Value::List(guests)]))
    }
}
