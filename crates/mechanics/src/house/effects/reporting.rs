//! Who is told what a rule has done.

use super::running::Running;
use crate::house::language::{Effect, Key, READERS, Scope};
use crate::house::reckoning::Thing;
use crate::prelude::*;

impl Running<'_, '_> {
    /// Those of a thing's own side who are there to see it.
    pub(super) fn own_side_of(&self, thing: &Thing) -> Audience {
        let (play, is_the_subject) = (&*self.play, *thing == self.subject.own);
        match (thing.force, thing.side, &self.subject.battle) {
            (Some(force), ..) => play.own_witnesses(force),
            (_, Some(side), Some(fight)) if is_the_subject => {
                let forces = Role::BOTH.map(|role| fight.forces(role)).concat();
                play.seats_in(play.witnesses(&forces)).filter(|&seat| play.side_of(seat) == side).collect()
            }
            (_, Some(side), _) => match thing.place.filter(|_| !is_the_subject) {
                Some(place) => play.onlookers(side, place),
                None => play.seats_of(side),
            },
            _ => Audience::Umpire,
        }
    }

    pub(super) fn own_side(&self) -> Audience {
        self.own_side_of(&self.subject.own)
    }

    pub(super) fn both(&self, a: Audience, b: Audience) -> Audience {
        if a == Audience::Public { a } else { self.play.seats_in(a).chain(self.play.seats_in(b)).collect() }
    }

    pub(super) fn event(&mut self, line: Line, audience: Audience) -> Event {
        self.has_told |= self.play.seats_in(self.own_side()).all(|seat| audience.includes(seat));
        let line = say!(heading_and_text = "{}: {}", &self.rule.name, line);
        Event::new(self.rule.id.clone(), Line { test: self.test.clone().map(Box::new), ..line }, audience)
    }

    pub(super) fn report(&mut self, line: Line, audience: Audience) {
        let event = self.event(line, audience);
        self.play.hold(event);
    }

    /// For what gives a commander cause to think again.
    pub(super) fn alert(&mut self, line: Line, audience: Audience) {
        let event = self.event(line, audience);
        self.play.rouse(event);
    }

    /// Reports something that holds for all of its forces for a time. Nobody learns from it who they are.
    pub(super) fn report_for_all(&mut self, text: Term, more: &[Arg]) {
        let own = self.own_side_of(self.it());
        let (who, audience) = match self.it().scope {
            Scope::Campaign => (say!(every_force = "every force"), Audience::Public),
            Scope::Side => (say!(every_force_of = "every force of {}", self.name()), own),
            Scope::Place => {
                let present =
                    self.forces().into_iter().flat_map(|force| self.play.seats_in(self.play.own_witnesses(force)));
                (say!(every_force_at = "every force at {}", self.name()), present.collect())
            }
            _ => (say!(own_words = "{}", self.name()), own),
        };
        self.report(Line { term: text, args: [&[who.into()], more].concat(), test: None }, audience);
    }

    /// Those whom the effect names. To `reveal` one thing to its own side is of no use, so there it is the rule's.
    fn readers(&self, effect: &Effect, of: &Thing) -> Audience {
        let ([everyone, own_side, enemies], to) = (READERS, effect.word(Key::To));
        let is_reader = |&seat: &SeatId| match of.side {
            _ if to != enemies => self.play.theatre.seat(seat).name == to,
            side => side.is_some_and(|side| !self.play.are_friends(side, self.play.side_of(seat))),
        };
        match to {
            _ if to == everyone => Audience::Public,
            _ if to == own_side => self.own_side_of(of),
            _ => self.play.theatre.seat_ids().filter(is_reader).collect(),
        }
    }

    pub(super) fn tell(&mut self, effect: &Effect) {
        let text = self.text(effect, Key::Text).unwrap_or_default();
        self.alert(say!(own_words = "{}", text), self.readers(effect, self.it()));
    }

    pub(super) fn ask(&mut self, effect: &Effect) {
        let text = self.text(effect, Key::Text).unwrap_or_default();
        let mail = self.play.affairs().mail;
        let number = mail.next_number();
        mail.petitions.push(Petition { number, from: None, text: format!("{}: {text}", self.rule.name) });
        self.report(say!(umpire_asked = "the umpire is asked, \"{}\"", text), Audience::Umpire);
    }

    /// Its readers get the outline of each force, as scouts would bring it.
    pub(super) fn reveal(&mut self, effect: &Effect) {
        let whose = if self.subject.own.side.is_some() { &self.subject.own } else { self.it() };
        let (audience, source) = (self.readers(effect, whose), Source::Hearsay(self.rule.name.to_string()));
        let mut forces = self.forces_held_or_not();
        if let Some(place) = self.it().place.filter(|_| self.it().scope == Scope::Place) {
            self.play.show_ground(audience, place);
            forces = self.play.everyone_where(|force| force.at == Some(place));
        }
        for force in forces {
            let Force { name, at: Some(at), .. } = self.play.force(force).clone() else { continue };
            self.play.show(audience, force, &source);
            self.alert(say!(Hearsay: is_revealed = "{} is at {}", name, at), audience);
        }
    }
}
