//! The games that somebody knows of, the standings that they make, and their stories for the gazette.

use std::collections::BTreeMap;

use galloper_engine::world::{Decision, GameRecord};
use galloper_engine::{Audience, Outcome, Wait};
use galloper_scenario::Picture;
use galloper_view::{BattleId, Dispatch, GameTally, Kind, Scoring, SeatId, TableRow, Turn, View, refuse};

use super::Campaign;
use super::battles::Fixture;
use crate::error::Result;
use crate::store::{BattleStory, Issue, Photograph, Viewer};

pub const LONGEST_STORY: usize = 500;
/// In pixels.
const LARGEST_PHOTOGRAPH: u32 = 1_600;

#[derive(Clone, Debug)]
pub struct KnownGame {
    /// That in which it was joined.
    pub turn: Turn,
    /// That of the latest report of it.
    told: Turn,
    /// The step that gave that report.
    pub(super) step: u32,
    pub record: GameRecord,
    /// How it stands, while it waits, for the umpire and its players.
    pub fixture: Option<Fixture>,
}

/// The leader first: by the verdict, or until then by the table. Where none is published, it is made from these games.
pub fn standings(view: &View, games: &[KnownGame]) -> Vec<TableRow> {
    let (league, verdict) = (&view.knowledge.league, view.knowledge.verdict.as_ref());
    let record = |side| {
        let mut tally = GameTally::default();
        games.iter().for_each(|game| game.record.add_to(&mut tally, side));
        (side, tally, view.knowledge.places.iter().filter(|(_, place)| place.holder == Some(side)).count())
    };
    let mut rows = league.table.to_vec();
    if rows.is_empty() {
        rows = TableRow::ranked(league.scoring.unwrap_or(Scoring::USUAL), view.theatre.rivals().map(record));
    }
    let rank = |side| verdict.and_then(|it| it.standings.iter().position(|it| it.side == side)).unwrap_or(usize::MAX);
    rows.sort_by_key(|row| rank(row.side));
    rows
}

impl Campaign<'_> {
    /// The umpire knows of a game as it happens, and others when its report is released to them.
    pub(super) fn note_games(&mut self, outcome: &Outcome) -> Result<()> {
        let public = outcome.released.iter().filter(|event| event.audience == Audience::Public);
        self.unsent
            .results
            .extend(public.flat_map(|event| &event.game).filter(|game| game.decision.is_some()).map(|game| game.id));
        let happened = outcome.events.iter().map(|event| (event, Audience::Umpire));
        happened.chain(outcome.released.iter().map(|event| (event, event.audience))).try_for_each(|(event, readers)| {
            event
                .game
                .iter()
                .try_for_each(|game| self.rows.note_game(self.record.step, event.report.turn, readers, game))
        })
    }

    /// Those that `viewer` has been told of or is in, oldest first. Once the campaign is over, that is all of them.
    pub fn games(&self, viewer: Viewer) -> Result<Vec<KnownGame>> {
        let knows_all = viewer == Viewer::Umpire || self.game.wait() == Wait::Over;
        let is_told = |readers: Audience| match viewer {
            _ if knows_all => readers == Audience::Umpire,
            Viewer::Seat(seat) => readers.includes(seat),
            _ => readers == Audience::Public,
        };
        let mut latest: BTreeMap<BattleId, (usize, KnownGame)> = BTreeMap::new();
        for (order, (step, told, record)) in self.rows.games(is_told)?.into_iter().enumerate() {
            let turn = latest.remove(&record.id).map_or(told, |(_, earlier)| earlier.turn);
            // A challenge that is yielded, is taken back or lapses is no game.
            if !(record.is_arranged && record.decision == Some(Decision::CalledOff)) {
                latest.insert(record.id, (order, KnownGame { turn, told, step, record, fixture: None }));
            }
        }
        let mut games = Vec::from_iter(BTreeMap::from_iter(latest.into_values()).into_values());
        let fixtures = match viewer {
            Viewer::Umpire => self.fixtures(None),
            Viewer::Seat(seat) => self.fixtures(Some(seat)),
            Viewer::Organiser | Viewer::Public => Vec::new(),
        };
        for battle in self.waiting_battles() {
            let Some(fixture) = fixtures.iter().find(|it| it.id == battle.id).cloned() else { continue };
            match games.iter_mut().find(|game| game.record.id == battle.id) {
                Some(game) => game.fixture = Some(fixture),
                None => games.push(KnownGame {
                    turn: battle.turn,
                    told: battle.turn,
                    step: self.record.step,
                    record: battle.record(None),
                    fixture: Some(fixture),
                }),
            }
        }
        Ok(games)
    }

    /// When a game is to be played, for its players and for whoever runs the club's night.
    pub fn date_of(&self, game: &KnownGame, viewer: Viewer) -> Option<jiff::Timestamp> {
        self.waiting(game.record.id)
            .filter(|_| game.fixture.is_some() || game.record.is_arranged || viewer == Viewer::Organiser)?
            .date
    }

    /// How many reports of games the public has had, and the date of each game that sides have arranged.
    pub fn public_diary(&self) -> Result<(u32, Vec<Option<jiff::Timestamp>>)> {
        let dates = self.game.world().open_games().map(|game| self.waiting(game.id)?.date);
        Ok((self.rows.count_reports_of_games(Audience::Public)?, dates.collect()))
    }

    /// The umpire may write of any game, and a seat of those that its side was in.
    pub fn may_write_of(&self, author: Option<SeatId>, game: &GameRecord) -> bool {
        author.is_none_or(|seat| {
            self.game.theatre().seats.get(seat.index()).is_some_and(|it| game.sides.contains(&it.side))
        })
    }

    /// Until a game's result is known to `viewer`, he is shown only his own.
    pub fn stories(&self, game: &GameRecord, viewer: Viewer) -> Result<Vec<BattleStory>> {
        let is_shown = |story: &BattleStory| {
            game.decision.is_some() || viewer == Viewer::Umpire || story.author.map(Viewer::Seat) == Some(viewer)
        };
        let mut stories = self.rows.battle_stories(game.id)?;
        stories.retain(|story| {
            is_shown(story)
                && self.may_write_of(story.author, game)
                && (story.digest.is_some() || !story.words.is_empty())
        });
        Ok(stories)
    }

    fn known_game(&self, viewer: Viewer, id: BattleId) -> Result<GameRecord> {
        match self.games(viewer)?.into_iter().find(|game| game.record.id == id) {
            Some(game) => Ok(game.record),
            None => refuse!("You know of no game {id}."),
        }
    }

    /// Keeps the words and the photograph of a seat, or of the umpire, in place of any that he has given before. The
    /// picture is written afresh, which leaves out where and when it was taken.
    pub fn tell_story(
        &mut self,
        author: Option<SeatId>,
        id: BattleId,
        words: Option<&str>,
        photograph: Option<&[u8]>,
    ) -> Result<()> {
        if !self.may_write_of(author, &self.known_game(author.map_or(self.viewer, Viewer::Seat), id)?) {
            refuse!("Only the umpire and the sides that fought it can write of that battle.");
        }
        let words = words.map(|words| words.split_whitespace().collect::<Vec<_>>().join(" "));
        if words.as_ref().is_some_and(|words| words.chars().count() > LONGEST_STORY) {
            refuse!("A battle's story has room for {LONGEST_STORY} characters; shorten it.");
        }
        let picture = photograph.map(|bytes| Picture::read_within(bytes, LARGEST_PHOTOGRAPH)).transpose()?;
        let picture = picture.as_ref().map(|(picture, _)| picture);
        let earlier = self.rows.battle_stories(id)?.into_iter().find(|story| story.author == author);
        // The channel has had one that is only sent again or reworded.
        let is_new = match earlier.filter(|story| story.digest.is_some() || !story.words.is_empty()) {
            Some(earlier) => picture.is_some_and(|picture| Some(picture.digest()) != earlier.digest),
            None => true,
        };
        self.unsent.stories.extend(is_new.then_some((id, author)));
        self.rows.save_battle_story(id, author, words.as_deref(), picture)
    }

    /// A seat can take out its own, and whoever has the desk any.
    pub fn remove_story(&mut self, id: BattleId, author: Option<SeatId>) -> Result<()> {
        if self.own_seat().is_ok_and(|seat| Some(seat) != author) {
            refuse!("You can take out only what you have sent yourself.");
        }
        self.known_game(author.filter(|_| self.token.is_none()).map_or(self.viewer, Viewer::Seat), id)?;
        self.rows.remove_battle_story(id, author)
    }

    pub fn author_of(&self, story: &BattleStory) -> &str {
        story.author.map_or("The umpire", |seat| self.seat_name(seat))
    }

    /// Adds the stories of the battles that an issue, which begins with turn `first`, tells of.
    pub(super) fn add_stories(&self, issue: &mut Issue, first: Turn) -> Result<()> {
        let (theatre, reader) =
            (self.game.theatre(), if self.gazette_is_true() { Viewer::Umpire } else { Viewer::Public });
        let (mut games, turns) = (self.games(reader)?, first..=issue.turn);
        games.retain(|game| game.record.decision.is_some() && turns.contains(&game.told));
        for game in games {
            let title = game.record.title(theatre);
            for story in self.stories(&game.record, reader)? {
                let heading = format!("{}, from {title}", self.author_of(&story));
                match story.digest {
                    Some(digest) => issue
                        .photographs
                        .push(Photograph { digest, caption: format!("{heading}. {}", story.words).trim_end().into() }),
                    None => issue.news.push(Dispatch::plain(
                        Kind::Proclamation,
                        theatre.date(game.told).label.clone(),
                        heading + ":",
                        Some(story.words),
                    )),
                }
            }
        }
        Ok(())
    }
}
