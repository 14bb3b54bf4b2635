//! What a turn is made of, and who marches when.

pub mod by_receipt;
pub mod day_by_day;
pub mod rounds;
pub mod together;
pub mod turn_about;

use crate::prelude::*;

/// A turn in which every seat is asked once.
fn lay_out_turn(play: &mut Play, default: Line) {
    let seats = play.playing().into_iter().filter(|&seat| !play.desk(seat).obeys).collect();
    if play.date().rest {
        let default =
            say!(no_orders = "With no orders, losses are made good, weakest unit first, and the rest is saved.");
        return play.ask(Stage::Rest, say!(rest_recruit = "Rest and recruit"), default, seats);
    }
    play.ask(Stage::Orders, say!(give_your = "Give your orders"), default, seats);
    lay_out_moves(play);
}

/// All of a turn that follows its orders.
fn lay_out_moves(play: &mut Play) {
    [Moment::Prepare, Moment::Moves, Moment::StepEnd].into_iter().for_each(|moment| play.then(moment));
    if play.date().ends_day {
        play.then(Moment::DayEnd);
    }
    if play.date().ends_year {
        play.then(Moment::YearEnd);
    }
}

/// Has these forces make their moves at one time, and then fight whomever they have met.
fn march_together(play: &mut Play, forces: &[ForceId]) {
    forces.iter().for_each(|&force| play.then(Moment::SetOut(force)));
    play.then(Moment::March(forces.into()));
    play.then(Moment::Contact);
}
