//! When the campaign ends, and who has won.

pub mod holdings;
pub mod key_place;
pub mod key_town;
pub mod worth;

use galloper_view::{Line, Standing, Verdict};

use super::prelude::*;

/// A side's points, each lot with what it is for.
type Points = Vec<(i64, String)>;

fn worth_of_towns(play: &Play, side: SideId) -> i64 {
    play.world.places_of(side).map(|place| i64::from(play.theatre.map.place(place).worth)).sum()
}

/// Ends the campaign. `points` are by side, and decide among those left `standing`, who are all unless it says
/// otherwise and why.
fn decide_on_points(play: &mut Play, rule: &'static str, points: Vec<Points>, standing: Option<(Vec<SideId>, Line)>) {
    let score = |side: SideId| points[side.index()].iter().map(|(points, _)| points).sum::<i64>();
    let tally = |side: SideId| {
        say!(
            "{} has {} points: {}",
            side,
            score(side),
            prose::and(points[side.index()].iter().map(|(points, why)| format!("{points} for {why}")))
        )
    };
    let stands = |side| standing.as_ref().is_none_or(|(sides, _)| sides.contains(&side));
    let mut standings: Vec<Standing> = play
        .theatre
        .rivals()
        .map(|side| Standing { side, score: score(side), strength: play.world.strength_of(side) })
        .collect();
    standings.sort_by_key(|it| std::cmp::Reverse((stands(it.side), it.score)));
    let level: Vec<SideId> =
        standings.iter().filter(|it| stands(it.side) && it.score == standings[0].score).map(|it| it.side).collect();
    let winners = if level.len() == 1 { level } else { Vec::new() };
    let line = match (&winners[..], standing) {
        (&[winner], Some((_, why))) => {
            say!("{}, the campaign is won by {}", why.sentence(play.theatre).trim_end_matches('.').to_owned(), winner)
        }
        (_, Some((_, why))) => {
            say!("{}, the campaign is drawn", why.sentence(play.theatre).trim_end_matches('.').to_owned())
        }
        (&[winner], None) => say!("The campaign is won on points by {}", winner),
        (_, None) => say!("The sides are level on points, and the campaign is drawn"),
    };
    play.hold(
        Event::new(rule, line, Audience::Public)
            .with_details(play.theatre.rivals().filter(|side| !points[side.index()].is_empty()).map(tally).collect()),
    );
    play.world.verdict = Some(Verdict { winners, standings });
}
