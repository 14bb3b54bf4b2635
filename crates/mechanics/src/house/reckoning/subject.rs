//! What one running of a rule is about.

use super::fight::Fight;
use crate::house::language::Scope;
use crate::house::tally::Bearer;
use crate::prelude::*;

/// A side, a place or the like, with all that it belongs to. In a seat's reckoning a force goes by his handle for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thing {
    pub scope: Scope,
    pub side: Option<SideId>,
    pub place: Option<PlaceId>,
    pub force: Option<ForceId>,
    /// Of a commander or a unit.
    pub name: Option<Name>,
}

/// What an expression has come to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Datum {
    Number(i64),
    Words(String),
    Thing(Thing),
    /// As the holder of a neutral place is.
    Nothing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    pub own: Thing,
    pub battle: Option<Box<Fight>>,
    /// Where the step that it is making began.
    pub from: Option<PlaceId>,
    pub roll: Option<i64>,
    /// What has been named or remembered, latest last.
    pub names: Vec<(Name, Datum)>,
}

impl Thing {
    pub const CAMPAIGN: Self = Self { scope: Scope::Campaign, side: None, place: None, force: None, name: None };

    pub fn of_side(side: SideId) -> Self {
        Self { scope: Scope::Side, side: Some(side), ..Self::CAMPAIGN }
    }

    pub fn of_place(place: PlaceId, holder: Option<SideId>) -> Self {
        Self { scope: Scope::Place, side: holder, place: Some(place), ..Self::CAMPAIGN }
    }

    pub fn of_force(force: ForceId, side: SideId, place: Option<PlaceId>) -> Self {
        Self { scope: Scope::Force, side: Some(side), place, force: Some(force), name: None }
    }

    pub fn in_world(world: &World, force: ForceId) -> Self {
        Self::of_force(force, world.force(force).side, world.force(force).at)
    }

    /// A commander or a unit of this force.
    pub fn part(&self, scope: Scope, name: &Name) -> Self {
        Self { scope, name: Some(name.clone()), ..self.clone() }
    }

    pub fn name_as(&self, scope: Scope) -> Option<&Name> {
        self.name.as_ref().filter(|_| self.scope == scope)
    }

    /// Whether it is that one, wherever either is said to be.
    pub fn is(&self, other: &Self) -> bool {
        self.scope == other.scope
            && match self.scope {
                Scope::Campaign | Scope::Side => self.side == other.side,
                Scope::Place => self.place == other.place,
                Scope::Force => self.force == other.force,
                Scope::Commander | Scope::Unit => (self.side, &self.name) == (other.side, &other.name),
            }
    }

    /// What carries a counter of this scope for it.
    pub fn bearer(&self, world: &World, scope: Scope) -> Option<Bearer> {
        Some(match scope {
            Scope::Campaign => Bearer::Campaign,
            Scope::Side => Bearer::Side(self.side?),
            Scope::Place => Bearer::Place(self.place?),
            Scope::Force => Bearer::Force(self.force?),
            Scope::Commander => {
                Bearer::Commander(world.officers.iter().position(|it| Some(&it.name) == self.name_as(scope))?)
            }
            Scope::Unit => Bearer::Unit(self.side?, self.name_as(scope)?.clone()),
        })
    }

    /// Troops may have marched or been regrouped since they were last spoken of.
    pub fn bring_up_to_date(&mut self, world: &World) {
        let has_it = |force: &Force| {
            Some(force.side) == self.side && self.name_as(Scope::Unit).is_some_and(|it| force.unit_named(it).is_some())
        };
        let officer = world.officers.iter().find(|it| Some(&it.name) == self.name_as(Scope::Commander));
        let found = world.everyone_where(has_it).pop().or_else(|| world.force_of(officer?));
        if let Some(force) = found.or(self.force) {
            (self.force, self.place) = (Some(force), world.force(force).at);
        }
    }
}

impl Datum {
    pub fn thing(self) -> Option<Thing> {
        if let Self::Thing(thing) = self { Some(thing) } else { None }
    }
}

impl From<bool> for Datum {
    fn from(is_so: bool) -> Self {
        Self::Number(is_so.into())
    }
}

impl From<Option<Thing>> for Datum {
    fn from(thing: Option<Thing>) -> Self {
        thing.map_or(Self::Nothing, Self::Thing)
    }
}

impl From<Thing> for Subject {
    fn from(own: Thing) -> Self {
        Self { own, battle: None, from: None, roll: None, names: Vec::new() }
    }
}

impl Subject {
    pub fn bring_up_to_date(&mut self, world: &World) {
        self.own.bring_up_to_date(world);
        for (_, datum) in &mut self.names {
            if let Datum::Thing(thing) = datum {
                thing.bring_up_to_date(world);
            }
        }
    }
}
