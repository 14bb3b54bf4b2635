//! A condition or a sum in plain words.

use crate::house::language::{
    Allegiance, Argument, Expression, Fact, Function, Group, House, Kind, Noun, Operator, Scope,
};
use crate::prelude::*;

/// Past the level of every operator.
pub(super) const TIGHTEST: usize = Operator::LEVELS.len();

/// The same said of several: "are" for "is".
fn of_several(verb: &str) -> String {
    let (first, rest) = verb.split_once(' ').unwrap_or((verb, ""));
    let plural = [("is", "are"), ("has", "have"), ("does", "do")].into_iter().find(|it| it.0 == first);
    format!("{} {rest}", plural.map_or(first, |it| it.1)).trim_end().into()
}

#[derive(Clone, Copy)]
pub(super) struct Speaker<'a> {
    pub house: &'a House,
    pub theatre: &'a Theatre,
    /// What "it" is.
    pub scope: Scope,
}

impl House {
    /// For a rule that is run for `scope`.
    pub fn plain(&self, expression: &Expression, scope: Scope, theatre: &Theatre) -> String {
        Speaker { house: self, theatre, scope }.say(expression)
    }
}

impl Speaker<'_> {
    pub fn say(self, expression: &Expression) -> String {
        match expression {
            Expression::Number(number) => number.to_string(),
            Expression::Words(words) if words.is_empty() => "nobody".into(),
            Expression::Words(words) => words.clone(),
            Expression::Text(parts) => parts.iter().map(|part| self.piece(part)).collect(),
            Expression::Side(side) => self.theatre.side(*side).name.to_string(),
            Expression::Place(place) => self.theatre.place_name(*place).into(),
            Expression::Name(name) => format!("the {name}"),
            Expression::This(scope) => format!("this {}", scope.word()),
            Expression::Group(group) if group.allegiance == Some(Allegiance::Own) => {
                format!("this side's {}", self.group(&Group { allegiance: None, ..Group::clone(group) }, false))
            }
            Expression::Group(group) => format!("the {}", self.group(group, false)),
            Expression::Not(inner) => self.claim(inner, false),
            _ if self.is_a_claim(expression) => self.claim(expression, true),
            Expression::Fact(_) | Expression::Counter(_) => self.belonging(expression, None),
            Expression::Of(pair) => self.belonging(&pair[0], Some(self.say(&pair[1]))),
            Expression::Binary(Operator::Minus, pair) if pair[0] == Expression::Number(0) => match pair[1] {
                Expression::Number(number) => (-number).to_string(),
                ref other => format!("minus {}", self.operand(other, TIGHTEST)),
            },
            Expression::Binary(Operator::Remainder, pair) => {
                format!(
                    "what is left over from {} in {}s",
                    self.operand(&pair[0], TIGHTEST),
                    self.operand(&pair[1], TIGHTEST)
                )
            }
            Expression::Binary(operator, pair) => {
                // Words give no hint of what binds more tightly, so only a run of one kind goes without brackets.
                let is_a_run = matches!(pair[0], Expression::Binary(first, _) if first.level() == operator.level());
                let [a, b] = [if is_a_run { operator.level() } else { TIGHTEST }, TIGHTEST];
                let [a, b] = [self.operand(&pair[0], a), self.operand(&pair[1], b)];
                format!("{a} {} {b}", operator.plain())
            }
            Expression::Call(function, arguments) => self.call(*function, arguments, 0),
        }
    }

    fn piece(self, part: &Expression) -> String {
        if let Expression::Words(words) = part { words.clone() } else { format!("[{}]", self.say(part)) }
    }

    /// In brackets if it binds less tightly than `level`.
    pub fn operand(self, expression: &Expression, level: usize) -> String {
        let is_loose = match expression {
            Expression::Binary(Operator::Minus, pair) if pair[0] == Expression::Number(0) => false,
            Expression::Binary(operator, _) => operator.level() < level,
            Expression::Call(..) => {
                expression.has(&|it| matches!(it, Expression::Group(group) if group.condition.is_some()))
            }
            _ => false,
        };
        match self.is_a_claim(expression) && level > Operator::COMPARING {
            true => format!("(1 if {})", self.say(expression)),
            false if is_loose => format!("({})", self.say(expression)),
            false => self.say(expression),
        }
    }

    /// As "points" and "losses" are.
    pub fn is_plural(self, expression: &Expression) -> bool {
        let inner = if let Expression::Of(pair) = expression { &pair[0] } else { expression };
        self.bare(inner).is_some_and(|noun| noun.ends_with('s') && !noun.ends_with("ss") && !noun.contains(" of "))
    }

    fn is_a_claim(self, expression: &Expression) -> bool {
        match expression {
            Expression::Fact(fact) => fact.kind() == Kind::YesNo,
            Expression::Counter(index) => self.house.counters[*index].is_tag,
            Expression::Of(pair) => self.is_a_claim(&pair[0]),
            Expression::Binary(operator, _) => operator.level() <= Operator::COMPARING,
            Expression::Not(_) | Expression::Call(Function::Any, _) => true,
            _ => false,
        }
    }

    /// What it says when it is so, or when it is not.
    pub fn claim(self, expression: &Expression, is_so: bool) -> String {
        let which = usize::from(!is_so);
        match expression {
            Expression::Not(inner) => self.claim(inner, !is_so),
            Expression::Number(number) => ["never", "always"][usize::from((*number != 0) == is_so)].into(),
            Expression::Name(name) => format!("the {name} is {}", ["not 0", "0"][which]),
            _ if !self.is_a_claim(expression) => format!("{} is {}", self.say(expression), ["not 0", "0"][which]),
            Expression::Of(pair) => self.state(&pair[0], Some(self.say(&pair[1])), which),
            Expression::Call(function, arguments) => self.call(*function, arguments, which),
            Expression::Binary(operator @ (Operator::And | Operator::Or), pair) => {
                let half = |half: &Expression| match half {
                    Expression::Binary(own @ (Operator::And | Operator::Or), _) if own != operator => {
                        format!("({})", self.claim(half, is_so))
                    }
                    _ => self.claim(half, is_so),
                };
                let joint = if (*operator == Operator::And) == is_so { "and" } else { "or" };
                let [first, second] = pair.each_ref().map(half);
                // What has just been spoken of need not be named again.
                let again =
                    [" is not ", " is "].into_iter().find_map(|verb| second.find(verb).map(|at| at + verb.len()));
                match again.map(|at| second.split_at(at)) {
                    Some((start, rest))
                        if joint == "or"
                            && !start.contains(" not ")
                            && first.starts_with(start)
                            && first.matches(" is ").count() == 1 =>
                    {
                        format!("{first} or {rest}")
                    }
                    _ => format!("{first} {joint} {second}"),
                }
            }
            Expression::Binary(operator, pair) => {
                let [a, mut b] = pair.each_ref().map(|half| self.operand(half, Operator::COMPARING + 1));
                if let [Expression::Fact(Fact::Margin), Expression::Number(margin @ 1..=3)] = **pair {
                    b = Expression::MARGINS[margin as usize - 1].into();
                }
                let verb = operator.wordings()[which];
                format!("{a} {} {b}", if self.is_plural(&pair[0]) { of_several(verb) } else { verb.into() })
            }
            _ => self.state(expression, None, which),
        }
    }

    /// What has a fact or a counter: "it", or "its side".
    fn bearer(self, expression: &Expression) -> (Scope, String) {
        let scope = match *expression {
            Expression::Fact(fact) if fact.is_of_a_battle() && fact != Fact::Margin => self.scope,
            Expression::Fact(Fact::Own | Fact::Allied | Fact::Enemy | Fact::Neutral | Fact::Distance | Fact::Base) => {
                self.scope
            }
            Expression::Fact(Fact::Strength | Fact::FullStrength | Fact::Destroyed | Fact::Hungry | Fact::Rating) => {
                self.scope
            }
            Expression::Fact(fact) if fact.kind() == Kind::Thing(fact.scope()) => self.scope,
            Expression::Fact(fact) => fact.scope(),
            Expression::Counter(index) => self.house.counters[index].on,
            _ => self.scope,
        };
        (
            scope,
            if scope == self.scope || scope == Scope::Campaign { "it".into() } else { format!("the {}", scope.word()) },
        )
    }

    /// A yes or a no, such as "the place is a town".
    fn state(self, expression: &Expression, of: Option<String>, which: usize) -> String {
        let (scope, usual) = self.bearer(expression);
        let whose = of.unwrap_or(usual);
        match *expression {
            Expression::Fact(Fact::Own) => format!("{whose} {} this side's", ["is", "is not"][which]),
            Expression::Fact(fact) => format!("{whose} {}", fact.wordings()[which]),
            Expression::Counter(index) if scope == Scope::Campaign => {
                format!("{} is {}", self.house.counters[index].name, ["on", "off"][which])
            }
            Expression::Counter(index) => {
                format!("{whose} {} tagged {}", ["is", "is not"][which], self.house.counters[index].name)
            }
            _ => format!("for {whose}, {}", self.claim(expression, which == 0)),
        }
    }

    /// Such as "its strength", "the side's money" or "the food of the target".
    pub fn belonging(self, expression: &Expression, of: Option<String>) -> String {
        let Some(noun) = self.bare(expression) else {
            return format!("{} for {}", self.operand(expression, TIGHTEST), of.unwrap_or_default());
        };
        match (of, self.bearer(expression)) {
            (Some(of), _) => format!("the {noun} of {of}"),
            (_, (Scope::Campaign, _)) => format!("the {noun}"),
            _ if noun == self.scope.word() => format!("that {noun}"),
            (_, (scope, _)) if scope == self.scope => format!("its {noun}"),
            (_, (_, bearer)) => format!("{bearer}'s {noun}"),
        }
    }

    fn bare(self, expression: &Expression) -> Option<String> {
        match *expression {
            _ if self.is_a_claim(expression) && !matches!(expression, Expression::Counter(_)) => None,
            Expression::Fact(fact) => Some(fact.plain().into()),
            Expression::Counter(index) => Some(self.house.counters[index].name.to_string()),
            _ => None,
        }
    }

    fn call(self, function: Function, arguments: &[Expression], which: usize) -> String {
        let scope =
            if let Some(Expression::Group(group)) = arguments.last() { group.noun.scope() } else { Scope::Side };
        let argument = |(kind, argument): (&Argument, &Expression)| match (kind, argument) {
            (Argument::Measure, _) => {
                self.bare(argument).unwrap_or_else(|| format!("({})", Self { scope, ..self }.say(argument)))
            }
            (Argument::Group, Expression::Group(group)) if matches!(function, Function::Count | Function::Any) => {
                self.group(group, false)
            }
            _ => self.operand(argument, Operator::COMPARING + 1),
        };
        let words: Vec<String> = function.takes().iter().zip(arguments).map(argument).collect();
        let fill =
            |part: &str| part.parse::<usize>().ok().and_then(|index| words.get(index).cloned()).unwrap_or(part.into());
        function.wordings()[which].split(['{', '}']).map(fill).collect()
    }

    /// Such as "enemy forces within 2 where it is hungry".
    pub fn group(self, group: &Group, is_one: bool) -> String {
        let noun = group.noun.wordings()[usize::from(is_one)];
        let mut words = match group.allegiance {
            Some(Allegiance::Own) if !matches!(group.noun, Noun::Sides) => format!("{noun} of this side"),
            Some(allegiance) => format!("{} {noun}", allegiance.plain()),
            None => noun.into(),
        };
        let parts = [("of", &group.of), ("within", &group.within), ("of", &group.centre)];
        for (joint, part) in parts.into_iter().filter_map(|(joint, part)| Some((joint, part.as_ref()?))) {
            words += &format!(" {joint} {}", self.operand(part, Operator::COMPARING + 1));
        }
        if let Some(condition) = &group.condition {
            let claim = Self { scope: group.noun.scope(), ..self }.claim(condition, true);
            let relative = match claim.split_once(' ') {
                Some(("its", rest)) => format!("whose {rest}"),
                Some(("it", _)) if !claim.contains('(') => {
                    let verb = |verb: &str| if is_one { verb.into() } else { of_several(verb) };
                    let each = |part: &str| part.split(" or it ").map(verb).collect::<Vec<String>>().join(" or ");
                    format!(
                        "that {}",
                        claim["it ".len()..].split(" and it ").map(each).collect::<Vec<_>>().join(" and ")
                    )
                }
                Some(("that", rest)) if rest.starts_with(group.noun.scope().word()) => {
                    let verb = rest.split_once(' ').unwrap_or_default().1;
                    format!("that {}", if is_one { verb.into() } else { of_several(verb) })
                }
                _ => format!("for which {claim}"),
            };
            words += &format!(" {relative}");
        }
        words
    }
}
