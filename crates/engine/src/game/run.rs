//! Works through the agenda until a person is needed.

use std::collections::VecDeque;

use galloper_view::{Prompt, Text, Tick, Turn, Verdict};

use crate::agenda::{Moment, Step};

use crate::Play;
use crate::world::ForceId;
use crate::{Outcome, Seats};

/// Far more than the largest turn takes, so that rules which go round in a circle are stopped.
const MOST_STEPS: usize = 2_000_000;

pub(super) struct Run<'a> {
    pub play: Play<'a>,

    pub agenda: &'a mut VecDeque<Step>,
}

impl Run<'_> {
    pub fn start_turn(&mut self) {
        self.play.world.roller.start_turn();
        self.play.world.tick = Tick::Start;
        self.agenda.extend([Moment::TurnStart.into(), Moment::Turn.into(), Moment::TurnEnd.into(), Step::EndTurn]);
    }

    /// Stops waiting for orders, so that whoever has given none has the default. If the turn `is_counted` against the
    /// battles that wait, it is not run until any that are out of time have been decided.
    pub fn close_orders(&mut self, is_counted: bool) {
        if let Some(&Step::AwaitOrders(stage)) = self.agenda.front() {
            self.agenda[0] = Moment::Answered(stage).into();
            for desk in &mut self.play.world.desks {
                desk.picture.knowledge.prompt = None;
                (desk.roused, desk.alarmed, desk.written_to) = (false, false, false);
            }
            self.play.world.forces.iter_mut().for_each(|force| force.trail.clear());
            if is_counted && !self.play.battles.is_empty() {
                self.play.count_a_turn_waited();
                self.agenda.push_front(Step::AwaitBattles);
            }
        }
    }

    /// Where things happen when they are done, has everyone told of what is now afoot as soon as it is.
    pub fn publish_at_once(&mut self) {
        if self.play.rules.has_rounds() {
            self.play.then(Step::Publish);
        }
    }

    pub fn finish(&mut self, quick_battles: bool) -> Outcome {
        self.run_on(quick_battles);
        self.play.outcome.unused_dice.extend(&mut self.play.typed_dice);
        std::mem::take(&mut self.play.outcome)
    }

    pub fn run_on(&mut self, quick_battles: bool) {
        for _ in 0..MOST_STEPS {
            while let Some(step) = self.play.scheduled.pop() {
                self.agenda.push_front(step);
            }
            if self.waits_for_all_battles() {
                continue;
            }
            match self.agenda.front() {
                Some(Step::AwaitBattles) => {
                    if !self.pass_battles(quick_battles) {
                        return;
                    }
                }
                Some(Step::AwaitOrders(_)) | None => return,
                Some(Step::Publish | Step::EndTurn) if self.play.world.is_withheld => return,
                _ => self.take_step(),
            }
        }
        self.play.outcome.is_cut_short = true;
    }

    fn take_step(&mut self) {
        match self.agenda.pop_front() {
            Some(Step::Moment { moment: Moment::Enter(mut strides), from }) if !self.play.battles.is_empty() => {
                self.play.halt_short_of_battles(&mut strides);
                self.offer_moment(Moment::Enter(strides), from);
            }
            Some(Step::Moment { moment, from }) => self.offer_moment(moment, from),
            Some(Step::Brief(place)) if self.play.battle(place).is_some() => {
                [Moment::BeforeBattle(place), Moment::Briefing].into_iter().for_each(|moment| self.play.then(moment))
            }
            Some(Step::Release(held)) => self.release(held),
            Some(Step::Publish) => self.publish(),
            Some(Step::ReviewOrders) => self.play.theatre.seat_ids().for_each(|seat| self.play.review_orders(seat)),
            Some(Step::Ask(prompt, seats)) => self.ask(&prompt, seats),
            Some(Step::CallTheRoll(place)) => {
                let forces: Vec<_> =
                    self.play.world.battle(place).into_iter().flat_map(|battle| battle.forces()).collect();
                forces.into_iter().for_each(|(_, force)| self.play.disperse_if_spent(force));
            }
            Some(Step::CloseBattle(place)) => self.play.world.battles.retain(|battle| battle.place != place),
            Some(Step::Shelve(place)) => self.play.shelve(place),
            Some(Step::DiceFor(id)) => {
                self.play.take_up(id).into_iter().for_each(|place| self.play.then(Moment::QuickBattle(place)))
            }
            Some(Step::EndTurn) => self.end_turn(),
            Some(Step::AwaitBattles | Step::AwaitOrders(_) | Step::Brief(_)) | None => {}
        }
    }

    pub fn offer_moment(&mut self, mut moment: Moment, from: Option<Text>) {
        if let (Moment::Enter(strides), None) = (&mut moment, &from) {
            strides.retain(|stride| !self.play.force(stride.force).tasks.march.is_empty());
        }
        self.play.world.tick = moment.tick().unwrap_or(self.play.world.tick);
        let (rules, all) = (self.play.rules, self.play.rules.in_force());
        let first = from.and_then(|name| all.iter().position(|it| it.listing.name == name)).unwrap_or(0);
        let mut cued = rules.cued(&moment).iter().filter(|&&index| index >= first).map(|&index| &all[index]);
        while let Some(mechanic) = cued.next() {
            mechanic.on(&mut self.play, &moment);
            if !self.play.scheduled.is_empty() {
                let next = if std::mem::take(&mut self.play.repeats) { Some(mechanic) } else { cued.next() };
                return self
                    .play
                    .scheduled
                    .extend(next.map(|it| Step::Moment { moment, from: Some(it.listing.name.into()) }));
            }
        }
    }

    pub fn publish(&mut self) {
        for (seat, news) in std::mem::take(&mut self.play.world.held_news) {
            self.play.world.desks[seat.index()].picture.absorb(news);
        }
        for moment in [Moment::Look, Moment::Looked] {
            let rules = self.play.rules;
            rules.cued(&moment).iter().for_each(|&index| rules.in_force()[index].on(&mut self.play, &moment));
        }
        let world = &mut *self.play.world;
        for (desk, seat) in world.desks.iter_mut().zip(&self.play.theatre.seats) {
            desk.picture.knowledge.books.clone_from(&world.books[seat.side.index()]);
        }
        for picture in world.desks.iter_mut().map(|desk| &mut desk.picture).chain([&mut world.public]) {
            picture.knowledge.out.clone_from(&world.out);
            picture.knowledge.coalitions.clone_from(&world.coalitions);
            picture.knowledge.verdict.clone_from(&world.verdict);
        }
        self.play.outcome.released.append(&mut world.held);
    }

    fn ask(&mut self, prompt: &Prompt, seats: Seats) {
        self.clear_desks();
        self.play.world.unheard = self.play.playing().is_empty().then(|| prompt.clone());
        let world = &mut *self.play.world;
        world.asked = Some((world.clock.turn, prompt.stage));
        for seat in self.play.theatre.seat_ids() {
            // Nobody need wait for a commander who has nothing on the map but what battles hold.
            let held = || {
                world
                    .roster()
                    .filter(|(_, force)| force.seat == seat && force.at.is_some())
                    .map(|(id, _)| world.is_held(id))
            };
            let is_tied = !world.battles.is_empty() && held().min() == Some(true);
            world.knowledge_mut(seat).prompt =
                seats.contains(seat).then(|| Prompt { pressing: prompt.pressing && !is_tied, ..prompt.clone() });
        }
    }

    fn clear_desks(&mut self) {
        for desk in &mut self.play.world.desks {
            desk.orders.clear();
            desk.received = None;
        }
    }

    fn end_turn(&mut self) {
        let is_last_turn = self.play.is_last_turn();
        let world = &mut *self.play.world;
        let turn = world.clock.turn;
        if is_last_turn {
            world.verdict.get_or_insert(Verdict { winners: Vec::new(), standings: Vec::new() });
        }
        // The umpire can end a campaign in the middle of a turn.
        if world.verdict.is_some() {
            self.agenda.clear();
            world.desks.iter_mut().for_each(|desk| desk.picture.knowledge.prompt = None);
        }
        world.grants.clear();
        world.joined.clear();
        self.play.end_tasks(ForceId::all(self.play.forces.len()));
        self.clear_desks();
        self.publish();
        if !self.play.is_quiet && (!self.play.date().midweek || self.play.world.verdict.is_some()) {
            self.play.outcome.published.push((turn, self.play.world.public.knowledge.clone()));
        }
        if self.play.world.verdict.is_none() {
            self.play.world.clock.turn = Turn(turn.0 + 1);
            self.start_turn();
        }
    }
}
