//! The game in play, as a mechanic has it: the world, the dice, the agenda and the means to report.

mod accounts;
mod battles;
mod marching;
mod officers;
mod plans;
mod regrouping;
mod sight;
mod stacks;

use std::sync::Arc;

use galloper_view::{Date, Line, Name, Order, Prompt, SeatId, SideId, Stage, Test, Theatre, Verb};

use crate::agenda::{Moment, Step};
use crate::dice::{Dice, Handful};
use crate::world::{Filed, ForceId, World};
use crate::{Audience, Event, Outcome, Rulebook, Seats, Setup};

pub struct Play<'a> {
    pub setup: &'a Setup,
    pub theatre: &'a Theatre,
    pub rules: &'a Rulebook,
    pub world: &'a mut World,
    pub(crate) outcome: Outcome,
    /// What is to happen next, ahead of the rest of the agenda.
    pub(crate) scheduled: Vec<Step>,
    pub(crate) typed_dice: std::slice::Iter<'a, u8>,
    /// The mechanic that has the moment is to have it again, after what it has scheduled.
    pub(crate) repeats: bool,
}

impl<'a> Play<'a> {
    pub(crate) fn new(setup: &'a Setup, world: &'a mut World, typed_dice: &'a [u8]) -> Self {
        Self {
            setup,
            theatre: &setup.theatre,
            rules: &setup.rules,
            world,
            outcome: Outcome::default(),
            scheduled: Vec::new(),
            repeats: false,
            typed_dice: typed_dice.iter(),
        }
    }

    /// Spares the lists of a whole turn from being moved as they grow.
    pub(crate) fn make_room(&mut self) {
        const USUAL: usize = 24;
        self.outcome.events.reserve(2 * USUAL);
        self.outcome.released.reserve(2 * USUAL);
        self.scheduled.reserve(USUAL);
    }

    pub fn date(&self) -> &'a Date {
        self.theatre.date(self.world.clock.turn)
    }

    pub fn is_last_turn(&self) -> bool {
        self.world.clock.turn.index() + 1 == self.theatre.dates.len()
    }

    /// The turn before this one.
    pub fn last_date(&self) -> Option<&'a Date> {
        self.theatre.dates[..self.world.clock.turn.index()].last()
    }

    pub fn name(&self, force: ForceId) -> Name {
        self.world.force(force).name.clone()
    }

    pub fn side_of(&self, seat: SeatId) -> SideId {
        self.theatre.seat(seat).side
    }

    /// The seats that are still in the campaign.
    pub fn playing(&self) -> Vec<SeatId> {
        self.theatre
            .seat_ids()
            .filter(|&seat| !self.world.out.contains(&self.side_of(seat)) && !self.world.desk(seat).fallen)
            .collect()
    }

    /// A moment that no mechanic would act on is left out.
    pub fn then(&mut self, step: impl Into<Step>) {
        match step.into() {
            Step::Moment { moment, from } if moment.tick().is_none() && self.rules.cued(&moment, from).is_empty() => {}
            step => self.scheduled.push(step),
        }
    }

    /// Prompts `seats`, and goes on when their orders are in.
    pub fn ask(&mut self, stage: Stage, ask: &'static str, default: &'static str, seats: Seats) {
        self.prompt(Prompt::new(stage, ask, default), seats);
    }

    pub fn prompt(&mut self, prompt: Prompt, seats: Seats) {
        let stage = prompt.stage;
        self.then(Step::Publish);
        self.then(Step::Ask(prompt.into(), seats));
        self.then(Moment::Asked(stage));
        self.then(Step::AwaitOrders(stage));
    }

    /// Asks a side for one order at the table. The mechanic then has the same moment again, to see what is left to do.
    pub fn ask_at_table(&mut self, side: SideId, phase: &'static str, ask: String, default: &'static str) {
        let prompt = Prompt { phase: Some(phase.into()), ..Prompt::new(Stage::Table, ask, default) };
        self.prompt(prompt, self.theatre.seats_of(side).collect());
        self.repeats = true;
    }

    /// Where the sides play turn about, the one whose turn it is.
    pub fn mover(&self) -> SideId {
        SideId::at(self.world.clock.turn.index() % self.theatre.sides.len())
    }

    /// Tells everyone at once, as befits a game on a board.
    pub fn announce(&mut self, rule: &'static str, line: Line) {
        self.hold(Event::new(rule, line, Audience::Public));
    }

    /// The force that a seat's order is for.
    pub fn subject(&self, seat: SeatId, order: &Order) -> Option<ForceId> {
        Some(self.world.desk(seat).picture.force(order.subject?))
    }

    /// `about` is the rule's key and the names of whoever the roll is for, which together pick its dice.
    pub fn roll(&mut self, about: &[&str], dice: Dice) -> Test {
        self.world.cup.roll(self.world.clock.turn, about, dice, self.typed_dice.by_ref().copied())
    }

    /// For several rolls that are all `about` one thing. Opening a stream is dear, so they share one.
    pub fn handful(&mut self, about: &[&str]) -> Handful {
        self.world.cup.handful(self.world.clock.turn, about)
    }

    pub fn roll_from(&mut self, handful: &mut Handful, dice: Dice) -> Test {
        handful.roll(dice, self.typed_dice.by_ref().copied())
    }

    /// The order with this verb that a force has been given, unless it has lost its orders.
    pub fn order(&self, force: ForceId, verb: &Verb) -> Option<&Order> {
        let army = self.world.force(force);
        let desk = self.world.desk(army.seat);
        let handle = desk.picture.handle(force).filter(|_| !army.tasks.orders_lost)?;
        desk.orders.iter().find(|order| order.subject == Some(handle) && order.is(verb))
    }

    /// Every order with this verb, seat by seat.
    pub fn orders(&self, verb: &Verb) -> Vec<(SeatId, Filed)> {
        self.filed_with(verb, |seat, _| Some(seat))
    }

    /// Every order with a verb that is given to forces, with the force that it is for.
    pub fn force_orders(&self, verb: &Verb) -> Vec<(ForceId, Filed)> {
        self.filed_with(verb, |seat, order| self.subject(seat, order))
    }

    fn filed_with<T>(&self, verb: &Verb, whose: impl Fn(SeatId, &Order) -> Option<T>) -> Vec<(T, Filed)> {
        let mut all = Vec::new();
        for (seat, desk) in self.theatre.seat_ids().zip(&self.world.desks) {
            for (line, order) in desk.orders.iter().enumerate().filter(|(_, order)| order.is(verb)) {
                if let Some(whose) = whose(seat, order) {
                    if all.is_empty() {
                        all.reserve(self.world.desks.len());
                    }
                    all.push((whose, desk.filed(line)));
                }
            }
        }
        all
    }

    pub fn seats_of(&self, side: SideId) -> Audience {
        self.theatre.seats_of(side).collect()
    }

    /// Logs an event, and keeps it from its audience until the turn is published.
    #[inline]
    pub fn hold(&mut self, event: Event) {
        let event = self.log(event);
        self.world.held.push(event);
    }

    /// Logs an event and releases it now.
    pub fn tell(&mut self, event: Event) {
        let event = self.log(event);
        self.outcome.released.push(event);
    }

    #[inline]
    fn log(&mut self, mut event: Event) -> Arc<Event> {
        event.report.turn = self.world.clock.turn;
        self.outcome.events.push_mut(event.into()).clone()
    }
}
