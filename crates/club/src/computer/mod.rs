//! Sits a computer commander at a seat. Real campaigns and simulated ones both drive him through here.

pub mod council;
pub mod enemy_orders;
mod level;
mod minuted;

use council::Strategy;
use galloper_engine::{Game, Outcome};
use galloper_general::General;
use galloper_staff::{Commander, Staff, Temperament};
use galloper_view::{Order, OrderBook, Refusal, SeatId, SlotKind, Stage, Turn, refuse};
pub use level::Level;
pub use minuted::Minuted;

/// Far more than any game needs, so that a commander who would never be done is stopped. At a board the random one may
/// give over a thousand before he happens on "done".
const MOST_ORDERS_IN_AN_ANSWER: usize = 50_000;
const MOST_ANSWERS_IN_A_TURN: usize = 1_000;

/// The staff for a seat, with the same fancies all through the campaign. They are those of his whole side,
/// or commanders who are out of touch would each leave a task to the other.
pub fn staff(game: &Game, seat: SeatId, temperament: Temperament) -> Staff {
    Staff::new(
        game.rules().doctrine(game.theatre()),
        temperament,
        game.seed().derive(&format!("staff {}", game.theatre().seat(seat).side.0)).0,
    )
}

/// The general for a seat, over that staff. `effort` is in percent of his usual budget.
pub fn general(
    game: &Game,
    seat: SeatId,
    temperament: Temperament,
    effort: u32,
    strategy: Option<&Strategy>,
) -> General {
    let maxims = strategy.map_or(&[][..], |strategy| &strategy.maxims);
    let seed = game.seed().derive(&format!("general {}", seat.0));
    General::new(game.setup().clone(), staff(game, seat, temperament).directed(maxims, Vec::new()), seed, effort)
}

/// Has `commander` answer the seat's prompt, one order at a time. `heard` is given each, with what came of it. An order
/// that is refused ends his answer, and the refusal is returned.
pub fn answer(
    game: &mut Game,
    seat: SeatId,
    commander: &mut dyn Commander,
    mut heard: impl FnMut(Order, Outcome),
) -> Result<Option<Refusal>, Refusal> {
    let began_at_table = is_at_table(game, seat);
    for _ in 0..MOST_ORDERS_IN_AN_ANSWER {
        let is_still_asked = is_at_table(game, seat) == began_at_table;
        let Some(order) = is_still_asked.then(|| commander.next_order(&game.view(seat), game.rules())).flatten() else {
            return Ok(None);
        };
        match game.order(seat, &order) {
            Ok(outcome) => heard(order, outcome),
            Err(refusal) => return Ok(Some(refusal)),
        }
    }
    refuse!(
        "The computer gave {MOST_ORDERS_IN_AN_ANSWER} orders for {} and was not done, so nothing was changed. Give that seat to a player for this turn.",
        game.theatre().seat(seat).name
    )
}

pub fn is_at_table(game: &Game, seat: SeatId) -> bool {
    game.view(seat).stage() == Some(Stage::Table)
}

/// The next feature of terrain, where it is suggested, if it is this seat's go. While the war goes on nobody is prompted
/// for that, and the other side cannot set up its table without it.
pub fn placing(game: &Game, seat: SeatId) -> Option<Order> {
    let view = game.view(seat);
    view.knowledge.battles.iter().find_map(|brief| brief.plan.as_ref()?.placer)?;
    let offers = game.rules().offers_of(&view, &|verb| verb.slots.iter().any(|slot| slot.kind == SlotKind::Layout));
    let offer = offers.first()?;
    let values = offer.choices.iter().map(|choices| Some(choices.candidates().first()?.value.clone()));
    Some(Order::new(offer.verb, None, values.collect::<Option<_>>()?))
}

/// Bounds a loop that runs a game on with no person's say. The calendar has an end, so only a turn can be endless.
#[derive(Default)]
pub struct Watchdog {
    turn: Turn,
    answers: usize,
}

impl Watchdog {
    pub fn check(&mut self, game: &Game) -> Result<(), Refusal> {
        let turn = game.world().clock.turn;
        self.answers = if std::mem::replace(&mut self.turn, turn) == turn { self.answers + 1 } else { 1 };
        if self.answers > MOST_ANSWERS_IN_A_TURN {
            refuse!("{} would never end, so nothing was changed.", game.public_view().date().label);
        }
        Ok(())
    }
}

/// The seats that could give orders and have given none. Unlike a player, the computer is asked even if nothing presses.
pub fn unanswered(game: &Game) -> impl Iterator<Item = SeatId> {
    game.theatre().seat_ids().filter(|&seat| {
        let view = game.view(seat);
        view.stage().is_some_and(|stage| view.orders.is_empty() || stage == Stage::Table) && !is_neutral(game, seat)
    })
}

/// Whether a seat has something to decide, answered or not.
pub fn is_pressed(game: &Game, seat: SeatId) -> bool {
    game.view(seat).knowledge.prompt.as_ref().is_some_and(|prompt| prompt.pressing) && !is_neutral(game, seat)
}

/// The seats that have something to decide and have not answered.
pub fn owing(game: &Game) -> Vec<SeatId> {
    unanswered(game).filter(|&seat| is_pressed(game, seat)).collect()
}

/// The umpire gives the orders of such a seat, and none is ever waited for.
pub fn is_neutral(game: &Game, seat: SeatId) -> bool {
    game.theatre().side(game.theatre().seat(seat).side).is_neutral
}
