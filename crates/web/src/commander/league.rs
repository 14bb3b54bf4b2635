//! The screen in a league: what can be challenged for, the games that are open, and the table.

use galloper_club::{Fixture, Wants, wording};
use galloper_mechanics::challenges::{CHALLENGE, FRIENDLY};
use galloper_view::{Candidate, Challenge, Choices, Offer, OrderBook, PlaceId, Role, SideId, Topic, Value, prose};
use maud::{Markup, html};

use super::SeatPapers;
use super::opened::Opened;
use super::papers::{Height, Sheet};
use crate::parts::{OfferForms, board, forms, standings};

impl SeatPapers<'_> {
    /// Each place that he can challenge for, with each side that he can challenge for it.
    pub(super) fn stakes(&self) -> Vec<(PlaceId, SideId)> {
        let of_offer = |offer: Offer| {
            let side = offer.choices[0].candidates()[0].value.side();
            Vec::from_iter(offer.choices[1].candidates().iter().filter_map(|it| Some((it.value.place(), side?))))
        };
        let mut stakes = Vec::from_iter(self.rules.offers_with(&self.view, &CHALLENGE).into_iter().flat_map(of_offer));
        stakes.sort_unstable();
        stakes
    }

    fn side_name(&self, side: SideId) -> &str {
        &self.view.theatre.side(side).name
    }

    fn role(&self, game: &Challenge) -> Role {
        self.view.side().and_then(|side| game.role_of(side)).unwrap_or(Role::Attacker)
    }

    /// How a game stands for him, and if the next word is his, what he is to do.
    fn state_of(&self, battle: &Fixture, game: &Challenge) -> (String, Option<&'static str>) {
        let other = self.side_name(game.sides[self.role(game).other().index()]);
        match (battle.wants, game.accepted, self.role(game)) {
            (Wants::YourAnswer, ..) => (format!("A result from {other}"), Some("Confirm it")),
            (Wants::Agreement, ..) => (format!("A dispute with {other}"), Some("Settle it")),
            (Wants::TheirAnswer, ..) => (format!("Your result waits for {other}"), None),
            (_, None, Role::Defender) => (format!("A challenge from {other}"), Some("Answer it")),
            _ if matches!(battle.proposal, Some((_, true))) => (format!("A date from {other}"), Some("Answer it")),
            (_, None, Role::Attacker) => (format!("Your challenge waits for {other}"), None),
            (_, Some(_), _) => (format!("To be played against {other}"), None),
        }
    }

    /// His open games, with those first in which the next word is his.
    fn open_games(&self) -> Vec<(&Fixture, String, Option<&'static str>)> {
        let state = |battle| Some((battle, self.state_of(battle, battle.challenge.as_ref()?)));
        let games = self.affairs.battles.iter().filter_map(state);
        let mut games = Vec::from_iter(games.map(|(battle, (state, deed))| (battle, state, deed)));
        games.sort_by_key(|(.., deed)| deed.is_none());
        games
    }

    pub(super) fn games_to_answer(&self) -> usize {
        self.open_games().iter().filter(|(.., deed)| deed.is_some()).count()
    }

    fn page_of(&self, with: &OfferForms, battle: &Fixture) -> String {
        self.desk.as_ref().unwrap_or(&with.visit.path).clone() + &battle.path()
    }

    /// The heading of the line of what is wanted, and the way on from it.
    pub(super) fn wanted_in_a_league(&self, with: &OfferForms) -> (String, Markup) {
        let (view, games) = (&self.view, self.open_games());
        let way = |path: String, words: &str| html! { a.button.primary href=(path) { (words) } };
        if let Some((battle, state, Some(deed))) = games.first() {
            let stake = battle.place.map(|place| format!(" for {}", view.theatre.place_name(place)));
            return (format!("{state}{}", stake.unwrap_or_default()), way(self.page_of(with, battle), deed));
        }
        let heading = match (self.stakes().is_empty(), games.len()) {
            (false, _) => "Tap a lit place to challenge for it".into(),
            _ if !view.is_playing() => wording::wanted(view).trim_end_matches('.').into(),
            (true, 0) => "You have no game open".into(),
            (true, count) => format!("You have {} open", prose::count(count as i64, "game", "games")),
        };
        let way_on = match self.choice() {
            Some(choice) => way(Opened::Orders.link(view), &format!("Choose: {}", choice.label())),
            None if view.is_over() => way(Opened::Table.link(view), "The table"),
            None if games.is_empty() => html! {},
            None => way(Opened::Games.link(view), "Your games"),
        };
        (heading, way_on)
    }

    fn game_rows(&self, with: &OfferForms, games: &[(&Fixture, String, Option<&str>)]) -> Markup {
        html! {
            ul.rows { @for (battle, state, deed) in games { li {
                a href=(self.page_of(with, battle)) {
                    strong { (battle.place.map_or("A friendly", |place| self.view.theatre.place_name(place))) }
                    span.burden[deed.is_some()] { (state) "." }
                    @if let Some(date) = battle.date.filter(|_| battle.claims.is_empty()) { span.due { (crate::parts::fixture::when(date)) } }
                    span.hint { (battle.limit) }
                }
            } } }
        }
    }

    pub(super) fn games(&self, with: &OfferForms) -> Sheet {
        let (view, games, stakes, offers) = (&self.view, self.open_games(), self.stakes(), self.offers_for(None));
        let is_another = |offer: &Offer| offer.title.is_some() && !super::wanted::is_a_choice(offer);
        let inside = html! {
            @if games.is_empty() { p.quiet { "You have no game open." } } @else { (self.game_rows(with, &games)) }
            @if view.is_playing() {
                h3 { "Challenge" }
                @for note in view.shown().on(Topic::Battles) { p.hint { (note) } }
                ul.rows { @for same in stakes.chunk_by(|a, b| a.0 == b.0) { li { a href=(Opened::Place(same[0].0).link(view)) {
                    strong { (view.theatre.place_name(same[0].0)) }
                    span.hint { (prose::capitalised(&wording::ground(view, same[0].0))) }
                } } } }
            }
            (with.list(offers.iter().filter(|offer| offer.verb.key == FRIENDLY.key)))
            @if offers.iter().any(is_another) || !view.orders.is_empty() { p { a href=(Opened::Orders.link(view)) { "Orders under the house rules" } } }
        };
        Sheet::tall("Your games", inside)
    }

    pub(super) fn table(&self, with: &OfferForms) -> Sheet {
        let (view, home) = (&self.view, self.desk.as_ref().unwrap_or(&with.visit.path));
        let inside = html! {
            (standings::table(view, &galloper_club::standings(view, &[])))
            @if let Some(scoring) = view.knowledge.league.scoring {
                p.hint { "A win is " (prose::count(scoring.win, "point", "points")) " and a draw " (scoring.draw) ". Then places count, and then the scores." }
            }
            p { a href={ (home) "/games" } { "Everyone's games and results" } }
        };
        Sheet::tall("The table", inside)
    }

    /// A place's card: his game for it, or whom he can challenge for it, or why he cannot.
    pub(super) fn stake_card(&self, with: &OfferForms, place: PlaceId, house_orders: &[Offer]) -> Sheet {
        let (view, mut games, holder) = (&self.view, self.open_games(), self.view.place(place).holder);
        games.retain(|(battle, ..)| battle.place == Some(place));
        let offer = |side: SideId| {
            let given = [Value::Side(Some(side)), Value::Place(place)].map(Candidate::from).map(Choices::given);
            Offer::new(&CHALLENGE, None, given)
        };
        let offers = Vec::from_iter(self.stakes().into_iter().filter(|it| it.0 == place).map(|(_, side)| offer(side)));
        let is_asked_about = view.is_playing() && offers.is_empty() && games.is_empty() && !view.holds(place);
        let rival = holder.or_else(|| view.theatre.side_ids().find(|&side| Some(side) != view.side()));
        let order = |side| offer(side).order(vec![Value::Side(Some(side)), Value::Place(place)]);
        let bar = rival.filter(|_| is_asked_about).and_then(|side| self.rules.sheet_with(view, &[order(side)]).err());
        let inside = html! {
            p.hint { (prose::capitalised(&wording::ground(view, place))) "." }
            @if !games.is_empty() { (self.game_rows(with, &games)) }
            @for offer in &offers { div.action { (with.confirmation(offer)) } }
            @if let Some(bar) = bar { p.quiet { (bar) } }
            (with.list(house_orders))
            (forms::folded("beside", "What it adjoins", &html! { p { (wording::exits(view, place)) "." } }))
        };
        let heading = html! { @if let Some(side) = holder { (board::badge(view.theatre, side)) } (view.theatre.place_in_full(place)) };
        Sheet { heading, inside, height: Height::Low, way: Vec::new() }
    }
}
