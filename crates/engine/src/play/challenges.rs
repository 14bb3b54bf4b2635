//! The verbs for games that sides arrange for themselves.
//!
//! Such a game is among the world's `battles` only while the rules are at work on it, so that they have the same moments
//! for it as for any other. The rest of the time it is among the `challenges`, where it holds up nothing and nobody.

use std::sync::Arc;

use galloper_view::{BattleId, Challenge, Line, PlaceId, Role, SideId, say};

use crate::agenda::{Moment, Step};
use crate::world::{Battle, BattleKind, BattleResult, Decision, Party};
use crate::{Audience, Event, Play};

impl Play<'_> {
    /// Opens a game between the whole rosters of two sides. A friendly, with no `stake`, needs no accepting.
    pub fn open_challenge(&mut self, sides: [SideId; 2], stake: Option<PlaceId>, grace: u8, occasion: Line) {
        let mut battle = self.between_rosters(sides, stake, occasion.clone());
        let (place, made) = (battle.place, self.clock.turn);
        battle.challenge = Some(Challenge {
            id: battle.id,
            sides,
            stake,
            made,
            accepted: stake.is_none().then_some(made),
            grace,
            is_late: false,
            reported: [false; 2],
            is_awaited: false,
        });
        self.hold(Event::new("league.joined", occasion, Audience::Public).of_game(battle.record(None)));
        self.world.battles.push(battle.into());
        self.then(Moment::BeforeBattle(place));
        self.then(Step::Shelve(place));
    }

    fn between_rosters(&mut self, sides: [SideId; 2], stake: Option<PlaceId>, occasion: Line) -> Battle {
        let party = |side| Party {
            side,
            forces: self.everyone_where(|force| force.side == side),
            from: None,
            modifiers: Vec::new(),
        };
        let (place, parties) = (stake.unwrap_or(self.theatre.side(sides[0]).base), sides.map(party));
        self.new_battle(place, BattleKind::Field, occasion, parties)
    }

    /// Puts a game that a seat knows of into a supposed world.
    pub(crate) fn suppose_challenge(&mut self, game: Challenge) {
        let battle = self.between_rosters(game.sides, game.stake, say!(game_supposed = "A game is open"));
        let challenge = Some(Challenge { reported: [false; 2], ..game });
        self.world.challenges.push(Battle { id: game.id, turn: game.made, challenge, ..battle }.into());
    }

    pub fn challenge_mut(&mut self, id: BattleId) -> Option<&mut Challenge> {
        Arc::make_mut(self.world.challenges.iter_mut().find(|battle| battle.id == id)?).challenge.as_mut()
    }

    pub fn accept_challenge(&mut self, id: BattleId) {
        let turn = self.clock.turn;
        let Some(game) = self.challenge_mut(id).filter(|game| game.accepted.is_none()) else { return };
        game.accepted = Some(turn);
        let (Some(place), [by, of]) = (game.stake, game.sides) else { return };
        let line = say!(Routine: challenge_accepted = "The challenge of {} for {} is accepted by {}", by, place, of);
        self.hold(Event::new("league.answer", line, Audience::Public));
    }

    /// Closes a game that has not been played, and says why.
    pub fn drop_challenge(&mut self, id: BattleId, rule: &'static str, line: Line) {
        let Some(battle) = self.world.challenges.extract_if(.., |battle| battle.id == id).next() else { return };
        let game = battle.record(Some(&BattleResult::new(Decision::CalledOff, Vec::new())));
        self.hold(Event::new(rule, line, Audience::Public).of_game(game));
    }

    /// Puts a game among the battles, to be decided, and says where it is.
    pub(crate) fn take_up(&mut self, id: BattleId) -> Option<PlaceId> {
        let battle = self.world.challenges.extract_if(.., |battle| battle.id == id).next()?;
        Some(self.world.battles.push_mut(battle).place)
    }

    pub(crate) fn shelve(&mut self, place: PlaceId) {
        let shelved = self.world.battles.extract_if(.., |battle| battle.place == place);
        self.world.challenges.extend(shelved);
    }

    /// As [`decide`](Self::decide). A unit that is put out of action is back for the next game, so no strength is lost.
    pub(super) fn decide_game(&mut self, battle: &Battle, result: BattleResult, mut details: Vec<Line>) {
        let fallen = |loss: &crate::world::Loss| {
            say!(out_of_action = "{} of {} is put out of action", &loss.unit, self.name(loss.force))
        };
        details.extend(result.losses.iter().filter(|loss| !loss.lost.is_zero()).map(fallen));
        let first = result.winner().unwrap_or(Role::Attacker);
        let [own, other] = [first, first.other()].map(|role| battle.party(role).side);
        let line = match (result.winner(), battle.stake()) {
            (Some(_), Some(place)) => {
                say!(Decisive: game_won = "The game for {} is won by {} against {}", place, own, other)
            }
            (Some(_), None) => say!(Decisive: friendly_won = "A friendly is won by {} against {}", own, other),
            (None, Some(place)) => {
                say!(Decisive: game_drawn = "The game for {} is drawn between {} and {}", place, own, other)
            }
            (None, None) => say!(Decisive: friendly_drawn = "A friendly is drawn between {} and {}", own, other),
        };
        let rule = if result.winner().is_some() { "battle.won" } else { "battle.drawn" };
        self.hold(Event::new(rule, line, Audience::Public).with_details(details).of_game(battle.record(Some(&result))));
        let turn = self.clock.turn;
        battle.forces().for_each(|(_, force)| self.world.force_mut(force).last_fought = Some(turn));
        self.then(Moment::Fought(battle.place));
        self.close_battle(battle.place, result);
    }
}
