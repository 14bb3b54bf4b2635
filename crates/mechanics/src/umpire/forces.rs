use super::{MOST, amendment, announce, fresh_name, vet_ground};
use crate::prelude::*;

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

fn kind_of(theatre: &Theatre, units: &[(TypeId, u32)]) -> ForceKind {
    let floats = !units.is_empty() && units.iter().all(|&(kind, _)| theatre.unit_type(kind).is_a_boat());
    if floats { ForceKind::Boats } else { ForceKind::Troops }
}

fn raise(
    play: &mut Play,
    name: &str,
    seat: SeatId,
    place: PlaceId,
    units: &[(TypeId, u32)],
) -> Result<ForceId, Refusal> {
    let name = fresh_name("force", name, play.roster().map(|(_, force)| &force.name))?;
    let force = play.raise(name, play.side_of(seat), ForceKind::Troops, Some(place));
    play.recast(force, seat, kind_of(play.theatre, units));
    play.add_roster(force, units, ACCOUNT);
    Ok(force)
}

fn amend(play: &mut Play, force: ForceId, order: &Order) -> Result<Line, Refusal> {
    let name = play.name(force);
    let unit =
        |play: &Play, unit: &str| play.force(force).unit_named(unit).ok_or(Refusal(format!("{name} has no {unit}.")));
    Ok(if order.is(&BESIEGE) {
        if !play.rules.provides(provision::SIEGES) {
            refuse!("These rules have no sieges.");
        }
        let from = order.place();
        play.lay_siege(force, Posture::Besieging { since: play.clock.turn, from, from_home: play.owns(force, from) });
        say!(umpire_lay = "The umpire has {} lay siege where it stands", name)
    } else if order.is(&PLACE) {
        let army = play.condition(force);
        army.drop_plan();
        army.trail.clear();
        army.with = None;
        play.place(force, Some(order.place()));
        say!(umpire_puts = "The umpire puts {} at {}", name, order.place())
    } else if order.is(&STRENGTH) {
        let (index, to) = (unit(play, order.unit())?, Strength::whole(order.number()));
        play.change_units(force, ACCOUNT, |units| {
            (units[index].strength, units[index].full) = (to, units[index].full.max(to))
        });
        say!(the_umpire_sets_of = "The umpire sets {} of {} to {}", order.unit(), name, to)
    } else if order.is(&REMOVE) {
        play.remove_unit(force, unit(play, order.unit())?, ACCOUNT);
        say!(umpire_takes = "The umpire takes {} from {}", order.unit(), name)
    } else if order.is(&ADD) {
        play.add_roster(force, order.roster(), ACCOUNT);
        say!(the_umpire_adds = "The umpire adds {} to {}", prose::roster(play.theatre, order.roster()), name)
    } else if order.is(&COUNTER) {
        play.condition(force).marks.set(Label::of_mark(order.text()), order.number());
        say!(the_umpire_sets_on = "The umpire sets {} on {} to {}", order.text().to_owned(), name, order.number())
    } else {
        play.change_units(force, ACCOUNT, Vec::clear);
        play.disperse(force);
        play.strike_off(force);
        say!(umpire_disbands = "The umpire disbands {}", name)
    })
}

/// Tells the umpire if he has left a force with enemies in the open, in a town or anywhere else.
fn warn_of_enemies(play: &mut Play, force: ForceId) {
    let army = play.force(force);
    let Some(at) = army.at.filter(|_| army.is_ashore() && play.is_between_turns() && !play.is_held(force)) else {
        return;
    };
    let foe = play.enemies_at(at, army.side).find(|(_, foe)| foe.posture == army.posture).map(|(foe, _)| foe);
    if let Some(foe) = foe {
        let text = term!(
            enemies_now = "{} and {} are enemies, and are now both at {}. If you do not mean them to meet, move one or start a siege"
        );
        let line = say!(text, play.name(force), play.name(foe), at);
        play.tell(Event::new("umpire", line, Audience::Umpire).of_kind(Kind::Notice));
    }
}

pub static LISTING: Listing = Listing::of::<AmendForces>("umpire.forces")
    .umpire_verbs(&[&PLACE, &STRENGTH, &ADD, &REMOVE, &COUNTER, &BESIEGE, &DISBAND, &RAISE])
    .topic(Topic::Forces)
    .origin(Origin::Always);

impl Mechanic for AmendForces {
    fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Offers) {
        for (id, force) in world.roster() {
            let units = || Choices::one_of(force.units.iter().map(|unit| Value::Unit(unit.name.clone())));
            let mut offer = |verb, choices| offers.add(verb, Some(id.into()), choices);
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
        offers.add(&RAISE, None, [Choices::Free, seats, Choices::anywhere(&theatre.map), Choices::Free]);
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        if [&PLACE, &BESIEGE, &RAISE].into_iter().any(|verb| order.is(verb)) {
            let kind =
                order.subject.map_or_else(|| kind_of(play.theatre, order.roster()), |it| play.force(it.into()).kind);
            vet_ground(play.theatre, kind, order.place())?;
        }
        // Those who were with the force see what becomes of it, wherever it ends up.
        let before = play.witnesses(order.subject.map(ForceId::from).as_slice());
        let (force, line) = match order.subject.map(ForceId::from) {
            Some(force) => (force, amend(play, force, order)?),
            None => {
                let place = order.place();
                let force = raise(play, order.text(), order.seat(), place, order.roster())?;
                (force, say!(umpire_raises = "The umpire raises {} at {}", play.name(force), place))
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
