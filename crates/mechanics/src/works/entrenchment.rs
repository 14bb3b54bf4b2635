use crate::prelude::*;

/// Digging in: a level a turn, with engineers for all but the first. The works stay for whoever holds the place.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Entrenchment {
    /// Each level's name, and what it gives the defender.
    #[schemars(title = "Levels of works", transform = modifier(), extend("parts" = ["Name", "Gain"]))]
    levels: Vec<(String, i8)>,
    /// How many any troops can dig.
    #[schemars(title = "Without engineers", transform = counts("levels"))]
    levels_without_engineers: u8,
    /// Units with this tag dig the rest.
    #[schemars(title = "Tag of engineers")]
    engineer_tag: String,
}

const RULE: &str = "works.entrenchment";

const ENTRENCH: Verb = Verb {
    key: "entrench",
    label: "Entrench",
    phrases: &["@at entrenches", "@ digs in?"],
    slots: &[],
    effect: Effect::Queues(Takes::Daylight),
    when: "for a brigade",
    help: "A day turn for each level. Only the first can be dug without engineers.",
};

impl Entrenchment {
    fn bar(&self, theatre: &Theatre, units: &[Unit], level: u8, posture: Posture) -> Option<Term> {
        match level {
            _ if posture.is_besieging() => {
                Some(term!(the_works_there_are_the_garrisons = "the works there are the garrison's"))
            }
            _ if usize::from(level) >= self.levels.len() => {
                Some(term!(works_there = "the works there are as strong as they can be"))
            }
            _ if level >= self.levels_without_engineers && !theatre.any_tagged(units, &self.engineer_tag) => {
                Some(term!(only_engineers_can_improve_the_works_there = "only engineers can improve the works there"))
            }
            _ => None,
        }
    }

    fn known_bar(&self, view: &View, opening: &Opening) -> Option<Term> {
        self.bar(view.theatre, &opening.force.units, view.place(opening.at).works, opening.force.posture)
            .filter(|_| opening.is_certain)
    }

    fn dig(&self, play: &mut Play, force: ForceId) {
        let (army, name) = (play.force(force), play.name(force));
        let Some(at) = army.at else { return };
        let level = play.places[at.index()].works;
        match self
            .bar(play.theatre, &army.units, level, army.posture)
            .or((!army.is_ashore()).then_some(term!(it_is_afloat = "it is afloat")))
        {
            Some(why) => {
                play.alert(RULE, say!(cannot_entrench = "{} cannot entrench at {}: {}", name, at, why), &[force])
            }
            None => {
                play.set_works(at, level + 1);
                let line = say!(digs_at = "{} digs {} at {}", name, self.levels[usize::from(level)].0.clone(), at);
                play.report(RULE, line, &[force]);
            }
        }
        play.done(force);
    }

    fn shelter_defender(&self, play: &mut Play, place: PlaceId) -> Option<()> {
        let level = usize::from(play.places[place.index()].works).min(self.levels.len());
        let (name, value) = self.levels.get(level.checked_sub(1)?)?;
        let battle = play.battle(place).filter(|battle| battle.kind.is_for_the_ground() && !battle.over_a_siege)?;
        let is_in_them = !play.force(battle.party(Role::Defender).forces[0]).has_moved()
            && battle.party(Role::Defender).from.is_none();
        let modifier = is_in_them.then(|| Modifier { value: (*value).into(), why: Label::own(name) })?;
        play.battle_mut(place)?.parties[Role::Defender.index()].modifiers.push(modifier);
        Some(())
    }
}

pub static LISTING: Listing = Listing::of::<Entrenchment>("works.entrenchment")
    .needs(&[provision::PLANS])
    .verbs(&[&ENTRENCH])
    .cues(&[Cue::March, Cue::BeforeBattle, Cue::StepEnd]);

impl Mechanic for Entrenchment {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        [Purpose::Pastime, Purpose::Garrison].into_iter().for_each(|purpose| doctrine.add(purpose, &ENTRENCH));
        doctrine.works = self.levels.iter().map(|&(_, modifier)| modifier).collect();
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        let openings =
            view.openings(ForceKind::Troops, Takes::Daylight).filter(|opening| self.known_bar(view, opening).is_none());
        offers.extend(openings.map(|opening| opening.offer(&ENTRENCH, []).rated(opening.is_certain.into())));
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        match view.opening_of(order, &ENTRENCH).and_then(|opening| Some((opening, self.known_bar(view, &opening)?))) {
            Some((opening, why)) => {
                refuse!("{} cannot entrench at {}: {why}.", opening.force.name, view.theatre.place_name(opening.at))
            }
            None => Ok(()),
        }
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::March(_) => play.preoccupy(&ENTRENCH),
            Moment::BeforeBattle(place) => drop(self.shelter_defender(play, place)),
            Moment::StepEnd => play.doing(&ENTRENCH).into_iter().for_each(|(force, _)| self.dig(play, force)),
            _ => {}
        }
    }
}
