//! Finds the rules that each moment calls for, and whom they are run for.

use galloper_view::{Modifier, Name, Test};

use super::{House, Rule, Scope, SeenBy, When, orders};
use crate::mechanics::prelude::*;
use crate::world::Bearer;

/// What one running of a rule is about.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Subject {
    pub side: Option<SideId>,
    pub place: Option<PlaceId>,
    pub force: Option<ForceId>,
    pub commander: Option<usize>,
    pub unit: Option<usize>,
    pub battle: Option<(PlaceId, Role)>,
    pub roll: Option<Test>,
}

/// This turn's modifiers, for any battle that a force or one of its units may come to fight.
pub type Modifiers = Vec<(ForceId, Option<Name>, Modifier)>;

impl Subject {
    pub fn of_force(world: &World, force: ForceId) -> Self {
        Self {
            side: Some(world.force(force).side),
            place: world.force(force).at,
            force: Some(force),
            ..Self::default()
        }
    }

    fn of_place(world: &World, place: PlaceId) -> Self {
        Self { side: world.holder(place), place: Some(place), ..Self::default() }
    }

    pub fn bearer(&self, world: &World, scope: Scope) -> Option<Bearer> {
        Some(match scope {
            Scope::Campaign => Bearer::Campaign,
            Scope::Side => Bearer::Side(self.side?),
            Scope::Place => Bearer::Place(self.place?),
            Scope::Force => Bearer::Force(self.force?),
            Scope::Commander => Bearer::Commander(self.commander?),
            Scope::Unit => Bearer::Unit(self.side?, world.force(self.force?).units.get(self.unit?)?.name.clone()),
        })
    }

    /// A force's commanders or units, if the rule is for those.
    fn parts(self, world: &World, scope: Scope) -> Vec<Self> {
        match (scope, self.force) {
            (Scope::Commander, Some(force)) => {
                let is_with_it = |&index: &usize| {
                    world.officers[index].is_active() && world.force_of(&world.officers[index]) == Some(force)
                };
                (0..world.officers.len())
                    .filter(is_with_it)
                    .map(|index| Self { commander: Some(index), ..self.clone() })
                    .collect()
            }
            (Scope::Unit, Some(force)) => {
                let able = world.force(force).units.iter().enumerate().filter(|(_, unit)| !unit.strength.is_zero());
                able.map(|(index, _)| Self { unit: Some(index), ..self.clone() }).collect()
            }
            _ => vec![self],
        }
    }
}

fn when(moment: &Moment) -> Option<When> {
    Some(match moment {
        Moment::TurnStart => When::TurnStart,
        Moment::Answered(Stage::Orders) => When::Ordered,
        Moment::Prepare => When::BeforeMarches,
        Moment::Entered(_) => When::Entering,
        Moment::BeforeBattle(_) => When::BeforeBattle,
        Moment::Fought(_) => When::AfterBattle,
        Moment::Captured { .. } => When::Taken,
        Moment::StepEnd => When::AfterMarches,
        Moment::DayEnd => When::DayEnd,
        Moment::YearEnd => When::YearEnd,
        Moment::TurnEnd => When::TurnEnd,
        _ => return None,
    })
}

fn subjects(rule: &Rule, play: &Play, moment: &Moment) -> Vec<Subject> {
    let world = &*play.world;
    let subjects = match (moment, rule.scope) {
        (Moment::Answered(_), _) => orders::given(rule, play),
        (Moment::Entered(stride), _) if !world.force(stride.force).is_ashore() => Vec::new(),
        (Moment::Entered(stride), _) => {
            vec![Subject { place: Some(stride.to), ..Subject::of_force(world, stride.force) }]
        }
        (&(Moment::BeforeBattle(place) | Moment::Fought(place)), _) => {
            let in_battle = |(role, force)| Subject {
                place: Some(place),
                battle: Some((place, role)),
                ..Subject::of_force(world, force)
            };
            world.battle(place).into_iter().flat_map(|battle| battle.forces()).map(in_battle).collect()
        }
        (&Moment::Captured { place, .. }, _) => vec![Subject::of_place(world, place)],
        (_, Scope::Campaign) => vec![Subject::default()],
        (_, Scope::Side) => play
            .theatre
            .side_ids()
            .filter(|side| !world.out.contains(side))
            .map(|side| Subject { side: Some(side), ..Subject::default() })
            .collect(),
        (_, Scope::Place) => play.theatre.map.named().map(|place| Subject::of_place(world, place)).collect(),
        _ => world.forces_where(Force::is_ashore).into_iter().map(|force| Subject::of_force(world, force)).collect(),
    };
    subjects.into_iter().flat_map(|subject| subject.parts(world, rule.scope)).collect()
}

impl House {
    fn show_counters(&self, play: &mut Play) {
        for seat in play.theatre.seat_ids() {
            let readings = self
                .readings(play.world, play.theatre, |counter, on| counter.is_shown(play.world, play.setup, seat, on));
            play.world.knowledge_mut(seat).counters = readings;
        }
        let is_open = play.rules.provides(Provision::OpenSight);
        play.world.public.knowledge.counters = self.readings(play.world, play.theatre, |counter, (_, force)| {
            play.world.verdict.is_some()
                || (counter.seen_by == SeenBy::Everyone
                    && (is_open || (force.is_none() && counter.on != Scope::Commander)))
        });
    }
}

impl Mechanic for House {
    type State = Modifiers;
    const VERBS: &[&Verb] = orders::VERBS;
    const UMPIRE_VERBS: &[&Verb] = orders::AMENDMENTS;
    const CUES: &[Cue] = &[
        Cue::TurnStart,
        Cue::Answered,
        Cue::Prepare,
        Cue::Entered,
        Cue::BeforeBattle,
        Cue::Fought,
        Cue::Captured,
        Cue::StepEnd,
        Cue::DayEnd,
        Cue::YearEnd,
        Cue::TurnEnd,
        Cue::Looked,
    ];

    fn offer(&self, view: &View, offers: &mut Offers) {
        self.rules.iter().filter(|rule| rule.when == When::Ordered).for_each(|rule| orders::offer(rule, view, offers));
    }

    fn vet(&self, _: &View, order: &Order) -> Result<(), Refusal> {
        orders::vet(self, order)
    }

    fn offer_umpire(&self, _: &World, _: &Theatre, offers: &mut Vec<Offer>) {
        orders::offer_amendments(self, offers);
    }

    fn obey_umpire(&self, _: &mut Modifiers, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        orders::amend(self, play, order)
    }

    fn on(&self, modifiers: &mut Modifiers, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::TurnStart => modifiers.clear(),
            Moment::Looked => self.show_counters(play),
            Moment::BeforeBattle(place) => {
                if let Some(battle) = play.world.battle_mut(place) {
                    let earlier: Modifiers = modifiers
                        .iter()
                        .filter(|(force, ..)| battle.forces().any(|(_, own)| own == *force))
                        .cloned()
                        .collect();
                    battle.burdens.extend(earlier);
                }
            }
            _ => {}
        }
        let now = when(moment);
        for rule in self.rules.iter().filter(|rule| Some(rule.when) == now) {
            subjects(rule, play, moment).into_iter().for_each(|subject| self.run(rule, subject, modifiers, play));
        }
    }

    fn change_secrets(&self, _: &mut Modifiers, world: &mut World, setup: &Setup, seat: SeatId) {
        for counter in &self.counters {
            for hidden in counter.bearers(world, &setup.theatre) {
                if !counter.is_shown(world, setup, seat, &hidden) {
                    world.counters.set(&counter.name, &hidden.0, counter.value(world, &setup.theatre, &hidden.0) + 1);
                }
            }
        }
    }
}
