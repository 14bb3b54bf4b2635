use crate::prelude::*;

/// A unit can be left behind, and stays until its own commander, or a brigade with the general, picks it up.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Detachments {}

const RULE: &str = "command.detachment";

const DETACH: Verb = Verb {
    key: "detach",
    label: "Leave a garrison",
    phrases: &["@ detaches|leaves #", "@ detaches|leaves # as a? garrison"],
    slots: &[Slot::new("Unit", SlotKind::Unit)],
    effect: Effect::Queues(Takes::NoTime),
    when: "for a brigade with more than one unit",
    help: "It takes no time. The unit holds the point until it is picked up.",
};

const PICK_UP: Verb = Verb {
    key: "pick-up",
    label: "Pick up detachments",
    phrases: &[
        "@ picks up detachments",
        "@ picks up the|its? garrison|detachments",
        "@ attaches the|its? garrison|detachments",
    ],
    slots: &[],
    effect: Effect::Queues(Takes::NoTime),
    when: "for a brigade at a point with a detachment of its own, or with any if the general is there",
    help: "It takes no time. Another brigade's can be attached only if the general is there.",
};

fn detach(play: &mut Play, force: ForceId, order: &Order) {
    let (army, unit) = (play.force(force), order.unit());
    let is_able = |own: &&Unit| !own.strength.is_zero();
    let can_spare =
        army.units.iter().filter(is_able).any(|own| own.name == *unit) && army.units.iter().filter(is_able).count() > 1;
    match army.at.filter(|_| army.is_ashore() && can_spare) {
        Some(at) => {
            play.split(force, std::slice::from_ref(unit));
            play.report(RULE, say!(leaves_at = "{} leaves {} at {}", play.name(force), unit, at), &[force]);
        }
        None => play.alert(RULE, say!(cannot_leave = "{} cannot leave {} behind", play.name(force), unit), &[force]),
    }
}

fn pick_up(play: &mut Play, force: ForceId, _: &Order) {
    let army = play.force(force);
    let is_here = |other: &Force| other.position() == army.position() && other.side == army.side;
    let is_in_command = |seat| play.desk(seat).superior.is_none() && play.side_of(seat) == army.side;
    let has_the_general =
        play.theatre.seat_ids().any(|seat| is_in_command(seat) && play.position_of(seat) == army.position());
    let found = play.forces_where(|other| {
        other.kind == ForceKind::Detachment && is_here(other) && (other.seat == army.seat || has_the_general)
    });
    if found.is_empty() || !army.is_ashore() {
        let line = say!(finds_no_detachment = "{} finds no detachment that it can pick up", play.name(force));
        return play.alert(RULE, line, &[force]);
    }
    for detachment in found {
        play.report(RULE, say!(picks_up = "{} picks up {}", play.name(force), play.name(detachment)), &[force]);
        play.merge(force, detachment);
    }
}

pub static LISTING: Listing = Listing::of::<Detachments>("command.detachments")
    .needs(&[provision::PLANS])
    .verbs(&[&DETACH, &PICK_UP])
    .cues(&[Cue::Prepare]);

impl Mechanic for Detachments {
    fn offer(&self, view: &View, offers: &mut Offers) {
        for opening in view.openings(ForceKind::Troops, Takes::NoTime) {
            let is_promised = |name| view.plan(opening.handle).any(|order| order.is(&DETACH) && order.unit() == name);
            let units = opening.force.units.iter().filter(|unit| !unit.strength.is_zero() && !is_promised(&unit.name));
            if units.clone().count() > 1 {
                offers
                    .push(opening.offer(&DETACH, [Choices::one_of(units.map(|unit| Value::Unit(unit.name.clone())))]));
            }
            let friends = || {
                view.forces().map(|(_, force)| force).filter(|force| {
                    force.side == opening.force.side && force.at == Some(opening.at) && !view.has_left(force)
                })
            };
            let command = &view.knowledge.command;
            let may_have_the_general = !opening.is_certain
                || command.superior.is_none_or(|general| friends().any(|force| force.seat == general));
            if friends().any(|force| {
                force.kind == ForceKind::Detachment && (force.seat == opening.force.seat || may_have_the_general)
            }) {
                offers.push(opening.offer(&PICK_UP, []));
            }
        }
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        if let Moment::Prepare = moment {
            play.at_no_cost(&PICK_UP, pick_up);
            play.at_no_cost(&DETACH, detach);
        }
    }
}
