//! Finds the rules that each moment calls for, and whom they are run for.

use super::effects::Running;
use super::language::{House, Rule, Scope, When};
use super::orders::{BY_COURIER, ORDERS, words_of};
use super::pending::{Later, Pending};
use super::reckoning::{Fight, Fuel, Reckoner, Subject, Thing};
use crate::prelude::*;

fn when(moment: &Moment) -> Option<When> {
    Some(match moment {
        Moment::TurnStart => When::TurnStart,
        Moment::Prepare => When::BeforeMarches,
        Moment::Approach(_) => When::Approaching,
        Moment::Entered(_) => When::Entering,
        Moment::BeforeBattle(_) => When::BeforeBattle,
        Moment::Fought(_) => When::AfterBattle,
        Moment::Captured { .. } => When::Taken,
        Moment::Joined(_) => When::Joining,
        Moment::Left(_) => When::Leaving,
        Moment::StepEnd => When::AfterMarches,
        Moment::DayEnd => When::DayEnd,
        Moment::YearEnd => When::YearEnd,
        Moment::TurnEnd => When::TurnEnd,
        _ => return None,
    })
}

fn in_battle(play: &Play, battle: &Battle, scope: Scope) -> Vec<Subject> {
    let things: Vec<Thing> = match scope {
        Scope::Side => Role::BOTH.map(|role| Thing::of_side(battle.party(role).side)).into(),
        _ => battle.forces().map(|(_, force)| Thing::in_world(play, force)).collect(),
    };
    let fight = Box::new(Fight::of(play, battle));
    let subject = |thing| Subject { battle: Some(fight.clone()), ..Thing { place: battle.stake(), ..thing }.into() };
    things.into_iter().map(subject).collect()
}

fn subjects(rule: &Rule, play: &Play, moment: &Moment, fuel: &Fuel) -> Vec<Subject> {
    let whole: Vec<Subject> = match (moment, rule.scope, &rule.among) {
        (Moment::Approach(stride) | Moment::Entered(stride), ..) => {
            let own = Thing { place: Some(stride.to), ..Thing::in_world(play, stride.force) };
            let is_halted = rule.when == When::Approaching && play.force(stride.force).tasks.march.is_empty();
            let is_marching = play.force(stride.force).is_ashore() && !is_halted;
            Vec::from_iter(is_marching.then(|| Subject { from: Some(stride.from), ..own.into() }))
        }
        (&(Moment::BeforeBattle(battle) | Moment::Fought(battle)), scope, _) => {
            play.battle(battle).map(|battle| in_battle(play, battle, scope)).unwrap_or_default()
        }
        (&Moment::Captured { place, .. }, ..) => vec![Thing::of_place(place, play.holder(place)).into()],
        (&(Moment::Joined(side) | Moment::Left(side)), ..) => vec![Thing::of_side(side).into()],
        (.., Some(among)) => {
            let things = Reckoner::new(play, &Thing::CAMPAIGN.into(), fuel).all(&among.expression);
            return things.into_iter().flatten().map(Subject::from).collect();
        }
        (_, Scope::Campaign, _) => vec![Thing::CAMPAIGN.into()],
        (_, Scope::Side, _) => play
            .theatre
            .side_ids()
            .filter(|side| !play.out.contains(side))
            .map(|it| Thing::of_side(it).into())
            .collect(),
        (_, Scope::Place, _) => {
            play.map.named().map(|place| Thing::of_place(place, play.holder(place)).into()).collect()
        }
        _ => {
            play.forces_where(Force::is_fielded).into_iter().map(|force| Thing::in_world(play, force).into()).collect()
        }
    };
    let parts = |subject: &Subject| {
        let parts = Reckoner::new(play, subject, fuel).parts(&subject.own, rule.scope);
        parts.into_iter().map(|own| Subject { own, ..subject.clone() }).collect::<Vec<_>>()
    };
    whole.iter().flat_map(parts).collect()
}

impl House {
    pub(super) fn run_rules(&self, play: &mut Play, moment: &Moment) {
        for rule in when(moment).into_iter().flat_map(|when| self.at(when)) {
            let fuel = Fuel::full();
            let mut subjects = subjects(rule, play, moment, &fuel);
            if let Some(order) = &rule.in_order {
                subjects.sort_by_cached_key(|subject| Reckoner::new(&*play, subject, &fuel).number(&order.expression));
            }
            for subject in subjects.into_iter().take_while(|_| fuel.burn(1).is_some()) {
                Running::new(self, rule, subject, play, &fuel).set_off();
            }
            rule.report_if_stopped(play, &fuel);
        }
    }

    fn obey(&self, play: &mut Play, rule: &Rule, own: Thing, particulars: Vec<String>) {
        if own.force.is_none_or(|force| play.force(force).is_fielded()) {
            let fuel = Fuel::full();
            Running::new(self, rule, own.into(), play, &fuel).obey(particulars);
            rule.report_if_stopped(play, &fuel);
        }
    }

    /// They go rule by rule, and within that seat by seat.
    pub(super) fn obey_orders(&self, play: &mut Play) {
        // Where forces have no plans, word gets to them at once.
        let sent = (!play.rules.provides(provision::PLANS)).then_some(&BY_COURIER);
        let given = ORDERS.into_iter().chain(sent).flat_map(|verb| play.orders(verb));
        let given: Vec<_> =
            given.map(|(seat, it)| (seat, play.subject(seat, &it), words_of(&play.view(seat), &it))).collect();
        for rule in self.at(When::Ordered) {
            for (seat, force, (_, particulars)) in given.iter().filter(|(.., (title, _))| *title == *rule.name) {
                let side = Thing { scope: rule.scope, ..Thing::of_side(play.side_of(*seat)) };
                self.obey(play, rule, force.map_or(side, |force| Thing::in_world(play, force)), particulars.clone());
            }
        }
    }

    pub(super) fn obey_plans(&self, play: &mut Play) {
        play.at_no_cost(&BY_COURIER, |play, force, order| {
            let (title, particulars) = words_of(&play.view(play.force(force).seat), order);
            if let Some(rule) = self.at(When::Ordered).find(|rule| *rule.name == *title && rule.scope == Scope::Force) {
                self.obey(play, rule, Thing::in_world(play, force), particulars);
            }
        });
    }

    /// Brings about the effects that were put off until this turn, or until a battle was closed.
    pub(super) fn take_up_what_is_due(&self, play: &mut Play) {
        let due: Vec<Later> = play.with_part(|pending: &mut Pending, play| {
            pending.later.extract_if(.., |later| later.due <= play.clock.turn).collect()
        });
        for later in due {
            let (Some(rule), fuel, mut subject) = (self.rule(&later.rule), Fuel::full(), later.subject.clone()) else {
                continue;
            };
            subject.bring_up_to_date(play);
            Running::new(self, rule, subject, play, &fuel).take_up(later);
            rule.report_if_stopped(play, &fuel);
        }
    }
}
