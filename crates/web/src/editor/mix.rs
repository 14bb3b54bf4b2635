//! The choice of mechanics. Each choice brings in what it needs, and takes out what would no longer work.

use galloper_club::bundled;
use galloper_club::wording::rules::label;
use galloper_engine::Guide;
use galloper_engine::{Listing, library};
use galloper_view::prose;
use maud::{Markup, html};
use serde_json::{Value, json};

use super::context::Editor;
use super::controls::{button, switch};
use super::settings;
use crate::parts::forms::folded;

struct Mix<'a> {
    editor: &'a Editor<'a>,
    in_force: Vec<&'static str>,
    /// Those of the rulebook itself.
    usual: Vec<&'static str>,
}

impl Mix<'_> {
    fn of(concern: &str) -> impl Iterator<Item = &'static Listing> + Clone {
        Listing::all().filter(move |it| it.concern() == concern)
    }

    /// What the file says of a concern in order to have `wanted`, keeping any numbers that it has changed.
    fn written(&self, concern: &str, wanted: &[&str]) -> Value {
        let own = &self.editor.file.value["rules"][concern];
        let entry = |it: &'static Listing| match (wanted.contains(&it.name), self.usual.contains(&it.name)) {
            (true, _) if own[it.kind()].is_object() => Some((it.kind(), own[it.kind()].clone())),
            (true, false) => Some((it.kind(), json!({}))),
            (false, true) if Listing::is_a_list(concern) => Some((it.kind(), "none".into())),
            _ => None,
        };
        match Self::of(concern).filter_map(entry).collect::<Value>() {
            _ if Self::of(concern).all(|it| !wanted.contains(&it.name))
                && Self::of(concern).any(|it| self.usual.contains(&it.name)) =>
            {
                "none".into()
            }
            entries if entries == json!({}) => Value::Null,
            entries => entries,
        }
    }

    /// The words and the edits for a choice, if it leaves a game.
    fn choice(
        &self,
        words: &str,
        concern: &str,
        wanted: &[&str],
        barred: impl Fn(&Listing) -> bool,
    ) -> Option<(String, Vec<Value>)> {
        let mix = library::complete(&self.in_force, wanted, barred)?;
        let is_changed =
            |concern: &&str| Self::of(concern).any(|it| mix.contains(&it.name) != self.in_force.contains(&it.name));
        let changed: Vec<&str> = Listing::concerns().into_iter().filter(is_changed).collect();
        let mut edits: Vec<Value> = changed
            .iter()
            .map(|concern| self.editor.file.key("rules").key(concern).set(self.written(concern, &mix)))
            .collect();
        edits.extend(changed.contains(&"calendar").then(|| self.editor.file.key("last_turn").unset()));
        let others: Vec<&str> = changed.into_iter().filter(|&other| other != concern).collect();
        let words =
            if others.is_empty() { words.into() } else { format!("{words} (also changes {})", prose::and(others)) };
        Some((words, edits))
    }

    fn name(&self, it: &'static Listing) -> String {
        let home = bundled::home_of(it)
            .filter(|_| !self.usual.contains(&it.name))
            .and_then(|(book, _)| book.get("title")?.as_str());
        home.into_iter().fold(label(it.kind()), |name, title| format!("{name}, from {title}"))
    }

    fn settings(&self, it: &'static Listing) -> Markup {
        let own = self.editor.file.key("rules").key(it.concern()).key(it.kind());
        let settings = own.showing(&self.editor.rules[it.concern()][it.kind()]);
        html! { p.hint { (it.does()) } (own.own_faults()) div.fields { (settings::controls(self.editor, &settings, &Guide::of_mechanic(it))) } }
    }

    fn one_of(&self, concern: &str) -> Markup {
        let chosen = Self::of(concern).find(|it| self.in_force.contains(&it.name));
        let none = self
            .choice("None", concern, &[], |it| it.concern() == concern)
            .map(|(words, edits)| (words, chosen.is_none(), edits));
        let option = |it: &'static Listing| {
            self.choice(&self.name(it), concern, &[it.name], |_| false)
                .map(|(words, edits)| (words, self.in_force.contains(&it.name), edits))
        };
        html! { (switch(&label(concern), Self::of(concern).filter_map(option).chain(none))) @if let Some(it) = chosen { (self.settings(it)) } }
    }

    fn any_of(&self, concern: &str) -> Markup {
        let change = |choice: Option<(String, Vec<Value>)>| html! { @if let Some((words, edits)) = choice { p { (button(&words, &edits, "")) } } };
        html! {
            @for it in Self::of(concern) {
                @let kind = it.kind().replace('-', " ");
                h3 { (self.name(it)) }
                @if self.in_force.contains(&it.name) {
                    (self.settings(it)) (change(self.choice(&format!("Do without {kind}"), concern, &[], |other| other.name == it.name)))
                } @else {
                    p.hint { (it.does()) } (change(self.choice(&format!("Add {kind}"), concern, &[it.name], |_| false)))
                }
            }
        }
    }
}

fn in_force<'a>(editor: &'a Editor) -> Mix<'a> {
    let book = bundled::books().iter().find(|(id, _)| editor.file.value["rulebook"] == *id).map(|(_, book)| book);
    let names = |has: &dyn Fn(&Listing) -> bool| Listing::all().filter(|it| has(it)).map(|it| it.name).collect();
    Mix {
        editor,
        in_force: names(&|it| editor.rules[it.concern()][it.kind()].is_object()),
        usual: names(&|it| book.and_then(|book| book.get(it.concern())?.get(it.kind())).is_some()),
    }
}

/// The edits that bring in a rule of movement which goes by the hour. There are none to make if one is in force.
pub fn marching_by_the_hour(editor: &Editor) -> Option<Vec<Value>> {
    let mix = in_force(editor);
    let wanted = Mix::of("movement").find(|it| it.needs.contains(&galloper_mechanics::provision::HOURS))?;
    if mix.in_force.contains(&wanted.name) {
        return Some(Vec::new());
    }
    Some(mix.choice("", wanted.concern(), &[wanted.name], |_| false)?.1)
}

pub fn panel(editor: &Editor) -> Markup {
    let mix = in_force(editor);
    html! {
        @for concern in Listing::concerns() {
            @let chosen = prose::and(Mix::of(concern).filter(|it| mix.in_force.contains(&it.name)).map(|it| it.kind().replace('-', " ")));
            @let heading = html! { (label(concern)) ": " span.quiet { @if chosen.is_empty() { "none" } @else { (chosen) } } @if !editor.file.value["rules"][concern].is_null() { " " span.tag.house { "not as the rulebook" } } };
            (folded(concern, heading, &html! {
                (editor.file.key("rules").key(concern).own_faults())
                @if Listing::is_a_list(concern) { (mix.any_of(concern)) } @else { (mix.one_of(concern)) }
            }))
        }
    }
}
