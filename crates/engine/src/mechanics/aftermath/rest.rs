use galloper_view::Name;

use crate::mechanics::prelude::*;

/// A force that has fought is the worse for it until it spends a turn recovering, which brings some of its men back.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rest {
    /// Added in battle for a force that has fought and not yet recovered.
    #[schemars(title = "Before it has recovered", transform = modifier())]
    if_unrecovered: i8,
    /// Recovering brings back one of every so many lost in the battle.
    #[schemars(title = "Losses that come back: one in", transform = counts("lost"))]
    one_back_in: std::num::NonZeroU8,
}

const RULE: &str = "aftermath.rest";

const RECOVER: Verb = Verb {
    key: "recover",
    label: "Recover",
    phrases: &["@at recovers"],
    slots: &[],
    effect: Effect::Queues(Takes::Daylight),
    when: "for a brigade that has fought",
    help: "Takes a day turn. Stragglers come back, and the brigade can attack again.",
};

/// What each unit stands to get back, by its side and name, so that it holds through a detachment.
type Stragglers = Vec<(SideId, Name, Strength)>;

fn recover(stragglers: &mut Stragglers, play: &mut Play, force: ForceId) {
    let mut total = Strength::ZERO;
    for index in 0..play.world.force(force).units.len() {
        let (side, unit) = (play.world.force(force).side, play.world.force(force).units[index].clone());
        let back: Strength =
            stragglers.extract_if(.., |(own, name, _)| *own == side && *name == unit.name).map(|(.., back)| back).sum();
        let back = back.min(unit.full - unit.strength);
        play.gain(force, index, back, "battle");
        total += back;
    }
    play.world.force_mut(force).marks.set(Force::UNRECOVERED, 0);
    play.report(RULE, say!("{} recovers, and {} come back to it", play.name(force), total), &[force]);
}

impl Mechanic for Rest {
    type State = Stragglers;
    const NEEDS: &[Provision] = &[Provision::Plans];
    const VERBS: &[&Verb] = &[&RECOVER];
    const CUES: &[Cue] = &[Cue::BeforeBattle, Cue::Fought, Cue::StepEnd];

    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Chore, &RECOVER);
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        let openings = view
            .openings(ForceKind::Troops, Takes::Daylight)
            .filter(|opening| opening.force.marks.has(Force::UNRECOVERED));
        offers.extend(openings.map(|opening| opening.offer(&RECOVER, vec![]).rated(1)));
    }

    fn on(&self, stragglers: &mut Stragglers, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::BeforeBattle(place) => play.burden_marked(place, Force::UNRECOVERED, self.if_unrecovered),
            Moment::Fought(place) => {
                let Some((battle, result)) = play.decided(place).filter(|(battle, _)| battle.kind.is_for_the_ground())
                else {
                    return;
                };
                battle.forces().for_each(|(_, force)| play.world.force_mut(force).marks.set(Force::UNRECOVERED, 1));
                for loss in &result.losses {
                    let back = Strength::whole(loss.lost.rounded_down() / i64::from(self.one_back_in.get()));
                    stragglers.push((play.world.force(loss.force).side, loss.unit.clone(), back));
                }
            }
            Moment::StepEnd if !play.date().night => {
                for (force, _) in play.doing(&RECOVER) {
                    recover(stragglers, play, force);
                    play.done(force);
                }
                // Troops whom no player can order to recover do so when they are left in peace.
                let (world, turn) = (&*play.world, play.world.clock.turn);
                let is_unled = |force: &Force| {
                    force.kind == ForceKind::Detachment || (world.desk(force.seat).obeys && force.plan.is_empty())
                };
                let is_at_peace = |force: &Force| {
                    force.at.is_some() && force.last_fought != Some(turn) && force.tasks.action.is_none()
                };
                for force in world
                    .forces_where(|force| force.marks.has(Force::UNRECOVERED) && is_unled(force) && is_at_peace(force))
                {
                    recover(stragglers, play, force);
                }
            }
            _ => {}
        }
    }
}
