//! What each list in a house rule's sentence offers. All of it comes from the language's own vocabulary.

use galloper_mechanics::house::{Allegiance, Argument, Fact, Function, Kind, Noun, Operator, Scope};
use galloper_scenario::draft::{Grouping, Outline};
use galloper_view::names::fold;

use super::speech::{Own, Speech};

/// One line of a list, and what picking it puts in the sentence.
#[derive(Clone)]
pub struct Pick {
    pub heading: String,
    pub label: String,
    pub outline: Outline,
}

pub fn pick(heading: &str, label: impl Into<String>, outline: Outline) -> Pick {
    Pick { heading: heading.into(), label: label.into(), outline }
}

const YOURS: &str = "Your own";
const LOOKING: &str = "Counting and looking about";

fn heading(scope: Scope) -> String {
    format!("The {}", scope.word())
}

/// A function's words with gaps for what it takes.
pub fn gapped(words: &str) -> String {
    words.replace("{0}", "…").replace("{1}", "…")
}

fn all_of(scope: Scope) -> Noun {
    Noun::WORDS.iter().map(|it| it.1).find(|noun| noun.scope() == scope).unwrap_or(Noun::Forces)
}

impl Speech<'_> {
    /// The group that a list starts with.
    pub fn usual_group(self, scope: Scope) -> Outline {
        let has_a_side = self.scope() != Scope::Campaign && scope != Scope::Side;
        Grouping::all(has_a_side.then_some(Allegiance::Own), all_of(scope)).into()
    }

    pub fn usual_call(self, function: Function, among: Scope) -> Option<Outline> {
        let takes = function.takes();
        let among = if takes.contains(&Argument::Group) { among } else { Scope::Side };
        let needs = [(Function::Rank, Scope::Side), (Function::Nearest, Scope::Place)];
        let argument = |(index, argument): (usize, &Argument)| match argument {
            Argument::Sum => Some(Outline::Number(index as i64)),
            Argument::Group => Some(self.usual_group(among)),
            Argument::Thing => self.things(Scope::Place).into_iter().nth(index).map(|it| it.outline),
            Argument::Measure => {
                let fact = self.at(among).facts().filter(|it| it.kind() == Kind::Number && it.scope() == among);
                let fact = fact.min_by_key(|&it| it == Fact::Money);
                Some(fact.map_or(Outline::Number(1), |fact| Outline::name(fact.word())))
            }
        };
        let is_open = needs.iter().all(|&(own, scope)| own != function || self.reaches(scope));
        Some(Outline::Call(function, takes.iter().enumerate().map(argument).collect::<Option<_>>()?))
            .filter(|_| is_open)
    }

    fn calls(self, kind: Kind, among: Scope) -> impl Iterator<Item = (Function, Outline)> {
        let fitting = Function::WORDS.iter().map(|it| it.1).filter(move |&it| self.kind_from(it, among) == kind);
        fitting.filter_map(move |function| Some((function, self.usual_call(function, among)?)))
    }

    /// The umpire's own names and the facts that are of a `wanted` kind, the nearest to hand first.
    fn named(self, wanted: impl Fn(Kind) -> bool) -> Vec<Pick> {
        let is_in_reach = |it: &&Own| it.on.is_none_or(|on| self.reaches(on) || self.rule_reaches(on));
        let own = self.own.iter().filter(is_in_reach).filter(|it| wanted(it.kind));
        let mut facts: Vec<Fact> = self.facts().filter(|fact| wanted(fact.kind())).collect();
        facts.sort_by_key(|fact| (!fact.is_of_a_battle(), std::cmp::Reverse(fact.scope() as u8)));
        let of_fact = |fact: Fact| {
            let heading = if fact.is_of_a_battle() { "The battle".into() } else { heading(fact.scope()) };
            pick(&heading, format!("the {}", fact.plain()), Outline::name(fact.word()))
        };
        own.map(|it| pick(YOURS, &it.name, Outline::name(&it.name))).chain(facts.into_iter().map(of_fact)).collect()
    }

    /// What something other than the subject has, as "the strength of the opponent". `now` is the one that is spoken of.
    fn belongings(self, now: &Outline, list: impl Fn(Self) -> Vec<Pick>) -> Vec<Pick> {
        let of = |thing: &Outline| {
            let speech = Speech { subject: Scope::Campaign, ..self.at(self.scope_of(thing)) };
            let is_its = |name: &str| self.find(name).is_none_or(|it| it.on.is_some_and(|on| on != Scope::Campaign));
            let named = list(speech).into_iter().filter(|it| it.heading != heading(Scope::Campaign));
            let owned = |it: Pick| match it.outline {
                Outline::Name(name) if is_its(&name) => {
                    Some(pick("Of that", it.label, Outline::Of(name, thing.clone().into())))
                }
                _ => None,
            };
            named.filter_map(owned).collect::<Vec<_>>()
        };
        if let Outline::Of(_, thing) = now {
            return of(thing);
        }
        let things = self.things(Scope::Campaign).into_iter().filter(|it| !matches!(it.outline, Outline::Call(..)));
        let is_another = |it: &Pick| !Scope::WORDS.iter().any(|(word, _)| it.outline == Outline::name(word));
        let one = |thing: Pick| {
            Some(pick(
                "Of something else",
                format!("something of {}…", thing.label),
                of(&thing.outline).into_iter().next()?.outline,
            ))
        };
        let mut others: Vec<Pick> = things.filter(is_another).collect();
        others.dedup_by(|a, b| {
            matches!([&a.outline, &b.outline], [Outline::Words(_), Outline::Words(_)]) && a.heading == b.heading
        });
        others.into_iter().filter_map(one).collect()
    }

    pub fn numbers(self, now: &Outline) -> Vec<Pick> {
        let own = |speech: Self| speech.named(|kind| kind == Kind::Number);
        let calls = self.calls(Kind::Number, Scope::Force).map(|(it, call)| pick(LOOKING, gapped(it.plain()), call));
        [vec![pick("", "the number", Outline::Number(1))], own(self), calls.collect(), self.belongings(now, own)]
            .concat()
    }

    /// Those that are, or have, one of these. Everything has the campaign.
    pub fn things(self, wanted: Scope) -> Vec<Pick> {
        let is_exact = |scope| scope == wanted || wanted == Scope::Campaign;
        let is_named = |it: &Pick| it.heading == YOURS || is_exact(self.scope_of(&it.outline));
        let mut all = self.named(|kind| matches!(kind, Kind::Thing(scope) if scope.reaches(wanted)));
        all.retain(is_named);
        let scopes = || Scope::ALL[1..].iter().copied().filter(|&scope| is_exact(scope));
        let this = scopes().filter(|&scope| self.other.is_some() && self.rule_reaches(scope));
        all.extend(this.map(|it| {
            pick("The rule's own", format!("this {}", it.word()), Outline::Name(format!("this {}", it.word())))
        }));
        for scope in scopes() {
            all.extend(
                self.names_of(scope)
                    .into_iter()
                    .map(|name| pick(&format!("A {} by name", scope.word()), &name, Outline::Words(name.clone()))),
            );
        }
        let among = if wanted == Scope::Campaign { Scope::Force } else { wanted };
        all.extend(self.calls(Kind::Thing(among), among).map(|(it, call)| pick(LOOKING, gapped(it.plain()), call)));
        all
    }

    pub fn nouns(self) -> Vec<Noun> {
        let shape = self.theatre.and_then(|it| it.map.grid.as_ref()).map(|grid| grid.lattice.shape);
        let applies = |noun: &Noun| match noun {
            Noun::Hexes => shape == Some(galloper_view::Shape::Hexes),
            Noun::Squares => shape == Some(galloper_view::Shape::Squares),
            Noun::Neighbours => self.reaches(Scope::Place),
            _ => true,
        };
        Noun::WORDS.iter().map(|it| it.1).filter(applies).collect()
    }

    /// What something is first compared with.
    fn compared(self, left: Outline) -> Outline {
        let (words, fact) =
            (self.words_for(&left), if let Outline::Name(name) = &left { self.fact(name) } else { None });
        let first = Outline::Words(words.first().cloned().unwrap_or_default());
        match self.kind_of(&left) {
            Kind::YesNo => left,
            Kind::Number if words.is_empty() => left.with(Operator::AtLeast, Outline::Number(1)),
            _ if matches!(fact, Some(Fact::Date | Fact::Tags | Fact::Marks | Fact::Honours | Fact::Scars)) => {
                left.with(Operator::Has, first)
            }
            _ => left.with(Operator::Equal, first),
        }
    }

    /// Each yes or no with its denial, and all else that has a name.
    fn claims(self) -> Vec<Pick> {
        let both = |it: Pick| {
            let Outline::Name(name) = &it.outline else { return Vec::new() };
            let labels = match self.fact(name) {
                _ if self.kind_of(&it.outline) != Kind::YesNo => return vec![it],
                Some(fact) => fact.wordings().map(|words| format!("it {words}")),
                None => ["on", "off"].map(|state| format!("{name} is {state}")),
            };
            let outlines = [it.outline.clone(), Outline::Not(it.outline.clone().into())];
            labels.into_iter().zip(outlines).map(|(label, outline)| pick(&it.heading, label, outline)).collect()
        };
        self.named(|_| true).into_iter().flat_map(both).collect()
    }

    /// `now` is what the test at hand begins with.
    pub fn tests(self, now: &Outline) -> Vec<Pick> {
        let mut all = self.claims();
        for (function, call) in self.calls(Kind::YesNo, Scope::Force) {
            let both = function.wordings().map(gapped).into_iter().zip([call.clone(), Outline::Not(call.into())]);
            all.extend(both.map(|(label, outline)| pick(LOOKING, label, outline)));
        }
        all.extend(self.calls(Kind::Number, Scope::Force).map(|(it, call)| pick(LOOKING, gapped(it.plain()), call)));
        all.extend(self.belongings(now, Self::claims));
        let whole = |it: Pick| match it.outline {
            Outline::Not(_) => it,
            _ => Pick { outline: self.compared(it.outline), ..it },
        };
        all.into_iter().map(whole).collect()
    }

    /// What can stand on the other side of `left`.
    pub fn counterparts(self, left: &Outline) -> Vec<Pick> {
        let words = self.words_for(left).into_iter().map(|word| pick("", &word, Outline::Words(word.clone())));
        let kind = self.kind_of(left);
        let mut others = self.named(|other| other == kind && kind != Kind::Number);
        if let Kind::Thing(scope) = kind {
            others = self.things(scope).into_iter().filter(|it| !matches!(it.outline, Outline::Words(_))).collect();
            others.push(pick(
                "Or else",
                if scope == Scope::Place { "nowhere" } else { "nobody" },
                Outline::name("nobody"),
            ));
        }
        words.chain(others.into_iter().filter(|it| it.outline != *left)).collect()
    }
}

/// Two have the same of this if one line of a list stands for both.
pub fn head(outline: &Outline) -> String {
    match outline {
        Outline::Number(_) => "#".into(),
        Outline::Words(name) | Outline::Name(name) => fold(name),
        Outline::Of(name, thing) => format!("{} of {thing}", fold(name)),
        Outline::Not(inner) => format!("not {}", head(inner)),
        Outline::Binary(operator, pair) if operator.level() == Operator::COMPARING => head(&pair[0]),
        Outline::Binary(operator, _) => operator.word().into(),
        Outline::Call(function, _) => format!("{}()", function.word()),
        Outline::Group(_) => "group".into(),
    }
}
