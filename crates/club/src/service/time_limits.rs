//! How long a battle waits before the clock settles it.

use galloper_view::{BattleId, SeatId};
use jiff::{SignedDuration, Timestamp};

use super::Campaign;
use crate::error::Result;
use crate::store::clocks::WaitingBattle;

const DAY: SignedDuration = SignedDuration::from_hours(24);
/// How long a result waits for a player who has fallen silent, where the umpire has set no limit.
const DAYS_FOR_THE_SILENT: i32 = 3;

impl Campaign<'_> {
    fn battles_are_stopped(&self) -> bool {
        self.timing.is_paused || self.timing.round.is_held
    }

    /// Forgets the battles that are over, takes up the new ones, and tells the players of any change in a time limit.
    pub(super) fn follow_battles(&mut self) -> Result<()> {
        let (now, battles) = (self.rows.now, Vec::from_iter(self.waiting_battles().map(|it| it.id)));
        // After going back, a challenge that is still to be made again keeps its date and its claims.
        let is_to_come_again = self.game.rules().has_rounds() && !self.record.kept.stops.is_empty();
        self.timing.battles.retain(|waiting| is_to_come_again || battles.contains(&waiting.id));
        if self.battles_are_stopped() {
            self.timing.stopped_at.get_or_insert(now);
        } else if let Some(stopped) = self.timing.stopped_at.take() {
            self.timing.battles.iter_mut().for_each(|it| it.since += now.duration_since(stopped.max(it.since)));
        }
        for id in battles {
            let is_new = self.waiting(id).is_none();
            self.unsent.battles.extend(is_new.then_some(id));
            if self.set_limit(id) && !is_new {
                let heading = self.fixture(None, id)?.heading();
                self.tell_players(id, |_, _| format!("{heading} has a new time limit."))?;
            }
        }
        Ok(())
    }

    /// Tells each player in a battle something, and its time limit.
    pub(super) fn tell_players(&mut self, id: BattleId, news: impl Fn(&Self, SeatId) -> String) -> Result<()> {
        self.players_in(id).into_iter().try_for_each(|seat| {
            let limit = self.fixture(Some(seat), id)?.limit;
            self.tell(Some(seat), news(self, seat), Some(limit))
        })
    }

    /// Works out a battle's limit, and says whether it has a new one.
    pub(super) fn set_limit(&mut self, id: BattleId) -> bool {
        let mut waiting = self.waiting_mut(id).clone();
        let old = waiting.limit;
        // Nobody is to find that his time has been cut short and is over.
        if self.limit_of(&waiting).is_some_and(|new| old.is_none_or(|old| new < old)) {
            waiting.stirred = self.rows.now;
        }
        waiting.limit = self.limit_of(&waiting);
        let is_new = waiting.limit.is_some() && waiting.limit != old;
        *self.waiting_mut(id) = waiting;
        is_new
    }

    /// However late a result is entered, the other side has a day to answer it.
    fn limit_of(&self, waiting: &WaitingBattle) -> Option<Timestamp> {
        // The rounds see to a challenge.
        let is_a_challenge = self.game.world().open_games().any(|game| game.id == waiting.id);
        if self.battles_are_stopped() || waiting.is_disputed() || is_a_challenge {
            return None;
        }
        if let Some(patience) = self.arrangements.quick_after_days.map(|days| DAY * i32::from(days)) {
            return Some((waiting.since + patience).max(waiting.stirred + DAY));
        }
        let by = waiting.claims.first()?.by;
        let is_unanswerable = self.fights_alone(by, &self.fixture(Some(by), waiting.id).ok()?);
        is_unanswerable.then(|| waiting.stirred + DAY * DAYS_FOR_THE_SILENT)
    }

    pub(super) fn limit_in_words(&self, waiting: &WaitingBattle, reader: Option<SeatId>) -> String {
        match waiting.limit.map(|limit| self.in_words_for(reader, limit)) {
            Some(limit) if waiting.has_a_result() => format!("If it is not answered by {limit}, it stands."),
            Some(limit) => format!("With no result by {limit}, it goes to the quick battle."),
            None if waiting.is_disputed() => {
                "It has no time limit now, and waits until the players agree or an umpire rules.".into()
            }
            None if self.battles_are_stopped() => "Its days are not counted while the clock is paused.".into(),
            None => "It has no time limit.".into(),
        }
    }

    /// A result that nobody has answered stands, and with none there are dice. One that no longer fits is asked for again.
    pub(super) fn time_is_up(&mut self, id: BattleId) -> Result<()> {
        let (title, now) = (self.fixture(None, id)?.title, self.rows.now);
        let result = self.waiting_mut(id).claims.first().and_then(|claim| claim.result.clone());
        let has_a_result = result.is_some();
        match self.attempt(|own| own.run(own.upholding(id, result, Vec::new())))? {
            Ok(_) => Ok(()),
            Err(refusal) if !has_a_result => Err(refusal.into()),
            Err(refusal) => {
                let waiting = self.waiting_mut(id);
                (waiting.claims, waiting.since) = (Vec::new(), now);
                self.set_limit(id);

                let news = format!("The result for {title} no longer fits, so enter it again. {refusal}");
                self.note(&news)?;
                self.tell_players(id, |_, _| news.clone())
            }
        }
    }
}
