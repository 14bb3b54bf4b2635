use crate::prelude::*;

/// A force with a train is fed. Without one each unit rolls each night against the place's forage, unless its side
/// lives off its own country and is in it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TrainOrForage {
    /// A force that has a unit with this tag is fed.
    #[schemars(title = "Tag of supply trains")]
    train_tag: String,
    /// Only the units with this tag must be fed.
    #[schemars(title = "Tag of those who eat")]
    eater_tag: String,
    /// The sides or factions that are always fed in places they started with, unless the enemy controls them. If none
    /// of those named is in the scenario, every side is.
    #[schemars(title = "Fed at home")]
    fed_at_home: Vec<String>,
    /// Each night a unit is fed if these show no more than the place's forage.
    #[schemars(title = "Dice for forage")]
    die: Dice,
    /// That of a place for which the map gives none.
    #[schemars(title = "Usual forage", transform = counts("on the roll"))]
    usual_forage: u8,
    /// Added to the place's forage if the force has foraged that day.
    #[schemars(title = "After foraging", transform = counts("on the roll"))]
    if_foraged: u8,
    /// Added in battle for a unit that was not fed.
    #[schemars(title = "When hungry", transform = modifier())]
    if_hungry: i8,
    /// A unit loses men once it has gone hungry so many running.
    #[schemars(title = "Wasting begins after", transform = counts("nights"))]
    wasting_from: u8,
    /// What it then loses each night.
    #[schemars(title = "Loss to wasting", transform = percent())]
    wasting_percent: u8,
}

const RULE: &str = "supply.forage";
const FORAGED: Label = mark!(has_foraged = "has foraged");

const FORAGE: Verb = Verb {
    key: "forage",
    label: "Forage",
    phrases: &["@at forages"],
    slots: &[],
    effect: Effect::Queues(Takes::Daylight),
    when: "for a brigade",
    help: "Takes a day turn, and makes the country go further tonight.",
};

impl TrainOrForage {
    fn lives_at_home(&self, theatre: &Theatre, side: &Side) -> bool {
        let is_named = |side: &Side| self.fed_at_home.iter().any(|name| name == side.title() || **name == *side.name);
        is_named(side) || !(self.fed_at_home.is_empty() || theatre.sides.iter().any(is_named))
    }

    /// Whether the force is fed or starved whatever the dice say.
    fn settled(&self, play: &Play, army: &Force, at: PlaceId) -> Option<bool> {
        let side = play.theatre.side(army.side);
        let lives_at_home = self.lives_at_home(play.theatre, side);
        let is_at_home =
            side.home.contains(&at) && play.holder(at).is_none_or(|holder| play.are_friends(holder, army.side));
        army.tasks
            .fed
            .or((play.theatre.any_tagged(&army.units, &self.train_tag) || (lives_at_home && is_at_home))
                .then_some(true))
    }

    fn feed(&self, play: &mut Play, force: ForceId) {
        let (army, name) = (play.force(force), play.name(force));
        let Some(at) = army.at else { return };
        let settled = self.settled(play, army, at);
        let value = i64::from(play.map.place(at).forage.unwrap_or(self.usual_forage))
            + army.marks.get(FORAGED) * i64::from(self.if_foraged);
        let (mut details, mut hungry, mut lost) = (Vec::new(), 0, Strength::ZERO);
        for (index, unit) in army.units.clone().into_iter().enumerate() {
            if unit.strength.is_zero() || !play.theatre.unit_type(unit.kind).has(&self.eater_tag) {
                continue;
            }
            let test = settled.is_none().then(|| play.roll(&[RULE, &name, &unit.name], self.die));
            let is_fed = settled.unwrap_or(test.as_ref().is_some_and(|test| test.total() <= value));
            let hunger = if is_fed { 0 } else { unit.hunger.saturating_add(1) };
            play.change_units(force, RULE, |units| units[index].hunger = hunger);
            hungry += i64::from(!is_fed);
            if !is_fed && hunger >= self.wasting_from {
                let share = Strength(unit.strength.0 * i64::from(self.wasting_percent) / 100);
                lost += play.lose(force, index, Strength::whole(share.rounded_up()), RULE);
            }
            let text = if is_fed {
                term!(Routine: fed_forage = "{} is fed on forage of {}")
            } else {
                term!(goes_hungry = "{} goes hungry on forage of {}")
            };
            details.extend(test.map(|test| say!(text, unit.name, value).on(test)));
        }
        let units = count!(hungry, units = "unit|units");
        let event = |line| Event::new(RULE, line, play.witnesses(&[force])).with_details(details.clone());
        match (hungry, lost.is_zero()) {
            (0, _) if details.is_empty() => {}
            (0, _) => play.hold(event(say!(Routine: lives_off = "{} lives off the country at {}", name, at))),
            (_, true) => play.hold(event(say!(has_hungry = "{} has {} hungry at {}", name, units, at))),
            (_, false) => play.rouse(event(
                say!(Notable: hungry_loses = "{} has {} hungry at {}, and loses {}", name, units, at, lost),
            )),
        }
        play.condition(force).marks.set(FORAGED, 0);
        play.disperse_if_spent(force);
    }
}

pub static LISTING: Listing = Listing::of::<TrainOrForage>("supply.train-or-forage")
    .needs(&[provision::PLANS, provision::DAYS])
    .verbs(&[&FORAGE])
    .cues(&[Cue::March, Cue::BeforeBattle, Cue::StepEnd, Cue::DayEnd]);

impl Mechanic for TrainOrForage {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Chore, &FORAGE);
    }

    fn words(&self, theatre: &Theatre) -> Vec<(&'static str, String)> {
        let fed = theatre.sides.iter().filter(|side| self.lives_at_home(theatre, side));
        vec![("who_is_fed", prose::and(fed.map(|side| &side.name)))]
    }

    fn advice(&self, Setup { theatre, .. }: &Setup, world: &World) -> Vec<String> {
        let most = i64::from(self.die.count) * i64::from(self.die.sides) + i64::from(self.die.plus);
        let goes_short = |force: &&Force| {
            let side = theatre.side(force.side);
            let forage = theatre.map.place(side.base).forage.unwrap_or(self.usual_forage);
            force.at == Some(side.base)
                && theatre.any_tagged(&force.units, &self.eater_tag)
                && !theatre.any_tagged(&force.units, &self.train_tag)
                && !self.lives_at_home(theatre, side)
                && i64::from(forage) * 2 <= most
        };
        let hungry = prose::and(world.forces.iter().filter(goes_short).map(|force| &force.name));
        let advice = format!(
            "Hunger will waste {hungry} even at home; add a supply train, raise the base's forage, or list the side as fed at home in the rule of supply."
        );
        Vec::from_iter((!hungry.is_empty()).then_some(advice))
    }

    fn faults(&self, theatre: &Theatre) -> Vec<String> {
        theatre.tagged(&self.eater_tag).err().into_iter().collect()
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        // Another hungry night would cost it men.
        let is_wanted = |force: &Sighting| {
            force.posture != Posture::Besieged
                && !force.marks.has(FORAGED)
                && force.units.iter().any(|unit| unit.hunger > 0 && unit.hunger.saturating_add(1) >= self.wasting_from)
        };
        offers.extend(
            view.openings(ForceKind::Troops, Takes::Daylight)
                .map(|opening| opening.offer(&FORAGE, []).rated(is_wanted(opening.force).into())),
        );
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::March(_) => play.preoccupy(&FORAGE),
            Moment::BeforeBattle(place) => play.burden_hungry(place, self.if_hungry, |_, unit| unit.hunger > 0),
            Moment::StepEnd => {
                for (force, _) in play.doing(&FORAGE) {
                    play.condition(force).marks.set(FORAGED, 1);
                    play.report(
                        RULE,
                        say!(Routine: spends_turn = "{} spends the turn foraging", play.name(force)),
                        &[force],
                    );
                    play.done(force);
                }
            }
            Moment::DayEnd => play
                .forces_where(|force| !force.units.is_empty() && force.kind.rear().is_none())
                .into_iter()
                .for_each(|force| self.feed(play, force)),
            _ => {}
        }
    }
}
