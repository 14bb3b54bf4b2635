//! One of a house rule's `effects`.

use std::ops::RangeInclusive;

use galloper_engine::{Dice, Rulebook};
use galloper_mechanics::house::{Action, Effect, Expression, Field, Formula, Holds, Key, Kind, READERS, Scope, When};
use galloper_mechanics::provision;
use galloper_view::{Name, names, parse, prose};

use super::keys::{self, written};
use super::vocabulary::{Named, Vocabulary};
use crate::node::{Node, Table};

pub const KEYS: &[&str] = &[
    "on", "if", "for", "pick", "roll", "after", "do", "counter", "value", "to", "text", "units", "at", "side", "name",
    "state", "terrain", "rule", "winner",
];

/// What an effect has from the rule that it is in.
#[derive(Clone, Copy)]
pub struct Within<'a> {
    pub words: Vocabulary<'a>,
    pub rules: &'a Rulebook,
    /// The rules that can be run, each with what it is for.
    pub called: &'a [(Name, Scope)],
    pub dice: Option<Dice>,
    /// Something is added to those.
    pub has_plus: bool,
    /// When its effects come, which for a choice is with the answer.
    pub acts: When,
}

/// Reads "3", "1-2", "1 or 2", "5+" or "2 or less".
fn rolls(node: Node, dice: Option<Dice>, has_plus: bool) -> Option<RangeInclusive<i64>> {
    let Some(dice) = dice else {
        return node
            .refuse("`on` is a row of a dice table, and this rule rolls nothing; give it a roll, such as \"d6\".");
    };
    let natural = [1, dice.sides].map(|face| i64::from(dice.count) * i64::from(face) + i64::from(dice.plus));
    let [lowest, highest] = if has_plus { [-Expression::LARGEST, Expression::LARGEST] } else { natural };
    let (words, number) = (written(node)?.replace('–', "-"), |part: &str| part.trim().parse::<i64>().ok());
    let pair = |joint| words.split_once(joint).and_then(|(least, most)| number(least).zip(number(most)));
    let before = |ending| number(words.trim().strip_suffix(ending)?);
    let range = (number(&words).map(|only| (only, only)))
        .or_else(|| Some((before("+").or(before("or more"))?, highest)))
        .or_else(|| Some((lowest, before("or less")?)))
        .or_else(|| pair("to").or(pair("-")).or(pair("or").or(pair(",")).filter(|(a, b)| a.saturating_add(1) == *b)));
    match range {
        Some((least, most)) if lowest <= least && least <= most && most <= highest => Some(least..=most),
        Some(_) => node.refuse(&format!(
            "{} rolls from {lowest} to {highest}; keep `on` within that, with the lower number first.",
            String::from(dice)
        )),
        None => node.refuse("Write `on` as one number or one run of them, like 6, \"1-2\" or \"5+\"."),
    }
}

/// Why it could not be done by this rule or in this campaign, if it could not.
fn hindrance(action: Action, acts: When, Within { words, rules, .. }: Within) -> Option<String> {
    let (what, scope) = (action.word(), words.scope());
    if let Some(moments) = action.moments().filter(|moments| !moments.contains(&acts)) {
        let moments = prose::some(moments.iter().map(|when| format!("\"{}\"", when.word())));
        return Some(match action {
            Action::Join | Action::SitOut => {
                format!("\"{what}\" is done at once, just before a battle; make `when` {moments}.")
            }
            _ => format!(
                "A {what} lasts for the turn, so at \"{}\" it comes too late; make `when` {moments}.",
                acts.word()
            ),
        });
    }
    let moves_troops =
        matches!(action, Action::Raise | Action::Move | Action::Scatter | Action::Halt | Action::Reinforce);
    Some(match action {
        Action::TablePoints if !rules.provides(provision::TABLE) => {
            "These rules keep no table; add `victory.table`, or keep the points in a counter on each side.".into()
        }
        Action::TablePoints => words.reach("table points", Scope::Side).err()?.0,
        _ if moves_troops && rules.has_rounds() && action != Action::Reinforce => {
            "In this campaign rosters stand nowhere on the map; give a modifier or a place instead.".into()
        }
        Action::Modifier if !rules.has_games() => {
            "A modifier is for battles on the table, and these rules have none; change a strength instead.".into()
        }
        Action::Money if words.theatre.currency.is_none() => {
            "These rules have no money; keep it in a counter on each side instead.".into()
        }
        Action::Money => words.reach("money", Scope::Side).err()?.0,
        _ if moves_troops && rules.is_at_the_board() => {
            "This campaign is played at the board, where only its players move the stands; change a strength instead."
                .into()
        }
        _ if action.falls_on().contains(&scope)
            || (action.falls_on()[0] == Scope::Place && words.reaches(Scope::Place)) =>
        {
            return None;
        }
        _ => format!(
            "\"{what}\" falls on a {}, and not on a {}; say which with `for`, as in for = \"{}s\".",
            action.falls_on()[0].word(),
            scope.word(),
            action.falls_on()[0].word()
        ),
    })
}

fn readers(node: Node, words: Vocabulary) -> Option<Formula> {
    let known = READERS.into_iter().chain(words.theatre.seats.iter().map(|seat| &*seat.name));
    let readers = node.check(names::find("reader", node.text()?, known.map(|word| (word, word))))?;
    if READERS[1..].contains(&readers) && !words.rule_reaches(Scope::Side) {
        node.check(words.reach(readers, Scope::Side))?;
    }
    Some(keys::plain(readers))
}

/// The types are checked here, unless a player's choice is to name one.
fn units(node: Node, words: Vocabulary) -> Option<Formula> {
    let text = written(node)?;
    let formula = node.check(words.text(&text))?;
    let Expression::Text(pieces) = &formula.expression else { return None };
    let is_a_number = |(index, piece): (usize, &str)| index % 2 == 0 || words.formula(piece).is_ok();
    let sample: String = pieces.iter().map(|it| if let Expression::Words(words) = it { words } else { "1" }).collect();
    if sample.trim().parse::<u8>().is_err() && text.split(['{', '}']).enumerate().all(is_a_number) {
        node.check(parse::roster(words.theatre, &sample))?;
    }
    Some(formula)
}

fn field(node: Node, action: Action, holds: Holds, counter: Option<usize>, within: Within) -> Option<Formula> {
    let (words, theatre) = (within.words, within.words.theatre);
    match holds {
        Holds::Sum => keys::formula(node, words),
        Holds::Measure => keys::formula(node, words.at(Scope::Side)),
        Holds::Counter => {
            let index = node.check(words.counter(node.text()?))?;
            Some(Formula { written: words.counters[index].name.to_string(), expression: Expression::Counter(index) })
        }
        Holds::Readers => readers(node, words),
        Holds::Text => node.check(words.text(node.text()?)),
        Holds::Units => units(node, words),
        Holds::Thing(Scope::Side) if action == Action::Give && names::fold(node.text()?) == "nobody" => {
            Some(keys::plain("nobody"))
        }
        Holds::Thing(scope) => keys::thing(node, scope, words),
        Holds::Bearer => keys::thing(node, words.counters[counter?].on, words),
        Holds::Anything => {
            let written = written(node)?;
            Some(Formula { expression: node.check(words.read(&written))?.0, written })
        }
        Holds::Name if action == Action::Remember => keys::new_name(node, words).map(|name| keys::plain(&name)),
        Holds::Name => node.name().map(|name| keys::plain(&name)),
        Holds::OneOf(all) => node.choice("word", &Vec::from_iter(all.iter().map(|&it| (it, it)))).map(keys::plain),
        Holds::Terrain => {
            let Some(grid) = &theatre.map.grid else {
                return node.refuse("A map of points has no terrain; put a tag on the place instead.");
            };
            node.choice("open terrain", &Vec::from_iter(grid.open_terrains().map(|(it, ..)| (it, it)))).map(keys::plain)
        }
        Holds::Rule if within.called.is_empty() => {
            node.refuse("There is no rule to run; write one that has when = \"called\".")
        }
        Holds::Rule => {
            let (name, scope) =
                node.choice("called rule", &Vec::from_iter(within.called.iter().map(|it| (&*it.0, it))))?;
            node.check(words.reach(name, *scope)).map(|()| keys::plain(name))
        }
    }
}

fn fields(table: &Table, action: Action, within: Within) -> Option<Vec<(Key, Formula)>> {
    let is_spare = |(_, key): &&(&str, Key)| action.fields().iter().all(|field| field.key != *key);
    let spare: Vec<&str> = Key::WORDS.iter().filter(is_spare).map(|it| it.0).collect();
    keys::forbid(table, &spare, &format!("\"{}\"", action.word()));
    let (mut with, mut counter) = (Vec::new(), None);
    for &Field { key, holds, is_needed, example, .. } in action.fields() {
        let example = example.parse::<i64>().map_or(format!("\"{example}\""), |number| number.to_string());
        let node = if is_needed {
            table.need(key.word(), &format!("{} = {example}", key.word()))
        } else {
            table.get(key.word())
        };
        let Some(formula) = node.and_then(|node| field(node, action, holds, counter, within)) else { continue };
        if let (Key::Counter, Expression::Counter(index)) = (key, &formula.expression) {
            counter = Some(*index);
        }
        with.push((key, formula));
    }
    let whose = if action == Action::Raise { "side" } else { "to" };
    let has_no_side = within.words.own == Scope::Campaign && within.words.other.is_none();
    if matches!(action, Action::Raise | Action::Give) && has_no_side {
        table.need(whose, &format!("{whose} = \"{}\"", within.words.theatre.sides.first()?.name));
    }
    Some(with)
}

/// Whatever it remembers is added to `named`.
pub fn read(node: Node, within: Within, named: &mut Vec<Named>) -> Option<Effect> {
    let table = node.table(KEYS)?;
    let outer = Vocabulary { named, ..within.words };
    let own_dice = table.get("roll").map_or(Some(None), |node| keys::dice(node).map(Some))?;
    let on =
        table.get("on").and_then(|node| rolls(node, own_dice.or(within.dice), within.has_plus && own_dice.is_none()));
    let (falls_on, scope) = match table.get("for") {
        Some(node) => Some(node.check(outer.things(node.text()?))?).unzip(),
        None => (None, None),
    };
    keys::forbid(&table, if scope.is_some() { &[] } else { &["pick"] }, "An effect with no `for` to pick among");
    let words = Vocabulary { other: scope, has_rolled: outer.has_rolled || own_dice.is_some(), ..outer };
    let (condition, after) = (keys::sum(&table, "if", words), keys::sum(&table, "after", words));
    let (doing, within) = (table.need("do", "do = \"pace\"")?, Within { words, ..within });
    let action = doing.choice("effect", Action::WORDS)?;
    if let Some(why) = hindrance(action, if after.is_some() { When::TurnStart } else { within.acts }, within) {
        doing.fault(&why);
    }
    let (pick, with) = (keys::sum(&table, "pick", outer), fields(&table, action, within)?);
    let effect = Effect { on, condition, falls_on, scope, pick, dice: own_dice, after, action, with };
    if action == Action::Remember {
        let kind =
            effect.with.get(1).and_then(|(_, value)| words.read(&value.written).ok()).map_or(Kind::Number, |it| it.1);
        if let (Kind::Group(_), Some(value)) = (kind, table.get("value")) {
            value.fault("Only one thing can be remembered; pick one with `for` and `pick`, or with `best(...)`.");
        }
        named.push(Named { name: effect.word(Key::Name).into(), kind, options: Vec::new() });
    }
    Some(effect)
}
