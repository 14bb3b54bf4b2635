//! The lines that a house rule's form is made of.

use galloper_engine::Dice;
use galloper_scenario::draft::Outline;
use maud::{Markup, html};
use serde_json::Value;

use super::sentence::{self, Want};
use super::speech::Speech;
use crate::editor::controls::{At, cross};

/// Its words, its controls, and under them the faults of what is at `at`.
pub fn line(words: &str, at: &At, controls: &Markup) -> Markup {
    html! { div.sentence data-line=(at.address()) { @if !words.is_empty() { span.lead { (words) } } (controls) (at.all_faults()) } }
}

/// A list in which each line has edits of its own. With none in force it begins with `otherwise`.
pub fn choices(label: &str, otherwise: &str, options: impl IntoIterator<Item = (String, bool, Vec<Value>)>) -> Markup {
    let options: Vec<_> = options.into_iter().collect();
    html! { @if !options.is_empty() {
        select.adding[otherwise.ends_with('…')] data-switch aria-label=(label) {
            @if options.iter().all(|it| !it.1) { option value="[]" selected { (otherwise) } }
            @for (words, is_chosen, edits) in options { option value=(Value::from(edits)) selected[is_chosen] { (words) } }
        }
    } }
}

/// A list of words, one of which is written at `at`.
pub fn one_of<S: AsRef<str>>(at: &At, label: &str, words: impl IntoIterator<Item = S>) -> Markup {
    let option = |word: S| {
        (word.as_ref().to_owned(), at.written().eq_ignore_ascii_case(word.as_ref()), vec![at.set(word.as_ref())])
    };
    choices(label, &at.written(), words.into_iter().map(option))
}

pub fn words(at: &At, label: &str) -> Markup {
    html! { input.written data-set=(at.address()) value=(at.written()) aria-label=(label) autocomplete="off"; }
}

/// The usual dice, and any others that are there already. `forgotten` are the edits that go with having none.
pub fn dice(at: &At, label: &str, forgotten: Vec<Value>) -> Markup {
    let (now, usual) = (at.written(), ["d6", "2d6", "3d6", "d3", "d4", "d8", "d10", "d12", "d20", "d100"]);
    let none = ("no dice".to_owned(), now.is_empty(), [vec![at.unset()], forgotten].concat());
    choices(label, &now, [none].into_iter().chain(usual.map(|dice| (dice.to_owned(), dice == now, vec![at.set(dice)]))))
}

/// The lowest and the highest that a row of the table can be for.
pub fn rolls(dice: &At, has_plus: bool) -> Option<[i64; 2]> {
    const LEEWAY: i64 = 6;
    let dice = Dice::try_from(dice.written()).ok()?;
    let [least, most] = [1, dice.sides].map(|face| i64::from(dice.count) * i64::from(face) + i64::from(dice.plus));
    Some(if has_plus { [(least - LEEWAY).max(0), most + LEEWAY] } else { [least, most] })
}

/// A line that a rule can do without, and so is shown only once it is asked for.
pub struct Detail<'a> {
    pub at: At<'a>,
    /// What the list of those not yet there calls it.
    pub offer: String,
    pub words: String,
    /// The edits that add it. There are none where it cannot be had.
    pub adding: Vec<Value>,
    pub controls: Markup,
}

impl<'a> Detail<'a> {
    pub fn new(
        at: At<'a>,
        [offer, words]: [&str; 2],
        usual: impl Into<Value>,
        draw: impl FnOnce(&At) -> Markup,
    ) -> Self {
        let controls = if at.value.is_null() {
            html! {}
        } else {
            draw(&at)
        };
        let adding = Some(usual.into()).filter(|usual| !usual.is_null()).map(|usual| at.set(usual));
        Self { offer: offer.into(), words: words.into(), adding: adding.into_iter().collect(), controls, at }
    }

    pub fn formula(at: At<'a>, labels: [&str; 2], usual: impl Into<Value>, want: Want, speech: Speech) -> Self {
        Self::new(at, labels, usual, |at| sentence::of(at, labels[1], want, speech))
    }

    pub fn condition(at: At<'a>, labels: [&str; 2], speech: Speech) -> Self {
        let first = speech.tests(&Outline::Number(0)).into_iter().next();
        Self::formula(at, labels, first.map(|it| it.outline.to_string()), Want::Condition, speech)
    }

    pub fn flag(at: At<'a>, words: &str) -> Self {
        Self::new(at, [words, words], true, |_| html! {})
    }

    pub fn only_if(self, is_open: bool) -> Self {
        if is_open { self } else { Self { adding: Vec::new(), ..self } }
    }

    fn is_there(&self) -> bool {
        !self.at.value.is_null() && *self.at.value != false
    }
}

/// Those that are there.
pub fn details(all: &[Detail]) -> Markup {
    let drawn = |it: &Detail| {
        line(&it.words, &it.at, &html! { (it.controls) (cross(&format!("“{}”", it.words), &[it.at.unset()])) })
    };
    html! { @for it in all.iter().filter(|it| it.is_there()) { (drawn(it)) } }
}

/// The list of those that could be added.
pub fn more<'d>(label: &str, all: impl IntoIterator<Item = &'d Detail<'d>>) -> Markup {
    let absent = all.into_iter().filter(|it| !it.is_there() && !it.adding.is_empty());
    choices(label, &format!("{label}…"), absent.map(|it| (it.offer.clone(), false, it.adding.clone())))
}
