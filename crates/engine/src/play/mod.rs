//! The game in play, as a mechanic has it: the world, the dice, the agenda and the means to report.

mod accounts;
mod battles;
mod challenges;
mod marching;
mod officers;
mod regrouping;
mod sight;
mod waiting;
mod writing;

use std::sync::Arc;

use galloper_view::{Date, Line, Name, Order, Prompt, SeatId, SideId, Stage, Test, Verb, View};

use crate::agenda::{Moment, Step};
use crate::dice::{Dice, DiceStream};
use crate::world::{ForceId, World};
use crate::{Audience, Event, Outcome, Play, Seats, Setup};

impl std::ops::Deref for Play<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        self.world
    }
}

impl<'a> Play<'a> {
    pub fn new(setup: &'a Setup, world: &'a mut World, typed_dice: &'a [u8]) -> Self {
        Self {
            setup,
            theatre: &setup.theatre,
            map: &setup.theatre.map,
            rules: &setup.rules,
            world,
            outcome: Outcome::default(),
            scheduled: Vec::new(),
            repeats: false,
            typed_dice: typed_dice.iter(),
        }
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
            Step::Moment { moment, .. } if moment.tick().is_none() && self.rules.cued(&moment).is_empty() => {}
            step => self.scheduled.push(step),
        }
    }

    /// Gives the mechanic this moment again, after what it has scheduled.
    pub fn repeat(&mut self) {
        self.repeats = true;
    }

    pub fn view(&self, seat: SeatId) -> View<'_> {
        self.world.view(self.setup, seat)
    }

    /// Prompts `seats`, and goes on when their orders are in.
    pub fn ask(&mut self, stage: Stage, ask: Line, default: Line, seats: Seats) {
        self.prompt(Prompt::new(stage, ask, default), seats);
    }

    pub fn prompt(&mut self, prompt: Prompt, seats: Seats) {
        let stage = prompt.stage;
        self.then(Step::Publish);
        self.then(Step::Ask(prompt.into(), seats));
        self.then(Moment::Asked(stage));
        self.then(Step::AwaitOrders(stage));
    }

    /// The force that a seat's order is for, unless a battle holds it.
    pub fn subject(&self, seat: SeatId, order: &Order) -> Option<ForceId> {
        Some(self.world.desk(seat).picture.force(order.subject?)).filter(|&force| !self.is_held(force))
    }

    /// `about` is the rule's key and the names of whoever the roll is for, which together pick its dice.
    pub fn roll(&mut self, about: &[&str], dice: Dice) -> Test {
        self.world.roller.roll(self.world.clock.turn, about, dice, self.typed_dice.by_ref().copied())
    }

    /// For several rolls that are all `about` one thing. Opening a stream is dear, so they share one.
    pub fn stream(&mut self, about: &[&str]) -> DiceStream {
        self.world.roller.stream(self.world.clock.turn, about)
    }

    pub fn roll_from(&mut self, stream: &mut DiceStream, dice: Dice) -> Test {
        stream.roll(dice, self.typed_dice.by_ref().copied())
    }

    /// The order with this verb that a force has been given, unless it has lost its orders.
    pub fn order(&self, force: ForceId, verb: &Verb) -> Option<&Order> {
        let army = self.world.force(force);
        let desk = self.world.desk(army.seat);
        let handle = desk.picture.handle(force).filter(|_| !army.tasks.orders_lost && !self.is_held(force))?;
        desk.orders.iter().find(|order| order.subject == Some(handle) && order.is(verb))
    }

    /// Every order with this verb, seat by seat.
    pub fn orders(&self, verb: &Verb) -> Vec<(SeatId, Order)> {
        let given =
            self.theatre.seat_ids().flat_map(|seat| self.desk(seat).orders.iter().map(move |order| (seat, order)));
        given.filter(|(_, order)| order.is(verb)).map(|(seat, order)| (seat, order.clone())).collect()
    }

    /// Every order with a verb that is given to forces, with the force that it is for.
    pub fn force_orders(&self, verb: &Verb) -> Vec<(ForceId, Order)> {
        self.orders(verb).into_iter().filter_map(|(seat, order)| Some((self.subject(seat, &order)?, order))).collect()
    }

    pub fn seats_of(&self, side: SideId) -> Audience {
        self.theatre.seats_of(side).collect()
    }

    /// Logs an event, and keeps it from its audience until the turn is published.
    pub fn hold(&mut self, event: Event) {
        let event = self.log(event);
        self.world.held.extend(event);
    }

    /// Logs an event and releases it now.
    pub fn tell(&mut self, event: Event) {
        let event = self.log(event);
        self.outcome.released.extend(event);
    }
    /// How many events have come of this command so far.
    pub fn logged(&self) -> usize {
        self.outcome.events.len()
    }

    fn log(&mut self, mut event: Event) -> Option<Arc<Event>> {
        event.report.turn = self.world.clock.turn;
        (!self.world.is_quiet).then(|| self.outcome.events.push_mut(event.into()).clone())
    }
}
