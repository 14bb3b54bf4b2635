//! Games that nobody watches: a commander's guess at how things stand, to be played forward.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use galloper_view::{Knowledge, SeatId, Sighting, Stage, Tick, View};

use super::{Command, Game, State, empty_world};
use crate::agenda::{Moment, Step};
use crate::world::{Force, ForceId, World};
use crate::{Seed, Setup};

/// The most prompts that a turn has before the one that is wanted.
const PROMPTS_PASSED: usize = 4;

impl Game {
    /// The same game under the same rules, but from now on no report is made of it.
    pub fn quiet(mut self) -> Self {
        self.state.world.is_quiet = true;
        self.state.world.held.clear();
        self
    }

    /// A quiet game that is made from a view alone, and waits at the same prompt. `forces` are first those of the view,
    /// so that its handles hold good, and then any that are guessed at. There is none for a prompt that only the course
    /// of a turn brings about.
    pub fn supposed(setup: &Arc<Setup>, view: &View, forces: &[Sighting], seed: Seed) -> Option<Self> {
        let (seat, prompt) = (view.seat?, view.knowledge.prompt.as_ref()?);
        let state = State { world: supposed_world(view, seat, forces, seed), agenda: VecDeque::new() };
        let mut game = Self { setup: setup.clone(), state }.quiet();
        let mut run = game.run(&[]);
        view.knowledge.league.challenges.iter().for_each(|&game| run.play.suppose_challenge(game));
        setup.rules.in_force().iter().for_each(|mechanic| mechanic.suppose(&mut run.play, view));
        // Armies deploy as a turn starts. For any later prompt, all that is done then has been.
        let start = (prompt.stage == Stage::Deployment).then_some(Moment::TurnStart);
        run.agenda.extend(start.into_iter().chain([Moment::Turn, Moment::TurnEnd]).map(Step::from));
        run.agenda.push_back(Step::EndTurn);
        run.finish(true);
        for _ in 0..PROMPTS_PASSED {
            let asked = game.view(seat).knowledge.prompt.as_ref().map(|it| (it.stage, it.phase));
            if asked == Some((prompt.stage, prompt.phase)) && game.world().clock.turn == view.clock.turn {
                return Some(game);
            }
            game.apply(&Command::Advance { dice: Vec::new(), quick_battles: true }).ok()?;
        }
        None
    }
}

fn supposed_world(view: &View, seat: SeatId, seen: &[Sighting], seed: Seed) -> World {
    let (theatre, known) = (view.theatre, view.knowledge);
    let mut world = World {
        clock: view.clock,
        tick: Tick::Start,
        links: known.links.clone(),
        out: known.out.clone(),
        coalitions: known.coalitions.clone(),
        forces: forces(seen).into(),
        officers: seen.iter().filter(|it| !it.gone).flat_map(|it| it.officers.iter().cloned()).collect(),
        ..empty_world(theatre, known.places.clone(), seed)
    };
    world.books.iter_mut().for_each(|books| books.money = known.books.money);
    world.books[theatre.seat(seat).side.index()] = known.books.clone();
    for (other, desk) in theatre.seat_ids().zip(&mut world.desks) {
        let side = theatre.seat(other).side;
        let all = ForceId::all(seen.len()).zip(seen);
        if other == seat {
            desk.picture.knowledge =
                Knowledge { forces: Default::default(), battles: Vec::new(), prompt: None, ..known.clone() };
            (desk.headquarters, desk.superior) = (known.command.headquarters.map(Into::into), known.command.superior);
            all.zip(&known.forces).for_each(|((id, _), sighting)| desk.picture.learn(id, sighting.clone()));
        } else {
            let own = all.filter(|(_, it)| it.side == side && !it.gone);
            desk.headquarters = own.clone().find(|(_, it)| it.seat == other).map(|(id, _)| id);
            desk.obeys = desk.obeys || known.command.obedient.contains(&other) && desk.superior == Some(seat);
            own.for_each(|(id, sighting)| desk.picture.learn(id, sighting.clone().into()));
        }
    }
    world
}

fn forces(seen: &[Sighting]) -> Vec<Force> {
    let standing = ForceId::all(seen.len()).zip(seen).filter(|(_, it)| !it.gone);
    let named: BTreeMap<_, _> = standing.map(|(id, it)| ((it.side, &it.name), id)).collect();
    let force = |it: &Sighting| {
        let mut force = Force::new(it.name.clone(), it.side, it.seat, it.at.filter(|_| !it.gone));
        (force.kind, force.posture, force.units, force.gone) = (it.kind, it.posture, it.units.clone(), it.gone);
        force.part_way = it.part_way.filter(|_| !it.gone);
        force.with = it.with.as_ref().and_then(|name| named.get(&(it.side, name))).copied();
        (force.plan, force.headway, force.lines) = (it.plan.clone(), it.headway, it.lines.clone());
        (force.marks, force.parts, force.tasks.pace) = (it.marks.clone(), it.parts.clone(), it.pace);
        force.marks.set(Sighting::HELD, 0);
        force
    };
    seen.iter().map(force).collect()
}
