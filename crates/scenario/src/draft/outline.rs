//! The shape of a house rule's sum or condition, for a form to show piece by piece. Its names need not mean anything.

use std::fmt;

use galloper_mechanics::house::{Allegiance, Function, Noun, Operator};
use galloper_view::names::fold;

use crate::house::tokens::{JOINTS, is_a_quote, is_a_word, is_among, tokens};

#[derive(Clone, Debug, PartialEq)]
pub enum Outline {
    Number(i64),
    Words(String),
    Name(String),
    Of(String, Box<Self>),
    Not(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
    Call(Function, Vec<Self>),
    Group(Box<Grouping>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grouping {
    pub allegiance: Option<Allegiance>,
    pub noun: Noun,
    pub of: Option<Outline>,
    pub within: Option<Outline>,
    pub centre: Option<Outline>,
    pub condition: Option<Outline>,
}

impl Grouping {
    pub fn all(allegiance: Option<Allegiance>, noun: Noun) -> Self {
        Self { allegiance, noun, of: None, within: None, centre: None, condition: None }
    }
}

impl From<Grouping> for Outline {
    fn from(group: Grouping) -> Self {
        Self::Group(group.into())
    }
}

impl Outline {
    /// Anything longer is left as text, which also bounds how deeply it can nest.
    const LONGEST: usize = 300;
    const OF: usize = 2 * Operator::LEVELS.len();

    /// `names` are the umpire's own, which may have words in them that would end any other.
    pub fn read(written: &str, names: &[&str]) -> Option<Self> {
        let tokens = tokens(written).into_iter().map(|token| &written[token]).collect();
        let mut reader = Reader { tokens, next: 0, names };
        let outline = (written.len() <= Self::LONGEST).then(|| reader.level(0))??;
        (reader.next == reader.tokens.len()).then_some(outline)
    }

    pub fn name(name: &str) -> Self {
        Self::Name(name.into())
    }

    pub fn with(self, operator: Operator, other: Self) -> Self {
        Self::Binary(operator, [self, other].into())
    }

    /// How tightly it holds together.
    fn grip(&self) -> usize {
        match self {
            Self::Group(_) => 0,
            Self::Binary(operator, _) => 2 * operator.level(),
            Self::Not(_) => 2 * Operator::COMPARING - 1,
            Self::Of(..) => Self::OF,
            _ => Self::OF + 1,
        }
    }

    fn gripped(&self, grip: usize) -> String {
        if self.grip() < grip { format!("({self})") } else { self.to_string() }
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Words(words) if words.contains(['\'', '’']) => write!(f, "\"{words}\""),
            Self::Words(words) => write!(f, "'{words}'"),
            Self::Name(name) => f.write_str(name),
            Self::Of(name, thing) => write!(f, "{name} of {}", thing.gripped(Self::OF)),
            Self::Not(inner) => write!(f, "not {}", inner.gripped(self.grip())),
            Self::Binary(operator, pair) => {
                write!(f, "{} {} {}", pair[0].gripped(self.grip()), operator.word(), pair[1].gripped(self.grip() + 1))
            }
            Self::Call(function, all) => {
                write!(f, "{}({})", function.word(), all.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Group(group) => {
                group.allegiance.iter().try_for_each(|it| write!(f, "{} ", it.word()))?;
                f.write_str(group.noun.word())?;
                let parts = [
                    ("of", &group.of, Self::OF),
                    ("within", &group.within, Self::OF + 1),
                    ("of", &group.centre, Self::OF),
                    ("where", &group.condition, 0),
                ];
                let mut given = parts.into_iter().filter_map(|(word, part, grip)| Some((word, part.as_ref()?, grip)));
                given.try_for_each(|(word, part, grip)| write!(f, " {word} {}", part.gripped(grip)))
            }
        }
    }
}

struct Reader<'a> {
    tokens: Vec<&'a str>,
    next: usize,
    names: &'a [&'a str],
}

fn listed<T: Copy>(words: &[(&str, T)], token: &str) -> Option<T> {
    words.iter().find(|(word, _)| word.eq_ignore_ascii_case(token)).map(|it| it.1)
}

impl<'a> Reader<'a> {
    fn peek(&self, ahead: usize) -> &'a str {
        self.tokens.get(self.next + ahead).copied().unwrap_or_default()
    }

    fn take(&mut self, any_of: &[&str]) -> bool {
        let is_there = is_among(self.peek(0), any_of);
        self.next += usize::from(is_there);
        is_there
    }

    /// What `read` finds after one of these words, if one comes next.
    fn after(&mut self, any_of: &[&str], read: fn(&mut Self) -> Option<Outline>) -> Option<Option<Outline>> {
        if self.take(any_of) { read(self).map(Some) } else { Some(None) }
    }

    fn level(&mut self, depth: usize) -> Option<Outline> {
        let Some(operators) = Operator::LEVELS.get(depth) else { return self.atom(true) };
        if depth == Operator::COMPARING && self.take(&["not"]) {
            return Some(Outline::Not(self.level(depth)?.into()));
        }
        let mut sum = self.level(depth + 1)?;
        let is_next = |reader: &Self, it: &Operator| is_among(&reader.peek(0).replace("==", "="), &[it.word()]);
        while let Some(&operator) = operators.iter().find(|it| is_next(self, it)) {
            self.next += 1;
            sum = sum.with(operator, self.level(depth + 1)?);
        }
        Some(sum)
    }

    fn atom(&mut self, takes_of: bool) -> Option<Outline> {
        let token = self.peek(0);
        let quoted = token.strip_prefix(is_a_quote).and_then(|rest| rest.strip_suffix(is_a_quote));
        if let Some(plain) = token.parse().ok().map(Outline::Number).or(quoted.map(|it| Outline::Words(it.into()))) {
            self.next += 1;
            Some(plain)
        } else if self.take(&["("]) {
            self.level(0).filter(|_| self.take(&[")"]))
        } else if self.take(&["-", "−"]) {
            Some(match self.atom(takes_of)? {
                Outline::Number(number) => Outline::Number(-number),
                other => Outline::Number(0).with(Operator::Minus, other),
            })
        } else {
            is_a_word(token).then(|| self.phrase(takes_of))?
        }
    }

    fn phrase(&mut self, takes_of: bool) -> Option<Outline> {
        if let Some(function) = listed(Function::WORDS, self.peek(0)).filter(|_| self.peek(1) == "(") {
            self.next += 2;
            let count = function.takes().len();
            let argument = |nth| self.level(0).filter(|_| self.take(&[if nth == count { ")" } else { "," }]));
            return Some(Outline::Call(function, (1..=count).map(argument).collect::<Option<_>>()?));
        }
        let run = (0..).take_while(|&ahead| is_a_word(self.peek(ahead))).count();
        let span = |length: usize| self.tokens[self.next..self.next + length].join(" ");
        let mut ends = (1..=run).filter(|&length| length == run || is_among(self.peek(length), &JOINTS));
        let own = ends.clone().rfind(|&length| self.names.iter().any(|name| fold(name) == fold(&span(length))));
        let (length, allegiance) = (own.or(ends.next())?, listed(Allegiance::WORDS, self.peek(0)));
        let is_a_group = own.is_none() && length == 1 + usize::from(allegiance.is_some());
        let (name, noun) = (span(length), listed(Noun::WORDS, self.peek(length - 1)).filter(|_| is_a_group));
        self.next += length;
        let Some(noun) = noun else {
            let thing = if takes_of { self.after(&["of", "at"], |it| it.atom(true))? } else { None };
            return Some(thing.map_or(Outline::name(&name), |thing| Outline::Of(name.clone(), thing.into())));
        };
        let (of, within) =
            (self.after(&["of", "at"], |it| it.atom(true))?, self.after(&["within"], |it| it.atom(false))?);
        let (centre, condition) = (self.after(&["of"], |it| it.atom(true))?, self.after(&["where"], |it| it.level(0))?);
        Some(Grouping { allegiance, noun, of, within, centre, condition }.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_written_back_as_it_was_with_only_the_brackets_that_it_needs() {
        let again = |written| Outline::read(written, &["days of rain"]).map(|it| it.to_string());
        for written in [
            "not (night or days of rain > 2) and strength of opponent >= 100 - (3 - -1) * places held",
            "sum(strength, enemy forces within 2 of base where hungry or type = 'guns') > 0",
            "own units of this side where force = \"Ney's Corps\"",
        ] {
            assert_eq!(again(written).as_deref(), Some(written));
        }
        assert_eq!(again("((turn)) == (1 + 2)").as_deref(), Some("turn = 1 + 2"));
        assert_eq!(["turn >", "count(forces", "max(1)", ""].map(again), [const { None }; 4]);
    }
}
