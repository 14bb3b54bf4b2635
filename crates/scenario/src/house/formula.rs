//! Reads a house rule's condition or sum, and checks every name in it.
//!
//! The crates for expressions bring floats and hash order into the rules, and look names up only when the rule runs.

use galloper_mechanics::house::{Counter, Expression, Fact, Formula, Operator, Scope, When};
use galloper_view::{Refusal, Terrain, Theatre, names, refuse};
use winnow::ascii::{dec_uint, multispace0};
use winnow::combinator::{alt, delimited, preceded, repeat, separated_foldl1, terminated};
use winnow::token::{any, take_till, take_while};
use winnow::{Parser, Result};

/// It also bounds how deeply brackets can formations.
const LONGEST: usize = 200;
const CONSTANTS: [(&str, i64); 6] = [("yes", 1), ("no", 0), ("on", 1), ("off", 0), ("true", 1), ("false", 0)];

/// From those that bind least tightly. `not` comes after `and`.
const LEVELS: [&[Operator]; 5] = {
    use Operator::*;
    [&[Or], &[And], &[Has, Unequal, AtMost, AtLeast, Equal, Less, More], &[Plus, Minus], &[Times, Over, Remainder]]
};

enum Written<'a> {
    Number(u32),
    Words(&'a str),
    Name(&'a str),
    Not(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
}

pub fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn is_keyword(word: &str) -> bool {
    ["and", "or", "not", "has"].contains(&word.to_lowercase().as_str())
}

fn token<'a>(input: &mut &'a str) -> Result<&'a str> {
    preceded(multispace0, alt((take_while(1.., is_letter), "<=", ">=", "!=", "==".value("="), any.take())))
        .parse_next(input)
}

fn sign<'a>(wanted: &'static str) -> impl Parser<&'a str, &'a str, winnow::error::ContextError> {
    token.verify(move |own: &str| own.eq_ignore_ascii_case(wanted))
}

fn atom<'a>(input: &mut &'a str) -> Result<Written<'a>> {
    let word = token.verify(|word: &str| word.starts_with(is_letter) && !is_keyword(word));
    let quoted = |mark: char| delimited(mark, take_till(0.., mark), mark).map(Written::Words);
    let negative = |sum| Written::Binary(Operator::Minus, [Written::Number(0), sum].into());
    let choices = (
        dec_uint.map(Written::Number),
        quoted('"'),
        quoted('\''),
        delimited('(', |input: &mut &'a str| level(0, input), sign(")")),
        preceded('-', atom).map(negative),
        preceded('+', atom),
        repeat::<_, _, (), _, _>(1.., word).take().map(Written::Name),
    );
    preceded(multispace0, alt(choices)).parse_next(input)
}

fn level<'a>(depth: usize, input: &mut &'a str) -> Result<Written<'a>> {
    let Some(operators) = LEVELS.get(depth) else { return atom(input) };
    if depth == 2 && winnow::combinator::opt(sign("not")).parse_next(input)?.is_some() {
        return level(depth, input).map(|inner| Written::Not(inner.into()));
    }
    let operator = token.verify_map(|word| operators.iter().copied().find(|own| own.word().eq_ignore_ascii_case(word)));
    let join = |a, operator, b| Written::Binary(operator, [a, b].into());
    separated_foldl1(|input: &mut &'a str| level(depth + 1, input), operator, join).parse_next(input)
}

/// Why a counter could not be spoken of by this name, if it could not.
pub fn vet_name(name: &str) -> Result<(), Refusal> {
    let mut taken = Fact::WORDS.iter().map(|it| it.0).chain(CONSTANTS.map(|it| it.0));
    let is_taken = taken.any(|word| names::fold(word) == names::fold(name));
    match atom.parse(name) {
        _ if is_taken => refuse!("`{name}` already means something in a rule; call the counter something else."),
        Ok(Written::Name(_)) => Ok(()),
        _ => refuse!(
            "A counter's name begins with a letter, and has only letters, figures and spaces, without \"and\", \"or\", \"not\" or \"has\"; rename it."
        ),
    }
}

/// What one rule can speak of.
#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub theatre: &'a Theatre,
    pub counters: &'a [Counter],
    pub when: When,
    pub scope: Scope,
    pub has_rolled: bool,
}

impl Vocabulary<'_> {
    /// A number, or a yes or no.
    pub fn formula(&self, written: &str) -> Result<Formula, Refusal> {
        match self.expression(written)? {
            words if words.is_words() => refuse!(
                "`{written}` is words, and this needs a number or a yes or no; compare it, as in terrain = 'marsh'."
            ),
            expression => Ok(Formula { written: written.trim().into(), expression }),
        }
    }

    /// Words, with any `{expression}` in them filled in.
    pub fn text(&self, written: &str) -> Result<Vec<Expression>, Refusal> {
        if written.matches('{').count() != written.matches('}').count() {
            refuse!("A curly bracket here has no fellow; write a name between two, as in {{force}}.");
        }
        let piece = |(index, piece): (usize, &str)| {
            if index % 2 == 0 { Ok(Expression::Words(piece.into())) } else { self.expression(piece) }
        };
        written.split(['{', '}']).enumerate().map(piece).collect()
    }

    fn expression(&self, written: &str) -> Result<Expression, Refusal> {
        if written.len() > LONGEST {
            refuse!(
                "This is over {LONGEST} characters; work out a part of it in an earlier rule, and keep that in a counter."
            );
        }
        let written = written.replace(['‘', '’'], "'").replace(['“', '”'], "\"").replace('−', "-");
        match terminated(|input: &mut _| level(0, input), multispace0).parse(&*written) {
            Ok(read) => self.check(read),
            Err(error) => {
                let rest = written[error.offset()..].trim();
                let what =
                    if rest.is_empty() { "stops short".into() } else { format!("cannot be read from `{rest}` on") };
                refuse!(
                    "`{}` {what}; write it like `turn > 3 and not night`, with + - * / % = != < <= > >=, brackets, and words in quotes.",
                    written.trim()
                )
            }
        }
    }

    fn check(&self, written: Written) -> Result<Expression, Refusal> {
        Ok(match written {
            Written::Number(number) if i64::from(number) > Expression::LARGEST => {
                refuse!("{number} is too large; keep to {} or less.", Expression::LARGEST)
            }
            Written::Number(number) => Expression::Number(number.into()),
            Written::Words(words) => Expression::Words(words.into()),
            Written::Name(name) => self.look_up(name.trim())?,
            Written::Not(inner) => match self.check(*inner)? {
                words if words.is_words() => {
                    refuse!("`not` needs a yes or no after it; compare the words first, as in not terrain = 'marsh'.")
                }
                inner => Expression::Not(inner.into()),
            },
            Written::Binary(operator, pair) => {
                let [a, b] = pair.map(|operand| self.check(operand));
                let pair = [a?, b?];
                self.check_kinds(operator, &pair)?;
                Expression::Binary(operator, pair.into())
            }
        })
    }

    fn check_kinds(&self, operator: Operator, pair: &[Expression; 2]) -> Result<(), Refusal> {
        match (operator, pair.each_ref().map(Expression::is_words)) {
            (Operator::Equal | Operator::Unequal | Operator::Has, [true, true]) => {}
            (Operator::Has, _) => refuse!("`has` goes between words, as in date has 'Winter'; for numbers use =."),
            (_, [false, false]) => {}
            _ => refuse!(
                "`{}` has words on one side; compare words only with words, by =, != or has, as in terrain = 'marsh'.",
                operator.word()
            ),
        }
        match pair {
            [Expression::Fact(fact), Expression::Words(words)] | [Expression::Words(words), Expression::Fact(fact)] => {
                self.check_words(*fact, operator, words)
            }
            _ => Ok(()),
        }
    }

    /// A slip in a name would make a rule that silently never acts. Forces and units come and go, so theirs cannot be checked.
    fn check_words(&self, fact: Fact, operator: Operator, asked: &str) -> Result<(), Refusal> {
        let (theatre, wanted) = (self.theatre, names::fold(asked));
        let known: Vec<&str> = match (fact, &theatre.map.grid) {
            (Fact::Date, _) => theatre.dates.iter().map(|date| date.label.as_str()).collect(),
            (Fact::Side, _) => theatre.sides.iter().map(|side| &*side.name).collect(),
            (Fact::Place, _) => theatre.map.places.iter().map(|place| &*place.name).collect(),
            (Fact::Type, _) => theatre.unit_types.iter().map(|kind| kind.name.as_str()).collect(),
            (Fact::Terrain, Some(grid)) => {
                let own = grid.terrains.iter().map(|own| own.name.as_str());
                Terrain::ALL.map(Terrain::word).into_iter().chain(own).collect()
            }
            (Fact::Terrain, None) => refuse!("A map of points has no terrain; put a tag on those places instead."),
            _ => return Ok(()),
        };
        let fits = |name: String| name == wanted || (operator == Operator::Has && name.contains(&wanted));
        if known.iter().copied().map(names::fold).any(fits) {
            return Ok(());
        }
        Err(Refusal(crate::node::unknown(fact.word(), asked, &known)))
    }

    pub fn counter(&self, name: &str) -> Result<usize, Refusal> {
        let known: Vec<&str> = self.counters.iter().map(|counter| &*counter.name).collect();
        match known.iter().position(|own| names::fold(own) == names::fold(name)) {
            Some(index) => self.reach(name, self.counters[index].on).map(|()| index),
            None if known.is_empty() => refuse!("There is no counter `{name}`; add it to the counters first."),
            None => Err(Refusal(crate::node::unknown("counter", name, &known))),
        }
    }

    pub fn reach(&self, name: &str, scope: Scope) -> Result<(), Refusal> {
        let (its, own, when) = (scope.word(), self.scope.word(), self.when.word());
        match self.when.scopes().iter().find(|own| own.reaches(scope)).map(|better| better.word()) {
            _ if self.scope.reaches(scope) => Ok(()),
            Some(better) => {
                refuse!("`{name}` belongs to a {its}, and this rule is run for a {own}; make it for = \"{better}\".")
            }
            None => refuse!("`{name}` belongs to a {its}, and \"{when}\" concerns none; choose another `when`."),
        }
    }

    fn look_up(&self, name: &str) -> Result<Expression, Refusal> {
        let is_it = |word: &str| names::fold(word) == names::fold(name);
        if let Some(&(_, value)) = CONSTANTS.iter().find(|(word, _)| is_it(word)) {
            return Ok(Expression::Number(value));
        }
        match Fact::WORDS.iter().find(|(word, _)| is_it(word)).map(|&(_, fact)| fact) {
            Some(Fact::Roll) if !self.has_rolled => {
                refuse!("Nothing has been rolled at this point; give the rule a `roll`, and speak of it in an effect.")
            }
            Some(Fact::Won | Fact::Lost) if self.when != When::AfterBattle => {
                refuse!("`{name}` is known only after a battle; make it when = \"after a battle\".")
            }
            Some(Fact::Attacking) if ![When::BeforeBattle, When::AfterBattle].contains(&self.when) => {
                refuse!("`{name}` is known only in a battle; make it when = \"before a battle\".")
            }
            Some(fact) => self.reach(name, fact.scope()).map(|()| Expression::Fact(fact)),
            None if self.counters.iter().any(|counter| is_it(&counter.name)) => {
                self.counter(name).map(Expression::Counter)
            }
            None => {
                let known = self.counters.iter().map(|counter| &*counter.name).chain(Fact::WORDS.iter().map(|it| it.0));
                let mend = match names::nearest(name, known) {
                    Some(near) => format!("did you mean `{near}`? If"),
                    None => "add it to the counters, or if".into(),
                };
                refuse!("There is no counter or fact `{name}`; {mend} it is a name, put it in quotes.")
            }
        }
    }
}
