//! The battles that wait for a table: who is in each, and how it stands for him.

use galloper_engine::world::Battle;
use galloper_view::{BattleId, Challenge, PlaceId, Refusal, Role, SeatId, prose, refuse};
use jiff::Timestamp;

use super::Campaign;
use crate::computer::is_neutral;
use crate::error::Result;
use crate::store::clocks::WaitingBattle;
use crate::wording;

/// A waiting battle as the umpire, or one of its players, is shown it.
#[derive(Clone, Debug, Hash)]
pub struct Fixture {
    pub id: BattleId,
    /// A friendly has none.
    pub place: Option<PlaceId>,
    /// Such as "the battle of Gura".
    pub title: String,
    /// How it stands, if the sides have arranged it for themselves.
    pub challenge: Option<Challenge>,
    pub wants: Wants,
    pub claims: Vec<ShownClaim>,
    /// A sentence on what the clock will do with it, and when.
    pub limit: String,
    pub date: Option<Timestamp>,
    /// Another date, and whether it is the reader's to agree to.
    pub proposal: Option<(Timestamp, bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wants {
    /// The players have only to fight it.
    TheUmpiresResult,
    AResult,
    YourAnswer,
    TheirAnswer,
    /// It is disputed.
    Agreement,
}

#[derive(Clone, Debug, Hash)]
pub struct ShownClaim {
    pub by: SeatId,
    /// It is from the reader's own side.
    pub is_own: bool,
    /// A sentence for each part.
    pub words: Vec<String>,
}

impl Fixture {
    pub fn is_to_report(&self) -> bool {
        self.wants != Wants::TheUmpiresResult
    }

    /// Its title, to begin a sentence.
    pub fn heading(&self) -> String {
        prose::capitalised(&self.title)
    }

    /// Where its page is, under a seat's or the umpire's.
    pub fn path(&self) -> String {
        format!("/battles/{}", self.place.map_or(self.id.to_string(), |place| place.0.to_string()))
    }

    /// Stands for its claims, so that nobody answers others than those that he has read.
    pub fn seen(&self) -> String {
        crate::digest(&self.claims.iter().flat_map(|claim| &claim.words).cloned().collect::<String>())
    }
}

impl Campaign<'_> {
    pub(super) fn waiting_battles(&self) -> impl Iterator<Item = &Battle> {
        self.game.world().all_battles().map(|battle| &**battle).filter(|battle| battle.result.is_none())
    }

    pub(super) fn waiting(&self, id: BattleId) -> Option<&WaitingBattle> {
        self.timing.battles.iter().find(|waiting| waiting.id == id)
    }

    pub(super) fn waiting_mut(&mut self, id: BattleId) -> &mut WaitingBattle {
        let battles = &mut self.timing.battles;
        match battles.iter().position(|waiting| waiting.id == id) {
            Some(index) => &mut battles[index],
            None => battles.push_mut(WaitingBattle::new(id, self.rows.now)),
        }
    }

    /// The side of a waiting battle on which a seat has a force, of its own or of a subordinate without a player.
    pub fn role_in(&self, seat: SeatId, id: BattleId) -> Option<Role> {
        let world = self.game.world();

        let battle = world.battle_by_id(id)?;
        if let Some(game) = battle.challenge {
            return game.role_of(self.game.theatre().seat(seat).side);
        }
        let commands = |own: SeatId| own == seat || world.answers_to(own, seat);
        battle.forces().find(|&(_, force)| commands(world.force(force).seat)).map(|(role, _)| role)
    }

    fn players_report(&self) -> bool {
        self.arrangements.players_report || self.arrangements.host_plays
    }

    /// Whether a seat is in a battle, and has been told so.
    fn is_called_to(&self, seat: SeatId, battle: &Battle) -> bool {
        let is_briefed = || self.game.view(seat).knowledge.battles.iter().any(|brief| brief.id == battle.id);
        let is_public = self.game.rules().is_open() && self.game.is_between_turns();
        self.role_in(seat, battle.id).is_some() && (self.players_report() || is_public || is_briefed())
    }

    /// The seats in a battle that have a player who knows of it, even one for whom the computer is standing in.
    pub(super) fn players_in(&self, id: BattleId) -> Vec<SeatId> {
        let is_in = |seat| self.waiting_battles().any(|battle| battle.id == id && self.is_called_to(seat, battle));
        self.correspondents().filter(|&seat| !is_neutral(&self.game, seat) && is_in(seat)).collect()
    }

    /// The players whose word a result or a date from `seat` needs. Any one of them will do.
    pub fn opponents(&self, seat: SeatId, battle: &Fixture) -> Vec<SeatId> {
        let mut players = self.players_in(battle.id);
        players.retain(|&other| self.role_in(other, battle.id) != self.role_in(seat, battle.id));
        players
    }

    /// Whether nobody is likely to come to the table against a seat.
    pub fn fights_alone(&self, seat: SeatId, battle: &Fixture) -> bool {
        self.opponents(seat, battle).into_iter().all(|other| self.is_computers(other))
    }

    /// A seat's waiting battles, or with none all of them.
    pub fn fixtures(&self, seat: Option<SeatId>) -> Vec<Fixture> {
        let own = self.waiting_battles().filter(|battle| seat.is_none_or(|seat| self.is_called_to(seat, battle)));
        own.map(|battle| self.fixture_of(seat, battle)).collect()
    }

    fn fixture_of(&self, seat: Option<SeatId>, battle: &Battle) -> Fixture {
        let waiting = self.waiting(battle.id).cloned().unwrap_or(WaitingBattle::new(battle.id, self.rows.now));
        let is_own = |by| seat.is_some_and(|seat| self.role_in(seat, battle.id) == self.role_in(by, battle.id));
        let claims = waiting.claims.iter().map(|claim| ShownClaim {
            by: claim.by,
            is_own: is_own(claim.by),
            words: wording::claim(&self.game, battle, claim),
        });
        let claims: Vec<_> = claims.collect();
        let wants = match &claims[..] {
            _ if seat.is_some() && !self.players_report() => Wants::TheUmpiresResult,
            [] => Wants::AResult,
            [only] if only.is_own || seat.is_none() => Wants::TheirAnswer,
            [_] => Wants::YourAnswer,
            _ => Wants::Agreement,
        };
        Fixture {
            id: battle.id,
            place: battle.stake(),
            title: battle.record(None).title(self.game.theatre()),
            challenge: battle.challenge,
            wants,
            claims,
            limit: battle
                .challenge
                .map_or_else(|| self.limit_in_words(&waiting, seat), |game| self.lapse_in_words(&game)),
            date: waiting.date,
            proposal: waiting.proposal.map(|(by, date)| (date, seat.is_some() && !is_own(by))),
        }
    }

    /// One of the [`fixtures`](Self::fixtures). The refusal is the same whether it is settled or somebody else's.
    pub fn fixture(&self, seat: Option<SeatId>, id: BattleId) -> Result<Fixture, Refusal> {
        let gone = "That battle is not waiting for you: it may have been settled already. Nothing was changed.";
        self.fixtures(seat).into_iter().find(|it| it.id == id).ok_or_else(|| Refusal(gone.into()))
    }

    /// The fixture that is named by its place or its id, or with no name the only one.
    pub fn find_fixture(&self, seat: Option<SeatId>, name: Option<&str>) -> Result<Fixture, Refusal> {
        let (theatre, mut all) = (self.game.theatre(), self.fixtures(seat));
        let name_of =
            |it: &Fixture| it.place.map_or(format!("{} ({})", it.id, it.title), |at| theatre.place_name(at).into());
        let places = |all: &[Fixture]| prose::some(all.iter().map(name_of));
        let whose = if seat.is_some() { " from that commander" } else { "" };
        let Some(name) = name.map(str::trim).filter(|_| !all.is_empty()) else {
            return match all.len() {
                0 => refuse!("No battle is waiting for a result{whose}."),
                1 => Ok(all.remove(0)),
                _ => refuse!("Several battles are waiting; say whether you mean the one at {}.", places(&all)),
            };
        };
        if let Some(index) = all.iter().position(|it| it.id.to_string().eq_ignore_ascii_case(name)) {
            return Ok(all.remove(index));
        }
        let place = theatre.find_place(name);
        match (all.iter().position(|it| place.as_ref().is_ok_and(|&place| Some(place) == it.place)), place) {
            (Some(index), _) => Ok(all.remove(index)),
            (None, Ok(place)) => {
                refuse!("No battle is waiting at {}; there is one at {}.", theatre.place_name(place), places(&all))
            }
            (None, Err(_)) if name.parse::<BattleId>().is_ok() => {
                refuse!("The game {name} is not waiting for a result{whose}; there is one at {}.", places(&all))
            }
            (None, Err(fault)) => Err(fault),
        }
    }

    pub fn battles_to_report(&self, seat: SeatId) -> Vec<PlaceId> {
        let own =
            self.waiting_battles().filter(|battle| self.players_report() && self.role_in(seat, battle.id).is_some());
        own.filter_map(Battle::stake).collect()
    }

    /// What is wanted of a seat, with the results of its battles.
    pub fn wanted(&self, seat: SeatId) -> String {
        let (view, mut battles) = (self.game.view(seat), self.fixtures(Some(seat)));
        battles.retain(Fixture::is_to_report);
        let orders =
            (battles.is_empty() || crate::computer::is_pressed(&self.game, seat)).then(|| wording::wanted(&view));
        let results = battles.iter().map(|battle| self.how_it_stands(battle));
        orders.into_iter().chain(results).collect::<Vec<_>>().join(" ")
    }

    /// What the campaign is waiting for, and which results the umpire may have to rule on.
    pub fn status_with_disputes(&self) -> String {
        let disputes = self.fixtures(None).into_iter().filter(|battle| battle.wants == Wants::Agreement);
        disputes.fold(wording::status(&self.game), |status, battle| format!("{status} {}", self.how_it_stands(&battle)))
    }

    pub fn how_it_stands(&self, battle: &Fixture) -> String {
        let (name, heading) = (&battle.title, battle.heading());
        match battle.wants {
            Wants::AResult | Wants::TheUmpiresResult if battle.challenge.is_some_and(|it| it.accepted.is_none()) => {
                format!("{heading} is not yet accepted.")
            }
            Wants::TheUmpiresResult => format!("{heading} waits for its table."),
            Wants::AResult => format!("A result is wanted for {name}."),
            Wants::YourAnswer => format!("A result for {name} waits for you to confirm it."),
            Wants::TheirAnswer => format!("A result for {name} is entered, and not yet confirmed."),
            Wants::Agreement => format!("{heading} is disputed."),
        }
    }

    /// A battle's brief in words: the whole of it if the seat is to fight it out and report, and otherwise its own side's.
    pub fn brief_for(&self, seat: SeatId, id: BattleId) -> Result<String> {
        let view = self.game.view(seat);
        if let Some(battle) =
            self.fixtures(Some(seat)).iter().find(|it| it.id == id && (it.is_to_report() || it.challenge.is_some()))
        {
            let brief = self.game.brief_for(id, Some(seat))?;
            let orders = self.role_in(seat, id).filter(|_| self.fights_alone(seat, battle)).map(|role| {
                let orders = crate::computer::enemy_orders::diced(&self.game, &brief, role.other());
                format!("\n\nHow the enemy fights\n  {}", orders.join("\n  "))
            });
            return Ok(wording::brief(&view, &brief) + &orders.unwrap_or_default());
        }
        let Some(brief) = view.knowledge.battles.iter().find(|brief| brief.id == id) else {
            refuse!("That commander has been briefed for no such battle.")
        };
        Ok(wording::brief(&view, brief))
    }
}
