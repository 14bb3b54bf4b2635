//! What comes of a game: of its result, of the round's end, and of changes around it.

use crate::prelude::*;

const LAPSE: &str = "league.lapse";

pub(super) fn title(game: &Challenge) -> Line {
    let [by, of] = game.sides;
    match game.stake {
        Some(place) => say!(game_between = "the game between {} and {} for {}", by, of, place),
        None => say!(friendly_between = "the friendly between {} and {}", by, of),
    }
}

fn lapse(play: &mut Play, game: &Challenge, why: Term) {
    play.drop_challenge(game.id, LAPSE, say!(game_lapses = "{}, {} lapses", why, title(game)));
}

/// Gives the challenger the place without a game.
pub(super) fn give_up(play: &mut Play, game: &Challenge, line: Line) {
    play.drop_challenge(game.id, "league.answer", line);
    game.stake.into_iter().for_each(|place| play.capture(place, game.sides[0]));
}

pub(super) fn award(play: &mut Play, place: PlaceId) {
    let Some((battle, result)) = play.decided(place).filter(|(battle, _)| battle.stake().is_some()) else { return };
    let Some(winner) = result.winner().map(|role| battle.party(role).side) else { return };
    if play.holder(place) != Some(winner) {
        let line = say!(Great: place_won = "{} goes to {}", place, winner);
        play.hold(Event::new("league.stake", line, Audience::Public));
        play.capture(place, winner);
    }
}

/// A result that was left unanswered has been let stand by now, so a game that has two is all that outlasts its time.
pub(super) fn end_round(play: &mut Play) {
    let (turn, is_last) = (play.clock.turn, play.is_last_turn());
    for game in Vec::from_iter(play.open_games().filter(|game| is_last || game.due() <= turn)) {
        match game.stake {
            _ if game.is_disputed() => play.challenge_mut(game.id).into_iter().for_each(|it| it.is_awaited = is_last),
            Some(place) if game.accepted.is_none() && game.due() <= turn => {
                let text = term!(Great: yielded_by_silence = "{} goes to {}, whose challenge {} left unanswered");
                give_up(play, &game, say!(text, place, game.sides[0], game.sides[1]));
            }
            _ => lapse(play, &game, term!(lapse_unplayed = "Not played in time")),
        }
    }
    if is_last {
        play.then(Step::AwaitBattles);
    }
}

/// Why a game can no longer be played, if it cannot.
fn obstacle(play: &Play, game: &Challenge) -> Option<Term> {
    let is_lost = |place| {
        play.holder(place).is_some_and(|holder| holder != game.sides[1] || play.theatre.side(holder).base == place)
    };
    if play.verdict.is_some() {
        Some(term!(lapse_over = "With the campaign over"))
    } else if game.sides.iter().any(|side| play.out.contains(side)) {
        Some(term!(lapse_left = "With one side gone"))
    } else {
        game.stake.is_some_and(is_lost).then_some(term!(lapse_other_hands = "With the place in other hands"))
    }
}

pub(super) fn publish(play: &mut Play) {
    for (game, why) in Vec::from_iter(play.open_games().filter_map(|game| Some((game, obstacle(play, &game)?)))) {
        lapse(play, &game, why);
    }
    let open: Shared<Challenge> = play.open_games().collect();
    play.all_knowledge().for_each(|known| known.league.challenges.clone_from(&open));
}
