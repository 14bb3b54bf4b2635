//! When the campaign ends, and who has won.

pub mod alliances;
pub mod holdings;
pub mod key_place;
pub mod key_town;
pub mod table;
pub mod worth;

use crate::prelude::*;

/// A side's points, each lot with what it is for.
type Points = Vec<(i64, Arg)>;

fn worth_of_towns(play: &Play, side: SideId) -> i64 {
    play.places_of(side).map(|place| i64::from(play.map.place(place).worth)).sum()
}

/// The sides that are still in the campaign from the leader down, by the table or else by their places, with those that are level together.
pub(crate) fn leaders_first(world: &World, theatre: &Theatre) -> Vec<Vec<SideId>> {
    let rank = |side| world.public.knowledge.league.table.iter().find(|row| row.side == side).map(|row| row.rank);
    let lead = |&side: &SideId| (rank(side), std::cmp::Reverse(world.places_of(side).count()));
    let mut sides: Vec<SideId> = theatre.rivals().filter(|side| !world.out.contains(side)).collect();
    sides.sort_by_cached_key(lead);
    sides.chunk_by(|a, b| lead(a) == lead(b)).map(Vec::from).collect()
}

/// Ends the campaign. `points` are by side, and decide among those left `standing`, who are all unless it says
/// otherwise and why.
fn decide_on_points(play: &mut Play, rule: &'static str, points: Vec<Points>, standing: Option<(Vec<SideId>, Line)>) {
    let score = |side: SideId| points[side.index()].iter().map(|(points, _)| points).sum::<i64>();
    let tally = |side: SideId| {
        say!(
            has_points = "{} has {} points: {}",
            side,
            score(side),
            Arg::list(points[side.index()].iter().map(|(points, why)| say!(
                what_for = "{} for {}",
                *points,
                why.clone()
            )))
        )
    };
    let stands = |side| !play.out.contains(&side) && standing.as_ref().is_none_or(|(sides, _)| sides.contains(&side));
    let mut standings: Vec<Standing> = play
        .theatre
        .rivals()
        .map(|side| Standing { side, score: score(side), strength: play.strength_of(side) })
        .collect();
    standings.sort_by_key(|it| std::cmp::Reverse((stands(it.side), it.score)));
    let level: Vec<SideId> =
        standings.iter().filter(|it| stands(it.side) && it.score == standings[0].score).map(|it| it.side).collect();
    let winners = if level.len() == 1 { level } else { Vec::new() };
    let line = match (&winners[..], standing) {
        (&[winner], Some((_, why))) => {
            say!(Final: the_campaign = "{}, the campaign is won by {}", why, winner)
        }
        (_, Some((_, why))) => {
            say!(Final: campaign_drawn = "{}, the campaign is drawn", why)
        }
        (&[winner], None) => say!(Final: campaign_won_points = "The campaign is won on points by {}", winner),
        (_, None) => say!(Final: sides_level = "The sides are level on points, and the campaign is drawn"),
    };
    play.hold(
        Event::new(rule, line, Audience::Public)
            .with_details(play.theatre.rivals().filter(|side| !points[side.index()].is_empty()).map(tally).collect()),
    );
    *play.affairs().verdict = Some(Verdict { winners, standings });
}
