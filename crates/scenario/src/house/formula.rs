//! Reads a house rule's condition or sum, and checks every name in it.
//!
//! The crates for expressions bring floats and hash order into the rules, and look names up only when the rule runs.
//! Here a name may be several words, so where it ends depends on what names there are.

use std::ops::Range;

use galloper_mechanics::house::{
    Allegiance, Argument, Expression, Formula, Function, Group, Kind, Noun, Operator, Scope,
};
use galloper_view::{Refusal, names, refuse};

use super::tokens::{JOINTS, is_a_quote, is_a_word, is_among, tokens};
use super::vocabulary::{Typed, Vocabulary};

const LONGEST: usize = 200;
/// Of brackets, and of steps in the working. A campaign with a deeper one could be stored, but not read again.
const DEEPEST: usize = 32;

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Range<usize>>,
    next: usize,
}

fn listed<T: Copy>(words: &[(&str, T)], token: &str) -> Option<T> {
    words.iter().find(|(word, _)| word.eq_ignore_ascii_case(token)).map(|it| it.1)
}

fn number((expression, kind): Typed, what: &str) -> Result<Expression, Refusal> {
    match kind {
        Kind::Number | Kind::YesNo => Ok(expression),
        Kind::Group(_) => refuse!(
            "{what} is a group, and this needs a number or a yes or no; write `count(...)` or `any(...)` round it."
        ),
        _ => refuse!("{what} is words, and this needs a number or a yes or no; compare it, as in terrain = 'marsh'."),
    }
}

impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> &'a str {
        self.tokens.get(self.next + ahead).map_or("", |token| &self.text[token.clone()])
    }

    fn take(&mut self, any_of: &[&str]) -> bool {
        let is_there = is_among(self.peek(0), any_of);
        self.next += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, sign: &str) -> Result<(), Refusal> {
        if self.take(&[sign]) { Ok(()) } else { Err(self.stuck()) }
    }

    fn stuck(&self) -> Refusal {
        let from =
            self.tokens.get(self.next).or(self.tokens.last()).map_or("", |token| self.text[token.start..].trim());
        let what = if from.is_empty() { "stops short".into() } else { format!("cannot be read from `{from}` on") };
        Refusal(format!(
            "`{}` {what}; write it like `turn > 3 and not night` or `count(enemy forces within 2)`, with + - * / % = != < <= > >=, brackets, and words in quotes.",
            self.text.trim()
        ))
    }

    fn level(&mut self, depth: usize, words: Vocabulary) -> Result<Typed, Refusal> {
        let Some(operators) = Operator::LEVELS.get(depth) else { return self.atom(words, true) };
        if depth == Operator::COMPARING && self.take(&["not"]) {
            return Ok((Expression::Not(number(self.level(depth, words)?, "What follows `not`")?.into()), Kind::YesNo));
        }
        let mut sum = self.level(depth + 1, words)?;
        let is_next = |parser: &Self, it: &Operator| it.word().eq_ignore_ascii_case(&parser.peek(0).replace("==", "="));
        while let Some(&operator) = operators.iter().find(|it| is_next(self, it)) {
            self.next += 1;
            sum = words.binary(operator, [sum, self.level(depth + 1, words)?])?;
        }
        Ok(sum)
    }

    /// Without `takes_of`, an "of" that follows is left for the caller.
    fn atom(&mut self, words: Vocabulary, takes_of: bool) -> Result<Typed, Refusal> {
        let token = self.peek(0);
        if token.starts_with(|it: char| it.is_ascii_digit()) {
            let figure = token.parse::<u128>().map_err(|_| self.stuck())?;
            let Some(figure) = i64::try_from(figure).ok().filter(|&figure| figure <= Expression::LARGEST) else {
                refuse!("{figure} is too large; keep to {} or less.", Expression::LARGEST)
            };
            self.next += 1;
            return Ok((Expression::Number(figure), Kind::Number));
        }
        if let Some(quoted) = token.strip_prefix(is_a_quote).and_then(|rest| rest.strip_suffix(is_a_quote)) {
            self.next += 1;
            return Ok((Expression::Words(quoted.into()), Kind::Words));
        }
        if self.take(&["("]) {
            let inner = self.level(0, words)?;
            return self.expect(")").map(|()| inner);
        }
        if self.take(&["-"]) {
            return words.binary(Operator::Minus, [(Expression::Number(0), Kind::Number), self.atom(words, takes_of)?]);
        }
        match self.take(&["+"]) {
            true => self.atom(words, takes_of),
            false if is_a_word(token) => self.phrase(words, takes_of),
            false => Err(self.stuck()),
        }
    }

    fn span(&self, length: usize) -> &'a str {
        &self.text[self.tokens[self.next].start..self.tokens[self.next + length - 1].end]
    }

    /// A name, a function or a group, whichever is the longest. Of two as long it is the name.
    fn phrase(&mut self, words: Vocabulary, takes_of: bool) -> Result<Typed, Refusal> {
        let run = (0..).take_while(|&ahead| is_a_word(self.peek(ahead))).count();
        let ends_there = |length: usize| length == run || is_among(self.peek(length), &JOINTS);
        let is_known = |length: usize| words.names().any(|name| names::fold(name) == names::fold(self.span(length)));
        let known = (1..=run).rfind(|&length| ends_there(length) && is_known(length));
        let allegiance = listed(Allegiance::WORDS, self.peek(0));
        let length = 1 + usize::from(allegiance.is_some());
        let noun = listed(Noun::WORDS, &self.peek(length - 1).replace("neighbors", "neighbours"));
        if let Some(function) = listed(Function::WORDS, self.peek(0)).filter(|_| self.peek(1) == "(") {
            self.next += 2;
            return self.call(function, words);
        }
        if let Some(noun) = noun.filter(|_| known < Some(length) && ends_there(length)) {
            self.next += length;
            return self.group(Group::of_all(allegiance, noun), words);
        }
        if let Some(scope) =
            listed(Scope::WORDS, self.peek(1)).filter(|_| known.is_none() && is_among(self.peek(0), &["this"]))
        {
            Vocabulary { other: None, ..words }.reach(self.span(2), scope)?;
            self.next += 2;
            return Ok((Expression::This(scope), Kind::Thing(scope)));
        }
        let length = known.or((1..=run).find(|&length| ends_there(length))).unwrap_or(run);
        let name = self.span(length);
        self.next += length;
        if !(takes_of && known.is_some() && self.take(&["of", "at"])) {
            return words.look_up(name);
        }
        let (thing, scope) = self.thing(words)?;
        let (own, kind) = words.at(scope).look_up(name)?;
        if let Expression::Of(_) = own {
            refuse!("A {} has no `{name}`; name something that has.", scope.word());
        }
        Ok((Expression::Of([own, thing].into()), kind))
    }

    fn thing(&mut self, words: Vocabulary) -> Result<(Expression, Scope), Refusal> {
        match self.atom(words, true)? {
            (_, Kind::Group(_)) => refuse!(
                "One thing is wanted after `of`, and that is a group; use `sum(...)`, `best(...)` or `nearest(...)`."
            ),
            one => words.thing(one),
        }
    }

    fn group(&mut self, mut group: Group, words: Vocabulary) -> Result<Typed, Refusal> {
        let scope = group.noun.scope();
        if self.take(&["of", "at"]) {
            group.of = Some(self.thing(words)?.0);
        }
        if self.take(&["within"]) {
            group.within = Some(number(self.atom(words, false)?, "What follows `within`")?);
            group.centre = self.take(&["of"]).then(|| self.thing(words)).transpose()?.map(|(thing, _)| thing);
        }
        if self.take(&["where"]) {
            group.condition = Some(number(self.level(0, words.at(scope))?, "What follows `where`")?);
        }
        words.check_group(&group).map(|()| (Expression::Group(group.into()), Kind::Group(scope)))
    }

    /// Where the argument after this one begins.
    fn next_argument(&self) -> Option<usize> {
        let mut depth = 0;
        (0..self.tokens.len() - self.next).find_map(|ahead| {
            depth += i32::from(self.peek(ahead) == "(") - i32::from(self.peek(ahead) == ")");
            (depth < 0 || (depth == 0 && self.peek(ahead) == ","))
                .then_some((depth == 0).then_some(self.next + ahead + 1))
        })?
    }

    /// A measure speaks of the group that follows it, so that is read first.
    fn call(&mut self, function: Function, words: Vocabulary) -> Result<Typed, Refusal> {
        let name = function.word();
        let blanks = function.takes().iter().map(|it| ["SUM", "SUM", "GROUP", "PLACE"][*it as usize]);
        let misused = || {
            Refusal(format!(
                "Write `{name}` like this: {name}({}). A group is such as `enemy forces within 2`.",
                blanks.clone().collect::<Vec<_>>().join(", ")
            ))
        };
        let mut starts = vec![self.next];
        starts.extend((function.takes().len() > 1).then(|| self.next_argument().ok_or_else(misused)).transpose()?);
        let (mut arguments, mut scope, mut end) = (Vec::new(), Scope::Side, None);
        for (&argument, start) in function.takes().iter().zip(starts).rev() {
            self.next = start;
            let read = self.level(0, if argument == Argument::Measure { words.at(scope) } else { words })?;
            self.expect(if end.is_none() { ")" } else { "," })?;
            end.get_or_insert(self.next);
            arguments.insert(
                0,
                match (argument, read) {
                    (Argument::Group, (group, Kind::Group(of))) => {
                        scope = of;
                        group
                    }
                    (Argument::Group, _) => return Err(misused()),
                    (Argument::Thing, read) => words.thing(read)?.0,
                    (_, read) => number(read, &format!("What is in `{name}`"))?,
                },
            );
        }
        self.next = end.unwrap_or(self.next);
        match function {
            Function::Rank => words.reach(name, Scope::Side)?,
            Function::Nearest => words.reach(name, Scope::Place)?,
            _ => {}
        }
        let is_a_thing = matches!(function, Function::Best | Function::Worst | Function::Nearest);
        Ok((Expression::Call(function, arguments), if is_a_thing { Kind::Thing(scope) } else { Kind::Number }))
    }
}

impl Vocabulary<'_> {
    pub fn read(self, written: &str) -> Result<Typed, Refusal> {
        if written.chars().count() > LONGEST {
            refuse!(
                "This is over {LONGEST} characters; work out a part of it first, and have the rule `remember` that."
            );
        }
        let text = &written.replace('−', "-");
        let mut parser = Parser { text, tokens: tokens(text), next: 0 };
        let too_deep = || {
            Refusal(format!(
                "This has over {DEEPEST} steps one within another; work out a part of it first, and have the rule `remember` that."
            ))
        };
        let brackets = text.chars().scan(0, |open: &mut usize, sign| {
            *open = (*open + usize::from(sign == '(')).saturating_sub((sign == ')').into());
            Some(*open)
        });
        if brackets.max() > Some(DEEPEST) {
            return Err(too_deep());
        }
        let read = Some(parser.level(0, self)?).filter(|(read, _)| read.depth() <= DEEPEST).ok_or_else(too_deep)?;
        if parser.next < parser.tokens.len() { Err(parser.stuck()) } else { Ok(read) }
    }

    /// A number, or a yes or no.
    pub fn formula(self, written: &str) -> Result<Formula, Refusal> {
        let expression = number(self.read(written)?, &format!("`{written}`"))?;
        Ok(Formula { written: written.trim().into(), expression })
    }

    /// One thing or a group, with what kind they are. A name that stands alone needs no quotes.
    pub fn things(self, written: &str) -> Result<(Formula, Scope), Refusal> {
        let is_it = |name: &str| names::fold(name) == names::fold(written);
        let is_a_side = self.theatre.sides.iter().any(|side| is_it(&side.name));
        let is_a_place = self.theatre.find_place(written).is_ok_and(|place| is_it(self.theatre.place_name(place)));
        let (expression, scope) = match self.read(written).and_then(|read| self.thing(read)) {
            Err(_) if is_a_side || is_a_place => self.thing((Expression::Words(written.into()), Kind::Words))?,
            read => read?,
        };
        Ok((Formula { written: written.trim().into(), expression }, scope))
    }

    /// Words, with any `{expression}` in them filled in.
    pub fn text(self, written: &str) -> Result<Formula, Refusal> {
        if written.matches('{').count() != written.matches('}').count() {
            refuse!("A curly bracket here has no fellow; write a name between two, as in {{force}}.");
        }
        let piece = |(index, piece): (usize, &str)| match index % 2 {
            0 => Ok(Expression::Words(piece.into())),
            _ => self.read(piece).map(|(expression, _)| expression),
        };
        let pieces = written.split(['{', '}']).enumerate().map(piece).collect::<Result<_, _>>()?;
        Ok(Formula { written: written.into(), expression: Expression::Text(pieces) })
    }
}
