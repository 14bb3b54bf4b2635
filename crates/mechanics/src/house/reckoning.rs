//! What a house rule's sums and conditions come to.

use galloper_view::names::fold;

use super::subject::Subject;
use super::{Expression, Fact, House, Operator, Scope};
use crate::prelude::*;

impl Fact {
    /// What it is a fact about.
    pub fn scope(self) -> Scope {
        match self {
            Self::Turn | Self::Date | Self::Year | Self::Night | Self::Resting | Self::Roll => Scope::Campaign,
            Self::Side | Self::Money | Self::PlacesHeld => Scope::Side,
            Self::Place | Self::Terrain | Self::Town | Self::Worth | Self::Works | Self::Friendly | Self::Occupied => {
                Scope::Place
            }
            Self::Commander => Scope::Commander,
            Self::Unit | Self::Type => Scope::Unit,
            _ => Scope::Force,
        }
    }

    pub fn is_words(self) -> bool {
        matches!(
            self,
            Self::Date
                | Self::Side
                | Self::Place
                | Self::Terrain
                | Self::Force
                | Self::Commander
                | Self::Unit
                | Self::Type
        )
    }

    fn words(self, play: &Play, of: &Subject) -> Option<String> {
        let (theatre, map) = (play.theatre, play.map);
        let unit = || play.force(of.force?).units.get(of.unit?);
        Some(match self {
            Self::Date => play.date().label.clone(),
            Self::Side => theatre.side(of.side?).name.to_string(),
            Self::Place => theatre.place_name(of.place?).into(),
            Self::Terrain => map.grid.as_ref()?.terrain_name(of.place?).into(),
            Self::Force => play.name(of.force?).to_string(),
            Self::Commander => play.officers[of.commander?].name.to_string(),
            Self::Unit => unit()?.name.to_string(),
            _ => theatre.unit_type(unit()?.kind).name.clone(),
        })
    }

    /// There is none for the side of a neutral place, or the like.
    fn number(self, play: &Play, of: &Subject) -> Option<i64> {
        let map = play.map;
        let army = || of.force.map(|force| play.force(force));
        let is = |test: &dyn Fn(&Force) -> bool| army().map(|army| i64::from(test(army)));
        let units = || {
            army()
                .into_iter()
                .flat_map(|army| &army.units)
                .enumerate()
                .filter(|(index, _)| of.unit.is_none_or(|own| own == *index))
                .map(|(_, unit)| unit)
        };
        let is_won_by =
            |role: Role| Some(i64::from(play.battle(of.battle?.0)?.result.as_ref()?.decision == Decision::Won(role)));
        match self {
            Self::Turn => Some(i64::from(play.clock.turn.0) + 1),
            Self::Year => Some(play.date().year.into()),
            Self::Night => Some(play.date().night.into()),
            Self::Resting => Some(play.date().rest.into()),
            Self::Roll => of.roll.as_ref().map(|test| test.total()),
            Self::Money => Some(play.books[of.side?.index()].money),
            Self::PlacesHeld => Some(play.places_of(of.side?).count() as i64),
            Self::Town => Some(map.is_town(of.place?).into()),
            Self::Worth => Some(map.place(of.place?).worth.into()),
            Self::Works => Some(play.places[of.place?.index()].works.into()),
            Self::Friendly => Some(play.are_friends(play.holder(of.place?)?, of.side?).into()),
            Self::Occupied => Some(play.forces_at(of.place?).any(|(_, force)| force.is_ashore()).into()),
            Self::Strength => Some(units().map(|unit| unit.strength).sum::<Strength>().rounded_down()),
            Self::Rating => {
                Some(of.commander.map_or(play.rating(of.force?), |index| play.officers[index].rating).into())
            }
            Self::Moved => is(&|army| army.has_moved()),
            Self::Fought => is(&|army| army.last_fought == Some(play.clock.turn)),
            Self::Hungry => Some(units().any(|unit| unit.hunger > 0).into()),
            Self::Besieged => is(&|army| army.posture == Posture::Besieged),
            Self::Besieging => is(&|army| army.posture.is_besieging()),
            Self::Attacking => Some((of.battle?.1 == Role::Attacker).into()),
            Self::Won => is_won_by(of.battle?.1),
            Self::Lost => is_won_by(of.battle?.1.other()),
            _ => None,
        }
    }
}

impl Expression {
    /// No sum goes past this, so none can overflow.
    pub const LARGEST: i64 = 1_000_000;

    pub fn is_words(&self) -> bool {
        matches!(self, Self::Words(_)) || matches!(self, Self::Fact(fact) if fact.is_words())
    }

    pub(super) fn words(&self, house: &House, play: &Play, of: &Subject) -> String {
        match self {
            Self::Words(words) => words.clone(),
            Self::Fact(fact) if fact.is_words() => fact.words(play, of).unwrap_or_default(),
            _ => self.number(house, play, of).to_string(),
        }
    }

    pub(super) fn number(&self, house: &House, play: &Play, of: &Subject) -> i64 {
        let number = match self {
            Self::Number(number) => *number,
            Self::Words(_) => 0,
            Self::Fact(fact) => fact.number(play, of).unwrap_or(0),
            Self::Counter(index) => {
                let counter = &house.counters[*index];
                of.bearer(play, counter.on).map_or(0, |bearer| counter.value(play, play.theatre, &bearer))
            }
            Self::Not(inner) => (inner.number(house, play, of) == 0).into(),
            Self::Binary(operator, pair) if pair[0].is_words() => {
                let [a, b] = pair.each_ref().map(|words| fold(&words.words(house, play, of)));
                i64::from(if *operator == Operator::Has {
                    a.contains(&b)
                } else {
                    (a == b) == (*operator == Operator::Equal)
                })
            }
            Self::Binary(operator, pair) => operator.apply(pair.each_ref().map(|sum| sum.number(house, play, of))),
        };
        number.clamp(-Self::LARGEST, Self::LARGEST)
    }
}

impl Operator {
    pub(super) fn apply(self, [a, b]: [i64; 2]) -> i64 {
        match self {
            Self::Or => (a != 0 || b != 0).into(),
            Self::And => (a != 0 && b != 0).into(),
            Self::Equal | Self::Has => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::AtMost => (a <= b).into(),
            Self::AtLeast => (a >= b).into(),
            Self::Less => (a < b).into(),
            Self::More => (a > b).into(),
            Self::Plus => a + b,
            Self::Minus => a - b,
            Self::Times => a * b,
            Self::Over => a.checked_div(b).unwrap_or(0),
            Self::Remainder => a.checked_rem(b).unwrap_or(0),
        }
    }
}
