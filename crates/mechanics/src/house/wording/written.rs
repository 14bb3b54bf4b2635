//! A rule as it is written in a file, for the umpire to change in play.

use crate::house::language::{Effect, Expression, Formula, House, Particular, Rule, When};
use crate::prelude::*;

type Entry = (&'static str, Option<String>);

fn quoted(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

fn formula(formula: &Option<Formula>) -> Option<String> {
    formula.as_ref().map(|formula| quoted(&formula.written))
}

fn flag(is_so: bool) -> Option<String> {
    is_so.then(|| "true".into())
}

fn dice(dice: Option<Dice>) -> Option<String> {
    dice.map(|dice| quoted(&String::from(dice)))
}

fn joined(entries: impl IntoIterator<Item = Entry>, joint: &str) -> String {
    entries.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?))).collect::<Vec<_>>().join(joint)
}

fn tables<T>(items: &[T], entries: impl Fn(&T) -> Vec<Entry>) -> Option<String> {
    let lines =
        items.iter().fold(String::new(), |all, item| format!("{all}  {{ {} }},\n", joined(entries(item), ", ")));
    (!items.is_empty()).then(|| format!("[\n{lines}]"))
}

fn particular(it: &Particular) -> Vec<Entry> {
    let options: Vec<String> = it.options.iter().map(|option| quoted(option)).collect();
    vec![
        ("name", Some(quoted(&it.name))),
        ("a", Some(quoted(it.sort.word()))),
        ("as", Some(quoted(&it.joint))),
        ("among", formula(&it.among)),
        ("least", formula(&it.least)),
        ("most", formula(&it.most)),
        ("options", (!options.is_empty()).then(|| format!("[{}]", options.join(", ")))),
        ("if", formula(&it.condition)),
        ("once", flag(it.is_once)),
        ("default", formula(&it.default)),
    ]
}

fn effect(it: &Effect) -> Vec<Entry> {
    let on = it.on.as_ref().map(|rolls| match (*rolls.start(), *rolls.end()) {
        (least, Expression::LARGEST..) => format!("{least}+"),
        (least, most) if least <= -Expression::LARGEST => format!("{most} or less"),
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least} to {most}"),
    });
    let own = [
        ("for", formula(&it.falls_on)),
        ("pick", formula(&it.pick)),
        ("roll", dice(it.dice)),
        ("on", on.as_deref().map(quoted)),
        ("if", formula(&it.condition)),
        ("after", formula(&it.after)),
        ("do", Some(quoted(it.action.word()))),
    ];
    own.into_iter().chain(it.with.iter().map(|(key, with)| (key.word(), Some(quoted(&with.written))))).collect()
}

impl House {
    pub fn written(&self, rule: &Rule) -> String {
        let entries = [
            ("name", Some(quoted(&rule.name))),
            ("about", (!rule.about.is_empty()).then(|| quoted(&rule.about))),
            ("when", Some(quoted(rule.when.word()))),
            ("for", formula(&rule.among).or((rule.when != When::Taken).then(|| quoted(rule.scope.word())))),
            ("in_order", formula(&rule.in_order)),
            ("if", formula(&rule.condition)),
            ("takes", tables(&rule.takes, particular)),
            ("wait", flag(rule.waits)),
            ("price", formula(&rule.price)),
            ("paid_in", rule.paid_in.map(|index| quoted(&self.counters[index].name))),
            ("limit", formula(&rule.limit)),
            ("computer", formula(&rule.computer)),
            ("roll", dice(rule.dice)),
            ("plus", formula(&rule.plus)),
            ("deck", flag(rule.is_deck)),
            ("off", flag(rule.is_off)),
            ("effects", tables(&rule.effects, effect)),
        ];
        format!("[[house_rules]]\n{}\n", joined(entries, "\n"))
    }
}
