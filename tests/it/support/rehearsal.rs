//! Random play, one command at a time, for any rulebook. The common harness and the fog test both watch it.

use galloper_club::tabletop::unit_result::loss;
use galloper_club::{bundled, computer};
use galloper_engine::world::{BattleResult, Decision, Loss, Patience};
use galloper_engine::{Command, Game, RealTime, Scenario, Seed, Wait};
use galloper_staff::{Commander, Random};
use galloper_view::{Offer, Order, Role, SeatId, Strength, Topic};

/// How many games of each scenario to play: a few, unless `GALLOPER_GAMES` asks for a long run.
pub fn games(usual: u64) -> u64 {
    std::env::var("GALLOPER_GAMES").map_or(usual, |games| games.parse().expect("GALLOPER_GAMES is a number"))
}

/// A bundled scenario with all its variants, if it has any.
pub fn varied(id: &str, plain: &Scenario) -> Option<Scenario> {
    let variants: Vec<&str> = plain.variants.iter().map(|(id, _)| id.as_str()).collect();
    (!variants.is_empty()).then(|| bundled::load_with(id, super::scenario_text(id).as_bytes(), &variants).unwrap())
}

/// Every bundled scenario, and again with any variants that bring in another mechanic.
pub fn every_mix() -> impl Iterator<Item = (&'static str, Scenario)> {
    bundled::scenarios().flat_map(|(id, plain)| {
        let varied = varied(id, &plain).filter(|it| it.setup.rules.mix().count() > plain.setup.rules.mix().count());
        [plain].into_iter().chain(varied).map(move |scenario| (id, scenario))
    })
}

/// Every bundled scenario, or only `GALLOPER_SCENARIO`: whole, for two sides, and with all its variants.
pub fn scenarios() -> Vec<(&'static str, Scenario)> {
    let for_two = |(id, whole): (_, Scenario)| {
        let sides: Vec<_> = whole.setup.theatre.side_ids().collect();
        let smaller = (sides.len() > 2).then(|| (id, whole.with_sides(&sides[..2]).unwrap()));
        let varied = varied(id, &whole).map(|varied| (id, varied));
        [(id, whole)].into_iter().chain(smaller).chain(varied)
    };
    let only = std::env::var("GALLOPER_SCENARIO").ok();
    bundled::scenarios().filter(|(id, _)| only.as_deref().is_none_or(|only| only == *id)).flat_map(for_two).collect()
}

const ADVANCE: Command = Command::Advance { dice: Vec::new(), quick_battles: false };

pub struct Rehearsal {
    seed: Seed,
    commander: Random,
    /// Whether the umpire gives orders of his own at random too.
    pub meddles: bool,
    /// The seats that have yet to finish answering this prompt.
    pending: Option<Vec<SeatId>>,
    steps: u32,
}

impl Rehearsal {
    pub fn begin(scenario: &Scenario, number: u64) -> (Self, Game) {
        let seed = Seed::predictable(number);
        let rehearsal =
            Self { seed, commander: Random::talkative(seed.0), meddles: number % 3 == 2, pending: None, steps: 0 };
        let mut game = Game::begin(scenario, seed).0;
        game.apply(&Command::LetWait(Patience { turns: Self::war_goes_on(number), by_deadlines: false })).unwrap();
        (rehearsal, game)
    }

    /// Every other game is played by the book.
    pub fn war_goes_on(number: u64) -> u8 {
        if number % 2 == 1 { 2 } else { 0 }
    }

    pub fn next(&mut self, game: &Game) -> Option<Command> {
        self.steps += 1;
        assert!(self.steps < 100_000, "the game does not end");
        let chance = self.seed.derive(&self.steps.to_string()).0;
        if self.meddles && chance[0] < 12 && game.wait() != Wait::Over {
            let offers = whims(game);
            let any = || self.commander.take(&offers[usize::from(chance[1]) * offers.len() / 256]);
            if let Some(order) = confrontation(game, chance).or_else(any) {
                return Some(Command::Umpire { order, reason: Some("On a whim".into()), dice: Vec::new() });
            }
        }
        // Any battle that has been set aside may get its result at any moment.
        let is_fought_now = chance[10] < 12 || (self.pending.is_none() && chance[10] < 90);
        match game.wait() {
            Wait::Over => None,
            Wait::Orders(_) | Wait::Results if is_fought_now && game.world().all_battles().next().is_some() => {
                Some(settle(game, chance))
            }
            Wait::Results => Some(self.order(game).unwrap_or(ADVANCE)),
            Wait::Battles => {
                let order = self.order(game).filter(|_| chance[5] < 220);
                self.pending = None;
                Some(order.unwrap_or_else(|| settle(game, chance)))
            }
            Wait::Orders(_) => {
                self.pending.take_if(|_| game.rules().has_no_secrets());
                let is_by_the_clock = self.meddles && chance[9] < 40 && !game.rules().has_no_secrets();
                let close = match game.awaited_battles().is_empty() {
                    _ if is_by_the_clock => Command::Clock(RealTime::Deadline),
                    true => ADVANCE,
                    false if chance[11] < 128 => Command::Clock(RealTime::TurnDue),
                    false => settle(game, chance),
                };
                Some(self.order(game).unwrap_or(close))
            }
        }
    }

    fn order(&mut self, game: &Game) -> Option<Command> {
        let pending = self.pending.get_or_insert_with(|| {
            if game.rules().has_rounds() {
                Vec::from_iter(computer::unanswered(game)).repeat(2)
            } else {
                computer::owing(game)
            }
        });
        while let Some(&seat) = pending.last() {
            let view = game.view(seat);
            match self.commander.next_order(&view, game.rules()) {
                Some(order) => return Some(Command::Order { seat, orders: vec![order], reason: None }),
                None => pending.pop(),
            };
        }
        self.pending = None;
        None
    }
}

/// What the umpire can order, short of ending the campaign or bringing in rules that a test has not asked for.
pub fn whims(game: &Game) -> Vec<Offer> {
    let mut offers = game.umpire_offers();
    offers.retain(|offer| ![Topic::Ending, Topic::HouseRules].contains(&game.rules().topic(offer.verb)));
    offers
}

/// Now and then, the order that puts a force next to an enemy. On a large grid, armies left to chance seldom meet.
fn confrontation(game: &Game, chance: [u8; 32]) -> Option<Order> {
    let (map, troops) =
        (&game.theatre().map, game.world().forces.iter().filter(|force| force.is_ashore()).collect::<Vec<_>>());
    let [own, enemy] = [chance[6], chance[7]].map(|pick| troops.get(usize::from(pick) % troops.len().max(1)));
    let (own, enemy) = own.zip(enemy).filter(|(own, enemy)| own.side != enemy.side && map.grid.is_some())?;
    let beside = map.neighbours(enemy.at?).cycle().nth(chance[8].into())?;
    game.read_umpire_order(&format!("put {} at {}", own.name, map.place(beside).name)).ok()
}

/// Any waiting battle, by the quick battle or with any result from the table, a massacre included.
fn settle(game: &Game, chance: [u8; 32]) -> Command {
    let battles: Vec<_> = game.world().all_battles().collect();
    let battle = battles[usize::from(chance[2]) % battles.len()].id;
    let mut decisions = vec![Decision::Won(Role::Attacker), Decision::Won(Role::Defender), Decision::Drawn];
    decisions.extend(game.rules().has_second_days().then_some(Decision::GoesOn));
    let result = decisions.get(usize::from(chance[3] % 6)).map(|&decision| {
        let units = game.brief(battle).unwrap().parties.into_iter().flat_map(|party| party.units);
        let losses = units.zip(chance.iter().cycle()).map(|(entry, &share)| {
            let share = if chance[4] < 30 { 255 } else { i64::from(share) };
            let lost = Strength::whole(entry.unit.strength.rounded_down() * share / 255);
            let loss = loss(game, battle, &entry, lost.rounded_down() as u32);
            let captured =
                if game.rules().keeps_prisoners() { Strength::whole(lost.rounded_down() / 4) } else { Strength::ZERO };
            Loss { lost: loss.lost - captured, captured, ..loss }
        });
        BattleResult::new(decision, losses.collect())
    });
    Command::Settle { battle, result, dice: Vec::new() }
}
