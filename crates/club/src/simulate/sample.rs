//! Tries a house rule: the computer plays on until it has acted, and what it did is gathered. No campaign is touched.

use std::sync::Arc;

use galloper_engine::{Audience, Event, Game, InForce, Outcome, Scenario, Seed, Setup, Wait};
use galloper_mechanics::house::{Action, House, Key, LISTING, Rule, Scope, When};
use galloper_staff::{Random, Temperament};
use galloper_view::{Refusal, Theatre, Turn, names, prose, refuse};

use super::{ComputerGame, Player, Tally};
use crate::computer::Watchdog;

const TURNS_SHOWN: usize = 3;
const LINES_SHOWN: usize = 8;
/// It gives up after so many turns, in as many games as that takes.
const MOST_TURNS: usize = 150;
const MOST_GAMES: u64 = 4;

pub struct Sample {
    /// The rule in plain words.
    pub reading: String,
    /// How often it acted, or why it may not have.
    pub summary: String,
    pub turns: Vec<SampleTurn>,
}

pub struct SampleTurn {
    pub label: String,
    /// Each report, and who would get it.
    pub lines: Vec<(String, String)>,
}

fn readers(audience: Audience, theatre: &Theatre) -> String {
    match prose::and(theatre.seat_ids().filter(|&seat| audience.includes(seat)).map(|seat| &theatre.seat(seat).name)) {
        _ if audience == Audience::Public => "Everyone is told.".into(),
        nobody if nobody.is_empty() => "Only you are told.".into(),
        names => format!("Told to {names}."),
    }
}

/// A rule and all that it runs.
fn family<'a>(house: &'a House, rule: &'a Rule) -> Vec<&'a Rule> {
    let (mut all, mut next) = (vec![rule], 0);
    while let Some(&caller) = all.get(next) {
        for effect in caller.effects.iter().filter(|effect| effect.action == Action::Run) {
            all.extend(house.rule(effect.word(Key::Rule)).filter(|called| all.iter().all(|it| it.id != called.id)));
        }
        next += 1;
    }
    all
}

/// Has one commander who is offered the order give it.
fn give_order(game: &mut Game, rule: &Rule, chance: &mut Random) -> Option<Outcome> {
    let mut seats: Vec<_> = game.theatre().seat_ids().collect();
    let first = game.world().clock.turn.index() % seats.len();
    seats.rotate_left(first);
    seats.into_iter().find_map(|seat| {
        let offers = game.rules().offers(&game.view(seat));
        let own = offers.iter().filter(|offer| offer.title.is_some() && *offer.label() == *rule.name);
        let orders: Vec<_> = own.filter_map(|offer| chance.take(offer)).collect();
        orders.iter().find_map(|order| game.order(seat, order).ok())
    })
}

/// The rule's events in the first turns in which it has any, and how many turns that took.
fn watch(game: Game, opening: &Outcome, kin: &[&Rule], most: usize) -> Result<(Vec<Arc<Event>>, usize), Refusal> {
    let (setup, start, mut chance) = (game.setup().clone(), game.world().clock.turn, Random::new(game.seed().0));
    // Another rule may act only on what the orders bring about. An order is tried alone, so that it can be afforded.
    let is_an_order = kin[0].when == When::Ordered;
    let orders = if is_an_order { vec![kin[0]] } else { house_of(&setup)?.at(When::Ordered).collect() };
    let (mut table, mut watchdog) =
        (ComputerGame::new(game, &|_| Player::Staff(Temperament::Bold)), Watchdog::default());
    let own = |outcome: &Outcome| {
        Vec::from_iter(outcome.events.iter().filter(|event| kin.iter().any(|it| *it.id == *event.report.rule)).cloned())
    };
    let mut events = own(opening);
    loop {
        let (now, mut turns) = (table.game.world().clock.turn, Vec::from_iter(events.iter().map(|it| it.report.turn)));
        turns.dedup();
        let last: Option<Turn> = turns.get(TURNS_SHOWN - 1).copied().filter(|&last| last < now);
        let played = (last.unwrap_or(now).index() + 1).saturating_sub(start.index());
        if last.is_some() || played > most || table.game.wait() == Wait::Over {
            events.retain(|event| last.is_none_or(|last| event.report.turn <= last));
            return Ok((events, played));
        }
        watchdog.check(&table.game)?;
        let order = |game: &mut Game| {
            let mut all = Outcome::default();
            orders
                .iter()
                .filter_map(|order| give_order(game, order, &mut chance))
                .for_each(|outcome| all.extend(outcome));
            all
        };
        table.play_a_round_with(&mut Tally::default(), order, |outcome| events.extend(own(outcome)))?;
    }
}

fn why_idle(rule: &Rule, game: &Game) -> String {
    if rule.scope == Scope::Commander && game.world().officers.is_empty() {
        return "It is run for each named commander, and there are none; add some to the armies.".into();
    }
    let moment = match rule.when {
        When::Ordered => "nobody could order it".to_owned(),
        When::Called => "no other rule ran it".into(),
        when if when.is_of_the_turn() => "what it would change was as it should be already".into(),
        when => format!("its moment, {}, never came", when.plain()),
    };
    let has_a_condition = rule.condition.is_some() || rule.effects.iter().any(|it| it.condition.is_some());
    let others = [(has_a_condition, "its condition never held"), (rule.dice.is_some(), "the dice never fell its way")];
    let others = others.into_iter().filter(|it| it.0).map(|it| it.1.to_owned());
    format!("It may be that {}.", prose::some(others.chain([moment])))
}

fn house_of(setup: &Setup) -> Result<&House, Refusal> {
    let Some(house) = setup.rules.mechanic::<House>().filter(|house| !house.rules.is_empty()) else {
        refuse!("There are no house rules to try; write one first.")
    };
    Ok(house)
}

/// The names of those that can be tried.
pub fn rules_of(scenario: &Scenario) -> Result<Vec<&str>, Refusal> {
    Ok(house_of(&scenario.setup)?.rules.iter().map(|rule| &*rule.name).collect())
}

fn sample(begin: impl Fn(Seed) -> (Game, Outcome), name: &str, seed: u64) -> Result<Sample, Refusal> {
    let dice = |game: u64| Seed::predictable(seed).derive(&format!("sample {game}"));
    let first = begin(dice(0)).0;
    let setup = first.setup().clone();
    let house = house_of(&setup)?;
    let rule = names::find("house rule", name, house.rules.iter().map(|rule| (rule, &*rule.name)))?;
    let reading = house.described(rule, &setup.theatre);
    if rule.is_off {
        return Ok(Sample { reading, summary: "It is switched off, so it does nothing.".into(), turns: Vec::new() });
    }
    let (kin, mut events, mut played) = (family(house, rule), Vec::new(), 0);
    for number in 0..MOST_GAMES {
        if events.is_empty() && played < MOST_TURNS {
            let (game, opening) = begin(dice(number));
            let (found, turns) = watch(game, &opening, &kin, MOST_TURNS - played)?;
            (events, played) = (found, played + turns);
        }
    }
    let line = |event: &Arc<Event>| {
        let dispatch = setup.dispatch(event);
        ([vec![dispatch.text], dispatch.details].concat().join(" "), readers(event.audience, &setup.theatre))
    };
    let turn = |alike: &[Arc<Event>]| {
        let more =
            alike.len().checked_sub(LINES_SHOWN + 1).map(|more| (format!("And {} more.", more + 1), String::new()));
        let lines = alike.iter().take(LINES_SHOWN).map(line).chain(more).collect();
        SampleTurn { label: setup.theatre.date(alike[0].report.turn).label.clone(), lines }
    };
    let turns: Vec<_> = events.chunk_by(|a, b| a.report.turn == b.report.turn).take(TURNS_SHOWN).map(turn).collect();
    let played = format!("The computer played {} on sample dice", prose::count(played as i64, "turn", "turns"));
    let summary = match turns.len() {
        0 => format!("{played}, and the rule did nothing. {}", why_idle(rule, &first)),
        count => format!("{played}, and the rule acted in {count} of them."),
    };
    Ok(Sample { reading, summary, turns })
}

pub fn from_the_start(scenario: &Scenario, rule: &str, seed: u64) -> Result<Sample, Refusal> {
    sample(|dice| Game::begin(scenario, dice), rule, seed)
}

/// With `house` in place of the campaign's own rules, and on other dice than its own, which stay a secret.
pub fn from_now(game: &Game, house: &House, rule: &str, seed: u64) -> Result<Sample, Refusal> {
    let mut setup = Setup::clone(game.setup());
    setup.rules.add(InForce::new(&LISTING, house.clone()));
    let copy = Game::resume(setup.into(), game.state().clone());
    let begin = |dice| {
        let mut copy = copy.clone();
        copy.change_seed(dice);
        (copy, Outcome::default())
    };
    sample(begin, rule, seed)
}
