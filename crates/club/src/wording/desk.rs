//! How the campaign stands, for the umpire.

use galloper_engine::world::{Battle, Letter};
use galloper_engine::{Event, Game, Outcome, Wait};
use galloper_view::{Dispatch, Lattice, SeatId, Shape, Stage, Theatre, Turn, prose};

use super::verdict;
use crate::store::Record;

pub fn dispatch(game: &Game, event: &Event) -> Dispatch {
    game.setup().dispatch(event)
}

/// What the campaign is waiting for, with the battles that it goes on around, which are for the umpire to know.
pub fn status(game: &Game) -> String {
    let (world, theatre, awaited) = (game.world(), game.theatre(), game.awaited_battles());
    let closes_the_season = theatre.dates.get(world.clock.turn.index() + 1).is_none_or(|next| next.rest);
    let of_battle = |battle: &std::sync::Arc<Battle>| {
        let left = world.patience.turns.saturating_sub(battle.waiting.as_ref().filter(|it| !it.is_overdue)?.turns);
        let [one, many] = if world.patience.by_deadlines { ["deadline", "deadlines"] } else { ["turn", "turns"] };
        let limit = match left {
            _ if awaited.contains(&battle.place) => "no turn can be run without it".into(),
            _ if closes_the_season => "this turn cannot end without it, being the last of its season".into(),
            0 => "the next deadline's turn will wait for it".into(),
            _ => {
                format!("the war can go on for {}", prose::count(left, &format!("more {one}"), &format!("more {many}")))
            }
        };
        Some(format!(" The battle of {} waits for its table, and {limit}.", theatre.place_name(battle.place)))
    };
    stage(game) + &world.battles.iter().filter_map(of_battle).collect::<String>()
}

/// Where the agenda has stopped. Between turns that is no secret.
pub fn stage(game: &Game) -> String {
    let theatre = game.theatre();
    match game.wait() {
        Wait::Orders(Stage::Deployment)
            if game.view(SeatId(0)).knowledge.parts.get::<galloper_view::tabletop::Pool>().is_some() =>
        {
            "Waiting for the commanders to lay out their walls.".into()
        }
        Wait::Orders(Stage::Table) => {
            let asked = theatre
                .seat_ids()
                .find_map(|seat| Some((theatre.seat(seat).side, game.view(seat).knowledge.prompt.as_ref()?.phase?)));
            asked.map_or("Waiting for orders.".into(), |(side, phase)| {
                format!("Waiting for {}: {phase}.", theatre.side(side).name)
            })
        }
        Wait::Orders(Stage::Deployment) => "Waiting for the commanders to deploy.".into(),
        Wait::Orders(Stage::Orders) if game.rules().has_rounds() => "The round is open.".into(),
        Wait::Battles if game.rules().has_rounds() => {
            "The last round is over, and the campaign ends once its disputes are settled.".into()
        }
        Wait::Orders(Stage::Orders) => "Waiting for orders.".into(),
        Wait::Orders(Stage::Rest) => "Waiting for winter orders.".into(),
        Wait::Battles => {
            let places = prose::and(game.world().holding_up().map(|place| theatre.place_name(place)));
            format!(
                "Waiting for the {} of {places}.",
                if game.world().holding_up().count() > 1 { "battles" } else { "battle" }
            )
        }
        Wait::Results => "The turn is played, and its results wait for their hour.".into(),
        Wait::Over => verdict(&game.public_view()).unwrap_or_default(),
    }
}

/// What happens at a deadline, to begin a sentence.
pub fn what_is_due(rules: &galloper_engine::Rulebook) -> &'static str {
    if rules.has_rounds() { "The round ends" } else { "Orders are due" }
}

pub fn published(game: &Game, outcome: &Outcome) -> Option<String> {
    let label = |(turn, _): &(Turn, _)| &game.theatre().date(*turn).label;
    Some(match &outcome.published[..] {
        [] => return None,
        [only] => format!("The results of {} are published.", label(only)),
        [first, .., last] => format!("The results from {} to {} are published.", label(first), label(last)),
    })
}

/// A letter in transit, for the umpire.
pub fn letter(game: &Game, letter: &Letter) -> String {
    let name = |seat| &game.theatre().seat(seat).name;
    let when = if letter.held { "held by you".into() } else { game.track(letter).unwrap_or("on its way".into()) };
    let kind = if letter.orders.is_some() {
        " (orders)"
    } else if letter.is_report {
        " (a report)"
    } else {
        ""
    };
    format!("Letter {}{kind}, from {} to {}: {when}.", letter.number, name(letter.from), name(letter.to))
}

pub fn rulings_wanted(game: &Game) -> Option<String> {
    let count = game.world().mail.petitions.len() as i64;
    (count > 0).then(|| format!("{} for your ruling.", prose::count(count, "matter waits", "matters wait")))
}

/// Such as "28 places, 7 sides, Winter 1917 to Autumn 1920".
pub fn outline(theatre: &Theatre) -> String {
    let [first, last] = [theatre.dates.first(), theatre.dates.last()].map(|date| date.map_or("", |date| &date.label));
    let size = match theatre.map.grid.as_ref().map(|grid| grid.lattice) {
        Some(Lattice { shape, columns, rows, .. }) => {
            format!("{columns} by {rows} {}", if shape == Shape::Hexes { "hexes" } else { "squares" })
        }
        None => format!("{} places", theatre.map.places.len()),
    };
    format!("{size}, {} sides, {first} to {last}", theatre.sides.len())
}

pub fn dice(record: &Record) -> String {
    let caution = if record.predictable { " It was chosen by hand, so the dice can be foreseen." } else { "" };
    format!("The dice come from a seed whose SHA-256 is {}.{caution}", record.fingerprint)
}
