//! The fog test: change something that a seat has not learnt, take a step that reveals nothing, and all that the
//! seat receives must be the same, byte for byte.

mod papers;

use std::collections::BTreeSet;

use galloper_club::Received;
use galloper_club::wording::{self, maps};
use galloper_engine::{Command, Game, Scenario};
use galloper_staff::Random;
use galloper_view::{Effect, Offer, SeatId, Slot, SlotKind, prose};
use galloper_web::Visit;
use galloper_web::commander::SeatPapers;
use rayon::prelude::*;

use crate::support::rehearsal::{Rehearsal, games, scenarios};

/// A step, which in the true test reveals nothing.
type Step = fn(&mut Game);

pub fn harmless(game: &mut Game) {
    if game.is_between_turns() {
        game.look_again();
    }
}

/// The planted leak: the seats are brought up to date while the results are still secret.
fn leaky(game: &mut Game) {
    game.look_again();
}

/// Drawing is slow, and a page is made from the view alone, so a long run draws them only in its first games.
const PAGED_GAMES: u64 = 50;
/// How many probes are tried at once. Each check takes a different sample of them.
const PROBES: usize = 20;

/// Orders of every kind about places and forces, known to the seat or not. Most are refused.
fn probes(game: &Game, seat: SeatId, sample: usize) -> Vec<String> {
    let view = game.view(seat);
    let subjects: Vec<&str> = view.commanded().map(|(_, force)| &*force.name).take(2).collect();
    let places = &game.theatre().map.places;
    let places = places.iter().map(|place| &*place.name).step_by((places.len() / 15).max(3));
    let names: Vec<&str> = places.chain(game.world().forces.iter().map(|force| &*force.name)).collect();
    let mut probes = BTreeSet::new();
    for verb in game.rules().verbs() {
        let choose = |usage: String, slot: &Slot| match slot.kind {
            SlotKind::Choice(words) => usage.replace(
                &words.iter().map(|it| it.words()).collect::<Vec<_>>().join("|"),
                words[sample % words.len()].words(),
            ),
            _ => usage,
        };
        let usage = verb.slots.iter().fold(prose::usage(verb), choose);
        let usage = usage.replace("[, then to PLACE]", "").replace(", ...", "").replace("NUMBER", "1");
        for (subject, name) in subjects.iter().flat_map(|subject| names.iter().map(move |name| (subject, name))) {
            probes.insert(usage.replacen("FORCE", subject, 1).replace("PLACE", name).replace("FORCE", name));
        }
    }
    let stride = (probes.len() / PROBES).max(1);
    probes.into_iter().skip(sample % stride).step_by(stride).collect()
}

/// All that the seat can get, each with a label.
fn received(
    mut game: Game,
    seat: SeatId,
    probes: &[String],
    step: Step,
    with_pages: bool,
) -> Vec<(&'static str, String)> {
    step(&mut game);
    let (mut commander, mut inbox, mut answers) = (Random::talkative([seat.0; 32]), Vec::new(), Vec::new());
    // A move on a board rolls its dice at once, and they are no secret.
    let is_a_move = |offer: &Offer| offer.verb.effect == Effect::Move;
    let offers: Vec<Offer> =
        game.rules().offers(&game.view(seat)).into_iter().filter(|offer| !is_a_move(offer)).collect();
    for offer in offers.into_iter().rev().step_by(3) {
        let result =
            game.apply(&Command::Order { seat, orders: commander.take(&offer).into_iter().collect(), reason: None });
        let released =
            result.iter().flat_map(|outcome| &outcome.released).filter(|event| event.audience.includes(seat));
        inbox.extend(released.map(|event| Received {
            dispatch: wording::dispatch(&game, event),
            at: String::new(),
            withdrawn: false,
        }));
        answers.push(result.err());
    }
    let (view, rules) = (game.view(seat), game.rules());
    let refusals: Vec<_> = probes.iter().map(|probe| rules.read_orders(&view, probe)).collect();
    let mut all = vec![
        ("view", serde_json::to_string(&(view.clock, view.knowledge, view.orders, &inbox)).unwrap()),
        ("options", format!("{:?}", rules.offers(&view))),
        ("refusals", format!("{answers:?} {refusals:?}")),
    ];
    if with_pages {
        let papers = SeatPapers {
            campaign: "Fog",
            view,
            rules,
            inbox,
            earlier: 0,
            desk: None,
            is_amending: false,
            affairs: Default::default(),
        };
        all.extend([
            ("page", papers.body(&Visit::default()).0),
            ("stamp", papers.stamp()),
            ("map", maps::seat_map(&view, galloper_atlas::Medium::Page).0),
        ]);
    }
    all
}

/// Whoever may keep a secret.
fn keepers(game: &Game) -> impl Iterator<Item = &'static str> {
    game.rules().mechanic_names().chain(["engine"])
}

/// Changes every secret at once. If that shows, each keeper's are tried alone to find whose it is.
fn check(game: &Game, seat: SeatId, sample: usize, step: Step, with_pages: bool) -> Result<(), String> {
    let probes = probes(game, seat, sample);
    let expected = received(game.clone(), seat, &probes, step, with_pages);
    let leak = |chosen: &dyn Fn(&str) -> bool| {
        let found = received(game.with_secrets_changed(seat, chosen), seat, &probes, step, with_pages);
        expected.iter().zip(found).find(|(expected, found)| *expected != found).map(|((what, _), _)| *what)
    };
    let Some(what) = leak(&|_| true) else { return Ok(()) };
    let keeper = keepers(game).find(|&keeper| leak(&|name| name == keeper).is_some()).unwrap_or("several mechanics");
    let (name, turn) = (&game.theatre().seat(seat).name, &game.public_view().date().label);
    Err(format!("{turn}: a secret of {keeper} shows in the {what} of {name}"))
}

/// Plays a game, checking a different seat at every battle and at about ten of its other waits.
pub fn watch(scenario: &Scenario, number: u64, step: Step) -> Result<(), String> {
    let (mut rehearsal, mut game) = Rehearsal::begin(scenario, number);
    let (mut waits, mut checks) = (number as usize, number as usize);
    while let Some(command) = rehearsal.next(&game) {
        waits += usize::from(matches!(command, Command::Advance { .. }));
        let is_watched = match command {
            Command::Advance { .. } => waits % (game.theatre().dates.len() / 10).max(1) == 0,
            Command::Order { .. } if game.rules().has_no_secrets() => {
                waits += 1;
                waits % 60 == 0
            }
            _ => matches!(command, Command::Settle { .. }),
        };
        if is_watched {
            checks += 1;
            let (seat, with_pages) =
                (SeatId::at(checks % game.theatre().seats.len()), checks % 8 == 0 && number < PAGED_GAMES);
            check(&game, seat, checks, step, with_pages).map_err(|leak| format!("game {number}, {leak}"))?;
        }
        let _ = game.apply(&command);
    }
    Ok(())
}

#[test]
fn nothing_that_a_seat_has_not_learnt_shows_in_what_it_receives() {
    for (id, scenario) in scenarios() {
        let watched = (0..games(9)).into_par_iter().try_for_each(|number| watch(&scenario, number, harmless));
        assert_eq!(watched, Ok(()), "in {id}");
    }
}

#[test]
fn the_mechanics_that_hide_things_do_change_their_secrets() {
    let mut changing = BTreeSet::new();
    for (_, scenario) in scenarios() {
        let (_, game) = Rehearsal::begin(&scenario, 0);
        let state = |game: &Game| serde_json::to_string(game.state()).unwrap();
        changing.extend(
            keepers(&game)
                .filter(|&keeper| state(&game.with_secrets_changed(SeatId(1), |name| name == keeper)) != state(&game)),
        );
    }
    for keeper in [
        "engine",
        "post.diced",
        "treaties.grants",
        "economy.spies",
        "post.couriers",
        "sight.scouting",
        "house.rules",
        "treaties.coalitions",
        "sight.by-province",
        "supply.factors",
        "works.walls",
        "sight.screen",
    ] {
        assert!(changing.contains(keeper), "{keeper} is not among {changing:?}");
    }
}

#[test]
fn a_planted_leak_is_caught() {
    // On a board nothing waits to be made known, so there is no leak to plant.
    for (id, scenario) in scenarios().into_iter().filter(|(_, scenario)| !scenario.setup.rules.has_no_secrets()) {
        let leak = (0..20).find_map(|number| watch(&scenario, number, leaky).err());
        assert!(leak.is_some_and(|leak| leak.contains("shows in the view")), "in {id}");
    }
}
