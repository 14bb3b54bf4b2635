use crate::prelude::*;

/// Battles score points in a table, and its head after the last turn wins. A side that is out stays in it, but cannot win.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LeagueTable {
    /// A defeat is worth nothing.
    #[schemars(title = "For a win", transform = counts("points"))]
    win: u8,
    /// Each side gets these.
    #[schemars(title = "For a draw", transform = counts("points"))]
    draw: u8,
    /// How many of a side's games with no place at stake count, in each round.
    #[schemars(title = "Friendlies that count", transform = counts("games"))]
    friendlies: u8,
    /// The first side to hold so many wins at once. With 0, none does.
    #[schemars(title = "Places that win", transform = counts("places"))]
    places_to_win: u16,
}

/// By side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Results(Vec<Record>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Record {
    games: GameTally,
    /// The round of each friendly that has counted.
    friendlies: Vec<Turn>,
}

const RULE: &str = "victory.table";

#[typetag::serde(name = "victory.table")]
impl Part for Results {}

const MOST_AWARDED: i64 = 1_000;

const AWARD: Verb = Verb {
    key: "table-points",
    label: "Give points in the table",
    phrases: &["in the table, give # # points|point", "award # # points|point"],
    slots: &[Slot::new("Side", SlotKind::Side), Slot::new("Points", SlotKind::Number)],
    effect: Effect::Amends,
    when: "for a side that is in the table",
    help: "For a painted army, say, or to put a result right. A minus takes points away.",
};

/// Adds to a side's points, and says so.
pub fn award(play: &mut Play, side: SideId, points: i64) -> Line {
    let (points, sides) = (points.clamp(-MOST_AWARDED, MOST_AWARDED), play.theatre.sides.len());
    let results = &mut play.part::<Results>().0;
    results.resize_with(sides, Record::default);
    let awarded = &mut results[side.index()].games.awarded;
    *awarded = awarded.saturating_add(points as i32);
    let text = if points < 0 {
        term!(table_docked = "The table has {} less for {}")
    } else {
        term!(table_awarded = "The table has {} more for {}")
    };
    say!(text, count!(points.abs(), awarded_points = "point|points"), side)
}

pub static LISTING: Listing = Listing::of::<LeagueTable>(RULE)
    .provides(&[provision::TABLE])
    .umpire_verbs(&[&AWARD])
    .topic(Topic::Holdings)
    .cues(&[Cue::Fought, Cue::Captured, Cue::Briefing, Cue::TurnEnd, Cue::Look]);

impl LeagueTable {
    fn scoring(&self) -> Scoring {
        Scoring { win: self.win.into(), draw: self.draw.into() }
    }

    pub fn rows(&self, world: &World, theatre: &Theatre) -> Vec<TableRow> {
        let results = world.parts.read::<Results>();
        let games = |side: SideId| results.0.get(side.index()).map(|it| it.games).unwrap_or_default();
        // One that has left without a game has no results to keep there.
        let listed = theatre.rivals().filter(|&side| !world.out.contains(&side) || games(side).played() > 0);
        TableRow::ranked(self.scoring(), listed.map(|side| (side, games(side), world.places_of(side).count())))
    }

    fn count(&self, play: &mut Play, battle: &Battle, result: &BattleResult) {
        let (game, sides) = (battle.record(Some(result)), play.theatre.sides.len());
        let results = &mut play.part::<Results>().0;
        results.resize_with(sides, Record::default);
        for side in game.sides {
            let record = &mut results[side.index()];
            if game.place.is_none() {
                if record.friendlies.iter().filter(|&&turn| turn == battle.turn).count() >= self.friendlies.into() {
                    continue;
                }
                record.friendlies.push(battle.turn);
            }
            game.add_to(&mut record.games, side);
        }
    }

    /// Ends the campaign if a side holds enough places, or if it `is_time`, and says whether it has.
    fn declare(&self, play: &mut Play, is_time: bool) -> bool {
        let mut rows = self.rows(play, play.theatre);
        let is_in = |row: &TableRow| !play.out.contains(&row.side);
        let has_enough = |row: &TableRow| self.places_to_win > 0 && row.places >= self.places_to_win.into();
        let is_outright = rows.iter().any(|row| is_in(row) && has_enough(row));
        if play.verdict.is_some() || !(is_time || is_outright) {
            return false;
        }
        let can_win = |row: &&TableRow| is_in(row) && (has_enough(row) || !is_outright);
        let best = rows.iter().find(can_win).map(|row| row.rank);
        let winners = Vec::from_iter(rows.iter().filter(can_win).filter(|it| Some(it.rank) == best).map(|it| it.side));
        rows.sort_by_key(|row| !winners.contains(&row.side));
        let names = Arg::list(winners.clone());
        let line = match winners.len() {
            0 => say!(Final: table_empty = "With no side left in it, the campaign is drawn"),
            1 if is_outright => {
                let places = count!(rows[0].places as i64, places_held = "place|places");
                say!(Final: table_outright = "With {}, the campaign is won by {}", places, names)
            }
            1 => say!(Final: table_won = "The campaign is won by {}, at the head of the table", names),
            _ => say!(Final: table_shared = "Level at the head of the table, {} share the victory", names),
        };
        let tally = |row: &TableRow| {
            let points = count!(row.points, table_points = "point|points");
            say!(table_row = "{}: {} from {}", row.side, points, count!(row.games.played(), table_games = "game|games"))
        };
        play.hold(Event::new(RULE, line, Audience::Public).with_details(rows.iter().map(tally).collect()));
        let standing = |row: &TableRow| Standing {
            side: row.side,
            score: row.points.into(),
            strength: play.strength_of(row.side),
        };
        let standings = rows.iter().map(standing).collect();
        *play.affairs().verdict = Some(Verdict { winners, standings });
        true
    }
}

impl Mechanic for LeagueTable {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        (doctrine.places_score, doctrine.losses_score) = (true, true);
    }

    fn disclose(&self, world: &World, theatre: &Theatre, truth: &mut Knowledge) {
        truth.league.table = self.rows(world, theatre).into();
    }

    fn suppose(&self, play: &mut Play, view: &View) {
        let games = |side| view.knowledge.league.row(side).map(|row| row.games).unwrap_or_default();
        let record = |side| Record { games: games(side), friendlies: Vec::new() };
        *play.part() = Results(view.theatre.side_ids().map(record).collect());
    }

    fn offer_umpire(&self, _: &World, theatre: &Theatre, offers: &mut Offers) {
        let sides = Choices::one_of(theatre.rivals().map(Some).map(Value::Side));
        offers.add(&AWARD, None, [sides, Choices::Between(-MOST_AWARDED, MOST_AWARDED)]);
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let Some(side) = order.side() else { return Ok(()) };
        let line = award(play, side, order.number());
        play.hold(Event::new("umpire", line, Audience::Public));
        Ok(())
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::Fought(place) => {
                play.decided(place).into_iter().for_each(|(battle, result)| self.count(play, &battle, &result))
            }
            // Where things happen at once so does this, as soon as the game that has brought it about is closed.
            Moment::Captured { .. } | Moment::Briefing
                if play.rules.provides(provision::ROUNDS) && play.battles.is_empty() && play.takes_orders() =>
            {
                let is_won = self.declare(play, false);
                if is_won {
                    play.then(Step::EndTurn);
                }
            }
            Moment::TurnEnd => {
                let is_time = play.is_last_turn();
                self.declare(play, is_time);
            }
            Moment::Look => {
                let is_known = play.rules.is_open() || play.verdict.is_some();
                let table = Shared::from(if is_known { self.rows(play, play.theatre) } else { Vec::new() });
                for Knowledge { league, .. } in play.all_knowledge() {
                    (league.scoring, league.table) = (Some(self.scoring()), table.clone());
                }
            }
            _ => {}
        }
    }
}
