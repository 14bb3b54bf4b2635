use super::language::House;
use super::pending::{Modifiers, Pending};
use super::tally::Counters;
use super::{amending, effects, orders};
use crate::prelude::*;

pub static LISTING: Listing = Listing::of::<House>("house.rules")
    .verbs(orders::VERBS)
    .umpire_verbs(amending::AMENDMENTS)
    .cues(&[
        Cue::TurnStart,
        Cue::Asked,
        Cue::Answered,
        Cue::Prepare,
        Cue::Approach,
        Cue::Entered,
        Cue::BeforeBattle,
        Cue::Briefing,
        Cue::Fought,
        Cue::Captured,
        Cue::Joined,
        Cue::Left,
        Cue::StepEnd,
        Cue::DayEnd,
        Cue::YearEnd,
        Cue::TurnEnd,
        Cue::Looked,
    ])
    .topic(Topic::Counters)
    .origin(Origin::Scenario);

/// Puts this turn's modifiers on those who have come to a battle.
fn burden(battle: &mut Battle, modifiers: &Modifiers) {
    let is_in_it = |(force, ..): &&(ForceId, _, _)| battle.forces().any(|(_, own)| own == *force);
    let own: Vec<_> = modifiers.0.iter().filter(is_in_it).cloned().collect();
    battle.burdens.extend(own);
}

impl House {
    pub(super) fn in_place_of_those_in(self, setup: &Setup) -> Setup {
        let mut setup = setup.clone();
        setup.rules.add(galloper_engine::InForce::new(&LISTING, self));
        setup
    }
}

impl Mechanic for House {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        let verbs = orders::ORDERS.into_iter().chain([&orders::ANSWER]);
        verbs.for_each(|verb| doctrine.add(Purpose::Extra, verb));
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        orders::offer(self, view, offers);
    }

    fn withheld(&self, view: &View, force: Handle) -> Vec<(String, String)> {
        orders::withheld(self, view, force)
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        orders::vet(self, view, order)
    }

    fn particulars(&self, view: &View, title: &str) -> Option<Vec<Slot>> {
        orders::particulars(self, view, title)
    }

    fn plot(&self, view: &View, order: &mut Order) {
        orders::plot(self, view, order);
    }

    fn foresee<'a>(&self, _: &Rulebook, view: &View<'a>, force: Handle, prospect: &mut Prospect<'a>) {
        orders::foresee(self, view, force, &mut prospect.pace);
    }

    fn foretell(&self, view: &View, force: &Sighting, order: &Order, progress: &mut Progress) -> bool {
        orders::foretell(self, view, force, order, progress);
        true
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        if order.is(&orders::DECIDE) {
            let (view, mut order) = (play.view(seat), order.clone());
            orders::plot(self, &view, &mut order);
            let (_, words) = orders::words_of(&view, &order);
            self.note_decision(play, words);
        }
    }

    fn show(&self, view: &View, shown: &mut Shown) {
        self.list_counters(view, shown);
    }

    fn facts(&self, view: &View, about: About, facts: &mut Vec<String>) {
        facts.extend(self.counters_on(view, about));
    }

    fn suppose(&self, play: &mut Play, view: &View) {
        self.suppose_counters(play, view);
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
        self.show_regrouped(play, change);
    }

    fn offer_umpire(&self, _: &World, _: &Theatre, offers: &mut Offers) {
        amending::offer_amendments(self, offers);
    }

    fn revise(&self, setup: &Setup, order: &Order) -> Result<Option<Setup>, Refusal> {
        Ok(amending::revise(self, order)?.map(|house| house.in_place_of_those_in(setup)))
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        amending::amend(self, play, order)
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::TurnStart => {
                play.with_part(|modifiers: &mut Modifiers, _| modifiers.0.clear());
                play.with_part(|pending: &mut Pending, _| pending.given.clear());
                self.take_up_what_is_due(play);
            }
            Moment::Briefing => self.take_up_what_is_due(play),
            Moment::Asked(Stage::Orders) => self.note_who_is_asked(play),
            Moment::Answered(Stage::Orders) => {
                self.settle_with_the_orders(play);
                self.obey_orders(play);
            }
            Moment::Answered(Stage::Table) if self.is_waiting(play) => self.put_in_turn(play),
            Moment::Prepare => self.obey_plans(play),
            Moment::Looked => {
                self.show_counters(play);
                self.show_choices(play);
            }
            _ => {}
        }
        self.run_rules(play, moment);
        match *moment {
            Moment::TurnStart => self.put_in_turn(play),
            Moment::BeforeBattle(battle) => {
                play.with_part(|modifiers: &mut Modifiers, play| {
                    play.battle_mut(battle).into_iter().for_each(|it| burden(it, modifiers))
                });
            }
            Moment::TurnEnd => effects::end_the_campaign(play),
            _ => {}
        }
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
        if let Some(mut pending) = world.parts.take::<Pending>() {
            let side = Some(setup.theatre.seat(seat).side);
            pending.later.retain(|later| later.subject.own.side == side);
            pending.choices.retain(|choice| choice.seats.contains(seat) || self.waits(choice));
            pending.drawn.clear();
            world.parts.set(Some(pending));
        }
    }
}
