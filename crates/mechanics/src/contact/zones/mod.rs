mod battles;
mod moving;

use moving::BOLD;

use crate::common::adjourning::{self, Adjourned};
use crate::prelude::*;

/// An army controls the squares about it. An enemy who comes into one stops, and must then step out or attack.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Zones {}

const ATTACK: Term = term!(attack = "attack");
const ANSWERS: &[Term] = &[term!(step_back = "step back"), ATTACK];

const IF_PRESSED: Verb = Verb {
    key: "if-pressed",
    label: "If the enemy comes up",
    phrases: &["if pressed, @ will|should #", "@ will? # if pressed"],
    slots: &[Slot::new("It will", SlotKind::Choice(ANSWERS))],
    effect: Effect::Immediate,
    when: "while orders are wanted",
    help: "An army next to the enemy cannot stand still. Unless its march settles it or you say otherwise, it steps back.",
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tomorrows(pub Vec<Adjourned>);

#[typetag::serde(name = "contact.zones")]
impl Part for Tomorrows {}

pub static LISTING: Listing = Listing::of::<Zones>("contact.zones")
    .needs(&[provision::BATTLES, provision::RETREATS, provision::PLANS])
    .provides(&[provision::SECOND_DAYS])
    .verbs(&[&IF_PRESSED])
    .standing_orders(&[BOLD])
    .cues(&[Cue::SetOut, Cue::Enter, Cue::Contact, Cue::Decided, Cue::StepEnd, Cue::DayEnd, Cue::CaughtUp]);

impl Mechanic for Zones {
    fn offer(&self, view: &View, offers: &mut Offers) {
        offers.extend(
            view.awaiting_orders()
                .filter(|(_, force)| force.kind == ForceKind::Troops)
                .map(|(handle, _)| Offer::new(&IF_PRESSED, Some(handle), [Choices::words(ANSWERS)])),
        );
    }

    fn outlook(&self, _: &Rulebook, view: &View, handle: Handle) -> Vec<Remark> {
        let (force, map) = (view.force(handle), &view.theatre.map);
        if force.marks.has(Force::ENGAGED) {
            return vec![Remark::warning(
                "Its battle is taken up again after this turn's moves, with any army that has marched to its square."
                    .into(),
            )];
        }
        let (stops, enemies) = (view.itinerary(handle), view.enemy_places());
        if let Some(&(target, _)) = stops.last().filter(|(place, _)| enemies.contains(place)) {
            return vec![Remark::plain(format!(
                "It attacks at {}, if the enemy is still there.",
                view.theatre.place_name(target)
            ))];
        }
        let is_in_the_open = |at: PlaceId| !map.is_town(at) && view.place(at).works == 0;
        let Some(at) = force.at.filter(|&at| force.kind == ForceKind::Troops && is_in_the_open(at)) else {
            return Vec::new();
        };
        let presses = |place| is_in_the_open(place) && map.road(at, place).is_some_and(|link| view.is_passable(link));
        let enemy = view.forces().map(|(_, it)| it).find(|it| {
            !view.is_friend(it.side) && it.kind.rear().is_none() && view.is_in_sight(it) && it.at.is_some_and(presses)
        });
        let answer = if force.marks.has(BOLD) { "attack" } else { "step back" };
        let warning = |enemy: &Sighting| {
            Remark::warning(format!(
                "{} is next to it. Unless it marches clear or attacks, it will {answer} of its own accord.",
                enemy.name
            ))
        };
        enemy.map(warning).into_iter().collect()
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        if let Some(force) = play.subject(seat, order) {
            play.condition(force).marks.set(BOLD, order.says(ATTACK).into());
        }
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|adjourned: &mut Tomorrows, play| match moment {
            Moment::SetOut(force) => moving::set_out(play, *force),
            Moment::Enter(strides) => strides.iter().for_each(|&stride| moving::enter(play, stride)),
            Moment::Contact => battles::open(&adjourned.0, play),
            Moment::Decided(place) => battles::follow_up(&mut adjourned.0, play, *place),
            Moment::StepEnd => adjourning::resume(&mut adjourned.0, play, play.clock.turn),
            Moment::DayEnd | Moment::CaughtUp => battles::take_empty_places(play),
            _ => {}
        });
    }
}
