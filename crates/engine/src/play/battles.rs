//! The verbs that open and close a battle.

use std::sync::Arc;

use crate::world::Force;
use galloper_view::{BattleId, SideId, Tick, Turn};

use galloper_view::{Arg, Line, PlaceId, Position, Role, Strength, say, term};

use crate::Event;
use crate::Play;
use crate::agenda::{Moment, Step};
use crate::world::{Battle, BattleKind, BattleResult, Decision, ForceId, Party};

impl Play<'_> {
    /// Opens a battle, unless the place or any of the forces is taken up with another. The caller schedules
    /// [`Step::AwaitBattles`] once it has opened all that it has.
    pub fn join_battle(&mut self, place: PlaceId, kind: BattleKind, occasion: Line, parties: [Party; 2]) {
        let is_taken_up = |&force: &ForceId| self.is_held(force) || self.force(force).marks.has(Force::ENGAGED);
        if self.battle(place).is_some() || parties.iter().flat_map(|party| &party.forces).any(is_taken_up) {
            return;
        }
        let battle = self.new_battle(place, kind, occasion.clone(), parties);
        let forces: Vec<ForceId> = battle.forces().map(|(_, force)| force).collect();
        self.hold(Event::new("battle.joined", occasion, self.witnesses(&forces)).of_game(battle.record(None)));
        self.world.battles.push(battle.into());
        self.then(Moment::Facing(place));
        self.then(Step::Brief(place));
    }

    pub(super) fn new_battle(
        &mut self,
        place: PlaceId,
        kind: BattleKind,
        occasion: Line,
        parties: [Party; 2],
    ) -> Battle {
        let (turn, sides) = (self.clock.turn, parties.each_ref().map(|party| party.side));
        let id = (0..)
            .map(|bout| BattleId::of(turn, place, sides, bout))
            .find(|id| !self.joined.contains(id))
            .unwrap_or_default();
        self.world.joined.push(id);
        let over_a_siege = self.world.force(parties[Role::Defender.index()].forces[0]).posture.is_besieging();
        let (conduct, burdens) = Default::default();
        Battle {
            id,
            turn,
            place,
            kind,
            occasion,
            parties,
            over_a_siege,
            conduct,
            burdens,
            scenario: None,
            plan: None,
            notes: Vec::new(),
            waiting: None,
            challenge: None,
            result: None,
        }
    }

    /// Whether two sides have fought at a place this turn.
    pub fn have_fought(&self, place: PlaceId, sides: [SideId; 2]) -> bool {
        self.joined.contains(&BattleId::of(self.clock.turn, place, sides, 0))
    }

    /// Brings a force by this `way` to the `field` of a battle. If it must give way, it is to where it stood.
    pub fn reinforce(&mut self, place: PlaceId, role: Role, force: ForceId, way: &[PlaceId], field: Position) {
        let Some(battle) = self.world.battle_mut(place) else { return };
        battle.parties[role.index()].forces.push(force);
        let (is_set_aside, army) = (battle.waiting.is_some(), self.world.force_mut(force));
        if let Some(at) = army.position().filter(|&at| at != field && army.is_ashore()) {
            army.drop_plan();
            let stood = at.ends().map(|(end, _)| end).find(|end| way.first() != Some(end));
            (army.tasks.origin, army.tasks.busy) = (stood.map(|at| (at, army.posture)), true);
            self.travel(force, way);
            if let Some(part_way) = self.world.force(force).at.and_then(|at| field.seen_from(at)) {
                self.put_part_way(force, part_way);
            }
        }
        if is_set_aside {
            self.hold_forces(place);
        }
    }

    /// Ends a battle before it is fought, with the ground left to `role`.
    pub fn concede(&mut self, place: PlaceId, role: Role) {
        let Some(battle) = self.world.battle(place) else { return };
        let forces: Vec<ForceId> = battle.forces().map(|(_, force)| force).collect();
        let game = battle.record(Some(&BattleResult::new(Decision::CalledOff, Vec::new())));
        let line = say!(Routine: not_fought = "No battle is fought at {}", place);
        self.hold(Event::new("battle.joined", line, self.witnesses(&forces)).of_game(game));
        self.close_battle(place, BattleResult::new(Decision::Won(role), Vec::new()));
    }

    /// A battle that has just been decided, with its result.
    pub fn decided(&self, place: PlaceId) -> Option<(Arc<Battle>, Arc<BattleResult>)> {
        let battle = self.world.battle(place)?;
        Some((battle.clone(), battle.result.clone()?))
    }

    /// What a report says of the margin, the score and the units' deeds.
    fn honours(&self, battle: &Battle, result: &BattleResult) -> Vec<Line> {
        let side = |role| battle.party(role).side;
        let margin = result.margin.map(|margin| say!(victory_margin = "It is a {} victory", margin.term()));
        let score = result.score.map(|score| {
            let [own, enemy] = score.map(i64::from);
            say!(the_score = "The score is {} {}, {} {}", side(Role::Attacker), own, side(Role::Defender), enemy)
        });
        let deeds = result.deeds.iter().filter_map(|deeds| {
            let (unit, force) = (&deeds.unit, self.name(deeds.force));
            match (deeds.took_part, deeds.kills) {
                (false, _) => Some(say!(took_no_part = "{} of {} takes no part", unit, force)),
                (true, 0) => None,
                (true, 1) => Some(say!(has_a_kill = "{} of {} has a kill", unit, force)),
                (true, kills) => Some(say!(has_kills = "{} of {} has {} kills", unit, force, i64::from(kills))),
            }
        });
        margin.into_iter().chain(score).chain(deeds).collect()
    }

    /// Takes a battle's losses, and sets going all that follows from its result.
    pub fn decide(&mut self, place: PlaceId, result: BattleResult, mut details: Vec<Line>) {
        let Some(battle) = self.world.battle(place).cloned() else { return };
        let mut tolls = [Strength::ZERO; 2];
        details.extend(self.honours(&battle, &result));
        if battle.challenge.is_some() {
            return self.decide_game(&battle, result, details);
        }

        for (role, force) in battle.forces() {
            for loss in result.losses.iter().filter(|loss| loss.force == force) {
                let Some(unit) = self.world.force(force).unit_named(&loss.unit) else { continue };
                let lost = self.lose(force, unit, loss.lost + loss.captured, "battle");
                let kind = self.world.force(force).units[unit].kind;
                if self.theatre.unit_type(kind).apart.is_none() {
                    tolls[role.index()] += lost;
                }
                let [fallen, taken] = [loss.lost, loss.captured].map(|strength| Arg::Troops(kind, strength));
                details.push(if loss.captured.is_zero() {
                    say!(of_loses = "{} of {} loses {}", &loss.unit, self.name(force), fallen)
                } else {
                    say!(loses_taken = "{} of {} loses {}, and {} taken", &loss.unit, self.name(force), fallen, taken)
                });
            }
        }

        let forces: Vec<ForceId> = battle.forces().map(|(_, force)| force).collect();
        let lead = |role| self.name(battle.party(role).forces[0]);
        let toll = |role: Role| tolls[role.index()];
        let (rule, line) = match result.decision {
            Decision::Won(winner) if tolls.iter().all(|toll| toll.is_zero()) => (
                "battle.won",
                say!(Decisive: beats_unscathed = "{} beats {} at {}", lead(winner), lead(winner.other()), place),
            ),
            Decision::Won(winner) => {
                let (names, loser) = ([lead(winner), lead(winner.other())], winner.other());
                let text = term!(Decisive: beats_losing = "{} beats {} at {}, losing {} to the enemy's {}");
                ("battle.won", say!(text, &names[0], &names[1], place, toll(winner), toll(loser)))
            }
            Decision::Drawn | Decision::GoesOn => {
                let [attacker, defender] = Role::BOTH;
                let text = if result.decision == Decision::Drawn {
                    term!(Decisive: battle_drawn = "The battle of {} is drawn: {} loses {} and {} loses {}")
                } else if self.theatre.keeps_hours() {
                    term!(Decisive: battle_goes_next_turn = "The battle of {} goes on next turn: {} loses {} and {} loses {}")
                } else {
                    term!(Decisive: battle_goes = "The battle of {} goes on tomorrow: {} loses {} and {} loses {}")
                };
                ("battle.drawn", say!(text, place, lead(attacker), toll(attacker), lead(defender), toll(defender)))
            }
            Decision::CalledOff => ("battle.won", say!(there_no = "There is no battle at {} after all", place)),
        };
        let witnesses = self.witnesses(&forces);
        self.rouse(Event::new(rule, line, witnesses).with_details(details).of_game(battle.record(Some(&result))));
        for (name, what) in &result.officers {
            if let Some(line) = self.change_officer(name, what) {
                self.hold(Event::new(rule, line, witnesses));
            }
        }
        if result.decision != Decision::CalledOff {
            // A late result belongs to the last turn that was run, and not to one whose moves are still to come.
            let turn =
                Turn(self.clock.turn.0.saturating_sub((battle.waiting.is_some() && self.tick == Tick::Start).into()));
            forces.iter().for_each(|&force| self.world.force_mut(force).last_fought = Some(turn));
            self.then(Moment::Fought(place));
        }

        self.close_battle(place, result);
    }

    pub(super) fn close_battle(&mut self, place: PlaceId, result: BattleResult) {
        let Some(battle) = self.world.battle_mut(place) else { return };
        battle.result = Some(result.into());
        let held = battle.waiting.as_ref().map(|waiting| waiting.held.clone());
        self.then(Step::CallTheRoll(place));
        self.then(Moment::Decided(place));
        self.then(Step::CloseBattle(place));
        self.then(Moment::Briefing);
        if let Some(held) = held {
            self.then(Moment::CaughtUp);
            self.then(Step::Release(held));
        }
    }
}
