//! One running of a rule, for one subject.

use crate::house::language::{Effect, Expression, House, Key, Rule, Scope};
use crate::house::reckoning::{Datum, Fuel, Reckoner, Subject, Thing};
use crate::prelude::*;

pub(super) const ACCOUNT: &str = "house rules";

pub struct Running<'a, 'p> {
    pub house: &'a House,
    pub rule: &'a Rule,
    pub subject: Subject,
    pub play: &'a mut Play<'p>,
    pub(super) fuel: &'a Fuel,
    /// What the effect in hand falls on, if not the subject.
    pub(super) other: Option<Thing>,
    /// The dice that its reports carry.
    pub(super) test: Option<Test>,
    /// How many rules have called each other to get to it.
    pub(super) depth: usize,
    /// Its own side has had a report of it.
    pub(super) has_told: bool,
}

impl<'a, 'p> Running<'a, 'p> {
    pub fn new(house: &'a House, rule: &'a Rule, subject: Subject, play: &'a mut Play<'p>, fuel: &'a Fuel) -> Self {
        Self { house, rule, subject, play, fuel, other: None, test: None, depth: 0, has_told: false }
    }

    pub(super) fn it(&self) -> &Thing {
        self.other.as_ref().unwrap_or(&self.subject.own)
    }

    pub fn reckoner(&self) -> Reckoner<'_> {
        let reckoner = Reckoner::new(&*self.play, &self.subject, self.fuel);
        self.other.as_ref().map_or(reckoner, |other| reckoner.at(other))
    }

    pub(super) fn number(&self, expression: &Expression) -> i64 {
        self.reckoner().number(expression).unwrap_or(0)
    }

    pub(super) fn amount(&self, effect: &Effect) -> i64 {
        effect.get(Key::Value).map_or(0, |value| self.number(value))
    }

    pub(super) fn thing(&self, effect: &Effect, key: Key) -> Option<Thing> {
        self.reckoner().value(effect.get(key)?)?.thing()
    }

    /// The dice follow it, so it has no full stop of its own.
    pub(super) fn text(&self, effect: &Effect, key: Key) -> Option<String> {
        Some(self.reckoner().words(effect.get(key)?)?.trim_end_matches('.').into())
    }

    pub(super) fn name_of(&self, thing: &Thing) -> String {
        if thing.scope == Scope::Campaign {
            "anyone".into()
        } else {
            self.reckoner().label_of(&Datum::Thing(thing.clone()))
        }
    }

    pub(super) fn name(&self) -> String {
        self.name_of(self.it())
    }

    /// Those that the effect falls on: the one force, or all of the campaign's, the side's or the place's.
    /// A battle that waits for its table keeps its own as they are.
    pub(super) fn forces(&self) -> Vec<ForceId> {
        self.forces_held_or_not().into_iter().filter(|&force| !self.play.is_held(force)).collect()
    }

    pub(super) fn forces_held_or_not(&self) -> Vec<ForceId> {
        let it = self.it();
        let battle = self.subject.battle.as_ref().filter(|_| self.other.is_none());
        let is_among = |id: ForceId, force: &Force| match it.scope {
            Scope::Side => Some(force.side) == it.side && battle.is_none_or(|fight| fight.role_of(id).is_some()),
            Scope::Place => force.at == it.place,
            Scope::Campaign => true,
            _ => Some(id) == it.force,
        };
        let is_there = |force: &Force| force.is_fielded() || (it.force.is_some() && force.at.is_some());
        self.play.roster().filter(|&(id, force)| is_there(force) && is_among(id, force)).map(|(id, _)| id).collect()
    }

    /// The one force, if it is still on the map and no battle holds it.
    pub(super) fn force(&self) -> Option<ForceId> {
        let is_there = |force: &Force| force.at.is_some() || force.is_a_roster();
        self.it().force.filter(|&force| is_there(self.play.force(force)) && !self.play.is_held(force))
    }

    /// The battle that a force is in.
    pub(super) fn battle_of(&self, force: ForceId) -> Option<PlaceId> {
        self.play.battles.iter().find(|battle| battle.forces().any(|(_, own)| own == force)).map(|battle| battle.place)
    }
}

impl Rule {
    /// Tells the umpire if it has reached one of its limits.
    pub(in crate::house) fn report_if_stopped(&self, play: &mut Play, fuel: &Fuel) {
        if fuel.is_spent() {
            let text = term!(Notable: rule_is_stopped = "{} was stopped part of the way through, as it had too much to do. Narrow what it looks at, or how often it calls on others");
            play.hold(Event::new(self.id.clone(), say!(text, &self.name), Audience::Umpire).of_kind(Kind::Notice));
        }
    }
}
