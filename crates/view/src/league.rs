//! What everyone knows of a league: the games that are open, and the table.

use serde::{Deserialize, Serialize};

use crate::{BattleId, PlaceId, Role, Shared, SideId, Theatre, Turn, is_usual};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct League {
    pub challenges: Shared<Challenge>,
    /// With none, the rules keep no table.
    pub scoring: Option<Scoring>,
    /// The leader first. Where armies move in secret, it is empty until the end.
    pub table: Shared<TableRow>,
}

/// A game that one side has asked another for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Challenge {
    pub id: BattleId,
    /// The challenger, who is the attacker, and then the other.
    pub sides: [SideId; 2],
    /// With none, it is a friendly.
    pub stake: Option<PlaceId>,
    pub made: Turn,
    pub accepted: Option<Turn>,
    /// For how many rounds after that one it stays open.
    pub grace: u8,
    /// It was made too late in its round for silence to yield it.
    pub is_late: bool,
    /// Whether each side has entered a result. Two that agree have stood, so both is a dispute.
    pub reported: [bool; 2],
    /// The campaign cannot end without it.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub is_awaited: bool,
}

impl Challenge {
    pub fn role_of(&self, side: SideId) -> Option<Role> {
        Role::BOTH.into_iter().find(|role| self.sides[role.index()] == side)
    }

    /// Such as "the game for Foundry".
    pub fn title(&self, theatre: &Theatre) -> String {
        game_title(theatre, self.sides, self.stake, true)
    }

    /// The round at whose end it is yielded, or lapses.
    pub fn due(&self) -> Turn {
        Turn(self.accepted.map_or(self.made.0 + u32::from(self.is_late), |turn| turn.0 + u32::from(self.grace)))
    }

    pub fn is_disputed(&self) -> bool {
        self.reported == [true; 2]
    }

    /// Nobody gets out of a game that he has accepted and is said to have played.
    pub fn is_binding(&self) -> bool {
        self.accepted.is_some() && self.reported.contains(&true)
    }
}

/// What a battle is called, or a game that sides have arranged for themselves.
pub fn game_title(theatre: &Theatre, sides: [SideId; 2], place: Option<PlaceId>, is_arranged: bool) -> String {
    match place.map(|place| theatre.place_name(place)) {
        Some(place) if is_arranged => format!("the game for {place}"),
        Some(place) => format!("the battle of {place}"),
        None => format!("the friendly between {}", crate::prose::and(sides.map(|side| &theatre.side(side).name))),
    }
}

/// What a game is worth in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scoring {
    pub win: u32,
    pub draw: u32,
}

impl Scoring {
    pub const USUAL: Self = Self { win: 3, draw: 1 };

    pub fn points(self, games: GameTally) -> u32 {
        (games.won * self.win + games.drawn * self.draw).saturating_add_signed(games.awarded)
    }
}

/// How one side's games have gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameTally {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    /// Its scores, less its opponents'.
    pub difference: i64,
    /// Points that the umpire or a house rule has given it, or taken away.
    pub awarded: i32,
}

impl GameTally {
    pub fn played(self) -> u32 {
        self.won + self.drawn + self.lost
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableRow {
    pub side: SideId,
    /// From 1. Sides that are level share it.
    pub rank: usize,
    pub games: GameTally,
    pub points: u32,
    pub places: usize,
}

impl TableRow {
    fn merit(&self) -> (u32, usize, i64) {
        (self.points, self.places, self.games.difference)
    }

    /// Orders and ranks sides, each with its games and its number of places.
    pub fn ranked(scoring: Scoring, sides: impl Iterator<Item = (SideId, GameTally, usize)>) -> Vec<Self> {
        let row = |(side, games, places)| Self { side, rank: 1, games, points: scoring.points(games), places };
        let mut rows: Vec<Self> = sides.map(row).collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.merit()));
        for index in 1..rows.len() {
            let above = rows[index - 1];
            rows[index].rank = if above.merit() == rows[index].merit() { above.rank } else { index + 1 };
        }
        rows
    }
}

impl League {
    pub fn game_for(&self, place: PlaceId) -> Option<&Challenge> {
        self.challenges.iter().find(|game| game.stake == Some(place))
    }

    pub fn games_of(&self, side: SideId) -> impl Iterator<Item = &Challenge> + Clone {
        self.challenges.iter().filter(move |game| game.sides.contains(&side))
    }

    pub fn row(&self, side: SideId) -> Option<&TableRow> {
        self.table.iter().find(|row| row.side == side)
    }
}
