//! Finds the things that a group is made up of.

use super::reckoner::Reckoner;
use super::subject::{Datum, Thing};
use crate::house::language::{Allegiance, Expression, Fact, Group, Noun, Scope};
use crate::prelude::*;

impl Reckoner<'_> {
    /// Those of a group, or one thing by itself, if they are known for certain.
    pub fn all(self, expression: &Expression) -> Option<Vec<Thing>> {
        let (things, is_certain) = self.possible(expression)?;
        is_certain.then_some(things)
    }

    /// All that may be in it, and whether they are just those that are.
    pub(super) fn possible(self, expression: &Expression) -> Option<(Vec<Thing>, bool)> {
        let Expression::Group(group) = expression else {
            return Some((self.value(expression)?.thing().into_iter().collect(), true));
        };
        let mut is_certain = true;
        let mut known = |expression: &Expression| {
            let datum = self.value(expression);
            is_certain &= datum.is_some();
            datum
        };
        let [of, within, centre] = [&group.of, &group.within, &group.centre].map(|part| part.as_ref().map(&mut known));
        if [&of, &centre].contains(&&Some(Some(Datum::Nothing))) {
            return Some((Vec::new(), true));
        }
        let place_of = |given: Option<Option<Datum>>| given.map_or(self.it.place, |datum| datum?.thing()?.place);
        let reach = if let Some(Some(Datum::Number(reach))) = within { Some(reach) } else { None };
        let (circle, middle) = (place_of(centre).zip(reach), place_of(of.clone()));
        let is_adrift = (within.is_some() && circle.is_none()) || (group.noun == Noun::Neighbours && middle.is_none());
        if is_adrift && self.board.is_whole() {
            return self.fuel.burn(1).map(|()| (Vec::new(), true));
        }
        let of = of.flatten().and_then(Datum::thing);
        let mut things = match group.noun {
            Noun::Sides => self.sides(group.allegiance == Some(Allegiance::Neutral)),
            Noun::Forces | Noun::Commanders | Noun::Units => {
                let own = self.us.filter(|_| group.allegiance == Some(Allegiance::Own));
                let side = of.as_ref().filter(|of| of.scope != Scope::Place).and_then(|of| of.side).or(own);
                is_certain &= self.board.has_all_of(side);
                self.troops(group.noun.scope(), of.as_ref())
            }
            _ => self.places(group, of.as_ref(), middle, circle),
        };
        self.fuel.burn(things.len())?;
        let is_near =
            |thing: &Thing| circle.is_none_or(|(centre, reach)| self.steps(Some(centre), thing.place) <= Some(reach));
        things.retain(|thing| {
            let (there, mut fits) = (self.at(thing), is_near(thing));
            fits = fits && group.allegiance.is_none_or(|allegiance| self.owes(allegiance, thing));
            let holds =
                group.condition.as_ref().filter(|_| fits).map_or(Some(fits), |condition| there.holds(condition));
            is_certain &= holds.is_some();
            holds.unwrap_or(true)
        });
        self.fuel.burn(1).map(|()| (things, is_certain && !is_adrift))
    }

    fn owes(self, allegiance: Allegiance, thing: &Thing) -> bool {
        let fact = match allegiance {
            Allegiance::Own => Fact::Own,
            Allegiance::Friendly => Fact::Allied,
            Allegiance::Enemy => Fact::Enemy,
            Allegiance::Neutral => Fact::Neutral,
            Allegiance::Other => return self.within(self.it, thing.scope).is_none_or(|own| !own.is(thing)),
        };
        self.at(thing).fact(fact) == Some(true.into())
    }

    /// Those that are playing to win, or else the neutral ones.
    pub(super) fn sides(self, are_neutral: bool) -> Vec<Thing> {
        let theatre = self.board.theatre();
        let sides = theatre.side_ids().filter(|&side| theatre.side(side).is_neutral == are_neutral);
        sides.filter(|&side| !self.board.is_out(side)).map(Thing::of_side).collect()
    }

    /// It starts from the fewest that it can, since a map may have tens of thousands.
    fn places(
        self,
        group: &Group,
        of: Option<&Thing>,
        middle: Option<PlaceId>,
        circle: Option<(PlaceId, i64)>,
    ) -> Vec<Thing> {
        let map = &self.board.theatre().map;
        let owner = of.filter(|_| group.noun != Noun::Neighbours).and_then(|of| of.side);
        let holder = owner.or(self.us.filter(|_| group.allegiance == Some(Allegiance::Own)));
        let mut places: Vec<PlaceId> = match (middle.filter(|_| group.noun == Noun::Neighbours), holder, circle) {
            (Some(middle), ..) => map.neighbours(middle).collect(),
            (_, Some(side), _) => self.board.places_of(side),
            _ if group.noun == Noun::Towns => map.towns().collect(),
            (.., Some((centre, reach))) => map.within(centre, reach.clamp(0, map.places.len() as i64) as u32),
            _ => map.ids().collect(),
        };
        places.retain(|&place| group.noun != Noun::Towns || map.is_town(place));
        places.into_iter().map(|place| self.place(place)).collect()
    }

    fn troops(self, scope: Scope, of: Option<&Thing>) -> Vec<Thing> {
        let forces = match of.and_then(|of| self.within(of, Scope::Force)) {
            Some(force) => vec![force],
            None => {
                let mut all = self.board.forces();
                self.fuel.burn(all.len());
                all.retain(|it| {
                    of.is_none_or(|of| if of.scope == Scope::Place { of.place == it.place } else { of.side == it.side })
                });
                all
            }
        };
        forces.iter().flat_map(|force| self.parts(force, scope)).collect()
    }

    /// A force's units or commanders, or else itself. One who has fallen is among them just after that battle.
    pub fn parts(self, whole: &Thing, scope: Scope) -> Vec<Thing> {
        match (scope, whole.force) {
            (Scope::Unit, Some(force)) => {
                self.board.troops(force).units.iter().map(|unit| whole.part(scope, &unit.name)).collect()
            }
            (Scope::Commander, Some(force)) => {
                let each =
                    self.board.officers(force).into_iter().map(|it| (it.is_active(), whole.part(scope, &it.name)));
                let has_just_fallen = |it: &Thing| self.at(it).fact(Fact::Fell) == Some(true.into());
                each.filter(|(is_active, it)| *is_active || has_just_fallen(it)).map(|(_, it)| it).collect()
            }
            _ => vec![whole.clone()],
        }
    }
}
