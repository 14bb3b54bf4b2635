use crate::prelude::*;

/// Engineers bridge a minor river: a day turn to begin, and another to complete.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PontoonBridges {
    /// Units with this tag can build a bridge.
    #[schemars(title = "Tag of engineers")]
    engineer_tag: String,
}

const RULE: &str = "works.pontoons";

const BRIDGE: Verb = Verb {
    key: "bridge",
    label: "Lay pontoons",
    phrases: &[
        "@at lays pontoons toward|to #",
        "@ bridges the? river toward|to #",
        "@ builds a? pontoon bridge? toward|to #",
    ],
    slots: &[Slot::new("Toward", SlotKind::Place)],
    effect: Effect::Queues(Takes::Daylight),
    when: "for a brigade with engineers, at a minor river that has no crossing there",
    help: "Takes two day turns, or one if the work has been begun.",
};

impl PontoonBridges {
    fn build(&self, play: &mut Play, force: ForceId, toward: PlaceId) {
        let (army, map, name) = (play.force(force), play.map, play.name(force));
        let Some(at) = army.at else { return };
        let is_able = army.is_ashore()
            && army.posture != Posture::Besieged
            && play.theatre.any_tagged(&army.units, &self.engineer_tag);
        let Some(link) = map.road(at, toward).filter(|_| is_able) else {
            let line = say!(cannot_lay = "{} cannot lay pontoons from {} toward {}", name, at, toward);
            return play.abandon(force, RULE, line);
        };
        let state = &mut play.affairs().links[link.index()];
        let (text, finished) = match state.pontoons {
            _ if map.link(link).is_passable(*state) => {
                (term!(finds_way = "{} finds the way open from {} to {}, and needs no pontoons"), true)
            }
            Pontoons::None => {
                state.pontoons = Pontoons::Begun;
                (term!(begins_pontoon = "{} begins a pontoon bridge between {} and {}"), false)
            }
            Pontoons::Begun | Pontoons::Laid => {
                state.pontoons = Pontoons::Laid;
                (term!(Notable: completes_pontoon = "{} completes the pontoon bridge between {} and {}"), true)
            }
        };
        if finished {
            play.alert(RULE, say!(text, name, at, toward), &[force]);
            play.done(force);
        } else {
            play.report(RULE, say!(text, name, at, toward), &[force]);
        }
    }
}

pub static LISTING: Listing = Listing::of::<PontoonBridges>("works.pontoons")
    .needs(&[provision::PLANS])
    .verbs(&[&BRIDGE])
    .cues(&[Cue::March, Cue::StepEnd]);

impl Mechanic for PontoonBridges {
    fn offer(&self, view: &View, offers: &mut Offers) {
        let map = &view.theatre.map;
        for opening in view
            .openings(ForceKind::Troops, Takes::Daylight)
            .filter(|it| view.theatre.any_tagged(&it.force.units, &self.engineer_tag))
        {
            let gaps =
                map.exits(opening.at).filter(|&(_, link)| map.link(link).crossing.is_some() && !view.is_passable(link));
            offers.push(opening.offer(&BRIDGE, [Choices::one_of(gaps.map(|(to, _)| Value::Place(to)))]));
        }
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::March(_) => play.preoccupy(&BRIDGE),
            Moment::StepEnd => {
                play.doing(&BRIDGE).into_iter().for_each(|(force, order)| self.build(play, force, order.place()))
            }
            _ => {}
        }
    }
}
