//! The form for one effect of a house rule, made from the fields that its action says it has.

use galloper_mechanics::house::{Action, Field, Holds, Key, Kind, READERS, Scope, When};
use galloper_scenario::draft::Outline;
use maud::{Markup, html};
use serde_json::{Value, json};

use super::lines::{self, Detail, choices, line, one_of};
use super::sentence::{self, Want};
use super::speech::{Own, Speech, worded};
use crate::editor::controls::{At, cross};

/// What an effect has from the rule that it is in.
#[derive(Clone, Copy)]
pub struct Within<'a> {
    pub rule: &'a At<'a>,
    pub counters: &'a At<'a>,
    pub speech: Speech<'a>,
    /// The rules that can be run.
    pub called: &'a [String],
    /// When its effects come, which for a choice is with the answer.
    pub acts: When,
}

fn as_value(written: &str) -> Value {
    written.parse::<i64>().map_or(written.into(), Value::from)
}

impl Within<'_> {
    /// All that a field can hold, if it is one of a list of words.
    fn words(self, holds: Holds) -> Option<Vec<String>> {
        let (speech, theatre) = (self.speech, self.speech.theatre.into_iter());
        Some(match holds {
            Holds::Counter => speech.counters().map(|it| it.name.clone()).collect(),
            Holds::Readers => {
                let seats = theatre.flat_map(|it| &it.seats).map(|seat| seat.name.to_string());
                let sides = READERS.into_iter().take(if speech.rule_reaches(Scope::Side) { READERS.len() } else { 1 });
                sides.map(Into::into).chain(seats).collect()
            }
            Holds::OneOf(all) => all.iter().map(|&it| it.into()).collect(),
            Holds::Terrain => {
                theatre.flat_map(|it| &it.map.grid).flat_map(|it| it.open_terrains()).map(|it| it.0.into()).collect()
            }
            Holds::Rule => self.called.to_vec(),
            _ => return None,
        })
    }

    fn bearer(self, effect: &Value) -> Scope {
        effect["counter"].as_str().and_then(|name| self.speech.find(name)?.on).unwrap_or(Scope::Campaign)
    }

    /// What a field holds when it is first added. Null is for one that nothing here could fill.
    fn usual(self, field: &Field, effect: &Value) -> Value {
        let thing = |scope| {
            let all: Vec<_> = self.speech.things(scope).into_iter().map(|it| it.outline).collect();
            let is_a_name = |it: &&Outline| matches!(it, Outline::Name(name) if self.speech.find(name).is_some());
            let example = all.iter().find(|it| **it == Outline::name(field.example));
            all.iter().find(is_a_name).or(example).or(all.first()).map(Outline::to_string).into()
        };
        match (field.holds, self.words(field.holds)) {
            (_, Some(words)) => words.iter().find(|it| *it == field.example).or(words.first()).cloned().into(),
            (Holds::Thing(scope), _) => thing(scope),
            (Holds::Bearer, _) => thing(self.bearer(effect)),
            (Holds::Text, _) if field.is_needed => self.rule.name().into(),
            _ => as_value(field.example),
        }
    }

    /// The edits that add an effect, on the same row of the table as the one before it.
    fn adding(self, action: Action) -> Option<Vec<Value>> {
        let (speech, effects, wanted) = (self.speech, self.rule.key("effects"), action.falls_on()[0]);
        let is_apt = action.falls_on().contains(&speech.subject) || (wanted == Scope::Place && speech.reaches(wanted));
        let row = effects.items().last().filter(|last| last.value["roll"].is_null()).map(|last| &last.value["on"]);
        let (mut effect, mut edits) = (json!({"on": row}), Vec::new());
        let within = if is_apt { self } else { Self { speech: speech.at(wanted), ..self } };
        effect["for"] = (!is_apt).then(|| speech.usual_group(wanted).to_string()).into();
        effect["do"] = action.word().into();
        let has_no_side = |field: &Field| field.holds == Holds::Thing(Scope::Side) && speech.subject == Scope::Campaign;
        for field in action.fields().iter().filter(|field| field.is_needed || has_no_side(field)) {
            effect[field.key.word()] = match within.usual(field, &effect) {
                Value::Null if field.holds == Holds::Counter && action != Action::Pass => {
                    let name = self.counters.unused_name("counter");
                    edits.push(
                        self.counters.push(json!({"name": name, "on": speech.subject.word(), "seen_by": "everyone"})),
                    );
                    name.into()
                }
                Value::Null => return None,
                usual => usual,
            };
        }
        let is_in_time = action.moments().is_none_or(|moments| moments.contains(&self.acts));
        (is_in_time
            && (action != Action::Money || speech.has_money())
            && (action != Action::TablePoints || speech.has_a_table))
            .then(|| [edits, vec![effects.push(effect)]].concat())
    }

    pub fn menu(self) -> Markup {
        let option = |&(_, action): &(&str, Action)| Some((action.plain().to_owned(), false, self.adding(action)?));
        choices("Add an effect", "Add an effect…", Action::WORDS.iter().filter_map(option))
    }

    /// Words, with a list of what can be filled into them.
    fn text(self, at: &At, label: &str) -> Markup {
        let all = [self.speech.things(Scope::Campaign), self.speech.numbers(&Outline::Number(0))].concat();
        let named = all.into_iter().filter(|it| matches!(it.outline, Outline::Name(_)));
        let options = named.map(|it| (it.label, false, vec![at.set(format!("{} {{{}}}", at.written(), it.outline))]));
        html! { (lines::words(at, label)) (choices(&format!("{label}, put in"), "put in…", options)) }
    }

    /// Such as "2 infantry", or only a number.
    fn units(self, at: &At, label: &str) -> Markup {
        let written = at.written();
        let (count, kind) = written.split_once(' ').unwrap_or((&written, ""));
        let types: Vec<&str> =
            self.speech.theatre.into_iter().flat_map(|it| &it.unit_types).map(|it| &*it.name).collect();
        if count.parse::<u8>().is_err() || !(kind.is_empty() || types.contains(&kind)) {
            return lines::words(at, label);
        }
        let option = |name: &str| {
            let words = if name.is_empty() { "of the usual type" } else { name };
            (words.to_owned(), name == kind, vec![at.set(format!("{count} {name}").trim())])
        };
        html! {
            input type="number" min="1" data-set=(at.address()) data-part data-after={ " " (kind) } value=(count) aria-label=(label);
            (choices(&format!("{label}, the type"), kind, [""].into_iter().chain(types).map(option)))
        }
    }

    fn controls(self, field: &Field, at: &At, effect: &At) -> Markup {
        let (label, speech) = (field.label, self.speech);
        let is_a_tag = effect.value["counter"]
            .as_str()
            .and_then(|name| speech.find(name))
            .is_some_and(|it| it.kind == Kind::YesNo);
        match (field.holds, self.words(field.holds)) {
            (_, Some(words)) => one_of(at, label, words),
            (Holds::Sum, _) if is_a_tag && effect.value["do"] == Action::Set.word() => {
                let option = |(word, number): (&str, &str)| {
                    (word.to_owned(), [word, number].contains(&&*at.written()), vec![at.set(word)])
                };
                choices(label, &at.written(), [("on", "1"), ("off", "0")].map(option))
            }
            (Holds::Sum, _) => sentence::of(at, label, Want::Number, speech),
            (Holds::Measure, _) => sentence::of(at, label, Want::Number, speech.at(Scope::Side)),
            (Holds::Thing(scope), _) => sentence::of(at, label, Want::Thing(scope), speech),
            (Holds::Bearer, _) => sentence::of(at, label, Want::Thing(self.bearer(effect.value)), speech),
            (Holds::Anything, _) => sentence::of(at, label, Want::Anything, speech),
            (Holds::Text, _) => self.text(at, label),
            (Holds::Units, _) => self.units(at, label),
            _ => lines::words(at, label),
        }
    }

    /// Its row of the dice table.
    fn row(self, effect: &At) -> Markup {
        let (at, own) = (effect.key("on"), effect.key("roll"));
        let range =
            lines::rolls(&own, false).or(lines::rolls(&self.rule.key("roll"), !self.rule.value["plus"].is_null()));
        let Some([least, most]) = range.filter(|[least, most]| most - least < 120) else {
            let is_wanted = range.is_some() || !at.value.is_null();
            return html! { @if is_wanted { (line("On a roll of", &at, &lines::words(&at, "On a roll of"))) } };
        };
        let written = at.written();
        let numbers: Vec<i64> =
            written.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect();
        let (from, to) = (numbers.first().copied(), numbers.get(1).copied());
        let (is_up, is_down) = (written.ends_with('+') || written.ends_with("more"), written.ends_with("less"));
        let starts = (least..=most).map(|roll| (roll.to_string(), Some(roll) == from, vec![at.set(roll)]));
        let starts = [("anything".to_owned(), from.is_none(), vec![at.unset()])].into_iter().chain(starts);
        let ends = from.into_iter().flat_map(|from| {
            let open = [
                ("only", !is_up && !is_down && to.is_none(), ""),
                ("or more", is_up, "+"),
                ("or less", is_down, " or less"),
            ];
            let open = open.map(|(words, is_so, end)| (words.to_owned(), is_so, format!("{from}{end}")));
            open.into_iter().chain(
                (from + 1..=most).map(move |end| (format!("to {end}"), Some(end) == to, format!("{from}-{end}"))),
            )
        });
        let ends = ends.map(|(words, is_so, written)| (words, is_so, vec![at.set(written)]));
        line(
            "On a roll of",
            &at,
            &html! { (choices("On a roll of", &written, starts)) (choices("Up to a roll of", "", ends)) },
        )
    }

    /// What it falls on, if that is not the rule's subject.
    fn looked_at(self, effect: &At) -> Option<Scope> {
        self.speech.read(&effect.key("for").written()).map(|it| self.speech.scope_of(&it))
    }

    /// The name by which later effects can speak of what it remembers.
    pub fn remembered(self, effect: &At) -> Option<Own> {
        let value = self.speech.read(&effect.key(Key::Value.word()).written())?;
        let (name, kind) = (effect.name().into(), self.speech.kind_of(&value));
        (effect.value["do"] == Action::Remember.word()).then(|| Own { name, kind, on: None, options: Vec::new() })
    }

    pub fn form(self, effect: &At) -> Markup {
        let (outer, action, other) = (self.speech, worded(Action::WORDS, &effect.value["do"]), self.looked_at(effect));
        let speech = Speech { other, has_rolled: outer.has_rolled || !effect.value["roll"].is_null(), ..outer };
        let (within, fields) = (Self { speech, ..self }, action.map_or(&[][..], Action::fields));
        let usual = action
            .and_then(|it| it.falls_on().iter().copied().find(|&scope| scope == Scope::Force))
            .unwrap_or(Scope::Place);
        let first = [
            Detail::formula(
                effect.key("for"),
                ["Have it fall on something else", "It falls on"],
                outer.usual_group(usual).to_string(),
                Want::Things,
                outer,
            ),
            Detail::formula(
                effect.key("pick"),
                ["Pick only some of those, at random", "Picking at random"],
                1,
                Want::Number,
                outer,
            )
            .only_if(other.is_some()),
            Detail::new(effect.key("roll"), ["Roll dice of its own", "Rolling for each"], "d6", |at| {
                lines::dice(at, "Rolling for each", Vec::new())
            }),
        ];
        let optional = fields.iter().filter(|field| !field.is_needed).map(|field| {
            let (at, offer) = (effect.key(field.key.word()), format!("Say more: {}", field.label.to_lowercase()));
            Detail::new(at, [&offer, field.label], within.usual(field, effect.value), |at| {
                within.controls(field, at, effect)
            })
        });
        let last: Vec<_> = optional
            .chain([
                Detail::condition(effect.key("if"), ["Give it a condition of its own", "Only if"], speech),
                Detail::formula(
                    effect.key("after"),
                    ["Put it off for some turns", "Turns later"],
                    1,
                    Want::Number,
                    speech,
                ),
            ])
            .collect();
        let title = action.map_or("An effect", Action::plain);
        html! {
            div.effect {
                h3 { (title) (cross(&format!("“{title}”"), &[effect.unset()])) }
                (effect.own_faults()) (effect.key("do").own_faults())
                (lines::details(&first)) (self.row(effect))
                @for field in fields.iter().filter(|field| field.is_needed) {
                    @let at = effect.key(field.key.word());
                    (line(field.label, &at, &within.controls(field, &at, effect)))
                }
                (lines::details(&last))
                div.sentence { (lines::more("More for this effect", last.iter().chain(&first))) }
            }
        }
    }
}
