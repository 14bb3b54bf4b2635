use crate::prelude::*;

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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Stocks {
    /// For each town under siege, the nights since it was last stocked.
    nights: Vec<(PlaceId, u8)>,
    /// Boats that have been to another friendly landing since they last came to their town.
    laden: Vec<ForceId>,
}

#[typetag::serde(name = "siege.starvation")]
impl Part for Stocks {}

const RULE: &str = "siege.town";
const FOOD: Label = mark!(days_of_food = "days of food");
const SHELTER: Term = term!(stay_behind_the_works = "stay behind the works");
const STANCES: &[Term] = &[SHELTER, term!(fight_in_the_open = "fight in the open")];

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
    fn run_the_blockade(&self, stocks: &mut Stocks, play: &mut Play) {
        let theatre = play.theatre;
        for boats in play.forces_where(|force| {
            force.kind == ForceKind::Boats && theatre.any_tagged(&force.units, &self.transport_tag)
        }) {
            let (Some(at), side) = (play.force(boats).at, play.force(boats).side) else { continue };
            let was_laden = stocks.laden.contains(&boats);
            if at != theatre.side(side).base {
                stocks.laden.extend((!was_laden && play.owns(boats, at)).then_some(boats));
                continue;
            }
            stocks.laden.retain(|&other| other != boats);
            if let Some((_, nights)) = stocks.nights.iter_mut().find(|(town, _)| *town == at && was_laden) {
                *nights = 0;
                let days = count!(self.days_of_food, days_worth = "day's|days'");
                play.alert(RULE, say!(brings_food = "{} brings {} food into {}", play.name(boats), days, at), &[boats]);
            }
        }
    }

    fn pass_the_night(&self, play: &mut Play, town: PlaceId, nights: u8) {
        let garrison = play.forces_where(|force| force.at == Some(town) && force.posture == Posture::Besieged);
        let hunger = i64::from(nights) - i64::from(self.days_of_food);
        garrison.iter().for_each(|&force| play.condition(force).tasks.fed = Some(hunger <= 0));
        if hunger <= 0 {
            let line = say!(Routine: food_more = "{} has food for {} more", town, count!(-hunger, days = "day|days"));
            return play.report(RULE, line, &garrison);
        }
        let (test, days) =
            (play.roll(&[RULE, play.theatre.place_name(town)], self.die), count!(hunger, days = "day|days"));
        if test.total() > hunger {
            let line = say!(Notable: holds_out_dawn = "{} holds out at dawn, after {} of hunger", town, days).on(test);
            return play.alert(RULE, line, &garrison);
        }
        let captor = play.besieger(town).map(|besieger| play.force(besieger).side);
        let line = say!(Great: can_hold = "{} can hold out no longer, after {} of hunger", town, days).on(test);
        play.report(RULE, line, &garrison);
        for force in garrison {
            play.surrender(
                force,
                RULE,
                say!(Great: surrenders_dawn = "{} surrenders {} at dawn", play.name(force), town),
            );
        }
        captor.into_iter().for_each(|side| play.capture(town, side));
    }
}

pub static LISTING: Listing = Listing::of::<Starvation>("siege.starvation")
    .needs(&[provision::PLANS, provision::DAYS, provision::INVESTMENT])
    .provides(&[provision::SIEGES])
    .verbs(&[&STANCE])
    .cues(&[Cue::Prepare, Cue::StepEnd, Cue::TurnEnd, Cue::DayEnd]);

impl Mechanic for Starvation {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        [Purpose::Routine, Purpose::Garrison].into_iter().for_each(|purpose| doctrine.add(purpose, &STANCE));
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        let in_town = view
            .openings(ForceKind::Troops, Takes::NoTime)
            .filter(|opening| opening.at == view.theatre.side(opening.force.side).base);
        let is_exposed =
            |force: &Sighting| !force.marks.has(Force::SHELTERS) && !force.plan.iter().any(|it| it.is(&STANCE));
        offers
            .extend(in_town.map(|it| it.offer(&STANCE, [Choices::words(STANCES)]).rated(is_exposed(it.force).into())));
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|stocks: &mut Stocks, play| {
            match moment {
                Moment::Prepare => play.at_no_cost(&STANCE, |play, force, order| {
                    play.condition(force).marks.set(Force::SHELTERS, order.says(SHELTER).into());
                }),
                Moment::StepEnd => {
                    let is_besieged =
                        |town: &PlaceId| play.forces_at(*town).any(|(_, force)| force.posture == Posture::Besieged);
                    let nights =
                        |town| stocks.nights.iter().find(|(known, _)| *known == town).map_or(0, |&(_, nights)| nights);
                    stocks.nights = play
                        .theatre
                        .sides
                        .iter()
                        .map(|side| side.base)
                        .filter(is_besieged)
                        .map(|town| (town, nights(town)))
                        .collect();
                    self.run_the_blockade(stocks, play);
                    // The order to shelter is about the town, and lapses when a force leaves it.
                    let theatre = play.theatre;
                    play.unmark(Force::SHELTERS, |force| force.at != Some(theatre.side(force.side).base));
                }
                Moment::TurnEnd => {
                    for id in ForceId::all(play.forces.len()) {
                        let force = play.force(id);
                        let stock = stocks
                            .nights
                            .iter()
                            .find(|(town, _)| force.at == Some(*town) && force.posture == Posture::Besieged);
                        let days = stock.map_or(0, |&(_, nights)| self.days_of_food.saturating_sub(nights));
                        play.condition(id).marks.set(FOOD, days.into());
                    }
                }
                Moment::DayEnd => {
                    for (town, nights) in &mut stocks.nights {
                        if play.is_contested(*town) {
                            continue;
                        }
                        *nights = nights.saturating_add(1);
                        self.pass_the_night(play, *town, *nights);
                    }
                }
                _ => {}
            }
        });
    }
}
