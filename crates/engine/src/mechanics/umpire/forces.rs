use galloper_view::{Line, Source};

use super::{MOST, amendment, announce, fresh_name, vet_ground};
use crate::mechanics::prelude::*;

/// The umpire's amendments to forces and their units.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct AmendForces {}

const ACCOUNT: &str = "umpire";
const UNIT: Slot = Slot::new("Unit", SlotKind::Unit);
const TO: Slot = Slot::new("To", SlotKind::Number);
pub(super) const UNITS: Slot = Slot::new("Units", SlotKind::Roster);
pub(super) const LIKE: &str = "Write units like \"3 infantry, 1 cavalry\".";

const PLACE: Verb =
    amendment("put-force", "Move a force", &["put|move @ at|in|to #"], &[Slot::new("At", SlotKind::Place)]);
const STRENGTH: Verb = Verb {
    help: "More than its full strength makes that its new full strength.",
    ..amendment("set-strength", "Set a unit's strength", &["set # of @ to #"], &[UNIT, TO])
};
const ADD: Verb = Verb { help: LIKE, ..amendment("add-units", "Add units", &["add # to @"], &[UNITS]) };
const REMOVE: Verb = amendment("remove-unit", "Remove a unit", &["remove # from @"], &[UNIT]);
const DISBAND: Verb = amendment("disband", "Disband a force", &["disband @"], &[]);
const BESIEGE: Verb = Verb {
    help: "To end a siege, move the besieger, even to where it already is.",
    ..amendment(
        "set-siege",
        "Start a siege",
        &["have @ lay siege coming? from #"],
        &[Slot::new("Having come from", SlotKind::Place)],
    )
};
const COUNTER: Verb = Verb {
    help: "Such as shaken, or one of your own. Whoever sees the force sees it.",
    ..amendment(
        "set-force-counter",
        "Mark it, or clear a mark",
        &["set the? counter # on @ to #"],
        &[Slot::new("Counter", SlotKind::Words), TO],
    )
};
const RAISE: Verb = Verb {
    help: LIKE,
    ..amendment(
        "raise-force",
        "Raise a reinforcement",
        &["raise # for # at # with #"],
        &[
            Slot::new("Name", SlotKind::Words),
            Slot::new("For", SlotKind::Seat),
            Slot::new("At", SlotKind::Place),
            UNITS,
        ],
    )
};

pub(super) fn raise(
    play: &mut Play,
    name: &str,
    seat: SeatId,
    place: PlaceId,
    units: &Value,
) -> Result<ForceId, Refusal> {
    let name = fresh_name("force", name, play.world.roster().map(|(_, force)| &force.name))?;
    let force = ForceId::at(play.world.forces.len());
    play.world.forces.push(Force::new(name, play.side_of(seat), seat, Some(place)));
    play.add_roster(force, units.roster(), ACCOUNT);
    Ok(force)
}

fn amend(play: &mut Play, force: ForceId, order: &Order) -> Result<Line, Refusal> {
    let name = play.name(force);
    let unit = |play: &Play, unit: &str| {
        play.world.force(force).unit_named(unit).ok_or(Refusal(format!("{name} has no {unit}.")))
    };
    Ok(match &order.values[..] {
        [_] if order.is(&BESIEGE) && !play.rules.provides(Provision::Sieges) => refuse!("These rules have no sieges."),
        [Value::Place(from)] if order.is(&BESIEGE) => {
            let siege = Posture::Besieging {
                since: play.world.clock.turn,
                from: *from,
                from_home: play.world.owns(force, *from),
            };
            play.lay_siege(force, siege);
            say!("The umpire has {} lay siege where it stands", name)
        }
        [Value::Place(place)] => {
            let army = play.world.force_mut(force);
            army.drop_plan();
            army.trail.clear();
            army.with = None;
            play.place(force, Some(*place));
            say!("The umpire puts {} at {}", name, *place)
        }
        [Value::Unit(which), Value::Number(to)] => {
            let (index, to) = (unit(play, which)?, Strength::whole(*to));
            let unit = &mut play.world.force_mut(force).units[index];
            unit.full = unit.full.max(to);
            let change = to - unit.strength;
            play.gain(force, index, change, ACCOUNT);
            say!("The umpire sets {} of {} to {}", which, name, to)
        }
        [Value::Unit(which)] => {
            play.remove_unit(force, unit(play, which)?, ACCOUNT);
            say!("The umpire takes {} from {}", which, name)
        }
        [Value::Roster(roster)] => {
            play.add_roster(force, roster, ACCOUNT);
            say!("The umpire adds {} to {}", prose::roster(play.theatre, roster), name)
        }
        [Value::Text(counter), Value::Number(count)] => {
            play.world.force_mut(force).marks.set(counter.clone(), *count);
            say!("The umpire sets {} on {} to {}", counter.clone(), name, *count)
        }
        _ => {
            play.remove_units(force, ACCOUNT);
            play.disperse(force);
            play.world.force_mut(force).gone = true;
            say!("The umpire disbands {}", name)
        }
    })
}

/// Tells the umpire if he has left a force with enemies in the open, in a town or anywhere else.
fn warn_of_enemies(play: &mut Play, force: ForceId) {
    let army = play.world.force(force);
    let Some(at) = army.at.filter(|_| army.is_ashore() && play.world.battles.is_empty()) else { return };
    let foe = play.world.enemies_at(at, army.side).find(|(_, foe)| foe.posture == army.posture).map(|(foe, _)| foe);
    if let Some(foe) = foe {
        let text =
            "{} and {} are enemies, and are now both at {}. If you do not mean them to meet, move one or start a siege";
        let line = say!(text, play.name(force), play.name(foe), at);
        play.tell(Event::new("umpire", line, Audience::Umpire).of_kind(Kind::Notice));
    }
}

impl Mechanic for AmendForces {
    type State = ();
    const UMPIRE_VERBS: &[&Verb] = &[&PLACE, &STRENGTH, &ADD, &REMOVE, &COUNTER, &BESIEGE, &DISBAND, &RAISE];

    fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Vec<Offer>) {
        for (id, force) in world.roster() {
            let units = || Choices::one_of(force.units.iter().map(|unit| Value::Unit(unit.name.clone())));
            let mut offer = |verb, choices| offers.push(Offer::new(verb, Some(id.into()), choices));
            offer(&PLACE, vec![Choices::anywhere(&theatre.map)]);
            offer(&STRENGTH, vec![units(), Choices::Between(0, MOST)]);
            offer(&ADD, vec![Choices::Free]);
            offer(&REMOVE, vec![units()]);
            offer(&COUNTER, vec![Choices::Free, Choices::Between(0, MOST)]);
            if let Some(place) = force.at.filter(|&place| !world.owns(id, place) && world.besieger(place).is_none()) {
                offer(&BESIEGE, vec![Choices::one_of(theatre.map.neighbours(place).map(Value::Place))]);
            }
            offer(&DISBAND, vec![]);
        }
        let seats = Choices::one_of(theatre.seat_ids().map(Value::Seat));
        offers.push(Offer::new(
            &RAISE,
            None,
            vec![Choices::Free, seats, Choices::anywhere(&theatre.map), Choices::Free],
        ));
    }

    fn obey_umpire(&self, (): &mut (), play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let mut places = order.values.iter().filter(|value| matches!(value, Value::Place(_))).map(Value::place);
        places.try_for_each(|place| vet_ground(play.theatre, place))?;
        // Those who were with the force see what becomes of it, wherever it ends up.
        let before = play.witnesses(order.subject.map(ForceId::from).as_slice());
        let (force, line) = match order.subject.map(ForceId::from) {
            Some(force) => (force, amend(play, force, order)?),
            None => {
                let (values, place) = (&order.values, order.values[2].place());
                let force = raise(play, values[0].text(), values[1].seat(), place, &values[3])?;
                (force, say!("The umpire raises {} at {}", play.name(force), place))
            }
        };
        let after = play.witnesses(&[force]);
        let audience =
            if after == Audience::Public { after } else { play.seats_in(before).chain(play.seats_in(after)).collect() };
        announce(play, line, audience);
        play.show(audience, force, &Source::OwnEyes);
        play.disperse_if_spent(force);
        warn_of_enemies(play, force);
        Ok(())
    }
}
