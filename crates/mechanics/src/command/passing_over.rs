//! A general who orders a force over its own commander's head has that commander told.

use crate::prelude::*;

const RULE: &str = "command.passed-over";

/// Each player between him and the force gets the orders as they were given, as soon as word can reach him.
pub fn send_copies(play: &mut Play, seat: SeatId) {
    for between in play.theatre.seat_ids() {
        let view = play.view(seat);
        let passes_him = |order: &&Order| {
            let force = order.subject.map(|handle| view.force(handle)).filter(|force| view.is_delegated(force));
            force.is_some_and(|it| {
                play.superiors_in_play(it.seat).take_while(|&above| above != seat).any(|above| above == between)
            })
        };
        let orders = view.orders.iter().filter(passes_him).map(|order| play.rules.read_back(&view, order) + ".");
        match Vec::from_iter(orders).join("\n") {
            text if text.is_empty() => {}
            text if play.rules.provides(provision::SLOW_WORD) => {
                play.affairs().mail.post(seat, between, format!("I have given these orders over your head:\n{text}"));
            }
            text => {
                let line = say!(Notable: passed_over = "{} has given orders over the head of {}", seat, between);
                play.rouse(Event::new(RULE, line, between).with_body(text));
            }
        }
    }
}
