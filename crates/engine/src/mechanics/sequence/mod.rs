//! What a turn is made of, and who marches when.

pub mod by_receipt;

use super::prelude::*;

/// A turn in which every seat is asked once.
fn lay_out_turn(play: &mut Play, default: &'static str) {
    let seats = play.playing().into_iter().collect();
    if play.date().rest {
        let default = "With no orders, losses are made good, weakest unit first, and the rest is saved.";
        return play.ask(Stage::Rest, "Rest and recruit", default, seats);
    }
    play.ask(Stage::Orders, "Give your orders", default, seats);
    play.then(Moment::Moves);
    play.then(Moment::StepEnd);
    if play.date().ends_year {
        play.then(Moment::YearEnd);
    }
}
