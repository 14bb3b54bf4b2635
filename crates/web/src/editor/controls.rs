//! Controls that are bound to a place in the scenario's file.

use galloper_scenario::draft::{index_of, items, name_of};
use galloper_view::Post;
use maud::{Markup, html};
use serde_json::{Value, json};

use super::faults::FormFault;

/// A place in the file, and what is there, which may be nothing.
#[derive(Clone)]
pub struct At<'a> {
    path: Vec<Value>,
    pub value: &'a Value,
    /// All those of the scenario.
    form_faults: &'a [FormFault],
}

/// A button that makes these edits and then, if `then` is not empty, opens that part of the editor.
/// In the edits, "$0" stands for what is typed in the first box beside the button, and so on.
pub fn button(label: &str, edits: &[Value], then: &str) -> Markup {
    html! { button.small type="button" data-edits=(json!(edits)) data-then=[Some(then).filter(|then| !then.is_empty())] { (label) } }
}

/// A small button that takes something out.
pub fn cross(what: &str, edits: &[Value]) -> Markup {
    html! { button.cross type="button" data-edits=(json!(edits)) aria-label={ "Remove " (what) } title={ "Remove " (what) } { "×" } }
}

/// A choice in which each option has edits of its own.
pub fn switch(label: &str, options: impl IntoIterator<Item = (String, bool, Vec<Value>)>) -> Markup {
    html! { label { (label) select data-switch { @for (words, is_chosen, edits) in options { option value=(json!(edits)) selected[is_chosen] { (words) } } } } }
}

/// A box for something that a button beside it will add.
pub fn blank(label: &str, list: Option<&str>) -> Markup {
    html! { label { (label) input data-blank list=[list] autocomplete="off"; } }
}

impl<'a> At<'a> {
    pub fn root(value: &'a Value, form_faults: &'a [FormFault]) -> Self {
        Self { path: Vec::new(), value, form_faults }
    }

    /// The same place, as though it held `value`.
    pub fn showing<'v>(&self, value: &'v Value) -> At<'v>
    where
        'a: 'v,
    {
        At { path: self.path.clone(), value, form_faults: self.form_faults }
    }

    pub fn key(&self, key: &str) -> Self {
        Self { path: [&self.path[..], &[key.into()]].concat(), value: &self.value[key], ..*self }
    }

    pub fn items(&self) -> impl Iterator<Item = At<'a>> + use<'a> {
        let (path, form_faults) = (self.path.clone(), self.form_faults);
        items(self.value).iter().enumerate().map(move |(index, value)| At {
            path: [&path[..], &[index.into()]].concat(),
            value,
            form_faults,
        })
    }

    pub fn entries(&self) -> impl Iterator<Item = (&'a str, At<'a>)> + '_ {
        self.value.as_object().into_iter().flatten().map(|(key, _)| (key.as_str(), self.key(key)))
    }

    pub fn count(&self) -> usize {
        items(self.value).len()
    }

    pub fn name(&self) -> &'a str {
        name_of(self.value)
    }

    pub fn names(&self) -> Vec<&'a str> {
        items(self.value).iter().map(name_of).collect()
    }

    /// Such as "Side 3", which no item of this list is called.
    pub fn unused_name(&self, stem: &str) -> String {
        (self.count() + 1..)
            .map(|number| format!("{stem} {number}"))
            .find(|name| index_of(self.value, name).is_none())
            .unwrap_or_default()
    }

    pub fn set(&self, value: impl Into<Value>) -> Value {
        json!({"set": [self.path, value.into()]})
    }

    pub fn unset(&self) -> Value {
        self.set(Value::Null)
    }

    pub fn push(&self, value: impl Into<Value>) -> Value {
        json!({"push": [self.path, value.into()]})
    }

    /// How the script knows it.
    pub fn address(&self) -> Value {
        json!(self.path)
    }

    fn faults(&self, is_here: impl Fn(&[Value]) -> bool) -> Markup {
        html! { @for form_fault in self.form_faults.iter().filter(|it| is_here(&it.path)) { span.fault data-at=(json!(form_fault.path)) { (form_fault.words) } } }
    }

    /// For something with boxes of its own, the faults that are in none of those.
    pub fn own_faults(&self) -> Markup {
        self.faults(|path| path == self.path)
    }

    /// For a box, or a thing that has none inside it.
    pub fn all_faults(&self) -> Markup {
        self.faults(|path| path.starts_with(&self.path))
    }

    pub fn written(&self) -> String {
        match self.value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        }
    }

    /// Emptying a box takes its setting out of the file.
    fn input(&self, label: &str, kind: &str, shown: &str, list: Option<&str>) -> Markup {
        html! { label.short[kind == "number"] { (label) input type=(kind) data-set=(json!(self.path)) value=(shown) list=[list] autocomplete="off"; (self.all_faults()) } }
    }

    pub fn text(&self, label: &str) -> Markup {
        self.input(label, "text", &self.written(), None)
    }

    pub fn place(&self, label: &str) -> Markup {
        self.input(label, "text", &self.written(), Some("places"))
    }

    pub fn number(&self, label: &str) -> Markup {
        self.input(label, "number", &self.written(), None)
    }

    /// A number that need not be whole.
    pub fn decimal(&self, label: &str) -> Markup {
        html! { label.short { (label) input type="number" step="any" min="0" data-set=(json!(self.path)) value=(self.written()) autocomplete="off"; (self.all_faults()) } }
    }

    /// A number, with what it counts and its range.
    pub fn measured(&self, label: &str, measure: &str) -> Markup {
        html! { label { (label) input type="number" data-set=(json!(self.path)) value=(self.written()) autocomplete="off"; span.measure { (measure) } (self.all_faults()) } }
    }

    pub fn colour(&self, label: &str, usual: &str) -> Markup {
        self.input(label, "color", self.value.as_str().unwrap_or(usual), None)
    }

    pub fn prose(&self, label: &str) -> Markup {
        html! { label.wide { (label) textarea rows="2" data-set=(json!(self.path)) { (self.written()) } (self.all_faults()) } }
    }

    fn joined(&self, label: &str, joint: &str, are_numbers: bool) -> Markup {
        let words: Vec<String> = self.items().map(|item| item.written()).collect();
        // Only the spaces tell "Corps / Division" from "1/4th Foot".
        let split_at = if joint == Post::JOINT { joint } else { joint.trim() };
        html! { label { (label) input data-set=(json!(self.path)) data-joint=(split_at) data-numbers[are_numbers] value=(words.join(joint)) autocomplete="off"; (self.all_faults()) } }
    }

    /// A list of words, written with `joint` between them.
    pub fn list(&self, label: &str, joint: &str) -> Markup {
        self.joined(label, joint, false)
    }

    pub fn numbers(&self, label: &str) -> Markup {
        self.joined(label, ", ", true)
    }

    pub fn flag(&self, label: &str) -> Markup {
        html! { label.tick.wide { input type="checkbox" data-set=(json!(self.path)) checked[self.value == true]; (label) (self.all_faults()) } }
    }

    /// The first choice is what holds if the file says nothing.
    pub fn choice(&self, label: &str, choices: &[&str]) -> Markup {
        let own = self.written();
        let unlisted = Some(own.as_str()).filter(|own| !own.is_empty() && !choices.contains(own));
        html! { label { (label) select data-set=(json!(self.path)) { @for &choice in choices.iter().chain(&unlisted) { option selected[choice == own] { (choice) } } } (self.all_faults()) } }
    }

    pub fn remover(&self, what: &str, then: &str) -> Markup {
        button(&format!("Remove {what}"), &[self.unset()], then)
    }
}
