//! Finds the rules that each moment calls for, and whom they are run for.

use super::subject::Subject;
use super::tally::{Bearer, Counters, Readings};
use super::{Counter, House, Reading, Rule, Scope, SeenBy, When, orders};
use crate::prelude::*;

/// This turn's modifiers, for any battle that a force or one of its units may come to fight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Modifiers(pub Vec<(ForceId, Option<Name>, Modifier)>);

#[typetag::serde(name = "house.rules")]
impl Part for Modifiers {}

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
    let subjects = match (moment, rule.scope) {
        (Moment::Answered(_), _) => orders::given(rule, play),
        (Moment::Entered(stride), _) if !play.force(stride.force).is_ashore() => Vec::new(),
        (Moment::Entered(stride), _) => {
            vec![Subject { place: Some(stride.to), ..Subject::of_force(play, stride.force) }]
        }
        (&(Moment::BeforeBattle(place) | Moment::Fought(place)), _) => {
            let in_battle = |(role, force)| Subject {
                place: Some(place),
                battle: Some((place, role)),
                ..Subject::of_force(play, force)
            };
            play.battle(place).into_iter().flat_map(|battle| battle.forces()).map(in_battle).collect()
        }
        (&Moment::Captured { place, .. }, _) => vec![Subject::of_place(play, place)],
        (_, Scope::Campaign) => vec![Subject::default()],
        (_, Scope::Side) => play
            .theatre
            .side_ids()
            .filter(|side| !play.out.contains(side))
            .map(|side| Subject { side: Some(side), ..Subject::default() })
            .collect(),
        (_, Scope::Place) => play.map.named().map(|place| Subject::of_place(play, place)).collect(),
        _ => play.forces_where(Force::is_ashore).into_iter().map(|force| Subject::of_force(play, force)).collect(),
    };
    subjects.into_iter().flat_map(|subject| subject.parts(play, rule.scope)).collect()
}

impl House {
    fn show_counters(&self, play: &mut Play) {
        for seat in play.theatre.seat_ids() {
            let readings =
                self.readings(play, play.theatre, |counter, on| counter.is_shown(play, play.setup, seat, on));
            play.knowledge_mut(seat).parts.set(Some(readings));
        }
        let is_open = play.rules.provides(provision::OPEN_SIGHT);
        let is_public = |counter: &Counter, (_, force): &(Bearer, Option<ForceId>)| {
            let is_in_sight = is_open || (force.is_none() && counter.on != Scope::Commander);
            play.verdict.is_some() || (counter.seen_by == SeenBy::Everyone && is_in_sight)
        };
        let readings = self.readings(play, play.theatre, is_public);
        play.affairs().public.knowledge.parts.set(Some(readings));
    }
}

pub static LISTING: Listing = Listing::of::<House>("house.rules")
    .verbs(orders::VERBS)
    .umpire_verbs(orders::AMENDMENTS)
    .cues(&[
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
    ])
    .topic(Topic::Counters)
    .origin(Origin::Scenario);

impl Mechanic for House {
    fn offer(&self, view: &View, offers: &mut Offers) {
        self.rules
            .iter()
            .filter(|rule| rule.when == When::Ordered)
            .for_each(|rule| orders::offer(self, rule, view, offers));
    }

    fn withheld(&self, view: &View, force: Handle) -> Vec<(String, String)> {
        orders::withheld(self, view, view.force(force))
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        orders::vet(self, view, order)
    }

    fn show(&self, view: &View, shown: &mut Shown) {
        let reading = |it: &Reading| match (&it.on, it.value) {
            (Some(on), Some(value)) => format!("{value} for {on}"),
            (Some(on), None) => on.to_string(),
            (None, value) => value.map_or("yes".into(), |value| value.to_string()),
        };
        for alike in view.knowledge.parts.read::<Readings>().0.chunk_by(|a, b| a.name == b.name) {
            let each: Vec<String> = alike.iter().map(reading).collect();
            shown
                .notes
                .push((Topic::Counters, format!("{}: {}.", prose::capitalised(&alike[0].name), prose::and(each))));
        }
    }

    fn disclose(&self, world: &World, theatre: &Theatre, truth: &mut Knowledge) {
        truth.parts.set(Some(self.readings(world, theatre, |_, _| true)));
    }

    fn clauses(&self, theatre: &Theatre) -> Vec<Clause> {
        self.as_clauses(theatre)
    }

    fn has_clause(&self, id: &str) -> bool {
        self.rules.iter().any(|rule| rule.id == id)
    }

    fn regrouped(&self, play: &mut Play, change: &Regrouping) {
        self.hand_on_counters(play, change);
    }

    fn offer_umpire(&self, _: &World, _: &Theatre, offers: &mut Offers) {
        orders::offer_amendments(self, offers);
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        orders::amend(self, play, order)
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|modifiers: &mut Modifiers, play| {
            match *moment {
                Moment::TurnStart => modifiers.0.clear(),
                Moment::Looked => self.show_counters(play),
                Moment::BeforeBattle(place) => {
                    if let Some(battle) = play.battle_mut(place) {
                        let earlier: Vec<_> = modifiers
                            .0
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
        });
    }

    fn change_secrets(&self, world: &mut World, setup: &Setup, seat: SeatId) {
        for counter in &self.counters {
            for hidden in counter.bearers(world, &setup.theatre) {
                if !counter.is_shown(world, setup, seat, &hidden) {
                    let value = counter.value(world, &setup.theatre, &hidden.0);
                    world.parts.edit::<Counters>().set(&counter.name, &hidden.0, value + 1);
                }
            }
        }
    }
}
