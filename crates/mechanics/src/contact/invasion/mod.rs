mod entering;
mod hooks;
mod outcome;

pub use hooks::LISTING;

use crate::prelude::*;

/// Entering foreign ground without passage is an attack, which is met by whatever its holder has ordered.
/// A place holds one army, or two when one besieges the other.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Invasion {}

const IN_THE_FIELD: &str = "in a campaigning turn, for an army on the map";

const DEFEND: Verb = Verb {
    key: "defend",
    label: "Defend",
    phrases: &["@at defends|holds|stays", "@ continues the? siege"],
    slots: &[],
    effect: Effect::Action,
    when: IN_THE_FIELD,
    help: "Stay put, and march to meet an invader of an adjacent city of yours. A besieger goes on with its siege.",
};

/// The same order, as it is offered to a besieger.
const PRESS_ON: Verb =
    Verb { label: "Go on with the siege", help: "It does so too if it is given no order.", ..DEFEND };

const GIVE_BATTLE: Term = term!(give_battle = "give battle");
const RETREAT: Term = term!(retreat = "retreat");
const STAND_A_SIEGE: Term = term!(stand_a_siege = "stand a siege");
const STANCES: &[Term] = &[GIVE_BATTLE, RETREAT, STAND_A_SIEGE];

const IF_ATTACKED: Verb = Verb {
    key: "if-attacked",
    label: "If attacked",
    phrases: &["if attacked @ will|should #", "@ if attacked will? #", "@ will? # if attacked"],
    slots: &[Slot::new("It will", SlotKind::Choice(STANCES))],
    effect: Effect::Replaces("if-attacked"),
    when: IN_THE_FIELD,
    help: "Unless told otherwise, an army gives battle. One that is besieging a city always does.",
};

const REFUGES: Verb = Verb {
    key: "refuges",
    label: "Where to retreat",
    phrases: &["@ prefers to retreat to #", "if beaten @ retreats to #"],
    slots: &[Slot::new("To", SlotKind::List(&SlotKind::Place))],
    effect: Effect::Replaces("refuges"),
    when: IN_THE_FIELD,
    help: "Cities to fall back on if it must. Otherwise it makes for its base.",
};

/// Has a force that has arrived from `from` besiege the place, or take it if nobody can hold it against a siege.
fn invest(play: &mut Play, force: ForceId, from: PlaceId) {
    let Some(place) = play.force(force).at else { return };
    let is_manned = play.enemies_at(place, play.force(force).side).next().is_some();
    if play.can_be_held_in_siege(place) && (is_manned || play.rules.provides(provision::GARRISONS)) {
        let siege = Posture::Besieging { since: play.clock.turn, from, from_home: play.owns(force, from) };
        play.lay_siege(force, siege);
        play.report(
            "contact.attack",
            say!(Notable: lays_siege = "{} lays siege to {}", play.name(force), place),
            &[force],
        );
    } else {
        take(play, force, place);
    }
}

fn take(play: &mut Play, force: ForceId, place: PlaceId) {
    if play.map.place(place).site == Site::Square && play.holder(place).is_none() || play.is_friendly(force, place) {
        return;
    }
    play.report("contact.attack", say!(Great: takes = "{} takes {}", play.name(force), place), &[force]);
    play.capture(place, play.force(force).side);
}

/// Ends a force's march by sending it back to where that began.
fn turn_back(play: &mut Play, force: ForceId) {
    play.condition(force).tasks.march.clear();
    let army = play.force(force);
    let Some((origin, posture)) = army.tasks.origin.filter(|&(origin, _)| army.at != Some(origin)) else { return };
    let side = army.side;
    let shut_in = |other: &Force| posture.is_besieging() && Some(other.side) == play.holder(origin);
    if play.enemies_at(origin, side).any(|(_, other)| !shut_in(other)) || play.is_contested(origin) {
        return play.then(Moment::Retreat { force, barred: None });
    }
    play.travel(force, &[origin]);
    if posture.is_besieging() {
        play.lay_siege(force, posture);
    }
}

/// Sends a force back if it has come to rest beside another that is not `leaving`.
fn turn_back_if_crowded(play: &mut Play, force: ForceId, leaving: &[ForceId]) {
    let Some(place) = play.force(force).at else { return };
    let ally = play.troops_at(place).map(|(id, _)| id).find(|id| *id != force && !leaving.contains(id));
    if let Some(ally) = ally {
        report_crowding(play, force, ally, place);
        turn_back(play, force);
    }
}

fn report_crowding(play: &mut Play, force: ForceId, ally: ForceId, place: PlaceId) {
    let line = say!(
        finds_still = "{} finds {} still at {}, and ends its move where it began",
        play.name(force),
        play.name(ally),
        place
    );
    play.report("contact.crowded", line, &[force, ally]);
}
