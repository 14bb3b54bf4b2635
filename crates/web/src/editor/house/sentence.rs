//! A sum or a condition as a sentence of lists. Each control knows the text before and after its own part of it.

use galloper_mechanics::house::{Allegiance, Argument, Function, Kind, Noun, Operator, Scope};
use galloper_scenario::draft::{Grouping, Outline};
use maud::{Markup, html};

use super::picks::{Pick, gapped, head, pick};
use super::speech::Speech;
use crate::editor::controls::{At, cross};

#[derive(Clone, Copy, PartialEq)]
pub enum Want {
    Condition,
    Number,
    /// One that is, or has, one of these.
    Thing(Scope),
    /// Some of these, or with the campaign of anything.
    Group(Scope),
    /// A thing or a group.
    Things,
    Anything,
}

/// A part of the formula at `at`, and how to make the whole with something else in its place.
#[derive(Clone, Copy)]
struct Part<'a> {
    at: &'a At<'a>,
    label: &'a str,
    speech: Speech<'a>,
    whole: &'a dyn Fn(Outline) -> Outline,
}

const WORKING: &str = "Work it out";

fn arithmetic() -> impl Iterator<Item = Operator> {
    Operator::LEVELS[Operator::COMPARING + 1..].iter().copied().flatten().copied()
}

fn worked(now: &Outline) -> impl Iterator<Item = Pick> {
    arithmetic().map(|it| pick(WORKING, format!("that, {}…", it.plain()), now.clone().with(it, Outline::Number(2))))
}

impl Part<'_> {
    /// Draws what is inside this part. `rebuilt` makes this part again round something else.
    fn inside(self, rebuilt: impl Fn(Outline) -> Outline, draw: impl FnOnce(Part) -> Markup) -> Markup {
        draw(Part { whole: &|inner| (self.whole)(rebuilt(inner)), ..self })
    }

    fn either(
        self,
        index: usize,
        operator: Operator,
        pair: &[Outline; 2],
        draw: impl FnOnce(Part) -> Markup,
    ) -> Markup {
        let rebuilt = |inner| {
            let mut pair = pair.clone();
            pair[index] = inner;
            Outline::Binary(operator, pair.into())
        };
        self.inside(rebuilt, draw)
    }

    fn looking_at(self, scope: Scope) -> Self {
        Self { speech: self.speech.at(scope), ..self }
    }

    fn written(self, outline: Outline) -> String {
        (self.whole)(outline).to_string()
    }

    /// The line at `chosen` is the one in force. With none, the list begins with `otherwise`.
    fn select(self, what: &str, picks: Vec<Pick>, chosen: Option<usize>, otherwise: &str) -> Markup {
        let options: Vec<_> = picks.into_iter().enumerate().collect();
        let option = |(index, it): &(usize, Pick)| html! { option value=(self.written(it.outline.clone())) selected[Some(*index) == chosen] { (it.label) } };
        html! {
            select.adding[chosen.is_none() && otherwise.ends_with('…')] data-set=(self.at.address()) data-part aria-label={ (self.label) (what) } {
                @if chosen.is_none() { option value="" selected { (otherwise) } }
                @for alike in options.chunk_by(|a, b| a.1.heading == b.1.heading) {
                    @if alike[0].1.heading.is_empty() { @for it in alike { (option(it)) } }
                    @else { optgroup label=(alike[0].1.heading) { @for it in alike { (option(it)) } } }
                }
            }
        }
    }

    fn list(self, what: &str, picks: Vec<Pick>, now: &Outline) -> Markup {
        let chosen = picks.iter().position(|it| it.heading != WORKING && head(&it.outline) == head(now));
        let as_written = match now {
            Outline::Name(words) | Outline::Words(words) | Outline::Of(words, _) => words.clone(),
            Outline::Call(function, _) => gapped(function.plain()),
            other => other.to_string(),
        };
        self.select(what, picks, chosen, &as_written)
    }

    /// A box for a number or for words.
    fn typed(self, what: &str, now: &Outline) -> Markup {
        const BLANK: &str = "\u{1}";
        let (kind, shown, blank) = match now {
            Outline::Words(words) => ("text", words.clone(), Outline::Name(format!("\"{BLANK}\""))),
            number => ("number", number.to_string(), Outline::name(BLANK)),
        };
        let whole = self.written(blank);
        let (before, after) = whole.split_once(BLANK).unwrap_or_default();
        html! { input type=(kind) data-set=(self.at.address()) data-part data-before=(before) data-after=(after) value=(shown) aria-label={ (self.label) (what) } autocomplete="off"; }
    }

    fn any(self, want: Want, now: &Outline) -> Markup {
        let speech = self.speech;
        let several = || pick("", "each of", speech.usual_group(Scope::Force));
        match (want, now) {
            (Want::Condition, _) => self.condition(now),
            (Want::Group(scope) | Want::Thing(scope), Outline::Group(group)) => self.group(group, scope),
            (Want::Number | Want::Anything, Outline::Binary(..) | Outline::Not(_)) | (Want::Number, _) => {
                self.number(now)
            }
            (Want::Thing(scope) | Want::Group(scope), _) => self.led(speech.things(scope), now),
            (Want::Things, _) => self.led([vec![several()], speech.things(Scope::Campaign)].concat(), now),
            (Want::Anything, _) => {
                self.led([speech.numbers(now), speech.things(Scope::Campaign), worked(now).collect()].concat(), now)
            }
        }
    }

    /// A list, and after it whatever its line in force must be given.
    fn led(self, picks: Vec<Pick>, now: &Outline) -> Markup {
        let drawn = html! { (self.list("", picks, now)) (self.rest(now)) };
        html! { @if let Outline::Number(_) = now { span.unbroken { (drawn) } } @else { (drawn) } }
    }

    fn rest(self, now: &Outline) -> Markup {
        match now {
            Outline::Number(_) => self.typed(", the number", now),
            Outline::Of(name, thing) => {
                let (speech, mut owners) = (self.speech, self.speech.things(Scope::Campaign));
                let whose = speech.find(name).and_then(|it| it.on).or(speech.fact(name).map(|fact| fact.scope()));
                owners.retain(|it| whose.is_none_or(|scope| speech.scope_of(&it.outline).reaches(scope)));
                let drawn =
                    self.inside(|thing| Outline::Of(name.clone(), thing.into()), |part| part.led(owners, thing));
                html! { span { "of" } (drawn) }
            }
            Outline::Call(function, arguments) => self.arguments(*function, arguments),
            Outline::Group(group) => self.group(group, Scope::Campaign),
            Outline::Not(inner) => self.inside(|inner| Outline::Not(inner.into()), |part| part.rest(inner)),
            _ => html! {},
        }
    }

    fn arguments(self, function: Function, all: &[Outline]) -> Markup {
        let argument = |index: usize| {
            let rebuilt = |inner| {
                let with = |others: &[Outline]| {
                    [&others[..index], std::slice::from_ref(&inner), &others[index + 1..]].concat()
                };
                // What was measured of forces cannot be of places.
                let [was, is] = [all, &with(all)].map(|all| self.speech.measured(function, all));
                match (was != is).then(|| self.speech.usual_call(function, is)).flatten() {
                    Some(Outline::Call(_, usual)) => Outline::Call(function, with(&usual)),
                    _ => Outline::Call(function, with(all)),
                }
            };
            self.inside(rebuilt, |part| match function.takes()[index] {
                Argument::Sum => part.number(&all[index]),
                Argument::Measure => part.looking_at(self.speech.measured(function, all)).number(&all[index]),
                Argument::Group => part.any(Want::Group(Scope::Campaign), &all[index]),
                Argument::Thing => part.any(Want::Thing(Scope::Place), &all[index]),
            })
        };
        let gaps = function.plain().split('{').skip(1).filter_map(|gap| gap.split_once('}'));
        html! { span.nested { @for (index, words) in gaps { (argument(index.parse().unwrap_or(0))) @if !words.is_empty() { span { (words) } } } } }
    }

    fn number(self, now: &Outline) -> Markup {
        match now {
            Outline::Binary(operator, pair) if operator.level() > Operator::COMPARING => {
                let signs = arithmetic().map(|it| pick("", it.plain(), Outline::Binary(it, pair.clone())));
                let signs = signs.chain([pick("Or else", "leave off the rest", pair[0].clone())]).collect();
                let side = |index: usize| {
                    let drawn = self.either(index, *operator, pair, |part| part.number(&pair[index]));
                    html! { @if matches!(pair[index], Outline::Binary(..)) { span.nested { (drawn) } } @else { (drawn) } }
                };
                html! { (side(0)) (self.list(", the sign", signs, now)) (side(1)) }
            }
            Outline::Binary(..) | Outline::Not(_) => html! { span { "1 if" } span.nested { (self.condition(now)) } },
            _ => self.led(self.speech.numbers(now).into_iter().chain(worked(now)).collect(), now),
        }
    }

    fn group(self, group: &Grouping, scope: Scope) -> Markup {
        let (speech, own) = (self.speech, group.noun.scope());
        let with = |change: &dyn Fn(&mut Grouping)| {
            let mut changed = group.clone();
            change(&mut changed);
            Outline::from(changed)
        };
        let is_open = |it: &Allegiance| {
            *it == Allegiance::Neutral || speech.scope() != Scope::Campaign || group.allegiance == Some(*it)
        };
        let whose: Vec<_> =
            [None].into_iter().chain(Allegiance::WORDS.iter().map(|it| it.1).filter(is_open).map(Some)).collect();
        let owners =
            whose.iter().map(|&it| pick("", it.map_or("all", Allegiance::plain), with(&|own| own.allegiance = it)));
        let mut nouns = speech.nouns();
        nouns.retain(|noun| scope == Scope::Campaign || noun.scope() == scope);
        let of_noun = |&noun: &Noun| match noun.scope() == own {
            true => with(&|own| own.noun = noun),
            false => Grouping::all(group.allegiance, noun).into(),
        };
        let kinds = nouns.iter().map(|noun| pick("", noun.plain(), of_noun(noun))).collect();

        let place =
            speech.things(Scope::Place).into_iter().map(|it| it.outline).find(|it| *it != Outline::name("place"));
        let owner = speech.things(Scope::Campaign).into_iter().next().map(|it| it.outline);
        let test = speech.at(own).tests(&Outline::Number(0)).into_iter().next().map(|it| it.outline);
        let centre = place.clone().filter(|_| !speech.reaches(Scope::Place));
        let is_somewhere = own != Scope::Side;
        let narrowings = [
            (group.condition.is_none(), "only those where…", with(&|it| it.condition = test.clone())),
            (
                group.within.is_none() && is_somewhere,
                "only those within…",
                with(&|it| (it.within, it.centre) = (Some(Outline::Number(1)), centre.clone())),
            ),
            (
                group.within.is_some() && group.centre.is_none(),
                "counting the steps from…",
                with(&|it| it.centre = place.clone()),
            ),
            (group.of.is_none() && is_somewhere, "only those of or at…", with(&|it| it.of = owner.clone())),
        ];
        let narrowings: Vec<_> =
            narrowings.into_iter().filter(|it| it.0).map(|(_, label, it)| pick("", label, it)).collect();
        let slot = |get: fn(&mut Grouping) -> &mut Option<Outline>,
                    words: &str,
                    draw: &dyn Fn(Part, &Outline) -> Markup| {
            let Some(now) = get(&mut group.clone()).take() else { return html! {} };
            let without = with(&|it| {
                *get(it) = None;
                it.centre.take_if(|_| it.within.is_none());
            });
            let drawn = self.inside(|inner| with(&|it| *get(it) = Some(inner.clone())), |part| draw(part, &now));
            html! { span.nested { span { (words) } (drawn) (cross(&format!("“{words}”"), &[self.at.set(self.written(without))])) } }
        };
        html! {
            (self.select(", whose", owners.collect(), whose.iter().position(|it| *it == group.allegiance), ""))
            (self.select(", what", kinds, nouns.iter().position(|it| *it == group.noun), group.noun.plain()))
            (slot(|it| &mut it.of, "of", &|part, now| part.any(Want::Thing(Scope::Campaign), now)))
            (slot(|it| &mut it.within, "within", &|part, now| html! { (part.number(now)) span { "steps" } }))
            (slot(|it| &mut it.centre, "from", &|part, now| part.any(Want::Thing(Scope::Place), now)))
            (slot(|it| &mut it.condition, "where", &|part, now| part.looking_at(own).condition(now)))
            @if !narrowings.is_empty() { (self.select(", narrow it", narrowings, None, "narrow it…")) }
        }
    }

    fn condition(self, now: &Outline) -> Markup {
        let tests = self.speech.tests(&Outline::Number(0)).into_iter();
        // It joins the last of any alternatives, as it would if it were read aloud.
        let added = |test| match now {
            Outline::Binary(Operator::Or, pair) => {
                pair[0].clone().with(Operator::Or, pair[1].clone().with(Operator::And, test))
            }
            _ => now.clone().with(Operator::And, test),
        };
        let more = tests.map(|it| Pick { outline: added(it.outline), ..it }).collect();
        html! { (self.tests(now)) (self.select(", and also", more, None, "and…")) }
    }

    fn tests(self, now: &Outline) -> Markup {
        let Outline::Binary(operator @ (Operator::And | Operator::Or), pair) = now else { return self.test(now) };
        let joints = Operator::LEVELS[..Operator::COMPARING].iter().rev().copied().flatten();
        let joined = |&joint: &Operator| {
            let [a, b] = [0, 1].map(|index| match &pair[index] {
                inner @ Outline::Binary(own, _) if own.level() < operator.level() => format!("({inner})"),
                inner => inner.to_string(),
            });
            Some(pick("", joint.plain(), self.speech.read(&format!("{a} {} {b}", joint.word()))?))
        };
        let dropped = [("leave out what follows", 0), ("leave out what is before", 1)];
        let dropped = dropped.map(|(label, kept)| pick("Or else", label, pair[kept].clone()));
        let side = |index: usize| {
            let drawn = self.either(index, *operator, pair, |part| part.tests(&pair[index]));
            let is_bracketed = matches!(&pair[index], Outline::Binary(own, _) if own.level() < operator.level());
            html! { @if is_bracketed { span.nested { (drawn) } } @else { (drawn) } }
        };
        let picks = joints.filter_map(joined).chain(dropped).collect();
        html! { (side(0)) span.turn {} (self.select(", and or or", picks, Some((*operator == Operator::Or).into()), "")) (side(1)) }
    }

    fn test(self, now: &Outline) -> Markup {
        let speech = self.speech;
        let (operator, pair) = match now {
            Outline::Binary(operator, pair) if operator.level() == Operator::COMPARING => (*operator, pair),
            Outline::Binary(..) => return self.number(now),
            Outline::Not(inner) if matches!(**inner, Outline::Binary(..) | Outline::Of(..)) => {
                let drawn = self.inside(|inner| Outline::Not(inner.into()), |part| part.tests(inner));
                return html! { span { "it is not so that" } span.nested { (drawn) } };
            }
            _ => return self.led(speech.tests(now), now),
        };
        let [left, right] = &**pair;
        let is_a_number = matches!(speech.kind_of(left), Kind::Number | Kind::YesNo);
        let sums = worked(left)
            .filter(|_| is_a_number)
            .map(|it| Pick { outline: it.outline.with(operator, right.clone()), ..it });
        let first = match left {
            Outline::Binary(..) | Outline::Not(_) | Outline::Number(_) => {
                self.either(0, operator, pair, |part| part.number(left))
            }
            _ => html! {
                (self.list("", speech.tests(left).into_iter().chain(sums).collect(), left))
                (self.either(0, operator, pair, |part| part.rest(left)))
            },
        };
        let is_open = |it: &Operator| {
            if is_a_number {
                *it != Operator::Has
            } else {
                [Operator::Equal, Operator::Unequal, Operator::Has].contains(it)
            }
        };
        let signs: Vec<Operator> = Operator::LEVELS[Operator::COMPARING].iter().copied().filter(is_open).collect();
        let picks = signs.iter().map(|&it| pick("", it.plain(), Outline::Binary(it, pair.clone()))).collect();
        let second = self.either(1, operator, pair, |part| match (speech.words_for(left).is_empty(), right) {
            (true, _) if is_a_number => part.number(right),
            (true, Outline::Words(_)) => part.typed(", the words", right),
            _ => html! { (part.list(", which", speech.counterparts(left), right)) (part.rest(right)) },
        });
        html! { (first) (self.select(", the test", picks, signs.iter().position(|it| *it == operator), operator.plain())) (second) }
    }
}

/// The lists for what is at `at`. What cannot be taken apart is shown as it is written, to be mended there.
pub fn of(at: &At, label: &str, want: Want, speech: Speech) -> Markup {
    let part = Part { at, label, speech, whole: &|whole| whole };
    match speech.read(&at.written()) {
        Some(outline) => part.any(want, &outline),
        None => {
            html! { input.written data-set=(at.address()) value=(at.written()) aria-label=(label) autocomplete="off"; }
        }
    }
}

/// The list from which a condition is begun.
pub fn first_test(at: &At, label: &str, speech: Speech, otherwise: &str) -> Markup {
    Part { at, label, speech, whole: &|whole| whole }.select("", speech.tests(&Outline::Number(0)), None, otherwise)
}
