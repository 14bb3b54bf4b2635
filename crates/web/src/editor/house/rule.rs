//! The form for one house rule: when, for whom, if, what is named, the dice, and then the effects.

use galloper_mechanics::house::{Scope, When};
use galloper_mechanics::provision;
use galloper_scenario::draft::Outline;
use maud::{Markup, html};
use serde_json::Value;

use super::asking;
use super::bench::Bench;
use super::effect::Within;
use super::lines::{self, Detail, choices, line, one_of};
use super::sentence::{self, Want};
use super::speech::{Own, Speech, worded};
use crate::editor::controls::{At, cross};

/// The keys that only an order or a choice can have.
const OF_ORDERS: [&str; 4] = ["price", "paid_in", "limit", "computer"];

fn comes(when: When, bench: &Bench) -> bool {
    let Some(setup) = bench.setup else { return true };
    let mut dates = setup.theatre.dates.iter();
    match when {
        When::DayEnd => dates.any(|date| date.ends_day),
        When::YearEnd => dates.any(|date| date.ends_year),
        When::Approaching | When::Entering if setup.rules.has_rounds() => false,
        _ => !setup.rules.is_at_the_board() || when.scopes().contains(&Scope::Place) && when != When::Ordered,
    }
}

fn moment(bench: &Bench, rule: &At, now: When) -> Markup {
    let option = |&(word, when): &(&str, When)| {
        let is_kept =
            worded(Scope::WORDS, &rule.value["for"]).map_or(when.is_of_the_turn(), |it| when.scopes().contains(&it));
        let spare = OF_ORDERS.into_iter().filter(|_| now == When::Ordered).chain((!is_kept).then_some("for"));
        let edits = spare.map(|key| rule.key(key).unset()).chain([rule.key("when").set(word)]);
        (when.plain().to_owned(), when == now, edits.collect())
    };
    let open = When::WORDS.iter().filter(|it| it.1 == now || comes(it.1, bench));
    line("When", &rule.key("when"), &choices("When", "", open.map(option)))
}

fn subject(rule: &At, speech: Speech, group: Option<&Outline>) -> Markup {
    let (at, above) = (rule.key("for"), Speech { subject: Scope::Campaign, ..speech });
    let option = |&scope: &Scope| {
        (scope.plain().to_owned(), group.is_none() && scope == speech.subject, vec![at.set(scope.word())])
    };
    let some = ("each of…".to_owned(), group.is_some(), vec![at.set(above.usual_group(speech.subject).to_string())]);
    let options = speech.when.scopes().iter().map(option).chain(speech.when.is_of_the_turn().then_some(some));
    let controls = html! {
        (choices("For", &at.written(), options))
        @if group.is_some() { (sentence::of(&at, "For each of", Want::Group(Scope::Campaign), above)) }
    };
    line("For", &at, &controls)
}

fn condition(at: &At, speech: Speech) -> Markup {
    match at.value {
        Value::Null => line("If", at, &sentence::first_test(at, "If", speech, "always, or pick a condition…")),
        _ => line(
            "If",
            at,
            &html! { (sentence::of(at, "If", Want::Condition, speech)) (cross("the condition", &[at.unset()])) },
        ),
    }
}

/// What it costs, how often it can be had, and the like. `named` can speak of what the player names, and `bare` cannot.
fn terms<'a>(rule: &At<'a>, bare: Speech, named: Speech) -> Vec<Detail<'a>> {
    let (key, is_an_order) = (|key| rule.key(key), bare.when == When::Ordered);
    let is_a_choice = !is_an_order && key("takes").count() > 0;
    let counters = bare.counters().map(|it| it.name.as_str());
    let purses: Vec<&str> = bare.has_money().then_some("money").into_iter().chain(counters).collect();
    let mut price = Detail::formula(key("price"), ["Give it a price", "It costs"], 5, Want::Number, named);
    price.adding.extend(purses.first().map(|&purse| key("paid_in").set(purse)));
    vec![
        price.only_if((is_an_order || is_a_choice) && !purses.is_empty()),
        Detail::new(key("paid_in"), ["Pay for it from a counter", "Paid in"], purses.last().copied(), |at| {
            one_of(at, "Paid in", &purses)
        })
        .only_if(!rule.value["price"].is_null()),
        Detail::formula(key("limit"), ["Limit how often it is ordered", "Times a turn"], 1, Want::Number, bare)
            .only_if(is_an_order),
        Detail::formula(
            key("computer"),
            ["Have the computer use it", "The computer rates it at"],
            1,
            Want::Number,
            named,
        )
        .only_if(is_an_order || is_a_choice),
        Detail::flag(key("wait"), "Play stops for the answer")
            .only_if(is_a_choice && [When::TurnStart, When::Called].contains(&bare.when)),
        Detail::formula(
            key("in_order"),
            ["Take them in order, from the lowest up", "In order of"],
            "places held",
            Want::Number,
            bare,
        )
        .only_if(!is_an_order && bare.subject != Scope::Campaign),
        Detail::new(key("about"), ["Add a word to the players", "A word to the players"], rule.name(), |at| {
            lines::words(at, "A word to the players")
        }),
        Detail::flag(key("off"), "It is switched off"),
    ]
}

pub fn form(bench: &Bench, rule: &At) -> Markup {
    let (when, mut own) = (worded(When::WORDS, &rule.value["when"]).unwrap_or(When::TurnStart), bench.counters());
    let (takes, effects, counted) = (rule.key("takes"), rule.key("effects"), own.len());
    own.extend(takes.items().map(|it| asking::named(&it)));
    let theatre = bench.setup.map(|it| &it.theatre);
    let has_a_table = bench.setup.is_none_or(|it| it.rules.provides(provision::TABLE));
    let above = Speech {
        theatre,
        own: &own[..counted],
        when,
        subject: Scope::Campaign,
        other: None,
        has_rolled: false,
        has_a_table,
    };
    let group = above.read(&rule.key("for").written()).filter(|it| matches!(it, Outline::Group(_)));
    let scope = worded(Scope::WORDS, &rule.value["for"]).or(group.as_ref().map(|it| above.scope_of(it)));
    let bare = Speech { subject: scope.unwrap_or(when.scopes()[0]), ..above };
    let knowing = |count: usize| Speech { own: &own[..counted + count], ..bare };
    let (named, dice) = (knowing(takes.count()), rule.key("roll"));

    let has_dice = !dice.value.is_null();
    let rows = effects.items().filter(|it| it.value["roll"].is_null()).map(|it| it.key("on").unset());
    let forgotten = rows.chain(["plus", "deck"].map(|key| rule.key(key).unset())).collect();
    let of_dice = [
        Detail::formula(rule.key("plus"), ["Add something to the roll", "Plus"], 1, Want::Number, named)
            .only_if(has_dice),
        Detail::flag(rule.key("deck"), "As a deck: no face comes again until all have").only_if(has_dice),
    ];
    let acts = match () {
        () if rule.value["wait"] == true => When::TurnStart,
        () if takes.count() > 0 => When::Ordered,
        () => when,
    };
    let (terms, called, counters) = (terms(rule, bare, named), bench.called(rule), bench.file.key("counters"));
    let within =
        Within { rule, counters: &counters, speech: Speech { has_rolled: has_dice, ..named }, called: &called, acts };
    let mut remembered: Vec<Own> = own.clone();
    let mut effect = |effect: &At| {
        let within = Within { speech: Speech { own: &remembered, ..within.speech }, ..within };
        let (form, name) = (within.form(effect), within.remembered(effect));
        remembered.extend(name);
        form
    };
    html! {
        // A campaign knows a rule by its name, so under another it would be a second rule.
        @if !bench.is_in_force(rule.name()) { (line("Its name", &rule.key("name"), &lines::words(&rule.key("name"), "Its name"))) }
        (moment(bench, rule, when)) (subject(rule, bare, group.as_ref()))
        (condition(&rule.key("if"), if when == When::Ordered { named } else { bare }))
        (takes.own_faults())
        @for (index, it) in takes.items().enumerate() { (asking::form(rule, &it, [knowing(index), knowing(index + 1)])) }
        (line("Roll", &dice, &lines::dice(&dice, "Roll", forgotten)))
        (lines::details(&of_dice)) (lines::details(&terms))
        div.sentence { (asking::menu(rule, bare)) (lines::more("More for this rule", of_dice.iter().chain(&terms))) }
        h3 { "Then" }
        (effects.own_faults())
        @for it in effects.items() { (effect(&it)) }
        div.sentence { (within.menu()) }
    }
}
