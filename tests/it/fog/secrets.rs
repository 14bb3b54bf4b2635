//! The secrets, and when the rules reveal each. That is judged from the two true worlds, never from what a seat is shown.

use galloper_engine::world::{Force, Letter};
use galloper_engine::{Command, Game, Wait};
use galloper_staff::{Commander, Random};
use galloper_view::{Effect, Metres, Offer, Order, PlaceId, SeatId};

pub struct Secret {
    pub name: &'static str,
    /// The state from which the second twin starts, and what is then played in it alone.
    pub state: fn(&Game, SeatId) -> Game,
    pub play: fn(&Game, SeatId, usize) -> Vec<Command>,
    /// What the seats may order from then on, in both.
    pub allows: fn(&Game, &Order) -> bool,
    /// It is given the twins, and the game from which they came.
    pub is_out: fn([&Game; 2], &Game, SeatId) -> bool,
    /// A moment of a round at which it is usually still a secret.
    pub outlasts: &'static str,
}

/// All that the engine and the mechanics say that they hide, with the seed. Any of it may tell on the turn's results.
pub const HOOKS: Secret = Secret {
    name: "what `change_secrets` changes",
    state: |game, watcher| game.with_secrets_changed(watcher, |_| true),
    play: |_, _, _| Vec::new(),
    // Joining a battle is a move too, though no board is in play.
    allows: |game, order| game.rules().effect(order) != Some(Effect::Move) && order.verb != "come-up",
    is_out: |games, base, watcher| games.iter().any(|game| game.is_between_turns() || is_briefed(game, base, watcher)),
    outlasts: "closed",
};

/// Every other seat thinks again, and writes to a third. Orders are secret until the results are out.
pub const ORDERS: Secret = Secret {
    name: "another seat's orders",
    state: |game, _| game.clone(),
    play: |game, watcher, luck| {
        let (mut game, others) = (game.clone(), Vec::from_iter(others(game, watcher)));
        let mut commands =
            Vec::from_iter(others.iter().map(|&seat| Command::Withdraw { seat, index: None, reason: None }));
        commands.retain(|command| game.apply(command).is_ok());
        [commands, orders(&game, &others, luck + 50, MARCH.allows), papers(&game, watcher, &["letter"])].concat()
    },
    ..HOOKS
};

/// Pins, the umpire's threads and awards, and letters that nothing can intercept, are secret until the end.
pub const PAPERS: Secret = Secret {
    name: "another seat's papers",
    play: |game, watcher, _| {
        let is_safe = has(game, "post.instant") && !has(game, "economy.spies");
        let verbs = ["letter", "pin-note", "pin-guess", "tell-umpire", "write", "award"];
        papers(game, watcher, &verbs[usize::from(!is_safe)..])
    },
    is_out: |games, _, _| games.iter().any(|game| game.wait() == Wait::Over),
    outlasts: "published",
    ..ORDERS
};

/// The umpire weakens the enemy force that is furthest off, and its commander orders it afresh. That is secret until it
/// fights or is seen. Nobody writes meanwhile, since a letter may carry a sighting.
pub const MARCH: Secret = Secret {
    name: "a far-off enemy",
    play: |game, watcher, luck| {
        let (world, side, map) = (game.world(), game.theatre().seat(watcher).side, &game.theatre().map);
        let (friends, enemies): (Vec<&Force>, Vec<_>) =
            world.forces.iter().filter(|it| it.is_ashore()).partition(|it| world.are_friends(it.side, side));
        let range = |enemy: &&Force| friends.iter().filter_map(|it| Some(map.distance(it.at?, enemy.at?))).min();
        let Some(enemy) = enemies.into_iter().max_by_key(range) else { return Vec::new() };
        let weaken = format!("set {} of {} to 1", enemy.units[0].name, enemy.name);
        let view = game.view(enemy.seat);
        let mut offers = game.rules().offers(&view);
        offers.retain(|it| it.verb.is_action() && it.subject.is_some_and(|own| view.force(own).name == enemy.name));
        let mut marches = offers.iter().filter_map(|it| Random::new([luck as u8; 32]).take(it));
        let march = marches.find(|order| !order.then && order.way().is_some()).map(|it| by_a_seat(enemy.seat, it));
        march.into_iter().chain([by_the_umpire(game.read_umpire_order(&weaken).unwrap())]).collect()
    },
    allows: |game, order| game.rules().effect(order).is_some_and(Effect::waits),
    is_out: |games, base, watcher| (PAPERS.is_out)(games, base, watcher) || is_seen(games, base, watcher),
    ..PAPERS
};

/// He hears of his side's battles before the results are out, or in a blind game of those that he is at.
fn is_briefed(game: &Game, base: &Game, watcher: SeatId) -> bool {
    let world = game.world();
    let is_his = |force: &Force| {
        let is_at_hand =
            force.seat == watcher || force.at == world.whereabouts(watcher) || world.answers_to(force.seat, watcher);
        world.are_friends(force.side, game.theatre().seat(watcher).side) && (is_at_hand || !game.rules().is_blind())
    };
    // He also hears the guns of one that a force of his could join.
    let mut notes = world.battles.iter().flat_map(|battle| &battle.notes);
    notes.any(|&(_, readers, _)| readers != galloper_engine::Audience::Public && readers.includes(watcher))
        || world.battles.iter().flat_map(|battle| battle.forces()).any(|(_, force)| is_his(world.force(force)))
        || world.forces.iter().any(|force| is_his(force) && has_fought(force, base))
}

/// Whether a force that differs between the twins has fought, or has been where the watcher's side could see that or read of it.
fn is_seen([first, second]: [&Game; 2], base: &Game, watcher: SeatId) -> bool {
    let (world, map, side) = (first.world(), &first.theatre().map, first.theatre().seat(watcher).side);
    let ground = |force: &Force| Vec::from_iter(force.at.into_iter().chain(force.trail.iter().copied()));
    let friends = world.forces.iter().chain(&base.world().forces).filter(|it| world.are_friends(it.side, side));
    let posts: Vec<PlaceId> = friends.flat_map(ground).collect();
    let is_seen = |(one, other): (&Force, &Force)| {
        let outside = |it: &Force| (ground(it), it.part_way, it.posture, it.lines.clone());
        let (has_moved, ground) = (outside(one) != outside(other), [ground(one), ground(other)].concat());
        let is_near = |reach| ground.iter().any(|&at| posts.iter().any(|&post| map.distance(post, at) <= reach));
        if !has_moved && one.units == other.units {
            false
        } else if has_fought(one, base) || has_fought(other, base) {
            true
        } else if has(first, "sight.scouting") {
            // Scouts look at the next point, and may count the troops there.
            is_near(1)
        } else if let Ok(range) = first.rules().find_setting(first.theatre(), "sight.range.km_with_cavalry") {
            // Nobody sees further than cavalry on a fair day, but for what he passes.
            let range = Some(Metres::km(range.written().parse().unwrap()));
            let eyes = world.forces.iter().filter(|it| world.are_friends(it.side, side)).filter_map(Force::position);
            let spots = [one, other].into_iter().filter_map(Force::position).chain(ground.iter().map(|&at| at.into()));
            is_near(0) || spots.into_iter().any(|spot| eyes.clone().any(|eye| map.apart(eye, spot) <= range))
        } else if has(first, "sight.screen") {
            // After three moves every counter is in view, but not what is in it.
            has_moved && world.clock.turn.0 >= 3
        } else {
            // An army's square is seen within two, or within its province. Its crossing of a border is announced.
            let crosses = ground.iter().any(|&at| !map.share_province(at, ground[0]));
            has_moved && (crosses || is_near(2) || posts.iter().any(|&post| map.share_province(post, ground[0])))
        }
    };
    let holders = |game: &Game| Vec::from_iter(map.towns().map(|town| game.world().holder(town)));
    // A seat with no player reports by itself. Once orders are in, its courier rides, and may be taken.
    let is_at_risk = |it: &Letter| {
        it.is_report && it.number > base.world().mail.numbered && first.theatre().seat(it.from).side != side
    };
    let are_orders_in = world.desks.iter().any(|desk| desk.received.is_some());
    world.forces.iter().zip(&second.world().forces).any(is_seen)
        || (are_orders_in && [first, second].iter().any(|game| game.world().mail.letters.iter().any(is_at_risk)))
        || (!has(first, "sight.scouting") && holders(first) != holders(second))
}

fn has_fought(force: &Force, since: &Game) -> bool {
    force.last_fought >= Some(since.world().clock.turn)
}

fn has(game: &Game, mechanic: &str) -> bool {
    game.rules().mechanic_names().any(|name| name == mechanic)
}

fn others(game: &Game, watcher: SeatId) -> impl Iterator<Item = SeatId> + use<> {
    game.theatre().seat_ids().filter(move |&seat| seat != watcher)
}

fn by_a_seat(seat: SeatId, order: Order) -> Command {
    Command::Order { seat, orders: vec![order], reason: None }
}

pub fn by_the_umpire(order: Order) -> Command {
    Command::Umpire { order, reason: Some("On a whim".into()), dice: Vec::new() }
}

/// What these seats order by chance, of what is allowed.
pub fn orders(game: &Game, seats: &[SeatId], luck: usize, allows: fn(&Game, &Order) -> bool) -> Vec<Command> {
    let (mut game, mut commander, mut commands) = (game.clone(), Random::talkative([luck as u8; 32]), Vec::new());
    for &seat in seats {
        for _ in 0..8 {
            let order = commander.next_order(&game.view(seat), game.rules()).filter(|order| allows(&game, order));
            commands.extend(order.map(|order| by_a_seat(seat, order)).filter(|command| game.apply(command).is_ok()));
        }
    }
    commands
}

/// An order with each of these verbs from each other seat and from the umpire, where they have one. None is to the watcher.
fn papers(game: &Game, watcher: SeatId, verbs: &[&str]) -> Vec<Command> {
    let (mut commander, view, name) = (Random::new([0; 32]), game.public_view(), &game.theatre().seat(watcher).name);
    let mut take = |offers: Vec<Offer>| {
        let is_private = |order: &Order| !game.rules().read_back(&view, order).contains(&**name);
        let chosen = offers.iter().filter(|offer| verbs.contains(&offer.verb.key));
        Vec::from_iter(chosen.filter_map(|offer| (0..9).find_map(|_| commander.take(offer).filter(is_private))))
    };
    let mut commands = Vec::from_iter(take(game.umpire_offers()).into_iter().map(by_the_umpire));
    for seat in others(game, watcher) {
        commands.extend(take(game.rules().offers(&game.view(seat))).into_iter().map(|order| by_a_seat(seat, order)));
    }
    commands
}
