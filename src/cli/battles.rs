//! Results, dates and the list of games.

use galloper_club::tabletop::result_sheet::ResultSheet;
use galloper_club::{Campaign, Fixture, KnownGame, Result, Viewer, standings, wording};
use galloper_engine::Command;
use galloper_view::{BattleId, Refusal, SeatId, refuse};

use super::args::{Games, Outcome, Story, WhichGame};
use super::showing::section;
use super::{files, running};

impl WhichGame {
    fn waiting(&self, campaign: &Campaign, seat: Option<SeatId>) -> Result<Fixture, Refusal> {
        seat.map_or_else(|| campaign.check_sees_all(), |_| Ok(()))?;
        campaign.find_fixture(seat, self.game.as_deref().or(self.at.as_deref()))
    }

    /// By its id, it may be one that has been played.
    fn any(&self, campaign: &Campaign, seat: Option<SeatId>) -> Result<BattleId, Refusal> {
        let Some(id) = &self.game else { return Ok(self.waiting(campaign, seat)?.id) };
        id.trim().parse().map_err(|_| Refusal(format!("\"{id}\" is no game's id; `galloper games` lists them.")))
    }
}

impl Story {
    fn is_given(&self) -> bool {
        self.photograph.is_some() || self.words.is_some()
    }

    fn tell(&self, campaign: &mut Campaign, seat: Option<SeatId>, id: BattleId) -> Result<()> {
        let photograph = self.photograph.as_deref().map(files::read).transpose()?;
        campaign.tell_story(seat, id, self.words.as_deref(), photograph.as_deref())
    }
}

fn find_seat(campaign: &Campaign, name: Option<&str>) -> Result<Option<SeatId>, Refusal> {
    name.map(|name| campaign.game.theatre().find_seat(name)).transpose()
}

pub fn result(campaign: &mut Campaign, args: &Outcome) -> Result<String> {
    let seat = find_seat(campaign, args.seat.as_deref())?;
    let battle = args.which.waiting(campaign, seat)?;
    campaign.check_reports(&battle)?;
    if args.story.is_given() && !args.running.preview {
        args.story.tell(campaign, seat, battle.id)?;
    }
    if let Some(seat) = seat.filter(|_| args.confirm) {
        let theirs = battle.claims.into_iter().filter(|claim| !claim.is_own).flat_map(|claim| claim.words);
        return Ok(theirs.chain([campaign.confirm_battle(seat, battle.id, None)?]).collect::<Vec<_>>().join("\n"));
    }
    if let Some(by) = find_seat(campaign, args.uphold.as_deref())? {
        let dice = args.running.dice.clone().unwrap_or_default().0;
        let command = campaign.upholding(battle.id, campaign.claimed(&battle, by)?, dice);
        return running::run(campaign, &args.running, |_| command);
    }
    let sheet = ResultSheet {
        winner: args.winner.clone(),
        draw: args.draw,
        goes_on: args.goes_on,
        losses: args.loss.clone(),
        prisoners: args.prisoners.clone(),
        in_models: args.in_models,
        score: args.score.clone(),
        margin: args.margin.clone(),
        kills: args.kills.clone(),
        sat_out: args.sat_out.clone(),
        out_of_action: args.out_of_action.clone(),
        retreat_to: args.retreat_to.clone(),
        commanders: args.commander.clone(),
    };
    let result = (!args.quick).then(|| sheet.read(&campaign.game, battle.id)).transpose()?;
    match seat {
        Some(seat) => campaign.report_battle(seat, battle.id, result),
        None => running::run(campaign, &args.running, |dice| Command::Settle { battle: battle.id, result, dice }),
    }
}

pub fn games(campaign: &mut Campaign, args: &Games) -> Result<String> {
    let (seat, mut done) = (find_seat(campaign, args.seat.as_deref())?, Vec::new());
    if let Some(written) = &args.date {
        let (id, date) = (args.which.waiting(campaign, seat)?.id, campaign.read_date(seat, written, None)?);
        done.push(campaign.propose_date(seat, id, date)?);
    }
    if let Some(seat) = seat.filter(|_| args.agree) {
        done.push(campaign.agree_date(seat, args.which.waiting(campaign, Some(seat))?.id, None)?);
    }
    if args.story.is_given() {
        args.story.tell(campaign, seat, args.which.any(campaign, seat)?)?;
        done.push("It goes to the gazette with the battle's result.".into());
    }
    if args.remove_story {
        campaign.remove_story(args.which.any(campaign, seat)?, seat)?;
        done.push("It is taken out.".into());
    }
    match (&done[..], args.which.at.as_ref().or(args.which.game.as_ref())) {
        ([], Some(_)) => refuse!("Say what is to be done with that game, such as --date or --words."),
        ([], None) => list(campaign, seat),
        _ => Ok(done.join("\n")),
    }
}

fn list(campaign: &Campaign, seat: Option<SeatId>) -> Result<String> {
    let (game, theatre, viewer) = (&campaign.game, campaign.game.theatre(), seat.map_or(campaign.viewer, Viewer::Seat));
    let (games, truth) = (campaign.games(viewer)?, game.truth());
    let view = match viewer {
        Viewer::Seat(seat) => game.view(seat),
        Viewer::Umpire => game.view_of(&truth),
        Viewer::Organiser | Viewer::Public => game.public_view(),
    };
    let line = |it: &KnownGame| {
        let (record, place) = (&it.record, wording::stake(theatre, &it.record));
        let news = match campaign.date_of(it, viewer) {
            _ if it.fixture.as_ref().is_some_and(|it| it.claims.len() > 1) => "is disputed".into(),
            Some(date) => format!("is to be fought on {}", campaign.in_words_for(seat, date)),
            None => wording::ending(theatre, record),
        };
        format!(
            "{}  {place}, {}, {}: it {news}.",
            record.id,
            theatre.date(it.turn).label,
            wording::match_up(theatre, record)
        )
    };
    let (waiting, played): (Vec<_>, Vec<_>) = games.iter().partition(|it| it.record.decision.is_none());
    let rows = standings(&view, &games).into_iter().map(|row| {
        let (name, games) = (&theatre.side(row.side).name, row.games);
        let record =
            format!("played {}, won {}, drawn {}, lost {}", games.played(), games.won, games.drawn, games.lost);
        format!("{name}: {record}, points {}, places {}", row.points, row.places)
    });
    let sections = [
        section("To be played", waiting.into_iter().map(line)),
        section("Played", played.into_iter().map(line)),
        section("Standings", rows),
    ];
    Ok(sections.into_iter().flatten().collect::<Vec<_>>().join("\n").trim_start().into())
}
