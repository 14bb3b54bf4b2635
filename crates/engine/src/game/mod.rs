//! A campaign in progress, and the commands that change it.

mod command;
mod going_back;
mod looking;
mod orders;
mod real_time;
mod results;
mod run;
mod secrets;
mod state;
mod supposing;
mod umpire;
mod vetting;
mod waiting;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

pub use command::{Command, RealTime};
use galloper_view::{
    Books, Clock, Order, Parts, PlaceId, PlaceState, Refusal, Seat, SeatId, Sparse, Stage, Theatre, Tick, Turn, prose,
    refuse,
};
use run::Run;
use serde::{Deserialize, Serialize};
pub use state::State;

use crate::Play;
use crate::agenda::Step;
use crate::dice::Roller;
use crate::world::{Desk, Force, Ledger, Mail, Picture, World};
use crate::{Outcome, Rulebook, Scenario, Seed, Setup, StartingUnit};

#[derive(Clone, Debug)]
pub struct Game {
    setup: Arc<Setup>,
    state: State,
}

/// What the campaign has stopped for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Wait {
    Orders(Stage),
    Battles,
    /// The turn has been played, and its results are held back.
    Results,
    Over,
}

impl Game {
    /// The version of the rules. It goes up in any release in which a command may come out differently, so that an audit
    /// knows which steps it can play again.
    pub const RULES: u32 = 2;

    /// Sets a scenario up, and runs it as far as its first prompt.
    pub fn begin(scenario: &Scenario, seed: Seed) -> (Self, Outcome) {
        let setup = scenario.setup.clone();

        let state = State { world: opening_world(scenario, seed), agenda: VecDeque::new() };
        let mut game = Self { setup, state };
        let mut run = game.run(&[]);
        raise_armies(&mut run.play, scenario);
        run.start_turn();
        let outcome = run.finish(false);
        (game, outcome)
    }

    /// Takes up a stored campaign. No rule is run.
    pub fn resume(setup: Arc<Setup>, state: State) -> Self {
        Self { setup, state }
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    pub fn theatre(&self) -> &Theatre {
        &self.setup.theatre
    }

    pub fn rules(&self) -> &Rulebook {
        &self.setup.rules
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// The truth, which is for the umpire alone.
    pub fn world(&self) -> &World {
        &self.state.world
    }

    pub fn seed(&self) -> Seed {
        self.world().roller.seed
    }

    /// It is another whenever a die has been rolled.
    pub fn dice_mark(&self) -> (Turn, usize) {
        (self.world().clock.turn, self.world().roller.streams())
    }

    pub fn wait(&self) -> Wait {
        match self.state.agenda.front() {
            Some(Step::AwaitOrders(stage)) => Wait::Orders(*stage),
            Some(Step::AwaitBattles) => Wait::Battles,
            Some(_) => Wait::Results,
            None => Wait::Over,
        }
    }

    /// The battles whose results an [`Advance`](Command::Advance) cannot do without.
    pub fn awaited_battles(&self) -> Vec<PlaceId> {
        let world = self.world();
        let must_be_fought =
            |&place: &PlaceId| world.patience.turns == 0 || world.is_contested(place) || world.battle(place).is_none();
        match self.wait() {
            Wait::Battles => world.holding_up().filter(must_be_fought).collect(),
            Wait::Orders(_) if !world.patience.by_deadlines => world.out_of_time().collect(),
            _ => Vec::new(),
        }
    }

    /// Whether the seats know all that they are going to of what has been played.
    pub fn is_between_turns(&self) -> bool {
        matches!(self.wait(), Wait::Orders(_) | Wait::Over)
    }

    /// Carries out a command. One that is refused changes nothing, unless the rules would never have stopped: the game is
    /// then to be thrown away.
    pub fn apply(&mut self, command: &Command) -> Result<Outcome, Refusal> {
        // Other commands are vetted before anything changes. These can turn out to be wrong part of the way through.
        let may_fail_late = matches!(command, Command::Umpire { .. }) || !command.dice().is_empty();
        let before = may_fail_late.then(|| self.clone());
        let result = self.carry_out(command).and_then(|outcome| {
            if outcome.is_cut_short {
                refuse!("The rules go round in a circle here and would never stop, so nothing was changed.");
            }
            if command.dice().is_empty() { Ok(outcome) } else { check_dice(self.rules(), &outcome).map(|()| outcome) }
        });
        if let (Err(_), Some(before)) = (&result, before) {
            *self = before;
        }
        if result.is_ok()
            && matches!(command, Command::Advance { .. } | Command::Settle { .. })
            && self.is_between_turns()
        {
            self.redraw();
        }
        result
    }

    /// Changes the map as the rules have asked, now that nobody is on the march over it.
    fn redraw(&mut self) {
        if let Some(redrawn) = self.state.world.parts.take::<galloper_view::Redrawn>() {
            let theatre = Theatre { map: redrawn.over(&self.theatre().map), ..self.theatre().clone() };
            self.setup = Setup { theatre, rules: self.rules().clone() }.into();
        }
    }

    /// The same as a [`Command::Order`] with just this order.
    pub fn order(&mut self, seat: SeatId, order: &Order) -> Result<Outcome, Refusal> {
        self.give(seat, std::slice::from_ref(order), None, &[])
    }

    fn carry_out(&mut self, command: &Command) -> Result<Outcome, Refusal> {
        match command {
            Command::Order { seat, orders, reason } => self.give(*seat, orders, reason.as_deref(), &[]),
            Command::Rolled { seat, order, dice } => self.give(*seat, std::slice::from_ref(order), None, dice),
            Command::Withdraw { seat, index, reason } => self.withdraw(*seat, *index, reason.as_deref()),
            Command::Umpire { order, reason, dice } => self.obey_umpire(order, reason.as_deref(), dice),
            Command::Advance { dice, quick_battles } => self.advance(dice, *quick_battles),
            Command::Settle { battle, result, dice } => self.settle(*battle, result.as_ref(), dice),
            &Command::Arranged { battle, is_accepted, is_late, reported } => {
                self.note_arrangements(battle, is_accepted, is_late, reported)
            }
            Command::Clock(event) => self.keep_time(*event),
            Command::LetWait(patience) => {
                self.state.world.patience = *patience;
                self.run(&[]).play.waits().for_each(|waiting| waiting.is_overdue &= waiting.turns >= patience.turns);
                Ok(Outcome::default())
            }
        }
    }

    fn advance(&mut self, dice: &[u8], quick_battles: bool) -> Result<Outcome, Refusal> {
        match (self.wait(), self.awaited_battles().first()) {
            (Wait::Over, _) => refuse!("The campaign is over; go back to an earlier step to play on."),
            (_, Some(&place)) if !quick_battles => {
                let battle = self
                    .world()
                    .all_battles()
                    .find(|it| it.place == place && it.challenge.is_none_or(|it| it.is_awaited));
                let title = battle
                    .map(|battle| galloper_view::prose::capitalised(&battle.record(None).title(self.theatre())))
                    .unwrap_or_default();
                refuse!("{title} waits for its result; enter that, or settle it by the quick battle.")
            }
            _ => {}
        }
        self.state.world.is_withheld &= self.wait() != Wait::Results;
        let mut run = self.run(dice);

        let accepted = run.play.open_games().filter(|game| quick_battles && game.accepted.is_some());
        Vec::from_iter(accepted).into_iter().for_each(|game| run.play.then(Step::DiceFor(game.id)));
        run.close_orders(!run.play.patience.by_deadlines);
        Ok(run.finish(quick_battles))
    }

    fn run<'a>(&'a mut self, dice: &'a [u8]) -> Run<'a> {
        let State { world, agenda } = &mut self.state;
        Run { play: Play::new(&self.setup, world, dice), agenda }
    }
}

fn check_dice(rules: &Rulebook, outcome: &Outcome) -> Result<(), Refusal> {
    for report in outcome.events.iter().map(|event| &event.report) {
        for roll in report.rolls() {
            if let Some(face) = roll.faces.iter().find(|face| !(1..=roll.sides).contains(face)) {
                let clause = rules.clause(&report.rule).unwrap_or("the rules");
                refuse!(
                    "A d{} cannot show {face}, and that die was dealt to a roll under {clause}. Preview without your dice to see the rolls in order.",
                    roll.sides
                );
            }
        }
    }
    Ok(())
}

fn opening_world(scenario: &Scenario, seed: Seed) -> World {
    let theatre = &scenario.setup.theatre;
    let mut places = Sparse::<PlaceState>::default();
    for side in theatre.side_ids() {
        theatre.side(side).home.iter().for_each(|place| places[place.index()].holder = Some(side));
    }
    scenario.works.iter().for_each(|&(place, level)| places[place.index()].works = level);
    let mut coalitions = galloper_view::Coalitions::default();
    for pair in &scenario.alliances {
        if let [Some(a), Some(b)] =
            pair.each_ref().map(|name| theatre.side_ids().find(|&side| theatre.side(side).name == *name))
        {
            coalitions.join(a, b);
        }
    }
    World { officers: scenario.officers.clone(), coalitions, ..empty_world(theatre, places, seed) }
}

/// One with no troops in it, in which everybody knows who holds what.
fn empty_world(theatre: &Theatre, places: Sparse<PlaceState>, seed: Seed) -> World {
    let mut public = Picture::default();

    public.knowledge.places.clone_from(&places);

    let desk =
        |seat: &Seat| Desk { picture: public.clone(), superior: seat.superior, obeys: seat.obeys, ..Desk::default() };
    World {
        clock: Clock::default(),
        tick: Tick::Before,
        places,
        links: Sparse::default(),

        forces: Default::default(),
        officers: Vec::new(),
        books: vec![Books::default(); theatre.sides.len()],
        out: Vec::new(),
        desks: theatre.seats.iter().map(desk).collect(),
        public,
        asked: None,
        unheard: None,
        receipts: 0,
        grants: Vec::new(),
        coalitions: Default::default(),
        parts: Parts::default(),
        battles: Vec::new(),
        challenges: Vec::new(),
        joined: Vec::new(),
        patience: Default::default(),

        mail: Mail::default(),
        verdict: None,
        by_the_clock: false,
        is_withheld: false,
        ledger: Ledger::default(),
        held: Vec::new(),
        held_news: Vec::new(),
        roller: Roller::new(seed),
        is_quiet: false,
    }
}

fn raise_armies(play: &mut Play, scenario: &Scenario) {
    const ACCOUNT: &str = "start";
    let theatre = play.theatre;
    for (side, &money) in play.theatre.side_ids().zip(&scenario.money) {
        play.earn(side, money, ACCOUNT);
    }
    let given = scenario.forces.iter().flat_map(|force| {
        let side = theatre.seat(force.seat).side;
        force.units.iter().filter_map(move |unit| Some((side, unit.name.as_ref()?)))
    });
    // Each series of names is read on from where it was left, so that a large army is named in one pass.
    let (taken, mut series): (BTreeSet<_>, _) = (given.collect(), BTreeMap::new());
    for start in &scenario.forces {
        let side = play.side_of(start.seat);
        let mut force = Force::new(start.name.clone(), side, start.seat, start.at);
        (force.kind, force.rating) = (start.kind, start.rating);
        (force.marks, force.depot) = (start.marks.clone(), start.depot);
        let id = play.world.forces.add(force);
        play.world.desks[start.seat.index()].headquarters.get_or_insert(id);
        for StartingUnit { kind, name, strength, card } in &start.units {
            let numbers =
                series.entry((side, *kind)).or_insert_with(|| prose::numbered(&theatre.unit_type(*kind).name));
            let name = name.clone().or_else(|| numbers.find(|name| !taken.contains(&(side, name))));
            let index = play.add_unit(id, *kind, name, ACCOUNT);
            let unit = &mut play.world.force_mut(id).units[index];
            unit.card.clone_from(card);
            let change = strength.unwrap_or(unit.full) - unit.strength;
            unit.full = unit.full.max(unit.strength + change);
            unit.short = unit.full - (unit.strength + change);
            play.gain(id, index, change, ACCOUNT);
        }
    }
    // A general starts with the first brigade at his place.
    for general in play.world.forces_where(|force| force.kind == galloper_view::ForceKind::General) {
        let own = play.world.force(general);
        let escort = play.world.forces_where(|force| {
            (force.at, force.side, force.kind) == (own.at, own.side, galloper_view::ForceKind::Troops)
        });
        play.world.force_mut(general).with = escort.first().copied();
    }
}
