//! The sums and conditions in a house rule. They are in whole numbers.

use super::fact::Fact;
use super::moment::Scope;
use super::worded::worded;
use crate::prelude::*;

/// An expression, with the words that the umpire wrote it in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Formula {
    pub written: String,
    pub expression: Expression,
}

/// Yes is 1, and no is 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Expression {
    Number(i64),
    Words(String),
    /// Words with sums in them, to be filled in.
    Text(Vec<Self>),
    Side(SideId),
    Place(PlaceId),
    Fact(Fact),
    /// By its place in the list.
    Counter(usize),
    /// Something that a player has named, or that the rule has remembered.
    Name(Name),
    /// The rule's own side, place or the like, whatever is being looked at.
    This(Scope),
    /// The first, as it is for the thing that the second is.
    Of(Box<[Self; 2]>),
    Not(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
    Call(Function, Vec<Self>),
    Group(Box<Group>),
}

/// Such as "enemy forces within 2 where hungry".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub allegiance: Option<Allegiance>,
    pub noun: Noun,
    /// What they belong to, or where they are.
    pub of: Option<Expression>,
    pub within: Option<Expression>,
    /// What that is measured from, if not from where the rule is.
    pub centre: Option<Expression>,
    pub condition: Option<Expression>,
}

worded! {
    Noun {
        Sides = "sides" => "sides|side",
        Places = "places" => "places|place",
        Hexes = "hexes" => "hexes|hex",
        Squares = "squares" => "squares|square",
        Towns = "towns" => "towns|town",
        Neighbours = "neighbours" => "adjoining places|adjoining place",
        Forces = "forces" => "forces|force",
        Commanders = "commanders" => "commanders|commander",
        Units = "units" => "units|unit",
    }
}

worded! {
    Allegiance {
        Own = "own" => "own",
        Friendly = "friendly" => "friendly",
        Enemy = "enemy" => "enemy",
        Neutral = "neutral" => "neutral",
        Other = "other" => "other",
    }
}

worded! {
    /// It is read out with its first argument for `{0}`, and its second for `{1}`.
    Function {
        Count = "count" => "the number of {0}",
        Any = "any" => "there are any {0}|there are no {0}",
        Sum = "sum" => "the total {0} of {1}",
        Most = "most" => "the greatest {0} among {1}",
        Least = "least" => "the least {0} among {1}",
        Best = "best" => "whichever of {1} has the greatest {0}",
        Worst = "worst" => "whichever of {1} has the least {0}",
        Nearest = "nearest" => "the nearest of {0}",
        Rank = "rank" => "its side's rank by {0}",
        Steps = "steps" => "the distance from {0} to {1}",
        Max = "max" => "the greater of {0} and {1}",
        Min = "min" => "the lesser of {0} and {1}",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    Sum,
    /// A sum that is worked out for each of the group that follows, or with none for each side.
    Measure,
    Group,
    /// A place, or anything that is at one.
    Thing,
}

worded! {
    Operator {
        Or = "or" => "or",
        And = "and" => "and",
        Has = "has" => "has|does not have",
        Unequal = "!=" => "is not|is",
        AtMost = "<=" => "is at most|is more than",
        AtLeast = ">=" => "is at least|is less than",
        Equal = "=" => "is|is not",
        Less = "<" => "is less than|is at least",
        More = ">" => "is more than|is at most",
        Plus = "+" => "plus",
        Minus = "-" => "less",
        Times = "*" => "times",
        Over = "/" => "divided by",
        Remainder = "%" => "after taking out every",
    }
}

impl Noun {
    pub fn scope(self) -> Scope {
        match self {
            Self::Sides => Scope::Side,
            Self::Places | Self::Hexes | Self::Squares | Self::Towns | Self::Neighbours => Scope::Place,
            Self::Forces => Scope::Force,
            Self::Commanders => Scope::Commander,
            Self::Units => Scope::Unit,
        }
    }
}

impl Group {
    pub fn of_all(allegiance: Option<Allegiance>, noun: Noun) -> Self {
        Self { allegiance, noun, of: None, within: None, centre: None, condition: None }
    }
}

impl Function {
    pub fn takes(self) -> &'static [Argument] {
        match self {
            Self::Count | Self::Any | Self::Nearest => &[Argument::Group],
            Self::Sum | Self::Most | Self::Least | Self::Best | Self::Worst => &[Argument::Measure, Argument::Group],
            Self::Rank => &[Argument::Measure],
            Self::Steps => &[Argument::Thing, Argument::Thing],
            Self::Max | Self::Min => &[Argument::Sum, Argument::Sum],
        }
    }
}

impl Operator {
    /// From those that bind least tightly. `not` comes after `and`.
    pub const LEVELS: [&[Self]; 5] = {
        use Operator::*;
        [&[Or], &[And], &[Has, Unequal, AtMost, AtLeast, Equal, Less, More], &[Plus, Minus], &[Times, Over, Remainder]]
    };
    /// The place among those of the comparisons.
    pub const COMPARING: usize = 2;

    pub fn level(self) -> usize {
        Self::LEVELS.iter().position(|level| level.contains(&self)).unwrap_or_default()
    }

    pub fn apply(self, [a, b]: [i64; 2]) -> i64 {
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

impl Expression {
    /// No sum goes past this, so none can overflow.
    pub const LARGEST: i64 = 1_000_000;
    /// What the margin of a battle comes to, from 1.
    pub const MARGINS: [&str; 3] = ["narrow", "clear", "crushing"];

    fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Text(parts) | Self::Call(_, parts) => parts.iter().collect(),
            Self::Of(pair) | Self::Binary(_, pair) => pair.iter().collect(),
            Self::Not(inner) => vec![inner],
            Self::Group(it) => [&it.of, &it.within, &it.centre, &it.condition].into_iter().flatten().collect(),
            _ => Vec::new(),
        }
    }

    pub fn depth(&self) -> usize {
        1 + self.parts().into_iter().map(Self::depth).max().unwrap_or(0)
    }

    /// Whether it, or any part of it, passes `test`.
    pub fn has(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().into_iter().any(|part| part.has(test))
    }

    /// Whether it picks out troops that have no strength left.
    pub fn asks_for_the_destroyed(&self) -> bool {
        const STRENGTH: Expression = Expression::Fact(Fact::Strength);
        match self {
            Self::Fact(fact) => *fact == Fact::Destroyed,
            Self::Not(inner) => **inner == STRENGTH,
            Self::Binary(Operator::And | Operator::Or, pair) => pair.iter().any(Self::asks_for_the_destroyed),
            Self::Binary(operator, pair) => {
                let with = |strength| match &**pair {
                    [a, Self::Number(b)] if *a == STRENGTH => Some(operator.apply([strength, *b])),
                    [Self::Number(a), b] if *b == STRENGTH => Some(operator.apply([*a, strength])),
                    _ => None,
                };
                [with(0), with(1)] == [Some(1), Some(0)]
            }
            Self::Group(group) => group.condition.as_ref().is_some_and(Self::asks_for_the_destroyed),
            _ => false,
        }
    }
}
