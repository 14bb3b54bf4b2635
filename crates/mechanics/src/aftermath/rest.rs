use crate::prelude::*;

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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Stragglers(Vec<(SideId, Name, Strength)>);

#[typetag::serde(name = "aftermath.rest")]
impl Part for Stragglers {}

pub static LISTING: Listing = Listing::of::<Rest>("aftermath.rest")
    .needs(&[provision::PLANS])
    .verbs(&[&RECOVER])
    .cues(&[Cue::BeforeBattle, Cue::Fought, Cue::StepEnd]);

impl Mechanic for Rest {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Chore, &RECOVER);
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        let openings = view
            .openings(ForceKind::Troops, Takes::Daylight)
            .filter(|opening| opening.force.marks.has(Force::UNRECOVERED));
        offers.extend(openings.map(|opening| opening.offer(&RECOVER, []).rated(1)));
    }

    fn regrouped(&self, play: &mut Play, change: &Regrouping) {
        let Regrouping::Renamed { side, from, to } = change else { return };
        play.with_part(|Stragglers(all), _| {
            let own: Vec<_> = all.extract_if(.., |(own, name, _)| own == side && name == from).collect();
            all.extend(own.into_iter().filter_map(|(side, _, back)| Some((side, to.clone()?, back))));
        });
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::BeforeBattle(place) => play.burden_marked(place, Force::UNRECOVERED, self.if_unrecovered),
            Moment::Fought(place) => self.count_stragglers(play, place),
            Moment::StepEnd if !play.date().night => {
                for (force, _) in play.doing(&RECOVER) {
                    recover(play, force);
                    play.done(force);
                }
                left_in_peace(play).into_iter().for_each(|force| recover(play, force));
            }
            _ => {}
        }
    }
}

impl Rest {
    fn count_stragglers(&self, play: &mut Play, place: PlaceId) {
        let Some((battle, result)) = play.decided(place).filter(|(battle, _)| battle.kind.is_for_the_ground()) else {
            return;
        };
        battle.forces().for_each(|(_, force)| play.condition(force).marks.set(Force::UNRECOVERED, 1));
        for loss in &result.losses {
            let back = Strength::whole(loss.lost.rounded_down() / i64::from(self.one_back_in.get()));
            let side = play.force(loss.force).side;
            play.part::<Stragglers>().0.push((side, loss.unit.clone(), back));
        }
    }
}

/// Troops whom no player can order to recover, and who have nothing else to do.
fn left_in_peace(play: &Play) -> Vec<ForceId> {
    let is_unled =
        |force: &Force| force.kind == ForceKind::Detachment || (play.desk(force.seat).obeys && force.plan.is_empty());
    let is_at_peace = |force: &Force| {
        force.at.is_some() && force.last_fought != Some(play.clock.turn) && force.tasks.action.is_none()
    };
    play.forces_where(|force| force.marks.has(Force::UNRECOVERED) && is_unled(force) && is_at_peace(force))
}

fn recover(play: &mut Play, force: ForceId) {
    let (side, mut total) = (play.force(force).side, Strength::ZERO);
    for (index, unit) in play.force(force).units.clone().iter().enumerate() {
        let own = play.part::<Stragglers>().0.extract_if(.., |(own, name, _)| *own == side && *name == unit.name);
        let back = own.map(|(.., back)| back).sum::<Strength>().min(unit.full - unit.strength);
        play.gain(force, index, back, "battle");
        total += back;
    }
    play.condition(force).marks.set(Force::UNRECOVERED, 0);
    play.report(RULE, say!(recovers_come = "{} recovers, and gets {} back", play.name(force), total), &[force]);
}
