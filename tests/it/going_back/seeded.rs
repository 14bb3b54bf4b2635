//! Random campaigns of every scenario, gone back on and played again, beside what they would otherwise have been.

use galloper_club::{Campaign, Received, Result, WaitPoint};
use galloper_engine::{Command, Game, Scenario, Seed, Wait};
use galloper_staff::Random;
use galloper_view::{Effect, Kind, SeatId, parse, refuse};
use galloper_web::Visit;
use galloper_web::commander::SeatPapers;

use crate::support::clocked::Clocked;
use crate::support::rehearsal::{Rehearsal, every_mix, games};

const STOPS: usize = 7;

/// A command as it was given, and what is needed to give it again.
struct Given {
    command: Command,
    step: u32,
    at: WaitPoint,
    words: Vec<String>,
    /// Going back gives it again, so the test does not.
    is_kept: bool,
}

struct Table {
    club: Clocked,
    rehearsal: Rehearsal,
    chance: Seed,
    given: Vec<Given>,
}

fn give(campaign: &mut Campaign, command: &Command) -> Result<()> {
    match command.clone() {
        // A move that is made again by hand may name a stack that is not there this time.
        Command::Order { seat, orders, .. } if !campaign.game.view(seat).knows_all_in(&orders[0]) => {
            refuse!("It is not there.")
        }
        Command::Order { seat, orders, .. } => campaign.give_orders(seat, orders, None).map(drop),
        Command::Withdraw { seat, index, .. } => campaign.withdraw(seat, index, None).map(drop),
        command => campaign.run(command).map(drop),
    }
}

/// Whether it was taken.
fn offer(club: &Clocked, command: &Command) -> bool {
    club.try_change(|campaign| give(campaign, command)).is_ok()
}

fn club_for(scenario: &Scenario, number: u64) -> Clocked {
    Clocked::new(scenario, "2026-03-02 12:00", &[("war-goes-on", &Rehearsal::war_goes_on(number).to_string())])
}

impl Table {
    fn new(scenario: &Scenario, number: u64) -> Self {
        let (mut rehearsal, club) = (Rehearsal::begin(scenario, number).0, club_for(scenario, number));
        rehearsal.meddles = false;
        Self { club, rehearsal, chance: Seed::predictable(number), given: Vec::new() }
    }

    fn game(&self) -> Game {
        self.club.read(|campaign| campaign.game.clone())
    }

    fn roll(&mut self, sides: usize) -> usize {
        self.chance = self.chance.derive("next");
        usize::from(self.chance.0[0]) % sides
    }

    fn play(&mut self, command: Command) -> bool {
        let (game, step) = self.club.read(|campaign| (campaign.game.clone(), campaign.record.step + 1));
        let (rules, mut words) = (game.rules(), Vec::new());
        let is_kept = match &command {
            Command::Order { seat, orders, .. } => {
                words.extend(orders.iter().map(|order| rules.read_back(&game.view(*seat), order)));
                orders.iter().all(|order| rules.is_given_again(order))
            }
            Command::Settle { result, .. } => rules.has_rounds() && result.is_some(),
            other => matches!(other, Command::Withdraw { .. }) || game.is_lasting(other),
        };
        let is_taken = offer(&self.club, &command);
        self.given.extend(is_taken.then(|| Given { command, step, at: WaitPoint::of(&game), words, is_kept }));
        is_taken
    }

    /// Any of the umpire's own orders that has this effect.
    fn meddle(&mut self, effects: &[Effect]) -> bool {
        let mut offers = crate::support::rehearsal::whims(&self.game());
        offers.retain(|offer| effects.contains(&offer.verb.effect));
        let offer = &offers[self.roll(offers.len())];
        let order = Random::talkative(self.chance.0).take(offer);
        order.is_some_and(|order| {
            self.play(Command::Umpire { order, reason: Some("On a whim".into()), dice: Vec::new() })
        })
    }

    /// Puts a force where an enemy is, so that there are battles to go back over.
    fn provoke(&mut self) {
        let game = self.game();
        let free = game.world().forces_where(|force| force.is_ashore());
        let is_hostile =
            |&(a, b): &(_, _)| !game.world().are_friends(game.world().force(a).side, game.world().force(b).side);
        let pairs = Vec::from_iter(free.iter().flat_map(|&a| free.iter().map(move |&b| (a, b))).filter(is_hostile));
        if let Some(&(own, enemy)) = pairs.get(self.roll(pairs.len().max(1))).filter(|_| !game.rules().has_no_secrets())
        {
            let [own, enemy] = [own, enemy].map(|force| game.world().force(force));
            let words = format!("put {} at {}", own.name, game.theatre().place_name(enemy.at.unwrap()));
            let order = game.read_umpire_order(&words).unwrap();
            self.play(Command::Umpire { order, reason: Some("On a whim".into()), dice: Vec::new() });
        }
    }

    /// Plays through so many stops, or to just before the end, with withdrawals, real days and any amendments.
    fn play_on(&mut self, stops: usize, amends: bool) {
        let mut left = stops;
        while let Some(command) = self.rehearsal.next(&self.game()).filter(|_| left > 0) {
            let mut trial = self.game();
            let before = WaitPoint::of(&trial);
            if trial.apply(&command).is_ok() && trial.wait() == Wait::Over {
                return;
            }
            if amends && command.moves_on() && !matches!(command, Command::Settle { .. }) && self.roll(3) == 0 {
                self.meddle(&[Effect::Amends, Effect::Immediate]);
            } else if amends && matches!(command, Command::Advance { .. }) && self.roll(2) == 0 {
                self.provoke();
            }
            let seat = if let Command::Order { seat, .. } = command { Some(seat) } else { None };
            left -= usize::from(command.moves_on() || WaitPoint::of(&trial) != before);
            self.play(command);
            match (seat, self.roll(12)) {
                (Some(seat), 0) if amends => drop(self.play(Command::Withdraw { seat, index: Some(0), reason: None })),
                (Some(_), 1) if amends => drop(self.meddle(&[Effect::AtOnce])),
                _ => {}
            }
        }
    }
}

/// The state, and each seat's dispatches and page without what going back itself has marked or said.
fn papers(campaign: &Campaign) -> Vec<String> {
    let game = &campaign.game;
    let stands = |it: &Received| {
        let text = &it.dispatch.text;
        !(it.withdrawn || text.starts_with("The umpire has gone back") || text.contains("no longer stands"))
    };
    let of_seat = |seat: SeatId| {
        let mut inbox: Vec<_> = campaign.rows.inbox(seat).unwrap().into_iter().filter(stands).collect();
        // At a board, what was written during a turn is given again before its first move.
        inbox.sort_by_key(|it| game.rules().has_no_secrets() && it.dispatch.kind == Kind::Result);
        let listed = inbox.iter().map(|it| format!("{seat:?}: {:?}", it.dispatch)).collect::<Vec<_>>();
        let (view, rules, affairs) = (game.view(seat), game.rules(), Default::default());
        let papers = SeatPapers {
            campaign: "Test",
            view,
            rules,
            inbox,
            earlier: 0,
            mail: Vec::new(),
            desk: None,
            is_amending: false,
            affairs,
        };
        [listed, vec![papers.body(&Visit::default()).0]].concat()
    };
    let state = serde_json::to_string_pretty(game.state()).unwrap();
    state.lines().map(Into::into).chain(game.theatre().seat_ids().flat_map(of_seat)).collect()
}

#[track_caller]
fn assert_agree(played_again: &[String], otherwise: &[String], which: &str) {
    let same = played_again.iter().zip(otherwise).take_while(|(a, b)| a == b).count();
    let near = |lines: &[String]| lines[same.saturating_sub(6)..lines.len().min(same + 3)].join("\n");
    assert!(played_again == otherwise, "{which}:\n{}\n\nand not\n\n{}", near(played_again), near(otherwise));
}

fn each_game(test: impl Fn(&Scenario, u64, &str)) {
    let only = std::env::var("GALLOPER_SCENARIO").ok();
    for (id, scenario) in every_mix().filter(|(id, _)| only.as_deref().is_none_or(|only| only == *id)) {
        (0..games(1)).for_each(|number| test(&scenario, number, &format!("{id}, game {number}")));
    }
}

#[test]
fn going_back_any_distance_and_doing_the_same_again_changes_nothing() {
    each_game(|scenario, number, which| {
        // The first game is one in which the war goes on, and in a long run each is played to its end.
        let mut table = Table::new(scenario, number + 1);
        table.play_on(if games(1) > 1 { usize::MAX } else { STOPS }, true);
        let otherwise = table.club.read(papers);
        let first_checkpoints = table.club.read(|campaign| campaign.rows.checkpoints().unwrap());
        for _ in 0..2 {
            // The checkpoints are made afresh, so each is known by how many come before it.
            let checkpoints = table.club.read(|campaign| campaign.rows.checkpoints().unwrap());
            let back = table.roll(checkpoints.len());
            table.club.change(|campaign| campaign.go_back(Some(checkpoints[back].step), "For the test"));
            let first = first_checkpoints[back].step;
            let is_undone =
                |it: &&Given| it.step >= first && (!it.is_kept || (it.step == first && it.command.moves_on()));
            for given in table.given.iter().filter(is_undone) {
                assert!(offer(&table.club, &given.command), "{which}: {:?}", given.command);
            }
            assert_agree(&table.club.read(papers), &otherwise, which);
        }
        assert_eq!(table.club.read(|campaign| campaign.verify().unwrap().problems), [""; 0], "{which}");
    });
}

/// Gives the players' orders for this stop in their own words, as they would in a campaign that was never amended.
fn order_afresh(club: &Clocked, stop: &[Given]) {
    for given in stop.iter().filter(|it| it.is_kept) {
        if given.command.moves_on() {
            offer(club, &given.command);
        }
        let (Command::Order { seat, .. }, game) = (&given.command, club.read(|it| it.game.clone())) else { continue };
        let verbs = game.rules().verbs();
        let order = (seat.index() < game.theatre().seats.len())
            .then(|| parse::order(&game.view(*seat), &verbs, &given.words[0]));
        if let Some(Ok(order)) = order {
            offer(club, &Command::Order { seat: *seat, orders: vec![order], reason: None });
        }
    }
}

#[test]
fn going_back_past_an_amendment_is_as_if_it_had_never_been_made() {
    each_game(|scenario, number, which| {
        let mut table = Table::new(scenario, number);
        let before = 1 + table.roll(4);
        table.play_on(before, false);
        let never = club_for(scenario, number);
        table.given.drain(..).for_each(|given| assert!(offer(&never, &given.command)));
        assert!((0..50).any(|_| table.meddle(&[Effect::Amends])), "{which}: nothing could be amended");
        let amendment = table.given.remove(0);
        table.play_on(3, false);

        table.club.change(|campaign| campaign.go_back(Some(amendment.step), "For the test"));
        let is_one_stop = |a: &Given, b: &Given| (a.is_kept || !a.command.moves_on()) && a.at == b.at;
        let at = || never.read(|campaign| WaitPoint::of(&campaign.game));
        let mut stops = table.given.chunk_by(is_one_stop).peekable();
        // Without the amendment the campaign may go another way, and from there on there is nothing to do alike.
        while let Some(stop) = stops.next_if(|stop| stop[0].at == at()) {
            order_afresh(&never, stop);
            assert_agree(&table.club.read(papers), &never.read(papers), which);
            for given in stop.iter().filter(|it| !it.is_kept) {
                assert_eq!(offer(&table.club, &given.command), offer(&never, &given.command), "{which}");
            }
        }
        if stops.peek().is_none() {
            assert_agree(&table.club.read(papers), &never.read(papers), which);
        }
    });
}
