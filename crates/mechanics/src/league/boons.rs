use crate::prelude::*;

/// A place can have a boon, which its holder has in every game, and a mission, which is on the brief of a game for it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Boons {}

pub static LISTING: Listing = Listing::of::<Boons>("league.boons")
    .provides(&[provision::BOONS])
    .cues(&[Cue::BeforeBattle])
    .topic(Topic::Holdings);

impl Mechanic for Boons {
    fn facts(&self, view: &View, about: About, facts: &mut Vec<String>) {
        let About::Place(place) = about else { return };
        let Place { boon, mission, .. } = view.theatre.map.place(place);
        let points = (boon.points > 0).then(|| format!("{} points in every game", boon.points));
        let reach = boon.reaches_anywhere.then(|| "a reach to anywhere".to_owned());
        let words = (!boon.words.is_empty()).then(|| boon.words.trim_end_matches('.').to_owned());
        facts.extend([points, reach, words].into_iter().flatten().map(|boon| format!("boon: {boon}")));
        facts.extend((!mission.is_empty()).then(|| format!("mission: {}", mission.trim_end_matches('.'))));
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        let Moment::BeforeBattle(place) = *moment else { return };
        let (Some(battle), map) = (play.battle(place), play.map) else { return };
        let mut notes = Vec::new();
        for role in Role::BOTH {
            for held in play.places_of(battle.party(role).side).filter(|&it| !map.place(it).boon.words.is_empty()) {
                let words = map.place(held).boon.words.trim_end_matches('.').to_owned();
                notes.push((role, Audience::Public, say!(boon_of = "The boon of {}: {}", held, words)));
            }
        }
        let mission = battle.stake().map(|place| map.place(place).mission.trim_end_matches('.'));
        let Some(battle) = play.battle_mut(place) else { return };
        battle.notes.extend(notes);
        battle.scenario = mission.filter(|it| !it.is_empty()).map(Into::into).or(battle.scenario.take());
    }
}
