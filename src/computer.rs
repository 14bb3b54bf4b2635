//! Sits a computer commander at a seat.

use galloper_engine::{Command, Game};
use galloper_staff::Commander;
use galloper_view::{Order, Refusal, SeatId, Stage};

/// Stops a commander who would never be done.
const MOST_ORDERS: usize = 150;

/// Has `commander` answer the seat's prompt, one order at a time, and returns what he ordered.
pub fn answer(game: &mut Game, seat: SeatId, commander: &mut dyn Commander) -> Result<Vec<Order>, Refusal> {
    let mut given = Vec::new();
    let is_at_table = |game: &Game| game.view(seat).stage() == Some(Stage::Table);
    let began_at_table = is_at_table(game);
    while given.len() < MOST_ORDERS && is_at_table(game) == began_at_table {
        let view = game.view(seat);
        let Some(order) = commander.next_order(&view, &game.rules().offers(&view)) else { break };
        game.apply(&Command::Order { seat, orders: vec![order.clone()], reason: None })?;
        given.push(order);
    }
    Ok(given)
}

/// The seats that have something to decide and have not answered.
pub fn owing(game: &Game) -> Vec<SeatId> {
    let owes = |&seat: &SeatId| {
        let view = game.view(seat);
        view.knowledge
            .prompt
            .as_ref()
            .is_some_and(|prompt| prompt.pressing && (view.orders.is_empty() || prompt.stage == Stage::Table))
    };
    let is_neutral = |seat: &SeatId| game.theatre().side(game.theatre().seat(*seat).side).is_neutral;
    game.theatre().seat_ids().filter(|seat| !is_neutral(seat)).filter(owes).collect()
}
