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
    pub wins: BTreeMap<SideId, u64>,
    pub battles: BTreeMap<PlaceId, u64>,
    /// By side and cause, before any recovery.
    pub losses: BTreeMap<(SideId, &'static str), Strength>,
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
        match world.verdict.as_ref().map(|verdict| &verdict.winners[..]) {
            Some(&[winner]) => *self.wins.entry(winner).or_default() += 1,
            Some(_) => self.draws += 1,
            None => {}
        }
        for (side, accounts) in game.theatre().side_ids().zip(&world.ledger.casualties) {
            for (account, lost) in accounts.iter() {
                let cause = CAUSES.iter().find(|(_, starts)| starts.iter().any(|start| account.starts_with(start)));
                *self.losses.entry((side, cause.map_or("", |(cause, _)| cause))).or_default() += Strength(lost);
            }
        }
    }
}
