use crate::prelude::*;

/// Destroying a bridge, a ferry or a railroad at a force's own place. Others learn of it when they see it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Demolition {}

const RULE: &str = "works.demolition";
const BRIDGE: Term = term!(bridge = "bridge");
const FERRY: Term = term!(ferry = "ferry");
const RAILROAD: Term = term!(railroad = "railroad");
const TARGETS: &[Term] = &[BRIDGE, FERRY, RAILROAD, term!(pontoons = "pontoons")];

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
fn without(target: Term, link: &Link, state: LinkState) -> Option<LinkState> {
    let crossing = |kind| (link.crossing == Some(kind)).then_some(LinkState { crossing_down: true, ..state });
    let after = match target {
        _ if target == BRIDGE => crossing(Crossing::Bridge),
        _ if target == FERRY => crossing(Crossing::Ferry),
        _ if target == RAILROAD => (link.kind == LinkKind::Rail).then_some(LinkState { rails_up: true, ..state }),
        _ => Some(LinkState { pontoons: Pontoons::None, ..state }),
    };
    after.filter(|&after| after != state)
}

pub static LISTING: Listing =
    Listing::of::<Demolition>("works.demolition").needs(&[provision::PLANS]).verbs(&[&DESTROY]).cues(&[Cue::StepEnd]);

impl Mechanic for Demolition {
    fn offer(&self, view: &View, offers: &mut Offers) {
        let map = &view.theatre.map;
        for opening in view.openings(ForceKind::Troops, Takes::AnyTurn) {
            for &target in TARGETS {
                let standing = map
                    .exits(opening.at)
                    .filter(|&(_, link)| without(target, map.link(link), view.link(link)).is_some());
                offers.push(opening.offer(
                    &DESTROY,
                    [Choices::words(&[target]), Choices::one_of(standing.map(|(to, _)| Value::Place(to)))],
                ));
            }
        }
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        let Moment::StepEnd = moment else { return };
        for (force, order) in play.doing(&DESTROY) {
            let (army, map, name) = (play.force(force), play.map, play.name(force));
            let (Some(at), target, toward) = (army.at, order.choice(), order.place()) else {
                continue;
            };
            let link = map.road(at, toward).filter(|_| army.is_ashore() && army.posture != Posture::Besieged);
            match link.and_then(|link| Some((link, without(target, map.link(link), play.links[link.index()])?))) {
                Some((link, after)) => {
                    play.affairs().links[link.index()] = after;
                    let line = say!(Notable: destroys_between = "{} destroys the {} between {} and {}", name, target, at, toward);
                    play.alert(RULE, line, &[force]);
                    let at_the_other_end = play.everyone_where(|other| other.place() == Some(toward));
                    let line = say!(Notable: someone_destroyed = "Someone has destroyed the {} between {} and {}", target, toward, at);
                    play.alert(RULE, line, &at_the_other_end);
                }
                None => play.alert(
                    RULE,
                    say!(finds_no_destroy = "{} finds no {} to destroy between {} and {}", name, target, at, toward),
                    &[force],
                ),
            }
            play.done(force);
        }
    }
}
