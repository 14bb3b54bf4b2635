//! The games and the standings as JSON. The comments here are their documentation in the OpenAPI file.

use std::collections::BTreeMap;

use galloper_club::{Campaign, KnownGame, Viewer, Wants};
use galloper_engine::world::{Decision, Margin};
use galloper_view::{SideId, TableRow, Theatre};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub struct Game {
    id: String,
    /// A friendly has none.
    place: Option<String>,
    /// That in which it was joined.
    turn: String,
    /// The attacker, then the defender.
    sides: [String; 2],
    /// `challenged`, `waiting`, `entered`, `disputed`, `won`, `drawn`, `went on` or `called off`.
    state: &'static str,
    winner: Option<String>,
    /// By side.
    score: Option<BTreeMap<String, u32>>,
    margin: Option<&'static str>,
    /// When it is to be played, in UTC.
    date: Option<String>,
    /// A date that is not yet agreed.
    proposed_date: Option<String>,
    /// A sentence on what the clock will do with it, and when.
    time_limit: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Standing {
    side: String,
    played: u32,
    won: u32,
    drawn: u32,
    lost: u32,
    points: u32,
    places: usize,
}

impl Game {
    pub fn of(campaign: &Campaign, game: &KnownGame, viewer: Viewer) -> Self {
        let (theatre, record, fixture) = (campaign.game.theatre(), &game.record, game.fixture.as_ref());
        let name = |side: SideId| theatre.side(side).name.to_string();
        Self {
            id: record.id.to_string(),
            place: record.place.map(|place| theatre.place_name(place).into()),
            turn: theatre.date(game.turn).label.clone(),
            sides: record.sides.map(name),
            state: match (record.decision, fixture.map(|it| it.wants)) {
                (Some(Decision::Won(_)), _) => "won",
                (Some(Decision::Drawn), _) => "drawn",
                (Some(Decision::GoesOn), _) => "went on",
                (Some(Decision::CalledOff), _) => "called off",
                (None, Some(Wants::Agreement)) => "disputed",
                (None, Some(Wants::YourAnswer | Wants::TheirAnswer)) => "entered",
                (None, _)
                    if campaign.game.world().open_games().any(|it| it.id == record.id && it.accepted.is_none()) =>
                {
                    "challenged"
                }
                (None, _) => "waiting",
            },
            winner: record.winner().map(name),
            score: record.score.map(|score| record.sides.map(name).into_iter().zip(score).collect()),
            margin: record.margin.map(Margin::word),
            date: campaign.date_of(game, viewer).map(|date| format!("{date:.0}")),
            proposed_date: fixture.and_then(|it| it.proposal).map(|(date, _)| format!("{date:.0}")),
            time_limit: fixture.map(|it| it.limit.clone()),
        }
    }
}

impl Standing {
    pub fn of(theatre: &Theatre, TableRow { side, games, points, places, .. }: TableRow) -> Self {
        let side = theatre.side(side).name.to_string();
        Self { side, played: games.played(), won: games.won, drawn: games.drawn, lost: games.lost, points, places }
    }
}
