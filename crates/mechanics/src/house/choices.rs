//! The choices that rules have put to players: who is shown them, and when each is settled.

use super::effects::Running;
use super::language::{House, Rule};
use super::orders::{ANSWER, words_of};
use super::pending::{Choice, Pending, Question, Questions};
use super::reckoning::{Fuel, Subject};
use crate::prelude::*;

/// Those that it was put to who are still there to answer.
fn players(play: &Play, choice: &Choice) -> Vec<SeatId> {
    play.playing().into_iter().filter(|&seat| choice.seats.contains(seat) && !play.desk(seat).obeys).collect()
}

/// Whatever the rule has remembered may be a secret, and so may the enemy's forces in a battle.
fn as_known(subject: &Subject, play: &Play, seat: SeatId) -> Subject {
    let known = |force: ForceId| {
        let handle = play.desk(seat).picture.handle(force).filter(|_| play.force(force).side == play.side_of(seat));
        handle.filter(|&it| play.view(seat).is_in_sight(play.view(seat).force(it))).map(ForceId::from)
    };
    let mut own = subject.own.clone();
    if let Some(force) = own.force {
        own.force = play.desk(seat).picture.handle(force).map(ForceId::from);
        own.place = play.desk(seat).picture.sighting(force).and_then(|seen| seen.at);
    }
    Subject { battle: subject.battle.as_ref().map(|fight| fight.as_known(known).into()), ..own.into() }
}

impl House {
    /// A rule may have been changed or switched off since it put a choice.
    fn putting(&self, choice: &Choice) -> Option<&Rule> {
        self.rule(&choice.rule)
            .filter(|rule| rule.is_a_choice() && !rule.is_off && rule.scope == choice.subject.own.scope)
    }

    pub(super) fn waits(&self, choice: &Choice) -> bool {
        self.putting(choice).is_some_and(|rule| rule.waits)
    }

    pub(super) fn show_choices(&self, play: &mut Play) {
        for seat in play.theatre.seat_ids() {
            let pending = play.parts.read::<Pending>();
            let question = |choice: &Choice| {
                let is_open = self.putting(choice).is_some_and(|rule| rule.takes.iter().any(|it| it.is_once));
                let taken = pending.given.iter().filter(|it| is_open && it.rule == choice.rule);
                let (rule, title) = (choice.rule.clone(), choice.title.clone());
                let subject = as_known(&choice.subject, play, seat);
                Question { rule, title, subject, taken: taken.map(|it| it.particulars.clone()).collect() }
            };
            let his = pending.choices.iter().filter(|it| it.seats.contains(seat) && (it.is_asked || !self.waits(it)));
            let questions = Some(Questions(his.map(question).collect())).filter(|it| !it.0.is_empty());
            play.knowledge_mut(seat).parts.set(questions);
        }
    }

    /// Notes which choices go with the orders that have just been asked for.
    pub(super) fn note_who_is_asked(&self, play: &mut Play) {
        play.with_part(|pending: &mut Pending, play| {
            for choice in pending.choices.iter_mut().filter(|choice| !self.waits(choice)) {
                let players = players(play, choice);
                choice.is_asked |= players.is_empty();
                for seat in players {
                    if let Some(prompt) = &mut play.knowledge_mut(seat).prompt {
                        (choice.is_asked, prompt.pressing) = (true, true);
                    }
                }
            }
        });
    }

    fn settle(&self, play: &mut Play, Choice { mut subject, answer, .. }: Choice, rule: &Rule) {
        let fuel = Fuel::full();
        subject.bring_up_to_date(play);
        Running::new(self, rule, subject, play, &fuel).settle(answer);
        rule.report_if_stopped(play, &fuel);
    }

    /// Where several commanders of a side have answered, the senior's stands.
    pub(super) fn settle_with_the_orders(&self, play: &mut Play) {
        let answers = play.orders(&ANSWER);
        let due: Vec<Choice> = play.with_part(|pending: &mut Pending, play| {
            // One that comes of a late result can be answered with orders that were asked for before it.
            let is_due = |choice: &mut Choice| {
                let own = answers.iter().filter(|(seat, _)| choice.seats.contains(*seat));
                let mut own = own.map(|(seat, order)| words_of(&play.view(*seat), order));
                choice.answer = own.find(|(title, _)| *title == *choice.title).map(|(_, words)| words);
                (choice.is_asked || choice.answer.is_some()) && !self.waits(choice)
            };
            pending.choices.extract_if(.., is_due).collect()
        });
        for choice in due {
            self.putting(&choice).into_iter().for_each(|rule| self.settle(play, choice.clone(), rule));
        }
    }

    pub(super) fn note_decision(&self, play: &mut Play, words: Vec<String>) {
        play.with_part(|pending: &mut Pending, _| {
            let asked = pending.choices.iter_mut().find(|choice| choice.is_asked && self.waits(choice));
            asked.into_iter().for_each(|choice| choice.answer = Some(words.clone()));
        });
    }

    /// Whether play has stopped for a choice, and not for something else at the table.
    pub(super) fn is_waiting(&self, play: &Play) -> bool {
        play.parts.read::<Pending>().choices.iter().any(|choice| choice.is_asked && self.waits(choice))
    }

    /// Settles the choice that play has stopped for, if it has, and stops it for the next that anybody can answer.
    pub(super) fn put_in_turn(&self, play: &mut Play) {
        for _ in 0..Pending::MOST {
            let next = play.with_part(|pending: &mut Pending, _| {
                let asked = pending.choices.iter().position(|choice| choice.is_asked && self.waits(choice));
                let index = asked.or(pending.choices.iter().position(|choice| self.waits(choice)))?;
                Some(pending.choices.remove(index))
            });
            let Some((choice, rule)) = next.and_then(|choice| Some((choice.clone(), self.putting(&choice)?))) else {
                return;
            };
            let (seats, fuel) = (players(play, &choice), Fuel::full());
            let is_open = Running::new(self, rule, choice.subject.clone(), play, &fuel).name_by_default().is_some();
            if choice.is_asked || seats.is_empty() || !is_open {
                self.settle(play, choice, rule);
                continue;
            }
            let ask = say!(make_your_choice = "{}: make your choice", &choice.title);
            let default = say!(with_no_answer = "With no answer, the choice is made by default.");
            let prompt =
                Prompt { phase: Some(term!(choosing = "choosing")), ..Prompt::new(Stage::Table, ask, default) };
            play.part::<Pending>().choices.insert(0, Choice { is_asked: true, ..choice });
            return play.prompt(prompt, seats.into_iter().collect());
        }
    }
}
