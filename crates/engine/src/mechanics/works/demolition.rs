use galloper_view::{Crossing, Link, LinkKind, LinkState, Pontoons};

use crate::mechanics::prelude::*;

/// Destroying a bridge, a ferry or a railroad at a force's own place. Others learn of it when they see it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Demolition {}

const RULE: &str = "works.demolition";
const TARGETS: &[&str] = &["bridge", "ferry", "railroad", "pontoons"];

const DESTROY: Verb = Verb {
    key: "destroy",
    label: "Destroy",
    phrases: &["@at destroys|burns the? # toward|to #"],
    slots: &[Slot::new("The", SlotKind::Choice(TARGETS)), Slot::new("Toward", SlotKind::Place)],
    effect: Effect::Queues(Takes::AnyTurn),
    when: "for a brigade at a bridge, a ferry or a railroad",
    help: "Takes a turn, by day or night. A destroyed crossing stops troops, and slows couriers.",
};

/// The link's state once `target` is destroyed, if it has one standing.
fn without(target: &str, link: &Link, state: LinkState) -> Option<LinkState> {
    let crossing = |kind| (link.crossing == Some(kind)).then_some(LinkState { crossing_down: true, ..state });
    let after = match target {
        "bridge" => crossing(Crossing::Bridge),
        "ferry" => crossing(Crossing::Ferry),
        "railroad" => (link.kind == LinkKind::Rail).then_some(LinkState { rails_up: true, ..state }),
        _ => Some(LinkState { pontoons: Pontoons::None, ..state }),
    };
    after.filter(|&after| after != state)
}

impl Mechanic for Demolition {
    type State = ();
    const NEEDS: &[Provision] = &[Provision::Plans];
    const VERBS: &[&Verb] = &[&DESTROY];
    const CUES: &[Cue] = &[Cue::StepEnd];

    fn offer(&self, view: &View, offers: &mut Offers) {
        let map = &view.theatre.map;
        for opening in view.openings(ForceKind::Troops, Takes::AnyTurn) {
            for &target in TARGETS {
                let standing = map
                    .exits(opening.at)
                    .filter(|&(_, link)| without(target, map.link(link), view.link(link)).is_some());
                offers.push(opening.offer(
                    &DESTROY,
                    vec![Choices::words(&[target]), Choices::one_of(standing.map(|(to, _)| Value::Place(to)))],
                ));
            }
        }
    }

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        let Moment::StepEnd = moment else { return };
        for (force, order) in play.doing(&DESTROY) {
            let (army, map, name) = (play.world.force(force), &play.theatre.map, play.name(force));
            let (Some(at), target, toward) = (army.at, order.values[0].choice(), order.values[1].place()) else {
                continue;
            };
            let link = map.road(at, toward).filter(|_| army.is_ashore() && army.posture != Posture::Besieged);
            match link.and_then(|link| Some((link, without(target, map.link(link), play.world.links[link.index()])?))) {
                Some((link, after)) => {
                    play.world.links[link.index()] = after;
                    play.alert(
                        RULE,
                        say!("{} destroys the {} between {} and {}", name, target.to_owned(), at, toward),
                        &[force],
                    );
                    let at_the_other_end = play.world.forces_where(|other| other.at == Some(toward));
                    play.alert(
                        RULE,
                        say!("Someone has destroyed the {} between {} and {}", target.to_owned(), toward, at),
                        &at_the_other_end,
                    );
                }
                None => play.alert(
                    RULE,
                    say!("{} finds no {} to destroy between {} and {}", name, target.to_owned(), at, toward),
                    &[force],
                ),
            }
            play.done(force);
        }
    }
}
