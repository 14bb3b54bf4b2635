use crate::mechanics::prelude::*;

/// A garrison behind the works of its side's town holds out while its food lasts, and transports can bring more.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Starvation {
    /// How long a garrison eats before it goes hungry.
    #[schemars(title = "Food in a town", transform = counts("days"))]
    days_of_food: u8,
    /// Each dawn a hungry garrison gives in if these show no more than its days of hunger.
    #[schemars(title = "Dice for surrender")]
    die: Dice,
    /// Boats with this tag restock the town.
    #[schemars(title = "Tag of transports")]
    transport_tag: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Larders {
    /// For each town under siege, the nights since it was last stocked.
    nights: Vec<(PlaceId, u8)>,
    /// Boats that have been to another friendly landing since they last came to their town.
    laden: Vec<ForceId>,
}

const RULE: &str = "siege.town";
const FOOD: &str = "days of food";
const SHELTER: &str = "stay behind the works";
const STANCES: &[&str] = &[SHELTER, "fight in the open"];

const STANCE: Verb = Verb {
    key: "town-stance",
    label: "If your town is attacked",
    phrases: &["in the? town, @ will #", "@ will #"],
    slots: &[Slot::new("It will", SlotKind::Choice(STANCES))],
    effect: Effect::Queues(Takes::NoTime),
    when: "for a brigade that is or will be in your side's own town",
    help: "Behind the works it cannot be driven out, but it can be starved, and surrenders if an assault succeeds.",
};

impl Starvation {
    fn run_the_blockade(&self, larders: &mut Larders, play: &mut Play) {
        let theatre = play.theatre;
        for boats in play.world.forces_where(|force| {
            force.kind == ForceKind::Boats && theatre.any_tagged(&force.units, &self.transport_tag)
        }) {
            let (Some(at), side) = (play.world.force(boats).at, play.world.force(boats).side) else { continue };
            let was_laden = larders.laden.contains(&boats);
            if at != theatre.side(side).base {
                larders.laden.extend((!was_laden && play.world.owns(boats, at)).then_some(boats));
                continue;
            }
            larders.laden.retain(|&other| other != boats);
            if let Some((_, nights)) = larders.nights.iter_mut().find(|(town, _)| *town == at && was_laden) {
                *nights = 0;
                let days = prose::count(self.days_of_food, "day's", "days'");
                play.alert(RULE, say!("{} brings {} food into {}", play.name(boats), days, at), &[boats]);
            }
        }
    }

    fn pass_the_night(&self, play: &mut Play, town: PlaceId, nights: u8) {
        let garrison = play.world.forces_where(|force| force.at == Some(town) && force.posture == Posture::Besieged);
        let hunger = i64::from(nights) - i64::from(self.days_of_food);
        garrison.iter().for_each(|&force| play.world.force_mut(force).tasks.fed = Some(hunger <= 0));
        if hunger <= 0 {
            return play.report(
                RULE,
                say!("{} has food for {} more", town, prose::count(-hunger, "day", "days")),
                &garrison,
            );
        }
        let (test, days) =
            (play.roll(&[RULE, play.theatre.place_name(town)], self.die), prose::count(hunger, "day", "days"));
        if test.total() > hunger {
            return play.alert(RULE, say!("{} holds out at dawn, after {} of hunger", town, days).on(test), &garrison);
        }
        let captor = play.world.besieger(town).map(|besieger| play.world.force(besieger).side);
        play.report(RULE, say!("{} can hold out no longer, after {} of hunger", town, days).on(test), &garrison);
        for force in garrison {
            play.surrender(force, RULE, say!("{} surrenders {} at dawn", play.name(force), town));
        }
        captor.into_iter().for_each(|side| play.capture(town, side));
    }
}

impl Mechanic for Starvation {
    type State = Larders;
    const NEEDS: &[Provision] = &[Provision::Plans, Provision::Days, Provision::Investment];
    const PROVIDES: &[Provision] = &[Provision::Sieges];
    const VERBS: &[&Verb] = &[&STANCE];
    const CUES: &[Cue] = &[Cue::Prepare, Cue::StepEnd, Cue::TurnEnd, Cue::DayEnd];

    fn offer(&self, view: &View, offers: &mut Offers) {
        let in_town = view
            .openings(ForceKind::Troops, Takes::NoTime)
            .filter(|opening| opening.at == view.theatre.side(opening.force.side).base);
        offers.extend(in_town.map(|opening| opening.offer(&STANCE, vec![Choices::words(STANCES)])));
    }

    fn on(&self, larders: &mut Larders, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Prepare => play.at_no_cost(&STANCE, |play, force, order| {
                play.world.force_mut(force).marks.set(Force::SHELTERS, (order.values[0].choice() == SHELTER).into());
            }),
            Moment::StepEnd => {
                let is_besieged =
                    |town: &PlaceId| play.world.forces_at(*town).any(|(_, force)| force.posture == Posture::Besieged);
                let nights =
                    |town| larders.nights.iter().find(|(known, _)| *known == town).map_or(0, |&(_, nights)| nights);
                larders.nights = play
                    .theatre
                    .sides
                    .iter()
                    .map(|side| side.base)
                    .filter(is_besieged)
                    .map(|town| (town, nights(town)))
                    .collect();
                self.run_the_blockade(larders, play);
                // The order to shelter is about the town, and lapses when a force leaves it.
                for force in
                    play.world.forces.iter_mut().filter(|force| force.at != Some(play.theatre.side(force.side).base))
                {
                    force.marks.set(Force::SHELTERS, 0);
                }
            }
            Moment::TurnEnd => {
                for force in &mut play.world.forces {
                    let larder = larders
                        .nights
                        .iter()
                        .find(|(town, _)| force.at == Some(*town) && force.posture == Posture::Besieged);
                    force
                        .marks
                        .set(FOOD, larder.map_or(0, |&(_, nights)| self.days_of_food.saturating_sub(nights).into()));
                }
            }
            Moment::DayEnd => {
                for (town, nights) in &mut larders.nights {
                    *nights = nights.saturating_add(1);
                    self.pass_the_night(play, *town, *nights);
                }
            }
            _ => {}
        }
    }
}
