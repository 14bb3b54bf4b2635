//! Sits a computer commander at a seat.

use galloper_engine::{Game, Outcome};
use galloper_staff::{Commander, Staff, Temperament};
use galloper_view::{Order, Refusal, SeatId, Stage};

/// Stops a commander who would never be done.
const MOST_ORDERS: usize = 150;

/// The staff for a seat, with the same fancies all through the campaign. They are those of his whole side,
/// or commanders who are out of touch would each leave a task to the other.
pub fn staff(game: &Game, seat: SeatId, temperament: Temperament) -> Staff {
    Staff::new(
        game.rules().doctrine(game.theatre()),
        temperament,
        game.seed().derive(&format!("staff {}", game.theatre().seat(seat).side.0)).0,
    )
}

/// Has `commander` answer the seat's prompt, one order at a time. `heard` is given each, with what came of it.
pub fn answer(
    game: &mut Game,
    seat: SeatId,
    commander: &mut dyn Commander,
    mut heard: impl FnMut(&Game, Order, Outcome),
) -> Result<(), Refusal> {
    let is_at_table = |game: &Game| game.view(seat).stage() == Some(Stage::Table);
    let began_at_table = is_at_table(game);
    for _ in 0..MOST_ORDERS {
        let Some(order) = (is_at_table(game) == began_at_table)
            .then(|| commander.next_order(&game.view(seat), game.rules()))
            .flatten()
        else {
            break;
        };
        let outcome = game.order(seat, &order)?;
        heard(game, order, outcome);
    }
    Ok(())
}

/// The seats that could give orders and have given none. Unlike a player, the computer is asked even if nothing presses.
pub fn unanswered(game: &Game) -> impl Iterator<Item = SeatId> {
    game.theatre().seat_ids().filter(|&seat| {
        let (view, theatre) = (game.view(seat), game.theatre());
        view.stage().is_some_and(|stage| view.orders.is_empty() || stage == Stage::Table)
            && !theatre.side(theatre.seat(seat).side).is_neutral
    })
}

/// The seats that have something to decide and have not answered.
pub fn owing(game: &Game) -> Vec<SeatId> {
    unanswered(game)
        .filter(|&seat| game.view(seat).knowledge.prompt.as_ref().is_some_and(|prompt| prompt.pressing))
        .collect()
}
