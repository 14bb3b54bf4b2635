//! Whom a side can challenge for what, and how it can answer.

use super::{ACCEPT, CALL_OFF, CHALLENGE, Challenges, FRIENDLY, MADE, TAKE_BACK, YIELD};
use crate::prelude::*;

/// The other sides that have anything to play with.
fn opponents<'a>(view: &'a View) -> impl Iterator<Item = SideId> + 'a {
    let has_a_roster = |side| view.forces().any(|(_, force)| force.side == side);
    let can_play = view.side().is_some_and(has_a_roster);
    let is_in = move |&side: &SideId| Some(side) != view.side() && !view.knowledge.out.contains(&side);
    view.theatre.side_ids().filter(is_in).filter(move |&side| can_play && has_a_roster(side))
}

fn is_a_base(view: &View, place: PlaceId) -> bool {
    view.place(place).holder.is_some_and(|holder| view.theatre.side(holder).base == place)
}

fn friendly_with<'a>(view: &'a View, other: SideId) -> Option<&'a Challenge> {
    view.knowledge.league.games_of(view.side()?).find(|game| game.stake.is_none() && game.sides.contains(&other))
}

fn vet_answer(view: &View, side: SideId, order: &Order) -> Result<(), Refusal> {
    let (name, game) = (view.theatre.place_name(order.place()), view.knowledge.league.game_for(order.place()));
    match game.and_then(|game| Some((game, game.role_of(side)?))) {
        None => refuse!("You have no game open for {name}."),
        Some((game, Role::Attacker)) if order.is(&TAKE_BACK) && game.accepted.is_some() => {
            refuse!("The challenge for {name} has been accepted, and so cannot be taken back.")
        }
        Some((game, Role::Defender)) if order.is(&ACCEPT) && game.accepted.is_some() => {
            refuse!("You have accepted the challenge for {name} already.")
        }
        _ => Ok(()),
    }
}

/// The orders that a seat can give about one of its games.
pub fn answers(view: &View, book: &dyn OrderBook, game: &Challenge) -> Vec<Order> {
    let other = game.sides.into_iter().find(|&side| Some(side) != view.side());
    let named = game.stake.map_or(Value::Side(other), Value::Place);
    let offers = book.offers_of(view, &|verb| [ACCEPT, YIELD, TAKE_BACK, CALL_OFF].contains(verb));
    let is_for_it = |offer: &&Offer| offer.choices[0].candidates().iter().any(|it| it.value == named);
    offers.iter().filter(is_for_it).map(|offer| offer.order(vec![named.clone()])).collect()
}

impl Challenges {
    pub(super) fn left(&self, view: &View) -> i64 {
        (i64::from(self.most) - view.knowledge.books.marks.get(MADE)).max(0)
    }

    /// Says whether a place is within the side's reach.
    fn reach<'a>(&self, view: &'a View, side: SideId) -> impl Fn(PlaceId) -> bool + 'a {
        let (map, is_own) = (&view.theatre.map, move |place| view.place(place).holder == Some(side));
        let has_the_boon = || map.named().any(|place| map.place(place).boon.reaches_anywhere && is_own(place));
        let is_unbounded = self.anywhere || (view.rules.brings(provision::BOONS.0) && has_the_boon());
        move |place| is_unbounded || map.neighbours(place).any(is_own)
    }

    /// The places that it could challenge somebody for.
    fn stakes(&self, view: &View, side: SideId) -> Vec<PlaceId> {
        let reaches = self.reach(view, side);
        let is_open = |place| !is_a_base(view, place) && view.knowledge.league.game_for(place).is_none();
        view.theatre.map.ids().filter(|&place| !view.holds(place) && reaches(place) && is_open(place)).collect()
    }

    fn offer_challenges(&self, view: &View, side: SideId, offers: &mut Offers) {
        let stakes = self.stakes(view, side);
        for other in opponents(view).filter(|&other| !view.is_friend(other)) {
            let reaches = self.reach(view, other);
            let is_his = |&&place: &&PlaceId| view.place(place).holder.map_or_else(|| reaches(place), |it| it == other);
            // The computer would rather take a place from somebody, and spreads its games about.
            let rated = |&place: &PlaceId| {
                let Place { boon, .. } = view.theatre.map.place(place);
                let worth = 2 * i32::from(view.place(place).holder.is_some()) + i32::from(*boon != Boon::default());
                let whim = BattleId::of(view.clock.turn, place, [side, other], 0).0 % 4;
                Candidate::rated(Value::Place(place), 1 + worth + whim as i32)
            };
            let places = Choices::one_of(stakes.iter().filter(is_his).map(rated));
            let is_met = view.knowledge.league.games_of(side).any(|game| game.sides.contains(&other));
            let offer = Offer::new(&CHALLENGE, None, [Choices::given(Value::Side(Some(other))), places]);
            offers.push(offer.rated(if is_met { 0 } else { 5 }));
        }
    }

    pub(super) fn offer_games(&self, view: &View, offers: &mut Offers) {
        let Some(side) = view.side().filter(|_| view.is_playing() && view.is_writing_orders()) else { return };
        if offers.wants(&CHALLENGE) && self.left(view) > 0 {
            self.offer_challenges(view, side, offers);
        }
        let stakes = |role, test: fn(&Challenge) -> bool| {
            let own = view.knowledge.league.games_of(side).filter(|game| game.role_of(side) == Some(role));
            [Choices::one_of(own.filter(|game| test(game)).filter_map(|game| game.stake).map(Value::Place))]
        };
        offers.push(Offer::new(&ACCEPT, None, stakes(Role::Defender, |game| game.accepted.is_none())).rated(100));
        offers.add(&YIELD, None, stakes(Role::Defender, |game| !game.is_binding()));
        offers.add(&TAKE_BACK, None, stakes(Role::Attacker, |game| game.accepted.is_none()));
        let sides = |test: fn(Option<&Challenge>) -> bool| {
            let those = opponents(view).filter(|&other| test(friendly_with(view, other)));
            [Choices::one_of(those.map(|other| Value::Side(Some(other))))]
        };
        offers.make(&FRIENDLY, None, || sides(|game| game.is_none()));
        offers.make(&CALL_OFF, None, || sides(|game| game.is_some_and(|game| !game.is_binding())));
    }

    pub(super) fn vet_game(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        let (Some(side), theatre) = (view.side().filter(|_| view.is_playing()), view.theatre) else { return Ok(()) };
        if [ACCEPT, YIELD, TAKE_BACK].iter().any(|verb| order.is(verb)) {
            return vet_answer(view, side, order);
        } else if !order.is(&CHALLENGE) && !order.is(&FRIENDLY) {
            return Ok(());
        }
        let Some(other) = order.side().filter(|&other| other != side) else { refuse!("Name another side to play.") };
        let their = &theatre.side(other).name;
        if view.knowledge.out.contains(&other) {
            refuse!("The side {their} is out of the campaign; choose another.");
        }
        if order.is(&FRIENDLY) {
            let Some(game) = friendly_with(view, other) else { return Ok(()) };
            refuse!("You have a friendly open against {their} already, the game {}; enter its result first.", game.id);
        }
        let (place, name) = (order.place(), theatre.place_name(order.place()));
        match view.place(place).holder {
            Some(holder) if holder == side => refuse!("{name} is yours already."),
            _ if is_a_base(view, place) => refuse!("{name} is a base, and a base is never at stake."),
            _ if view.knowledge.league.game_for(place).is_some() => {
                refuse!("{name} is at stake already, and a place is at stake in one game at a time.")
            }
            _ if self.left(view) == 0 => {
                let most = prose::count(self.most, "challenge", "challenges");
                refuse!(
                    "A side makes at most {most} in a round, and you have none left. You can still play friendlies."
                )
            }
            _ if !self.reach(view, side)(place) => {
                refuse!("{name} is out of your reach: it adjoins no place of yours.")
            }
            Some(holder) if holder != other => {
                refuse!("{name} is held by {}; challenge them for it.", theatre.side(holder).name)
            }
            None if !self.reach(view, other)(place) => {
                let rivals = opponents(view).filter(|&it| self.reach(view, it)(place));
                match prose::some(rivals.map(|it| &theatre.side(it).name)) {
                    none if none.is_empty() => {
                        refuse!("{name} is free, but no other side reaches it, so there is nobody to play for it.")
                    }
                    rivals => refuse!("{name} is free, but out of the reach of {their}; challenge {rivals} for it."),
                }
            }
            _ => Ok(()),
        }
    }
}
