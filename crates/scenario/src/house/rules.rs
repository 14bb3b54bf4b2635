//! One `[[house_rules]]` table.

use galloper_engine::Rulebook;
use galloper_mechanics::house::{Expression, Formula, Noun, Rule, Scope, When};

use galloper_view::{Name, Theatre, prose};

use super::effects::{self, Within};
use super::keys::{self, MOST};
use super::particulars;
use super::tokens::{is_among, tokens};
use super::vocabulary::Vocabulary;
use crate::node::{Node, Table};

pub const KEYS: &[&str] = &[
    "name", "about", "when", "for", "in_order", "if", "takes", "wait", "price", "paid_in", "limit", "computer", "roll",
    "plus", "deck", "off", "effects",
];

/// Why a moment would never come in this campaign, if it would not.
fn never(when: When, theatre: &Theatre, rules: &Rulebook) -> Option<&'static str> {
    let (is_at_the_board, mut dates) = (rules.is_at_the_board(), theatre.dates.iter());
    match when {
        When::Approaching | When::Entering if rules.has_rounds() => Some("has no marches"),
        When::Ordered | When::Approaching | When::Entering | When::BeforeBattle | When::AfterBattle
            if is_at_the_board =>
        {
            Some("is played at the board, with no written orders, marches or battles")
        }
        When::DayEnd if is_at_the_board || !dates.any(|date| date.ends_day) => Some("has no days"),
        When::YearEnd if is_at_the_board || !dates.any(|date| date.ends_year) => Some("has no end of the year"),
        _ => None,
    }
}

/// What it is run for, and if that is a group, which.
fn subject(node: Node, words: Vocabulary) -> Option<(Scope, Option<Formula>)> {
    let (text, when) = (node.text()?, words.when);
    let nouns: Vec<&str> = Noun::WORDS.iter().map(|it| it.0).collect();
    if tokens(text).into_iter().any(|token| is_among(&text[token], &nouns)) {
        if !when.is_of_the_turn() {
            return node.refuse(&format!(
                "At \"{}\" a rule is run for whatever that concerns; give the group to an effect's `for` instead.",
                when.word()
            ));
        }
        return node.check(words.things(text)).map(|(group, scope)| (scope, Some(group)));
    }
    match node.choice("subject", Scope::WORDS)? {
        scope if when.scopes().contains(&scope) => Some((scope, None)),
        scope => {
            let fitting = prose::some(when.scopes().iter().map(|scope| format!("\"{}\"", scope.word())));
            node.refuse(&format!("A rule for \"{}\" cannot be run for a {}; use {fitting}.", when.word(), scope.word()))
        }
    }
}

/// The counter that pays for it, if money does not.
fn purse(table: &Table, words: Vocabulary) -> Option<usize> {
    let named = table.get("paid_in").filter(|node| node.text() != Some("money"));
    match (table.get("price"), named) {
        (None, _) => keys::forbid(table, &["paid_in"], "A rule with no price"),
        (_, Some(node)) => return node.check(words.counter(node.text()?)),
        (Some(price), _) if words.theatre.currency.is_none() => {
            price.fault("These rules have no money; name a counter to pay it from, as in paid_in = \"points\".")
        }
        _ => {}
    }
    None
}

pub fn read(node: Node, (id, name): (String, Option<Name>), within: Within) -> Option<Rule> {
    let (table, Within { words, rules, .. }) = (node.table(KEYS)?, within);
    table.need("name", "name = \"Rain\"");
    let moment = table.need("when", "when = \"turn start\"")?;
    let when = moment.choice("moment", When::WORDS)?;
    if let Some(why) = never(when, words.theatre, rules) {
        moment.fault(&format!("That never comes, as this campaign {why}; use \"turn start\" or \"turn end\"."));
    }
    let words = Vocabulary { when, ..words };
    let (scope, among) = table.get("for").map_or(Some((when.scopes()[0], None)), |node| subject(node, words))?;
    let (words, is_an_order, waits) =
        (Vocabulary { own: scope, ..words }, when == When::Ordered, keys::flag(&table, "wait"));

    let listed =
        keys::limited(&table, "takes", Rule::MOST_PARTICULARS - usize::from(is_an_order && scope == Scope::Place));
    let (is_a_choice, mut named) = (!is_an_order && !listed.is_empty(), Vec::new());
    match listed.first().filter(|_| is_a_choice) {
        Some(first) if scope == Scope::Campaign => first.fault("A choice is put to a side; make the rule for = \"side\"."),
        Some(first) if rules.is_at_the_board() => {
            first.fault("This campaign is played at the board, with no orders to answer a choice in; have the rule `ask` the umpire.")
        }
        Some(_) => keys::forbid(&table, &["limit"], "A choice"),
        None if is_an_order => keys::forbid(&table, &["wait", "in_order"], "An order"),
        None => keys::forbid(&table, &["wait", "price", "limit", "computer"], "A rule that no player orders or answers"),
    }
    let particular = |node| particulars::read(node, words, &mut named, (is_a_choice, waits));
    let takes: Vec<_> = listed.into_iter().filter_map(particular).collect();
    let given = named.clone();
    let (unnamed, words) = (words, Vocabulary { named: &given, ..words });
    let once =
        (is_an_order && !takes.is_empty()).then(|| Formula { written: "1".into(), expression: Expression::Number(1) });
    let counting = Vocabulary { own: if scope == Scope::Place { Scope::Side } else { scope }, ..unnamed };

    let dice = table.get("roll").map_or(Some(None), |node| keys::dice(node).map(Some))?;
    let is_deck = keys::flag(&table, "deck");
    match (dice, table.get("deck").filter(|_| is_deck)) {
        (None, _) => keys::forbid(&table, &["plus", "deck"], "A rule with no roll"),
        (Some(dice), Some(deck)) if (dice.count, dice.plus) != (1, 0) || table.get("plus").is_some() => deck
            .fault("A deck is one die with nothing added, and has a card for each face; write it like roll = \"d12\"."),
        _ => {}
    }
    let listed = keys::limited(&table, "effects", MOST);
    if listed.is_empty() {
        node.fault("This rule does nothing; give it an effect, such as effects = [{ do = \"pace\", value = 50 }].");
    }
    let acts = if waits {
        When::TurnStart
    } else if is_a_choice {
        When::Ordered
    } else {
        when
    };
    let (has_plus, rolled) = (table.get("plus").is_some(), Vocabulary { has_rolled: dice.is_some(), ..words });
    let within = Within { words: rolled, dice, has_plus, acts, ..within };
    Some(Rule {
        id,
        about: table.get("about").and_then(Node::text).unwrap_or_default().trim().into(),
        in_order: keys::sum(&table, "in_order", unnamed),
        condition: keys::sum(&table, "if", if is_an_order { words } else { unnamed }),
        price: keys::sum(&table, "price", words),
        paid_in: purse(&table, words),
        limit: keys::sum(&table, "limit", counting).or(once),
        computer: keys::sum(&table, "computer", words),
        plus: keys::sum(&table, "plus", words),
        is_off: keys::flag(&table, "off"),
        effects: listed.into_iter().filter_map(|node| effects::read(node, within, &mut named)).collect(),
        name: name?,
        when,
        scope,
        among,
        takes,
        waits,
        dice,
        is_deck,
    })
}
