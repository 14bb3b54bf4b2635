//! A letter in the hands of its reader, or of the enemy.

use super::{Enclosures, REPORTS, RULE, Rider};
use crate::prelude::*;

fn what(letter: &Letter) -> Term {
    match (&letter.orders, letter.is_report) {
        (Some(_), _) => term!(orders = "Orders"),
        (_, true) => term!(a_situation_report = "A situation report"),
        _ => term!(a_letter = "A letter"),
    }
}

fn written(play: &Play, letter: &Letter) -> String {
    play.theatre.date(letter.parts.get::<Rider>().map_or(play.clock.turn, |rider| rider.sent)).label.clone()
}

/// Where the writer of a report was, and with how many.
fn position(play: &Play, letter: &Letter) -> Option<Line> {
    let writer = play.desk(letter.from).headquarters?;
    letter.parts.read::<Enclosures>().news.iter().find_map(|news| match news {
        News::Force(force, sighting) if *force == writer => {
            Some(say!(was = "{} was at {}, with {}", &sighting.name, sighting.position()?, sighting.strength))
        }
        _ => None,
    })
}

/// Between turns a letter is read at once. One that comes in a turn is read when the turn is published.
fn read(
    play: &mut Play,
    reader: SeatId,
    rule: &'static str,
    line: Line,
    letter: Letter,
    news: impl Iterator<Item = News>,
) {
    let details = position(play, &letter).into_iter().chain(letter.parts.read::<Enclosures>().lines.clone()).collect();
    let event = Event::new(rule, line, reader).of_kind(Kind::Letter).with_details(details).with_body(letter.text);
    let (tick, desk) = (play.tick, play.desk_mut(reader));
    desk.roused = true;
    if tick == Tick::Start {
        news.for_each(|news| desk.picture.absorb(news));
        desk.picture.knowledge.prompt.iter_mut().for_each(|prompt| prompt.pressing = true);
        play.tell(event);
    } else {
        desk.written_to |= letter.orders.is_none();
        news.for_each(|news| play.inform(reader.into(), &news));
        play.hold(event);
    }
}

pub fn hand_over(play: &mut Play, letter: Letter) {
    if let Some((force, orders)) = &letter.orders {
        play.give_plan(*force, orders);
    }
    let line =
        say!(written = "{} from {} to {}, written {}", what(&letter), letter.from, letter.to, written(play, &letter));
    // His orders to a distant force of his own are read there, so he cannot tell that they have arrived.
    if letter.orders.is_some() && letter.from == letter.to {
        return play.hold(Event::new(RULE, line, Audience::Umpire).with_body(letter.text));
    }
    let (source, news) = (Source::Word(letter.from), letter.parts.read::<Enclosures>().news.clone());
    read(
        play,
        letter.to,
        if letter.is_report { REPORTS } else { RULE },
        line,
        letter,
        news.into_iter().map(|news| news.by(&source)),
    );
}

/// The nearest enemy commander gets the letter, and learns from a report where the writer's side was and what it held.
pub fn capture(play: &mut Play, letter: Letter, at: PlaceId) {
    let (side, distance) =
        (play.side_of(letter.from), |place| play.map.route(at, place, 1, |_, _, _| Some(1)).map(|way| way.len()));
    let enemies = play.theatre.seat_ids().filter(|&seat| !play.are_friends(play.side_of(seat), side));
    let Some((_, captor)) = enemies.filter_map(|seat| Some((distance(play.whereabouts(seat)?)?, seat))).min() else {
        return;
    };
    let source = Source::Captured(letter.from);
    let of_their_own = |news: News| match news {
        News::Force(force, sighting) if sighting.side == side => {
            let Sighting { kind, seat, at, part_way, posture, strength, seen, gone, .. } = *sighting;
            let bare = Sighting::bare(sighting.name.clone(), kind, (side, seat), seen);
            Some(News::Force(force, Sighting { at, part_way, posture, strength, gone, ..bare }.into()).by(&source))
        }
        News::Place(_, state) if state.holder == Some(side) => Some(news),
        News::Link(..) => Some(news),
        _ => None,
    };
    let line = say!(
        taken_enemy_courier = "Taken from an enemy courier at {}. {} from {} to {}, written {}",
        at,
        what(&letter),
        letter.from,
        letter.to,
        written(play, &letter)
    );
    if play.desk(captor).obeys {
        let copy = say!(
            took_enemy = "{} took an enemy dispatch from {} to {}, which read: \"{}\"",
            captor,
            letter.from,
            letter.to,
            letter.text.clone()
        );
        play.desk_mut(captor).unreported.push(if letter.text.is_empty() { line.clone() } else { copy });
    }
    let news = letter.parts.read::<Enclosures>().news.clone();
    read(play, captor, "post.risk", line, letter, news.into_iter().filter_map(of_their_own));
}
