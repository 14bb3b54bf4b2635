//! What scouts find.

use super::{SCOUT, Scouting};
use crate::prelude::*;

const RULE: &str = "sight.scouts";

impl Scouting {
    pub(super) fn send_out_scouts(&self, play: &mut Play) {
        for (force, order) in play.doing(&SCOUT) {
            play.condition(force).tasks.scout = Some(order.place());
        }
        for force in play.forces_where(|force| force.tasks.scout.is_some()) {
            let (army, name) = (play.force(force), play.name(force));
            let (Some(at), Some(place)) = (army.at, army.tasks.scout) else { continue };
            if !play.map.adjacent(at, place) || !army.is_ashore() {
                play.abandon(force, RULE, say!(cannot_scout = "{} cannot scout {} from where it is", name, place));
                continue;
            }
            let is_its_order = army.tasks.action.as_ref().is_some_and(|order| order.is(&SCOUT));
            self.scout(play, force, place);
            if is_its_order {
                play.done(force);
            }
        }
        play.then(Step::AwaitBattles);
    }

    fn scout(&self, play: &mut Play, force: ForceId, place: PlaceId) {
        let (army, name, readers) = (play.force(force), play.name(force), play.witnesses(&[force]));
        let (side, mounted) = (army.side, play.theatre.any_tagged(&army.units, &self.cavalry_tag));
        let enemies: Vec<ForceId> = play.enemies_at(place, side).map(|(id, _)| id).collect();
        play.condition(force).scouted = Some((play.clock.turn, place));
        let test = play.roll(&[RULE, &name], self.die).plus_if(mounted, self.if_cavalry, term!(cavalry = "cavalry"));
        let total = test.total();
        if let Some(&pickets) = enemies.first().filter(|&&it| {
            test.natural() <= self.skirmish_on.into() && play.battle(place).is_none() && !play.is_held(it)
        }) {
            let line = say!(scouts_run = "The scouts of {} run into pickets at {}", name, place).on(test);
            play.report(RULE, line, &[force]);
            return self.skirmish(play, force, pickets, place);
        }
        if total < self.presence_on.into() {
            let line =
                say!(Routine: scouts_learn = "The scouts of {} learn nothing useful of {}", name, place).on(test);
            return play.report(RULE, line, &[force]);
        }
        play.show_ground(readers, place);
        let named = total >= self.identity_on.into();
        // Boats on the river cannot be missed.
        let is_made_out = |other: &Force| {
            play.are_friends(other.side, side)
                || other.kind == ForceKind::Boats
                || (named && (other.with.is_none() || other.kind == ForceKind::General))
        };
        for other in play.everyone_where(|other| other.place() == Some(place) && is_made_out(other)) {
            play.show(readers, other, &Source::Scouts);
        }
        let Some(&first) = enemies.first() else {
            let line = say!(Hearsay: scouts_find = "The scouts of {} find no enemy troops at {}", name, place).on(test);
            return play.report(RULE, line, &[force]);
        };
        let size: Strength = enemies.iter().map(|&enemy| play.force(enemy).strength()).sum();
        let line = if named {
            say!(
                Hearsay: the_scouts = "The scouts of {} find {} at {}, with {}",
                name,
                Arg::list(enemies.iter().map(|&enemy| play.name(enemy))),
                place,
                size
            )
        } else {
            let guess = (total >= self.size_on.into()).then(|| self.guess(play, &name, size));
            play.show_contact(readers, place, play.force(first).side, guess, Source::Scouts);
            match guess {
                Some(guess) => say!(
                    Hearsay: scouts_find_enemy = "The scouts of {} find the enemy at {}, with perhaps {}",
                    name,
                    place,
                    guess
                ),
                None => say!(Hearsay: the_scouts_of = "The scouts of {} find the enemy at {}", name, place),
            }
        };
        play.alert(RULE, line.on(test), &[force]);
    }

    /// The die that puts a count out is the umpire's secret, or the commander could put it right.
    fn guess(&self, play: &mut Play, name: &str, size: Strength) -> Strength {
        const STEPS: u8 = 5;
        let test = play.roll(&["sight.guess", name], Dice::one(STEPS * 2 + 1));
        let percent = (test.total() - i64::from(STEPS) - 1) * i64::from(self.size_off_by_percent) / i64::from(STEPS);
        let line = say!(scouts_count = "The scouts' count of {} is out by {}%", size, percent);
        play.hold(Event::new(RULE, line.on(test), Audience::Umpire));
        Strength::whole(Strength(size.0 * (100 + percent).max(0) / 100).rounded_up())
    }

    /// One unit a side, and cavalry if there is any.
    fn skirmish(&self, play: &mut Play, scouts: ForceId, pickets: ForceId, place: PlaceId) {
        let parties = [play.party(vec![scouts], play.force(scouts).at), play.party(vec![pickets], None)];
        play.join_battle(
            place,
            BattleKind::Skirmish,
            say!(scouts_skirmish = "Scouts skirmish with pickets at {}", place),
            parties,
        );
        for force in [scouts, pickets] {
            let able = play.force(force).units.iter().filter(|unit| !unit.strength.is_zero());
            let chosen = able
                .min_by_key(|unit| !play.theatre.unit_type(unit.kind).has(&self.cavalry_tag))
                .map(|unit| unit.name.clone());
            play.field_only(place, force, |unit: &Unit| Some(&unit.name) == chosen.as_ref());
        }
    }
}
