//! What a number of games came to, in sums that take no more room for there being more games.

use std::collections::BTreeMap;

use galloper_engine::{Game, Outcome};
use galloper_view::{Arg, PlaceId, SideId, Strength};

/// Each cause of loss, with how the names of its accounts begin.
pub const CAUSES: [(&str, &[&str]); 6] = [
    ("battle", &["battle", "destroyed", "drowned"]),
    ("hunger", &["hunger", "supply."]),
    ("sieges", &["siege."]),
    ("retreats", &["retreat.", "quarters."]),
    ("surrender", &["dispersed"]),
    ("other causes", &[""]),
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: u64,
    pub finished: u64,
    /// What forces were told to do: one for each force in each turn, however much it was told.
    pub orders: u64,
    pub draws: u64,
    pub turns: u64,
    /// Allies who win together each have the game.
    pub wins: BTreeMap<SideId, u64>,
    /// The games that were decided before their last turn.
    pub ended_early: u64,
    /// The places that changed hands, summed over the games' ends.
    pub conquests: u64,
    /// By side, the games in which any of its troops marched.
    pub marched: BTreeMap<SideId, u64>,
    /// By side, what it lost to hunger while all its troops were at home and the enemy was nowhere near.
    pub starved_at_home: BTreeMap<SideId, Strength>,
    pub battles: BTreeMap<PlaceId, u64>,
    /// By side and cause, before any recovery.
    pub losses: BTreeMap<(SideId, &'static str), Strength>,
}

pub(super) fn cause_of(account: &str) -> &'static str {
    let cause = CAUSES.iter().find(|(_, starts)| starts.iter().any(|start| account.starts_with(start)));
    cause.map_or("", |(cause, _)| cause)
}

fn merge<K: Ord, V: Default + std::ops::AddAssign>(own: &mut BTreeMap<K, V>, more: BTreeMap<K, V>) {
    more.into_iter().for_each(|(key, count)| *own.entry(key).or_default() += count);
}

impl Tally {
    pub fn and(mut self, other: Self) -> Self {
        self.games += other.games;
        self.finished += other.finished;
        self.orders += other.orders;
        self.draws += other.draws;
        self.turns += other.turns;
        self.ended_early += other.ended_early;
        self.conquests += other.conquests;
        merge(&mut self.marched, other.marched);
        merge(&mut self.starved_at_home, other.starved_at_home);
        merge(&mut self.wins, other.wins);
        merge(&mut self.battles, other.battles);
        merge(&mut self.losses, other.losses);
        self
    }

    pub fn won_by(&self, side: SideId) -> u64 {
        self.wins.get(&side).copied().unwrap_or(0)
    }

    pub fn lost_to(&self, side: SideId, cause: &'static str) -> Strength {
        self.losses.get(&(side, cause)).copied().unwrap_or_default()
    }

    pub(super) fn note_battles(&mut self, outcome: &Outcome) {
        for report in outcome.events.iter().map(|event| &event.report).filter(|report| report.rule.ends_with(".joined"))
        {
            if let Some(&Arg::Place(place)) = report.line.args.iter().find(|arg| matches!(arg, Arg::Place(_))) {
                *self.battles.entry(place).or_default() += 1;
            }
        }
    }

    pub(super) fn note_the_end(&mut self, game: &Game) {
        let world = game.world();
        self.games += 1;
        self.finished += u64::from(world.verdict.is_some());
        self.turns += u64::from(world.clock.turn.0) + 1;
        let theatre = game.theatre();
        self.ended_early += u64::from(world.clock.turn.index() + 1 < theatre.dates.len());
        let lost = |side| theatre.side(side).home.iter().filter(move |&&place| world.holder(place) != Some(side));
        self.conquests += theatre.side_ids().flat_map(lost).count() as u64;
        match world.verdict.as_ref().map(|verdict| &verdict.winners[..]) {
            Some(winners @ &[first, ..]) if winners.iter().all(|&side| world.are_friends(side, first)) => {
                winners.iter().for_each(|&side| *self.wins.entry(side).or_default() += 1)
            }
            Some(_) => self.draws += 1,
            None => {}
        }
        for (side, accounts) in game.theatre().side_ids().zip(&world.ledger.casualties) {
            for (account, lost) in accounts.iter() {
                *self.losses.entry((side, cause_of(account))).or_default() += Strength(lost);
            }
        }
    }
}
