//! The fog test: change something that a seat has not learnt, take a step that reveals nothing, and all that the
//! seat receives must be the same, byte for byte.

use std::collections::BTreeSet;

use galloper::store::Received;
use galloper::web::Visit;
use galloper::web::commander::SeatPapers;
use galloper::{maps, wording};
use galloper_engine::{Command, Game, Scenario, Wait};
use galloper_staff::Random;
use galloper_view::{SeatId, prose};
use rayon::prelude::*;

use crate::support::rehearsal::{Rehearsal, games, scenarios};

/// A step, which in the true test reveals nothing.
type Step = fn(&mut Game);

fn harmless(game: &mut Game) {
    if game.wait() != Wait::Battles {
        game.look_again();
    }
}

/// The planted leak: the seats are brought up to date while the results are still secret.
fn leaky(game: &mut Game) {
    game.look_again();
}

/// Orders of every kind about every place and force, most of which are refused.
fn probes(game: &Game, seat: SeatId) -> Vec<String> {
    let view = game.view(seat);
    let subjects: Vec<&str> = view.own_forces().map(|(_, force)| &*force.name).take(2).collect();
    let places = game.theatre().map.places.iter().map(|place| &*place.name).step_by(3);
    let names: Vec<&str> = places.chain(game.world().forces.iter().map(|force| &*force.name)).collect();
    let mut probes = BTreeSet::new();
    for usage in game.rules().verbs().into_iter().map(prose::usage) {
        let usage = usage.replace("[, then to PLACE]", "").replace(", ...", "").replace("NUMBER", "1");
        for (subject, name) in subjects.iter().flat_map(|subject| names.iter().map(move |name| (subject, name))) {
            probes.insert(usage.replacen("FORCE", subject, 1).replace("PLACE", name).replace("FORCE", name));
        }
    }
    probes.into_iter().collect()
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
    let (mut commander, mut inbox, mut answers) = (Random::new([seat.0; 32]), Vec::new(), Vec::new());
    for offer in game.rules().offers(&game.view(seat)) {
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
        let papers = SeatPapers { campaign: "Fog", view, rules, inbox, desk: None };
        all.extend([
            ("page", papers.body(&Visit::default()).0),
            ("stamp", papers.stamp()),
            ("map", maps::seat_map(&view).0),
        ]);
    }
    all
}

/// Plays a game and returns the mechanics whose secrets were changed, or else the first leak.
fn watch(scenario: &Scenario, number: u64, step: Step) -> Result<BTreeSet<&'static str>, String> {
    let (mut rehearsal, mut game) = Rehearsal::begin(scenario, number);
    let (mut tried, mut waits) = (BTreeSet::new(), number as usize);
    while let Some(command) = rehearsal.next(&game) {
        waits += usize::from(matches!(command, Command::Advance { .. } | Command::Settle { .. }));
        let is_watched = match command {
            Command::Advance { .. } => waits % (scenario.setup.theatre.dates.len() / 6).max(1) == 0,
            _ => matches!(command, Command::Settle { .. }),
        };
        if is_watched {
            let seat = SeatId::at((waits * 7 / 3) % game.theatre().seats.len());
            let (probes, state, with_pages) =
                (probes(&game, seat), format!("{:?}", game.state()), number < 4 && waits % 3 == 0);
            let expected = received(game.clone(), seat, &probes, step, with_pages);
            for (mechanic, variant) in
                game.with_secrets_changed(seat).into_iter().filter(|(_, it)| format!("{:?}", it.state()) != state)
            {
                tried.insert(mechanic);
                let found = received(variant, seat, &probes, step, with_pages);
                if let Some(((what, _), _)) = expected.iter().zip(&found).find(|(expected, found)| expected != found) {
                    let (name, turn) = (&game.theatre().seat(seat).name, &game.public_view().date().label);
                    return Err(format!("game {number}, {turn}: a secret of {mechanic} shows in the {what} of {name}"));
                }
            }
        }
        let _ = game.apply(&command);
    }
    Ok(tried)
}

#[test]
fn nothing_that_a_seat_has_not_learnt_shows_in_what_it_receives() {
    for (id, scenario) in scenarios() {
        let watched: Result<Vec<_>, _> =
            (0..games(4)).into_par_iter().map(|number| watch(&scenario, number, harmless)).collect();
        let tried: BTreeSet<&str> =
            watched.unwrap_or_else(|leak| panic!("{id}, {leak}")).into_iter().flatten().collect();
        assert!(tried.contains("engine") && tried.len() > 3, "in {id} only {tried:?} changed a secret");
    }
}

#[test]
fn a_planted_leak_is_caught() {
    let (_, scenario) = &scenarios()[0];
    let leak = (0..10).find_map(|number| watch(scenario, number, leaky).err());
    assert!(leak.is_some_and(|leak| leak.contains("shows in the view")));
}
